"""How large an expression may be. The limits lie far above anything in the course."""

from sympy import Basic, Float, IndexedBase, Mul, Pow, Rational, Symbol

from lesson_utils.errors import InputError

MAX_PARTS = 5_000
MAX_DEPTH = 40
MAX_DEGREE = 100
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
