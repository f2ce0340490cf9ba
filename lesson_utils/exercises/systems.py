"""Exercises whose answer is an equation, or a system of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from sympy import Basic, Derivative, Symbol, Tuple

from lesson_utils.algebra.comparison import Statement
from lesson_utils.algebra.nodes import equation
from lesson_utils.algebra.parser import Row, joined_chains
from lesson_utils.exercises.feedback import UnclearError
from lesson_utils.exercises.forms import SOLVED_FOR
from lesson_utils.exercises.formulas import Formula
from lesson_utils.exercises.text import Text, say


@dataclass(frozen=True, kw_only=True)
class Equation(Formula):
    """Asks for an equation, or for several. Each may be rearranged or scaled.

    >>> halve = Equation(id="halve", prompt="Solve $2m = b$.", uses="m, b",
    ...                  answer="m = b/2", forms=("solved for m",))
    >>> halve.judge("0.5b = m").correct
    True
    """

    def _answer_in(self, rows: Sequence[Row]) -> Statement:
        """The last lines, as many as the answer has. Any before them are working."""
        chains, count = joined_chains(rows), len(self.right)
        while len(chains) > count and not self._is_solved and _gives_a_value(chains[-1]):
            chains.pop()  # The learner has gone on to solve them.
        equations: list[Basic] = []
        for chain in chains[-count:]:
            is_labelled = chain[0] is None or (len(chain) > 2 and chain[0].has(Derivative))
            first, *rest = chain[is_labelled:]
            if not rest:
                one_side = "That is one side only. An equation has an equals sign."
                raise UnclearError(self._echo(first), one_side)
            # A side in the middle makes a claim of its own, unless it only rewrites another.
            claims = [
                s
                for s in rest[:-1]
                if not any(self.setting.compare(s, e) for e in (first, rest[-1]))
            ]
            equations += [equation(first, side) for side in (*claims, rest[-1])]
        return Tuple(*equations)

    @property
    def _is_solved(self) -> bool:
        return any(form.startswith(SOLVED_FOR) for form in self.forms) or all(
            each.lhs.is_Symbol for each in self.right
        )

    def _unmet(self, yours: Statement) -> Text | None:
        if self.is_sealed and len(yours) < len(self.right):
            return say(f"This asks for {len(self.right)} equations, each on a line of its own.")
        return self.demands.unmet(yours)

    def _unworked(self, yours: Statement) -> Text | None:
        """Two equations that only cross at the same point are not the two that were asked for."""
        for mine in yours if len(self.right) > 1 and not self._is_solved else ():
            if not any(self.setting.compare(mine, wanted) for wanted in self.right):
                other = "But <> is not one of the equations asked for, only a consequence of them."
                return self._say(other, mine)
        return super()._unworked(yours)

    def instruction(self) -> str:
        several = f"{len(self.right)} equations, one to a line" if self.right[1:] else "an equation"
        return f"Type {several}. You can use `{self.uses}`."


def _gives_a_value(chain: Sequence[Basic | None]) -> bool:
    return isinstance(chain[0], Symbol) and chain[-1] is not None and chain[-1].is_number
