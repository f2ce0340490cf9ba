"""Grading again: nothing stale is left, nothing is lost, and no score moves to the wrong row."""

import io
import random
import sys
from pathlib import Path

import pytest

from lesson_utils.classroom.outcome_cache import CACHE
from lesson_utils.cli import main

ROSTER = "id,name\ns1,Łucja\ns2,Bob\ns3,Cy\n"


@pytest.fixture
def graded(term):
    term.hand_in({"a.ipynb": ("s1", 1), "b.ipynb": ("s2", 2)})
    term.grade(ROSTER)
    return term


def test_grading_without_a_roster_leaves_no_old_upload(graded):
    graded.grade()
    assert "gradebook.csv" not in graded.files()


def test_the_late_folder_adds_to_the_class(graded):
    graded.hand_in({"a.ipynb": ("s3", 3)}, into="late")
    assert "Kept from earlier runs: 2" in graded.grade(ROSTER, source="late")
    assert graded.uploaded() == {"s1": "1", "s2": "2", "s3": "3"}
    assert "You scored 1" in graded.page("s1") and "was late" in graded.page("s3")
    graded.grade(ROSTER)
    assert graded.uploaded() == {"s1": "1", "s2": "2", "s3": "3"}


def test_grading_an_old_download_again_does_not_bring_back_old_work(graded):
    graded.hand_in({"a.ipynb": ("s1", 3)}, into="second")
    for source in "second", "in":
        graded.grade(ROSTER, source=source)
        assert graded.uploaded() == {"s1": "3", "s2": "2"}


def test_a_file_that_is_taken_out_of_the_folder_no_longer_counts(graded):
    (graded.home / "in" / "b.ipynb").unlink()
    assert "no longer counted: b.ipynb" in graded.grade(ROSTER)
    assert graded.uploaded() == {"s1": "1"}
    assert "feedback/feedback-s2.html" not in graded.files()


def test_an_uploaded_score_that_no_longer_stands_is_named(graded):
    graded.edit("overrides.csv", add=[{"file": "b.ipynb", "student": "s3"}])
    news = graded.grade("id,name,hw1\ns1,Łucja,1\ns2,Bob,2\ns3,Cy,\n")
    assert "no longer stands for: Bob (2)." in news


def test_work_without_an_id_is_not_replaced_by_anothers_file_of_its_name(term):
    term.hand_in({"handout.ipynb": ("", 1)})
    term.grade(ROSTER)
    term.edit("overrides.csv", lambda row: {"student": "s1"})
    term.hand_in({"handout.ipynb": ("s2", 2)}, into="email")
    term.grade(ROSTER, source="email")
    assert term.uploaded() == {"s1": "1", "s2": "2"}


@pytest.mark.parametrize(
    ("name", "unasked"), [("work.ipynb", {}), ("Bob_7_assignsubmission_file/a.ipynb", {"s2": "3"})]
)
def test_a_file_that_was_given_by_hand_does_not_hide_a_later_one(term, name, unasked):
    term.hand_in({name: ("s1", 1), "a.ipynb": ("s1", 0)})
    term.grade(ROSTER)
    term.edit("overrides.csv", lambda row: row["file"] == name and {"student": "s2"})
    term.hand_in({name: ("s2", 3)}, into="second")
    term.grade(ROSTER, source="second")
    assert term.uploaded() == {"s1": "0"} | unasked
    term.edit("overrides.csv", lambda row: row["typed id"] == "s2" and {"student": "s2"})
    term.grade(ROSTER, source="second")
    assert term.uploaded() == {"s1": "0", "s2": "3"}


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [(KeyboardInterrupt, 130, "interrupted"), (PermissionError, 1, "such as Excel")],
)
@pytest.mark.parametrize("name", ["grades.csv", "feedback-s3.html", "history.json"])
def test_a_run_that_is_stopped_changes_nothing(
    command, graded, monkeypatch, error, status, message, name
):
    graded.hand_in({"a.ipynb": ("s1", 3), "c.ipynb": ("s3", 3)})
    before, replace = graded.files(), Path.replace

    def fail_once(draft, path):
        if path.name == name:
            monkeypatch.undo()
            raise error
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", fail_once)
    assert message in command("grade", graded.folder, graded.home / "in", status=status)
    assert graded.files() == before


def test_several_processes_write_what_one_does(term):
    term.hand_in({f"{k}.ipynb": (f"s{k}", k % 4) for k in range(50)})
    term.grade(processes=2)
    shared = term.files()
    (term.folder / CACHE).unlink()
    term.grade()
    assert term.files() == shared and term.scores()["s7"] == "3"


def test_a_second_run_judges_only_what_is_new_until_the_key_changes(command, graded):
    words, page = ("grade", graded.folder, graded.home / "in"), graded.page("s1")
    assert "Judging answers: 0 of 0" in command(*words)
    assert graded.page("s1") == page
    key = graded.folder / "private" / "key.json"
    key.write_bytes(key.read_bytes().replace(b'"points": 1', b'"points": 2'))
    command(*words)
    assert graded.scores() == {"s1": "2", "s2": "4"}
    (graded.folder / CACHE).write_bytes(b"damaged")
    assert "Judging answers: 4 of 4" in command(*words)


def test_any_name_prints_in_a_windows_code_page(term, monkeypatch):
    term.hand_in({"Łucja.ipynb": ("", 1)})
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert main(["grade", str(term.folder), str(term.home / "in")]) == 0
    console.seek(0)
    assert "ucja.ipynb" in console.read()


NAMES = ["Ann Lee", "Bo Wu", "Cy Roy", "Di Lee", "Ed Ng", "Ann Wu"]
SYSTEMS = {
    "folders": "{login}/hw1.ipynb",
    "Canvas": "{sortable}_{number}_{file}_handout.ipynb",
    "Moodle": "{name}_{number}_assignsubmission_file/handout.ipynb",
    "Blackboard": "hw_1_{login}_attempt_2025-03-0{day}-10-11-12_handout.ipynb",
    "Brightspace": "{number}-77 - {name} - Mar {day}, 2025 1011 AM - handout.ipynb",
}
EXPORTS = {
    "Canvas": ("Student,ID,SIS Login ID,Section,hw1 (7)", "{name},{number},{login},A,"),
    "Moodle": (
        "Identifier,Full name,Email address,Status,Grade,Maximum grade",
        "Participant {number},{name},{login}@example.org,Submitted,,4.00",
    ),
}


@pytest.mark.parametrize("seed", [*range(15), 155, 170])
def test_no_score_reaches_the_wrong_row_and_no_mark_is_lost(marking, seed):
    """Students type wrong ids and hand in again; downloads repeat; marks go in any sheet."""
    source, term, system = random.Random(seed), marking, list(SYSTEMS)[seed % len(SYSTEMS)]
    numbers, logins = source.sample(range(101, 109), 6), source.sample(range(101, 109), 6)
    people = [
        {"name": name, "sortable": name.replace(" ", "").lower(), "number": n, "login": f"u{k}"}
        for name, n, k in zip(source.sample(NAMES, 6), numbers, logins, strict=True)
    ]
    header, line = EXPORTS.get(system, ("login,name", "{login},{name}"))
    files, latest, marks = {}, {}, {}
    for day in range(1, 4):
        new = {}
        for person in source.sample(people, 4):
            login = person["login"]
            typed = source.choice([login] * 5 + [source.choice(people)["login"], "", "typo"])
            score, prose = source.randrange(4), f"{login} says {source.randrange(2)}"
            path = SYSTEMS[system].format(**person, day=day, file=1000 * day + person["number"])
            # No two saves of a real notebook have the same bytes.
            new[path] = term.notebook(typed, score, prose) + b" " * day
            latest[login] = typed, score, prose
        files |= new
        term.hand_in(source.choice([files, new]), into=f"day {day}")
        source.shuffle(people)
        roster = "\n".join([header, *(line.format(**person) for person in people)])
        term.grade(source.choice([roster, None]), source=f"day {day}")

        def enter(row):
            if not row["mark"] and source.random() < 0.8:
                return {"mark": marks.setdefault(row["answer"], source.choice([0, 0.25, 0.5, 1]))}
            return {}

        term.edit("marks.csv", enter, save_as=source.choice([None, "marks-ta.csv"]))
        entered = {
            (row["student"], row["answer"])
            for path in term.folder.glob("marks*.csv")
            for row in term.rows(path.name)
            if row["mark"]
        }
        term.grade(roster, source=f"day {day}")
        column = {"Canvas": "hw1 (7)", "Moodle": "Grade"}.get(system, "hw1")
        uploaded = term.uploaded(header.split(",")[1], column)
        for person in people:
            cell = uploaded.get(str(person["number" if system == "Canvas" else "name"]))
            typed, score, prose = latest.get(person["login"], (None, None, None))
            if cell is not None:
                assert float(cell) == score + marks[prose]
            elif typed == person["login"]:
                assert (typed, prose) not in entered
