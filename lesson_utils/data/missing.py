"""Missing values: the marks and codes that a file writes in place of a measurement."""

import heapq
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

    One that is written like a code need only lie apart from the rest, or be named in the remarks.
    Any other must lie far away.

    >>> likely_codes([2, -999, 6, 8], ""), likely_codes([80, 99, 91, 70], "")
    ([-999], [])
    """
    distinct = set(floats)
    codes, rest = distinct & CODES, distinct - CODES
    named = set(map(float, re.findall(r"-?\d+(?:\.\d+)?", remarks.replace("−", "-"))))
    if len(rest) < 2:
        return sorted(code for code in codes & LONG_CODES if abs(code) > 99 or code < -1)
    (low, next_low), (high, next_high) = heapq.nsmallest(2, rest), heapq.nlargest(2, rest)
    found = codes & named & LONG_CODES
    if outside := [code for code in codes if not low <= code <= high]:
        ordered = sorted(rest)
        widest = max(upper - lower for lower, upper in pairwise(ordered))
        for code in outside:
            gap = max(low - code, code - high)
            # A few values do not show their whole range, but many close ones do.
            apart = gap > max(high - low, 3 * widest) or gap > 5 * widest
            if apart or (code in LONG_CODES and code < 0 <= low):
                found.add(code)
    for end, neighbour, spread in (
        (low, next_low, high - next_low),
        (high, next_high, next_high - low),
    ):
        gap = abs(end - neighbour)
        suspect = gap > 10 * spread and (end in named or floats.count(end) > 1)
        if len(rest) > 3 and (suspect or gap > 100 * spread):
            found.add(end)
    return sorted(found)
