import pytest

from lesson_utils import InputError, load
from lesson_utils.plots import choose_data


@pytest.fixture
def chooser():
    return choose_data(load("seedlings"))


def test_the_columns_can_be_chosen(chooser):
    chooser.read("a.csv", b"a,b,c\n1,2,3\n2,4,9\n")
    chooser.menus["x"].value, chooser.menus["y"].value = "b", "c"
    assert chooser.points.exact() == [(2, 3), (4, 9)]


def test_an_ambiguous_file_asks_and_never_falls_back_to_the_default(chooser):
    chooser.read("a.csv", b"a;b\n1;3.750\n2;4.250\n")
    with pytest.raises(InputError, match="decimal"):
        _ = chooser.points
    assert chooser.menus["decimal"].layout.display is None
    chooser.menus["decimal"].value = ","
    assert chooser.points.y.tolist() == [3750, 4250]


def test_a_files_words_stay_text(chooser):
    chooser.read("<i>.csv", b"<u>,b\n1,2\n2,4\n")
    assert "&lt;u&gt;" in chooser.status.value and "<i>" not in chooser.status.value
