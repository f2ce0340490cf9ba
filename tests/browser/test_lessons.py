"""The lessons and a handout, in real JupyterLab."""

import shutil
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from lesson_utils.classroom.key import read_key
from lesson_utils.course.catalogue import lesson_numbered, lessons
from lesson_utils.course.cells import lesson_notebook
from tests.browser.lab import NOTEBOOK
from tests.browser.test_explorers import numbers, pixels
from tests.classroom.students import answer_place, answering, grades, place_of

BUILT = Path(__file__).parents[2] / "notebooks"


def run_lesson(lab, number):
    lesson = lesson_numbered(number)
    notebook = lesson_notebook(lesson)
    nbformat.write(notebook, lab.server.folder / lesson.notebook_name)
    lab.open(lesson.notebook_name)
    lab.run_all()
    assert lab.errors() == []
    return notebook


def test_a_slider_changes_the_picture_and_an_answer_gets_typeset_feedback(lab):
    notebook = run_lesson(lab, "02")
    output = lab.output(place_of(notebook, "explore_surface(seedlings)"))
    expect(numbers(output)).to_contain_text("Your line")
    before, picture = numbers(output).text_content(), pixels(output)
    output.get_by_role("slider", name="m", exact=True).press("ArrowRight")
    expect(numbers(output)).not_to_have_text(before)
    assert pixels(output) != picture

    code = answering("sse-as-a-sum", "sum((y_i - m x_i + b)^2)")
    feedback = lab.run_cell(answer_place(notebook, "sse-as-a-sum"), code)
    expect(feedback).to_contain_text("brackets were lost")
    expect(feedback.locator("mjx-container").first).to_be_visible()

    feedback = lab.run_cell(answer_place(notebook, "why-both-flat"), 'check("$x$ <b>a</b>", 1)')
    expect(feedback).to_contain_text("$x$ <b>a</b>")


def test_a_typo_does_not_stop_run_all_and_hints_open_without_a_kernel(lab):
    first_cell = "from lesson_utils import begin_lesson\nbegin_lesson()"
    typo, right = answering("first-formula", "m^2 - (6mb"), answering("first-sum", "Σ x_i^2")
    lab.run_cells(first_cell, typo, "# Later.\n%%answer partial-m", right)
    assert lab.errors() == []
    expect(lab.output(3)).to_contain_text("Correct")
    lab.page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
    captions = lab.output(1).locator("summary").all()
    for caption, following in pairwise(captions):
        expect(following).to_be_hidden()
        caption.click()
    expect(captions[-1]).to_have_text("Worked solution", use_inner_text=True)


def test_a_learner_uploads_a_file_and_fits_it(lab, tmp_path):
    notebook = run_lesson(lab, "12")
    (tmp_path / "mine.csv").write_text("dose;note;growth\n1;a;3,5\n2;b;5,5\n4;c;9,5\n")
    output = lab.output(place_of(notebook, "choose_data(load"))
    with lab.page.expect_file_chooser() as dialogue:
        output.get_by_role("button", name="Upload").click()
    dialogue.value.set_files(tmp_path / "mine.csv")
    output.get_by_label("x", exact=True).select_option(label="dose")
    output.get_by_label("y", exact=True).select_option(label="growth")
    expect(output).to_contain_text("From mine.csv: 3 points of growth against dose")
    lab.run_cell(place_of(notebook, "chooser.points"))
    expect(lab.run_cell(place_of(notebook, "best = "), "print(fit(points).slope)")).to_have_text(
        "2.0"
    )


def test_a_handout_answered_and_saved_here_is_graded(lab, command, tmp_path):
    command("assign", "partial-m", "fit-by-hand", "first-sum", "--out", tmp_path / "hw1")
    handout = nbformat.read(shutil.copy(tmp_path / "hw1" / "handout.ipynb", lab.server.folder), 4)
    lab.open("handout.ipynb")
    lab.run_cell(place_of(handout, "student = "), 'student = "s1001"')
    lab.run_all()
    assignment = read_key(tmp_path / "hw1")
    own = assignment.tasks["fit-by-hand"].for_student(assignment.id, "s1001")
    question = lab.output(place_of(handout, "handout.question"))
    expect(question.locator("table")).to_contain_text(f"{own.points().y[-1]:g}")
    answers = {"partial-m": "m", "fit-by-hand": own.model_answer()}
    for key, code in answers.items():
        lab.run_cell(answer_place(handout, key), answering(key, code))
    expect(lab.run_cell(len(handout.cells) - 1)).to_contain_text("1 of 3 exercises done")
    command("grade", tmp_path / "hw1", lab.save())
    assert list(grades(tmp_path / "hw1")["s1001"].values()) == ["s1001", "1", "graded", *"010"]


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.number)
def test_every_formula_is_typeset_within_a_narrow_page(lab, lesson):
    shutil.copy(BUILT / lesson.notebook_name, lab.server.folder / "built.ipynb")
    lab.open("built.ipynb")
    formulas = lab.page.locator(".jp-Notebook :is([display=true], .jp-RenderedLatex) mjx-math")
    lab.page.wait_for_function(
        "![...document.querySelectorAll('.jp-RenderedMarkdown, .jp-RenderedLatex')]"
        ".some(node => node.textContent.includes('$'))"
    )
    lab.page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    widths = formulas.evaluate_all("all => all.map(each => each.getBoundingClientRect().width)")
    assert max(widths, default=0) <= 700
    assert widths or lesson.number == "12"
    expect(lab.page.locator("mjx-merror")).to_have_count(0)
