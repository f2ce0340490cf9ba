"""Finding a table among the titles, export details and notes that surround it."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from lesson_utils.data.values import folded, is_missing, is_value

Row = list[Any]

# The table must begin within this many rows of the top.
TOP = 200
YEAR = re.compile(r"(19|20)\d\d(\.0)?")
UNIT = re.compile(r"[(\[].*[)\]]|[kcmμn]?[gmsl]|°[cf]|%|h|min|units?")


def column_key(name: object) -> str:
    """A column's name as it is compared. A header line may be written as a comment.

    >>> column_key("# Body Mass ")
    'body mass'
    """
    key = folded(name)
    return key.lstrip("# ") or key


def value_columns(rows: Sequence[Row]) -> frozenset[int]:
    """The columns in which a typical row holds a number or a date.

    >>> sorted(value_columns([["x", "name", "y"], ["1", "Ann", "2"]]))
    [0, 2]
    """
    patterns = Counter(map(_values_in, rows[:TOP]))
    return max(patterns, key=lambda key: patterns[key] * len(key) ** 2, default=frozenset())


def find_header(rows: Sequence[Row], wanted: Sequence[str] = ()) -> int | None:
    """The index of the row that names the columns, or None if the numbers have no names.

    A row that holds all of the ``wanted`` names is the header. Otherwise it is the row above the
    data that names the most columns.

    >>> find_header([["Seedlings"], ["Date", "2024-05-01"], ["x", "y"], ["0", "3"], ["1", "7"]])
    2
    """
    top = rows[:TOP]
    keys = set(map(column_key, wanted))
    numeric = value_columns(top)
    if len(numeric) >= 2:
        start = next(i for i, row in enumerate(top) if numeric <= _values_in(row))
        width, direction = len(top[start]), 1
    else:
        # Rows of text cannot be told from a header, so the first full one is taken.
        start, width, direction = len(top), 0, -1
    named = [i for i, row in enumerate(top) if keys and keys <= set(map(column_key, row))]
    if named and (len(keys) > 1 or named[0] <= start):
        return max((i for i in named if i <= start), default=named[0])

    def merit(index: int) -> tuple[int, ...]:
        row = top[index]
        names = _names(row)
        words = sum(not name[0].isdigit() for name in names)
        units = sum(bool(UNIT.fullmatch(name)) for name in names)
        return len(row) == width, len(names), words, units <= len(names) / 2, direction * index

    candidates = [i for i in range(start) if _could_name(top[i], numeric)]
    # Columns may be named after years, which look like a first row of data.
    years = [i for i, row in enumerate(top) if _are_years(row, numeric)]
    return max(candidates, key=merit, default=start if years == [start] else None)


def _are_years(row: Row, numeric: frozenset[int]) -> bool:
    return all(i < len(row) and YEAR.fullmatch(str(row[i]).strip()) for i in numeric)


def _could_name(row: Row, numeric: frozenset[int]) -> bool:
    filled = sum(not is_missing(cell) for cell in row)
    above_numbers = [row[index] for index in numeric if index < len(row)]
    return filled >= 2 and bool(_names(above_numbers if len(numeric) >= 2 else row))


def _names(row: Row) -> set[str]:
    return {folded(cell) for cell in row if not is_missing(cell) and not is_value(cell)}


def _values_in(row: Row) -> frozenset[int]:
    return frozenset(index for index, cell in enumerate(row) if is_value(cell))
