"""Chains of steps that are proved before they are shown, so a wrong formula cannot be built."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from sympy import Basic, Derivative, Indexed, Mul, Ne, Pow, Symbol, Tuple

from lesson_utils.algebra.comparison import (
    Comparison,
    Statement,
    as_statement,
    compare,
    follows,
    scale_between,
)
from lesson_utils.algebra.layout import AlignedRow, aligned, boxed
from lesson_utils.algebra.meanings import Given
from lesson_utils.algebra.nodes import equation
from lesson_utils.algebra.notation import (
    COURSE,
    Notation,
    r_xy,
    s_x,
    s_y,
    var_x,
    var_y,
)
from lesson_utils.algebra.ordering import arranged
from lesson_utils.algebra.parser import read_strictly
from lesson_utils.algebra.printing import latex, plain
from lesson_utils.algebra.trees import free_names
from lesson_utils.algebra.vocabulary import with_names_in
from lesson_utils.errors import InputError


class StepError(InputError):
    """A step of a derivation does not follow from what stands before it."""


@dataclass(frozen=True)
class Step:
    """One line of a derivation, in the order in which it is shown, and its reason."""

    statement: Statement
    reason: str = ""

    @staticmethod
    def of(line: object, notation: Notation) -> "Step":
        """From a formula, or a (formula, reason) pair. A formula in text is kept as written."""
        formula, reason = _with_reason(line)
        if isinstance(formula, Step):
            return formula
        if isinstance(formula, str):
            return Step(as_statement(read_strictly(formula, notation)), reason)
        if isinstance(formula, list | tuple) and formula:
            parts = [Step.of(part, notation).statement for part in formula]
            return Step(as_statement(parts), reason)
        return Step(arranged(as_statement(formula), notation), reason)

    def rows(self) -> list[AlignedRow]:
        if not isinstance(self.statement, Tuple):
            return [AlignedRow(None, self.statement, self.reason)]
        first, *rest = (each.args for each in self.statement)
        opening = AlignedRow(first[0], first[1], self.reason, opens_a_system=bool(rest))
        return [opening, *(AlignedRow(*sides) for sides in rest)]


def _with_reason(line: Any) -> tuple[Any, str]:
    is_pair = isinstance(line, tuple) and len(line) == 2 and isinstance(line[1], str)
    return line if is_pair else (line, "")


def notation_of(
    lines: Sequence[object], notation: Notation, solved: Iterable[str] = ()
) -> Notation:
    """The notation, with the new names in an author's lines.

    If the lines solve for or differentiate by some names, those and ``solved`` are unknowns, and
    the other new names are constants. Otherwise every new name is an unknown.
    """
    formulas = [_with_reason(line)[0] for line in lines]
    parts = [p for f in formulas for p in (f if isinstance(f, list | tuple) else [f])]
    # A symbol that the author made is their own, even if it is spelled like the course's r or C.
    made = {name for part in parts if isinstance(part, Symbol) for name in free_names(part)}
    spelled = notation + Notation(unknowns=sorted(made - notation.symbols.keys()))
    spelled = with_names_in([part for part in parts if isinstance(part, str)], spelled)
    whole = Tuple(*(Step.of(line, spelled).statement for line in lines))
    columns = {entry.base.name for entry in whole.atoms(Indexed)} | set(spelled.columns)
    letters = (free_names(whole) | set(spelled.unknowns)) - columns - notation.symbols.keys()
    targets = {*solved, *(str(v) for d in whole.atoms(Derivative) for v in d.variables)}
    for line in whole:
        if isinstance(line, Tuple):
            targets |= {claim.lhs.name for claim in line if claim.lhs.is_Symbol}
    unknowns = letters & targets if targets else letters
    return notation + Notation(
        columns=sorted(columns - notation.symbols.keys()),
        unknowns=sorted(unknowns),
        constants=sorted(letters - unknowns),
    )


def given_in(given: Mapping[Any, Any] | None, notation: Notation) -> Given:
    """``given`` with its text read, as in {"y[i]": "2x[i]"}."""

    def formula(value: object) -> Any:
        is_text = isinstance(value, str | Step)
        return Step.of(value, notation).statement if is_text else value

    return {formula(name): formula(value) for name, value in (given or {}).items()}


def texts_in(given: Mapping[Any, Any] | None) -> list[object]:
    """The names and values in ``given`` that may bring in new names."""
    parts = (part for pair in (given or {}).items() for part in pair)
    return [part for part in parts if isinstance(part, str | Step | Symbol | Indexed)]


@dataclass(frozen=True, repr=False)
class Derivation:
    """Lines that have been checked, with what they assume. It shows as aligned formulas."""

    steps: tuple[Step, ...]
    notation: Notation
    conditions: tuple[Basic, ...] = ()
    boxed: bool = False

    def latex(self) -> str:
        rows = [row for step in self.steps for row in step.rows()]
        if rows[0].left is None:
            rows[:2] = [replace(rows[1], left=rows[0].right)]
        body = aligned(rows, self.notation)
        return boxed(body) if self.boxed else body

    def markdown(self) -> str:
        provided = " and ".join(
            f"${latex(c, as_written=isinstance(c, Ne), notation=self.notation)}$"
            for c in self.conditions
        )
        return f"$${self.latex()}$$" + (f"\n\nThis needs {provided}." if provided else "")

    def _repr_markdown_(self) -> str:
        return self.markdown()

    def __repr__(self) -> str:
        rows = [
            ("= " if place and not isinstance(step.statement, Tuple) else "")
            + plain(step.statement, as_written=True)
            + (f"    ({step.reason.replace('$', '')})" if step.reason else "")
            for place, step in enumerate(self.steps)
        ]
        return "\n".join(rows + [f"This needs {plain(needed)}." for needed in self.conditions])


@dataclass(frozen=True)
class Setting:
    """What the steps of one derivation may draw on."""

    notation: Notation = COURSE
    given: Given | None = None
    #: Equations that are known to hold.
    using: tuple[Basic, ...] = ()
    #: Equations that a learner has shown on the side. Leaning on one takes no move.
    lemmas: tuple[Basic, ...] = ()

    @staticmethod
    def of(
        lines: Sequence[object],
        notation: Notation,
        given: Mapping[Any, Any] | None,
        using: object,
        solved: Iterable[str] = (),
    ) -> "Setting":
        """From an author's arguments, any of which may be text."""
        facts = [] if using is None else [using]
        notation = notation_of([*lines, *facts, *texts_in(given)], notation, solved)
        known = Step.of(using, notation).statement if facts else Tuple()
        if not isinstance(known, Tuple):
            raise InputError("using takes equations, such as 'm = 2' or 'm = 2; b = 3'.")
        return Setting(notation, given_in(given, notation), tuple(known))

    def compare(self, a: Statement, b: Statement) -> Comparison:
        return compare(a, b, given=self.given, notation=self.notation)

    def step(self, before: Statement, after: Statement) -> Comparison:
        """Whether an expression equals the one before it, or equations follow from those before."""
        options: dict[str, Any] = {"given": self.given, "notation": self.notation}
        if isinstance(before, Tuple):
            return follows(Tuple(*dict.fromkeys([*before, *self.using])), after, **options)
        verdict = follows(before, after, **options)
        if verdict or not self.using:
            return verdict
        return follows(Tuple(*self.using), equation(before, after), **options)

    def worth_saying(self, conditions: Sequence[Basic], shown: Basic) -> tuple[Basic, ...]:
        """Each condition once, in the names of ``shown``, less those that ``given`` needs."""
        if not conditions:
            return ()
        values = (self.given or {}).values()
        known = [c for v in values for c in compare(v, v, notation=self.notation).conditions]
        news = [condition for condition in dict.fromkeys(conditions) if condition not in known]
        divisors: list[Basic] = [var_x, var_y] if shown.has(var_x, var_y, s_x, s_y, r_xy) else []
        bottoms = sorted((p.base for p in shown.atoms(Pow) if p.exp.is_negative), key=str)
        divisors += [factor for bottom in bottoms for factor in Mul.make_args(bottom)]
        divisors += [name for name in self.notation.definitions if isinstance(name, Symbol)]
        return tuple(self._in_terms_of(divisors, condition) for condition in news)

    def _in_terms_of(self, divisors: Sequence[Basic], condition: Basic) -> Basic:
        """The condition that something is not 0, said of the first divisor that is its multiple."""
        alike = (d for d in divisors if scale_between(d, condition.lhs, self.notation))
        divisor = next(alike, None) if isinstance(condition, Ne) else None
        return (
            arranged(condition, self.notation)
            if divisor is None
            else Ne(divisor, 0, evaluate=False)
        )

    def derivation(self, steps: Sequence[Step]) -> Derivation:
        """The steps as a `Derivation`, or a `StepError` at the first that does not follow."""
        conditions: list[Basic] = []
        for number, (before, after) in enumerate(pairwise(s.statement for s in steps), 1):
            conditions += _proved(self.step(before, after), f"Step {number}", after)
        shown = Tuple(*(step.statement for step in steps))
        return Derivation(tuple(steps), self.notation, self.worth_saying(conditions, shown))


def derivation(
    *lines: object,
    given: Mapping[Any, Any] | None = None,
    using: object = None,
    notation: Notation = COURSE,
) -> Derivation:
    """Check each step and show the chain, or raise `StepError` at the first that does not follow.

    After the first, a line is a (formula, reason) pair. An expression must equal the one before
    it, and an equation must follow from it. Either may draw on the equations in ``using``.

    >>> derivation("sum(x_i - x_bar)", ("sum(x_i) - n x_bar", "split"), ("0", "a mean"))
    total(x[i] - x_bar)
    = total(x[i]) - n*x_bar    (split)
    = 0    (a mean)
    """
    if len(lines) < 2:
        raise InputError("A derivation needs a first line and at least one step.")
    setting = Setting.of(lines, notation, given, using)
    return setting.derivation([Step.of(line, setting.notation) for line in lines])


def result(
    *equations: object,
    given: Mapping[Any, Any] | None = None,
    using: object = None,
    notation: Notation = COURSE,
) -> Derivation:
    """Show equations in a box, once each is proved: outright, or from the equations in ``using``.

    >>> result("sum(b) = nb")
    total(b) = n*b
    """
    setting = Setting.of(equations, notation, given, using)
    steps = tuple(Step.of(line, setting.notation) for line in equations)
    if not steps or not all(isinstance(step.statement, Tuple) for step in steps):
        raise InputError("A result is an equation, such as 'sum(x_i) = n x_bar'.")
    claims = Tuple(*(claim for step in steps for claim in step.statement))
    conditions: list[Basic] = []
    for claim in claims:
        conditions += _proved(setting.step(*claim.args), "The result", claim)
    return Derivation(steps, setting.notation, setting.worth_saying(conditions, claims), boxed=True)


def _proved(comparison: Comparison, name: str, claim: Basic) -> tuple[Basic, ...]:
    shown = plain(claim, as_written=True) if not comparison else ""
    if comparison.counterexample:
        raise StepError(f"{name} does not follow: {shown}. {comparison.counterexample}")
    if not comparison:
        raise StepError(f"{name} could not be proved: {shown}. Take a smaller step.")
    return comparison.conditions
