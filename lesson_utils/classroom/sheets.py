"""Writes CSV files that are safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path


def as_text(text: str) -> str:
    """A student's words on one line, in a form that no spreadsheet takes for a formula.

    >>> as_text("=1+1"), as_text("one\\ntwo")
    ("'=1+1", 'one two')
    """
    text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return "'" * text.startswith(tuple("=+-@＝＋－＠")) + text


def written_number(number: float | None) -> str:
    """A score as a sheet holds it. No score is an empty cell.

    >>> written_number(3.0), written_number(0.1 + 0.2), written_number(None)
    ('3', '0.3', '')
    """
    return "" if number is None else f"{round(number, 4):.12g}"


def cell_text(cell: object) -> str:
    """A cell of a CSV file as it is, and a workbook's whole number without ".0"."""
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def csv_text(
    rows: Iterable[Sequence[object]],
    delimiter: str = ",",
    newline: str = "\r\n",
    quote_all: bool = False,
) -> str:
    stream = io.StringIO()
    quoting = csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    writer = csv.writer(stream, delimiter=delimiter, lineterminator=newline, quoting=quoting)  # type: ignore[arg-type]
    writer.writerows(map(cell_text, row) for row in rows)
    return stream.getvalue()


def replace_file(path: Path, content: bytes) -> None:
    """Write in one step, so that an interruption cannot leave half a sheet."""
    draft = path.with_name(f".{path.name}.new")
    draft.write_bytes(content)
    draft.replace(path)
