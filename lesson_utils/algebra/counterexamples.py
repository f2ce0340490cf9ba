"""Looks for a small data set on which two expressions, or two systems of equations, differ."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, islice
from typing import Any

from flint import fmpq, fmpq_mat
from sympy import Eq, Expr

from lesson_utils.algebra.evaluator import UnsupportedError
from lesson_utils.algebra.limits import MAX_STEPS, TooLargeError
from lesson_utils.algebra.samples import Number, Sample, as_sympy, is_nonzero

_UNDEFINED = (ZeroDivisionError, UnsupportedError, TooLargeError)
_MAX_SOLVES = 600


@dataclass(frozen=True)
class Counterexample:
    """Data and other values, and what each side comes to on them.

    For equations, ``left`` and ``right`` say whether each side holds.
    """

    x: tuple[Fraction, ...]
    y: tuple[Fraction, ...]
    values: Mapping[str, Fraction]
    left: Expr | bool
    right: Expr | bool

    @property
    def setting(self) -> str:
        """The values in words, such as "x = 1, 2, 6 and m = 2"."""
        parts = [
            f"{name} = {', '.join(map(str, column))}"
            for name, column in (("x", self.x), ("y", self.y))
            if column
        ]
        shown = {k: v for k, v in self.values.items() if k != "n" or not parts}
        return "; ".join(parts + [f"{name} = {value}" for name, value in shown.items()])

    def __str__(self) -> str:
        left, right = outcome(self.left), outcome(self.right)
        opening = f"With {self.setting}, the" if self.setting else "The"
        return f"{opening} first {left} and the second {right}."


def outcome(side: Expr | bool) -> str:
    """What one side of a counterexample does, in words."""
    if isinstance(side, bool):
        return "holds" if side else "does not hold"
    return f"comes to {side}" if side.is_Rational else f"comes to about {float(side):.6g}"


def for_expressions(a: Expr, b: Expr, samples: Iterable[Sample]) -> Counterexample | None:
    """The first sample on which both expressions are defined and their values differ."""
    steps = 0
    for sample in samples:
        with suppress(*_UNDEFINED):
            left, right = sample.value(a), sample.value(b)
            if is_nonzero(left - right):
                return _described(sample, as_sympy(left), as_sympy(right))
        if (steps := steps + sample.steps) > 3 * MAX_STEPS:
            break
    return None


def for_equations(
    a: Sequence[Eq], b: Sequence[Eq], samples: Iterable[Sample], one_way: bool = False
) -> Counterexample | None:
    """Values that satisfy one system and not the other; only the first, if ``one_way``."""
    directions = [(a, b, True)] if one_way else [(a, b, True), (b, a, False)]
    attempts = (
        (candidate, holding, failing, first_holds)
        for sample in samples
        for holding, failing, first_holds in directions
        for candidate in _solutions(holding, failing, sample)
    )
    steps = 0
    for sample, holding, failing, first_holds in islice(attempts, _MAX_SOLVES):
        with suppress(*_UNDEFINED):
            holds = all(isinstance(gap, fmpq) and gap == 0 for gap in _gaps(holding, sample))
            if holds and any(map(is_nonzero, _gaps(failing, sample))):
                return _described(sample, first_holds, not first_holds)
        if (steps := steps + sample.steps) > 2 * MAX_STEPS:
            break
    return None


def _gaps(system: Sequence[Eq], sample: Sample) -> list[Number]:
    return [sample.value(equation.lhs) - sample.value(equation.rhs) for equation in system]


def _solutions(system: Sequence[Eq], other: Sequence[Eq], sample: Sample) -> Iterator[Sample]:
    """The sample, then copies with some values changed so that the system may hold."""
    yield sample
    with suppress(*_UNDEFINED):
        _gaps([*system, *other], sample)
    names = [name for name in sample.chosen if name not in ("n", "i", "j")]
    names.sort(key=lambda name: ("[" in name, name))
    for unknowns in islice(combinations(names, min(len(system), len(names))), 4):
        with suppress(*_UNDEFINED):
            yield _solved(lambda changed: _gaps(system, changed), unknowns, sample)


def _solved(gaps: Callable[[Sample], list[Number]], names: Sequence[str], sample: Sample) -> Sample:
    """Solve as if the gaps were linear in the named values. The caller checks the result."""
    here = gaps(sample)
    moved = [gaps(sample.changed({name: sample.chosen[name] + 1})) for name in names]
    rows = [[column[k] - gap for column in moved] + [gap] for k, gap in enumerate(here)]
    if not all(isinstance(entry, fmpq) for row in rows for entry in row):
        raise UnsupportedError
    matrix: Any = fmpq_mat(rows)
    changes = {}
    for *row, gap in matrix.rref()[0].tolist():
        if 1 in row:
            name = names[row.index(1)]
            changes[name] = sample.chosen[name] - gap
    return sample.changed(changes)


def _described(sample: Sample, left: Expr | bool, right: Expr | bool) -> Counterexample:
    size = int(sample.symbol("n")) if any("[" in name for name in sample.chosen) else 0
    columns = [
        [f"{name}[{place}]" for place in range(1, size + 1)]
        if any(key.startswith(f"{name}[") for key in sample.chosen)
        else []
        for name in "xy"
    ]
    x, y = (tuple(Fraction(str(sample.unknown(key))) for key in keys) for keys in columns)
    others = sorted(set(sample.chosen).difference(*columns), key=lambda name: (name != "m", name))
    values = {name: Fraction(str(sample.chosen[name])) for name in others}
    return Counterexample(x, y, values, left, right)
