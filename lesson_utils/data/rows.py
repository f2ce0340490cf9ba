"""Which rows of a table are points. Each function takes row indexes and returns those to keep."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, takewhile
from typing import Any

import numpy as np

from lesson_utils.data.cells import folded, is_missing, is_value, numerals
from lesson_utils.data.header import TOP, Row, value_columns
from lesson_utils.data.table import SPACES, Table
from lesson_utils.data.wording import left_out, listed, quoted
from lesson_utils.errors import InputError

Kept = tuple[list[int], list[str]]  # The rows that remain, and notes on the others.

# "Total", "Grand total:", "Adelie mean", "Sum of mass", "Average (n = 12)".
LABEL = r"(\S+ ){{0,2}}({})( of .*| all| ?\(.*\))?[ .:=]*"
SUMMARY = re.compile(
    LABEL.format(
        r"(sub-?)?tot(als?|ale|aal|alt|aux)|sum|summ[ae]|somm[ae]|suma|soma|(ins)?gesamt\w*|razem"
        r"|итого|всего|合计|总计|合計|합계|σ|mean|avg|median|mittelwert|durchschnitt|moyenne|promedio"
        r"|st(d|andard)?\.? ?dev\w*|variance"
    )
)
# Words that are also ratings, names and places. They count only at the foot of a table.
PERHAPS_SUMMARY = re.compile(LABEL.format(r"averages?|overall|m(in|ax)(imum)?|count|sd|std"))


def selected(table: Table, where: Mapping[str, Any]) -> list[int]:
    """The rows below the header that are not empty and have the values asked for.

    >>> selected(Table("a.csv", [["set"], ["I"], [], ["II"]], 0), {"set": "ii"})
    [3]
    """
    rows = table.rows
    kept = [i for i in range(table.body_start, len(rows)) if any(map(_filled, rows[i]))]
    if not kept:
        raise InputError(f"{table.name} has no rows below its header. Save or export it again.")
    _require_aligned(table, kept)
    for name, wanted in where.items():
        found = column(table, kept, table.positions[table.find(name)])
        choices = wanted if isinstance(wanted, list | tuple | set | range) else [wanted]
        keys, distinct = set(map(_key, choices)), {cell: _key(cell) for cell in set(found)}
        if absent := [choice for choice in choices if _key(choice) not in distinct.values()]:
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


def without_totals(table: Table, kept: list[int], totals: str | None) -> Kept:
    """Leave out rows labelled as a total or an average.

    >>> without_totals(Table("a.csv", [["x", "y"], ["1", "2"], ["Total", "2"]], 0), [1, 2], None)
    ([1], ['1 row was left out because it sums up other rows: row 3.'])
    """
    if totals == "keep":
        return kept, []
    counts = Counter(chain.from_iterable(map(table.rows.__getitem__, kept)))
    # A label that every row has is a category, perhaps the one that was selected.
    words = {
        cell: folded(cell)
        for cell, count in counts.items()
        if isinstance(cell, str) and not cell[-1:].isdigit() and count < len(kept)
    }
    sure = {cell for cell, word in words.items() if SUMMARY.fullmatch(word)}
    once = {c for c, word in words.items() if counts[c] == 1 and PERHAPS_SUMMARY.fullmatch(word)}
    labels = sure | once
    foot = list(takewhile(lambda i: not labels.isdisjoint(table.rows[i]), reversed(kept)))
    inside = [i for i in kept[: len(kept) - len(foot)] if sure and sure.intersection(table.rows[i])]
    doubtful = inside or (foot if len(foot) == 1 and _could_be_data(table, foot[0], sure) else [])
    if doubtful and totals is None:
        label = next(cell for cell in table.rows[doubtful[0]] if cell in labels)
        raise InputError(
            f"Row {doubtful[0] + 1} of {table.name} is labelled {quoted(label)}, so it may sum up "
            'other rows. Give totals="drop" to leave out such rows, or totals="keep" to fit them.'
        )
    return _without(kept, {*foot, *inside}, "it sums up other rows")


def _could_be_data(table: Table, index: int, sure: set[str]) -> bool:
    """A last row labelled "Max" or "Average" that is as full as the one above may be a point."""
    row, above = table.rows[index], table.rows[index - 1]
    labels_a_number = any(map(lambda a, b: is_value(b) and not is_value(a), row, above))
    return sure.isdisjoint(row) and any(map(_filled, above)) and not labels_a_number


def require_no_bare_total(x: Any, y: Any, row: int, name: str) -> None:
    """Refuse a last row that has no label, but is the sum of the others in both columns.

    >>> require_no_bare_total([0, 1, 2, 3, 4], [3, 7, 6, 10, 9], 6, "a.csv")
    """
    with np.errstate(all="ignore"):
        adds_up = [abs(np.sum(v[:-1]) - v[-1]) < 1e-4 * abs(v[-1]) for v in (x, y)]
    # In a short table that can be chance: 0 + 1 + 2 = 3.
    if len(x) > 4 and all(adds_up):
        raise InputError(
            f"Row {row} of {name} is the sum of the rows above it, so it may be a total. "
            'Remove it, or give totals="keep" to fit it as a point.'
        )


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
    return _without(kept, dropped, "it holds text, not data")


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
    kept, notes = _without(kept, dropped, "x or y is missing")
    width = Counter(len(table.rows[i]) for i in kept[:TOP]).most_common(1)
    if short := [i + 1 for i in kept if len(table.rows[i]) < width[0][0]]:
        notes.append(f"Check that no cell was skipped in these short rows: {listed(short)}.")
    return kept, notes


def _require_aligned(table: Table, kept: list[int]) -> None:
    """A cell too many or too few moves the others into the wrong columns."""
    rows, width = table.rows, len(table.header)
    usual = max(width, Counter(len(rows[i]) for i in kept[:TOP]).most_common(1)[0][0])
    numeric = value_columns([rows[i] for i in kept[:TOP]])
    for index in (i for i in kept if len(rows[i]) != width):
        row = rows[index]
        if _is_comment(row) or not any(map(is_value, row)):
            continue
        if table.delimiter in SPACES:
            shifted = not SUMMARY.fullmatch(folded(row[0]))
        elif extra := list(filter(_filled, row[width:])):
            # A remark after a last column of numbers moves nothing.
            shifted = any(map(is_value, extra)) or not is_value(row[width - 1])
        else:
            shifted = len(row) > usual and _filled(row[width - 1]) and width - 1 not in numeric
        if shifted:
            raise InputError(
                f"Row {index + 1} of {table.name} has {len(row)} cells, but the table has {width} "
                "columns. Put quotation marks round a cell that holds the separator, give every "
                "column a name, or write NA in a gap."
            )


def _without(kept: list[int], dropped: set[int], reason: str) -> Kept:
    if not dropped:
        return kept, []
    reason = reason if len(dropped) == 1 else reason.replace("it ", "each ")
    note = left_out([index + 1 for index in sorted(dropped)], reason)
    return [index for index in kept if index not in dropped], [note]


def _filled(cell: Any) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


def _is_comment(row: Row) -> bool:
    first = row[0]
    return type(first) is str and first.startswith("#") and sum(map(is_value, row)) < 2


def _key(cell: Any) -> Any:
    """A value as ``where`` compares it, so that 2007 matches "2007" and 2007.0."""
    found = numerals(text := folded(cell))
    return float(next(iter(found.values()))) if found and len(text) < 16 else text
