"""`compare`: are two expressions, equations or systems the same for every data set?"""

import math
import numbers
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, TypeAlias

from sympy import And, Basic, Eq, Expr, Ge, IndexedBase, Ne, Rational, S, Symbol, Tuple
from sympy.logic.boolalg import BooleanAtom

from lesson_utils.algebra.counterexamples import Counterexample, for_equations, for_expressions
from lesson_utils.algebra.equations import assumptions_needed
from lesson_utils.algebra.evaluator import Given, UnsupportedError
from lesson_utils.algebra.limits import TooLargeError, refuse_if_too_large
from lesson_utils.algebra.normal_form import NormalForm
from lesson_utils.algebra.notation import n
from lesson_utils.algebra.polynomials import Polynomial
from lesson_utils.algebra.printing import latex, plain, with_leading_plus
from lesson_utils.algebra.roots import Root, Sign
from lesson_utils.algebra.samples import samples
from lesson_utils.algebra.trees import exact
from lesson_utils.errors import InputError

#: An expression, or a Tuple of equations.
Statement: TypeAlias = Basic


@dataclass(frozen=True)
class Comparison:
    """A verdict, with the data that refutes a "different" and the conditions of an "equal"."""

    verdict: Literal["equal", "different", "undecided"]
    counterexample: Counterexample | None = None
    conditions: tuple[Basic, ...] = ()

    def __bool__(self) -> bool:
        return self.verdict == "equal"

    def _in_words(self, write: Callable[[Basic], str]) -> str:
        if self.counterexample:
            return f"Different. {self.counterexample}"
        if self.verdict == "undecided":
            return "Undecided: neither a proof nor a counterexample was found."
        provided = " and ".join(map(write, self.conditions))
        return f"Equal, provided that {provided}." if provided else "Equal."

    def __repr__(self) -> str:
        return self._in_words(plain)

    def _repr_markdown_(self) -> str:
        if self.counterexample:  # It quotes the caller's own names, which must stay text.
            return re.sub(r"[^\w .,;=/[\]-]", "?", repr(self)).replace("_", r"\_")
        return self._in_words(lambda part: f"${latex(part)}$")


def compare(a: object, b: object, *, given: Given | None = None) -> Comparison:
    """Compare two expressions, two equations, or two lists of equations.

    "equal" is proved for every n ≥ 2 and all real data, wherever both sides are defined; equations
    are equal when they have the same solutions. ``given`` says what some symbols stand for.

    >>> from lesson_utils.algebra import i, mean, x, x2_bar, x_bar
    >>> compare(mean((x[i] - x_bar) ** 2), x2_bar - x_bar**2).verdict
    'equal'
    >>> compare(x2_bar, x_bar**2)
    Different. With x = 1, 2, 6, the first comes to 41/3 and the second comes to 9.
    """
    return _judge(as_statement(a), as_statement(b), given, one_way=False)


def follows(premises: object, conclusion: object, *, given: Given | None = None) -> Comparison:
    """Like `compare`, but an equation need only be a consequence of the premises."""
    return _judge(as_statement(premises), as_statement(conclusion), given, one_way=True)


def equality_test(a: Statement, given: Given | None = None) -> Callable[[Statement], bool]:
    """A quick way to ask of many statements whether each is provably equal to one."""
    form = NormalForm(given)

    def is_equal(b: Statement) -> bool:
        with suppress(UnsupportedError, ZeroDivisionError, TooLargeError):
            return isinstance(a, Tuple) == isinstance(b, Tuple) and _proof(form, a, b, False) == []
        return False

    return is_equal


def as_statement(value: object) -> Statement:
    """An expression as it is, and equations as a Tuple. Text is never parsed."""
    if isinstance(value, list | tuple | set | Tuple | And):
        parts = [as_statement(part) for part in (value.args if isinstance(value, And) else value)]
        if not parts or not all(isinstance(part, Tuple) for part in parts):
            raise InputError("A system must be a list of equations, each written Eq(left, right).")
        value = Tuple(*(equation for part in parts for equation in part))
    elif isinstance(value, BooleanAtom):  # What sympy makes of Eq(a, a) and of Eq(1, 2).
        value = Tuple(Eq(0, 0 if value else 1, evaluate=False))
    elif isinstance(value, Eq):
        value = Tuple(value)
    elif isinstance(value, bool):
        raise InputError(f"Got {value}, which is what == gives. An equation is Eq(left, right).")
    elif isinstance(value, numbers.Real | Decimal) and not isinstance(value, Basic):
        if isinstance(value, numbers.Rational):
            value = Rational(int(value.numerator), int(value.denominator))
        else:
            value = exact(float(value)) if math.isfinite(value) else S.NaN
    if not isinstance(value, Expr | Tuple):
        kind = "text" if isinstance(value, str) else f"a {type(value).__name__}"
        raise InputError(f"Expected a sympy expression or an equation, but got {kind}.")
    refuse_if_too_large(value)
    if isinstance(value, IndexedBase):
        raise InputError("A column of data needs an index: write x[i], not x.")
    if value.has(S.NaN, S.ComplexInfinity):
        raise InputError("This has no value (nan), which usually comes from dividing by 0.")
    return value


def _judge(a: Statement, b: Statement, given: Given | None, one_way: bool) -> Comparison:
    if isinstance(a, Tuple) != isinstance(b, Tuple):
        raise InputError("One side is an equation and the other is not. Compare like with like.")
    assumed = _shared_assumptions(Tuple(a, b))
    signed = [s if s.is_nonnegative else -s for s in assumed.values() if _has_sign(s)]
    form = NormalForm(given, signed)
    needed = None
    try:
        with suppress(UnsupportedError):
            needed = _proof(form, a, b, one_way)
    except ZeroDivisionError:
        raise InputError("This divides by something that is 0 for all data.") from None
    # A proof that leans on a root being real can miss the points where the root is 0.
    if needed is None or (form.radicands and not needed):
        if isinstance(a, Tuple):
            found = for_equations(a, b, samples(given, assumed), one_way)
        else:
            found = for_expressions(a, b, samples(given, assumed))
        if found or needed is None:
            return Comparison("different" if found else "undecided", found)
    return Comparison("equal", conditions=_conditions(form, needed))


def _proof(form: NormalForm, a: Statement, b: Statement, one_way: bool) -> list[Polynomial] | None:
    """What a proof assumes to be non-zero, or None if there is no proof."""
    if isinstance(a, Tuple):
        return assumptions_needed(form, [(a, b)] if one_way else [(a, b), (b, a)])
    return [] if form.roots.is_zero(form.value(a) - form.value(b)) else None


def _has_sign(symbol: Symbol) -> bool:
    return bool(symbol.is_nonnegative or symbol.is_nonpositive)


def _shared_assumptions(both: Basic) -> dict[str, Symbol]:
    """The symbols that are signed or whole wherever their name occurs. Any other is any real."""
    namesakes = defaultdict(list)
    for symbol in both.atoms(Symbol):
        namesakes[symbol.name].append(symbol)
    return {
        name: symbol
        for name, (symbol, *others) in namesakes.items()
        if not others and name not in ("n", "i", "j") and (_has_sign(symbol) or symbol.is_integer)
    }


def _conditions(form: NormalForm, needed: Sequence[Polynomial]) -> tuple[Basic, ...]:
    found = [Ge(form.expression(value), 0, evaluate=False) for value in form.radicands]
    for factor in [*form.nonzero_factors()[2:], *needed]:
        inside = form.variables.expression(factor)
        if isinstance(inside, Sign) or form.roots.is_never_zero(factor):
            continue
        divisor = inside.args[0] if isinstance(inside, Root) else form.expression(factor)
        if not (divisor.is_number or divisor.is_positive or divisor == n - 1):
            found.append(Ne(with_leading_plus(divisor), 0, evaluate=False))
    return tuple(dict.fromkeys(found))
