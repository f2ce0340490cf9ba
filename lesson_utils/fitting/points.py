"""The points that a line is fitted to."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from lesson_utils.errors import InputError
from lesson_utils.fitting.plain import as_written, is_plain
from lesson_utils.fitting.preview import Preview

if TYPE_CHECKING:
    from lesson_utils.fitting.columns import Array, Column, Floats


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Points(Preview):
    """Pairs of x and y, with their names. A row with a missing value is left out, and noted.

    >>> points = Points([0, 1, 2], [3, None, 6.5], x_name="fertiliser (g)", y_name="height (cm)")
    >>> points
    fertiliser (g)  height (cm)
                 0            3
                 2          6.5
    1 row was left out because x or y is missing: row 2.
    >>> points.exact()[1]
    (Fraction(2, 1), Fraction(13, 2))
    """

    x_name: str
    y_name: str
    notes: tuple[str, ...]
    used: Array | None = None  # Which of the rows given were complete, unless all were.
    _plain: tuple[list[Any], list[Any]] | None = None  # Values that have not yet needed numpy.

    def __init__(
        self, x: Any, y: Any, x_name: str = "x", y_name: str = "y", notes: Iterable[str] = ()
    ) -> None:
        # A frozen class refuses plain assignment, even here.
        vars(self).update(x_name=str(x_name), y_name=str(y_name), notes=tuple(notes))
        if is_plain(x) and is_plain(y) and len(x) == len(y):
            vars(self).update(_plain=(list(x), list(y)))
            return
        from lesson_utils.fitting.columns import paired

        x, y, used, more = paired(x, y, x_name, y_name)
        vars(self).update(_columns=(x, y), used=used, notes=(*self.notes, *more))

    @cached_property
    def _columns(self) -> tuple[Column, Column]:
        from lesson_utils.fitting.columns import paired

        x, y = self._plain or ((), ())
        return paired(x, y, self.x_name, self.y_name)[:2]

    @property
    def x_column(self) -> Column:
        """The x values with every known digit, and their unit."""
        return self._columns[0]

    @property
    def y_column(self) -> Column:
        """The y values with every known digit, and their unit."""
        return self._columns[1]

    @property
    def x(self) -> Floats:
        """The x values, as a read-only array of floats."""
        return self.x_column.floats

    @property
    def y(self) -> Floats:
        """The y values, as a read-only array of floats."""
        return self.y_column.floats

    @property
    def x_axis_name(self) -> str:
        """The label for an axis that shows ``x``; for dates it states the unit and origin."""
        return self.x_name if self._plain else _axis_name(self.x_name, self.x_column)

    @property
    def y_axis_name(self) -> str:
        """The label for an axis that shows ``y``."""
        return self.y_name if self._plain else _axis_name(self.y_name, self.y_column)

    def __len__(self) -> int:
        return len(self._plain[0] if self._plain else self.x)

    def exact(self) -> list[tuple[Fraction, Fraction]]:
        """The pairs as fractions, read as they are written: 0.1 is 1/10."""
        (_, x), (_, y) = self._first(len(self))
        return list(zip(as_written(x), as_written(y), strict=True))

    def swapped(self) -> Points:
        """The same points with x and y exchanged."""
        other = copy.copy(self)
        vars(other).update(
            _columns=self._columns[::-1], _plain=None, x_name=self.y_name, y_name=self.x_name
        )
        return other

    def _first(self, count: int) -> list[tuple[str, list[Any]]]:
        x, y = self._plain or (column.stored()[:count].tolist() for column in self._columns)
        return [(self.x_axis_name, x[:count]), (self.y_axis_name, y[:count])]


def as_points(x: Any, y: Any = None) -> Points:
    """Points from a ``Points``, a list of (x, y) pairs, or two sequences.

    >>> as_points([(1, 3), (2, 5)]).y.tolist()
    [3.0, 5.0]
    """
    if y is not None:
        return Points(x, y, _own_name(x, "x"), _own_name(y, "y"))
    if isinstance(x, Points):
        return x
    if hasattr(x, "columns") and (pair := x_and_y(list(x.columns))):
        return as_points(x[pair[0]], x[pair[1]])
    if getattr(x, "shape", ())[1:] == (2,) and hasattr(x, "dtype"):
        return Points(x[:, 0], x[:, 1])
    try:
        if isinstance(x, Mapping) or hasattr(x, "columns"):
            raise TypeError
        pairs = [(first, second) for first, second in x]
    except (TypeError, ValueError):
        raise InputError(
            "Give both x and y, as in ([1, 2, 3], [3, 5, 7]), or one list of (x, y) pairs."
        ) from None
    return Points([pair[0] for pair in pairs], [pair[1] for pair in pairs])


def x_and_y(names: Sequence[Any]) -> Sequence[Any]:
    """Which of a table's columns are x and y, or () if that would be a guess.

    Columns that are called x and y are used as such. Of any other two, x is on the left.

    >>> x_and_y(["id", "Y", "X"]), x_and_y(["y", "dose"]), x_and_y(["a", "b", "c"])
    (['X', 'Y'], ['dose', 'y'], ())
    """
    xs, ys = ([name for name in names if str(name).strip().lower() == letter] for letter in "xy")
    if len(xs) == len(ys) == 1:
        return xs + ys
    return sorted(names, key=lambda name: (name in ys) - (name in xs)) if len(names) == 2 else ()


def viewing(x: Column, y: Column) -> Points:
    """Points that share, and do not check, two columns already known to be complete."""
    points = object.__new__(Points)
    vars(points).update(_columns=(x, y), x_name="x", y_name="y", notes=())
    return points


def _own_name(values: Any, default: str) -> str:
    name = getattr(values, "name", None)
    return name if isinstance(name, str) and name else default


def _axis_name(name: str, column: Column) -> str:
    return f"{name} ({column.unit})" if column.unit else name
