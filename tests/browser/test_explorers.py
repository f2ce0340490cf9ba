"""The explorers in real JupyterLab: mouse, keyboard and touch."""

import re

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.lab import NOTEBOOK, Lab

SET_UP = "from lesson_utils import Points, load, plots\nseedlings = load('seedlings')"
#: Each explorer's call, and something in it to drag.
EXPLORERS = {
    "line": ("explore_line(seedlings)", "[data-handle=right]"),
    "rotation": ("explore_rotation(seedlings)", "[data-handle=marker]"),
    "surface": ("explore_surface(seedlings)", "[data-handle='point 1']"),
    "slices": ("explore_slices(seedlings)", "[data-handle=b]"),
    "normal equations": ("explore_normal_equations(seedlings)", "[data-handle=marker]"),
    "variation": ("explore_variation(seedlings)", "[data-handle=right]"),
    "resampling": ("explore_resampling()", "[type=range]"),
    "intervals": ("explore_intervals()", "[type=range]"),
    "correlation": ("explore_correlation(seedlings)", "[data-handle='point 1']"),
    "projection": ("explore_projection([(0, 1), (1, 5), (2, 3)])", "[data-handle=right]"),
    "outlier": ("explore_outlier(seedlings)", "[data-handle='point 4']"),
    "descent": ("explore_descent(seedlings)", "[data-handle=marker]"),
}
each_explorer = pytest.mark.parametrize("name", EXPLORERS)


@pytest.fixture(scope="module")
def lab(browser, server):
    """One tab for all these tests: a dense touch screen, with 700 pixels for each output."""
    page = browser.new_page(
        viewport={"width": 900, "height": 1300}, device_scale_factor=2, has_touch=True
    )
    lab = Lab(page, server)
    lab.run_cells(SET_UP, "None", "None")
    page.add_style_tag(content=".jp-OutputArea-output { max-width: 700px }")
    yield lab
    lab.close()


def show(lab, name, cell=1):
    output = lab.run_cell(cell, f"shown = plots.{EXPLORERS[name][0]}\nshown")
    expect(output.locator(".lsq-value").first).to_be_visible()
    return output


def numbers(output):
    return output.get_by_role("status")


def pixels(output, selector=".lsq-plot canvas"):
    return output.locator(selector).evaluate_all("all => all.map(each => each.toDataURL()).join()")


def middle(target):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def by_mouse(target):
    (x, y), mouse = middle(target), target.page.mouse
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 35, y - 22, steps=4)
    mouse.up()


def by_keyboard(target):
    target.press("ArrowUp")


def by_touch(target):
    (x, y), session = middle(target), target.page.context.new_cdp_session(target.page)
    touches = [("touchStart", 0), ("touchMove", 0.7), ("touchMove", 1)]
    for kind, part in touches:
        finger = {"x": x + 35 * part, "y": y - 22 * part}
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def until(page, condition):
    for _ in range(200):
        if condition():
            return
        page.wait_for_timeout(50)
    pytest.fail("The picture did not change.")


@each_explorer
def test_it_answers_to_mouse_keys_and_touch_and_resets(lab, name):
    requests = []
    lab.page.on("request", lambda request: requests.append(request.url))
    output = show(lab, name)
    start, picture = numbers(output).text_content(), pixels(output)
    for move in by_mouse, by_keyboard, by_touch:
        move(output.locator(EXPLORERS[name][1]).first)
        expect(numbers(output), move.__name__).not_to_have_text(start)
        assert pixels(output) != picture
        output.get_by_role("button", name="Reset").click()
        expect(numbers(output)).to_have_text(start)
    expect(output.get_by_role("alert")).to_be_empty()
    assert all(url.startswith((lab.server.url, "blob:", "data:")) for url in requests)


@pytest.mark.parametrize("name", ["surface", "projection"])
@pytest.mark.parametrize("move", [by_mouse, by_keyboard, by_touch])
def test_the_surface_turns(lab, name, move):
    output = show(lab, name)
    before, start = pixels(output, ".lsq-solid canvas"), numbers(output).text_content()
    move(output.locator(".lsq-solid .lsq-area"))
    until(lab.page, lambda: pixels(output, ".lsq-solid canvas") != before)
    expect(numbers(output)).to_have_text(start)


def test_typed_values_reach_the_picture_and_the_next_cell(lab):
    output = show(lab, "surface")
    for name, value in ("m", "2"), ("b", "3"):
        box = output.get_by_role("textbox", name=f"Value of {name}")
        box.fill(value)
        box.press("Enter")
    expect(numbers(output)).to_contain_text("y = 2 x + 3SSE10")
    expect(lab.run_cell(2, "print(shown.line)")).to_have_text("y = 2 x + 3")


def test_points_come_and_go_and_a_refusal_is_shown_in_place(lab):
    output = show(lab, "surface")
    points = output.locator(".lsq-point")
    output.locator(".lsq-area").first.dblclick(position={"x": 20, "y": 20})
    for count in 6, 5, 4, 3, 2:
        expect(points).to_have_count(count)
        points.last.press("Delete")
    expect(output.get_by_role("alert")).to_contain_text("at least two points")


def test_two_explorers_are_independent_and_outlive_their_names(lab):
    first, second = show(lab, "line"), show(lab, "line", cell=2)
    lab.run_cell(0, f"shown = m = None\nimport gc\ngc.collect()\n{SET_UP}")
    start = numbers(second).text_content()
    by_keyboard(first.locator("[data-handle=line]"))
    expect(numbers(first)).not_to_have_text(start)
    expect(numbers(second)).to_have_text(start)
    lab.run_cell(2, "None")


def test_no_quick_key_press_is_lost(lab):
    output = show(lab, "surface")
    output.get_by_role("slider", name="m", exact=True).focus()
    for _ in range(20):
        lab.page.keyboard.press("ArrowRight")
    expect(numbers(output)).to_contain_text("y = 1.5 x + 4.5")
    expect(output.get_by_role("textbox", name="Value of m")).to_have_value("1.5")


@pytest.mark.parametrize(
    "target", ["[data-handle=right]", "[type=range]", "[type=text]", "text=Add a point"]
)
def test_after_a_move_the_notebook_saves_and_moves_on_and_the_move_is_kept(lab, target):
    output, page = show(lab, "surface"), lab.page
    start, control = numbers(output).text_content(), output.locator(target).first
    if target == "[type=text]":
        control.fill("2")
        control.press("Enter")
    elif target == "text=Add a point":
        control.click()
    else:
        by_mouse(control)
    expect(numbers(output)).not_to_have_text(start)
    assert page.evaluate(f"{NOTEBOOK}.context.model.dirty")
    page.keyboard.press("Control+s")
    page.wait_for_function(f"!{NOTEBOOK}.context.model.dirty", timeout=20_000)
    moved = numbers(output).text_content()
    page.keyboard.press("Shift+Enter")
    assert page.evaluate(f"{NOTEBOOK}.content.activeCellIndex") == 2
    lab.run_cell(2, "None")
    expect(numbers(output)).to_have_text(moved)


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768), (768, 1024)], ids=str)
def test_the_tallest_explorers_fit_the_pane(lab, size):
    page, before = lab.page, lab.page.viewport_size
    page.set_viewport_size({"width": size[0], "height": size[1]})
    try:
        for name in "surface", "slices", "variation":
            explorer = show(lab, name).locator(".lsq-explorer")
            pane = page.locator(".jp-Notebook").bounding_box()
            assert explorer.bounding_box()["height"] < pane["height"], name
    finally:
        page.set_viewport_size(before)


def test_a_stopped_explorer_says_so_and_a_reopened_one_is_a_picture(browser, server):
    lab = Lab(browser.new_page(), server)
    lab.run_cells(SET_UP, "plots.explore_line(seedlings)")
    output = lab.output(1)
    picture, stopped = output.get_by_role("img"), output.get_by_text("Python has stopped")
    expect(numbers(output)).to_be_visible()
    expect(picture).to_be_hidden()
    expect(stopped).to_be_hidden()
    path = lab.save()
    lab.page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    expect(stopped).to_be_visible()
    lab.run_all()
    expect(stopped).to_be_hidden()
    lab.page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
    by_keyboard(output.locator("[data-handle=right]"))
    expect(stopped).to_be_visible()
    lab.close()

    # Jupyter trusts the notebook that it saved, but not a copy that was changed elsewhere.
    copy = nbformat.read(path, as_version=4)
    copy.cells[0].source += "\n"
    nbformat.write(copy, path.with_name("copy.ipynb"))
    for name in path.name, "copy.ipynb":
        lab = Lab(browser.new_page(), server)
        lab.open(name)
        output = lab.output(1)
        expect(output.get_by_role("img", name="A line to drag")).to_be_visible()
        expect(output).to_have_text(
            re.compile(r"^\s*This is a picture.*Run All"), use_inner_text=True
        )
        lab.run_all()
        expect(numbers(output)).to_be_visible()
        expect(output.get_by_role("img")).to_be_hidden()
        lab.close()


def test_the_browser_draws_a_figure_that_matplotlib_cannot(lab):
    source = "plots.plot_fit(Points([1, 2], [3, 5], '身高', '<b>'))"
    output = lab.run_cell(1, source)
    expect(output.get_by_role("figure", name="2 points of <b> against 身高")).to_be_visible()
    expect(output.locator(".lsq-x-name")).to_have_text("身高")
    inked = "c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(Boolean)"
    until(lab.page, lambda: output.locator(".lsq-plot canvas").last.evaluate(inked))
    assert lab.errors() == []


@pytest.fixture(scope="module", params=["Dark", "Light"])
def theme(lab, request):
    lab.set_theme(request.param)
    yield request.param
    lab.set_theme("Light")


@each_explorer
def test_it_is_accessible_sharp_and_within_the_page(lab, theme, name):
    explorer = show(lab, name).locator(".lsq-explorer")
    found = Axe().run(lab.page, context=".lsq-explorer").response["violations"]
    assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []
    assert explorer.evaluate("node => node.scrollWidth <= Math.min(node.clientWidth, 700)")
    canvas = explorer.locator(".lsq-plot canvas").first
    assert canvas.evaluate("c => c.width / c.clientWidth") == pytest.approx(2, abs=0.02)
    blue = explorer.locator(".lsq-scene").evaluate("e => e.style.getPropertyValue('--lsq-blue')")
    assert (sum(int(part, 16) for part in re.findall(r"\w\w", blue)) > 450) == (theme == "Dark")
