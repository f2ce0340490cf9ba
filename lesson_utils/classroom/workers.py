"""Shares the work of grading among processes, and counts it as it is done."""

import gc
import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain
from multiprocessing import active_children
from typing import Any, TypeVar

#: Wraps the items that are being worked through, given their number and a word for the work.
Progress = Callable[[Iterable[Any], int, str], Iterable[Any]]
Item = TypeVar("Item")
Done = TypeVar("Done")

MOST_PROCESSES = 8


def silent(items: Iterable[Any], count: int, work: str) -> Iterable[Any]:
    """A `Progress` that shows nothing."""
    return items


@dataclass(frozen=True)
class Workers:
    """By default, all is done in this process.

    >>> Workers().each("Sorting", sorted, [[2, 1], [4, 3]])
    [1, 2, 3, 4]
    """

    progress: Progress = silent
    mapped: Callable[..., Iterable[Any]] = map

    def each(
        self,
        work: str,
        function: Callable[[Sequence[Item]], list[Done]],
        batches: Sequence[Sequence[Item]],
    ) -> list[Done]:
        """The results of a function that gives one result for each item of a batch, in order."""
        results = chain.from_iterable(self.mapped(function, batches))
        return list(self.progress(results, sum(map(len, batches)), work))


@contextmanager
def started(processes: int, progress: Progress) -> Iterator[Workers]:
    """Workers whose processes, if there are several, end with the block."""
    if processes < 2:
        yield Workers(progress)
    else:
        others = set(active_children())
        with ProcessPoolExecutor(min(processes, MOST_PROCESSES), initializer=_prepare) as pool:
            try:
                yield Workers(progress, partial(_mapped, pool))
            except BaseException:
                # The pool would otherwise finish the batches that it has begun.
                for process in set(active_children()) - others:
                    process.terminate()
                raise


def _mapped(
    pool: ProcessPoolExecutor, function: Callable[[Item], Done], items: Iterable[Item]
) -> Iterator[Done]:
    # The pool's own `map` cancels its futures on Ctrl-C, which races with ending the processes.
    futures = [pool.submit(function, item) for item in items]
    return (future.result() for future in futures)


def _prepare() -> None:
    # Ctrl-C is for the main process to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Algebra makes many small objects and few cycles, so frequent collections only cost time.
    gc.freeze()
    gc.set_threshold(100_000)
