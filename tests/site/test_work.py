"""A learner's work on the site: kept, moved, brought up to date, and handed in."""

import json
import shutil
import zipfile

import nbformat
from playwright.sync_api import expect

from lesson_utils.course.catalogue import lessons
from lesson_utils.course.cells import lesson_notebook, notebook_of
from lesson_utils.course.site.front_page import link_to
from lesson_utils.course.site.lab import write_contents
from lesson_utils.course.starting import copy_lessons
from lesson_utils.notebook.files import read_notebook, source_of
from tests.classroom.students import filled_in, grades
from tests.site.visitor import FIRST, first_answer

#: Storage then has no room for the named file once it holds the text.
FILL_THE_DISK = """([name, text]) => {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (value, path) {
    if (path === name && JSON.stringify(value).includes(text)) throw new Error("The disk is full.");
    return put.call(this, value, path);
  };
}"""


def test_work_survives_leaving_and_moves_to_another_browser(visit, tmp_path):
    home, (index, answer) = visit(), first_answer()
    home.open(FIRST)
    home.type_answer(index, answer.partition("\n")[2])
    home.page.get_by_role("link", name="All lessons").click()
    home.page.get_by_role("link", name=f"Go on with {lessons()[0].title}").click()
    home.wait_for(FIRST)
    assert home.cells()[index]["source"] == answer
    set_up = [cell["cell_type"] for cell in home.cells()].index("code")
    expect(home.run_cell(set_up, "progress()")).to_contain_text("1 of ")
    archive = home.download("Download all my work", tmp_path)
    home.page.close()

    shutil.unpack_archive(archive, tmp_path / "local")
    assert [path.name for path in (tmp_path / "local").iterdir()] == [FIRST]
    assert copy_lessons(tmp_path / "local") == []
    assert source_of(read_notebook(tmp_path / "local" / FIRST)["cells"][index]) == answer

    away = visit()
    away.open(FIRST)
    away.type_in({index: "other work"})
    with zipfile.ZipFile(damaged := tmp_path / "damaged.zip", "w") as files:
        files.writestr(FIRST, "{")
    away.bring_in(damaged)
    expect(away.notice).to_contain_text("Nothing was changed")
    away.bring_in(archive)
    expect(away.notice).to_contain_text("Your files are here")
    away.wait_for(FIRST)
    assert away.cells()[index]["source"] == answer
    kept = away.stored(f"earlier-versions/{FIRST.replace('.ipynb', '.1.ipynb')}")
    assert kept["cells"][index]["source"] == "other work"
    expect(away.tabs).to_have_text([FIRST])

    away.bring_in(shutil.copy(tmp_path / "local" / FIRST, tmp_path / "renamed (1).ipynb"))
    away.wait_for("renamed (1).ipynb")


def test_neither_a_second_tab_nor_a_full_disk_loses_work(visit):
    first, (index, _) = visit(), first_answer()
    first.open(FIRST)
    first.page.evaluate(FILL_THE_DISK, [FIRST, "mxmx"])
    first.type_answer(index, "mxmx")
    first.page.locator(".jp-Dialog").get_by_role("button", name="Close").click()
    notebook = first.download("Download this notebook").read_bytes()
    with zipfile.ZipFile(first.download("Download all my work")) as archive:
        assert archive.read(FIRST) == notebook
    assert source_of(json.loads(notebook)["cells"][index]).endswith("\nmxmx")

    second = visit(beside=first)
    second.open(FIRST)
    second.type_answer(index, "15")
    second.wait_until_saved(FIRST, answer := second.cells()[index]["source"])
    copy = f"earlier-versions/{FIRST.replace('.ipynb', '.1.ipynb')}"
    expect(first.notice).to_contain_text(f"another tab. Your last changes here are in {copy}")
    assert first.stored(copy)["cells"][index]["source"].endswith("\nmxmx")
    second.page.close()
    # On a slow machine, the dialogue of another failed save may cover the button.
    first.notice.get_by_text("Go on here").dispatch_event("click")
    first.wait_for(FIRST)
    assert first.cells()[index]["source"] == answer


def test_a_browser_that_blocks_storage_is_told_so(visit):
    visitor = visit()
    visitor.page.add_init_script("Object.defineProperty(window, 'localStorage', {get() {throw 0}})")
    visitor.page.goto(visitor.address + link_to(FIRST))
    expect(visitor.notice).to_contain_text("does not let the site save")


def test_a_changed_lesson_is_offered_and_two_sites_keep_apart(visit, site):
    other = shutil.copytree(site, site.with_name("other"))
    visitor, (index, answer) = visit("class/other"), first_answer()
    visitor.open(FIRST)
    visitor.type_in({index: answer})
    visitor.wait_until_saved(FIRST, answer)
    expect(visitor.notice).to_be_hidden()

    neighbour = visit(beside=visitor)
    neighbour.open(FIRST)
    assert neighbour.cells()[index]["source"] != answer
    neighbour.page.close()

    correction = nbformat.v4.new_markdown_cell("A correction.")
    write_contents(other, {FIRST: notebook_of([correction, *lesson_notebook(lessons()[0]).cells])})
    visitor.page.reload()
    visitor.notice.get_by_role("button", name="Take the new one").click()
    expect(visitor.notice).to_contain_text("This is the new one")
    visitor.wait_for(FIRST)
    sources = [cell["source"] for cell in visitor.cells()]
    assert (sources[0], sources[index + 1]) == ("A correction.", answer)
    kept = visitor.stored(f"earlier-versions/{FIRST.replace('.ipynb', '.1.ipynb')}")
    assert kept["cells"][index]["source"] == answer


def test_a_handout_goes_from_its_link_to_a_score(visit, assignment, command, run, tmp_path):
    student = visit()
    student.page.goto(student.address)
    student.page.get_by_role("link", name=assignment.name).click()
    student.wait_for("week_1.ipynb")
    work = filled_in(assignment, "s1", {"slope-formula": "xy_bar/x2_bar"})
    student.type_in({k: c.source for k, c in enumerate(work.cells) if c.cell_type == "code"})
    student.run_all()
    nbformat.validate(read_notebook(student.download("Download this notebook", tmp_path / "site")))
    (tmp_path / "local").mkdir()
    nbformat.write(run(work), tmp_path / "local" / "week_1.ipynb")

    rows = []
    for place in ("site", "local"):
        folder = shutil.copytree(assignment, tmp_path / f"graded from {place}")
        command("grade", folder, tmp_path / place)
        rows.append(grades(folder)["s1"])
    assert (rows[0]["fit-by-hand"], rows[0]["slope-formula"]) == ("1", "0")
    assert rows[0] == rows[1]
