"""Moving, adding and removing the data points."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self, cast

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.points import Points
from lesson_utils.plots.layers import chosen_rows
from lesson_utils.plots.scene import Handle, Plane
from lesson_utils.plots.state import SNAP_DISTANCE, State

MOST_HANDLES = 20


@dataclass(frozen=True, eq=False)
class Editor:
    """Points, the rows of them that have a handle, and the row that was touched last.

    >>> from lesson_utils.plots.panels import data_axes
    >>> points = Points([0, 1, 2], [3, 7, 6])
    >>> Editor.of(points, data_axes(points)).moved("point 1", 1, 5.001).points.y.tolist()
    [3.0, 5.0, 6.0]
    """

    points: Points
    plane: Plane
    rows: tuple[int, ...]
    touched: int

    @classmethod
    def of(cls, points: Points, plane: Plane) -> "Editor":
        rows = tuple(chosen_rows(points, MOST_HANDLES).tolist())
        return cls(points, plane, rows, rows[-1])

    @property
    def note(self) -> str:
        """Which points can be moved, if not all."""
        few = len(self.rows) < len(self.points)
        return f"The {len(self.rows)} ringed points can be moved." if few else ""

    @property
    def readout(self) -> dict[str, str]:
        """The name and the coordinates of the point that was touched last."""
        (across, up), (x, y) = self.plane, self.place(self.touched)
        return {f"Point {self.touched + 1}": f"({across.write(x)}, {up.write(y)})"}

    @property
    def names(self) -> dict[str, int]:
        """The row of each handle, by the handle's name."""
        return {f"point {row}": row for row in self.rows}

    def place(self, row: int) -> tuple[float, float]:
        return float(self.points.x[row]), float(self.points.y[row])

    def handles(self) -> list[Handle]:
        step = self.plane[0].step, self.plane[1].step
        return [
            Handle(name, "point", f"Point {row + 1}", self.place(row), step)
            for name, row in self.names.items()
        ]

    def moved(self, handle: str, x: float, y: float) -> Self:
        row, xy = self.names[handle], np.array([self.points.x, self.points.y])
        for values, axis, new in zip(xy, self.plane, (x, y), strict=True):
            # A coordinate that has not moved keeps all of its digits.
            if abs(new - values[row]) > axis.step / 2:
                values[row] = axis.snap(new)
        return replace(self, points=self._points(*xy), touched=row)

    def dragged(self, handle: str, x: float, y: float) -> Self:
        """Like ``moved``, but a drag that is nearly straight up or down leaves x as it is."""
        start, _ = self.place(self.names[handle])
        return self.moved(
            handle, start if abs(x - start) < SNAP_DISTANCE * self.plane[0].span else x, y
        )

    def added(self, x: float, y: float) -> Self:
        row, (across, up) = len(self.points), self.plane
        points = self._points(
            np.append(self.points.x, across.snap(x)), np.append(self.points.y, up.snap(y))
        )
        return replace(self, points=points, rows=(*self.rows, row), touched=row)

    def added_in_a_gap(self) -> Self:
        """With one more point, as far from the other handles as the middle of the panel allows."""
        across, up = self.plane
        grid = np.mgrid[0.2:0.8:7j, 0.2:0.8:7j].reshape(2, -1).T
        taken = [(across.fraction(x), up.fraction(y)) for x, y in map(self.place, self.rows)]
        x, y = grid[np.linalg.norm(grid[:, None] - taken, axis=2).min(axis=1).argmax()]
        return self.added(across.at(x), up.at(y))

    def removed(self, handle: str | None = None) -> Self:
        """Without the point of this handle, or else the one that was touched last."""
        if len(self.points) <= 2:
            raise InputError("A line needs at least two points. Add one before you remove another.")
        gone = self.touched if handle is None else self.names[handle]
        points = self._points(np.delete(self.points.x, gone), np.delete(self.points.y, gone))
        rows = tuple(row - (row > gone) for row in self.rows if row != gone) or (0,)
        return replace(self, points=points, rows=rows, touched=rows[-1])

    def _points(self, x: object, y: object) -> Points:
        return Points(x, y, self.points.x_axis_name, self.points.y_axis_name)


class Editable(State):
    """What a state with an ``editor`` does when its points are moved, added or removed."""

    editor: Editor

    def edited(self, editor: Editor) -> Self:
        """The state with these points in place of its own."""
        state: Any = self
        return cast(Self, replace(state, editor=editor))

    @property
    def points(self) -> Points:
        return self.editor.points

    def buttons(self) -> dict[str, Callable[[], Self]]:
        editor = self.editor
        return super().buttons() | {
            "Add a point": lambda: self.edited(editor.added_in_a_gap()),
            f"Remove point {editor.touched + 1}": lambda: self.edited(editor.removed()),
        }

    def moved(self, handle: str, x: float, y: float) -> Self:
        if handle in self.editor.names:
            return self.edited(self.editor.moved(handle, x, y))
        return super().moved(handle, x, y)

    def dragged(self, handle: str, x: float, y: float) -> Self:
        if handle in self.editor.names:
            return self.edited(self.editor.dragged(handle, x, y))
        return super().dragged(handle, x, y)

    def added(self, x: float, y: float) -> Self:
        return self.edited(self.editor.added(x, y))

    def removed(self, handle: str) -> Self:
        return self.edited(self.editor.removed(handle))
