"""One browser and one JupyterLab for the whole run, and a fresh tab for each test."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PATIENCE_SECONDS, Lab, chromium, find_chromium, serve

expect.set_options(timeout=1000 * PATIENCE_SECONDS / 3)


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        reason = "No Chromium was found. Put it on the PATH, or name it in the CHROMIUM variable."
        if os.environ.get("CI") == "true":
            pytest.fail(reason)
        pytest.skip(reason)
    with chromium() as browser:
        yield browser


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
