"""An answer to a personal question is scored only if it is certain whose question it answers."""

import json
import shutil

import pytest
from nbformat.v4 import new_code_cell

from lesson_utils.classroom.assigning import assign
from lesson_utils.classroom.choosing import choose
from lesson_utils.course.catalogue import lessons
from tests.classroom.students import answer_place, answering, as_student, filled_in
from tests.classroom.term import Term

ROSTER = "id\nann\nbob\n"
PERSONAL = "fit-by-hand"


@pytest.fixture(scope="module")
def _assigned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("personal") / "hw1"
    assign([PERSONAL, "sse-of-a-line", "partial-m"], folder)
    return folder


@pytest.fixture
def term(_assigned, tmp_path):
    return Term(shutil.copytree(_assigned, tmp_path / "hw1"), None, [])


def saved(notebook):
    return json.dumps(notebook).encode()


def give_each_file_to_its_name(term, roster):
    term.grade(roster)
    term.edit("overrides.csv", lambda row: {"student": row["file"].removesuffix(".ipynb")})
    term.grade(roster)


def test_one_answer_from_before_a_change_of_id_is_held_though_outputs_are_cleared(term):
    before, after = filled_in(term.folder, "an"), filled_in(term.folder, "ann")
    place = answer_place(after, PERSONAL)
    after.cells[place] = before.cells[place]
    term.hand_in({"ann.ipynb": saved(after)})
    term.grade(ROSTER)
    assert term.uploaded() == {}
    assert f"perhaps worked for another id ({PERSONAL})" in term.statuses()["ann"]
    term.edit("marks.csv", lambda row: {"mark": 1})
    term.grade(ROSTER)
    assert term.uploaded() == {"ann": "3"}


@pytest.mark.parametrize("roster", [ROSTER, None])
def test_a_copy_earns_nothing_for_a_classmates_questions_until_a_person_marks_it(term, roster):
    work = saved(filled_in(term.folder, "ann", {PERSONAL: "2("}))
    term.hand_in({"ann.ipynb": work, "bob.ipynb": work + b" "})
    give_each_file_to_its_name(term, roster)
    assert "ann, a classmate" in term.statuses()["bob"]
    term.edit("marks.csv", lambda row: row["student"] == "ann" and {"mark": 1})
    term.grade(roster)
    assert term.scores() == {"ann": "3", "bob": ""}
    term.edit("marks.csv", lambda row: row["student"] == "bob" and {"mark": 0})
    term.grade(roster)
    assert term.scores() == {"ann": "3", "bob": "1"}


@pytest.mark.parametrize(("typed", "score"), [("bbo", "3"), ("ann", "")])
def test_a_mistyped_id_keeps_its_questions_unless_the_roster_has_it(term, typed, score):
    term.hand_in({"bob.ipynb": saved(filled_in(term.folder, typed))})
    give_each_file_to_its_name(term, ROSTER)
    assert term.scores()["bob"] == score


def test_a_mark_does_not_pass_to_the_same_answer_to_another_question(term):
    term.hand_in({"ann.ipynb": saved(filled_in(term.folder, "ann", {PERSONAL: "2("}))})
    term.grade()
    term.edit("marks.csv", lambda row: {"mark": 1})
    bob = filled_in(term.folder, "bob", {PERSONAL: "2("})
    term.hand_in({"ann.ipynb": saved(filled_in(term.folder, "ann")), "bob.ipynb": saved(bob)})
    term.grade()
    assert term.scores() == {"ann": "3", "bob": ""}


def test_a_mark_stands_when_a_later_file_shows_whose_question_it_was(term, run):
    notebook = filled_in(term.folder, "ann", {PERSONAL: "123"})
    term.hand_in({"ann.ipynb": saved(notebook), "bob.ipynb": saved(as_student(notebook, "bob"))})
    term.grade()
    term.edit("marks.csv", lambda row: row["student"] == "ann" and {"mark": 0.5})
    term.hand_in({"ann.ipynb": saved(run(notebook))})
    term.grade()
    assert term.scores() == {"ann": "2.5", "bob": ""}


def test_two_answers_are_held_if_nothing_shows_which_came_last(term):
    notebook = filled_in(term.folder, "ann", {"partial-m": "m"})
    notebook.cells.append(new_code_cell(answering("partial-m", "b")))
    term.hand_in({"ann.ipynb": saved(notebook)})
    term.grade()
    assert term.scores() == {"ann": ""} and "two cells" in term.statuses()["ann"]


def test_each_family_is_placed_in_a_section_of_its_lesson():
    places = {}
    for lesson in lessons():
        for part, key in zip(choose([*lesson.families]), lesson.families, strict=True):
            places[key] = title, section = part.taught_in(key)
            assert title == lesson.title and section and f"## {section}\n" in lesson.text
    (whole,) = choose(["04"])
    assert whole.taught_in("p04-chain-rule") == places["p04-chain-rule"]
    assert "chain rule" in places["p04-chain-rule"][1]
