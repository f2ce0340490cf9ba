"""What an author can do with a `Family`, and the data that a `Recipe` draws."""

import json
from pathlib import Path
from statistics import correlation

import pytest

from lesson_utils import InputError
from lesson_utils.algebra import compare, read
from lesson_utils.algebra.printing import as_typed
from lesson_utils.exercises import Choice, Family, Formula, Number, Option, Recipe, Steps, Written
from lesson_utils.exercises.storing import restored
from lesson_utils.exercises.tidying import tidied

LOSS = "sum(g (h - a t - p c)^2)"
WEIGHTED = Family(
    Steps(
        id="weighted",
        prompt=f"Minimise <<{LOSS}>>.",
        uses="a, c, g_i, h_i, t_i, sum",
        steps=(f"partial({LOSS}, a) = 0; partial({LOSS}, c) = 0",),
        forms=("solved for a", "solved for c"),
    ),
    vary={"a, c": [("beta_1", "beta_0"), ("k", "d")], "p": range(1, 4)},
)


def formula(answer, **more):
    return Formula(**{"id": "own", "prompt": "<<p m>>", "uses": "m", "answer": answer} | more)


@pytest.mark.parametrize(
    ("messy", "tidy"),
    [
        ("1 x + (-3) - (-2) m + 0 b", "x_i - 3 + 2 m"),
        ("y - (1 m x^1 + (-4))", "y_i - (m x_i - 4)"),
        ("2 (x + 1)", "2 (x_i + 1)"),
        ("sum((1/x) x y) + sum(3) + mean(x x) + mean(1)", "sum(y_i) + 3 n + x2_bar + 1"),
        ("(6 m - 4 b)/(8 n)", "(3 m - 2 b)/(4 n)"),
        ("(4 m + 2)/(6 b + 2)", "(2 m + 1)/(3 b + 1)"),
        ("0.2*3 m + m b - b m", "0.6 m"),
        ("(-1) (m - b)", "-(m - b)"),
        ("sqrt(4) sqrt((-m)^2)", "2 sqrt(m^2)"),
    ],
)
def test_tidying_keeps_the_value_the_order_and_the_brackets(messy, tidy):
    assert as_typed(tidied(read(messy)), as_written=True) == tidy
    assert compare(read(messy), read(tidy))


def test_two_normal_equations_are_solved_in_an_authors_own_letters():
    member = WEIGHTED.for_seed("ada")
    assert member.worked()
    assert member.judge(member.model_answer()).correct
    assert not member.judge(member.model_answer().replace("sum(g_i)", "n")).passed


def test_a_sealed_family_holds_no_answer_even_among_its_values():
    vary = {"p, d": [(2, "987 m"), (3, "654 m")], "k": (321,), "q": ("p + k",)}
    family = Family(formula("d + q"), vary=vary)
    stored = json.dumps(family.sealed().stored())
    assert not any(secret in stored for secret in ("987", "654", "321"))
    for seed in "abcdef":
        assert restored(json.loads(stored)).for_seed(seed).prompt == family.for_seed(seed).prompt


def test_a_draw_that_makes_a_nonzero_formula_0_is_made_again():
    family = Family(formula("p m"), vary={"p": (2, 3)}, nonzero="p - 2")
    assert {family.for_seed(seed).model_answer() for seed in "abcdefgh"} == {"3 m"}


def test_the_parts_of_a_question_share_their_draw():
    asked = {"prompt": "With <<p>>:", "personal": Recipe()}
    first = Family(Number(id="first", answer="p x_bar", **asked), vary={"p": range(2, 99)})
    second = first.part(Number(id="second", prompt="With <<p>>:", answer="p y_bar"))
    assert (second.id, second.draw_name) == ("second", "first")
    assert first.problem("5").question() == second.problem("5").question()
    assert first.problem("5").question() != first.problem("6").question()


def test_shuffled_options_keep_their_verdicts_and_their_names():
    options = tuple(Option(text, "", correct=text in "pq") for text in "pqrs")
    choice = Choice(id="own", prompt="", options=options).for_homework()
    members = [choice.for_seed(str(seed)) for seed in range(60)]
    assert len({member.model_answer() for member in members}) == 6
    for member in members:
        letters = {option.text: letter for letter, option in member.lettered().items()}
        assert member.judge(f"{letters['p']}, {letters['q']}").correct
        assert member.judge(letters["r"]).mistake == "option-C"


@pytest.mark.parametrize(
    ("template", "more", "words"),
    [
        (formula("p m"), {"vary": {"p": ()}}, "p needs from 1"),
        (formula("p m"), {"vary": {"p": range(10**9)}}, "p needs from 1"),
        (formula("p m"), {"vary": {"p, q": (1, 2)}}, "each with 2"),
        (formula("p m"), {"vary": {"p": (2,)}, "nonzero": "p - 2"}, "Every draw"),
        (formula("p m"), {"vary": {"n": (2,)}}, "already has a meaning"),
        (formula("m/(p - 2)"), {"vary": {"p": (2, 3)}}, "p = 2"),
        (formula(None, steps=("p m", "2 m")), {"vary": {"p": (2, 3)}}, "With p = 3: Step 1"),
        (formula(None, steps=("m^2 = p",), forms="solved for m"), {"vary": {"p": (4,)}}, "linear"),
        (Written(id="own", prompt="", model=""), {}, "template is a Formula"),
    ],
)
def test_an_unsound_family_is_refused_with_the_cause(template, more, words):
    with pytest.raises(InputError, match=words):
        Family(template, **more).require_sound(private=True)


def test_stored_families_pose_and_mark_as_on_the_day_they_were_stored():
    cases = json.loads(Path(__file__).with_name("stored_families.json").read_bytes())
    for case in cases:
        member = restored(case["stored"]).for_seed(case["seed"])
        assert member.judge(case["answer"]).correct
        assert not restored(case["stored"]).for_seed("another").judge(case["answer"]).passed


def test_data_has_a_trend_and_whole_means():
    sets = [Recipe().draw(str(seed)) for seed in range(200)]
    columns = [list(zip(*pairs, strict=True)) for pairs in sets]
    assert len(set(map(tuple, sets))) == 200
    assert all(0.499 < correlation(xs, ys) ** 2 < 0.971 for xs, ys in columns)
    assert 70 < sum(correlation(xs, ys) > 0 for xs, ys in columns) < 130
    assert all(sum(xs) % 6 == sum(ys) % 6 == 0 and len(set(xs)) == 6 for xs, ys in columns)


@pytest.mark.parametrize(
    "recipe", [Recipe(3), Recipe(12, (1, 4), (-3, 3)), Recipe(60), Recipe(5, (0, 1), (0, 10**6))]
)
def test_any_recipe_stays_in_its_ranges(recipe):
    for pairs in (recipe.draw(str(seed)) for seed in range(20)):
        assert len(pairs) == recipe.n
        assert all(recipe.x[0] <= x <= recipe.x[1] for x, _ in pairs)
        assert all(recipe.y[0] <= y <= recipe.y[1] for _, y in pairs)


def test_a_recipe_of_version_1_draws_its_old_data():
    recipe = Recipe.restored({"n": 4, "x": [1, 20], "y": [1, 20]})
    assert recipe.draw("hw1") == [(3, 4), (8, 9), (15, 18), (17, 13)]
