"""What `site` publishes, and what it refuses."""

import json
import shutil
import threading
from http.client import HTTPConnection

import nbformat
import pytest

from lesson_utils.course.catalogue import lessons
from lesson_utils.course.site.publishing import build_site
from lesson_utils.course.site.serving import preview_server
from tests.classroom.students import filled_in


def test_of_an_assignments_folder_only_the_handout_is_published(site, assignment):
    published = {path.name for path in (site / "files").iterdir()}
    assert published == {"week_1.ipynb", *(lesson.notebook_name for lesson in lessons())}
    handout = json.loads((assignment / "handout.ipynb").read_bytes())
    assert json.loads((site / "files" / "week_1.ipynb").read_bytes()) == handout
    private = {path.name for path in (assignment / "private").iterdir()}
    assert not private & {path.name for path in site.rglob("*")}


@pytest.mark.parametrize("name", ["private", "private/key.json", "private/solution.ipynb", "none"])
def test_nothing_else_in_it_can_be_named(command, assignment, tmp_path, name):
    assert "handout" in command("site", "--out", tmp_path / "out", assignment / name, status=1)
    assert not (tmp_path / "out").exists()


def test_answers_under_the_handouts_name_are_refused(command, assignment, tmp_path):
    solution = nbformat.read(assignment / "private" / "solution.ipynb", as_version=4)
    run_and_cleared = nbformat.read(assignment / "handout.ipynb", as_version=4)
    run_and_cleared.cells[-1].outputs = [nbformat.v4.new_output("stream", text="m = 2")]
    for notebook in (solution, filled_in(assignment, "s1"), run_and_cleared):
        nbformat.write(notebook, tmp_path / "handout.ipynb")
        assert "not a blank" in command("site", "--out", tmp_path / "out", tmp_path, status=1)


def test_two_handouts_cannot_share_a_link(command, assignment, tmp_path):
    assert "second" in command("site", "--out", tmp_path, assignment, assignment, status=1)


def test_the_assignments_folder_cannot_become_the_site(command, assignment):
    assert "no part of a site" in command("site", "--out", assignment, status=1)


def test_building_again_deletes_only_its_own_files(command, site, assignment, tmp_path):
    out = shutil.copytree(site, tmp_path / "out")
    inside = shutil.copytree(assignment, out / "files" / "hw")
    assert "no part of a site" in command("site", "--out", out, status=1)
    assert (inside / "private" / "key.json").exists()
    shutil.rmtree(inside)
    (out / "CNAME").touch()
    list(build_site(out, lessons()[:1], ()))
    assert [path.name for path in (out / "files").glob("*.*")] == [lessons()[0].notebook_name]
    assert (out / "CNAME").exists()


def test_it_says_what_it_needs(command, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "Install Node.js" in command("site", "--out", tmp_path / "out", status=1)


def test_preview(command, site, tmp_path):
    assert "There is no site" in command("preview", tmp_path, status=1)
    with preview_server(site, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        assert "another --port" in command("preview", site, "--port", server.server_port, status=1)
        connection = HTTPConnection(*server.server_address)
        connection.request("GET", "/")
        assert connection.getresponse().read() == (site / "index.html").read_bytes()
        server.shutdown()
