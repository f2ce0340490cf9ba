"""Changes one term of a right answer by machine, and says which term that was."""

from typing import NamedTuple

from sympy import Add, Basic, Derivative, Indexed, Mul, Pow, S, Sum

from lesson_utils.algebra import x2_bar, x_bar, xy_bar, y2_bar, y_bar
from lesson_utils.algebra.nodes import added, multiplied, negated, rebuilt
from lesson_utils.algebra.notation import Bar

SWAPS = {
    x_bar: [y_bar],
    y_bar: [x_bar],
    x2_bar: [x_bar**2, xy_bar],
    y2_bar: [y_bar**2, x2_bar],
    xy_bar: [multiplied([x_bar, y_bar]), x2_bar],
}


class Mutant(NamedTuple):
    formula: Basic
    #: The piece that is now wrong, or None if one was dropped.
    changed: Basic | None


def mutants(formula):
    """The formula with a wrong sign, a wrong factor, a dropped term or one mean for another."""
    for wrong in SWAPS.get(formula, ()):
        yield Mutant(wrong, wrong)
    if isinstance(formula, Add):
        for place, term in enumerate(formula.args):
            before, after = formula.args[:place], formula.args[place + 1 :]
            yield Mutant(added([*before, *after]), None)
            for wrong in (negated(term), multiplied([S(3), *Mul.make_args(term)])):
                yield Mutant(added([*before, wrong, *after]), wrong)
    parts = () if isinstance(formula, Indexed | Bar | Derivative) else formula.args
    for place, part in enumerate(parts[:1] if isinstance(formula, Sum | Pow) else parts):
        for wrong, changed in mutants(part):
            others = formula.args
            yield Mutant(rebuilt(formula, [*others[:place], wrong, *others[place + 1 :]]), changed)
