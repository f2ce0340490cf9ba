import shutil

import pytest

from lesson_utils.classroom.assigning import assign
from tests.classroom.students import filled_in
from tests.classroom.term import PROSE, Term

PLAIN = ["partial-m", "sum-of-predictions", "what-best-means"]


@pytest.fixture(scope="session")
def _plain(tmp_path_factory, run):
    folder = tmp_path_factory.mktemp("plain") / "hw1"
    assign(PLAIN, folder, as_written=True)
    return folder, run(filled_in(folder, "s1"))


@pytest.fixture
def hw(_plain, tmp_path):
    """An assignment of three exercises that need no marking and have no personal data."""
    return shutil.copytree(_plain[0], tmp_path / "hw1")


@pytest.fixture
def solved(_plain):
    """That assignment, rightly answered. `as_student` makes a copy for any id."""
    return _plain[1]


@pytest.fixture
def term(hw, solved):
    return Term(hw, solved, PLAIN)


@pytest.fixture(scope="session")
def _with_prose(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prose") / "hw1"
    assign([*PLAIN, PROSE], folder, as_written=True)
    return folder, filled_in(folder, "s1")


@pytest.fixture
def marking(_with_prose, tmp_path):
    """A term whose assignment has a fourth exercise, which a person marks."""
    return Term(shutil.copytree(_with_prose[0], tmp_path / "hw1"), _with_prose[1], PLAIN)
