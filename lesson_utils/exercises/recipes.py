"""Each student's own data. Only SHA-256 and exact arithmetic decide it, so it never varies."""

import hashlib
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from lesson_utils.errors import InputError

Pairs = list[tuple[int, int]]

#: With this many data sets, two of 200 students share one in fewer than one class in 100.
FEWEST_DATA_SETS = 2_000_000
MOST_DRAWS = 200
#: The range of r squared in data with a trend: clear to the eye, and with residuals to speak of.
_TREND = (Fraction(1, 2), Fraction(97, 100))


def hashed(seed: str, label: str) -> int:
    """A 256-bit number that depends on these two texts alone."""
    return int.from_bytes(hashlib.sha256(f"{seed}\n{label}".encode(errors="replace")).digest())


@dataclass(frozen=True)
class Recipe:
    """How to make each student's own data in an assignment: n whole-number points in these ranges.

    >>> Recipe(n=4).draw("hw1")
    [(1, 14), (2, 18), (10, 14), (19, 10)]
    """

    n: int = 6
    x: tuple[int, int] = (1, 20)
    y: tuple[int, int] = (1, 20)
    #: Whether y rises or falls with x. Without a trend the two are independent, as in version 1.
    trend: bool = True

    @staticmethod
    def restored(stored: Mapping[str, Any]) -> "Recipe":
        """The recipe in a key or a handout of any version."""
        ranges = {name: tuple(stored[name]) for name in "xy" if name in stored}
        return Recipe(**{"trend": False, **stored, **ranges})

    def draw(self, seed: str, suits: Callable[[Pairs], bool] = bool) -> Pairs:
        """The first points from this seed that are not degenerate and that ``suits`` accepts."""
        for attempt in range(MOST_DRAWS):
            xs, ys = (self._column(seed, f"{attempt} {name}", name) for name in "xy")
            if self.trend:
                xs, ys = sorted(xs), self._in_rough_order(ys, seed, f"{attempt} order")
            pairs = sorted(zip(xs, ys, strict=True))
            if _is_ordinary(pairs, _TREND if self.trend else (0, 1)) and suits(pairs):
                return pairs
        raise InputError(
            f"{self} gives no data on which the answer is defined and not 0. Change one of them."
        )

    def _column(self, seed: str, label: str, name: str) -> list[int]:
        """Values in a range. For work by hand their mean is whole, if there are sets to spare."""
        low, high = getattr(self, name)
        has_room = self.n <= min(12, high - low) and self.count() >= 100 * FEWEST_DATA_SETS
        is_by_hand = self.trend and has_room
        fewest = self.n if name == "x" and high - low >= 3 * self.n // 2 else 1
        for again in range(MOST_DRAWS):
            labels = (f"{label} {k + again * self.n}" for k in range(self.n))
            values = [low + hashed(seed, each) % (high - low + 1) for each in labels]
            if not is_by_hand or (sum(values) % self.n == 0 and len(set(values)) >= fewest):
                break
        return values

    def _in_rough_order(self, ys: list[int], seed: str, label: str) -> list[int]:
        """The values rising or falling, but each placed as if some noise had been added to it."""
        noise = 2 * (self.y[1] - self.y[0]) // 3 + 2
        places = [y + hashed(seed, f"{label} {k}") % noise for k, y in enumerate(ys)]
        rising = [y for _, y in sorted(zip(places, ys, strict=True))]
        return rising[::-1] if hashed(seed, label) % 2 else rising

    def count(self) -> int:
        """How many different sets of n points there are in the ranges.

        >>> Recipe(n=2, x=(1, 2), y=(1, 1)).count()
        3
        """
        places = math.prod(max(last - first + 1, 0) for first, last in (self.x, self.y))
        return math.comb(places + self.n - 1, self.n) if places and self.n > 0 else 0


def _is_ordinary(pairs: Pairs, r_squared: tuple[Fraction | int, Fraction | int]) -> bool:
    """No mean, slope, intercept or residual is 0, and r squared is in this range."""
    n, sum_x, sum_y = len(pairs), sum(x for x, _ in pairs), sum(y for _, y in pairs)
    rise = n * sum(x * y for x, y in pairs) - sum_x * sum_y
    run = n * sum(x * x for x, _ in pairs) - sum_x**2
    # The intercept and the residuals, each multiplied by n·run to stay whole.
    intercept = sum_y * run - sum_x * rise
    residuals = [n * (run * y - rise * x) - intercept for x, y in pairs]
    spread = run * (n * sum(y * y for _, y in pairs) - sum_y**2)
    is_in_range = r_squared[0] * spread <= rise**2 <= r_squared[1] * spread
    return is_in_range and all([sum_x, sum_y, rise, run, intercept, *residuals])
