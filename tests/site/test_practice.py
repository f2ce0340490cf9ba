"""Practice on the site, where Python is another version on a 32-bit machine."""

from playwright.sync_api import expect

from lesson_utils.course.catalogue import CourseExercises, lesson_numbered
from lesson_utils.notebook.answer_cells import answer_cell

DIGEST = """\
import hashlib
from lesson_utils.course.catalogue import lessons
problems = [f.problem("7") for each in lessons() for f in each.families.values()]
text = "".join(each.question() + each.model_answer() for each in problems)
digest = hashlib.sha256(text.encode()).hexdigest()
digest"""


def test_the_browser_poses_the_same_problems_and_keeps_them(visit):
    tab, name = visit(), lesson_numbered("04").notebook_name
    tab.open(name)
    sources = [cell["source"] for cell in tab.cells()]
    start = next(k for k, source in enumerate(sources) if "begin_lesson(" in source)
    offer = sources.index('new_problem("04")')
    tab.run_cell(start)
    tab.run_cell(offer)
    problem = CourseExercises()[answer_cell(tab.cells()[offer + 1]["source"]).exercise]
    expect(tab.run_cell(offer + 1, problem.cell(solved=True))).to_contain_text("Correct")
    tab.wait_until_saved(name, problem.cell(solved=True))

    tab.open(name)
    tab.run_cell(start)
    expect(tab.run_cell(offer)).to_contain_text(problem.id)
    assert len(tab.cells()) == len(sources) + 1
    exec(DIGEST, here := {})
    expect(tab.run_cell(offer, DIGEST)).to_contain_text(here["digest"])
