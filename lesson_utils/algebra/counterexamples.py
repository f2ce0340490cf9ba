"""Tries a claim on small data sets, to find one that refutes it, or one where it is defined."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from flint import fmpq
from sympy import Expr

from lesson_utils.algebra.evaluator import NotRealError
from lesson_utils.algebra.limits import MAX_STEPS
from lesson_utils.algebra.notation import n
from lesson_utils.algebra.samples import Key, Number, Sample, as_sympy, is_nonzero
from lesson_utils.algebra.solutions import NO_VALUE, System, candidates, gaps, holds

#: A float stands for a value that is irrational.
Shown: TypeAlias = Fraction | float


@dataclass(frozen=True)
class Counterexample:
    """Columns of data and other values, and what each side comes to on them.

    For equations, ``left`` and ``right`` say whether each side holds. If an expected value was
    taken, ``errors`` holds the values that each error takes, with their chances.
    """

    columns: Mapping[str, tuple[Shown, ...]]
    values: Mapping[str, Shown]
    left: Expr | bool
    right: Expr | bool
    errors: tuple[tuple[Shown, Shown], ...] = ()

    @property
    def x(self) -> tuple[Shown, ...]:
        return self.columns.get("x", ())

    @property
    def y(self) -> tuple[Shown, ...]:
        return self.columns.get("y", ())

    @property
    def setting(self) -> str:
        """The values in words, such as "x = 1, 2, 6; m = 2"."""
        return self._setting(str)

    def _setting(self, write: Callable[[str], str]) -> str:
        lists = {k: (v,) for k, v in self.values.items() if k != n.name or not self.columns}
        parts = [
            f"{write(name)} = {', '.join(map(_in_words, values))}"
            for name, values in (*self.columns.items(), *lists.items())
        ]
        chances = [f"{_in_words(value)} with chance {chance}" for value, chance in self.errors]
        return "; ".join(parts + (["each error " + " or ".join(chances)] if chances else []))

    def in_words(self, write: Callable[[str], str] = str) -> str:
        """One sentence, in which ``write`` spells each name."""
        opening = f"With {setting}, the" if (setting := self._setting(write)) else "The"
        return f"{opening} first {outcome(self.left)} and the second {outcome(self.right)}."

    def __str__(self) -> str:
        return self.in_words()


def outcome(side: Expr | bool) -> str:
    """What one side of a counterexample does, in words."""
    if isinstance(side, bool):
        return "holds" if side else "does not hold"
    return f"comes to {side if side.is_Rational else _in_words(float(side))}"


def _in_words(value: Shown) -> str:
    return f"about {value:.6g}" if isinstance(value, float) else str(value)


class Trial(NamedTuple):
    """What one sample says of a claim. It is "silent" if the premises do not hold on it."""

    finding: Literal["agrees", "refutes", "undefined", "silent"]
    #: The sample, if it refutes the claim, or satisfies premises whose conclusion is undefined.
    example: Counterexample | None = None


def on_expressions(a: Expr, b: Expr, samples: Iterable[Sample]) -> Iterator[Trial]:
    """Evaluate both expressions on each sample."""
    for sample in _within_budget(samples):
        with suppress(*NO_VALUE):
            try:
                left, right = sample.value(a), sample.value(b)
            except (ZeroDivisionError, NotRealError):
                yield Trial("undefined")
                continue
            if is_nonzero(left - right):
                yield Trial("refutes", _described(sample, as_sympy(left), as_sympy(right)))
            else:
                yield Trial("undefined" if sample.is_borderline else "agrees")


def on_equations(
    a: System, b: System, samples: Iterable[Sample], one_way: bool, divisors: Sequence[Expr] = ()
) -> Iterator[Trial]:
    """Solve the first system and evaluate the second; unless ``one_way``, the reverse as well.

    The claim counts as undefined where one of the ``divisors`` is 0.
    """
    directions = [(a, b, True)] if one_way else [(a, b, True), (b, a, False)]
    for sample in _within_budget(samples):
        fixed = set(sample.chosen)
        for premises, conclusions, first in directions:
            for candidate in candidates(premises, sample, fixed):
                with suppress(*NO_VALUE):
                    yield _implication(premises, conclusions, candidate, first, divisors)


def _implication(
    premises: System, conclusions: System, sample: Sample, first: bool, divisors: Sequence[Expr]
) -> Trial:
    try:
        # An irrational solution is only near. It can leave a claim undefined, but not refute it.
        near = not any(
            abs(gap) > (0 if isinstance(gap, fmpq) else 1e-9) for gap in gaps(premises, sample)
        )
    except (ZeroDivisionError, NotRealError):
        return Trial("silent")
    if not near:
        return Trial("silent")
    try:
        finding = "refutes" if any(map(is_nonzero, gaps(conclusions, sample))) else "agrees"
    except (ZeroDivisionError, NotRealError):
        finding = "undefined"
    if finding == "agrees":
        return Trial(
            "agrees" if all(is_nonzero(sample.value(d)) for d in divisors) else "undefined"
        )
    example = _described(sample, first, not first) if holds(premises, sample) else None
    return (
        Trial("undefined", example)
        if finding == "undefined"
        else Trial("refutes" if example else "silent", example)
    )


def obeying(constraints: System, samples: Iterable[Sample]) -> Iterator[Sample]:
    """The samples that can be changed to obey some constraints, so changed."""
    for sample in _within_budget(samples):
        for candidate in candidates(constraints, sample):
            with suppress(*NO_VALUE):
                if holds(constraints, candidate):
                    yield candidate
                    break


def _within_budget(samples: Iterable[Sample]) -> Iterator[Sample]:
    steps = 0
    for sample in samples:
        yield sample
        steps += sum(each.steps for each in {sample, *sample.copies})
        if steps > 2 * MAX_STEPS:
            break


def _described(sample: Sample, left: Expr | bool, right: Expr | bool) -> Counterexample:
    notation = sample.meanings.notation
    order = (*notation.all_columns, *notation.all_unknowns)

    def rank(name: str) -> tuple[int, str]:
        return order.index(name) if name in order else len(order), name

    keys = [key for key in (*sample.chosen, *sample.implied) if not isinstance(key, str)]
    places = range(1, int(sample.symbol(n.name)) + 1 if keys else 0)
    columns = {
        name: tuple(_shown(sample.point_value(name, fmpq(place))) for place in places)
        for name in sorted({name for name, place in keys if place in places}, key=rank)
    }
    known: dict[Key, Number] = sample.chosen | sample.implied
    values = {
        key if isinstance(key, str) else f"{key[0]}[{key[1]}]": _shown(value)
        for key, value in known.items()
        if isinstance(key, str) or key[1] not in places
    }
    errors = tuple((_shown(value), _shown(chance)) for value, chance in sample.errors)
    return Counterexample(
        columns, {k: values[k] for k in sorted(values, key=rank)}, left, right, errors
    )


def _shown(value: Number) -> Shown:
    return Fraction(int(value.p), int(value.q)) if isinstance(value, fmpq) else float(value)
