"""Missing values: the marks and codes that a file writes in place of a measurement."""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from lesson_utils.data.ambiguity import AmbiguityError
from lesson_utils.fitting.wording import listed, quoted

# 99, −9.99, 999.9, −8888 and their like. −1 and −9 are often real, so they need more evidence.
LONG_CODES = frozenset(
    sign * int(digit * length) / 10**decimals
    for sign in (1, -1)
    for digit, shortest in (("9", 2), ("8", 3), ("7", 3))
    for length in range(shortest, 12)
    for decimals in range(length + 1)
)
CODES = LONG_CODES | {-1.0, -9.0}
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

    One that is written like a code need only lie apart from the rest, or be in the remarks. Any
    other must lie far away, or be declared there.

    >>> likely_codes([2, -999, 6, 8], ""), likely_codes([80, 99, 91, 70], "")
    ([-999], [])
    """
    remarks = remarks.replace("−", "-")
    declared = {float(first or second) for first, second in DECLARED.findall(remarks)}
    declared |= LONG_CODES.intersection(map(float, re.findall(rf"(?<!\d){NUMBER}", remarks)))
    codes = CODES.intersection(floats)
    # Of a long column, a sample and the values beyond the sample's range are enough.
    sample = set(floats[:: len(floats) // 5000 + 1]) - CODES
    low, high = min(sample, default=math.inf), max(sample, default=math.inf)
    rest = sorted(sample.union(value for value in floats if not low <= value <= high) - CODES)
    found = declared & {*codes, *rest[:1], *rest[-1:]}
    if len(rest) < 2:
        return sorted(found | {code for code in codes & LONG_CODES if not -1 < code <= 99})
    low, high = rest[0], rest[-1]
    widest = max(upper - lower for lower, upper in pairwise(rest))
    none_repeats = len(rest) > 2 and len(floats) - len(rest) == sum(
        map(floats.count, codes & {-1, -9})
    )
    for code in codes:
        # A few values do not show their whole range, but many close ones do.
        gap = max(low - code, code - high)
        apart = gap > min(high - low, 5 * widest) if len(rest) > 2 else gap > 3 * widest
        typed = code in LONG_CODES or (none_repeats and floats.count(code) > 1)
        if apart or (typed and code < 0 <= low):
            found.add(code)
    for end, others in ((low, rest[1:]), (high, rest[-2::-1])) if len(rest) > 2 else ():
        times = abs(end - others[0]) / abs(others[-1] - others[0])
        if times > 100 or (times > 10 and len(rest) > 3 and floats.count(end) > 1):
            found.add(end)
    return sorted(found)
