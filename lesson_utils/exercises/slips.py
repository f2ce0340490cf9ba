"""The slips of algebra that feedback knows by name.

A slip is a rule that makes one piece of a formula wrong. To recognise it, we make that slip in
each line of the right working, and see whether the result is the learner's answer.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, islice

from sympy import Add, Basic, Derivative, Expr, Indexed, Mul, Pow, S, Sum, Symbol, fraction, sqrt

from lesson_utils.algebra.nodes import (
    barred,
    evaluated,
    is_negative,
    is_product_of_columns,
    rebuilt,
    summed,
    unbarred,
)
from lesson_utils.algebra.notation import (
    COURSE,
    MEAN_NAMES,
    Bar,
    Mean,
    Notation,
    cov_xy,
    n,
    r_xy,
    resid,
    s_x,
    s_y,
    sigma,
    var_x,
    var_y,
    variance,
    y_hat,
)
from lesson_utils.algebra.ordering import ordered_terms
from lesson_utils.algebra.trees import column_names, free_names, in_course_symbols, unfolded

#: Gives each way of making one slip at a node, and none if the slip cannot be made there.
Rule = Callable[[Expr, Notation], Iterable[Expr]]
_MOST_PLACES = 40
#: A slip inside one of these would only turn it into 0, which is nobody's mistake.
FOLDED = frozenset(symbol.name for symbol in (var_x, var_y, cov_xy))


@dataclass(frozen=True)
class Slip:
    """A rule, a sentence that says what seems to have happened, and advice that follows it."""

    name: str
    rule: Rule
    summary: str
    advice: str

    @property
    def message(self) -> str:
        return f"{self.summary} {self.advice}"


def _is_residual(node: Expr, notation: Notation) -> bool:
    """Whether the node is something observed minus a prediction."""
    plus = [term for term in node.args if not is_negative(term)] if node.is_Add else []
    if len(plus) != 1 or not (isinstance(plus[0], Indexed) or unbarred(plus[0]) is not None):
        return False
    return y_hat.name in column_names(node) or not free_names(node).isdisjoint(
        notation.all_unknowns
    )


def _is_minus_bracket(node: Expr) -> bool:
    return bool(node.is_Mul and len(node.args) == 2 and node.args[0] == -1 and node.args[1].is_Add)


def _lost_brackets(node: Expr, _: Notation) -> Iterator[Expr]:
    if _is_minus_bracket(node):
        first, *rest = node.args[1].args
        yield Add(-first, *rest)


def _bracket_added(node: Expr, _: Notation) -> Iterator[Expr]:
    later_terms = node.args[1:] if node.is_Add else ()
    yield from (node - 2 * term for term in later_terms if _is_minus_bracket(term))


def _squared_terms(node: Expr) -> tuple[Expr, ...]:
    return node.base.args if node.is_Pow and node.exp == 2 and node.base.is_Add else ()


def _square_of_difference(node: Expr, _: Notation) -> Iterator[Expr]:
    terms = _squared_terms(node)
    plus, minus = ([t for t in terms if is_negative(t) == sign] for sign in (False, True))
    if plus and minus:
        yield Add(*plus) ** 2 - Add(*minus) ** 2
        yield Add(*(t**2 for t in plus)) - Add(*(t**2 for t in Add.make_args(Add(*minus))))


def _missing_cross_term(node: Expr, _: Notation) -> Iterator[Expr]:
    if terms := _squared_terms(node):
        flat = Add.make_args(Add(*(t.func(*t.args) if t.is_Mul else t for t in terms)))
        yield from (node - 2 * p * q for p, q in [*combinations(terms, 2), *combinations(flat, 2)])
        yield Add(*(term**2 for term in flat))
        yield from (term**2 + (Add(*flat) - term) ** 2 for term in flat if len(flat) > 2)
    if node.is_Mul and [len(factor.args) for factor in node.args if factor.is_Add] == [2, 2]:
        *rest, first, second = sorted(node.args, key=lambda factor: bool(factor.is_Add))
        (p, q), (r, s) = ordered_terms(first), ordered_terms(second)
        yield from (Mul(*rest, p * r + sign * q * s) for sign in (1, -1))


def _lost_n(node: Expr, _: Notation) -> Iterator[Expr]:
    if node.is_Mul and n in node.args:
        yield Mul(*(factor for factor in node.args if factor != n))
    if isinstance(node, Sum):
        terms = Add.make_args(node.function.expand())
        if constant := [term for term in terms if not term.has(node.variables[0])]:
            yield node - (n - 1) * Add(*constant)


def _averaged(node: Expr) -> tuple[Expr, Callable[[Expr], Expr]] | None:
    """The product of columns that a node is the sum or mean of, and how to sum another alike."""
    if isinstance(node, Sum) and is_product_of_columns(node.function):
        return evaluated(node.function), lambda term: summed(term, node.limits[0])
    term = unbarred(node)
    return (evaluated(term), barred) if term is not None and is_product_of_columns(term) else None


def _mean_of_squares(node: Expr, _: Notation) -> Iterator[Expr]:
    if (found := _averaged(node)) and found[0].is_Pow:
        yield found[1](found[0].base) ** found[0].exp
    if node.is_Pow and node.exp == 2 and (found := _averaged(node.base)):
        yield found[1](found[0] ** 2)


def _mean_of_products(node: Expr, _: Notation) -> Iterator[Expr]:
    if (found := _averaged(node)) and found[0].is_Mul:
        yield Mul(*map(found[1], found[0].args))
        if isinstance(node, Sum) and column_names(node) <= COURSE.symbols.keys():
            yield from (barred(part) * found[1](found[0] / part) for part in found[0].args)
    means = [f for f in node.args if isinstance(unbarred(f), Indexed)] if node.is_Mul else []
    for first, second in combinations(dict.fromkeys(means), 2):
        yield evaluated(node) / first / second * barred(Mul(unbarred(first), unbarred(second)))


def _sum_of_products(node: Expr, _: Notation) -> Iterator[Expr]:
    if isinstance(node, Sum) and node.function.is_Mul:
        index, factors = node.variables[0].name, node.function.args
        if sum(index in free_names(factor) for factor in factors) > 1:
            yield Mul(
                *(summed(f, node.limits[0]) if index in free_names(f) else f for f in factors)
            )


def _weight_left_out(node: Expr, _: Notation) -> Iterator[Expr]:
    if isinstance(node, Sum | Mean):
        term = evaluated(node.args[0])
        for factor in Mul.make_args(term):
            is_own = isinstance(factor, Indexed) and factor.base.name not in COURSE.symbols
            if is_own and (term == factor or not column_names(term).isdisjoint(COURSE.all_columns)):
                rest = term / factor
                yield summed(rest, node.limits[0]) if isinstance(node, Sum) else barred(rest)


def _constant_unsquared(node: Expr, _: Notation) -> Iterator[Expr]:
    if not node.is_Mul or not node.has(sigma, variance):
        return
    for factor in (tidy := evaluated(node)).args:
        square = factor.function if isinstance(factor, Sum) else factor
        if square.is_Pow and square.exp in (2, -2) and not square.has(sigma):
            root = square.base ** (square.exp / 2)
            yield (
                tidy
                / factor
                * (summed(root, factor.limits[0]) if isinstance(factor, Sum) else root)
            )
        if factor.is_Rational and factor > 0 and factor != 1 and sqrt(factor).is_Rational:
            yield tidy / sqrt(factor)


def _variances_not_added(node: Expr, _: Notation) -> Iterator[Expr]:
    for factor in evaluated(node).args if node.is_Mul and node.has(sigma) else ():
        if isinstance(factor, Sum) and factor.function.is_Pow and factor.function.exp == 2:
            yield node / factor * summed(factor.function.base, factor.limits[0]) ** 2
        if factor == n:
            yield node * n


def _chain_rule(node: Expr, notation: Notation) -> Iterator[Expr]:
    if not isinstance(node, Derivative) or node.derivative_count != 1:
        return
    function, unknown = unfolded(node.expr, MEAN_NAMES, notation=notation), node.variables[0]
    for part in Add.make_args(function):
        term = part.function if isinstance(part, Sum) else part
        for square in filter(_squared_terms, Mul.make_args(term)):
            weight, inner = evaluated(term) / evaluated(square), square.base.diff(unknown)
            for kept in (S.One, S.NegativeOne, -inner):
                wrong = 2 * weight * square.base * kept
                wrong = summed(wrong, part.limits[0]) if isinstance(part, Sum) else wrong
                yield wrong + (function - part).diff(unknown)


def _top_negated(node: Expr, _: Notation) -> Iterator[Expr]:
    factors = node.args if node.is_Mul else ()
    has_bottom = any(f.is_Pow and f.exp == -1 and f.base.is_Add for f in factors)
    if has_bottom and any(factor.is_Add for factor in factors):
        yield -node


def _fraction_brackets(node: Expr, _: Notation) -> Iterator[Expr]:
    """What a fraction means if it is typed without its outer brackets."""
    if not node.is_Mul:
        return
    top, bottom = fraction(evaluated(node))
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


def _spreads_swapped(node: Expr, _: Notation) -> Iterator[Expr]:
    if node.is_Mul and node.has(s_x) and node.has(s_y):
        yield node.xreplace({s_x: s_y, s_y: s_x})


def _n_on_one_side(node: Expr, _: Notation) -> Iterator[Expr]:
    if node.is_Add and set(node.args) in ({n, -1}, {n, -2}):
        yield n
    if node in (s_x, s_y):
        yield node * sqrt((n - 1) / n)
    divisors = [f.base for f in node.args if f.is_Pow and f.exp == -1] if node.is_Mul else []
    if any(not free_names(divisor).isdisjoint({n.name, s_x.name, *FOLDED}) for divisor in divisors):
        yield from (node * n / (n - 1), node * (n - 1) / n)


def _residual_reversed(node: Expr, notation: Notation) -> Iterator[Expr]:
    is_named = isinstance(node, Indexed) and node.base.name == resid.name
    if is_named or (_is_residual(node, notation) and node.has(Indexed)):
        yield -node


def _r_for_r_squared(node: Expr, _: Notation) -> Iterator[Expr]:
    if node == r_xy**2:
        yield r_xy
    if node == r_xy:
        yield r_xy**2


def _sd_for_variance(node: Expr, _: Notation) -> Iterator[Expr]:
    if node == sigma**2:
        yield sigma


SLIPS = (
    Slip(
        "lost-brackets",
        _lost_brackets,
        "It looks as if brackets were lost.",
        "A minus sign in front of a bracket acts on everything inside: $10 - (3 + 2)$ is $5$, but"
        " $10 - 3 + 2$ is $9$.",
    ),
    Slip(
        "bracket-added",
        _bracket_added,
        "It looks as if a bracket was added where it should be subtracted.",
        "Check the sign in front of it.",
    ),
    Slip(
        "chain-rule",
        _chain_rule,
        "It looks as if the chain rule's last factor, or its sign, was lost.",
        "After differentiating the square, multiply by the derivative of what is in the bracket.",
    ),
    Slip(
        "predicted-minus-observed",
        _residual_reversed,
        "It looks like predicted minus observed.",
        "A residual runs the other way, so that a point above the line has a positive one.",
    ),
    Slip(
        "square-of-difference",
        _square_of_difference,
        "It looks as if $(p - q)^2$ became $p^2 - q^2$.",
        "Those differ: $(5 - 2)^2$ is $9$, but $5^2 - 2^2$ is $21$. Write the square as a bracket"
        " times a bracket.",
    ),
    Slip(
        "missing-cross-term",
        _missing_cross_term,
        "A cross term is missing.",
        "Each term of one bracket multiplies each term of the other, so $(3 + 2)^2$ is"
        " $9 + 6 + 6 + 4$, not $9 + 4$.",
    ),
    Slip(
        "weight-left-out",
        _weight_left_out,
        "It looks as if a weight, or another column, was left out of a sum.",
        "It differs from point to point, so it stays inside each sum when you split one.",
    ),
    Slip(
        "variances-not-added",
        _variances_not_added,
        "It looks as if the variance of a sum was taken as the square of a sum.",
        "Independent errors partly cancel, so it is their variances that add: square each"
        " multiplier first, and then add.",
    ),
    Slip(
        "constant-unsquared",
        _constant_unsquared,
        "It looks as if a constant came out of a variance without being squared.",
        "A variance is a mean of squares, so doubling a quantity multiplies it by $4$.",
    ),
    Slip(
        "sd-for-variance",
        _sd_for_variance,
        "It looks as if σ stands where σ² belongs.",
        "A variance is a mean of squares, and a standard deviation is its root.",
    ),
    Slip(
        "lost-n",
        _lost_n,
        "It looks as if an $n$ was lost.",
        "A sum over the points has $n$ terms, so it is $n$ times their mean, even when every term"
        " is the same: $7 + 7 + 7$ is $3$ times $7$.",
    ),
    Slip(
        "mean-of-squares",
        _mean_of_squares,
        "The mean of the squares and the square of the mean are mixed up.",
        "It matters which comes first: for $1$ and $3$, squaring first gives $5$, and averaging"
        " first gives $4$.",
    ),
    Slip(
        "mean-of-products",
        _mean_of_products,
        "The mean of the products and the product of the means are mixed up.",
        "For the points $(1, 2)$ and $(3, 6)$, multiplying first gives $10$, and averaging first"
        " gives $8$.",
    ),
    Slip(
        "sum-of-products",
        _sum_of_products,
        "It looks as if a sum of products became a product of sums.",
        r"Those differ: $1 \cdot 2 + 3 \cdot 6$ is $20$, but $(1 + 3)(2 + 6)$ is $32$.",
    ),
    Slip(
        "top-negated",
        _top_negated,
        "The top and the bottom of a fraction may be subtracted in opposite orders.",
        "That flips the sign: you may negate the top only if you negate the bottom too.",
    ),
    Slip(
        "fraction-brackets",
        _fraction_brackets,
        "It looks as if a fraction was typed without its brackets.",
        r"On one line, `8 - 2/5 - 3` means $8 - \frac{2}{5} - 3$. Put brackets round the whole top"
        " and round the whole bottom.",
    ),
    Slip(
        "spreads-swapped",
        _spreads_swapped,
        "$s_x$ and $s_y$ have changed places.",
        "Check with the units: $s_x$ has the unit of $x$, $s_y$ has the unit of $y$, and $r$ has"
        " none.",
    ),
    Slip(
        "r-for-r-squared",
        _r_for_r_squared,
        "$r$ and $r^2$ are mixed up.",
        "$r$ is the correlation, with a sign; $r^2$ is the fraction of the variation that the line"
        " explains.",
    ),
    Slip(
        "n-or-n-minus-1",
        _n_on_one_side,
        "It looks as if $n$ is mixed up with a smaller count, such as $n - 1$.",
        "Check each against its definition: $n$ and $n - 1$ cancel only with their like.",
    ),
)


def _slips(*rules: Rule) -> tuple[Slip, ...]:
    return tuple(slip for rule in rules for slip in SLIPS if slip.rule is rule)


#: The slips in multiplying out and in splitting a sum, whose effect can cancel over the points.
IN_EXPANDING = _slips(_missing_cross_term, _square_of_difference)
IN_SPLITTING = _slips(_sum_of_products, _mean_of_products)
#: The slips that change one term, and so must show in the term that is found to be wrong.
IN_ONE_TERM = _slips(_lost_n, _mean_of_squares, _mean_of_products)


def recognised(
    working: Iterable[Basic],
    is_the_answer: Callable[[Basic], bool],
    notation: Notation,
    among: Iterable[Slip] = SLIPS,
) -> Iterator[Slip]:
    """Each slip that turns some line of the right working into the learner's answer."""
    lines = [in_course_symbols(line) for line in working]
    lines += [unfolded(line, MEAN_NAMES | FOLDED, notation=notation) for line in lines]
    for slip in among:
        versions = (
            v for line in dict.fromkeys(lines) for v in with_slip(line, slip.rule, notation)
        )
        if any(map(is_the_answer, versions)):
            yield slip


def with_slip(line: Basic, rule: Rule, notation: Notation) -> list[Basic]:
    """The line with the slip made in each one place, and then in every place."""
    once = list(islice(_in_one_place(line, rule, notation), _MOST_PLACES))
    if len(once) < 2:
        return once
    everywhere = _in_every_place(line, rule, notation)
    # If the slip only traded two things for each other, a wrong sign explains that better.
    traded = rule in (_mean_of_squares, _mean_of_products) and (
        free_names(everywhere) == free_names(line)
    )
    return once if traded else [*once, everywhere]


def _in_one_place(node: Basic, rule: Rule, notation: Notation) -> Iterator[Basic]:
    if isinstance(node, Expr):
        yield from rule(node, notation)
    if isinstance(node, Derivative) and rule in (_square_of_difference, _missing_cross_term):
        return  # Someone who is differentiating has lost a term, not squared wrongly.
    for place, part in enumerate(_parts(node)):
        for wrong in _in_one_place(part, rule, notation):
            yield rebuilt(node, [*node.args[:place], wrong, *node.args[place + 1 :]])


def _in_every_place(node: Basic, rule: Rule, notation: Notation) -> Basic:
    for wrong in rule(node, notation) if isinstance(node, Expr) else ():
        return wrong
    parts = [_in_every_place(part, rule, notation) for part in _parts(node)]
    return rebuilt(node, [*parts, *node.args[len(parts) :]]) if parts else node


def _parts(node: Basic) -> tuple[Basic, ...]:
    """The pieces in which a slip can be made: not indices, limits or exponents."""
    if isinstance(node, Sum | Derivative | Pow):
        return tuple(node.args[:1])
    return () if isinstance(node, Indexed | Symbol | Bar) else tuple(node.args)
