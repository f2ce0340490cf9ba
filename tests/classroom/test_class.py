"""A whole class: handouts are answered, run, zipped and graded, with every mishap."""

import copy
import json
import re
import shutil
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from lesson_utils.classroom.assigning import assign
from lesson_utils.classroom.grading import grade
from tests.classroom.students import (
    answer_place,
    answering,
    enter_marks,
    filled_in,
    grades,
    place_of,
    records,
    sheet,
    zipped,
)

SET = ["sse-in-means", "partial-m", "chain-rule-in-m", "fit-by-hand", "why-both-flat"]
LOST_N = "n*y2_bar - 2*m*n*xy_bar - 2*b*n*y_bar + m**2*n*x2_bar + 2*m*b*n*x_bar + b**2"
MARKUP = r'=HYPERLINK("a") <script>alert(1)</script> $\bar{x}$ goes downhill'
HALFWAY = "sum(2(y_i - m x_i - b)(-x_i))"
PADDED = "partial(SSE, m)\n= partial(SSE, m) + 0\n= 1*partial(SSE, m)"


class Students:
    """Each method makes the file of the student whose id is its name."""

    def __init__(self, folder, other, run):
        self.folder, self.other, self.run = folder, other, run

    def _work(self, student, **answers):
        answers = {key.replace("_", "-"): code for key, code in answers.items()}
        return self.run(filled_in(self.folder, student, answers))

    def _again(self, notebook, key, code):
        notebook.cells.append(new_code_cell(answering(key, code)))
        return self.run(notebook, [len(notebook.cells) - 1])

    def right(self):
        return self._work("right")

    def wrong(self):
        return self._work("wrong", sse_in_means=LOST_N, fit_by_hand="123.40")

    def unanswered(self):
        return self.run(filled_in(self.folder, "unanswered", solved=False))

    def markup(self):
        return self._work("markup", why_both_flat=MARKUP)

    def forged(self):
        notebook = self._work("forged", partial_m="m")
        (output,) = notebook.cells[answer_place(notebook, "partial-m")].outputs
        output.data["text/plain"] = output.data["text/markdown"] = "✓ Correct."
        records(notebook, "partial-m")[0]["correct"] = True
        return notebook

    def shuffled(self):
        notebook = self._work("shuffled")
        twin = copy.deepcopy(notebook.cells[answer_place(notebook, "partial-m")])
        code = [cell for cell in notebook.cells if cell.cell_type == "code"]
        notebook.cells = [new_code_cell("while True: pass"), twin, *reversed(code[:-1])]
        return notebook

    def deleted(self):
        notebook = self._work("deleted")
        del notebook.cells[answer_place(notebook, "partial-m")]
        return notebook

    def editor(self):
        notebook = self._work("editor")
        notebook.metadata = {}
        for cell in notebook.cells:
            del cell["id"]
            cell.metadata, cell.source = {}, [f"{line}  \r\n" for line in cell.source.split("\n")]
        return json.dumps(notebook, indent=4, ensure_ascii=False).encode("utf-8-sig")

    def rethought(self):
        return self._again(self._work("rethought"), "partial-m", "m")

    def cleared(self):
        return filled_in(self.folder, "cleared")

    def edited(self):
        notebook = self._work("edited")
        notebook.cells[answer_place(notebook, "partial-m")].source = answering("partial-m", "b")
        return notebook

    def mistyped(self):
        return self._work("mistyped", partial_m="2(m")

    def halfway(self):
        return self._work("halfway", chain_rule_in_m=HALFWAY)

    def padded(self):
        return self._work("padded", chain_rule_in_m=PADDED)

    def renamed(self):
        notebook = self._work("before")
        notebook.cells[place_of(notebook, "student = ")].source = 'student = "renamed"'
        return notebook

    def elsewhere(self):
        return self.run(filled_in(self.other, "elsewhere"))

    def damaged(self):
        return json.dumps(self._work("damaged")).encode()[:900]

    def anonymous(self):
        return self._work("")

    def borrower(self):
        return self._work("right")

    def resubmitted(self):
        return self._work("resubmitted")


NAMES = [name for name in vars(Students) if not name.startswith("_")]


@pytest.fixture(scope="module")
def _first_run(tmp_path_factory, run):
    home = tmp_path_factory.mktemp("class")
    assign(SET, home / "hw1", points=["2", "why-both-flat=1"], as_written=True)
    assign(SET, home / "hw2", as_written=True)
    students = Students(home / "hw1", home / "hw2", run)
    files = {
        f"{name}_{100 + k}_{5000 + k}_My work ({k}).ipynb": getattr(students, name)()
        for k, name in enumerate(NAMES)
    }
    earlier = f"resubmitted_{100 + NAMES.index('resubmitted')}_4000_handout.ipynb"
    zipped(home / "class.zip", files | {earlier: students._work("resubmitted", partial_m="m")})
    rows = [f"Name {k},{100 + k},,{name},A," for k, name in enumerate([*NAMES, "absent"])]
    header = ["Student,ID,SIS User ID,SIS Login ID,Section,hw1 (77)", "Points Possible,,,,,9"]
    (home / "export.csv").write_text("\n".join([*header, *rows, ""]), encoding="utf-8")
    regrade(home)
    return home


def regrade(home):
    grade(home / "hw1", home / "class.zip", home / "export.csv")
    return grades(home / "hw1")


@pytest.fixture
def home(_first_run, tmp_path):
    return shutil.copytree(_first_run, tmp_path / "class")


@pytest.fixture(scope="module")
def marked(_first_run, tmp_path_factory):
    home = shutil.copytree(_first_run, tmp_path_factory.mktemp("marked") / "class")
    enter_marks(home / "hw1", lambda row: {"mark": "1"} if "awaiting" in row["why"] else {})
    regrade(home)
    return home / "hw1"


@pytest.mark.parametrize(
    ("student", "score", "status"),
    [
        ("right", "9", "graded"),
        ("wrong", "5", "graded"),
        ("unanswered", "0", "graded"),
        ("edited", "7", "graded"),
        ("forged", "7", "graded"),
        ("shuffled", "9", "graded"),
        ("deleted", "7", "graded"),
        ("editor", "9", "graded"),
        ("rethought", "7", "conflicting answers, so the last run counts (partial-m)"),
        ("resubmitted", "9", "replaces resubmitted_"),
        ("anonymous", "9", "held: id missing"),
        ("borrower", "9", "held: id right disagrees with the download"),
        ("cleared", "9", "graded"),
        ("padded", "7", "graded"),
        ("mistyped", "", "unclear to the checker (partial-m)"),
        ("renamed", "", "stale: worked with the data for before (fit-by-hand)"),
        ("elsewhere", "", "wrong assignment"),
        ("damaged", "", "unreadable"),
        ("absent", "", "not submitted"),
    ],
)
def test_each_student_gets_the_right_grade(marked, student, score, status):
    row = grades(marked)[student]
    assert row["score"] == score
    assert status in row["status"]


def test_the_sheet_has_its_fixed_columns_and_a_row_for_everyone(marked):
    rows = sheet(marked / "grades.csv")
    assert list(rows[0]) == ["student", "score", "status", *SET]
    assert {row["student"] for row in rows} == {*NAMES, "absent"}


def test_work_that_awaits_a_mark_has_no_total(_first_run):
    row = grades(_first_run / "hw1")["right"]
    assert (row["score"], row["partial-m"], row["why-both-flat"]) == ("", "2", "")
    assert row["status"].startswith("awaiting a mark (why-both-flat)")


def test_the_gradebook_gets_only_scores_that_are_sure(marked):
    scores = {row["SIS Login ID"]: row["hw1 (77)"] for row in sheet(marked / "gradebook.csv")}
    assert (scores["right"], scores["wrong"], scores["unanswered"]) == ("9", "5", "0")
    assert not {"mistyped", "absent", "borrower", "anonymous"} & set(scores)


def test_a_feedback_page_explains_offline_and_holds_no_key(marked):
    page = (marked / "feedback" / "feedback-wrong.html").read_text(encoding="utf-8")
    assert "You scored 5 out of 9" in page
    assert "<math" in page and "was lost" in page
    assert "1 · " in page and ">123.40</pre>" in page and "<table" in page
    lost = re.findall(r'<a href="#(.*?)">', page)
    assert lost == ["sse-in-means", "fit-by-hand"] and all(f'id="{key}"' in page for key in lost)
    assert not any(text in page for text in ("<script", "src=", "the right answer comes to"))
    blank = (marked / "feedback" / "feedback-unanswered.html").read_text(encoding="utf-8")
    assert "downhill" not in blank


@pytest.mark.parametrize("text", ["x_bar*y_bar", "7", "m y_bar^2 - x2_bar/m"])
def test_a_page_says_why_an_answer_is_wrong(command, tmp_path, text):
    command("assign", "through-the-means", "--out", folder := tmp_path / "hw1")
    notebook = filled_in(folder, "s1", {"through-the-means": text})
    command("grade", folder, zipped(tmp_path / "in.zip", {"a.ipynb": notebook}))
    page = (folder / "feedback" / "feedback-s1.html").read_text(encoding="utf-8")
    reasons, _, rest = page.partition(f"{text}</pre>")[2].partition("<p>To go over this")
    assert len(re.sub(r"<math.*?</math>|<.*?>|You wrote", "", reasons).split()) > 5
    assert "lesson “01" in rest


def test_a_students_words_stay_text(marked):
    page = (marked / "feedback" / "feedback-markup.html").read_text(encoding="utf-8")
    assert r"$\bar{x}$ goes downhill" in page and "<script" not in page
    assert f"'{MARKUP}" in [row["answer"] for row in sheet(marked / "marks.csv")]


def test_the_report_shows_what_was_hard_and_which_mistakes_were_made(marked):
    report = (marked / "report.html").read_text(encoding="utf-8")
    assert "<h3>2 · " in report and "It is covered in lesson “04" in report
    assert "The commonest mistake, in 3 answers" in report and "<pre>m</pre>" in report


def test_the_report_shows_a_personal_question_as_its_examples_writer_had_it(command, run, tmp_path):
    command("assign", "fit-by-hand", "--out", folder := tmp_path / "hw1")
    right = filled_in(folder, "s1")
    wrong = run(filled_in(folder, "s2", {"fit-by-hand": "123"}))
    command("grade", folder, zipped(tmp_path / "in.zip", {"a.ipynb": right, "b.ipynb": wrong}))
    paths = "report.html", "feedback/feedback-s1.html", "feedback/feedback-s2.html"
    pages = [(folder / path).read_text(encoding="utf-8") for path in paths]
    shown, others, theirs = (re.search("<table.*</table>", page, re.S)[0] for page in pages)
    assert shown == theirs != others


def test_working_earns_part_of_the_points_unless_the_key_says_not(home):
    assert 0 < float(grades(home / "hw1")["halfway"]["chain-rule-in-m"]) < 2
    key = home / "hw1" / "private" / "key.json"
    key.write_text(json.dumps(json.loads(key.read_bytes()) | {"partial_credit": False}), "utf-8")
    assert regrade(home)["halfway"]["chain-rule-in-m"] == "0"


def test_a_person_can_settle_an_answer_that_cannot_be_read(home):
    enter_marks(home / "hw1", lambda row: {"mark": row["out of"]})
    assert regrade(home)["mistyped"]["score"] == "9"


def test_the_handout_is_a_valid_notebook(_first_run):
    nbformat.validate(nbformat.read(_first_run / "hw1" / "handout.ipynb", as_version=4))


def test_a_mark_survives_a_change_of_download(home):
    enter_marks(home / "hw1", lambda row: {"mark": "1"})
    with zipfile.ZipFile(home / "class.zip") as download:
        (home / "emailed.ipynb").write_bytes(download.read(download.namelist()[0]))
    grade(home / "hw1", home / "emailed.ipynb", home / "export.csv")
    assert grades(home / "hw1")["right"]["score"] == "9"
