"""How large an expression may be. The limits lie far above anything in the course."""

import math

from sympy import Basic, Float, Indexed, IndexedBase, Mul, Pow, Rational, Symbol, exp

from lesson_utils.errors import InputError

MAX_LENGTH = 5_000
MAX_BRACKETS = 12
MAX_PARTS = 5_000
MAX_DEPTH = 40
MAX_DEGREE = 100
MAX_BITS = 10_000
MAX_DIGITS = 400
MAX_TERMS = 10_000
MAX_QUANTITIES = 96
MAX_STEPS = 40_000
_LARGEST = 10**MAX_DIGITS


class TooLargeError(InputError):
    """An expression is past one of the limits."""

    def __init__(self, excess: str) -> None:
        super().__init__(f"This expression is too large to check: {excess}. Take smaller steps.")


def refuse_if_too_large(expression: Basic) -> None:
    """Raise, before any algebra is done, if the expression as written is past a limit."""
    parts = 0

    def degree(node: Basic, depth: int) -> int:
        nonlocal parts
        parts += 1
        if parts > MAX_PARTS:
            raise TooLargeError(f"it has more than {MAX_PARTS:,} parts")
        if depth > MAX_DEPTH:
            raise TooLargeError(f"it is nested more than {MAX_DEPTH} deep")
        if isinstance(node, Symbol | IndexedBase):
            return 1
        if isinstance(node, Rational):
            if max(abs(node.p), node.q) >= _LARGEST:
                raise TooLargeError(f"it holds a number of more than {MAX_DIGITS} digits")
            return 0
        if isinstance(node, Float) and node and max(abs(node), 1 / abs(node)) >= _LARGEST:
            raise TooLargeError(f"it holds a number of more than {MAX_DIGITS} digits")
        degrees = [degree(part, depth + 1) for part in node.args]
        if isinstance(node, Pow) and isinstance(node.exp, Rational):
            return max(degrees[0], 1) * abs(int(node.exp.p))
        return sum(degrees) if isinstance(node, Mul) else max(degrees, default=1)

    if degree(expression, 0) > MAX_DEGREE:
        raise TooLargeError(f"its degree is above {MAX_DEGREE}")


def refuse_if_too_many_bits(formula: Basic) -> None:
    """Raise if a formula that was left as typed, such as 9^9^9, is too large to work out."""
    if _bits(formula) > MAX_BITS:
        raise TooLargeError("it holds too large a power or number")


def _bits(node: Basic) -> float:
    """A bound on the size of a formula's exact value, with each symbol taken as about 2."""
    if isinstance(node, Rational | Float):
        number = node if node.is_Rational else Rational(str(node))
        return math.log2(max(abs(number.p), number.q))
    if isinstance(node, Pow | exp):
        # A decimal exponent such as 0.75 has many bits, but makes nothing large.
        is_plain = node.exp.is_Rational or node.exp.is_Float
        times = math.ceil(abs(node.exp)) if is_plain else 2 ** min(_bits(node.exp), 100)
        return max(_bits(node.base), 1) * min(times, 2**100)
    if not node.args or isinstance(node, Indexed):
        return 1
    return sum(map(_bits, node.args)) + math.log2(len(node.args))
