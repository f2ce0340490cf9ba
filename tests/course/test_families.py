"""Every family of the course, on a few seeds. FAMILY_SEEDS=200 tries that many."""

import json
import os
import re
from itertools import chain, islice

import pytest
from sympy import Tuple

from lesson_utils.algebra import BEST_LINE, compare, read
from lesson_utils.algebra.comparison import NoValueError
from lesson_utils.algebra.printing import as_typed
from lesson_utils.course.catalogue import lessons
from lesson_utils.exercises import Choice, Formula, Number
from lesson_utils.exercises.slips import SLIPS, with_slip
from lesson_utils.exercises.storing import restored

FAMILIES = {key: family for lesson in lessons() for key, family in lesson.families.items()}
SEEDS = [f"student {k}" for k in range(int(os.environ.get("FAMILY_SEEDS", "2")))]
#: What a formula looks like if it was filled in as text: 1x, 0x, + -3, x^1, or a slot left over.
UNTIDY = re.compile(r"(?<![\w.^{/])[01] [a-z\\(]|[-+] -|[-+] 0(?![.\d])|\^\{?[01]\b|<<|>>|zoo|nan")
each_family = pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)


def as_stored(exercise):
    return restored(json.loads(json.dumps(exercise.stored())))


def differs(member, formula):
    try:
        return member.setting.compare(formula, member.right).counterexample
    except NoValueError:  # The slip has made a divisor 0.
        return True


def wrong_answers(member, turn):
    """The model answer with each usual slip, from this one on, that changes its last line."""
    notation, right = member.setting.notation, member.right
    lines = member.model_answer().splitlines()
    slipped = (
        islice(with_slip(right, slip.rule, notation), 1) for slip in SLIPS[turn % len(SLIPS) :]
    )
    for wrong in chain.from_iterable(slipped):
        if differs(member, wrong):
            parts = wrong if isinstance(wrong, Tuple) else [wrong]
            ending = [as_typed(part, as_written=True, notation=notation) for part in parts]
            joint = "= " * lines[-1].startswith("=")
            yield "\n".join([*lines[: -len(parts)], joint + "\n".join(ending)])
    yield "\n".join(lines) + " + 1"


def test_twelve_lessons_have_two_families_that_vary_the_algebra():
    algebra = {
        lesson.number: sum(isinstance(f.template, Formula) for f in lesson.families.values())
        for lesson in lessons()
    }
    wanted = [f"{k:02}" for k in (*range(1, 11), 13, 14)]
    assert [number for number, count in algebra.items() if count >= 2] == wanted
    assert all(key.startswith(f"p{each.number}-") for each in lessons() for key in each.families)


@each_family
def test_the_key_passes_its_worked_solution_and_fails_slips(family):
    key = as_stored(family)
    for turn, seed in enumerate(SEEDS):
        member, marker = family.for_seed(seed), key.for_seed(seed)
        assert member.worked()  # It proves each step.
        assert marker.judge(member.model_answer()).correct, seed
        assert marker.judge("").status == "blank"
        if isinstance(member, Formula):
            # The first seed meets every slip, and the others take one each in turn.
            for wrong in islice(wrong_answers(member, turn), 1 if turn else None):
                assert marker.judge(wrong).status in ("wrong", "form"), (seed, wrong)
            for mistake in member.mistakes:
                wrong = member._typed(member.statement(mistake.answer))
                assert marker.judge(wrong).mistake == mistake.name, (seed, wrong)
        if isinstance(member, Number):
            for factor in (-1, 0, 1.1):
                assert not marker.judge(f"{factor * float(member.value()):.5f}").passed


@each_family
def test_a_sealed_family_poses_the_same_question(family):
    member, posed = family.for_seed("ada"), as_stored(family.sealed()).for_seed("ada")
    assert (posed.question(), posed.instruction()) == (member.question(), member.instruction())
    assert posed.judge(member.model_answer()).status == "recorded"


@each_family
def test_members_are_many_and_tidy(family):
    assert family.count() >= 2_000
    for seed in {*SEEDS, *map(str, range(10))}:
        member = family.for_seed(seed)
        shown = "\n".join([member.question(), *member.hints])
        formulas = [*re.findall(r"\$+([^$]+)\$+", shown), member.model_answer()]
        assert not any(map(UNTIDY.search, formulas)), (seed, formulas)
        assert "<<" not in shown


@each_family
def test_a_classmates_answer_earns_almost_nothing(family):
    members = [family.for_seed(seed) for seed in SEEDS]
    pairs = zip(members, members[1:] + members[:1], strict=True)
    credits = [mine.judge(theirs.model_answer()).credit for mine, theirs in pairs]
    assert sum(credits) < len(credits) / 20


def test_the_right_options_are_the_sums_that_the_prover_finds_to_be_0():
    for option in FAMILIES["p08-which-vanish"].for_seed("1").options:
        formula = read(option.text.strip("$"))
        assert bool(compare(formula, 0, given=BEST_LINE)) == option.correct


def test_no_choice_names_an_option_by_its_place():
    for exercise in (e for lesson in lessons() for e in lesson.exercises.values()):
        if isinstance(exercise, Choice):
            said = [*exercise.hints, exercise.explanation, exercise.takeaway, exercise.prompt]
            said += [text for option in exercise.options for text in (option.text, option.why)]
            place = r"\b(?:[Oo]ptions?|[Cc]hoices?) [A-G]\b|of the above|(?:first|last) option"
            assert not re.search(place, " ".join(said)), exercise.id
