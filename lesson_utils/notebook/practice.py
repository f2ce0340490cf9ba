"""Poses a practice problem in a cell, and the same one whenever that cell is run again."""

import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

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
    """The problem for a seed, from a family chosen by weight. An unlisted family has weight 1."""
    tickets = [family for key, family in families.items() for _ in range(weights.get(key, 1))]
    return tickets[hashed(str(seed), "family") % len(tickets)].problem(_number(str(seed)))


def _number(seed: str) -> str:
    """The number that ends a problem's id: the seed itself if it is one, or else its hash."""
    is_short = seed.isascii() and seed.isdigit() and len(seed) < 20
    return seed if is_short else str(hashed(seed, "problem") % _SEEDS)


@dataclass
class Practice:
    """The problems that one kernel has posed. Those of earlier kernels are in the notebook."""

    #: For each call, by its cell and its arguments: the problem, and when its cell was given.
    posed: dict[str, tuple[Problem, float]] = field(default_factory=dict)
    #: The running cell's execution count, and how many problems it has posed so far.
    running: tuple[int, int] = (0, 0)

    def pose(
        self, request: str, families: Mapping[str, Family], choose: Callable[[str], Problem]
    ) -> Problem:
        """Show a problem of these families, and give a cell for its answer unless it has one.

        ``request`` stands for the call's arguments, and ``choose`` makes a problem from a seed.
        """
        if (kernel := shell()) is None:
            return choose(secrets.token_hex())
        turn = self.running[1] if self.running[0] == kernel.execution_count else 0
        self.running = kernel.execution_count, turn + 1
        cell = running_cell()["metadata"].get("cellId")
        answered, saved = _answer_cells_beside(cell)
        # An editor that does not name its cells gets the same problems in the same order.
        call = f"{cell or len(self.posed)} {turn} {request}"
        if call not in self.posed:
            # The call fixes the number. The family depends on the learner's work, so look it up.
            earlier = [key for key in families if f"{key}-{_number(call)}" in answered]
            problem = families[earlier[0]].problem(_number(call)) if earlier else choose(call)
            self.posed[call] = problem, 0
        problem, given = self.posed[call]
        # The editor adds one cell at most. One that was given before the last save was deleted.
        if problem.id not in answered and given <= saved and not turn:
            payload = {"source": "set_next_input", "text": problem.cell(), "replace": False}
            kernel.payload_manager.write_payload(payload)
            self.posed[call] = problem, time.time()
        publish(problem.text())
        return problem


def _answer_cells_beside(cell_id: str | None) -> tuple[set[str], float]:
    """The exercises that a cell's saved notebook has answer cells for, and when it was saved.

    If neither the server nor the cell's id tells which notebook it is, it may be any in the folder.
    """
    paths = [here] if (here := this_notebook()) else notebooks_in()
    cells = {path: (read_notebook(path) or {}).get("cells", []) for path in paths}
    own = [p for p in paths if cell_id and any(cell.get("id") == cell_id for cell in cells[p])]
    paths = own[-1:] or paths
    found = (answer_cell(source_of(cell)) for path in paths for cell in cells[path])
    saved = max((path.stat().st_mtime for path in paths), default=0)
    return {each.exercise for each in found if each}, saved
