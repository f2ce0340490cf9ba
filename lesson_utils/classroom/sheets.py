"""Spreadsheets as rows of text: reading them however they were saved, and writing them safely."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from lesson_utils.classroom.outputs import locked
from lesson_utils.data import excel
from lesson_utils.data.table import SIGNATURES, decoded
from lesson_utils.data.values import folded
from lesson_utils.errors import InputError

MOST_BYTES = 50_000_000
#: Where a cell may start, if a spreadsheet splits the line at another delimiter than ours.
_CELL_START = r"(^|,|; *)"
_BEFORE_FORMULA = r'(?="*[=+\-@＝＋－＠])'
#: A line of Markdown that frames a pasted table: a code fence, or the rule under the headings.
_FRAME = re.compile(r"(```|~~~)\w*|(:?-{3,}:?)+")


@dataclass(frozen=True)
class Sheet:
    """A table, and how its file was saved. Every row is as wide as ``header``."""

    name: str
    header: list[str]
    rows: list[list[str]]
    #: The number that a spreadsheet shows beside ``rows[0]``.
    first_row: int = 2
    delimiter: str = ","
    encoding: str = "utf_8_sig"
    newline: str = "\r\n"
    quote_all: bool = True

    def place(self, heading: str) -> int | None:
        """The index of the first column with this heading, given in lower case."""
        return next((k for k, name in enumerate(self.header) if folded(name) == heading), None)

    def cells(self, place: int) -> list[str]:
        """The cells of a column that are not empty."""
        return [cell for row in self.rows if (cell := row[place].strip())]

    def content(self) -> bytes:
        """The file's bytes."""
        stream = io.StringIO()
        csv.writer(
            stream,
            delimiter=self.delimiter,
            lineterminator=self.newline,
            quoting=csv.QUOTE_ALL if self.quote_all else csv.QUOTE_MINIMAL,
        ).writerows([self.header, *self.rows])
        return stream.getvalue().encode(self.encoding, errors="replace")


def read_sheets(path: Path, heading: str = "") -> list[Sheet]:
    """The table in a CSV file, or in each tab of a workbook, without any title above it.

    If a ``heading`` is given, only tables that have such a column are returned.
    """
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    if path.stat().st_size > MOST_BYTES:
        raise InputError(f"{path.name} is larger than {MOST_BYTES // 10**6} MB.")
    try:
        content = path.read_bytes()
    except PermissionError:
        raise locked(path) from None
    if content.startswith(SIGNATURES):
        tabs = (_table(tab[1], heading) for tab in excel.sheets(content, path.name, None))
        return [Sheet(path.name, *table, quote_all=False) for table in tabs if table]
    try:
        text, encoding, bom = decoded(content, path.name)
    except InputError:
        raise InputError(f"{path.name} is not a table. Save it as CSV UTF-8, or as xlsx.") from None
    try:
        delimiter = max(",;\t|", key=lambda each: _fit(text, each, heading))
        table = _table(list(_split(text, delimiter)), heading)
    except csv.Error as error:
        raise InputError(f"{path.name} has a stray quotation mark ({error}).") from None
    if table is None:
        return []
    encoding = "utf_8_sig" if encoding == "utf_8" and bom else encoding
    newline = "\r\n" if "\r\n" in text else "\n"
    quote_all = all(f'"{name}"' in text for name in table[0])
    return [Sheet(path.name, *table, delimiter, encoding, newline, quote_all)]


def _split(text: str, delimiter: str, strict: bool = True) -> Iterable[list[str]]:
    # Spaces round a delimiter would otherwise hide a cell's quotation marks.
    spaced = f'{delimiter} "' in text
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=spaced, strict=strict)


def _fit(text: str, delimiter: str, heading: str) -> tuple[bool, int, int]:
    """How well a delimiter fits: it shows the heading, and cuts many rows to one width."""
    rows = list(islice(_split(text, delimiter, strict=False), 50))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    count, width = max(((count, width) for width, count in widths.items()), default=(0, 0))
    return bool(heading) and any(heading in map(folded, row) for row in rows), count, width


def _table(
    cells: Sequence[Sequence[object]], heading: str
) -> tuple[list[str], list[list[str]], int] | None:
    """The header, the rows below it, and the number of the first of those."""
    rows = [[f"{c:.15g}" if isinstance(c, float) else str(c) for c in row] for row in cells]
    rows = [[] if _FRAME.fullmatch("".join(map(str.strip, row))) else row for row in rows]
    if heading:
        headers = (k for k, row in enumerate(rows) if heading in map(folded, row))
    else:
        filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
        headers = (k for k, count in enumerate(filled) if 2 * count > max(filled[:50]))
    if (start := next(headers, None)) is None:
        return None
    width = max(map(len, rows[start:]))
    header, *body = ([*row, *[""] * (width - len(row))] for row in rows[start:])
    return header, body, start + 2


def as_text(text: str) -> str:
    """A student's words on one line, in a form that no spreadsheet takes for a formula.

    >>> print(as_text("=1+1"), as_text("a;=1+1;b"), as_text("one\\ntwo"))
    '=1+1 a;'=1+1;b one two
    """
    text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return re.sub(_CELL_START + _BEFORE_FORMULA, r"\1'", text)


def from_text(cell: str) -> str:
    """A cell without the apostrophes that `as_text` adds.

    >>> from_text(as_text("=a;-b"))
    '=a;-b'
    """
    return re.sub(f"{_CELL_START}'{_BEFORE_FORMULA}", r"\1", cell.strip())


def written_number(number: float | None) -> str:
    """A score as a sheet holds it. No score is an empty cell.

    >>> written_number(3.0), written_number(0.1 + 0.2), written_number(None)
    ('3', '0.3', '')
    """
    return "" if number is None else f"{round(number, 4):.12g}"


def read_number(cell: str) -> float | None:
    """A score in a cell, or None. Scores are small, so a point or a comma starts the decimals.

    >>> read_number("100,0"), read_number(".5"), read_number("EX")
    (100.0, 0.5, None)
    """
    text = folded(cell).replace(",", ".")
    return float(text) if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d\d?)?", text) else None
