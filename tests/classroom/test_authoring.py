"""An instructor's own files, with the slips that a first-time author makes."""

from pathlib import Path

import nbformat
import pytest

from tests.classroom.students import answer_place, filled_in, grades, zipped
from tests.kernel import shown


@pytest.fixture
def own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(exercise, lesson="{{ exercise mine }}"):
        imports = "from lesson_utils import Points\nfrom lesson_utils.exercises import *"
        Path("own.py").write_text(f"{imports}\nEXERCISES = [{exercise}]", encoding="utf-8")
        Path("own.md").write_text(f"# Mine\n\n{lesson}\n", encoding="utf-8")

    return write


def formula(fields, prompt="Find it."):
    return f'Formula(id="mine", prompt="{prompt}", {fields})'


@pytest.mark.parametrize(
    ("exercise", "words"),
    [
        (formula('uses="y_bar", answer="y_bar + q"'), "In the exercise mine"),
        (formula('uses="m", answer="(m"'), "mine: Cannot read"),
        (formula('answer="m"'), "line 3: Formula.__init__() missing"),
        (formula('uses="m", answer="m"', r"Find $\bar{x}$."), "eaten a backslash"),
        ('Choice(id="mine", prompt="?", options=["a", "b"])', "needs an Option("),
    ],
)
def test_a_faulty_exercise_is_refused_before_it_is_handed_out(command, own, exercise, words):
    own(exercise)
    assert words in command("assign", "own.py", "--out", "hw", status=1)
    assert not Path("hw").exists()


def test_a_lesson_with_a_wrong_step_is_refused(command, own):
    step = '```python\nderivation("m + m", ("3*m", "add"))\n```\n\n{{exercise mine}}'
    own(formula('uses="m", answer="m"'), step)
    assert "Step 1 does not follow" in command("assign", "own.md", "--out", "hw", status=1)


def test_the_handout_has_its_points_and_pictures_but_no_comments(command, own):
    exercise = 'Number(id="mine", prompt="?", answer="x_bar", data=Points([1, 2], [3, 9.5]))'
    own(exercise, "![A plot](my plot.png)\n\n<!-- It is 1.5. -->\n\n{{ exercise mine }}")
    Path("my plot.png").write_bytes(b"pixels")
    command("assign", "own.md", "--out", "hw")
    handout = nbformat.read("hw/handout.ipynb", as_version=4)
    text = "\n".join(cell.source for cell in handout.cells)
    assert "| 3 | 9.5 |" in text and "(attachment:0.png)" in text and "It is 1.5" not in text
    assert handout.cells[3].attachments == {"0.png": {"image/png": "cGl4ZWxz"}}


def test_a_key_with_its_own_symbols_can_be_corrected_after_handing_out(command, own, run):
    for answer, folder in ("E - S", "hw"), ("E + S", "fixed/hw"):
        own(formula(f'uses="E, S", answer="{answer}", hints=("Add.")'))
        command("assign", "own.py", "--out", folder)
    download = zipped(
        Path("in.zip"), {"a.ipynb": run(filled_in(Path("hw"), "s1", {"mine": "S + E"}))}
    )
    Path("fixed/hw/private/key.json").replace("hw/private/key.json")
    command("grade", "hw", download)
    assert grades(Path("hw"))["s1"]["score"] == "1"


@pytest.mark.parametrize(
    "private",
    [
        "<!-- Notes\n\n## Answers\n\nSECRET\n-->",
        "<!--\n```python\nSECRET = 1\n```\n\n\n{{exercise dropped}}\n-->",
        '<!-- #region tags=["solution"] -->\nSECRET\n<!-- #endregion -->',
    ],
)
def test_a_private_note_that_spans_cells_stays_out_of_the_handout(command, own, private):
    own(formula('uses="m", answer="m"'), private + "\n\nKept.\n\n{{exercise mine}}")
    command("assign", "own.md", "--out", "hw")
    handout = Path("hw/handout.ipynb").read_text(encoding="utf-8")
    assert "Kept." in handout and "SECRET" not in handout


@pytest.mark.parametrize("lesson", ["No exercise here.", "{{exercise mine}}\n\n{{exercise mine}}"])
def test_a_lesson_must_place_each_exercise_once(command, own, lesson):
    own(formula('uses="m", answer="m"'), lesson)
    assert "must place the exercise mine once" in command(
        "assign", "own.md", "--out", "hw", status=1
    )


def test_a_lessons_own_import_of_check_is_the_handouts(command, own, run):
    code = '```python\nfrom lesson_utils import check\n\ncheck("mine", "b")\n```'
    own(formula('uses="m, b", answer="m + 1234b"'), f"{code}\n\n{{{{exercise mine}}}}")
    command("assign", "own.md", "--out", "hw")
    assert "1234" not in Path("hw/handout.ipynb").read_text(encoding="utf-8")
    notebook = run(filled_in(Path("hw"), "s1", solved=False))
    assert "recorded" in shown(notebook, answer_place(notebook, "mine"))


def test_the_handout_refuses_a_form_that_grade_would_refuse(command, own, run):
    own(formula('uses="m, b", answer="m**2 + 2*m*b + b**2", forms=("expanded",)'))
    command("assign", "own.py", "--out", "hw")
    for text, is_recorded in ("(m + b)^2", False), ("m^2 + b^2", True):
        notebook = run(filled_in(Path("hw"), "s1", {"mine": text}))
        assert ("recorded" in shown(notebook, answer_place(notebook, "mine"))) == is_recorded
