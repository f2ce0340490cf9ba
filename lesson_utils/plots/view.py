"""The browser's view of a scene. The files in ``browser/`` draw it and report the input."""

import json
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets

from lesson_utils.plots.scene import ASPECT, BOX_HEIGHT, Layer, Panel, Scene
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
    _behind: object = None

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
            # Writing out a surface takes longer than all the rest, and it seldom changes.
            if (essence := list(map(_essence, scene.panels))) != self._behind:
                self.backdrop = _json([_backdrop(panel) for panel in scene.panels])
                self._behind = essence
            self.foreground = _json(foreground)


def _essence(panel: Panel) -> object:
    """All that a panel's backdrop depends on, in a form that is quick to compare."""
    layers = [(m.kind, m.label, m.style, m.shapes.tobytes()) for m in panel.backdrop]
    return panel.title, panel.camera, panel.axes, layers


def _backdrop(panel: Panel) -> dict[str, Any]:
    return {
        "title": panel.title,
        "camera": panel.camera,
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


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)
