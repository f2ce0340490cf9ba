"""A scene as a notebook output: one PNG with a text alternative."""

import base64
import html
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from lesson_utils.plots.scene import Panel, Plane, Scene

Bundle = tuple[dict[str, Any], dict[str, Any]]


@dataclass(frozen=True, eq=False, repr=False)
class Figure:
    """A picture that a notebook shows when it is the last line of a cell.

    >>> Figure(Scene([]), "Nothing at all.")
    <Figure: Nothing at all.>
    """

    scene: Scene
    description: str
    columns: int = 1
    # A plot of points or a histogram can be made again on other axes, to share them with its neighbours.
    on_axes: Callable[[Plane], Panel] | None = None

    def __repr__(self) -> str:
        return f"<Figure: {self.description}>"

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        from lesson_utils.plots.drawing import png  # matplotlib is slow to import

        picture, width = png(self.scene, self.columns)
        encoded = base64.b64encode(picture).decode("ascii")
        # JupyterLab gives a bare PNG no text alternative, so it is offered the PNG in HTML first.
        tag = (
            f'<img alt="{html.escape(self.description)}" width="{width}" '
            f'src="data:image/png;base64,{encoded}">'
        )
        data = {"text/plain": repr(self), "text/html": tag, "image/png": encoded}
        return data, {"image/png": {"width": width, "alt": self.description}}
