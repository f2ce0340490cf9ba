"""The cells of one chosen column, and how they are read as numbers."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import filterfalse
from typing import Any

from lesson_utils.data.ambiguity import AmbiguityError
from lesson_utils.data.missing import Missing
from lesson_utils.data.values import CURRENCY, numerals, without_unit
from lesson_utils.errors import InputError
from lesson_utils.fitting.plain import FEW
from lesson_utils.fitting.wording import quoted

# A cell that cannot show which mark is the decimal one: it has none, or one before three digits.
NO_EVIDENCE = re.compile(r"[^.,]*|[^\d.,]*[1-9]\d{0,2}[.,]\d{3}[^\d.,]*")


@dataclass(eq=False)
class Cells:
    """A column's cells, their rows' numbers, and the argument ``missing``.

    Reading fills in ``values`` and ``notes``, and ``floats`` too if the values are numbers.
    """

    name: str
    cells: list[Any]
    numbers: Sequence[int]
    missing: Missing = field(default_factory=Missing)
    values: Any = None
    floats: list[float] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @cached_property
    def texts(self) -> list[str]:
        """The cells that are text. In a workbook, most are not."""
        return self.cells if self.kinds == {str} else [c for c in self.cells if type(c) is str]

    @cached_property
    def kinds(self) -> set[type]:
        """The types of the cells."""
        return set(map(type, self.cells))

    @cached_property
    def own_mark(self) -> str:
        """The decimal mark shown by the first cell that can have only one, or ""."""
        for text in filterfalse(NO_EVIDENCE.fullmatch, self.texts):
            if len(found := numerals(without_unit(text)[0])) == 1:
                return next(iter(found))
        return ""

    def where(self, cell: Any) -> str:
        """A cell and its row, for a message."""
        return f"{quoted(cell)} in row {self.numbers[self.cells.index(cell)]}"

    def about(self, cell: Any, problem: str) -> str:
        """A sentence that names this column, a cell and its problem."""
        return f"In the column {quoted(self.name)}, {self.where(cell)} {problem}."

    def unreadable(self, cells: Sequence[Any], problem: str) -> InputError:
        """The error for cells that cannot be read. If they are few, they can be left out."""
        problem, cells = self.about(cells[0], problem), list(dict.fromkeys(cells))
        if len(cells) > min(10, len(self.cells) / 2) or {*map(type, cells)} != {str}:
            return InputError(f"{problem} Correct the file, or choose another column.")
        return self.missing.offer(f"{problem} Correct it if you can.", self.name, cells)

    def one_format(
        self, readings: Mapping[Any, Mapping[str, Any]], option: str, formats: Sequence[str]
    ) -> str:
        """The one of ``formats`` that fits every cell. If several do, and differ, ask for one.

        ``readings`` gives each cell's value in each format that fits it.
        """
        witness = f'{option}="{formats[0]}"'
        for cell, found in readings.items():
            if not (remaining := [one for one in formats if one in found]):
                odd = [other for other in readings if readings[other].keys().isdisjoint(formats)]
                raise self.unreadable([cell, *odd], f"does not agree with {witness}")
            if len(remaining) < len(formats):
                formats, witness = remaining, self.where(cell)
        for cell, found in readings.items():
            if len(answers := {f"read it as {found[one]}": one for one in formats}) > 1:
                raise AmbiguityError(self.about(cell, "is ambiguous"), option, answers)
        return formats[0]


def expected_mark(column: Cells, marks: set[str], delimiter: str | None) -> str:
    """The decimal mark for a column of cells such as 3.750, or "" if that is in doubt.

    ``marks`` are those that the chosen columns show.
    """
    if column.own_mark:
        return ""
    joined = "".join(column.texts)
    if delimiter == "," and "." in joined:
        # Between commas a point is a decimal point, unless it stands as 1.200 does beside 980.
        plain = any(re.search(r"\d\d", text) for text in column.texts if "." not in text)
        marks = {".", ","} if plain else marks | {"."}
    if delimiter == ";" and marks and "," in joined:
        marks = marks | {","}  # Semicolons go with decimal commas, so 8.30 may be a time.
    return next(iter(marks)) if len(marks) == 1 else ""


def read_numbers(column: Cells, mark: str) -> None:
    """Read a column as numbers, with this decimal mark or else the one that fits every cell.

    >>> column = Cells("mass", ["1,5 kg", "2 kg"], [2, 3])
    >>> read_numbers(column, "")
    >>> column.floats, column.notes
    ([1.5, 2.0], ["In mass, '1,5 kg' was read as 1.5."])
    """
    try:
        written = _plain_numerals(column, mark or column.own_mark)
        floats = list(map(float, written))
    except ValueError:
        written = _numerals(column, mark)
        floats = list(map(float, written))
    low, high = min(floats), max(floats)
    if (largest := max(-low, high)) == math.inf:
        cell = column.cells[list(map(abs, floats)).index(largest)]
        raise column.unreadable([cell], "is too large for a float")
    # Decimals are kept as written when that is cheap, or floats would blur their spread.
    blurred = high / 2 - low / 2 < 1e-5 * largest or largest >= 2**53
    exact = len(floats) <= FEW or blurred or largest == 0
    whole = 0 < largest < 2**53 and all(map(float.is_integer, floats))
    column.floats = floats
    column.values = [Decimal(str(text)) for text in written] if exact and not whole else floats


def _plain_numerals(column: Cells, mark: str) -> list[Any]:
    """The quick way for a column of bare digits, or ValueError for any other."""
    bare = re.fullmatch(rf"[-+0-9eE {mark}]*", "".join(column.texts))
    if not bare or column.kinds not in ({str}, {float}):
        raise ValueError
    if mark == "," and column.texts:
        return [text.replace(",", ".") for text in column.texts]
    return column.cells


def _numerals(column: Cells, mark: str) -> list[Any]:
    """Each cell as Python writes a number, without the unit that they must all share."""
    parts = {text: without_unit(text) for text in dict.fromkeys(column.texts)}
    found = {text: numerals(number) for text, (number, _) in parts.items()}
    if bad := [c for c in column.cells if type(c) not in (int, float) and not found.get(c)]:
        raise column.unreadable(bad, "is not a number")
    units = [parts[cell][1] if cell in parts else "" for cell in column.cells]
    counts = Counter(units)
    # Accounts show the currency on some rows only.
    if len(counts) > 1 and "".join(counts) not in set(CURRENCY):
        usual = counts.most_common(1)[0][0]
        odd = [cell for cell, unit in zip(column.cells, units, strict=True) if unit != usual]
        witness = column.where(column.cells[units.index(usual)])
        raise column.unreadable(odd, f"and {witness} have different units")
    mark = column.one_format(found, "decimal", mark or ".,")
    for text, (number, _) in parts.items():
        if number != text.strip() or {".", ","} & set(text) - {mark}:
            column.notes = [f"In {column.name}, {quoted(text)} was read as {found[text][mark]}."]
            break
    return [found[cell][mark] if cell in found else cell for cell in column.cells]
