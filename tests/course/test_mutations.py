"""Right answers, changed in one term, are refused; and the term that is blamed is that term."""

import random
from functools import cache

import pytest
from sympy import Tuple

from lesson_utils.algebra.nodes import evaluated
from lesson_utils.algebra.notation import COURSE
from lesson_utils.algebra.printing import as_typed
from lesson_utils.exercises import Equation, Formula, Steps
from tests import exact
from tests.course.mutants import mutants
from tests.learner import EXERCISES, of_kind

KEYS = of_kind(Equation, Formula, Steps)
MOST_A_LINE = 4


def typed(line, exercise):
    equations = line if isinstance(line, Tuple) else [line]
    notation = exercise.setting.notation
    return "\n".join(as_typed(each, as_written=True, notation=notation) for each in equations)


def mutated(key):
    """Each right line, uncollected ones too, with a mutant of it and the text to type."""
    exercise, found = EXERCISES[key], []
    working = exercise.working()
    is_steps = isinstance(exercise, Steps)
    for place, line in enumerate(working):
        if isinstance(line, Tuple) != isinstance(exercise.right, Tuple):
            continue
        if (is_steps and place == 0) or not (
            is_steps or exercise.judge(typed(line, exercise)).correct
        ):
            continue
        above = [typed(each, exercise) for each in working[1:place]] if is_steps else []
        every = list(mutants(line))
        for mutant in random.Random(key).sample(every, min(len(every), MOST_A_LINE)):
            text = "\n\n".join([*above, typed(mutant.formula, exercise)])
            text = text.replace("\n\n", "\n" if isinstance(line, Tuple) else "\n= ")
            found.append((line, mutant, text))
    return found


@cache
def trials(key):
    return [(line, mutant, EXERCISES[key].judge(text)) for line, mutant, text in mutated(key)]


def shape(formula):
    """A formula apart from its sign, since a term is shown on the side where it was written."""
    return {evaluated(formula), -evaluated(formula)}


def holds(whole, piece):
    return bool(shape(whole) & shape(piece)) or any(holds(part, piece) for part in parts_of(whole))


def parts_of(formula):
    return [part for part in formula.args if hasattr(part, "as_coeff_Mul")]


@pytest.mark.parametrize("key", KEYS)
def test_the_term_that_is_blamed_is_the_term_that_was_changed(key):
    for _, mutant, feedback in trials(key):
        blamed = [
            p for each in feedback.blamed for p in (each.args if each.is_Equality else [each])
        ]
        if blamed and mutant.changed is not None:
            changed = mutant.changed
            is_fair = any(
                holds(p, changed) or holds(changed, p) or covers(p, changed) for p in blamed
            )
            assert is_fair, f"{changed} was changed. {feedback}"


def covers(term, changed):
    """A product that was put in place of one factor is read back as part of a longer product."""
    return changed.is_Mul and all(holds(term, factor) for factor in changed.args)


@pytest.mark.parametrize("key", KEYS)
def test_no_mutant_that_changes_the_value_is_accepted(key):
    setting = EXERCISES[key].setting
    for line, mutant, feedback in trials(key):
        if feedback.correct:
            assert setting.compare(line, mutant.formula), feedback
            if not isinstance(line, Tuple) and not setting.given and setting.notation == COURSE:
                values = exact.with_named_quantities(exact.random_values(key, 4))
                assert not exact.differ(evaluated(line), evaluated(mutant.formula), values)


def test_most_get_a_diagnosis():
    refused = [f for key in KEYS for _, _, f in trials(key) if f.status == "wrong"]
    diagnosed = sum(bool(feedback.mistake) for feedback in refused)
    located = sum(bool(feedback.blamed) for feedback in refused)
    print(f"Of {len(refused)} refused mutants, {diagnosed} are diagnosed and {located} located")
    assert len(refused) > 200
    assert diagnosed >= 0.85 * len(refused)
    assert located >= 0.5 * len(refused)
