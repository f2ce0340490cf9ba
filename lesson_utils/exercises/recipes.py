"""Each student's own data. Only SHA-256 and exact arithmetic decide it, so it never varies."""

import hashlib
import math
from collections.abc import Callable
from dataclasses import dataclass

from lesson_utils.errors import InputError

Pairs = list[tuple[int, int]]

#: With this many data sets, two of 200 students share one in fewer than one class in 100.
FEWEST_DATA_SETS = 2_000_000
_MOST_DRAWS = 200


@dataclass(frozen=True)
class Recipe:
    """How to make each student's own data in an assignment: n whole-number points in these ranges.

    >>> Recipe(n=4).draw("hw1")
    [(3, 4), (8, 9), (15, 18), (17, 13)]
    """

    n: int = 6
    x: tuple[int, int] = (1, 20)
    y: tuple[int, int] = (1, 20)

    def draw(self, seed: str, suits: Callable[[Pairs], bool] = bool) -> Pairs:
        """The first points from this seed that are not degenerate and that ``suits`` accepts."""

        def pick(ends: tuple[int, int], label: str) -> int:
            digest = hashlib.sha256(f"{seed}\n{label}".encode(errors="replace")).digest()
            return ends[0] + int.from_bytes(digest) % (ends[1] - ends[0] + 1)

        for attempt in range(_MOST_DRAWS):
            pairs = sorted(
                (pick(self.x, f"{attempt} x {k}"), pick(self.y, f"{attempt} y {k}"))
                for k in range(self.n)
            )
            if _is_ordinary(pairs) and suits(pairs):
                return pairs
        raise InputError(
            f"{self} gives no data on which the answer is defined and not 0. Change one of them."
        )

    def count(self) -> int:
        """How many different data sets the recipe allows.

        >>> Recipe(n=2, x=(1, 2), y=(1, 1)).count()
        3
        """
        places = math.prod(max(last - first + 1, 0) for first, last in (self.x, self.y))
        return math.comb(places + self.n - 1, self.n) if places and self.n > 0 else 0


def _is_ordinary(pairs: Pairs) -> bool:
    """No mean, slope, intercept or residual is 0. So x and y vary, and the fit is not perfect."""
    n, sum_x, sum_y = len(pairs), sum(x for x, _ in pairs), sum(y for _, y in pairs)
    rise = n * sum(x * y for x, y in pairs) - sum_x * sum_y
    run = n * sum(x * x for x, _ in pairs) - sum_x**2
    # The intercept and the residuals, each multiplied by n·run to stay whole.
    intercept = sum_y * run - sum_x * rise
    residuals = [n * (run * y - rise * x) - intercept for x, y in pairs]
    return all([sum_x, sum_y, rise, run, intercept, *residuals])
