"""The browser's view of a scene. The files in ``browser/`` draw it and report the input."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets

from lesson_utils.plots.scene import ASPECT, BOX_HEIGHT, Mark, Panel, Scene
from lesson_utils.plots.styles import COLOURS, HEIGHT_TINTS

BROWSER = Path(__file__).with_name("browser")
# Places travel as whole numbers, this many to the length of an axis: they are the quickest JSON.
RESOLUTION = 10_000
SHARED = {
    "ASPECT": ASPECT,
    "BOX_HEIGHT": BOX_HEIGHT,
    "COLOURS": COLOURS,
    "HEIGHT_TINTS": HEIGHT_TINTS,
    "RESOLUTION": RESOLUTION,
}


def _module() -> str:
    """The scripts joined into the one module that anywidget loads, after the shared constants."""
    constants = [f"const {name} = {json.dumps(value)};" for name, value in SHARED.items()]
    scripts = [path.read_text(encoding="utf-8") for path in sorted(BROWSER.glob("*.js"))]
    return "\n".join([*constants, *scripts])


class SceneView(anywidget.AnyWidget):
    """Shows a scene, sent as two JSON texts. A text that has not changed is not sent again."""

    _esm = _module()
    _css = (BROWSER / "explorer.css").read_text(encoding="utf-8")

    backdrop = traitlets.Unicode().tag(sync=True)
    foreground = traitlets.Unicode().tag(sync=True)

    def show(self, scene: Scene, error: str = "", answered: float = 0) -> None:
        """Show the scene and any error. ``answered`` is the time of the last input dealt with."""
        foreground = {
            "panels": [_foreground(panel) for panel in scene.panels],
            "readouts": list(scene.readouts.items()),
            "remark": scene.remark,
            "notes": " ".join(scene.notes),
            "error": error,
            "answered": answered,
        }
        with self.hold_sync():
            self.backdrop = _json([_backdrop(panel) for panel in scene.panels])
            self.foreground = _json(foreground)


def _backdrop(panel: Panel) -> dict[str, Any]:
    return {
        "title": panel.title,
        "camera": panel.camera,
        "axes": [vars(axis.ticks) for axis in panel.axes],
        "marks": [_mark(mark, panel) for mark in panel.backdrop],
    }


def _foreground(panel: Panel) -> dict[str, Any]:
    handles = [
        asdict(handle) | {"ends": panel.fractions([handle.at, handle.to or handle.at]).tolist()}
        for handle in panel.handles
    ]
    return {"marks": [_mark(mark, panel) for mark in panel.marks], "handles": handles}


def _mark(mark: Mark, panel: Panel) -> dict[str, Any]:
    places = np.rint(np.clip(panel.fractions(mark.shapes), -1e5, 1e5) * RESOLUTION)
    return {
        "kind": mark.kind,
        "label": mark.label,
        "style": vars(mark.style),
        "shapes": places.astype(np.int64).tolist(),
    }


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)
