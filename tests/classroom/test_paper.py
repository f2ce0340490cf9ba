"""`assign --paper`."""

import re
import statistics
from pathlib import Path

import pytest

CHOICE = "what-best-means"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def sections(path):
    return Path(path).read_text(encoding="utf-8").split("<section>")[1:]


def words(html):
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


def test_versions_differ_and_each_key_is_its_own_versions(command):
    asked = ("fit-by-hand", CHOICE, "p04-partial", "sse-function")
    news = command("assign", *asked, "--out", "exam", "--paper", 6, "--points", 2)
    assert "points 6" in news and "need a computer: sse-function" in news
    assert not list(Path("exam").rglob("*.ipynb"))
    papers = [sections(f"exam/paper/version-{k}.html") for k in range(1, 7)]
    assert all(len({*map(words, versions)}) > 2 for versions in zip(*papers, strict=True))
    assert len(sections("exam/paper/version-all.html")) == 18
    right = set()
    for k, paper in enumerate(papers, 1):
        key = sections(f"exam/private/key-{k}.html")
        for question, worked in zip(paper, key, strict=True):
            assert question.split('<div class="i')[0] == worked.split('<div class="w')[0]
            assert "answer is" not in question and "is right" not in question
        letter = re.search(r"Answer: (\w)", key[1])[1]
        right.add(re.search(rf"<strong>{letter}\.</strong>(.*)", paper[1])[1])
        numbers = list(map(int, re.findall(r"<td[^>]*>(\d+)<", paper[0])))
        xs, ys = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]
        slope = statistics.linear_regression(xs, ys).slope
        assert float(re.findall(r"<mn>([\d.]+)", key[0])[-1]) == pytest.approx(abs(slope), 1e-3)
    assert len(right) == 1


def test_a_paper_has_its_pictures_and_only_the_text_that_is_tagged(command):
    Path("own.py").write_text(
        "from lesson_utils.exercises import Formula\n"
        'EXERCISES = [Formula(id="a", prompt="![](a.png) Find it.", uses="m", answer="987m")]'
    )
    Path("a.png").write_bytes(b"pixels")
    Path("own.md").write_text(
        '# Mine\n\nRun this.\n\n<!-- #region tags=["paper"] -->\nSome trees.\n<!-- #endregion -->'
        '\n\n```python tags=["paper"]\nplot_points([(1, 2), (3, 5)])\n```\n\n{{exercise a}}\n'
    )
    command("assign", "own.md", "--out", "exam", "--paper", 1)
    (question,) = sections("exam/paper/version-1.html")
    assert question.count('src="data:image/png;base64,') == 2
    assert "Some trees." in question and "Run this" not in question and "987" not in words(question)
    assert "987" in words(*sections("exam/private/key-1.html"))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (("03", "--paper", 0), "from 1 to"),
        (("03", "--paper", 2, "--nbgrader"), "needs a notebook"),
        (("sse-function", "--paper", 2), "nothing to print"),
    ],
)
def test_what_cannot_be_printed_is_refused(command, given, message):
    assert message in command("assign", *given, "--out", "exam", status=1)
    assert not Path("exam").exists()
