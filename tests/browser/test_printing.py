"""The whole course as a paper and its key, laid out by a browser."""

import re

import pytest

from lesson_utils.classroom.assigning import assign_on_paper
from lesson_utils.course.catalogue import lessons

#: The questions that are wider than the text, or taller than a page of US Letter.
TOO_LARGE = """() => [...document.querySelectorAll("section")]
    .filter((each) => each.scrollWidth > each.clientWidth + 1 || each.offsetHeight > 930)
    .map((each) => [each.querySelector("h2").innerText, each.scrollWidth, each.offsetHeight])"""


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper") / "exam"
    assign_on_paper([lesson.number for lesson in lessons()], folder, 1)
    return folder


@pytest.mark.parametrize("name", ["paper/version-1.html", "private/key-1.html"])
def test_every_question_fits_a_page_and_reads_as_paper(browser, exam, name):
    with browser.new_page() as page:
        page.emulate_media(media="print")
        page.goto((exam / name).as_uri())
        assert page.locator("section").count() > 100
        assert page.evaluate(TOO_LARGE) == []
        text = " ".join(page.locator("article").all_text_contents())
    assert re.findall(r".{0,40}(?:\b(?:[Cc]ells?|Python|[Tt]ype)\b|\\|\$|\dpt).{0,40}", text) == []
