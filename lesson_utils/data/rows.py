"""Which rows of a table are points. Each function takes row indexes and returns those to keep."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from lesson_utils.data.header import TOP, Row, value_columns
from lesson_utils.data.splitting import SPACES
from lesson_utils.data.table import Table
from lesson_utils.data.values import cell_key, is_filled, is_missing, is_value
from lesson_utils.errors import InputError
from lesson_utils.fitting.wording import left_out, listed, quoted

Kept = tuple[list[int], list[str]]  # The rows that remain, and notes on the others.


def selected(table: Table, where: Mapping[str, Any]) -> list[int]:
    """The rows below the header that are not empty and have the values asked for.

    >>> selected(Table("a.csv", [["set"], ["I"], [], ["II"]], 0), {"set": "ii"})
    [3]
    """
    rows = table.rows
    kept = [i for i in range(table.body_start, len(rows)) if any(map(is_filled, rows[i]))]
    if not kept:
        raise InputError(f"{table.name} has no rows below its header. Save or export it again.")
    _require_aligned(table, kept)
    for name, wanted in where.items():
        found = column(table, kept, table.positions[table.find(name)])
        choices = wanted if isinstance(wanted, list | tuple | set | range) else [wanted]
        keys, distinct = set(map(cell_key, choices)), {cell: cell_key(cell) for cell in set(found)}
        if absent := [choice for choice in choices if cell_key(choice) not in distinct.values()]:
            values = listed(sorted(map(quoted, distinct)), most=20)
            raise InputError(f"No row has {name} = {quoted(absent[0])}. Choose from {values}.")
        kept = [i for i, cell in zip(kept, found, strict=True) if distinct[cell] in keys]
    return kept


def column(table: Table, kept: Sequence[int], index: int) -> list[Any]:
    """One cell from each of the rows. A row that stops short has empty cells.

    >>> column(Table("a.csv", [["x", "y"], ["1"]], 0), [1], 1)
    ['']
    """
    return [row[index] if index < len(row) else "" for row in map(table.rows.__getitem__, kept)]


def without_text(table: Table, kept: list[int], x: int, y: int) -> Kept:
    """Leave out units and footnotes around the numbers, and comments or headers among them.

    >>> without_text(Table("a.csv", [["x", "y"], ["cm", "g"], ["1", "2"]], 0), [1, 2], 0, 1)
    ([2], ['1 row was left out because it holds text, not data: row 2.'])
    """
    rows = table.rows

    def is_text(index: int) -> bool:
        cells = [column(table, [index], place)[0] for place in (x, y)]
        # "12 cm" is a mistyped number, which must be named and not passed over.
        numeric = any(is_value(cell) or re.match(r"\W*\d+(?![\d/])", cell) for cell in cells)
        return not numeric and not all(map(is_missing, cells))

    dropped = {*takewhile(is_text, kept), *takewhile(is_text, reversed(kept))}
    if len(dropped) == len(kept):
        return kept, []
    header = None if table.header_row is None else rows[table.header_row]
    dropped.update(i for i in kept if rows[i] == header or _is_comment(rows[i]))
    return without(kept, dropped, "it holds text, not data")


def without_gaps(table: Table, kept: list[int], x: int, y: int) -> Kept:
    """Leave out rows whose x or y is empty, marked as missing, or a spreadsheet error.

    >>> without_gaps(Table("a.csv", [["x", "y"], ["1", "NA"], ["1", "2"]], 0), [1, 2], 0, 1)
    ([2], ['1 row was left out because x or y is missing: row 2.'])
    """
    dropped: set[int] = set()
    for place in x, y:
        found = column(table, kept, place)
        gaps = set(filter(is_missing, set(found)))
        dropped.update(i for i, cell in zip(kept, found, strict=True) if cell in gaps)
    kept, notes = without(kept, dropped, "x or y is missing")
    width = Counter(len(table.rows[i]) for i in kept[:TOP]).most_common(1)
    if short := [i + 1 for i in kept if len(table.rows[i]) < width[0][0]]:
        notes.append(f"Check that no cell was skipped in these short rows: {listed(short)}.")
    return kept, notes


def _require_aligned(table: Table, kept: list[int]) -> None:
    """A cell too many or too few moves the others into the wrong columns."""
    rows, width = table.rows, len(table.header)
    usual = max(width, Counter(len(rows[i]) for i in kept[:TOP]).most_common(1)[0][0])
    numeric = value_columns([rows[i] for i in kept[:TOP] if len(rows[i]) == usual])
    for index in (i for i in kept if len(rows[i]) != width):
        row = rows[index]
        if _is_comment(row) or not any(map(is_value, row)):
            continue
        if table.delimiter in SPACES:
            shifted = True
        elif extra := list(filter(is_filled, row[width:])):
            # A remark after a last column of numbers moves nothing.
            shifted = any(map(is_value, extra)) or width - 1 not in numeric
        else:
            shifted = len(row) > usual and is_filled(row[width - 1]) and width - 1 not in numeric
        if shifted:
            raise InputError(
                f"Row {index + 1} of {table.name} has {len(row)} cells, but the table has {width} "
                "columns. Put quotation marks round a cell that holds the separator, give every "
                "column a name, or write NA in a gap."
            )


def without(kept: list[int], dropped: set[int], reason: str) -> Kept:
    """The other rows, and a note that numbers the dropped ones as a spreadsheet does.

    >>> without([1, 2], {2}, "it is odd")
    ([1], ['1 row was left out because it is odd: row 3.'])
    """
    if not dropped:
        return kept, []
    reason = reason if len(dropped) == 1 else reason.replace("it ", "each ")
    note = left_out([index + 1 for index in sorted(dropped)], reason)
    return [index for index in kept if index not in dropped], [note]


def _is_comment(row: Row) -> bool:
    first = row[0]
    marked = type(first) is str and first.startswith("#") and not is_missing(first)
    return marked and sum(map(is_value, row)) < 2
