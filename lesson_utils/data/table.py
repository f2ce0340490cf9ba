"""A file's bytes as rows of cells: CSV and its relatives, or a sheet of a workbook."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from lesson_utils.data.excel import SIGNATURES, sheets
from lesson_utils.data.header import TOP, Row, column_key, find_header, value_columns
from lesson_utils.data.sizes import MOST_BYTES, require_within
from lesson_utils.data.splitting import split_text
from lesson_utils.data.values import is_value
from lesson_utils.errors import InputError
from lesson_utils.fitting.wording import listed, quoted

# The first that fits is used. A few words among numbers are too few to tell code pages apart, and
# Latin-1 fits any bytes and writes them back unchanged.
ENCODINGS = ("utf_32", "utf_16", "utf_8", "cp1252", "latin_1")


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
            widths = Counter(len(row) for row in self.rows[:TOP] if any(map(is_value, row)))
            return [""] * max(widths, key=widths.__getitem__, default=0)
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
    rows, delimiter = split_text(text, name, wanted)
    newline = match[0] if (match := re.search(r"\r\n?|\n", text)) else "\n"
    table = Table(name, rows, find_header(rows, wanted), delimiter, encoding, bom, newline)
    if len(table.columns) < 2 and table.header_row is None:
        raise InputError(
            f"{name} has no table of two or more columns in its first {TOP} rows. "
            "Separate the columns with commas, semicolons or tabs."
        )
    return table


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
