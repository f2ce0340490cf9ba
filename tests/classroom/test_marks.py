"""What people enter in marks.csv and overrides.csv counts, and is never lost."""

import json

import openpyxl
import pytest

from tests.classroom.students import sheet
from tests.classroom.term import PROSE

WORDS = "A tilted slice goes downhill on one side of the point."
ROSTER = "id,login,name\n1001,ann,Ann Lee\n1002,bob,Bob Wu\n1003,cy,Cy Roy\n"


@pytest.fixture
def term(marking):
    marking.hand_in({"a.ipynb": ("ann", 3, WORDS), "b.ipynb": ("bob", 2, "Because it is.")})
    marking.grade()
    return marking


def mark(term, student, value, save_as=None, **cells):
    entry = {"mark": value, **cells}
    term.edit("marks.csv", lambda row: row["student"] == student and entry, save_as=save_as)


def save_workbook(term, marks):
    """Open marks.csv, enter some marks, and save it as marks.xlsx, over any that is there."""
    rows, book = term.rows("marks.csv"), openpyxl.Workbook()
    book.active.append(list(rows[0]))
    for row in rows:
        book.active.append(list((row | {"mark": marks.get(row["student"], row["mark"])}).values()))
    book.save(term.folder / "marks.xlsx")


def test_a_row_shows_the_model_answer_and_its_checklist(term):
    row = term.rows("marks.csv")[0]
    assert row["answer"] == WORDS and "downhill" in row["model answer"]
    key = json.loads((term.folder / "private" / "key.json").read_bytes())
    key["tasks"][-1]["exercise"]["checklist"] = ["Names the slice", "Says which way"]
    (term.folder / "private" / "key.json").write_text(json.dumps(key), encoding="utf-8")
    (term.folder / "marks.csv").unlink()
    term.grade()
    assert term.rows("marks.csv")[0]["checklist"] == "[ ] Names the slice [ ] Says which way"


def test_a_mark_survives_a_roster_a_rival_and_a_corrected_id(term):
    mark(term, "ann", "1")
    term.hand_in({"Ann Lee.ipynb": ("ann", 3, WORDS), "Cy Roy.ipynb": ("ann", 0, "Mine.")})
    (term.home / "in" / "a.ipynb").unlink()
    term.grade(ROSTER)
    assert term.uploaded() == {"1001": "4"}
    term.hand_in({"Ann Lee.ipynb": ("1001", 3, WORDS)})
    term.grade(ROSTER)
    assert term.uploaded() == {"1001": "4"}
    term.hand_in({"Ann Lee.ipynb": ("1001", 3, "Another answer.")})
    term.grade(ROSTER)
    assert term.uploaded() == {}


def test_marks_in_a_workbook_outlive_it_and_can_be_changed_there(term):
    save_workbook(term, {"ann": 1})
    term.hand_in({"c.ipynb": ("cy", 1, "It is flat.")})
    term.grade()
    save_workbook(term, {"cy": 0.5})
    term.grade()
    assert term.scores() == {"ann": "4", "bob": "", "cy": "1.5"}
    save_workbook(term, {"cy": 0})
    term.grade()
    (term.folder / "marks.xlsx").unlink()
    term.grade()
    assert term.scores() == {"ann": "4", "bob": "", "cy": "1"}


def test_several_people_mark_at_once_and_a_conflict_is_named(term):
    mark(term, "ann", "1", save_as="marks-jo.csv")
    mark(term, "bob", "0,5", save_as="marks-mo.csv", comment=r"Use $\bar{x}$ <b>")
    term.grade()
    assert term.scores() == {"ann": "4", "bob": "2.5"}
    assert r"Use $\bar{x}$ &lt;b&gt;" in term.page("bob")
    mark(term, "ann", "0", save_as="marks-mo.csv")
    assert "1 in row 2 of marks-jo.csv and 0 in row 2 of marks-mo.csv" in term.grade()
    assert term.scores() == {"ann": "", "bob": "2.5"}


def test_a_mark_keeps_its_share_when_the_points_change(term):
    mark(term, "ann", "1")
    key = json.loads((term.folder / "private" / "key.json").read_bytes())
    key["tasks"][-1]["points"] = 5
    (term.folder / "private" / "key.json").write_text(json.dumps(key), encoding="utf-8")
    term.grade()
    assert term.scores()["ann"] == "8"


@pytest.mark.parametrize("value", ["7", "-1", "good", "1/2", "nan"])
def test_an_impossible_mark_leaves_the_score_blank(term, value):
    mark(term, "ann", value)
    assert f"the mark {value} is not one number from 0 to 1, in row 2" in term.grade()
    assert term.scores()["ann"] == ""


def test_an_added_or_copied_row_overrules_any_answer(term):
    copied = term.rows("marks.csv")[0] | {"exercise": "partial-m", "mark": "0.25"}
    added = [{"exercise": PROSE, "student": who, "mark": "1"} for who in ("1001", "zed")]
    term.edit("marks.csv", add=[copied, *added])
    assert "'zed' in row 6 of marks.csv" in term.grade(ROSTER)
    assert term.uploaded() == {"1001": "3.25"}


def test_any_score_can_be_overruled(term):
    rows = [{"student": "bob", "score": "3,5", "comment": "Oral"}, {"student": "cy", "score": "2"}]
    term.edit("overrides.csv", add=rows)
    for _ in range(2):
        term.grade(ROSTER)
        assert term.uploaded() == {"1002": "3.5", "1003": "2"}
    assert "You scored 3.5" in term.page("bob") and "Oral" in term.page("bob")


@pytest.mark.parametrize(
    ("name", "rows", "message"),
    [
        ("overrides.csv", [{"student": "bob", "score": "A"}], "row 2 of overrides.csv"),
        ("overrides.csv", [{"student": "bob", "late": "perhaps"}], "yes or no"),
        ("overrides.csv", [{"student": "bob", "score": k} for k in "12"], "conflict"),
        ("marks.csv", [{"student": "bob", "exercise": "q9", "mark": "1"}], "must be one of"),
    ],
)
def test_a_row_that_cannot_be_understood_changes_nothing(term, name, rows, message):
    term.edit(name, add=rows)
    before = term.files()
    with pytest.raises(ValueError, match=message):
        term.grade()
    assert term.files() == before


def test_identical_prose_is_pointed_out_and_marked_apart(term):
    term.hand_in({"c.ipynb": ("cy", 3, WORDS.upper())})
    assert "same words: 1" in term.grade()
    assert {row["student"]: row["same as"] for row in term.rows("marks.csv")}["cy"] == "ann"
    assert "ann; cy" in (term.folder / "report.html").read_text(encoding="utf-8")
    mark(term, "ann", "1")
    term.grade()
    assert (term.scores()["ann"], term.scores()["cy"]) == ("4", "")


@pytest.mark.parametrize("student", ["=1+1", "+1", "-1", "@a", "a;=1+1;b", "<b>x</b>", "../../x"])
def test_an_id_stays_text_wherever_a_line_is_split(marking, student):
    marking.hand_in({"a.ipynb": (student, 3, f"x;{student},{student}")})
    marking.grade()
    for name in "grades.csv", "marks.csv":
        for line in (marking.folder / name).read_text(encoding="utf-8-sig").splitlines():
            cells = line.replace(";", ",").replace('"', "").split(",")
            assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    marking.edit("marks.csv", lambda row: {"mark": "1"})
    marking.grade()
    assert [row["score"] for row in sheet(marking.folder / "grades.csv")] == ["4"]
    (page,) = (marking.folder / "feedback").iterdir()
    assert "<b>" not in page.read_text(encoding="utf-8")


def test_a_whole_file_that_was_copied_is_pointed_out_under_its_owner(marking):
    work = ("ann", 3, "Both slices must be flat, or a step would go downhill.")
    marking.hand_in({"ann.ipynb": work, "bob.ipynb": marking.notebook(*work) + b" "})
    marking.grade("id\nann\nbob\n")
    marking.edit("overrides.csv", lambda row: {"student": row["file"][:3]})
    assert "same words: 1" in marking.grade("id\nann\nbob\n")
    assert "typed id ann" in marking.statuses()["bob"]


def test_full_marks_silence_what_the_checker_found_wrong(term):
    term.hand_in({"ann.ipynb": term.notebook("ann").replace(b"partial-m\\n", b"partial-m\\n1 + ")})
    term.grade()
    assert "You wrote" in term.page("ann").split("<h2>")[1]
    term.edit("marks.csv", add=[{"exercise": "partial-m", "student": "ann", "mark": 1}])
    term.grade()
    assert "You wrote" not in term.page("ann").split("<h2>")[1]


def test_another_assignments_download_changes_nothing(term, command):
    term.hand_in({"ann.ipynb": ("ann",), "bob.ipynb": ("bob",)})
    command("assign", "partial-m", "--out", other := term.home / "hw2")
    assert "is for hw2" in command("grade", other, term.home / "in", status=1)
    assert sorted(path.name for path in other.iterdir()) == ["handout.ipynb", "private"]
