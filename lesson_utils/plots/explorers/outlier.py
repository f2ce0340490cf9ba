"""Three kinds of best line, pulled about by a point."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

from lesson_utils.errors import InputError
from lesson_utils.fitting.least_squares import fit
from lesson_utils.fitting.line import Line
from lesson_utils.fitting.other_lines import least_absolute_line, perpendicular_line
from lesson_utils.fitting.points import Points, as_points
from lesson_utils.plots import panels, styles
from lesson_utils.plots.axes import number
from lesson_utils.plots.explorer import Explorer
from lesson_utils.plots.explorers.editing import Editable, Editor
from lesson_utils.plots.layers import (
    line_layer,
)
from lesson_utils.plots.scene import Scene

METHODS: dict[str, Callable[[Points], Line]] = {
    "least squares": lambda points: fit(points).line,
    "least absolute": least_absolute_line,
    "perpendicular": perpendicular_line,
}


def explore_outlier(points: Any) -> Explorer:
    """Drag a point, and see how far it pulls the squared, absolute and perpendicular lines.

    >>> explore_outlier([(0, 3), (1, 7), (2, 6), (3, 10), (4, 9)]).scene.readouts["Least squares"]
    'slope changed by 0'
    """
    points = as_points(points)
    editor = Editor.of(points, panels.data_axes(points, x_margin=0.5, y_margin=1.2))
    return Explorer(
        Outlier(editor, first=best_lines(points)),
        "Points to drag, with their least-squares, least-absolute and perpendicular lines.",
    )


def best_lines(points: Points) -> dict[str, Line | str]:
    """The line that each method gives, or the reason that it gives none."""
    lines: dict[str, Line | str] = {}
    for name, method in METHODS.items():
        try:
            lines[name] = method(points)
        except InputError as reason:
            lines[name] = str(reason)
    return lines


@dataclass(frozen=True, eq=False)
class Outlier(Editable):
    editor: Editor
    first: dict[str, Line | str]
    revealed: bool = False

    @property
    def line(self) -> Line:
        return fit(self.points).line

    def buttons(self) -> dict[str, Callable[[], Self]]:
        label = f"{'Hide' if self.revealed else 'Show'} the equations"
        return {label: lambda: replace(self, revealed=not self.revealed)}

    def scene(self) -> Scene:
        editor, (across, _), lines = self.editor, self.editor.plane, best_lines(self.points)
        layers = [
            line_layer(line, across, styles.series(index), name)
            for index, (name, line) in enumerate(lines.items())
            if isinstance(line, Line)
        ]
        panel = panels.data_panel(self.points, editor.plane, layers, handles=editor.handles())
        readouts = editor.readout
        readouts |= {name.capitalize(): self._written(name, line) for name, line in lines.items()}
        reasons = dict.fromkeys(line for line in lines.values() if isinstance(line, str))
        return Scene([panel.noting(editor.note)], readouts, " ".join(reasons))

    def _written(self, name: str, line: Line | str) -> str:
        first = self.first[name]
        if isinstance(line, str):
            return "no line"
        if self.revealed or isinstance(first, str):
            return repr(line).replace("-", "−")
        change = line.slope - first.slope
        return f"slope changed by {'+' if change > 0 else ''}{number(change, 3)}"
