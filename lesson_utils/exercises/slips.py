"""The slips of algebra that feedback knows by name.

A slip is a rule that spoils one piece of a formula. To recognise it, we make that slip in each line
of the right working, and see whether the result is the learner's answer.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, islice

from sympy import Add, Basic, Derivative, Eq, Expr, Indexed, Mul, Pow, Sum, Symbol, fraction, sqrt

from lesson_utils.algebra.notation import (
    MEAN_NAMES,
    n,
    r_xy,
    s_x,
    s_y,
    x2_bar,
    x_bar,
    xy_bar,
    y2_bar,
    y_bar,
)
from lesson_utils.algebra.printing import is_negative, ordered_terms
from lesson_utils.algebra.trees import free_names, in_course_symbols, unfolded

Rule = Callable[[Expr], Iterable[Expr]]
_MOST_PLACES = 40
#: A slip inside one of these would only turn it into 0, which is nobody's mistake.
FOLDED = frozenset({"var_x", "var_y", "cov_xy"})


@dataclass(frozen=True)
class Slip:
    name: str
    spoil: Rule
    message: str


def _is_residual(node: Expr) -> bool:
    """Whether the node is an observed y minus a prediction."""
    if not node.is_Add:
        return False
    plus = [term for term in node.args if not is_negative(term)]
    observed = len(plus) == 1 and str(plus[0]).startswith(("y[", "y_bar"))
    return observed and (bool(free_names(node) & {"m", "b"}) or "y_hat" in str(node))


def _lost_brackets(node: Expr) -> Iterator[Expr]:
    if node.is_Mul and len(node.args) == 2 and node.args[0] == -1 and node.args[1].is_Add:
        first, *rest = node.args[1].args
        yield Add(-first, *rest)
    if _is_residual(node) and len(node.args) == 3:
        yield from (node - 2 * term for term in node.args if free_names(term) == {"b"})


def _squared_terms(node: Expr) -> tuple[Expr, ...]:
    return node.base.args if node.is_Pow and node.exp == 2 and node.base.is_Add else ()


def _square_of_difference(node: Expr) -> Iterator[Expr]:
    terms = _squared_terms(node)
    plus, minus = ([t for t in terms if is_negative(t) == sign] for sign in (False, True))
    if plus and minus:
        yield Add(*plus) ** 2 - Add(*minus) ** 2
        yield Add(*(t**2 for t in plus)) - Add(*(t**2 for t in Add.make_args(Add(*minus))))


def _missing_cross_term(node: Expr) -> Iterator[Expr]:
    if terms := _squared_terms(node):
        flat = Add.make_args(Add(*(t.func(*t.args) if t.is_Mul else t for t in terms)))
        yield from (node - 2 * p * q for p, q in [*combinations(terms, 2), *combinations(flat, 2)])
        yield Add(*(term**2 for term in flat))
    if node.is_Mul and [len(factor.args) for factor in node.args if factor.is_Add] == [2, 2]:
        *rest, first, second = sorted(node.args, key=lambda factor: bool(factor.is_Add))
        (p, q), (r, s) = ordered_terms(first), ordered_terms(second)
        yield from (Mul(*rest, p * r + sign * q * s) for sign in (1, -1))


def _lost_n(node: Expr) -> Iterator[Expr]:
    if node.is_Mul and n in node.args:
        yield Mul(*(factor for factor in node.args if factor != n))
    if isinstance(node, Sum):
        terms = Add.make_args(node.function.expand())
        if constant := [term for term in terms if not term.has(node.variables[0])]:
            yield node - (n - 1) * Add(*constant)


def _mean_of_squares(node: Expr) -> Iterator[Expr]:
    for of_squares, mean in ((x2_bar, x_bar), (y2_bar, y_bar)):
        if node == of_squares:
            yield mean**2
        if node == mean**2:
            yield of_squares
    if isinstance(node, Sum) and node.function.is_Pow and isinstance(node.function.base, Indexed):
        yield Sum(node.function.base, *node.limits) ** node.function.exp


def _mean_of_products(node: Expr) -> Iterator[Expr]:
    if node == xy_bar:
        yield x_bar * y_bar
    if node.is_Mul and {x_bar, y_bar} <= set(node.args):
        yield xy_bar * Mul(*(factor for factor in node.args if factor not in (x_bar, y_bar)))
    if isinstance(node, Sum) and node.function.is_Mul:
        factors = node.function.args
        if all(isinstance(factor, Indexed) for factor in factors):
            yield Mul(*(Sum(factor, *node.limits) for factor in factors))


def _chain_rule(node: Expr) -> Iterator[Expr]:
    if isinstance(node, Derivative) and node.derivative_count == 1:
        function, unknown = unfolded(node.expr, MEAN_NAMES), node.variables[0]
        limits = function.limits if isinstance(function, Sum) else ()
        square = function.function if limits else function
        if _squared_terms(square):
            inner = square.base.diff(unknown)
            for kept in (1, -1, -inner):
                wrong = 2 * square.base * kept
                yield Sum(wrong, *limits) if limits else wrong


def _top_negated(node: Expr) -> Iterator[Expr]:
    factors = node.args if node.is_Mul else ()
    has_bottom = any(f.is_Pow and f.exp == -1 and f.base.is_Add for f in factors)
    if has_bottom and any(factor.is_Add for factor in factors):
        yield -node


def _fraction_brackets(node: Expr) -> Iterator[Expr]:
    """What Python makes of a fraction that is typed without its outer brackets."""
    if not node.is_Mul:
        return
    top, bottom = fraction(node)
    if bottom.is_number:
        return
    if bottom.is_Mul:
        yield from (top / first * (bottom / first) for first in bottom.args if first != 1)
    for sign in (1, -1) if top.is_Add and bottom.is_Add else (1,):
        *early, last = ordered_terms(sign * top)
        first, *late = ordered_terms(sign * bottom)
        if late:
            yield Add(sign * top / first, *late)
        if early:
            yield Add(*early, last / (sign * bottom))
        if early and late:
            yield Add(*early, last / first, *late)


def _spreads_swapped(node: Expr) -> Iterator[Expr]:
    if node.is_Mul and node.has(s_x) and node.has(s_y):
        yield node.xreplace({s_x: s_y, s_y: s_x})


def _n_on_one_side(node: Expr) -> Iterator[Expr]:
    if node.is_Add and set(node.args) in ({n, -1}, {n, -2}):
        yield n
    if node in (s_x, s_y):
        yield node * sqrt((n - 1) / n)
    if node.is_Mul and any(f.is_Pow and f.exp == -1 and not f.base.is_number for f in node.args):
        yield from (node * n / (n - 1), node * (n - 1) / n)


def _residual_reversed(node: Expr) -> Iterator[Expr]:
    is_named = isinstance(node, Indexed) and node.base.name == "resid"
    if is_named or (_is_residual(node) and node.has(Indexed)):
        yield -node


def _r_for_r_squared(node: Expr) -> Iterator[Expr]:
    if node == r_xy**2:
        yield r_xy
    if node == r_xy:
        yield r_xy**2


SLIPS = (
    Slip(
        "lost-brackets",
        _lost_brackets,
        "It looks as if brackets were lost. A minus sign in front of a bracket acts on everything"
        " inside: $10 - (3 + 2)$ is $5$, but $10 - 3 + 2$ is $9$.",
    ),
    Slip(
        "chain-rule",
        _chain_rule,
        "It looks as if the chain rule's last factor, or its sign, was lost. After differentiating"
        " the square, multiply by the derivative of what is inside the bracket.",
    ),
    Slip(
        "predicted-minus-observed",
        _residual_reversed,
        "You have predicted minus observed. A residual runs the other way, so that a point above"
        " the line has a positive one.",
    ),
    Slip(
        "square-of-difference",
        _square_of_difference,
        "It looks as if $(p - q)^2$ became $p^2 - q^2$. Those differ: $(5 - 2)^2$ is $9$, but"
        " $5^2 - 2^2$ is $21$. Write the square as a bracket times a bracket.",
    ),
    Slip(
        "missing-cross-term",
        _missing_cross_term,
        "A cross term is missing. Each term of one bracket multiplies each term of the other, so"
        " $(3 + 2)^2$ is $9 + 6 + 6 + 4$, not $9 + 4$.",
    ),
    Slip(
        "lost-n",
        _lost_n,
        "It looks as if an $n$ was lost. A sum over the points has $n$ terms, so it is $n$ times"
        " their mean, even when every term is the same: $7 + 7 + 7$ is $3$ times $7$.",
    ),
    Slip(
        "mean-of-squares",
        _mean_of_squares,
        "The mean of the squares and the square of the mean are mixed up. It matters which comes"
        " first: for $1$ and $3$, squaring first gives $5$, and averaging first gives $4$.",
    ),
    Slip(
        "mean-of-products",
        _mean_of_products,
        "The mean of the products and the product of the means are mixed up. For the points"
        " $(1, 2)$ and $(3, 6)$, multiplying first gives $10$, and averaging first gives $8$.",
    ),
    Slip(
        "top-negated",
        _top_negated,
        "A sign flips like this when the top and the bottom of a fraction are subtracted in"
        " opposite orders: you may negate the top only if you negate the bottom too.",
    ),
    Slip(
        "fraction-brackets",
        _fraction_brackets,
        "It looks as if a fraction was typed without its brackets. Python reads `8 - 2/5 - 3` as"
        r" $8 - \frac{2}{5} - 3$. Put brackets round the whole top and round the whole bottom.",
    ),
    Slip(
        "spreads-swapped",
        _spreads_swapped,
        "$s_x$ and $s_y$ have changed places. Check with the units: $s_x$ has the unit of $x$,"
        " $s_y$ has the unit of $y$, and $r$ has none.",
    ),
    Slip(
        "r-for-r-squared",
        _r_for_r_squared,
        "$r$ and $r^2$ are mixed up. $r$ is the correlation, with a sign; $r^2$ is the fraction of"
        " the variation that the line explains.",
    ),
    Slip(
        "n-or-n-minus-1",
        _n_on_one_side,
        "One part divides by $n$ where it should divide by a little less, or the other way round."
        " Check each divisor against its definition: $n$ and $n - 1$ cancel only with their like.",
    ),
)


def recognise(working: Iterable[Basic], is_the_answer: Callable[[Basic], bool]) -> Slip | None:
    """The first slip that turns some line of the right working into the learner's answer."""
    lines = [in_course_symbols(line) for line in working]
    lines = list(dict.fromkeys(lines + [unfolded(line, MEAN_NAMES | FOLDED) for line in lines]))
    for slip in SLIPS:
        if any(is_the_answer(wrong) for line in lines for wrong in spoilt(line, slip.spoil)):
            return slip
    return None


def spoilt(line: Basic, rule: Rule) -> list[Basic]:
    """The line with the slip made in each one place, and then in every place."""
    once = list(islice(_in_one_place(line, rule), _MOST_PLACES))
    if len(once) < 2:
        return once
    everywhere = _in_every_place(line, rule)
    # If the slip only traded two things for each other, a wrong sign explains that better.
    traded = rule in (_mean_of_squares, _mean_of_products) and (
        free_names(everywhere) == free_names(line)
    )
    return once if traded else [*once, everywhere]


def _in_one_place(node: Basic, rule: Rule) -> Iterator[Basic]:
    if isinstance(node, Expr):
        yield from rule(node)
    if isinstance(node, Derivative) and rule in (_square_of_difference, _missing_cross_term):
        return  # Someone who is differentiating has lost a term, not squared wrongly.
    for place, part in enumerate(_parts(node)):
        for wrong in _in_one_place(part, rule):
            yield _rebuilt(node, [*node.args[:place], wrong, *node.args[place + 1 :]])


def _in_every_place(node: Basic, rule: Rule) -> Basic:
    for wrong in rule(node) if isinstance(node, Expr) else ():
        return wrong
    parts = [_in_every_place(part, rule) for part in _parts(node)]
    return _rebuilt(node, [*parts, *node.args[len(parts) :]]) if parts else node


def _parts(node: Basic) -> tuple[Basic, ...]:
    """The pieces in which a slip can be made: not indices, limits or exponents."""
    if isinstance(node, Sum | Derivative | Pow):
        return tuple(node.args[:1])
    return () if isinstance(node, Indexed | Symbol) else tuple(node.args)


def _rebuilt(node: Basic, parts: list[Basic]) -> Basic:
    if isinstance(node, Add | Mul | Pow | Eq):
        return node.func(*parts, evaluate=False)
    return node.func(*parts)
