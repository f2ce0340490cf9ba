import os

import pytest
from playwright.sync_api import expect

from lesson_utils.cli import main
from tests.browser.lab import PATIENCE_SECONDS, chromium, find_chromium
from tests.kernel import kernel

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
def run():
    """Runs a notebook in a real kernel, which the whole test run shares."""
    with kernel() as run:
        yield run


@pytest.fixture
def command(capsys):
    """Runs `least-squares` with these words, and returns all that it printed."""

    def command(*words, status=0):
        found = main(list(map(str, words)))
        printed = "".join(capsys.readouterr())
        assert found == status, printed
        return printed

    return command
