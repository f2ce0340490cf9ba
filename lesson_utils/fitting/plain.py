"""Short lists of ordinary numbers, which need no numpy. In a browser, that saves a download."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any

# Up to this many points, exact arithmetic takes well under a millisecond.
FEW = 500


def is_plain(values: Any) -> bool:
    """Whether this is a short list or tuple of numbers, none missing and none of extreme size.

    >>> is_plain([0, 2.5]), is_plain([0, None]), is_plain([0, float("nan")])
    (True, False, False)
    """
    if type(values) not in (list, tuple, range) or not 0 < len(values) <= FEW:
        return False
    return all(
        type(value) in (int, float, Fraction, Decimal)
        and value == value
        and (value == 0 or 1e-100 < abs(value) < 1e15)
        for value in values
    )


def as_written(values: Iterable[Any]) -> list[Fraction]:
    """Numbers as fractions, read as they are written.

    >>> as_written([0.1])
    [Fraction(1, 10)]
    """
    return [Fraction(repr(value) if isinstance(value, float) else value) for value in values]
