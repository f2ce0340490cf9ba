"""The lessons on the site, in Chromium."""

import io
import json
from pathlib import Path

import nbformat
import openpyxl
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lesson_utils.course.catalogue import lessons
from lesson_utils.course.cells import lesson_notebook
from tests.browser.lab import NOTEBOOK
from tests.site.visitor import FIRST, Visitor, first_answer


@pytest.fixture(scope="module")
def tab(browser, host):
    """One tab for all the lessons, each of which starts a Python of its own."""
    with browser.new_context(proxy=host.proxy) as context:
        visitor = Visitor(context.new_page(), "class/course")
        visitor.open(FIRST)
        yield visitor


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.number)
def test_a_lesson_runs_to_its_end(tab, lesson):
    tab.command("docmanager:open", path=lesson.notebook_name)
    tab.wait_for(lesson.notebook_name)
    try:
        sources = [cell["source"] for cell in tab.cells()]
        solved = lesson_notebook(lesson, solved=True).cells
        tab.type_in({k: cell.source for k, cell in enumerate(solved) if cell.source != sources[k]})
        tab.run_all()
        outputs = tab.outputs()
        expect(tab.page.locator(".lsq-figure:not(:has(canvas, svg))")).to_have_count(0)
    finally:
        saved = tab.close_notebook()
    assert sources == [cell.source for cell in lesson_notebook(lesson).cells]
    assert [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"] == []
    count = len(lesson.exercise_ids)
    assert f"{count} of {count} exercises done" in json.dumps(outputs)
    nbformat.validate(saved)
    assert all(url.startswith((tab.address, "blob:", "data:")) for url in tab.requests)


def test_from_the_front_page_to_a_first_answer_on_a_phone(visit, host):
    visitor, (index, answer) = visit(width=375), first_answer()
    page = visitor.page
    page.goto(visitor.address)
    assert len(visitor.requests) <= 4
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert Axe().run(page).violations_count == 0
    for lesson in lessons():
        expect(page.get_by_role("link", name=lesson.title, exact=True)).to_be_visible()

    host.sent.clear()
    with host.withholding("sympy-"):
        page.get_by_role("link", name="Start the first lesson").click()
        expect(page.get_by_role("heading", name=lessons()[0].title)).to_be_visible()
        expect(page.get_by_text("Python is loading")).to_be_visible()
    expect(page.get_by_text("Python is ready")).to_be_visible()
    visitor.wait_for(FIRST)
    expect(visitor.run_cell(index, answer)).to_contain_text("Correct")
    sent = {Path(path).name.rpartition("-")[0] for path in host.sent}
    assert "sympy" in sent
    assert not {"numpy", "ipywidgets", "anywidget"} & sent

    expect(visitor.run_cell(index, "print(input())")).to_contain_text("input() does not work")
    visitor.type_in({index: "while True: pass"})
    page.keyboard.press("Control+Enter")
    page.wait_for_function(f"{NOTEBOOK}.sessionContext.session.kernel.status === 'busy'")
    visitor.command("notebook:interrupt-kernel")
    visitor.notice.get_by_role("button", name="Restart Python").click()
    expect(visitor.run_cell(index, answer)).to_contain_text("Correct")
    expect(visitor.notice).to_be_hidden()


def test_explorers_figures_and_files(visit):
    visitor = visit()
    visitor.open(FIRST)
    page, (index, _) = visitor.page, first_answer()

    output = visitor.run_cell(index, "explore_surface(load('seedlings'))")
    handle = output.locator(".lsq-explorer [data-handle=right]")
    handle.hover()
    before, box = output.get_by_role("status").first.inner_text(), handle.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"], box["y"] - 50, steps=5)
    page.mouse.up()
    expect(output.get_by_role("status").first).not_to_have_text(before, use_inner_text=True)

    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in [("dose", "growth"), (1, 3), (2, 5), (4, 9)]:
        book.active.append(row)
    book.save(content)
    output = visitor.run_cell(index, "chooser = choose_data(load('seedlings'))\nchooser")
    with page.expect_file_chooser() as dialogue:
        output.get_by_role("button", name="Upload").click()
    dialogue.value.set_files({"name": "a.xlsx", "mimeType": "", "buffer": content.getvalue()})
    expect(output).to_contain_text("From a.xlsx: 3 points")
    expect(visitor.run_cell(index, "print(fit(chooser.points).slope)")).to_have_text("2.0")

    # A file from the file browser reaches Python, and one that Python writes is saved.
    model = {"type": "file", "format": "text", "content": "x,y\n0,1\n1,4\n2,7\n"}
    page.evaluate("model => jupyterapp.serviceManager.contents.save('mine.csv', model)", model)
    code = "print(fit(load('mine.csv')).slope, file=open('slope.txt', 'w'), flush=True)"
    visitor.run_cell(index, f"{code}\nplot_points(load('mine.csv'))")
    expect(visitor.output(index).locator(".lsq-figure canvas").first).to_be_visible()
    assert visitor.stored("slope.txt", "text") == "3.0\n"

    code = "import sympy.stats as s\nprint(s.E(s.Die('d')), sympy.simplify(sympy.sin(0)))"
    expect(visitor.run_cell(index, f"import sympy\n{code}")).to_have_text("7/2 0")

    # Each notebook has a Python of its own, so the one that was used longest ago is closed.
    visitor.type_in({index: "my last words"})
    for lesson in lessons()[1:4]:
        page.get_by_role("link", name=f"{lesson.title} →").first.click()
        visitor.wait_for(lesson.notebook_name)
    expect(visitor.tabs).to_have_text([lesson.notebook_name for lesson in lessons()[1:4]])
    assert visitor.stored(FIRST)["cells"][index]["source"] == "my last words"


def test_an_instructors_own_lesson_with_its_data(visit, site, command, tmp_path):
    (tmp_path / "trees.csv").write_text("x,y\n0,1\n1,4\n2,7\n")
    (tmp_path / "trees.py").write_text(
        "from lesson_utils.exercises import Formula\n"
        "EXERCISES = [Formula(id='double', prompt='Double $m$.', answer='2m', uses='m')]"
    )
    blocks = [
        "from lesson_utils import begin_lesson\nbegin_lesson()",
        "fit(load('trees.csv')).slope",
    ]
    set_up, slope = (f"```python\n{code}\n```" for code in blocks)
    parts = ["# Trees", set_up, "{{file trees.csv}}", slope, "{{exercise double}}"]
    (tmp_path / "trees.md").write_text("\n\n".join(parts))
    command("site", "--out", site.with_name("own"), tmp_path / "trees.md")

    visitor = visit("class/own")
    visitor.open("trees.ipynb")
    sources = [cell["source"] for cell in visitor.cells()]
    answer = next(k for k, source in enumerate(sources) if source.startswith("%%answer"))
    visitor.type_in({answer: "%%answer double\nm + m"})
    visitor.run_all()
    shown = json.dumps(visitor.outputs())
    assert '"3.0"' in shown
    assert "1 of 1 exercise" in shown
