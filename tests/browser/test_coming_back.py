"""`least-squares start`, shut down in the middle of a lesson and started again."""

import nbformat
from playwright.sync_api import expect

from lesson_utils.course.catalogue import lesson_numbered
from tests.browser.lab import NOTEBOOK, SETTINGS, Lab, isolated, launched
from tests.classroom.students import answer_place, answering, filled_in, place_of

LESSON = lesson_numbered("04")


def started(home):
    """Without the tests' own setting that hides the news, and too slow to autosave in time."""
    settings = {name: values for name, values in SETTINGS.items() if "fetchNews" not in values}
    settings["docmanager-extension/plugin"] = {"autosaveInterval": 600}
    return launched(["lesson_utils", "start"], home, isolated(home, settings))


def answer(lab, notebook, exercise):
    source = answering(exercise.id, exercise.model_answer())
    return lab.run_cell(answer_place(notebook, exercise.id), source)


def test_a_learner_shuts_down_and_carries_on(browser, command, tmp_path):
    *done, fourth = list(LESSON.exercises.values())[:4]
    page = browser.new_page(viewport={"width": 800, "height": 900})
    with started(tmp_path) as server:
        lab = Lab(page, server)
        lab.open(LESSON.notebook_name)
        # Another tab stays open behind, and is not the place to carry on from.
        for name in (lesson_numbered("06").notebook_name, LESSON.notebook_name):
            lab.command("docmanager:open", path=name)
            lab.wait_for_kernel()
            lab.save()
        notebook = nbformat.read(server.folder / LESSON.notebook_name, 4)
        for exercise in done:
            answer(lab, notebook, exercise)
        page.get_by_role("menuitem", name="File").click()
        page.get_by_role("menuitem", name="Shut Down", exact=True).click()
        page.get_by_role("dialog").get_by_role("button", name="Shut Down").click()
        expect(page.get_by_text("Server stopped")).to_be_visible()

    with started(tmp_path) as server:
        lab = Lab(page := browser.new_page(viewport={"width": 800, "height": 900}), server)
        assert lab.visit() == LESSON.notebook_name
        assert page.evaluate("window.jupyterapp.shell.leftCollapsed")
        count = len(LESSON.exercises)
        expect(answer(lab, notebook, fourth)).to_contain_text(f"4 of {count} exercises done")
        expect(page.get_by_text("Jupyter news")).to_have_count(0)

        # After Shift+Enter on a practice problem, what is typed goes into its new answer cell.
        last = {"cell_type": "code", "source": "new_problem(4)"}
        page.evaluate(f"cell => void {NOTEBOOK}.model.sharedModel.addCell(cell)", last)
        cells = page.locator(".jp-Notebook .jp-Cell")
        for offer in len(notebook.cells), place_of(notebook, "new_problem("):
            cells.nth(offer).locator(".cm-content").press("Shift+Enter")
            expect(cells.nth(offer + 1)).to_contain_text("%%answer p04-")
            expect(cells.nth(offer + 1)).to_be_focused()
            page.keyboard.type("2m x")
            expect(cells.nth(offer + 1).locator(".cm-line").last).to_have_text("2m x")

        # A handout's answer cell works at once too, with the handout's id and feedback.
        command("assign", "fit-by-hand", "--out", tmp_path / "hw", "--feedback", "recorded")
        handout = filled_in(tmp_path / "hw", "s1")
        nbformat.write(handout, server.folder / "hw.ipynb")
        lab.open("hw.ipynb")
        output = lab.run_cell(answer_place(handout, "fit-by-hand"))
        expect(output).to_contain_text("1 of 1 exercises done")
        expect(output).to_contain_text("recorded")
        lab.run_cell(place_of(handout, "student = "), 'student = "s2"')
        lab.save()
        lab.page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        lab.run_all()
        expect(lab.output(len(handout.cells) - 1)).to_contain_text("to do again")
        page.close()


def test_saving_during_an_autosave_is_not_taken_for_a_change_on_disk(browser, tmp_path):
    with started(tmp_path) as server, browser.new_page() as page:
        lab = Lab(page, server)
        lab.visit()
        outcome = page.evaluate(
            """async () => {
                const { context, content } = window.jupyterapp.shell.currentWidget;
                const wait = (time, value) => new Promise((done) => setTimeout(done, time, value));
                const saves = [];
                for (let k = 0; k < 20; k++) {
                    content.model.cells.get(0).sharedModel.setSource(`Edit ${k}`);
                    saves.push(context.save());
                    await wait(10);
                }
                return Promise.race([Promise.all(saves).then(() => "saved"), wait(60000, "stuck")]);
            }"""
        )
        assert outcome == "saved"
        assert nbformat.read(lab.save(), 4).cells[0].source == "Edit 19"
