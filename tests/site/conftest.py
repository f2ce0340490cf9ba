"""One site for the whole run, served under a sub-path, and a fresh browser for each test."""

import os
import shutil

import pytest

from lesson_utils.cli import main
from tests.site.visitor import HOST, Visitor, hosting


@pytest.fixture(scope="session")
def npm():
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("npm was not found.")


@pytest.fixture(scope="session")
def assignment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("instructor") / "week 1"
    assert main(["assign", "fit-by-hand", "slope-formula", "--out", str(folder)]) == 0
    return folder


@pytest.fixture(scope="session")
def site(npm, assignment, tmp_path_factory):
    """The folder of a site, for which the assignment's whole folder was named."""
    folder = tmp_path_factory.mktemp("host") / "class" / "course"
    assert main(["site", "--out", str(folder), str(assignment)]) == 0
    return folder


@pytest.fixture(scope="session")
def host(site):
    with hosting(site.parents[1]) as server:
        yield server


@pytest.fixture
def visit(browser, host):
    """Opens a tab in a new browser, or `beside` another. None may ask anything of another host."""
    visitors = []

    def visit(site="class/course", beside=None, width=1100):
        options = {"proxy": host.proxy, "viewport": {"width": width, "height": 1000}}
        context = beside.page.context if beside else browser.new_context(**options)
        visitors.append(Visitor(context.new_page(), site))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
        own = (visitor.address, f"blob:http://{HOST}/", "data:")
        assert [url for url in visitor.requests if not url.startswith(own)] == []
