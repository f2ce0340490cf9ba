"""Poses a practice problem in a cell, and the same one whenever that cell is run again."""

import secrets
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from lesson_utils.exercises.families import Family, Problem
from lesson_utils.exercises.recipes import hashed
from lesson_utils.notebook.answer_cells import answer_cell
from lesson_utils.notebook.files import notebooks_in, read_notebook, source_of, this_notebook
from lesson_utils.notebook.notes import publish
from lesson_utils.notebook.shell import running_cell, shell

_SEEDS = 100_000


def problem_named(name: str, families: Mapping[str, Family]) -> Problem:
    """The problem with this id. Raises `KeyError` if it is not of one of these families."""
    family, _, seed = name.rpartition("-")
    if not (seed.isascii() and seed.isdigit()):
        raise KeyError(name)
    return families[family].problem(seed)


def drawn(families: Mapping[str, Family], seed: object, weights: Mapping[str, int]) -> Problem:
    """A problem that depends only on the arguments. A family has weight 1 unless it is listed."""
    text = str(seed)
    tickets = [family for key, family in families.items() for _ in range(weights.get(key, 1))]
    family = tickets[hashed(text, "family") % len(tickets)]
    is_short = text.isascii() and text.isdigit() and len(text) < 20
    return family.problem(text if is_short else str(hashed(text, "problem") % _SEEDS))


class _Page(NamedTuple):
    """What the saved notebook says about the running cell."""

    saved: float = 0
    #: The exercise that the next cell of code answers, and those that any cell does.
    below: str = ""
    everywhere: tuple[str, ...] = ()


@dataclass
class Practice:
    """The problems that one kernel has posed. Those of earlier kernels are in the notebook."""

    #: For each call, by its cell and its arguments: the problem, and when its cell was given.
    posed: dict[str, tuple[Problem, float]] = field(default_factory=dict)
    #: The running cell's execution count, and how many problems it has posed so far.
    running: tuple[int, int] = (0, 0)

    def pose(
        self,
        request: str,
        families: Mapping[str, Family],
        choose: Callable[[str], Problem],
        is_fixed: bool,
    ) -> Problem:
        """Show a problem of these families, and give a cell for its answer unless it has one.

        ``request`` stands for the call's arguments. ``choose`` makes a problem from a seed, which
        it ignores if ``is_fixed``.
        """
        if (kernel := shell()) is None:
            return choose(secrets.token_hex())
        turn = self.running[1] if self.running[0] == kernel.execution_count else 0
        self.running = kernel.execution_count, turn + 1
        cell = running_cell()["metadata"].get("cellId")
        page = _page_of(cell)
        # An editor that does not name its cells gets the same problems in the same order.
        call = f"{cell or len(self.posed)} {turn} {request}"
        problem, given = self.posed.get(call, (None, 0))
        if problem is None and not turn:
            with suppress(KeyError):
                problem = problem_named(page.below, families)
        if problem is None or (is_fixed and choose(call).id != problem.id):
            problem, given = choose(call), 0
        # The editor adds one cell at most. One that was given before the last save was deleted.
        if problem.id not in page.everywhere and given <= page.saved and not turn:
            payload = {"source": "set_next_input", "text": problem.cell(), "replace": False}
            kernel.payload_manager.write_payload(payload)
            given = time.time()
        self.posed[call] = problem, given
        publish(problem.text())
        return problem


def _page_of(cell_id: str | None) -> _Page:
    paths = [here] if (here := this_notebook()) else notebooks_in()[::-1]
    for path in paths:
        cells = (read_notebook(path) or {}).get("cells", [])
        ids = [cell.get("id") for cell in cells]
        if here or (cell_id and cell_id in ids):
            code = [(k, source_of(c)) for k, c in enumerate(cells) if c["cell_type"] == "code"]
            names = {k: (answer_cell(source) or ("",))[0] for k, source in code if source.strip()}
            place = ids.index(cell_id) if cell_id and cell_id in ids else len(cells)
            below = next((name for k, name in names.items() if k > place), "")
            return _Page(path.stat().st_mtime, below, tuple(names.values()))
    return _Page()
