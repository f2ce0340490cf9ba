import shutil

import pytest

from lesson_utils.classroom.assigning import assign
from tests.classroom.students import filled_in

PLAIN = ["partial-m", "sum-of-predictions", "what-best-means"]


@pytest.fixture(scope="session")
def _plain(tmp_path_factory, run):
    folder = tmp_path_factory.mktemp("plain") / "hw1"
    assign(PLAIN, folder)
    return folder, run(filled_in(folder, "s1"))


@pytest.fixture
def hw(_plain, tmp_path):
    """An assignment of three exercises that need no marking and have no personal data."""
    return shutil.copytree(_plain[0], tmp_path / "hw1")


@pytest.fixture
def solved(_plain):
    """That assignment, rightly answered. `as_student` makes a copy for any id."""
    return _plain[1]
