"""A file's bytes as rows of cells: CSV and its relatives, or a sheet of a workbook."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from lesson_utils.data.header import TOP, Row, column_key, find_header, usual_width
from lesson_utils.data.sizes import MOST_BYTES, require_within
from lesson_utils.data.splitting import split_text
from lesson_utils.data.values import HAS_DIGIT, is_meant_as_value, is_value
from lesson_utils.errors import InputError
from lesson_utils.fitting.wording import listed, quoted

# A few words among numbers are too few to tell code pages apart, so only the Western one is tried.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
# The first bytes of a zip archive (xlsx), and of an older or password-protected workbook.
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_EMPTY = "{} is empty. Save or export it again."


@dataclass(frozen=True)
class Table:
    r"""Every row of a file as it was saved, and how it was saved.

    ``rows[header_row]`` names the columns; ``header_row`` is None if no row does. A workbook has a
    ``sheet`` and no ``delimiter``, its numbers and dates are not text, and ``hidden`` holds the
    numbers of the rows that it does not show.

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
    other_sheets: tuple[str, ...] = ()
    hidden: frozenset[int] = frozenset()

    @property
    def notes(self) -> list[str]:
        """Where in the file the table was found, if there was any choice."""
        notes = []
        if self.other_sheets:
            others = listed(list(map(quoted, self.other_sheets)))
            notes.append(f"Read from the sheet {quoted(self.sheet)}, not {others}.")
        if self.header_row is None:
            notes.append("No row names the columns, so every row was read as data.")
        elif self.header_row > 0:
            notes.append(
                f"Row {self.body_start} names the columns; the rows above it were not used."
            )
        return notes

    @property
    def body_start(self) -> int:
        """The index of the first row below the header."""
        return 0 if self.header_row is None else self.header_row + 1

    @property
    def header(self) -> list[str]:
        """The header's cells as text, empty for a column that has no name."""
        if self.header_row is None:
            return [""] * usual_width([row for row in self.rows[:TOP] if any(map(is_value, row))])
        cells = self.rows[self.header_row]
        texts = (f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in cells)
        return [" ".join(text.split()) for text in texts]

    @cached_property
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

    @cached_property
    def value_columns(self) -> tuple[str, ...]:
        """The columns in which many of the cells with a digit are meant as numbers or dates."""
        meant = {name: list(map(is_meant_as_value, self._sample(name))) for name in self.columns}
        return tuple(name for name, cells in meant.items() if sum(cells) > len(cells) / 3)

    def without_index(self, names: Sequence[str]) -> list[str]:
        r"""These columns, less the row numbers that R and pandas write first, under no name.

        >>> read_table(b",a,b\n0,5,6\n1,7,9\n", "a.csv").without_index(["column 1", "a"])
        ['a']
        """
        if self.header_row is None or self.header[0] or "column 1" not in names:
            return list(names)
        counts = [str(cell).strip().removesuffix(".0") for cell in self._sample("column 1")]
        is_index = any(counts == [str(k + start) for k in range(len(counts))] for start in (0, 1))
        return [name for name in names if not (is_index and name == "column 1")]

    def _sample(self, name: str) -> list[Any]:
        """The first cells with a digit of a column, however far down they are."""
        place, body = self.positions[name], islice(self.rows, self.body_start, None)
        cells = (row[place] for row in body if place < len(row) and row[place] != "")
        return list(islice(filter(lambda cell: HAS_DIGIT.match(str(cell)), cells), TOP))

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
        # A wide table may repeat a column at its far side.
        starts = {tuple(filter(is_value, self._sample(column)))[:5] for column in matches}
        if len(matches) == 1 or (len(starts) == 1 and len(starts.pop()) == 5):
            return matches[0]
        choices = listed([quoted(column) for column in matches or positions], most=40)
        garbled = ' If they are garbled, give an encoding, such as encoding="cp1251".'
        raise InputError(
            f"{self.name} has {'several columns' if matches else 'no column'} called "
            f"{quoted(name)}. Choose from {choices}.{garbled * self.may_be_garbled}"
        )

    @property
    def may_be_garbled(self) -> bool:
        """Whether the columns' names depend on a code page that was assumed."""
        return self.encoding in ENCODINGS[-2:] and not "".join(self.columns).isascii()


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
    text, encoding, bom = decoded(content, name, encoding)
    if not text.strip():
        raise InputError(_EMPTY.format(name))
    rows, delimiter = split_text(text, name, wanted)
    newline = match[0] if (match := re.search(r"\r\n?|\n", text)) else "\n"
    return Table(name, rows, find_header(rows, wanted), delimiter, encoding, bom, newline)


def decoded(content: bytes, name: str, encoding: str | None = None) -> tuple[str, str, bool]:
    """The text, the encoding that writes it back, and whether a byte-order mark came first."""
    if encoding:
        try:
            text = content.decode(encoding)
        except (LookupError, UnicodeError):
            raise InputError(f"{name} is not {encoding} text. Choose another encoding.") from None
        return text.removeprefix("\ufeff"), encoding, text.startswith("\ufeff")
    from charset_normalizer import from_bytes

    # The shortest sample turns off the scoring of prose, which takes a UTF-8 minus sign for a mess.
    match = from_bytes(content, steps=1, chunk_size=1, threshold=100, cp_isolation=ENCODINGS).best()
    assert match is not None  # Any bytes are Latin-1.
    return str(match).removeprefix("\ufeff"), match.encoding, match.bom


def _from_workbook(content: bytes, name: str, wanted: Sequence[str], sheet: str | None) -> Table:
    """The first sheet that has the wanted columns and numbers to fit, or else the nearest."""
    from lesson_utils.data.excel import sheets

    keys, tables = set(map(column_key, wanted)), []
    for title, rows, others, hidden in sheets(content, name, sheet):
        if rows:
            header = find_header(rows, wanted)
            table = Table(name, rows, header, sheet=title, other_sheets=others, hidden=hidden)
            if len(table.value_columns) >= 2 and keys <= set(map(column_key, table.header)):
                return table
            tables.append(table)
    if not tables:
        raise InputError(_EMPTY.format(name))
    return max(tables, key=lambda table: len(table.value_columns))
