"""Works a question through as a teacher would: differentiate, expand, split, name, solve."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from sympy import (
    Add,
    Basic,
    Derivative,
    Dummy,
    Expr,
    Mul,
    Pow,
    S,
    Sum,
    Tuple,
    gcd_list,
)

from lesson_utils.algebra.comparison import Statement
from lesson_utils.algebra.derivations import Setting, Step
from lesson_utils.algebra.means import to_means
from lesson_utils.algebra.nodes import (
    added,
    difference,
    equation,
    evaluated,
    inverted,
    is_negative,
    multiplied,
    negated,
    raised,
    rebuilt,
    replace_each,
    summed,
)
from lesson_utils.algebra.notation import SSE, Bar, Mean, expected, i, n, variance
from lesson_utils.algebra.ordering import arranged
from lesson_utils.algebra.trees import free_names, unfolded_to_means
from lesson_utils.errors import InputError
from lesson_utils.exercises.forms import SOLVED_FOR, Demands
from lesson_utils.exercises.tidying import is_sum_over_points, tidied


def steps_from(line: Statement, forms: Sequence[str], setting: Setting) -> list[Step]:
    """The steps that take a line on to these forms. There are none if it has them already.

    >>> from lesson_utils.algebra import read
    >>> from lesson_utils.algebra.printing import as_typed
    >>> for step in steps_from(read("sum(x (x + 2))"), ["without sums"], Setting()):
    ...     print(as_typed(step.statement, as_written=True))
    sum(x_i^2 + 2 x_i)
    sum(x_i^2) + 2 sum(x_i)
    n x2_bar + 2 n x_bar
    """
    demands = Demands(tuple(forms), ("partial", "expected", "variance"), setting.notation)
    unknowns = [form.removeprefix(SOLVED_FOR) for form in forms if form.startswith(SOLVED_FOR)]
    steps: list[Step] = []
    if not demands.unmet(line):
        return steps
    for reason, move in _moves(line, forms, setting):
        after = tidied(_each_side(line, move))
        if evaluated(after) != evaluated(line):
            steps.append(Step(line := after, reason))
        if not demands.unmet(line):
            return steps
    if unknowns and isinstance(line, Tuple):
        steps += _solved(line, [setting.notation[name] for name in unknowns])
    if problem := demands.unmet(steps[-1].statement if steps else line):
        raise InputError(f"Write out more of the steps. Of the last one: {problem.plain}")
    return steps


def _moves(
    line: Statement, forms: Sequence[str], setting: Setting
) -> Iterator[tuple[str, Callable[[Expr], Expr]]]:
    def by_the_prover(side: Expr) -> Expr:
        return arranged(to_means(side, given=setting.given, notation=setting.notation))

    if line.has(expected, variance):
        yield r"the errors are independent, with mean 0 and variance $\sigma^2$", by_the_prover
        return
    yield "put in the meanings", partial(unfolded_to_means, notation=setting.notation)
    has_square = any(p.exp == 2 and p.base.is_Add for p in line.atoms(Pow)) or line.has(SSE)
    yield "the chain rule" if has_square else "differentiate", _differentiated
    if isinstance(line, Tuple) and all(each.rhs == 0 for each in line):
        yield "divide by a constant", partial(_without_constant, setting=setting)
    yield "multiply out", _multiplied_out
    yield "split the sum", _split
    if {"without sums", "in terms of the means"} & set(forms):
        yield "a sum is $n$ times a mean", _in_means
    yield "multiply out", _expanded


def _each_side(line: Statement, move: Callable[[Expr], Expr]) -> Statement:
    if isinstance(line, Tuple):
        return Tuple(*(equation(*map(move, each.args)) for each in line))
    return move(line)


def _at_each_sum(side: Expr, change: Callable[[Basic], Basic]) -> Basic:
    """The side with each sum or mean changed. A bar over plain columns counts as a name."""
    return replace_each(side, (Sum, Mean), lambda k: k if isinstance(k, Bar) else change(k))


def _differentiated(side: Expr) -> Expr:
    def worked_out(node: Derivative) -> Expr:
        result = _differentiated(node.expr)
        for unknown in node.variables:
            result = tidied(_derivative(result, unknown))
        return result

    return replace_each(side, (Derivative,), worked_out)


def _derivative(node: Expr, unknown: Expr) -> Expr:
    """By the rules for sums, products and powers, with each bracket left whole."""
    if str(unknown) not in free_names(node):
        return S.Zero
    inner = partial(_derivative, unknown=unknown)
    if isinstance(node, Sum | Mean):
        return rebuilt(node, [inner(node.args[0]), *node.args[1:]])
    if node.is_Add:
        return added(list(map(inner, node.args)))
    if node.is_Mul:
        parts = node.args
        places = range(len(parts))
        return added([multiplied([*parts[:k], inner(parts[k]), *parts[k + 1 :]]) for k in places])
    if node.is_Pow and node.exp.is_Number:
        return multiplied([node.exp, inner(node.base), raised(node.base, node.exp - 1)])
    return arranged(evaluated(node).diff(unknown))


def _without_constant(side: Expr, setting: Setting) -> Expr:
    """One side of an equation with 0, divided by the constant that each of its terms has."""
    if side == 0:
        return side
    terms = Add.make_args(side)
    insides = [term.function if isinstance(term, Sum) else term for term in terms]

    def is_constant(factor: Expr) -> bool:
        return bool(factor.is_Rational or str(factor) in setting.notation.constants)

    sizes = [Mul(*filter(is_constant, Mul.make_args(term))) for term in insides]
    lead = next((k for k, term in enumerate(terms) if isinstance(term, Sum)), 0)
    divisor = gcd_list([S.Zero, *sizes]) * (-1 if is_negative(insides[lead]) else 1)
    divided = [multiplied([term, inverted(divisor)]) for term in insides]
    pairs = zip(terms, divided, strict=True)
    return added([rebuilt(t, [new, *t.limits]) if isinstance(t, Sum) else new for t, new in pairs])


def _terms(node: Expr) -> list[Expr]:
    """The terms of a formula once it is multiplied out, in the order in which they arise."""
    if node.is_Add:
        return [term for part in node.args for term in _terms(part)]
    is_power = node.is_Pow and node.exp.is_Integer and node.exp > 1
    if not node.is_Mul and not is_power:
        return [node]
    products: list[list[Expr]] = [[]]
    for factor in [node.base] * int(node.exp) if is_power else node.args:
        products = [[*so_far, term] for so_far in products for term in _terms(factor)]
    return [arranged(evaluated(multiplied(product))) for product in products]


def _expanded(side: Expr) -> Expr:
    return tidied(added(_terms(side)))


def _multiplied_out(side: Expr) -> Expr:
    def inside(node: Basic) -> Basic:
        return rebuilt(node, [_expanded(node.args[0]), *node.args[1:]])

    return _at_each_sum(side, inside)


def _split(side: Expr) -> Expr:
    def one_sum(term: Expr, node: Basic) -> Expr:
        factors = Mul.make_args(term)
        varying = [factor for factor in factors if i.name in free_names(factor)]
        total = (Mean if isinstance(node, Mean) else summed)(multiplied(varying))
        return multiplied([*(factor for factor in factors if factor not in varying), total])

    def several(node: Basic) -> Basic:
        if isinstance(node, Sum) and not is_sum_over_points(node):
            return node
        return added([one_sum(term, node) for term in Add.make_args(node.args[0])])

    return _at_each_sum(side, several)


def _in_means(side: Expr) -> Expr:
    return _expanded(tidied(replace_each(side, (Sum,), lambda node: n * Mean(node.function))))


def _solved(system: Tuple, unknowns: Sequence[Expr]) -> list[Step]:
    """Solves one linear equation; or two, by elimination."""
    if len(system) != len(unknowns) or len(system) > 2:
        raise InputError("Write out the steps. Only one or two equations are solved for you.")
    rows = [_coefficients(each, unknowns) for each in system]
    gathered = [equation(_combined(row[:-1], unknowns), row[-1]) for row in rows]
    steps = [Step(Tuple(*gathered), "rearrange")]
    if len(rows) == 1:
        value = multiplied([rows[0][1], inverted(rows[0][0])])
        return [*steps, Step(Tuple(equation(unknowns[0], value)), "divide")]
    (first, second), ((a, b, p), (c, d, q)) = unknowns, rows
    scale, rest = (_combined([u, negated(v)], [d, b]) for u, v in ((a, c), (p, q)))
    alone = equation(multiplied([first, scale]), rest)
    other = multiplied([added([q, negated(multiplied([first, c]))]), inverted(d)])
    values = [equation(first, multiplied([rest, inverted(scale)])), equation(second, other)]
    return [
        *steps,
        Step(Tuple(alone, gathered[1]), "eliminate"),
        Step(Tuple(*values), "divide"),
    ]


def _combined(sizes: Sequence[Expr], things: Sequence[Expr]) -> Expr:
    return added([multiplied([thing, size]) for size, thing in zip(sizes, things, strict=True)])


def _coefficients(claim: Basic, unknowns: Sequence[Expr]) -> list[Expr]:
    """What multiplies each unknown, and then the right side, with no factor common to them all."""
    terms = Add.make_args(_expanded(difference(claim)))
    opaque = {node: Dummy() for term in terms for node in term.atoms(Sum, Mean)}
    common = gcd_list([evaluated(term.xreplace(opaque)) for term in terms])
    divisor = common.xreplace(dict.fromkeys([*unknowns, *opaque.values()], S.One))
    groups: list[list[Expr]] = [[] for _ in range(len(unknowns) + 1)]
    for term in terms:
        place = next((k for k, each in enumerate(unknowns) if term.has(each)), len(unknowns))
        taken = [*unknowns, S.NegativeOne][place]
        groups[place].append(tidied(multiplied([term, inverted(divisor), inverted(taken)])))
    if not groups[0] or any(term.has(*unknowns) for group in groups for term in group):
        raise InputError("Write out the steps. Only linear equations are solved for you.")
    sign = S.NegativeOne if is_negative(groups[0][0]) else S.One
    signed = ([tidied(multiplied([sign, term])) for term in group] for group in groups)
    return [added(sorted(group, key=is_negative)) for group in signed]
