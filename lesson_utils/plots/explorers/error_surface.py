"""The line and its squares, linked to the error surface."""

from dataclasses import dataclass, replace
from typing import Any, Self

from lesson_utils.plots.axes import number
from lesson_utils.plots.bowl import Bowl
from lesson_utils.plots.explorer import Explorer
from lesson_utils.plots.explorers.editing import Editable, Editor
from lesson_utils.plots.explorers.landscape import Landscape
from lesson_utils.plots.explorers.trial import TrialLine, poor_line
from lesson_utils.plots.scene import Scene


def explore_surface(points: Any) -> Explorer:
    """The line and its squares beside the SSE surface. Move the line, the marker or a point.

    >>> explorer = explore_surface([(0, 3), (1, 7), (2, 6), (3, 10), (4, 9)])
    >>> explorer.sliders["m"].value, explorer.sliders["b"].value = 1.5, 4
    >>> explorer.scene.readouts
    {'Your line': 'y = 1.5 x + 4', 'SSE': '7.5'}
    """
    land = Landscape.of(points)
    return Explorer(
        Surface(land, *poor_line(land), Editor.of(land.bowl.points, land.plane), land.bowl),
        "A line and its squares, beside the surface of SSE over m and b and its contours. "
        "A marker on the surface stands for the line.",
    )


@dataclass(frozen=True, eq=False)
class Surface(Editable, TrialLine):
    editor: Editor
    first: Bowl  # before any point was moved

    def edited(self, editor: Editor) -> Self:
        return replace(self, land=self.land.with_points(editor.points), editor=editor)

    def settled(self) -> Self:
        land = self.land.reframed(keeping=(self.m, self.b))
        return self if land is self.land else replace(self, land=land)

    def scene(self) -> Scene:
        editor, readouts = self.editor, self.readouts()
        data = self.line_panel(
            "squares", handles=editor.handles(), title="The line and its squares"
        )
        if self.bowl is not self.first:
            now, before = (
                number(bowl.best_slope) if bowl.xx else "none" for bowl in (self.bowl, self.first)
            )
            readouts |= editor.readout | {"Best slope": now, "Best slope at first": before}
        shown = [data.noting(editor.note), self.bowl_panel(), self.map_panel()]
        return Scene(shown, readouts, self.remark())
