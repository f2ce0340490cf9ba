"""`compare`: are two expressions, equations or systems the same for every data set?"""

import math
import numbers
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, TypeAlias

from sympy import (
    And,
    Basic,
    Eq,
    Expr,
    Function,
    Ge,
    Gt,
    IndexedBase,
    Ne,
    Rational,
    S,
    Symbol,
    Tuple,
)
from sympy.logic.boolalg import BooleanAtom

from lesson_utils.algebra.counterexamples import (
    Counterexample,
    Trial,
    obeying,
    on_equations,
    on_expressions,
)
from lesson_utils.algebra.decimals import exact
from lesson_utils.algebra.equations import assumptions_needed, implies, polynomials
from lesson_utils.algebra.evaluator import NotRealError, UnsupportedError
from lesson_utils.algebra.limits import TooLargeError, refuse_if_too_large
from lesson_utils.algebra.meanings import Given, Meanings
from lesson_utils.algebra.normal_form import NormalForm
from lesson_utils.algebra.notation import COURSE, Notation
from lesson_utils.algebra.ordering import with_leading_plus
from lesson_utils.algebra.parser import read_strictly
from lesson_utils.algebra.polynomials import ONE, Polynomial
from lesson_utils.algebra.printing import latex, plain
from lesson_utils.algebra.roots import Root
from lesson_utils.algebra.samples import samples
from lesson_utils.algebra.solutions import System
from lesson_utils.algebra.trees import all_names, leaves
from lesson_utils.algebra.vocabulary import with_names_in
from lesson_utils.errors import InputError

#: An expression, or a Tuple of equations.
Statement: TypeAlias = Basic
NOT_REAL = "This has no real value: it takes the root or the logarithm of what is never positive."


class NoValueError(InputError):
    """A formula has no value on any data."""


@dataclass(frozen=True)
class Comparison:
    """A verdict, with the data that refutes a "different" and the conditions of an "equal"."""

    verdict: Literal["equal", "different", "undecided"]
    counterexample: Counterexample | None = None
    conditions: tuple[Basic, ...] = ()
    notation: Notation = field(default=COURSE, compare=False)

    def __bool__(self) -> bool:
        return self.verdict == "equal"

    def _in_words(self, formula: Callable[[Basic], str], name: Callable[[str], str]) -> str:
        if self.counterexample:
            return f"Different. {self.counterexample.in_words(name)}"
        if self.verdict == "undecided":
            return "Undecided: neither a proof nor a counterexample was found."
        provided = " and ".join(map(formula, self.conditions))
        return f"Equal, provided that {provided}." if provided else "Equal."

    def __repr__(self) -> str:
        return self._in_words(lambda part: plain(part, notation=self.notation), str)

    def _repr_markdown_(self) -> str:
        return self._in_words(lambda part: f"${latex(part, notation=self.notation)}$", _as_markdown)


def _as_markdown(name: str) -> str:
    """A caller's own name, which must stay text."""
    return "".join(c if c.isalnum() or c in "[]" else r"\_" if c == "_" else "?" for c in name)


def compare(
    a: object, b: object, *, given: Given | None = None, notation: Notation = COURSE
) -> Comparison:
    """Compare two expressions, two equations, two lists of equations, or two matrices.

    Text is taken as `read` takes it.

    "equal" is proved for every n ≥ 2 and all real data, wherever both sides are defined; equations
    are equal when they have the same solutions. ``given`` says what some symbols, columns or sums
    stand for, and ``notation`` adds columns, constants and definitions of one's own.

    >>> from lesson_utils.algebra import i, mean, x, x2_bar, x_bar
    >>> compare(mean((x[i] - x_bar) ** 2), x2_bar - x_bar**2).verdict
    'equal'
    >>> compare(x2_bar, x_bar**2)
    Different. With x = 1, 2, 6, the first comes to 41/3 and the second comes to 9.
    """
    if texts := [side for side in (a, b) if isinstance(side, str)]:
        notation = with_names_in(texts, notation)
        a, b = (read_strictly(s, notation) if isinstance(s, str) else s for s in (a, b))
    if not (getattr(a, "is_Matrix", False) or getattr(b, "is_Matrix", False)):
        return _judge(as_statement(a), as_statement(b), Meanings(given, notation), one_way=False)
    found = [compare(*sides, given=given, notation=notation) for sides in _entries(a, b)]
    if failures := [entry for entry in found if not entry]:
        return max(failures, key=lambda entry: entry.verdict == "different")
    conditions = dict.fromkeys(condition for entry in found for condition in entry.conditions)
    return Comparison("equal", None, tuple(conditions), notation)


def follows(
    premises: object, conclusion: object, *, given: Given | None = None, notation: Notation = COURSE
) -> Comparison:
    """Like `compare`, but an equation need only be a consequence of the premises."""
    meanings = Meanings(given, notation)
    return _judge(as_statement(premises), as_statement(conclusion), meanings, one_way=True)


def has_proof(
    premises: Statement, conclusion: Statement, given: Given | None, notation: Notation
) -> bool:
    """Whether `follows` finds a proof. It is quick, since it does not go on to try data.

    It is for asking *how* a claim that is known to be true can be proved.
    """
    with suppress(UnsupportedError, ZeroDivisionError, TooLargeError):
        form = NormalForm(given, notation=notation)
        return _proof(form, premises, conclusion, one_way=True) is not None
    return False


def equality_test(
    a: Statement, given: Given | None = None, *, notation: Notation = COURSE
) -> Callable[[Statement], bool]:
    """A quick way to ask of many statements whether each is provably equal to one."""
    form = NormalForm(given, notation=notation)

    def is_equal(b: Statement) -> bool:
        if isinstance(a, Tuple) != isinstance(b, Tuple):
            return False
        with suppress(UnsupportedError, ZeroDivisionError, TooLargeError):
            if _proof(form, a, b, one_way=False) == []:
                # What earlier statements assumed must not carry this one.
                doubtful = form.bounds or (isinstance(a, Tuple) and form.nonzero_factors())
                return not doubtful or bool(_judge(a, b, form.meanings, one_way=False))
        return False

    return is_equal


def scale_between(a: Expr, b: Expr, notation: Notation) -> Expr | None:
    """The number, or formula in n, that multiplies b to give a. None if there is none but 0.

    >>> from lesson_utils.algebra import read
    >>> scale_between(read("-2 sum(x)"), read("x_bar"), COURSE)
    -2*n
    """
    with suppress(UnsupportedError, ZeroDivisionError, TooLargeError):
        scale = NormalForm(notation=notation).quotient(a, b)
        return scale if scale is not None and scale != 0 and all_names(scale) <= {"n"} else None
    return None


def as_statement(value: object) -> Statement:
    """An expression as it is, and equations as a Tuple."""
    if isinstance(value, list | tuple | set | Tuple | And):
        parts = [as_statement(part) for part in (value.args if isinstance(value, And) else value)]
        if not parts or not all(isinstance(part, Tuple) for part in parts):
            raise InputError("A system must be a list of equations, each written Eq(left, right).")
        value = Tuple(*(equation for part in parts for equation in part))
    elif isinstance(value, BooleanAtom):  # What sympy makes of Eq(a, a) and of Eq(1, 2).
        value = Tuple(Eq(0, 0 if value else 1, evaluate=False))
    elif isinstance(value, Eq) and value.lhs.is_Matrix:
        value = Tuple(*(Eq(*sides, evaluate=False) for sides in _entries(value.lhs, value.rhs)))
    elif isinstance(value, Eq):
        value = Tuple(value)
    elif isinstance(value, bool):
        raise InputError(f"Got {value}, which is what == gives. An equation is Eq(left, right).")
    elif isinstance(value, numbers.Real | Decimal) and not isinstance(value, Basic):
        if isinstance(value, numbers.Rational):
            value = Rational(int(value.numerator), int(value.denominator))
        else:
            value = exact(float(value)) if math.isfinite(value) else S.NaN
    if not isinstance(value, Expr | Tuple) or getattr(value, "is_Matrix", False):
        kind = "text" if isinstance(value, str) else f"a {type(value).__name__}"
        raise InputError(f"Expected a sympy expression or an equation, but got {kind}.")
    refuse_if_too_large(value)
    if isinstance(value, IndexedBase):
        raise InputError("A column of data needs an index: write x[i], not x.")
    if not leaves(value).isdisjoint((S.NaN, S.ComplexInfinity)):
        raise InputError("This has no value (nan), which usually comes from dividing by 0.")
    return value


def _entries(a: Any, b: Any) -> list[tuple[Expr, Expr]]:
    """The corresponding entries of two matrices."""
    if not all(getattr(side, "is_Matrix", False) for side in (a, b)) or a.shape != b.shape:
        raise InputError("A matrix can be compared only with a matrix of the same shape.")
    if not all(isinstance(size, numbers.Integral) for size in a.shape):
        raise InputError("Matrices are compared entry by entry, so their sizes must be numbers.")
    rows, columns = map(range, a.shape)
    return [(a[row, column], b[row, column]) for row in rows for column in columns]


def _judge(a: Statement, b: Statement, meanings: Meanings, one_way: bool) -> Comparison:
    if isinstance(a, Tuple) != isinstance(b, Tuple):
        raise InputError("One side is an equation and the other is not. Compare like with like.")
    both = Tuple(a, b)
    assumed = _shared_assumptions(both)
    signed = [s if s.is_nonnegative else -s for s in assumed.values() if _has_sign(s)]
    form = NormalForm(meanings, signed)
    try:
        needed = _proof(form, a, b, one_way)
    except ZeroDivisionError:
        raise NoValueError("This divides by something that is 0 for all data.") from None
    except NotRealError:
        raise NoValueError(NOT_REAL) from None
    except UnsupportedError:
        needed = None

    def trials() -> Iterator[Trial]:
        tried = samples(meanings, assumed)
        if meanings.is_constrained(both):
            tried = obeying(meanings.constraints, tried)
        if not isinstance(a, Tuple):
            return on_expressions(a, b, tried)
        divisors = [form.expression(factor) for factor in needed or ()]
        return on_equations(_sides(a), _sides(b), tried, one_way, divisors)

    conditions = () if needed is None else _conditions(form, needed)
    proved = Comparison("equal", None, conditions, meanings.notation)
    # A polynomial in independent quantities is not 0 everywhere, so such a condition can be met.
    is_plain = not isinstance(a, Tuple) and not any(c.has(Function) for c in conditions)
    if (
        needed is not None
        and (is_plain or not conditions)
        and not (form.bounds or meanings.constraints)
    ):
        return proved
    # A proof holds only where its conditions do, so some sample must meet them. And one that leans
    # on a root being real leaves out points where the root is 0, so then every sample is tried.
    is_defined, undefined = False, []
    for trial in trials():
        if trial.finding == "refutes":
            return Comparison("different", trial.example)
        is_defined |= trial.finding == "agrees"
        undefined += [trial.example] if trial.finding == "undefined" else []
        if is_defined and needed is not None and not form.bounds:
            break
    if needed is not None and (
        is_defined or not (undefined or _is_empty(form, a, b, one_way, needed))
    ):
        return proved
    example = None if is_defined else next(filter(None, undefined), None)
    return Comparison("different" if example else "undecided", example)


def _sides(equations: Statement) -> System:
    return [(equation.lhs, equation.rhs) for equation in equations]


def _proof(form: NormalForm, a: Statement, b: Statement, one_way: bool) -> list[Polynomial] | None:
    """What a proof assumes to be non-zero, or None if there is no proof."""
    if isinstance(a, Tuple):
        claims = [(_sides(a), _sides(b)), (_sides(b), _sides(a))]
        return assumptions_needed(form, claims[:1] if one_way else claims)
    gap = form.roots.reduced(form.value(a) - form.value(b))
    if form.roots.is_zero(gap):
        return []
    constraints = polynomials(form, form.meanings.constraints)
    return (
        [] if constraints and implies(form, constraints, gap.top, form.nonzero_factors()) else None
    )


def _is_empty(
    form: NormalForm, a: Statement, b: Statement, one_way: bool, needed: list[Polynomial]
) -> bool:
    """Whether the conditions, or what is given, rule out every case that the claim speaks of."""
    constraints = polynomials(form, form.meanings.constraints)
    nonzero = form.nonzero_factors() + needed
    systems = ([a] if one_way else [a, b]) if isinstance(a, Tuple) else []
    return implies(form, constraints, ONE, nonzero) or any(
        implies(form, premises + constraints, ONE, nonzero) and not implies(form, premises, ONE, [])
        for premises in (polynomials(form, _sides(system)) for system in systems)
    )


def _has_sign(symbol: Symbol) -> bool:
    return bool(symbol.is_nonnegative or symbol.is_nonpositive)


def _shared_assumptions(both: Basic) -> dict[str, Symbol]:
    """The symbols that are signed or whole wherever their name occurs. Any other is any real."""
    namesakes = defaultdict(list)
    for symbol in leaves(both):
        if isinstance(symbol, Symbol):
            namesakes[symbol.name].append(symbol)
    return {
        name: symbol
        for name, (symbol, *others) in namesakes.items()
        if not others and name not in ("n", "i", "j") and (_has_sign(symbol) or symbol.is_integer)
    }


def _conditions(form: NormalForm, needed: Sequence[Polynomial]) -> tuple[Basic, ...]:
    found: list[Basic] = [
        (Gt if bound.strict else Ge)(form.expression(bound.value), 0, evaluate=False)
        for bound in form.bounds
    ]
    for factor in [*form.nonzero_factors(), *needed]:
        inside = form.variables.expression(factor)
        divisor = form.expression(
            form.value(inside.args[0]) if isinstance(inside, Root) else factor
        )
        if not divisor.is_number:
            found.append(Ne(with_leading_plus(divisor), 0, evaluate=False))
    return tuple(dict.fromkeys(found))
