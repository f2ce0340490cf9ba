"""Text as rows of cells, split at whichever delimiter makes a table of it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from lesson_utils.data.header import TOP, Row, find_header, usual_values
from lesson_utils.data.sizes import MOST_CELLS, MOST_ROWS, require_within
from lesson_utils.data.values import is_value
from lesson_utils.errors import InputError

# In a tie the first wins: a comma may be a decimal mark, and a space may be inside a name.
DELIMITERS = ("\t", ";", "|", ",")
SPACES = ("  ", " ")
DELIMITED_DIGIT = re.compile(r"\d[\t;|,]|[\t;|,]\d")


class _Merit(NamedTuple):
    """How well a delimiter fits, most telling first."""

    divides_rows: bool
    has_header: bool
    digits_in_values: int
    rows_of_one_width: int


def split_text(text: str, name: str, wanted: Sequence[str] = ()) -> tuple[list[Row], str]:
    r"""The rows, and the delimiter that separates their cells.

    >>> split_text("x;y\n1,5;2", "a.csv")
    ([['x', 'y'], ['1,5', '2']], ';')
    """
    lines = max(text.count("\n"), text.count("\r")) + (not text.endswith(("\n", "\r")))
    require_within(name, lines, MOST_ROWS, "rows")
    try:
        delimiter = _delimiter(text[:200_000], wanted)
        if delimiter in DELIMITERS:
            require_within(name, text.count(delimiter), MOST_CELLS, "cells")
        rows = list(_split(text, delimiter))
    except csv.Error as error:
        raise InputError(
            f"{name} cannot be split into cells ({error}). Look for an unclosed quotation mark."
        ) from None
    if len(rows) < lines:
        _require_closed_quotes(rows, name, delimiter)
    return rows, delimiter


def _split(text: str, delimiter: str) -> Iterable[Row]:
    lines: Iterable[str] = io.StringIO(text, newline="")
    if delimiter in SPACES:
        # The # of a commented header is not a column.
        lines = (re.sub(r"^#\s+", "#", line.strip()) for line in lines)
    if delimiter == "  ":
        return csv.reader((re.sub(r"\s\s+", "\t", line) for line in lines), delimiter="\t")
    spaced = delimiter == " " or f'{delimiter} "' in text
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=spaced)


def _delimiter(start: str, wanted: Sequence[str]) -> str:
    tops = {
        delimiter: list(islice(_split(start, delimiter), TOP))
        for delimiter in DELIMITERS + SPACES
        if delimiter in start or delimiter == ","
    }
    merits = {key: _merit(rows, find_header(rows, wanted)) for key, rows in tops.items()}
    best = max((key for key in tops if key in DELIMITERS), key=merits.__getitem__)
    # Spaces occur inside cells too, so they must reveal numbers that nothing else does.
    spaces = [
        key
        for key in tops
        if key in SPACES
        and merits[key].digits_in_values > merits[best].digits_in_values
        and merits[key].rows_of_one_width > merits[best].rows_of_one_width / 2
        and _separates_numbers(tops[key])
    ]
    return max(spaces, key=merits.__getitem__, default=best)


def _merit(rows: list[Row], header: int | None) -> _Merit:
    rows = [row for row in rows[header or 0 :] if row]
    divided = [row for row in rows if len(row) > 1]
    width, count = Counter(map(len, divided)).most_common(1)[0] if divided else (0, 0)
    has_header = header is not None and len(rows[0]) == width and not any(map(is_value, rows[0]))
    values = [cell for row in divided if len(row) == width for cell in row if is_value(cell)]
    digits = sum(map(str.isdigit, "".join(values)))
    return _Merit(len(divided) > len(rows) / 5, has_header, digits, count)


def _separates_numbers(rows: list[Row]) -> bool:
    """Whether there are two columns of values, and no number is still joined to a neighbour."""
    numeric = usual_values(rows)
    body = [row for row in rows if all(i < len(row) and is_value(row[i]) for i in numeric)]
    joined = (DELIMITED_DIGIT.search(cell) for row in body for cell in row if not is_value(cell))
    return len(numeric) >= 2 and not any(joined)


def _require_closed_quotes(rows: list[Row], name: str, delimiter: str) -> None:
    """A stray quotation mark turns the rows after it into the text of one cell."""
    for number, row in enumerate(rows, 1):
        if "\n" not in (joined := "".join(row)) and "\r" not in joined:
            continue
        for line in (line for cell in row for line in cell.splitlines()[1:]):
            cells = line.split(delimiter)
            if len(cells) >= len(row) and sum(map(is_value, cells)) >= min(2, len(cells) - 1) > 0:
                raise InputError(
                    f"A quotation mark in row {number} of {name} is not closed on its line, and "
                    "hides the rows after it. Remove it, or close it."
                )
