"""What a newcomer meets under `start`: the keyboard, the dark theme and a tablet's width."""

import io

import nbformat
import pytest
from PIL import Image
from playwright.sync_api import expect

from lesson_utils.course.catalogue import lesson_numbered
from tests.browser.lab import NOTEBOOK, PATIENCE_SECONDS, Lab
from tests.browser.test_coming_back import started
from tests.classroom.students import answer_place, place_of


@pytest.fixture(scope="module")
def tablet(browser, tmp_path_factory):
    """Lesson 03 with its first cell run: the tab, and the notebook."""
    name = lesson_numbered("03").notebook_name
    with (
        started(tmp_path_factory.mktemp("home")) as server,
        browser.new_page(viewport={"width": 768, "height": 1024}) as page,
    ):
        lab = Lab(page, server)
        lab.open(name)
        notebook = nbformat.read(server.folder / name, 4)
        lab.run_cell(place_of(notebook, "from lesson_utils import"))
        yield lab, notebook


def test_typing_on_a_selected_answer_cell_answers_it(tablet):
    lab, notebook = tablet
    place = answer_place(notebook, "expand-the-prediction")
    lab.page.locator(".jp-Notebook .jp-Cell").nth(place - 1).locator("h3").click()
    lab.page.keyboard.press("Shift+Enter")
    lab.page.wait_for_function(
        f"document.activeElement === {NOTEBOOK}.content.widgets[{place}].node"
    )
    lab.page.keyboard.type("x_i^2 m^2 + 2mb x_i + b^2")
    lab.page.keyboard.press("Shift+Enter")
    expect(lab.output(place)).to_contain_text("Correct")


def test_what_shift_enter_shows_is_scrolled_into_view(browser, tablet):
    lab = Lab(browser.new_page(viewport={"width": 1280, "height": 720}), tablet[0].server)
    lab.open(name := lesson_numbered("00").notebook_name)
    place = place_of(nbformat.read(lab.server.folder / name, 4), "explore_line(")
    lab.page.locator(".jp-Notebook h1").click()
    for index in range(place + 1):
        lab.page.wait_for_function(f"{NOTEBOOK}.content.activeCellIndex === {index}")
        lab.page.keyboard.press("Shift+Enter")
    explorer = lab.output(place).locator(".lsq-explorer")
    expect(explorer).to_be_in_viewport(ratio=0.99, timeout=PATIENCE_SECONDS * 1000)
    lab.close()


def test_a_long_answer_wraps(tablet):
    lab, notebook = tablet
    place = answer_place(notebook, "sse-in-means")
    lab.run_cell(place, "%%answer sse-in-means\n" + " + ".join(["2 m n xy_bar"] * 12))
    editor = lab.page.locator(".jp-Notebook .jp-Cell").nth(place).locator(".cm-scroller")
    assert editor.evaluate("editor => editor.scrollWidth - editor.clientWidth") <= 0


def test_the_table_of_terms_fits_the_page(tablet):
    lab, notebook = tablet
    table = lab.run_cell(place_of(notebook, "# The table of terms")).locator("mjx-container")
    assert table.evaluate("table => table.scrollWidth - table.clientWidth") <= 0


def test_every_worked_solution_fits_the_page(tablet):
    lab, notebook = tablet
    source = (
        "from lesson_utils.course.catalogue import CourseExercises\n"
        "from lesson_utils.notebook.notes import note\n"
        "note(*(text for each in CourseExercises().values() for text in each.worked()))"
    )
    output = lab.run_cell(place_of(notebook, "progress("), source)
    expect(output).not_to_contain_text("$$", timeout=PATIENCE_SECONDS * 1000)
    overflows = output.locator("mjx-container[display]").evaluate_all(
        "all => all.map(box => [box.firstChild.offsetWidth - box.clientWidth, box.textContent])"
    )
    assert len(overflows) > 50
    assert [(excess, formula) for excess, formula in overflows if excess > 0] == []


def test_a_figure_follows_the_theme(tablet):
    lab, notebook = tablet
    output = lab.run_cell(place_of(notebook, "expand("), "plot_points([(0, 1), (2, 3)])")
    for theme, paper in (("Light", 255), ("Dark", 17)):
        lab.set_theme(theme)
        picture = Image.open(io.BytesIO(output.locator("img").screenshot()))
        assert picture.convert("L").getpixel((3, 3)) == pytest.approx(paper, abs=3)
