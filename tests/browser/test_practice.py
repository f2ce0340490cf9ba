"""`new_problem` in JupyterLab, which adds the answer's cell."""

from playwright.sync_api import expect

from lesson_utils.course.catalogue import CourseExercises
from lesson_utils.notebook.answer_cells import answer_cell
from tests.browser.lab import NOTEBOOK


def sources(lab):
    return [cell["source"] for cell in lab.page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")]


def test_a_cell_keeps_its_problem_and_its_one_answer_cell(lab):
    first = "from lesson_utils import begin_lesson\nbegin_lesson()"
    lab.run_cells(first, 'new_problem("04")', 'new_problem("04")', 'progress("04")')
    ids = [answer_cell(source).exercise for source in sources(lab)[2:5:2]]
    assert ids[0] != ids[1]
    answer = CourseExercises()[ids[0]].cell(solved=True)
    expect(lab.run_cell(2, answer)).to_contain_text("Correct")
    lab.run_cell(4, f"%%answer {ids[1]}\n0 = 1")  # It changes which family is likeliest.
    before = sources(lab)
    expect(lab.run_cell(1)).to_contain_text(ids[0])
    lab.run_all()
    assert sources(lab) == before

    lab.save()
    lab.page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    lab.wait_for_kernel()
    lab.run_all()
    assert sources(lab) == before
    expect(lab.output(1)).to_contain_text(ids[0])
    expect(lab.output(3)).to_contain_text(ids[1])
    expect(lab.output(5)).to_contain_text("1 of 2 solved")

    # A deleted answer cell comes back.
    lab.page.evaluate(f"{NOTEBOOK}.model.sharedModel.deleteCell(4)")
    lab.save()
    lab.run_cell(3)
    assert sources(lab)[4] == f"%%answer {ids[1]}\n"
