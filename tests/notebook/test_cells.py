"""The cells that an author's Markdown becomes."""

import pytest

from lesson_utils.course.catalogue import Lesson
from lesson_utils.course.cells import lesson_cells


def only_cell(folder, text):
    (folder / "own.md").write_text(text, encoding="utf-8")
    (cell,) = lesson_cells(Lesson(folder / "own.md"))
    return cell


@pytest.mark.parametrize(
    ("code", "is_folded"),
    [
        ('result("m = m")', True),
        ('# The key step.\nderivation ("2m", ("m + m", "twice"))', True),
        ('result("m = m")\nprint(fit(points))', False),
        ("%time result('m = m')", False),
    ],
)
def test_a_cell_is_folded_if_it_only_states_an_identity(tmp_path, code, is_folded):
    cell = only_cell(tmp_path, f"```python\n{code}\n```")
    assert ("jupyter" in cell.metadata) == is_folded
    assert cell.source.endswith(code)


@pytest.mark.parametrize(
    ("image", "address"),
    [
        ('![A tree](ADDRESS "Oak")', "my tree.png"),
        ("![A tree](ADDRESS)", "my%20tree.png"),
        ("![A tree](ADDRESS)", "<my tree.png>"),
        ('<img width="90" src="ADDRESS" alt="A tree">', "my tree.png"),
    ],
)
def test_a_picture_is_packed_however_it_is_linked(tmp_path, image, address):
    (tmp_path / "my tree.png").write_bytes(b"tree")
    online = "![A line](https://example.org/line.png)"
    cell = only_cell(tmp_path, image.replace("ADDRESS", address) + online)
    assert cell.source == image.replace("ADDRESS", "attachment:0.png") + online
    assert cell.attachments == {"0.png": {"image/png": "dHJlZQ=="}}
