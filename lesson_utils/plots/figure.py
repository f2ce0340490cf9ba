"""A scene as a still notebook output, with a text alternative."""

import base64
import html
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from lesson_utils.plots.payload import self_drawing_html
from lesson_utils.plots.scene import Panel, Plane, Scene

Bundle = tuple[dict[str, Any], dict[str, Any]]
# A PNG is drawn for a light page. On a dark one, light and dark change places and the hues stay.
_ON_A_DARK_PAGE = (
    "<style>[data-jp-theme-light=false] .lsq-png"
    " { filter: invert(0.933) hue-rotate(180deg) }</style>"
)


@dataclass(frozen=True, eq=False, repr=False)
class Figure:
    """A picture that a notebook shows when it is the last line of a cell.

    >>> Figure(Scene([]), "Nothing at all.")
    <Figure: Nothing at all.>
    """

    scene: Scene
    description: str
    columns: int = 1
    # Makes the panel again on other axes, to share them with its neighbours.
    on_axes: Callable[[Plane], Panel] | None = None

    def __repr__(self) -> str:
        return f"<Figure: {self.description}>"

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        """A PNG where matplotlib can make one. Otherwise the browser draws the scene."""
        data = {"text/plain": repr(self)}
        if (drawn := self._png()) is None:
            data["text/html"] = self_drawing_html(self.scene, self.columns, self.description)
            return data, {}
        picture, width = drawn
        data["image/png"] = base64.b64encode(picture).decode("ascii")
        # JupyterLab gives a bare PNG no text alternative, so it is offered the PNG in HTML first.
        data["text/html"] = (
            f'<img class="lsq-png" alt="{html.escape(self.description)}" width="{width}" '
            f'src="data:image/png;base64,{data["image/png"]}">{_ON_A_DARK_PAGE}'
        )
        return data, {"image/png": {"width": width, "alt": self.description}}

    def _png(self) -> tuple[bytes, int] | None:
        try:
            import lesson_utils.plots.drawing as drawing  # matplotlib is slow to import
        except ImportError:
            return None
        return drawing.png(self.scene, self.columns) if drawing.has_glyphs(self.scene) else None
