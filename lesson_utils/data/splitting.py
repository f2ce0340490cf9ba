"""Text as rows of cells, split at whichever delimiter makes a table of it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import islice

from lesson_utils.data.header import TOP, Row, find_header, usual_width
from lesson_utils.data.sizes import MOST_CELLS, MOST_ROWS, require_within
from lesson_utils.data.values import is_value
from lesson_utils.errors import InputError

# In a tie the first wins: a comma may be a decimal mark, and a space may be inside a name.
DELIMITERS = ("\t", ";", "|", ",")
SPACES = ("  ", " ")
DELIMITED_DIGIT = re.compile(r"\d[\t;|,]|[\t;|,]\d")


def split_text(text: str, name: str, wanted: Sequence[str] = ()) -> tuple[list[Row], str]:
    r"""The rows, and the delimiter that separates their cells.

    >>> split_text("x;y\n1,5;2", "a.csv")
    ([['x', 'y'], ['1,5', '2']], ';')
    """
    lines = max(text.count("\n"), text.count("\r")) + (not text.endswith(("\n", "\r")))
    require_within(name, lines, MOST_ROWS, "rows")
    start = text[:200_000]
    present = [one for one in DELIMITERS + SPACES if one in start or one == ","]
    try:
        delimiter = max(present, key=lambda one: _merit(start, one, wanted))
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


def _merit(text: str, delimiter: str, wanted: Sequence[str]) -> tuple[int, ...]:
    """How well a delimiter makes a table of the text, with the most telling sign first."""
    top = list(islice(_split(text, delimiter), TOP))
    header = find_header(top, wanted)
    rows = [row for row in top[header or 0 :] if row and not re.match(r"#(?!\d)", row[0])]
    width = usual_width([row for row in rows if len(row) > 1])
    even = [row for row in rows if len(row) == width]
    if len(even) <= len(rows) / 5:
        even = []
    clean = sum(map(_parts_numbers, even))
    if delimiter in SPACES and clean <= max(1, len(even) / 2):  # Spaces occur inside cells too.
        return ()
    names = top[header] if even and header is not None else []
    has_header = len(names) == width > 0 and not any(map(is_value, names))
    values = "".join(cell for row in even for cell in row if is_value(cell))
    return clean > len(rows) / 2, bool(even), has_header, sum(map(str.isdigit, values)), len(even)


def _parts_numbers(row: Row) -> bool:
    """Whether a row has two or more values, and no number is still joined to a neighbour."""
    others = [cell for cell in row if not is_value(cell)]
    return len(row) - len(others) >= 2 and not any(map(DELIMITED_DIGIT.search, others))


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
