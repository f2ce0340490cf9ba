"""The cells of one chosen column, and how they are read as numbers."""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence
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


@dataclass
class Cells:
    """A column's cells, their rows' numbers, and the argument ``missing`` as it applies to them.

    Reading fills in ``values`` and ``notes``, and ``floats`` too if the values are numbers.

    >>> Cells("mass", ["3", "<5"], [2, 3]).where("<5")
    "'<5' in row 3"
    """

    name: str
    cells: list[Any]
    numbers: Sequence[int]
    missing: Missing = field(default_factory=Missing)
    values: Any = None
    floats: list[float] | None = None
    notes: list[str] = field(default_factory=list)

    @cached_property
    def texts(self) -> list[str]:
        """The cells that are text. In a workbook, most are not."""
        return [cell for cell in self.cells if type(cell) is str]

    @cached_property
    def evidence(self) -> dict[str, str]:
        """The decimal mark shown by the first cell that can have only one, with that cell."""
        for text in filterfalse(NO_EVIDENCE.fullmatch, self.texts):
            if len(found := numerals(without_unit(text)[0])) == 1:
                return dict.fromkeys(found, text)
        return {}

    def where(self, cell: Any) -> str:
        """A cell and its row, for a message."""
        return f"{quoted(cell)} in row {self.numbers[self.cells.index(cell)]}"

    def about(self, problem: str) -> str:
        """A problem, with this column's name before it."""
        return f"In the column {quoted(self.name)}, {problem}"

    def unreadable(self, cells: Sequence[Any], problem: str) -> InputError:
        """The error for cells that cannot be read. If they are few, they can be left out."""
        problem = self.about(f"{self.where(cells[0])} {problem}.")
        if len(cells) > min(10, len(self.cells) / 2) or not all(
            type(cell) is str for cell in cells
        ):
            return InputError(f"{problem} Correct the file, or choose another column.")
        return self.missing.offer(f"{problem} Correct it if you can.", self.name, cells)


def read_numbers(
    column: Cells, decimal: str | None, hints: Collection[str], delimiter: str | None
) -> None:
    """Read a column as numbers. ``hints`` are the decimal marks of the other chosen columns.

    >>> column = Cells("mass", ["1,5 kg", "2 kg"], [2, 3])
    >>> read_numbers(column, None, (), ";")
    >>> column.floats, column.notes
    ([1.5, 2.0], ["In mass, '1,5 kg' was read as 1.5."])
    """
    mark = decimal or next(iter(column.evidence), None) or _likely_mark(column, hints, delimiter)
    try:
        written = _plain_numerals(column, mark)
        floats = list(map(float, written))
    except ValueError:
        written = _numerals(column, mark, decimal)
        floats = list(map(float, written))
    low, high = min(floats), max(floats)
    if (largest := max(-low, high)) == math.inf:
        cell = column.cells[floats.index(high if high == math.inf else low)]
        raise column.unreadable([cell], "is too large for a float")
    # Decimals are kept as written when that is cheap, or floats would blur their spread.
    blurred = high / 2 - low / 2 < 1e-5 * largest or largest >= 2**53
    exact = len(floats) <= FEW or blurred or largest == 0
    whole = 0 < largest < 2**53 and all(map(float.is_integer, floats))
    column.floats = floats
    column.values = [Decimal(str(text)) for text in written] if exact and not whole else floats


def _plain_numerals(column: Cells, mark: str) -> list[Any]:
    """The quick way for a column of bare digits, or ValueError for any other."""
    if {*map(type, column.cells)} not in ({str}, {float}):
        raise ValueError
    if not re.fullmatch(rf"[-+0-9eE {mark}]*", "".join(column.texts)):
        raise ValueError
    return (
        [text.replace(",", ".") for text in column.texts]
        if mark == "," and column.texts
        else column.cells
    )


def _likely_mark(column: Cells, hints: Collection[str], delimiter: str | None) -> str:
    """The decimal mark of a column whose own cells, such as 3.750, all allow either."""
    doubtful = next((text for text in column.texts if "." in text or "," in text), "")
    if len(found := numerals(without_unit(doubtful)[0])) < 2:
        return "."
    marks = set(hints)
    # Between commas a point is a decimal point, unless it stands as 1.200 does beside 980.
    if delimiter == "," and "." in doubtful:
        plain = (text for text in column.texts if "." not in text)
        marks |= {".", ","} if any(re.search(r"\d\d", text) for text in plain) else {"."}
    if delimiter == ";" and marks and "," in doubtful:
        marks.add(",")  # Semicolons go with decimal commas, so 8.30 elsewhere may be a time.
    if len(marks) != 1:
        answers = {f"read it as {float(number):g}": mark for mark, number in found.items()}
        problem = column.about(f"{column.where(doubtful)} is ambiguous.")
        raise AmbiguityError(problem, "decimal", answers)
    return marks.pop()


def _numerals(column: Cells, mark: str, decimal: str | None) -> list[Any]:
    """Each cell as Python writes a number, without the unit that they must all share."""
    parts = {text: without_unit(text) for text in dict.fromkeys(column.texts)}
    found = {text: numerals(number) for text, (number, _) in parts.items()}
    others = [cell for cell in column.cells if type(cell) not in (str, int, float)]
    if bad := others or [text for text in found if not found[text]]:
        raise column.unreadable(bad, "is not a number")
    if bad := [text for text in found if mark not in found[text]]:
        witness = f"the decimal mark {quoted(mark)}"
        if column.evidence and not decimal:
            witness = column.where(column.evidence[mark])
        raise column.unreadable(bad, f"does not agree with {witness}")
    units = [parts[cell][1] if cell in parts else "" for cell in column.cells]
    counts = Counter(units)
    if len(counts) == 2 and "".join(counts) in CURRENCY:
        counts.pop("", 0)  # Accounts show the currency on some rows only.
    if len(counts) > 1:
        usual = counts.most_common(1)[0][0]
        odd = [cell for cell, unit in zip(column.cells, units, strict=True) if unit != usual]
        witness = column.where(column.cells[units.index(usual)])
        raise column.unreadable(list(dict.fromkeys(odd)), f"and {witness} have different units")
    other = "," if mark == "." else "."
    if changed := [text for text in found if parts[text][0] != text.strip() or other in text]:
        shown = changed[0]
        column.notes.append(f"In {column.name}, {quoted(shown)} was read as {found[shown][mark]}.")
    return [found[cell][mark] if cell in found else cell for cell in column.cells]
