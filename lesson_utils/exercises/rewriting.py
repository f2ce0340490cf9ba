"""Working in which one formula is rewritten, line by line, until it has the form asked for."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice, pairwise

from sympy import Add, Basic, Derivative, Indexed, Mul, Sum

from lesson_utils.algebra.comparison import Comparison, Statement
from lesson_utils.algebra.moves import MOVES, holds_with, is_skipped, needs
from lesson_utils.algebra.nodes import evaluated, rebuilt
from lesson_utils.algebra.notation import Mean
from lesson_utils.algebra.parser import Row, joined_chains, stated
from lesson_utils.algebra.trees import free_names
from lesson_utils.exercises.diagnosis import diagnose
from lesson_utils.exercises.feedback import Feedback
from lesson_utils.exercises.lemmas import is_name, working_lines
from lesson_utils.exercises.slips import IN_EXPANDING, IN_SPLITTING, Slip, recognised
from lesson_utils.exercises.text import Text, joined, say
from lesson_utils.exercises.working import Working, WorkingLine, skipped

_HOW = {
    "expand": "Multiply out the brackets in a step of their own.",
    "split": "Split the sum in a step of its own.",
    "names": "Replace each name by its meaning in a step of its own.",
    "differentiate": "Differentiate in a step of its own, and leave the sum whole for now.",
    "expectation": "Split the sum first, and take the expected value in a step of its own.",
    "given": (
        "It rests on <>. First rewrite the formula until you can see where that fits, and then use"
        " it in a step of its own."
    ),
}


class Rewriting(Working):
    """Each line must equal the one above, and no step may bury a move that is asked for."""

    @cached_property
    def moves(self) -> Sequence[str]:
        if self.asked_moves is not None:
            return self.asked_moves
        steps = list(pairwise(self.model))
        for step in steps:
            for move in (move for move in self._to_make if move != "names"):
                is_made = needs(move, *step, self.setting)
                if is_made and not any(is_skipped(move, *each, self.setting) for each in steps):
                    return (move,)
        return ()

    @cached_property
    def _to_make(self) -> list[str]:
        return self._left_from(self.start)

    def _left_from(self, line: Statement) -> list[str]:
        return [move for move in MOVES if needs(move, line, self.goal, self.setting)]

    def lines_in(self, rows: Sequence[Row]) -> list[WorkingLine]:
        question = self.start if len(self.model) > 1 else None
        return working_lines(list(map(stated, joined_chains(rows))), question, self.setting)

    def step(self, before: Statement, line: Statement) -> Comparison:
        return self.setting.step(before, line)

    def is_lemma(self, claim: Basic, lemmas: Sequence[Basic]) -> bool:
        # To recall what a name stands for takes no move.
        return is_name(claim.lhs) or not self._skipped(claim.lhs, claim.rhs, lemmas)

    def are_working(self, lemmas: Sequence[Basic]) -> bool:
        # One may only recall a fact. Where no move is asked for, they must make the hardest.
        hardest = [] if self.moves else self._to_make[-1:]

        def is_hard(lemma: Basic) -> bool:
            return all(needs(move, lemma.lhs, lemma.rhs, self.setting) for move in hardest)

        return sum(map(is_hard, set(lemmas))) > 1

    def _skipped(self, before: Statement, line: Statement, lemmas: Sequence[Basic]) -> str | None:
        setting = replace(self.setting, lemmas=tuple(lemmas))
        return next((move for move in self.moves if is_skipped(move, before, line, setting)), None)

    def objection(
        self, number: int, sound: Sequence[Statement], line: Statement, lemmas: Sequence[Basic]
    ) -> Feedback | None:
        before = sound[-1] if sound else self.start
        if lucky := self._right_by_luck(number, before, line, IN_EXPANDING):
            return lucky
        move = self._skipped(before, line, lemmas)
        # With each sum that is known to be 0 marked as such, the split is plain to see.
        is_plain = before != self.start and _shows_zeros(line) and _is_multiplied_out(before)
        if move is None or (is_plain and move in ("split", "given")):
            return None
        if move != "given":
            return skipped(number, say(_HOW[move]))
        return self._right_by_luck(number, before, line, IN_SPLITTING) or skipped(
            number, say(_HOW[move], self._facts_behind(before, line))
        )

    def _facts_behind(self, before: Statement, line: Statement) -> Text:
        """What a step leans on, in words: one equation if that is enough, or else all there is."""
        setting = self.setting

        def listed(formulas: Iterable[Basic]) -> Text:
            return joined(
                (say("<>", each, notation=setting.notation) for each in formulas), " and "
            )

        if not setting.using:
            return say("what you know about <>", listed(setting.given or ()))
        enough = (f for f in setting.using if replace(setting, using=(f,)).step(before, line))
        return listed(list(islice(enough, 1)) or setting.using)

    def _right_by_luck(
        self, number: int, before: Statement, line: Statement, slips: Sequence[Slip]
    ) -> Feedback | None:
        """A slip inside a sum, whose effect happens to cancel over the points."""

        def is_alike(version: Basic) -> bool:
            return holds_with(("expand", "split"), version, line, self.setting)

        has_brackets = any(node.args[0].has(Add) for node in before.atoms(Sum, Mean))
        if (
            not line.has(Sum, Mean)
            or (slips == IN_EXPANDING and not has_brackets)
            or is_alike(before)
        ):
            return None
        slip = next(recognised([before], is_alike, self.setting.notation, slips), None)
        if slip is None:
            return None
        lucky = f"Line {number} has the right total, but only by luck."
        return Feedback("wrong", mistake=slip.name, summary=slip.summary).then(lucky, slip.message)

    def diagnosis(self, sound: Sequence[Statement], line: Statement) -> Feedback:
        before = sound[-1] if sound else self.start
        # With a goal of 0, a line of the model may match the learner's only because both vanish.
        others = [each for each in self.model if each != 0]
        aims_at_the_goal = self.goal != 0 and free_names(line) == free_names(self.goal)
        sources = [self.goal, before] if aims_at_the_goal else [before]
        return diagnose(line, sources, self.setting, others)

    def conclusion(self, lines: Sequence[Statement]) -> Statement:
        return lines[-1]

    def is_reached(self, lines: Sequence[Statement]) -> bool:
        is_number = lines[-1].is_number or not self.goal.is_number
        is_short = "given" in self.moves and needs("given", lines[-1], self.goal, self.setting)
        return bool(
            is_number and not is_short and _in_fixed_order(lines[-1]) != _in_fixed_order(self.start)
        )

    def count(self, lines: Sequence[Statement]) -> int:
        ordered = list(map(_in_fixed_order, lines))
        *way, last = ordered[: ordered.index(ordered[-1]) + 1]
        different = {line for line in way if not self._is_padding(line)} | {last}
        different -= set(map(_in_fixed_order, self.model[:-1][:1]))  # A sealed one has no question.
        # Where there is more to do than to change names, the result in two ways is no working.
        is_only_result = all(holds_with((), line, self.goal, self.setting) for line in different)
        return 1 if is_only_result and set(self._to_make) - {"names"} else len(different)

    def _is_padding(self, line: Statement) -> bool:
        """Whether a line is a lone name, or the question with something put in that cancels."""
        is_question = not line.has(Sum, Mean) and evaluated(line) == evaluated(self.start)
        return line.is_Symbol or (is_question and bool(self._to_make))

    def progress(self, sound: Sequence[Statement]) -> float:
        """The moves that no longer stand between the last sound line and the goal."""
        question = _in_fixed_order(self.start)
        steps = [k for k in sound if _in_fixed_order(k) != question and not self._is_padding(k)]
        if not steps or not self._left_from(steps[0]):
            return 0  # The result alone shows no working.
        made = set(self._to_make) - set(self._left_from(steps[-1]))
        return len(made) / (len(self._to_make) + 1)


def _shows_zeros(line: Basic) -> bool:
    return any(0 in node.args for node in line.atoms(Add, Mul))


def _is_multiplied_out(line: Basic) -> bool:
    terms = (term for node in line.atoms(Sum, Mean) for term in Add.make_args(node.args[0]))
    return not any(term.has(Add) and not term.is_Pow for term in terms)


def _in_fixed_order(line: Basic) -> Basic:
    """The line with its terms and factors in a fixed order, and nothing else done to it."""
    if not line.args or isinstance(line, Indexed | Derivative):
        return evaluated(line)
    parts = [_in_fixed_order(part) for part in line.args]
    if line.is_Add or line.is_Mul:
        parts = sorted((part for part in parts if part != line.identity), key=str)
    return rebuilt(line, parts)
