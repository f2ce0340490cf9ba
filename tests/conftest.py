import pytest

from lesson_utils.cli import main
from tests.kernel import kernel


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
