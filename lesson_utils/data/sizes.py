"""The largest files that are read. Larger ones are refused before they can fill the memory."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from lesson_utils.errors import InputError

MOST_BYTES = 100_000_000
MOST_UNPACKED_BYTES = 300_000_000
MOST_ROWS = 2_000_000
MOST_CELLS = 20_000_000


def require_within(name: str, size: int, limit: int, unit: str) -> None:
    """Refuse a file that is past a limit.

    >>> require_within("data.csv", 12, MOST_ROWS, "rows")
    """
    if size > limit:
        raise InputError(
            f"{name} is too large: it has {size:,} {unit}, and the limit is {limit:,}. "
            "Copy the rows and columns that you need to a new file."
        )


@contextmanager
def collector_paused() -> Iterator[None]:
    """Searching a million new rows for garbage would take longer than reading them."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
