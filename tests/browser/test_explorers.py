"""The explorers in real JupyterLab: mouse, keyboard and touch."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.lab import Lab

SET_UP = "from lesson_utils import load, plots\nseedlings = load('seedlings')"
#: Each explorer's call, and something in it to drag.
EXPLORERS = {
    "line": ("explore_line(seedlings)", "[data-handle=right]"),
    "rotation": ("explore_rotation(seedlings)", "[data-handle=marker]"),
    "surface": ("explore_surface(seedlings)", "[data-handle='point 1']"),
    "slices": ("explore_slices(seedlings)", "[data-handle=b]"),
    "normal equations": ("explore_normal_equations(seedlings)", "[data-handle=marker]"),
    "variation": ("explore_variation(seedlings)", "[data-handle=right]"),
    "resampling": ("explore_resampling()", ".noUi-handle"),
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
    mouse.move(x + 25, y - 30, steps=4)
    mouse.up()


def by_keyboard(target):
    target.press("ArrowUp")


def by_touch(target):
    (x, y), session = middle(target), target.page.context.new_cdp_session(target.page)
    touches = [("touchStart", 0), ("touchMove", 0.7), ("touchMove", 1)]
    for kind, part in touches:
        finger = {"x": x + 25 * part, "y": y - 30 * part}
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


@pytest.mark.parametrize("name", ["surface", "slices"])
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
