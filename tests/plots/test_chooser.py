import pytest

from lesson_utils import InputError, load
from lesson_utils.plots import choose_data
from lesson_utils.plots.chooser import Chooser
from lesson_utils.plots.kept_upload import KeptUpload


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


def test_questions_come_one_after_another_and_belong_to_their_columns(chooser):
    rows = "1;2;7;5\n2;-999;8;5\n4;4;7;5\n7;1;9;5\n9;6;8;5\n21;13;1;5\n"
    chooser.read("a.csv", f"a;b;c;flat\n{rows}".encode())
    assert "Choose the x column and the y column from the menus." in chooser.status.value
    chooser.menus["x"].value, chooser.menus["y"].value = "a", "b"
    chooser.menus["missing"].label = "leave out such rows"
    chooser.menus["totals"].label = "leave it out"
    assert chooser.points.y.tolist() == [2, 4, 1, 6]
    chooser.menus["missing"].label = "fit them"
    assert len(chooser.points) == 6 and "totals" not in chooser.menus
    chooser.menus["y"].value = "c"
    assert len(chooser.points) == 6 and set(chooser.menus) == {"x", "y"}
    chooser.menus["x"].value = "flat"
    assert "flat does not vary" in chooser.status.value
    assert chooser.remove.layout.display == ""
    chooser.remove.click()
    assert chooser.points.x_name == "fertiliser (g)"


def test_garbled_names_can_be_mended(chooser):
    chooser.read("a.csv", "身高,体重\n170,60\n180,70\n".encode("gb18030"))
    chooser.menus["encoding"].label = "Simplified Chinese"
    assert chooser.points.x_name == "身高"


def test_a_new_kernel_has_the_file_and_every_choice_until_it_is_removed(tmp_path):
    def restarted():
        return Chooser(load("seedlings"), KeptUpload(tmp_path / "uploads", "lesson"))

    first = restarted()
    assert not (tmp_path / "uploads").exists()
    first.read("a.csv", "身高;体重;c\n1;2;7\n2;-999;8\n4;5;7\n7;1;9\n".encode("gb18030"))
    labels = ["Simplified Chinese", "体重", "身高", "leave out such rows"]
    for option, label in zip(["encoding", "x", "y", "missing"], labels, strict=True):
        first.menus[option].label = label
    assert restarted().points.exact() == restarted().points.exact() == [(2, 1), (5, 4), (1, 7)]

    (tmp_path / "uploads" / "lesson.data").unlink()
    with pytest.raises(InputError, match="Upload it again"):
        _ = restarted().points
    first.read("b.csv", b"secret,q\n1,2\n2,5\n")
    restarted().remove.click()
    assert restarted().points.x_name == "fertiliser (g)"
    assert not any(b"secret" in path.read_bytes() for path in (tmp_path / "uploads").iterdir())


def test_a_file_that_cannot_be_kept_is_used_and_the_learner_is_told(tmp_path):
    chooser = Chooser(load("seedlings"), KeptUpload(tmp_path / "gone" / "uploads", "lesson"))
    chooser.read("a.csv", b"a,b\n1,2\n2,5\n")
    assert len(chooser.points) == 2 and "will not outlast a restart" in chooser.status.value
