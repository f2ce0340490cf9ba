"""What the browser is sent: a scene as JSON, and the files in ``browser/`` that draw it."""

import html
import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from lesson_utils.plots.scene import ASPECT, BOX_HEIGHT, Layer, Panel, Scene
from lesson_utils.plots.state import State
from lesson_utils.plots.styles import COLOURS, HEIGHT_TINTS

BROWSER = Path(__file__).with_name("browser")
# Places travel as whole numbers, this many to the length of an axis: they are the quickest JSON.
RESOLUTION = 10_000
HOW_TO_WAKE = "To make the explorer move, choose Run ▸ Run All Cells."
SHARED = {
    "ASPECT": ASPECT,
    "BOX_HEIGHT": BOX_HEIGHT,
    "COLOURS": COLOURS,
    "HEIGHT_TINTS": HEIGHT_TINTS,
    "HOW_TO_WAKE": HOW_TO_WAKE,
    "RESOLUTION": RESOLUTION,
}


@cache
def script() -> str:
    """The scripts joined into one, after the shared constants."""
    constants = [f"const {name} = {json.dumps(value)};" for name, value in SHARED.items()]
    scripts = [path.read_text(encoding="utf-8") for path in sorted(BROWSER.glob("*.js"))]
    return "\n".join([*constants, *scripts])


@cache
def stylesheet() -> str:
    return (BROWSER / "scene.css").read_text(encoding="utf-8")


def self_drawing_html(scene: Scene, columns: int, description: str) -> str:
    """HTML that draws the scene with no kernel. Where scripts are barred, it is the description."""
    arguments = as_json([backdrop(scene), foreground(scene), columns])
    call = f"drawFigure(document.currentScript.previousElementSibling, ...{arguments});"
    return (
        f"<style>{stylesheet()}</style><div>{html.escape(description)}</div>"
        f"<script>(() => {{\n{script()}\n{call}\n}})();</script>"
    )


def backdrop(scene: Scene) -> list[dict[str, Any]]:
    """The part of each panel that seldom changes."""
    return [_backdrop(panel) for panel in scene.panels]


def backdrop_key(scene: Scene) -> object:
    """All that the backdrop depends on, in a form that is quick to compare."""
    return [
        (panel.title, panel.camera, panel.axes, list(map(_layer_key, panel.backdrop)))
        for panel in scene.panels
    ]


def foreground(scene: Scene) -> dict[str, Any]:
    """The part of the scene that changes with every move."""
    return {
        "panels": [_foreground(panel) for panel in scene.panels],
        "readouts": list(scene.readouts.items()),
        "remark": scene.remark,
        "notes": " ".join(scene.notes),
    }


def controls(state: State, buttons: list[str]) -> dict[str, Any]:
    """An explorer's sliders, and the labels of its buttons."""
    sliders = [
        {
            "field": slider.field,
            "label": slider.label,
            "steps": round(slider.axis.span / slider.step),
            "at": slider.axis.fraction(getattr(state, slider.field)),
            "text": slider.axis.write(getattr(state, slider.field)),
        }
        for slider in state.sliders()
    ]
    return {"sliders": sliders, "buttons": buttons}


def as_json(value: Any) -> str:
    """Compact JSON. It holds no "<", so that a column's name cannot end a script."""
    return json.dumps(value, separators=(",", ":"), allow_nan=False).replace("<", r"\u003c")


def _layer_key(layer: Layer) -> object:
    return layer.kind, layer.label, layer.style, layer.shapes.tobytes()


def _backdrop(panel: Panel) -> dict[str, Any]:
    return {
        "title": panel.title,
        "camera": panel.camera,
        "bare": panel.bare,
        "axes": [vars(axis.ticks) for axis in panel.axes],
        "layers": [_layer(layer, panel) for layer in panel.backdrop],
    }


def _foreground(panel: Panel) -> dict[str, Any]:
    handles = [
        vars(handle) | {"ends": panel.fractions([handle.at, handle.to or handle.at]).tolist()}
        for handle in panel.handles
    ]
    return {"layers": [_layer(layer, panel) for layer in panel.layers], "handles": handles}


def _layer(layer: Layer, panel: Panel) -> dict[str, Any]:
    places = np.rint(np.clip(panel.fractions(layer.shapes), -1e5, 1e5) * RESOLUTION)
    return {
        "kind": layer.kind,
        "label": layer.label,
        "style": vars(layer.style),
        "shapes": places.astype(np.int64).tolist(),
    }
