"""A fraction times a square root, kept exactly, so that r·s_y/s_x comes out as a fraction."""

from typing import Any

from flint import arb, fmpq


class Surd(arb):
    """An interval round ``size * sqrt(square)``. What is not of that form is a plain interval."""

    size: fmpq
    square: fmpq

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, Surd):
            return surd(self.size * other.size, self.square * other.square)
        if isinstance(other, fmpq | int):
            return surd(self.size * other, self.square)
        return arb(self) * other

    def __add__(self, other: Any) -> Any:
        if isinstance(other, Surd):
            ratio = surd(other.size, other.square / self.square)
            if isinstance(ratio, fmpq):
                return surd(self.size + ratio, self.square)
        return self if other == 0 else arb(self) + other

    def __sub__(self, other: Any) -> Any:
        return self + other * -1

    def __rsub__(self, other: Any) -> Any:
        return self * -1 + other

    def __rtruediv__(self, other: Any) -> Any:
        return surd(1 / self.size, 1 / self.square) * other

    __rmul__, __radd__ = __mul__, __add__


def surd(size: fmpq, square: fmpq) -> Any:
    """``size * sqrt(square)``: a fraction if it is one, and otherwise a `Surd`."""
    if size == 0 or (square.p.is_square() and square.q.is_square()):
        return size * fmpq(square.p.isqrt(), square.q.isqrt())
    result = Surd(arb(square).sqrt() * size)
    result.size, result.square = size, square
    return result
