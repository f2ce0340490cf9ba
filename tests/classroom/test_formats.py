"""What users stored must always open. Never regenerate version_1: add a folder beside it."""

import shutil
from pathlib import Path

import pytest

from lesson_utils.course import catalogue
from tests.classroom.students import grades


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


@pytest.mark.parametrize(
    ("old", "new", "message"), [('"version": 1', '"version": 99', "newer"), ("[", "", "damaged")]
)
def test_a_key_that_cannot_be_read_is_explained(command, stored, old, new, message):
    key = stored[0] / "private" / "key.json"
    key.write_text(key.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
    assert message in command("grade", *stored, status=1)
