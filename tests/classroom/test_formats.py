"""What users stored must always open. Never regenerate a version: add a folder beside it."""

import shutil
from pathlib import Path

import pytest

from lesson_utils.course import catalogue
from tests.classroom.students import grades, sheet


@pytest.fixture
def stored(tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("version_1"), tmp_path / "hw1")
    return folder, (folder / "submission.json").rename(tmp_path / "s1.ipynb")


def test_a_stored_assignment_grades_the_same_without_the_courses_exercises(
    command, stored, monkeypatch
):
    monkeypatch.setattr(catalogue, "lessons", tuple)
    command("grade", *stored)
    row = grades(stored[0])["s1"]
    assert list(row.values()) == ["s1", "11.5", "graded", "2", "2", "2", "2", "0", "2", "1.5"]


def test_a_key_and_saved_answers_of_version_2_grade_the_same(command, tmp_path, monkeypatch):
    """The id was changed after one answer was run, which only that answer's record shows."""
    folder = shutil.copytree(Path(__file__).with_name("version_2"), tmp_path / "hw2")
    monkeypatch.setattr(catalogue, "lessons", tuple)
    command("grade", folder, (folder / "submission.json").rename(tmp_path / "s1.ipynb"))
    assert grades(folder)["s1"] == {
        "student": "s1",
        "score": "",
        "status": "stale: worked with the data for s0 (sse-of-a-line); id changed from s0",
        "partial-m": "1",
        "sse-of-a-line": "",
        "fit-by-hand": "1",
        "what-best-means": "1",
        "p04-chain-rule": "0.25",
        "stiffness": "1",
        "stiffness-by-hand": "1",
        "your-own-law": "1",
        "why-both-flat": "0.5",
    }


def test_a_mark_of_version_1_counts_under_a_roster_that_came_later(command, stored, tmp_path):
    (roster := tmp_path / "class.csv").write_text("id,login\n1001,s1\n", encoding="utf-8")
    marks = (stored[0] / "marks.csv").read_bytes()
    command("grade", *stored, "--roster", roster)
    assert sheet(stored[0] / "gradebook.csv") == [{"id": "1001", "login": "s1", "hw1": "11.5"}]
    assert (stored[0] / "marks.csv").read_bytes() == marks


def test_stored_marks_overrides_and_history_still_count(command, stored):
    """The history has work under the id s1, which the overrides give to s7, as late."""
    shutil.copytree(Path(__file__).with_name("marks_2"), stored[0], dirs_exist_ok=True)
    stored[1].write_bytes(b"")
    command("grade", *stored)
    row = grades(stored[0])["s7"]
    assert (row["why-both-flat"], row["status"]) == (
        "0.5",
        "graded; late, less 1.4; given by hand; typed id s1",
    )


@pytest.mark.parametrize(
    ("old", "new", "message"), [('"version": 1', '"version": 99', "newer"), ("[", "", "damaged")]
)
def test_a_key_that_cannot_be_read_is_explained(command, stored, old, new, message):
    key = stored[0] / "private" / "key.json"
    key.write_text(key.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
    assert message in command("grade", *stored, status=1)
