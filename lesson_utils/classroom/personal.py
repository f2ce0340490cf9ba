"""Each student's own data. Only SHA-256 and exact arithmetic decide it, so it never varies."""

import hashlib
import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from lesson_utils.algebra.evaluator import UnsupportedError
from lesson_utils.algebra.means import data_values
from lesson_utils.algebra.samples import Sample, is_nonzero
from lesson_utils.errors import InputError
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.numbers import Number, Recipe
from lesson_utils.fitting.points import Points

Pairs = list[tuple[int, int]]
Kind = TypeVar("Kind", bound=Exercise)

#: With this many data sets, two of 200 students share one in fewer than one class in 100.
FEWEST_DATA_SETS = 2_000_000
_MOST_DRAWS = 200


def recipe_of(exercise: Exercise) -> Recipe | None:
    """The recipe, if each student gets this exercise with data of their own."""
    return exercise.personal if isinstance(exercise, Number) else None


def draw(recipe: Recipe, seed: str, suits: Callable[[Pairs], bool] = bool) -> Pairs:
    """The first points from this seed that are not degenerate and that ``suits`` accepts.

    >>> draw(Recipe(n=4), "hw1")
    [(3, 4), (8, 9), (15, 18), (17, 13)]
    """

    def pick(ends: tuple[int, int], label: str) -> int:
        digest = hashlib.sha256(f"{seed}\n{label}".encode(errors="replace")).digest()
        return ends[0] + int.from_bytes(digest) % (ends[1] - ends[0] + 1)

    for attempt in range(_MOST_DRAWS):
        pairs = sorted(
            (pick(recipe.x, f"{attempt} x {k}"), pick(recipe.y, f"{attempt} y {k}"))
            for k in range(recipe.n)
        )
        if _is_ordinary(pairs) and suits(pairs):
            return pairs
    raise InputError(
        f"{recipe} gives no data on which the answer is defined and not 0. Change one of them."
    )


def _is_ordinary(pairs: Pairs) -> bool:
    """No mean, slope, intercept or residual is 0. So x and y vary, and the fit is not perfect."""
    n, sum_x, sum_y = len(pairs), sum(x for x, _ in pairs), sum(y for _, y in pairs)
    rise = n * sum(x * y for x, y in pairs) - sum_x * sum_y
    run = n * sum(x * x for x, _ in pairs) - sum_x**2
    # The intercept and the residuals, each multiplied by n·run to stay whole.
    intercept = sum_y * run - sum_x * rise
    residuals = [n * (run * y - rise * x) - intercept for x, y in pairs]
    return all([sum_x, sum_y, rise, run, intercept, *residuals])


def seed_for(assignment: str, exercise_id: str, student: str) -> str:
    return f"{assignment}\n{exercise_id}\n{student}"


def personalised(exercise: Kind, assignment: str, student: str, private: bool = False) -> Kind:
    """The exercise as one student has it.

    A ``private`` answer cannot steer the draw, because the student's machine does not know it.
    """
    if not isinstance(exercise, Number) or exercise.personal is None:
        return exercise
    seed = seed_for(assignment, exercise.id, student)
    pairs = draw(exercise.personal, seed, lambda pairs: private or bool(value_on(exercise, pairs)))
    return replace(exercise, data=points_of(pairs))


def points_of(pairs: Pairs) -> Points:
    return Points([x for x, _ in pairs], [y for _, y in pairs])


def value_on(exercise: Number, pairs: Iterable[tuple[object, object]]) -> float | None:
    """The exercise's answer on these points, or None if it has none."""
    sample = Sample(0, {**exercise.given, **data_values(pairs)})
    try:
        value = sample.value(exercise.working()[-1])
    except (UnsupportedError, ZeroDivisionError):
        return None
    return float(value) if is_nonzero(value) else 0.0


def count_data_sets(recipe: Recipe) -> int:
    """How many different data sets a recipe allows.

    >>> count_data_sets(Recipe(n=2, x=(1, 2), y=(1, 1)))
    3
    """
    places = math.prod(max(last - first + 1, 0) for first, last in (recipe.x, recipe.y))
    return math.comb(places + recipe.n - 1, recipe.n) if places and recipe.n > 0 else 0
