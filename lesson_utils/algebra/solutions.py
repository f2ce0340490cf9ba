"""Changes a few values of a sample, so that some equations may hold on it."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, islice
from typing import Any, TypeAlias

from flint import fmpq, fmpq_mat
from sympy import Expr

from lesson_utils.algebra.evaluator import UnsupportedError
from lesson_utils.algebra.limits import TooLargeError
from lesson_utils.algebra.samples import Key, Number, Sample

#: Pairs of expressions that are equal.
System: TypeAlias = Sequence[tuple[Expr, Expr]]
NO_VALUE = (ZeroDivisionError, UnsupportedError, TooLargeError)


def gaps(system: System, sample: Sample) -> list[Number]:
    """Each left side less its right side."""
    return [sample.value(left) - sample.value(right) for left, right in system]


def holds(system: System, sample: Sample) -> bool:
    """Whether every equation certainly holds."""
    return all(gap == 0 for gap in gaps(system, sample))


def candidates(system: System, sample: Sample, fixed: Collection[Key] = ()) -> Iterator[Sample]:
    """The sample, then copies in which some symbols, or one column, may solve the system.

    The values in ``fixed`` stay. The caller checks each candidate.
    """
    yield sample
    probe = sample.changed({})
    probe.chosen = {}
    with suppress(*NO_VALUE):
        gaps(system, probe)
    sample = sample.changed(probe.chosen | sample.chosen)
    free = [key for key in probe.chosen if key not in probe.indices and key not in fixed]
    constants = sample.meanings.notation.constants
    symbols = sorted((k for k in free if isinstance(k, str)), key=lambda k: (k in constants, k))
    entries = sorted(key for key in free if not isinstance(key, str))
    groups: list[Sequence[Key]] = [
        *islice(combinations(symbols, min(len(system), len(symbols))), 4)
    ]
    for column in dict.fromkeys(name for name, _ in entries):
        groups.append([*symbols[: len(system) - 1], *(key for key in entries if key[0] == column)])
    for keys in filter(None, groups):
        with suppress(*NO_VALUE):
            yield _solved(system, keys, sample)
    for key in free[:2] if len(system) == 1 else ():
        with suppress(*NO_VALUE):
            yield from _quadratic_roots(system, key, sample)


def _gaps_after(system: System, sample: Sample, key: Key, step: int) -> list[Number]:
    return gaps(system, sample.changed({key: sample.chosen[key] + step}))


def _solved(system: System, keys: Sequence[Key], sample: Sample) -> Sample:
    here = gaps(system, sample)
    moved = [_gaps_after(system, sample, key, 1) for key in keys]
    rows = [[column[k] - gap for column in moved] + [gap] for k, gap in enumerate(here)]
    matrix: Any = fmpq_mat([[_near(entry) for entry in row] for row in rows])
    changes = {}
    for *row, gap in matrix.rref()[0].tolist():
        if 1 in row:
            key = keys[row.index(1)]
            changes[key] = sample.chosen[key] - gap
    return sample.changed(changes)


def _quadratic_roots(system: System, key: Key, sample: Sample) -> Iterator[Sample]:
    below, here, above = (_near(_gaps_after(system, sample, key, step)[0]) for step in (-1, 0, 1))
    curvature, slope = above + below - 2 * here, (above - below) / 2
    root = sample.changed({}).root(slope**2 - 2 * curvature * here)
    for side in (root, -root) if curvature and isinstance(root, fmpq) else ():
        yield sample.changed({key: sample.chosen[key] + (side - slope) / curvature})


def _near(value: Number) -> Number:
    """A fraction as it is, and an interval as a fraction that is close to it."""
    try:
        return value if isinstance(value, fmpq) else fmpq(*float(value).as_integer_ratio())
    except (OverflowError, ValueError):
        raise UnsupportedError from None
