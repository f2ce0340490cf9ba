"""The live view of a scene. Only this file of the explorers imports the widget libraries."""

from typing import Any

import anywidget
import traitlets

from lesson_utils.plots import payload
from lesson_utils.plots.scene import Scene


class SceneWidget(anywidget.AnyWidget):
    """Shows a scene, sent as two JSON texts. A text that has not changed is not sent again."""

    _esm = payload.script() + "\nexport default { render: renderExplorer };"
    _css = payload.stylesheet()

    backdrop = traitlets.Unicode().tag(sync=True)
    foreground = traitlets.Unicode().tag(sync=True)
    _backdrop_key: object = None

    def show(self, scene: Scene, controls: dict[str, Any]) -> None:
        """Show the scene, and the sliders, buttons and error that ``controls`` describes."""
        with self.hold_sync():
            # Writing out a surface takes longer than all the rest, and it seldom changes.
            if (key := payload.backdrop_key(scene)) != self._backdrop_key:
                self.backdrop, self._backdrop_key = payload.as_json(payload.backdrop(scene)), key
            self.foreground = payload.as_json(payload.foreground(scene) | controls)
