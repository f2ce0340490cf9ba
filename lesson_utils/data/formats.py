"""A column's cells as numbers or dates, read in the one format that fits them all."""

import datetime as dt
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np

from lesson_utils.data import values as spelling
from lesson_utils.data.header import TOP
from lesson_utils.data.table import Table
from lesson_utils.errors import InputError
from lesson_utils.fitting.columns import FEW
from lesson_utils.fitting.wording import quoted

Reading = tuple[Any, list[str]]  # The values, and notes on how they were read.

ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d{1,6})?)?)?", re.ASCII)
CLEAR = re.compile(
    rf"\s*\d{{4}}|.*({'|'.join(name[:3] for name in spelling.MONTHS)})", re.IGNORECASE
)
DATE_NAMES = ("date", "datum", "fecha")
SPREADSHEET_EPOCH = dt.datetime(1899, 12, 30)


@dataclass(frozen=True)
class Cells:
    """The cells of one column, with the file's row numbers for messages.

    >>> Cells("mass", ["3", "n.d."], [2, 3]).where("n.d.")
    "'n.d.' in row 3"
    """

    name: str
    cells: list[Any]
    rows: Sequence[int]

    def where(self, cell: Any) -> str:
        """A cell and its row."""
        return f"{quoted(cell)} in row {self.rows[self.cells.index(cell)]}"

    def refuse(self, problem: str) -> InputError:
        """The error for a problem in this column."""
        return InputError(f"In the column {quoted(self.name)}, {problem}")


def read_cells(column: Cells, table: Table, decimal: str | None, dates: str | None) -> Reading:
    """Numbers or dates, whichever the column holds.

    >>> read_cells(Cells("mass", ["1,5", "2"], [2, 3]), Table("a.csv", [], 0), None, None)
    ([Decimal('1.5'), Decimal('2')], [])
    """
    first = next(filter(spelling.is_value, column.cells), "")
    if isinstance(first, dt.timedelta) and all(type(cell) is type(first) for cell in column.cells):
        return column.cells, []
    if isinstance(first, dt.date) or (isinstance(first, str) and spelling.dates(first)):
        return _dates(column, dates)
    numerals, notes = _numerals(column, table, decimal)
    floats = np.array(numerals, dtype=np.float64)
    if np.isinf(floats).any():
        cell = column.cells[np.isinf(floats).argmax()]
        raise column.refuse(f"{column.where(cell)} is too large for a float. Correct it.")
    if spelling.folded(column.name) in DATE_NAMES and (coded := _coded_dates(column.name, floats)):
        return coded
    return list(map(Decimal, numerals)) if _needs_every_digit(floats) else floats, notes


def _needs_every_digit(floats: Any) -> bool:
    """Whether to keep decimals as written: when it is cheap, or floats would blur their spread."""
    largest = np.abs(floats).max()
    if largest < 2**53 and (floats == np.rint(floats)).all():
        return bool(largest == 0)
    return bool(len(floats) <= FEW or floats.max() / 2 - floats.min() / 2 < 1e-5 * largest)


def _numerals(column: Cells, table: Table, decimal: str | None) -> Reading:
    """Each cell as Python writes a number."""
    if plain := _plain_numerals(column, decimal):
        return plain, []
    readings = _readings(column, spelling.numerals, (int, float), "a number")
    marks = _formats_that_fit(column, readings, ".,", "decimal", decimal)
    doubtful = _first_in_doubt(readings, marks)
    if doubtful and len(marks := _marks_elsewhere(table, doubtful)) != 1:
        point, comma = (readings[doubtful][mark] for mark in ".,")
        raise column.refuse(
            f'{column.where(doubtful)} is ambiguous. Give decimal="." to read it as '
            f'{float(point):g}, or decimal="," to read it as {float(comma):g}.'
        )
    numerals = {text: found[marks[0]] for text, found in readings.items()}
    signs = {spelling.symbol(text): text for text in readings}
    if len(signs.keys() - {""}) > 1 or signs.keys() >= {"%", ""}:
        first, second, *_ = map(column.where, signs.values())
        raise column.refuse(f"{first} and {second} have different units. Write them all alike.")
    # Show one example wherever a sign was dropped, or a mark was taken to separate thousands.
    other = "," if marks[0] == "." else "."
    changed = [text for sign, text in signs.items() if sign]
    changed += [text for text, found in readings.items() if other in text and other in found][:1]
    notes = [f"In {column.name}, {quoted(text)} was read as {numerals[text]}." for text in changed]
    return [numerals.get(cell) or str(cell) for cell in column.cells], notes[:1]


def _plain_numerals(column: Cells, decimal: str | None) -> list[str] | None:
    """The quick way for the usual column: digits and one decimal mark that is in no doubt."""
    if not {*map(type, column.cells)} <= {str, float}:
        return None
    texts = [cell for cell in column.cells if isinstance(cell, str)]
    for mark in decimal or ".,":
        plain = re.compile(rf" ?-?\d{{1,40}}([{mark}]\d{{1,40}})?([eE][-+]?\d{{1,4}})? ?")
        may_be_thousands = re.compile(rf" ?-?\d{{1,3}}[{mark}]\d{{3}} ?")
        marked = [text for text in texts if mark in text]
        in_doubt = marked and not decimal and all(map(may_be_thousands.fullmatch, marked))
        if not in_doubt and all(map(plain.fullmatch, texts)):
            return [str(cell).replace(",", ".") for cell in column.cells]
    return None


def _marks_elsewhere(table: Table, doubtful: str) -> list[str]:
    """The decimal marks that the file's other numbers, and its delimiter, give evidence for."""
    marks = {"."} if table.delimiter == "," and "." in doubtful else set()
    for index in map(table.positions.__getitem__, table.value_columns):
        for row in table.rows[table.body_start : table.body_start + 10 * TOP]:
            found = (
                spelling.numerals(row[index])
                if index < len(row) and type(row[index]) is str
                else {}
            )
            if len(found) == 1:
                marks |= found.keys()
    return list(marks)


def _dates(column: Cells, order: str | None) -> Reading:
    if all(isinstance(cell, str) and ISO_DATE.fullmatch(cell) for cell in column.cells):
        try:
            return np.array(column.cells, dtype="datetime64[us]"), []
        except ValueError:
            pass  # A day such as 30 February, which the route below names.
    readings = _readings(column, spelling.dates, (dt.date, dt.datetime), "a date")
    # A date that begins with its year, or names its month, is clear whatever the others do.
    clear = {
        text: next(iter(found.values())) for text, found in readings.items() if CLEAR.match(text)
    }
    unclear = {text: found for text, found in readings.items() if text not in clear}
    orders = _formats_that_fit(column, unclear, spelling.DATE_ORDERS, "dates", order)
    if doubtful := _first_in_doubt(unclear, orders):
        choices = (f'dates="{one}" to read it as {unclear[doubtful][one].date()}' for one in orders)
        raise column.refuse(f"{column.where(doubtful)} is ambiguous. Give {', or '.join(choices)}.")
    read = clear | {text: found[orders[0]] for text, found in unclear.items()}
    notes = []
    if short := [text for text in read if not re.search(r"\d{4}", text)]:
        years = [read[text].year for text in short]
        if max(years) - min(years) > 50 or max(years) > 2050:
            text = short[years.index(max(years))]
            raise column.refuse(f"{column.where(text)} has no century. Write years in four digits.")
        notes.append(f"In {column.name}, {quoted(short[0])} was read as {read[short[0]].date()}.")
    return [read.get(cell, cell) for cell in column.cells], notes


def _coded_dates(name: str, floats: Any) -> Reading | None:
    """Dates that were saved as numbers: 20081105, or a spreadsheet's 39757."""
    if floats.min() > 20_000 and floats.max() < 55_000:
        read = [SPREADSHEET_EPOCH + dt.timedelta(days) for days in floats.tolist()]
    elif floats.min() > 1500_00_00 and floats.max() < 2200_00_00:
        try:
            read = [dt.datetime.fromisoformat(f"{number:.15g}") for number in floats.tolist()]
        except ValueError:
            return None
    else:
        return None
    return read, [f"In {name}, {floats[0]:.15g} was read as the date {read[0].date()}."]


def _readings(
    column: Cells, read: Callable[[str], Any], typed: tuple[type, ...], kind: str
) -> dict[str, dict[str, Any]]:
    """The ways to read each different text. A workbook's ``typed`` cells need no reading."""
    readings = {}
    for cell in column.cells:
        if type(cell) not in typed and cell not in readings:
            readings[cell] = read(cell) if isinstance(cell, str) else {}
            if not readings[cell]:
                raise column.refuse(
                    f"{column.where(cell)} is not {kind}. Correct it, empty the cell to leave the "
                    "row out, or choose another column."
                )
    return readings


def _formats_that_fit(
    column: Cells,
    readings: Mapping[str, Mapping[str, Any]],
    formats: Sequence[str],
    option: str,
    chosen: str | None,
) -> list[str]:
    possible, witness = [chosen] if chosen else list(formats), f'{option}="{chosen}"'
    for text, found in readings.items():
        remaining = [one for one in possible if one in found]
        if not remaining:
            raise column.refuse(
                f"{column.where(text)} does not agree with {witness}. Write them in one format."
            )
        if remaining != possible:
            possible, witness = remaining, column.where(text)
    return possible


def _first_in_doubt(readings: Mapping[str, Mapping[str, Any]], formats: list[str]) -> str | None:
    """A text whose value depends on which of the formats is meant."""
    differ = (text for text, found in readings.items() if len({found[one] for one in formats}) > 1)
    return next(differ, None) if len(formats) > 1 else None
