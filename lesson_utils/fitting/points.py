"""The points that a line is fitted to."""

import copy
import html
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.columns import Array, Column, Floats, array_of, column_of
from lesson_utils.fitting.wording import block, left_out, rounded

SHOWN_WHOLE = 12
SHOWN_FIRST = 5


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Points:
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

    x_column: Column
    y_column: Column
    x_name: str
    y_name: str
    notes: tuple[str, ...]
    used: Array | None = None  # Which of the rows given were complete, unless all were.

    def __init__(
        self, x: Any, y: Any, x_name: str = "x", y_name: str = "y", notes: Iterable[str] = ()
    ) -> None:
        x, y, used, dropped = _complete_rows(x, y, x_name, y_name)
        x_column, y_column = column_of(x, x_name), column_of(y, y_name)
        notes = [*notes, *dropped]
        for name, column in (x_name, x_column), (y_name, y_column):
            if column.unit:
                notes.append(f"The column {name} is counted in {column.unit}.")
        # A frozen class refuses plain assignment, even here.
        vars(self).update(
            x_column=x_column,
            y_column=y_column,
            x_name=str(x_name),
            y_name=str(y_name),
            notes=tuple(notes),
            used=used,
        )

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
        return _axis_name(self.x_name, self.x_column)

    @property
    def y_axis_name(self) -> str:
        """The label for an axis that shows ``y``."""
        return _axis_name(self.y_name, self.y_column)

    def __len__(self) -> int:
        return len(self.x_column.floats)

    def exact(self) -> list[tuple[Fraction, Fraction]]:
        """The pairs as fractions, read as they are written: 0.1 is 1/10."""
        return list(zip(self.x_column.fractions(), self.y_column.fractions(), strict=True))

    def swapped(self) -> "Points":
        """The same points with x and y exchanged."""
        other = copy.copy(self)
        vars(other).update(
            x_column=self.y_column, y_column=self.x_column, x_name=self.y_name, y_name=self.x_name
        )
        return other

    def _shown(self) -> tuple[list[tuple[str, str]], list[str]]:
        """The rows of the display, header first, and the sentences beneath them."""
        count = len(self) if len(self) <= SHOWN_WHOLE else SHOWN_FIRST
        x, y = (_written(column, count) for column in (self.x_column, self.y_column))
        rows = [(self.x_axis_name, self.y_axis_name), *zip(x, y, strict=True)]
        more = [f"The first {count} of {len(self):,} points."] if count < len(self) else []
        return rows, [*more, *self.notes]

    def __repr__(self) -> str:
        rows, sentences = self._shown()
        left, right = (max(map(len, cells)) for cells in zip(*rows, strict=True))
        return "\n".join([*(f"{x:>{left}}  {y:>{right}}" for x, y in rows), *sentences])

    def _repr_html_(self) -> str:
        ((x_name, y_name), *rows), sentences = self._shown()
        head = "".join(f'<th scope="col">{html.escape(name)}</th>' for name in (x_name, y_name))
        body = "".join(f"<tr><td>{x}</td><td>{y}</td></tr>" for x, y in rows)
        table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        return block(table, sentences)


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
    if isinstance(x, np.ndarray) and x.shape[1:] == (2,):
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


def viewing(x: Floats, y: Floats) -> Points:
    """Points that share, and do not check, two arrays already known to be complete.

    >>> len(viewing(np.zeros(3), np.ones(3)))
    3
    """
    points = object.__new__(Points)
    vars(points).update(x_column=Column(x), y_column=Column(y), x_name="x", y_name="y", notes=())
    return points


def _complete_rows(
    x: Any, y: Any, x_name: str, y_name: str
) -> tuple[Array, Array, Array | None, list[str]]:
    """The rows that have both values, a mask of them, and a note on the others."""
    if hasattr(x, "iloc") and hasattr(y, "iloc") and not x.index.equals(y.index):
        raise InputError(
            "The two pandas columns have different indexes, so their rows may not belong together. "
            "Pair them by label with x.align(y), or by position with x.to_numpy(), y.to_numpy()."
        )
    (x, x_missing), (y, y_missing) = array_of(x, x_name), array_of(y, y_name)
    if len(x) != len(y):
        raise InputError(
            f"{x_name} and {y_name} have different lengths, {len(x):,} and {len(y):,}. "
            "Give one y for each x."
        )
    notes, used = [], None
    if x_missing is not None or y_missing is not None:
        missing = np.any([gaps for gaps in (x_missing, y_missing) if gaps is not None], axis=0)
        notes.append(left_out((np.flatnonzero(missing) + 1).tolist(), "x or y is missing"))
        used = ~missing
        x, y = x[used], y[used]
    if len(x) == 0:
        raise InputError(" ".join(["There are no points; a line needs at least two.", *notes]))
    return x, y, used, notes


def _own_name(values: Any, default: str) -> str:
    name = getattr(values, "name", None)
    return name if isinstance(name, str) and name else default


def _axis_name(name: str, column: Column) -> str:
    return f"{name} ({column.unit})" if column.unit else name


def _written(column: Column, count: int) -> list[str]:
    values = column.stored()[:count].tolist()
    return [str(value) if isinstance(value, int) else rounded(value, 12) for value in values]
