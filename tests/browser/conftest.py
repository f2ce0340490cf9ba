"""One JupyterLab for the whole run, and a fresh tab for each test."""

import pytest

from tests.browser.lab import Lab, serve


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    """A running JupyterLab. A test puts its notebooks under `server.folder`."""
    with serve(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def lab(browser, server):
    lab = Lab(browser.new_page(viewport={"width": 1100, "height": 1000}), server)
    yield lab
    lab.close()
