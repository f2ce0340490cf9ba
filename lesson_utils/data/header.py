"""Finding a table among the titles, export details and notes that surround it."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from lesson_utils.data.values import CURRENCY, folded, is_filled, unit_of

Row = list[Any]

# The table must begin within this many rows of the top.
TOP = 200
YEAR = re.compile(r"(19|20)\d\d(\.0)?")
UNIT = re.compile(r"[(\[].*[)\]]|[kcmμn]?[gmsl]|°[cf]|%|h|min|units?|[^\s/]{1,3}/[^\s/]{1,3}")


def column_key(name: object) -> str:
    """A column's name as it is compared. A header line may be written as a comment.

    >>> column_key("# Body Mass ")
    'body mass'
    """
    key = folded(name)
    return key.lstrip("# ") or key


def usual_width(rows: Sequence[Row]) -> int:
    """The number of cells in a typical row."""
    widths = Counter(map(len, rows[:TOP]))
    return max(widths, key=widths.__getitem__, default=0)


def usual_values(rows: Sequence[Row]) -> dict[int, str]:
    """The places at which a typical row holds a number or a date, each with its unit.

    >>> usual_values([["x", "name", "y"], ["1", "Ann", "2 cm"]])
    {0: '', 2: 'cm'}
    """
    patterns = Counter(tuple(_values_in(row).items()) for row in rows[:TOP])
    return dict(max(patterns, key=lambda key: patterns[key] * len(key) ** 2, default=()))


def find_header(rows: Sequence[Row], wanted: Sequence[str] = ()) -> int | None:
    """The index of the row that names the columns, or None if the numbers have no names.

    A row that holds all of the ``wanted`` names is the header. Otherwise it is the row above the
    data that names the most columns.

    >>> find_header([["Seedlings"], ["Date", "2024-05-01"], ["x", "y"], ["0", "3"], ["1", "7"]])
    2
    """
    top, keys = rows[:TOP], set(map(column_key, wanted))
    if len(usual := usual_values(top)) >= 2:
        start = next(i for i, row in enumerate(top) if usual.items() <= _values_in(row).items())
        width, direction = len(top[start]), 1
    else:
        # Rows of text cannot be told from a header, so the first full one is taken.
        usual, start, width, direction = {}, len(top), 0, -1
    named = [i for i, row in enumerate(top) if keys and keys <= set(map(column_key, row))]
    if named and (len(keys) > 1 or named[0] <= start):
        return max((i for i in named if i <= start), default=named[0])

    def merit(index: int) -> tuple[int, ...]:
        names = _names(top[index])
        words = sum(not name[0].isdigit() for name in names)
        units = sum(bool(UNIT.fullmatch(name)) for name in names)
        fits = len(top[index]) == width
        return fits, len(names), words, units <= len(names) / 2, direction * index

    candidates = [i for i in range(start) if _could_name(top[i], list(usual))]
    if usual:
        # A comment names the columns only if it has a cell for each, just above data or units.
        near = [i for i in range(start) if any(map(is_filled, top[i]))][-2:]
        near = [i for i in near if len(top[i]) == width]
        candidates = [i for i in candidates if i in near or not re.match("#.", str(top[i][0]))]
    # Columns may be named after years, which look like a first row of data.
    years = [i for i, row in enumerate(top) if all(map(YEAR.fullmatch, _texts(row, list(usual))))]
    return max(candidates, key=merit, default=start if years == [start] else None)


def _could_name(row: Row, places: list[int]) -> bool:
    """Whether a row has a word above some column of values, and no value above the first."""
    above = _texts(row, places) if places else row
    is_data = bool(places) and unit_of(above[0]) == ""
    return sum(map(is_filled, row)) >= 2 and bool(_names(above)) and not is_data


def _texts(row: Row, places: list[int]) -> list[str]:
    return [str(row[place]).strip() if place < len(row) else "" for place in places]


def _names(row: Row) -> set[str]:
    return {folded(cell) for cell in row if unit_of(cell) != "" and re.search(r"[\w%]", cell)}


def _values_in(row: Row) -> dict[int, str]:
    units = enumerate(map(unit_of, row))
    return {place: unit.strip(CURRENCY) for place, unit in units if unit is not None}
