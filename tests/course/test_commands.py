"""`least-squares build`."""

import nbformat

from lesson_utils.course.catalogue import lessons

FIRST = lessons()[0].notebook_name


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
    count = len(lessons()[0].exercise_ids)
    assert f"{count} of {count} exercises done" in (tmp_path / FIRST).read_text(encoding="utf-8")


def test_a_wrong_lesson_number_is_named(command):
    assert "There is no lesson 99" in command("build", "99", status=1)
