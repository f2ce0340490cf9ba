"""`least-squares start` and `least-squares build`."""

import nbformat
import pytest

from lesson_utils.course import starting
from lesson_utils.course.catalogue import lessons

FIRST = lessons()[0].notebook_name


@pytest.fixture
def opened(monkeypatch):
    """What JupyterLab would have been given. The wheel's test starts it for real."""
    calls = []
    monkeypatch.setattr(starting, "open_lab", lambda *arguments: calls.append(arguments))
    return calls


def test_start_copies_the_lessons_without_outputs(command, opened, tmp_path):
    command("start", tmp_path / "mine", "--port", "8899", "--no-browser")
    notebooks = [nbformat.read(path, 4) for path in (tmp_path / "mine").iterdir()]
    assert len(notebooks) == len(lessons())
    assert not any(cell.get("outputs") for notebook in notebooks for cell in notebook.cells)
    assert opened == [(tmp_path / "mine", ["--port", "8899", "--no-browser"])]


@pytest.mark.parametrize("is_old", [False, True])
def test_a_second_start_leaves_edits_untouched(command, opened, tmp_path, is_old):
    command("start", tmp_path)
    notebook = nbformat.read(tmp_path / FIRST, 4)
    notebook.cells[1].source = "my work"
    if is_old:
        notebook.metadata.least_squares.version = "older"
    nbformat.write(notebook, tmp_path / FIRST)
    (tmp_path / lessons()[1].notebook_name).write_text("half a file")
    (tmp_path / lessons()[2].notebook_name).unlink()
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    printed = command("start", tmp_path)
    assert all(path.read_bytes() == content for path, content in before.items())
    assert (tmp_path / lessons()[2].notebook_name).exists()
    assert printed.count("has a newer version") == is_old


def test_build_rewrites_a_notebook_only_if_it_has_changed(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "wrote" in command("build", "00")
    assert "unchanged" in command("build", "00")
    notebook = nbformat.read(path := tmp_path / "notebooks" / FIRST, 4)
    notebook.metadata.language_info.version = "3.12"
    nbformat.write(notebook, path)
    assert "may hold work" in command("build", "00", "--force", status=1)


def test_build_writes_solutions_elsewhere(command, tmp_path):
    command("build", "0", "--solutions", tmp_path)
    assert "2 of 2 exercises done" in (tmp_path / FIRST).read_text(encoding="utf-8")


def test_a_wrong_lesson_number_is_named(command):
    assert "There is no lesson 99" in command("build", "99", status=1)
