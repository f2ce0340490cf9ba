"""The line and its squares, linked to the error surface."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

from lesson_utils.plots.explorer import Explorer
from lesson_utils.plots.explorers.editing import Editor
from lesson_utils.plots.explorers.trial import Trial, landscape, poor_line
from lesson_utils.plots.scene import Scene


def explore_surface(points: Any) -> Explorer:
    """The line and its squares beside the SSE surface. Move the line, the marker or a point.

    >>> explorer = explore_surface([(0, 3), (1, 7), (2, 6), (3, 10), (4, 9)])
    >>> explorer.sliders["m"].value, explorer.sliders["b"].value = 1.5, 4
    >>> explorer.scene.readouts
    {'Your line': 'y = 1.5 x + 4', 'SSE': '7.5'}
    """
    land = landscape(points)
    return Explorer(
        Surface(land, *poor_line(land), Editor.of(land.bowl.points, land.plane)),
        "A line and its squares, beside the surface of SSE over m and b and its contours. "
        "A marker on the surface stands for the line.",
    )


@dataclass(frozen=True, eq=False)
class Surface(Trial):
    editor: Editor

    def buttons(self) -> dict[str, Callable[[], Self]]:
        editor = self.editor
        return super().buttons() | {
            "Add a point": lambda: self._edited(editor.added_in_a_gap()),
            f"Remove point {editor.touched + 1}": lambda: self._edited(editor.removed()),
        }

    def moved(self, handle: str, x: float, y: float) -> Self:
        if handle.startswith("point"):
            return self._edited(self.editor.moved(handle, x, y))
        return super().moved(handle, x, y)

    def added(self, x: float, y: float) -> Self:
        return self._edited(self.editor.added(x, y))

    def removed(self, handle: str) -> Self:
        return self._edited(self.editor.removed(handle))

    def _edited(self, editor: Editor) -> Self:
        land = self.land.with_points(editor.points, keeping=(self.m, self.b))
        return replace(self, land=land, editor=editor)

    def scene(self) -> Scene:
        handles = self.editor.handles()
        data = self.line_panel("squares", handles=handles, title="The line and its squares")
        data = replace(data, note=f"{data.note} {self.editor.note}".strip())
        return Scene([data, self.bowl_panel(), self.map_panel()], self.readouts(), self.remark())
