"""Chains of steps that are proved before they are shown, so a wrong formula cannot be built."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from sympy import Basic, Ne, Tuple

from lesson_utils.algebra.comparison import Comparison, Statement, as_statement, compare, follows
from lesson_utils.algebra.evaluator import Given
from lesson_utils.algebra.layout import Row, aligned, boxed
from lesson_utils.algebra.notation import DEFINITIONS, r_xy, s_x, s_y, var_x, var_y
from lesson_utils.algebra.printing import latex, plain
from lesson_utils.algebra.written import written
from lesson_utils.errors import InputError


class StepError(InputError):
    """A step of a derivation does not follow from what stands before it."""


@dataclass(frozen=True)
class Line:
    """One line of a derivation, its reason, and whether its order of terms is the author's."""

    statement: Statement
    reason: str = ""
    as_written: bool = False

    @staticmethod
    def of(line: object) -> "Line":
        """From a formula, or a (formula, reason) pair. A formula in text is shown as written."""
        if isinstance(line, Line):
            return line
        is_pair = isinstance(line, tuple) and len(line) == 2 and isinstance(line[1], str)
        formula, reason = line if isinstance(line, tuple) and is_pair else (line, "")
        if isinstance(formula, str):
            return Line(written(formula), reason, as_written=True)
        return Line(as_statement(formula), reason)

    def rows(self) -> list[Row]:
        def typeset(side: Basic) -> str:
            return latex(side, as_written=self.as_written)

        if not isinstance(self.statement, Tuple):
            return [Row("", typeset(self.statement), self.reason)]
        first, *rest = ((typeset(e.lhs), typeset(e.rhs)) for e in self.statement)
        return [Row(*first, self.reason, opens_a_system=bool(rest)), *(Row(*r) for r in rest)]


@dataclass(frozen=True, repr=False)
class Derivation:
    """Lines that have been checked, with what they assume. It shows as aligned formulas."""

    lines: tuple[Line, ...]
    conditions: tuple[Basic, ...] = ()
    boxed: bool = False

    def latex(self) -> str:
        rows = [row for line in self.lines for row in line.rows()]
        if not rows[0].left:
            rows[:2] = [Row(rows[0].right, rows[1].right, rows[1].reason)]
        return boxed(aligned(rows)) if self.boxed else aligned(rows)

    def markdown(self) -> str:
        provided = " and ".join(f"${latex(condition)}$" for condition in self.conditions)
        return f"$${self.latex()}$$" + (f"\n\nThis needs {provided}." if provided else "")

    def _repr_markdown_(self) -> str:
        return self.markdown()

    def __repr__(self) -> str:
        rows = [
            ("= " if place and not isinstance(line.statement, Tuple) else "")
            + plain(line.statement)
            + (f"    ({without_latex(line.reason)})" if line.reason else "")
            for place, line in enumerate(self.lines)
        ]
        return "\n".join(rows + [f"This needs {plain(needed)}." for needed in self.conditions])


def derivation(*lines: object, given: Given | None = None, using: object = None) -> Derivation:
    """Check each step and show the chain, or raise `StepError` at the first that does not follow.

    After the first, a line is a (formula, reason) pair. An expression must equal the one before
    it. An equation must follow from the one before it and those in ``using``.

    >>> derivation("total(x[i] - x_bar)", ("total(x[i]) - n*x_bar", "split"), ("0", "a mean"))
    Sum(x[i] - x_bar, (i, 1, n))
    = Sum(x[i], (i, 1, n)) - n*x_bar    (split)
    = 0    (a mean)
    """
    if len(lines) < 2:
        raise InputError("A derivation needs a first line and at least one step.")
    chain = tuple(map(Line.of, lines))
    conditions: list[Basic] = []
    for number, (before, after) in enumerate(pairwise(line.statement for line in chain), 1):
        premises = Tuple(*before, *Line.of(using).statement) if using else before
        conditions += _proved(follows(premises, after, given=given), f"Step {number}", after)
    return Derivation(chain, worth_saying(conditions, chain, given))


def result(*equations: object, given: Given | None = None, using: object = None) -> Derivation:
    """Show equations in a box, once each is proved: outright, or from the equations in ``using``.

    >>> result("total(b) = n*b")
    Sum(b, (i, 1, n)) = b*n
    """
    chain = tuple(map(Line.of, equations))
    conditions: list[Basic] = []
    for equation in (equation for line in chain for equation in line.statement):
        if using:
            verdict = follows(Line.of(using).statement, equation, given=given)
        else:
            verdict = compare(equation.lhs, equation.rhs, given=given)
        conditions += _proved(verdict, "The result", equation)
    return Derivation(chain, worth_saying(conditions, chain, given), boxed=True)


def _proved(comparison: Comparison, name: str, claim: Basic) -> tuple[Basic, ...]:
    if comparison.counterexample:
        raise StepError(f"{name} does not follow: {plain(claim)}. {comparison.counterexample}")
    if not comparison:
        raise StepError(f"{name} could not be proved: {plain(claim)}. Take a smaller step.")
    return comparison.conditions


def worth_saying(
    conditions: Sequence[Basic], lines: Sequence[Line], given: Given | None
) -> tuple[Basic, ...]:
    """Each condition once, in the lines' own names, without those that ``given`` itself needs."""
    if not conditions:
        return ()
    known = [c for value in (given or {}).values() for c in compare(value, value).conditions]
    news = [condition for condition in dict.fromkeys(conditions) if condition not in known]
    if any(line.statement.has(var_x, var_y, s_x, s_y, r_xy) for line in lines):
        names = {DEFINITIONS[variance.name]: variance for variance in (var_x, var_y)}
        news = [Ne(names[c.lhs], 0, evaluate=False) if c.lhs in names else c for c in news]
    return tuple(news)


def without_latex(text: str) -> str:
    r"""Prose whose $maths$ is rewritten in the names that a learner types.

    >>> without_latex(r"Divide by $2n$, and use $\bar{x}^2$ and $\overline{x^2}$.")
    'Divide by 2n, and use x_bar^2 and x2_bar.'
    """
    text = re.sub(r"\\(?:bar|overline)\{(\w+)\^?(2?)\}", r"\1\2_bar", text)
    text = re.sub(r"\\hat\{(\w)\}", r"\1_hat", text)
    text = re.sub(r"\\(?:mathrm|text)\{([^{}]*)\}", r"\1", text)
    text = re.sub(r"\\[td]?frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1)/(\2)", text)
    text = re.sub(r"\\(left|right|bigl|bigr)|\$", "", text).replace(r"\,", " ")
    return re.sub(r"\\([a-z]+)", lambda word: _SIGNS.get(word[1], word[1]), text)


_SIGNS = {"sum": "Σ", "partial": "∂", "ne": "≠", "ge": "≥", "le": "≤", "cdot": "·", "times": "×"}
