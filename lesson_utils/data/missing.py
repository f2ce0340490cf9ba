"""Missing values: the marks and codes that a file writes in place of a measurement."""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from lesson_utils.data.ambiguity import AmbiguityError
from lesson_utils.fitting.wording import listed, quoted

# −9.99, 999.9, −8888 and their like, which are seldom measured.
LONG_CODES = frozenset(
    sign * int(digit * length) / 10**decimals
    for sign in (1, -1)
    for digit in "789"
    for length in range(3, 12)
    for decimals in range(length + 1)
)
CODES = LONG_CODES | {99, 9.9, -99, -9.9, -0.99, -9, -1}
NUMBER, ABSENT = r"-?\d+(?:\.\d+)?", r"(?:miss|no.?data|fill|not avail)"
DECLARED = re.compile(
    rf"{ABSENT}[^\d\n]{{0,30}}?({NUMBER})|({NUMBER})[^\d\n]{{0,20}}{ABSENT}", re.I
)


@dataclass(frozen=True)
class Missing:
    """The argument ``missing``: marks for every column, or a dict of each column's own.

    >>> Missing(-999).marks("y"), Missing({"y": [99, "n.d."]}).marks("x")
    ([-999], [])
    """

    given: Any = None

    def marks(self, name: str) -> list[Any]:
        """The numbers and texts that mean "missing" in this column."""
        given = self.given.get(name) if isinstance(self.given, Mapping) else self.given
        if isinstance(given, Collection) and not isinstance(given, str):
            return list(given)
        return [] if given is None else [given]

    def settles(self, name: str) -> bool:
        """Whether the user has said that this column has no codes other than its marks."""
        if isinstance(self.given, Mapping):
            return name in self.given
        return self.given is not None and not self.marks(name)

    def adding(self, extra: Mapping[str, Sequence[Any]], by_column: bool = False) -> Any:
        """The argument that has these columns' marks too, in its shortest form."""
        if by_column or isinstance(self.given, Mapping):
            known = self.given if isinstance(self.given, Mapping) else {}
            return {**known, **{name: [*self.marks(name), *extra[name]] for name in extra}}
        marks = list(dict.fromkeys(sum(map(list, extra.values()), self.marks(""))))
        return marks[0] if len(marks) == 1 else marks

    def offer(self, problem: str, name: str, cells: Sequence[str]) -> AmbiguityError:
        """A problem that would go away if these cells of a column were called missing."""
        marks = [cell.strip() for cell in cells]
        act = f"leave out the rows that hold {listed(list(map(quoted, marks)))}"
        return AmbiguityError(problem, "missing", {act: self.adding({name: marks})})


def likely_codes(floats: Sequence[float], remarks: str) -> list[float]:
    """The numbers that may stand for a missing value. ``remarks`` is the text around the table.

    The more a number looks like a code, the less far from the rest it need lie.

    >>> likely_codes([2, -999, 6, 8], ""), likely_codes([80, 99, 91, 70], "")
    ([-999], [])
    """
    remarks = remarks.replace("−", "-")
    declared = {float(first or second) for first, second in DECLARED.findall(remarks)}
    declared |= (CODES - {-1, -9}) & set(map(float, re.findall(rf"(?<!\d){NUMBER}", remarks)))
    present = (CODES | declared).intersection(floats)
    # Of a long column, a sample and the values beyond the sample's range are enough.
    sample = set(floats[:: len(floats) // 5000 + 1]) - present
    low, high = min(sample, default=math.inf), max(sample, default=math.inf)
    rest = sorted(sample.union(value for value in floats if not low <= value <= high) - present)
    found = {code for code in present if code in declared or _is_apart(code, rest, floats)}
    for end, others in ((rest[0], rest[1:]), (rest[-1], rest[-2::-1])) if len(rest) > 2 else ():
        if abs(end - others[0]) > abs(others[-1] - others[0]) * (10 if len(others) > 3 else 100):
            found.add(end)
    return sorted(int(code) if code % 1 == 0 and abs(code) < 1e15 else code for code in found)


def _is_apart(code: float, rest: list[float], floats: Sequence[float]) -> bool:
    """Whether a number that looks like a code is out of place among the sorted ``rest``."""
    if len(rest) < 2:
        return code < -9 or code > 99
    gap, spread = max(rest[0] - code, code - rest[-1]), rest[-1] - rest[0]
    if len(rest) == 2:
        return gap > 3 * spread or code < -9 < 0 <= rest[0]
    if code < 0 <= rest[0] and (gap > 5 or floats.count(code) > 1):
        return True
    # A few values do not show their whole range, but many close ones do.
    widest = max(upper - lower for lower, upper in pairwise(rest))
    return gap > min(spread / 3 if code in LONG_CODES else spread, 5 * widest)
