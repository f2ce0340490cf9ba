"""Exercises whose answer is an equation, or a system of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from sympy import Derivative, Tuple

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
        equations = []
        for chain in joined_chains(rows)[-len(self.right) :]:
            is_labelled = chain[0] is None or (len(chain) > 2 and chain[0].has(Derivative))
            sides = chain[is_labelled:]
            if len(sides) < 2:
                raise UnclearError(
                    self._echo(sides[0]), "That is one side only. An equation has an equals sign."
                )
            equations.append(equation(sides[0], sides[-1]))
        return Tuple(*equations)

    def _unmet(self, yours: Statement) -> Text | None:
        if self.is_sealed and len(yours) < len(self.right):
            return say(f"This asks for {len(self.right)} equations, each on a line of its own.")
        return self.demands.unmet(yours)

    def _unworked(self, yours: Statement) -> Text | None:
        """Two equations that only cross at the same point are not the two that were asked for."""
        is_solved = any(form.startswith(SOLVED_FOR) for form in self.forms)
        for mine in yours if len(self.right) > 1 and not is_solved else ():
            if not any(self.setting.compare(mine, wanted) for wanted in self.right):
                other = "But <> is not one of the equations asked for, only a consequence of them."
                return self._say(other, mine)
        return super()._unworked(yours)

    def instruction(self) -> str:
        several = f"{len(self.right)} equations, one to a line" if self.right[1:] else "an equation"
        return f"Type {several}. You can use `{self.uses}`."
