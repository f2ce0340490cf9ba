"""A file's bytes as rows of cells: CSV and its relatives, or a sheet of a workbook."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from lesson_utils.data.cells import is_value
from lesson_utils.data.header import TOP, Row, column_key, find_header, value_columns
from lesson_utils.data.limits import MOST_BYTES, MOST_CELLS, MOST_ROWS, require_within
from lesson_utils.data.wording import listed, quoted
from lesson_utils.data.workbook import SIGNATURES, sheets
from lesson_utils.errors import InputError

# The first that fits is used. A few words among numbers are too few to tell code pages apart, and
# Latin-1 fits any bytes and writes them back unchanged.
ENCODINGS = ("utf_32", "utf_16", "utf_8", "cp1252", "latin_1")
DELIMITERS = ("\t", ";", "|", ",")
SPACES = ("  ", " ")


@dataclass(frozen=True)
class Table:
    r"""Every row of a file as it was saved, and how it was saved.

    ``rows[header_row]`` names the columns; ``header_row`` is None if no row does. A workbook has a
    ``sheet`` and no ``delimiter``, and its numbers and dates are not text.

    >>> table = read_table(b"Seedlings\r\nx;y\r\n0;3,5\r\n1;7\r\n", "seedlings.csv")
    >>> table.columns, table.header_row, table.delimiter, table.rows[2]
    (('x', 'y'), 1, ';', ['0', '3,5'])
    """

    name: str
    rows: list[Row] = field(repr=False)
    header_row: int | None
    delimiter: str | None = None
    encoding: str | None = None
    bom: bool = False
    newline: str = "\n"
    sheet: str | None = None
    notes: tuple[str, ...] = ()

    @property
    def body_start(self) -> int:
        """The index of the first row below the header."""
        return 0 if self.header_row is None else self.header_row + 1

    @property
    def header(self) -> list[str]:
        """The header's cells as text, empty for a column that has no name."""
        if self.header_row is None:
            return [""] * Counter(len(row) for row in self.rows[:TOP] if row).most_common(1)[0][0]
        cells = self.rows[self.header_row]
        texts = (f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in cells)
        return [" ".join(text.split()) for text in texts]

    @property
    def positions(self) -> dict[str, int]:
        """Each column's place in a row, under a name that no other column has."""
        body = self.rows[self.body_start : self.body_start + TOP]
        counts = Counter(header := self.header)
        found = {}
        for index, name in enumerate(header):
            if name:
                found[name if counts[name] == 1 else f"{name} (column {index + 1})"] = index
            elif any(str(row[index]).strip() for row in body if index < len(row)):
                found[f"column {index + 1}"] = index
        return found

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the columns, from left to right."""
        return tuple(self.positions)

    @property
    def value_columns(self) -> tuple[str, ...]:
        """The names of the columns that hold numbers or dates."""
        numeric = value_columns(self.rows[self.body_start : self.body_start + TOP])
        return tuple(name for name, index in self.positions.items() if index in numeric)

    def find(self, name: str) -> str:
        """The column that a name means, whatever its spacing and letter case."""
        positions, header = self.positions, self.header
        if name in positions:
            return name
        key = column_key(name)
        matches = [
            column
            for column, index in positions.items()
            if key in (column_key(column), column_key(header[index]))
        ]
        if len(matches) == 1:
            return matches[0]
        choices = listed([quoted(column) for column in matches or positions], most=40)
        garbled = self.encoding in ENCODINGS[-2:] and not choices.isascii()
        raise InputError(
            f"{self.name} has {'several columns' if matches else 'no column'} called "
            f"{quoted(name)}. Choose from {choices}."
            + (' If these look garbled, give the file\'s encoding="cp1251" or similar.' * garbled)
        )


def read_table(
    content: bytes,
    name: str,
    *,
    wanted: Sequence[str] = (),
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    r"""The table in a file's bytes. Any ``wanted`` column names help to find its sheet and header.

    >>> read_table("länge\tmasse\n1\t2\n".encode("utf-16"), "data.txt").columns
    ('länge', 'masse')
    """
    require_within(name, len(content), MOST_BYTES, "bytes")
    content = bytes(content)
    if content.startswith(SIGNATURES):
        return _from_workbook(content, name, wanted, sheet)
    if sheet is not None:
        raise InputError(f"{name} is not a workbook, so it has no sheets. Leave out sheet=.")
    text, encoding, bom = _decoded(content, name, encoding)
    if not text.strip():
        raise InputError(f"{name} is empty. Save or export it again.")
    require_within(name, max(text.count("\n"), text.count("\r")), MOST_ROWS, "rows")
    try:
        delimiter = _delimiter(text[:200_000], wanted)
        require_within(name, text.count(delimiter) * (delimiter in DELIMITERS), MOST_CELLS, "cells")
        rows = list(_split(text, delimiter))
    except csv.Error as error:
        raise InputError(
            f"{name} cannot be split into cells ({error}). Look for an unclosed quotation mark."
        ) from None
    if '"' in text:
        _require_closed_quotes(rows, name, delimiter)
    newline = match[0] if (match := re.search(r"\r\n?|\n", text)) else "\n"
    return Table(name, rows, find_header(rows, wanted), delimiter, encoding, bom, newline)


def _decoded(content: bytes, name: str, encoding: str | None) -> tuple[str, str, bool]:
    """The text, the encoding that writes it back, and whether a byte-order mark came first."""
    from charset_normalizer import from_bytes

    allowed = [encoding] if encoding else list(ENCODINGS)
    matches = from_bytes(content, cp_isolation=allowed, threshold=100, enable_fallback=False)
    order = {known: place for place, known in enumerate(ENCODINGS)}
    match = min(matches, key=lambda match: order.get(match.encoding, 0), default=None)
    if match is None or str(match).count("\0", 0, 1000) > min(len(content), 1000) / 20:
        raise InputError(
            f"{name} is not {encoding or 'ordinary'} text or a workbook. Save it as CSV UTF-8 or "
            'as xlsx, or give its encoding, such as encoding="utf-16-le".'
        )
    return str(match).removeprefix("\ufeff"), match.encoding, match.bom


def _split(text: str, delimiter: str) -> Iterable[Row]:
    lines: Iterable[str] = io.StringIO(text, newline="")
    if delimiter in SPACES:
        # Any run of spaces is one gap, and the # of a commented header is not a column.
        lines = (re.sub(r"^#\s+", "#", line.strip()) for line in lines)
    if delimiter == "  ":
        return csv.reader((re.sub(r"\s\s+", "\t", line) for line in lines), delimiter="\t")
    spaced = delimiter == " " or f'{delimiter} "' in text
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=spaced)


def _delimiter(start: str, wanted: Sequence[str]) -> str:
    """The delimiter that gives a header with the most numbers and dates beneath it."""

    def merit(delimiter: str) -> tuple[bool, bool, int, int]:
        rows = list(islice(_split(start, delimiter), TOP))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        width, count = widths.most_common(1)[0] if widths else (0, 0)
        header = find_header(rows, wanted)
        below = [row for row in rows[header or 0 :] if len(row) > 1]
        digits = sum(len(cell.strip()) for row in below for cell in row if is_value(cell))
        divides = len(below) > sum(len(row) == 1 for row in rows[header or 0 :]) / 4
        return divides, header is not None and len(rows[header]) == width, digits, count

    merits = {delimiter: merit(delimiter) for delimiter in DELIMITERS if delimiter in start}
    # Spaces occur inside cells too, so they are tried only when nothing else gives a header.
    if not any(divides and headed for divides, headed, _, _ in merits.values()):
        merits |= {delimiter: merit(delimiter) for delimiter in SPACES if delimiter in start}
    return max(merits, key=merits.__getitem__, default=",")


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


def _from_workbook(content: bytes, name: str, wanted: Sequence[str], sheet: str | None) -> Table:
    """The first sheet that has the wanted columns and numbers to fit, or else the nearest."""
    keys = set(map(column_key, wanted))
    tables = []
    for title, rows, others in sheets(content, name, sheet):
        note = f"Read from the sheet {quoted(title)}. Choose {listed(others)} with sheet=."
        notes = (note,) if others and sheet is None else ()
        if rows:
            table = Table(name, rows, find_header(rows, wanted), sheet=title, notes=notes)
            if len(table.value_columns) >= 2 and keys <= set(map(column_key, table.header)):
                return table
            tables.append(table)
    if not tables:
        raise InputError(f"{name} is empty. Save or export it again.")
    return max(tables, key=lambda table: len(table.value_columns))
