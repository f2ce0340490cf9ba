"""Working in which equations are solved, one to a line."""

from collections.abc import Sequence
from itertools import pairwise

from sympy import Basic, Derivative, Pow, Tuple

from lesson_utils.algebra.comparison import Comparison, Statement, equality_test, has_proof
from lesson_utils.algebra.nodes import difference, equation, evaluated, negated
from lesson_utils.algebra.notation import SSE
from lesson_utils.algebra.parser import Row, joined_chains, stated
from lesson_utils.algebra.trees import free_names, unfolded
from lesson_utils.exercises.diagnosis import diagnose
from lesson_utils.exercises.feedback import Feedback, UnclearError, named
from lesson_utils.exercises.forms import value_of
from lesson_utils.exercises.working import Working, WorkingLine, skipped

_MOST_SOURCES = 4
_ONLY_A_MULTIPLE = (
    "It is true, but it has only a multiple of the derivative. Write the derivative itself first,"
    " with every factor, and divide in the next line."
)


class Solving(Working):
    """Each equation must follow from the question, with derivatives and elimination shown."""

    def lines_in(self, rows: Sequence[Row]) -> list[WorkingLine]:
        lines: list[WorkingLine] = []
        for chain in joined_chains(rows):
            sides = stated(chain)
            if len(chain) == 1:
                raise UnclearError(
                    f"Line {len(lines) + 1} should be an equation, with an equals sign."
                )
            # A sealed exercise does not know its own question, and so passes such a line over.
            if len(sides) == 1 and len(self.model) > 1:
                sides = [self._named_by_label(sides[0], len(lines) + 1), sides[0]]
            is_solved = str(sides[0]) in self.setting.notation.all_unknowns
            pairs = [(sides[0], side) for side in sides[1:]] if is_solved else pairwise(sides)
            for pair in pairs:
                shown = Tuple(equation(*pair))
                lines.append(WorkingLine(shown, Tuple(equation(*map(self._meant, pair)))))
        if not lines:
            raise UnclearError("Write each line as an equation in the question's letters.")
        return lines

    def _named_by_label(self, formula: Basic, number: int) -> Basic:
        """What a left side in the learner's own words, such as f'(m), must stand for."""
        derivatives = sorted(self.start.atoms(Derivative), key=str)
        is_equal = equality_test(self._meant(formula), notation=self.setting.notation)
        for meaning in filter(is_equal, [*derivatives, *(each.expr for each in derivatives)]):
            return meaning
        raise UnclearError(
            f"The left side of line {number} has a name that the question does not. Use the"
            " question's own letters."
        )

    def _meant(self, side: Basic) -> Basic:
        """By SSE, a learner means whatever this question minimises."""
        minimised = {derivative.expr for derivative in self.start.atoms(Derivative)}
        if len(minimised) == 1 and side.has(SSE):
            return side.xreplace({SSE: minimised.pop()})
        return side

    def step(self, before: Statement, line: Statement) -> Comparison:
        return self.setting.step(self.start, line)

    def carried_on(self, above: Sequence[Statement], line: Statement) -> Comparison:
        # An elimination combines the last equation with one more.
        *earlier, last = above[-_MOST_SOURCES:]
        partner = next((k for k in earlier if self._follows([*k, *last], line)), ())
        return self.setting.step(Tuple(*partner, *last), line)

    def source(self, sound: Sequence[Statement]) -> str:
        return "the working above" if sound else "the question"

    def _is_identity(self, claim: Basic) -> bool:
        return bool(equality_test(claim.lhs, notation=self.setting.notation)(claim.rhs))

    def _known(self, sound: Sequence[Statement]) -> list[Basic]:
        """The equations in hand, the latest last, with no derivative left to work out in them."""
        known = [*self.setting.using, *self.start]
        for (claim,) in sound:
            if not self._is_identity(claim):
                known.append(claim)
            elif claim.has(Derivative):  # It works a derivative out, so the question's 0 applies.
                worked = claim.lhs if claim.rhs.has(Derivative) else claim.rhs
                if not worked.has(Derivative):
                    known += [equation(worked, each.rhs) for each in self._asked(worked)]
        return [claim for claim in known if not claim.has(Derivative)]

    def _asked(self, formula: Basic) -> list[Basic]:
        """The question's equations whose left side is a derivative with this value."""
        is_equal = equality_test(formula, notation=self.setting.notation)
        return [each for each in self.start if each.lhs.has(Derivative) and is_equal(each.lhs)]

    def _follows(self, premises: Sequence[Basic], line: Statement) -> bool:
        given, notation = self.setting.given, self.setting.notation
        return bool(premises) and has_proof(Tuple(*premises), line, given, notation)

    def objection(
        self, number: int, sound: Sequence[Statement], line: Statement, lemmas: Sequence[Basic]
    ) -> Feedback | None:
        claim = line[0]
        if claim.has(Derivative) or self._is_identity(claim):
            return None
        known = self._known(sound)
        if any(self._follows([each], line) for each in reversed(known)):
            return None
        gap = difference(claim)
        if self._asked(gap) or self._asked(negated(gap)):
            return None
        if self.start.has(Derivative) and not self._follows(known, line):
            is_multiple = any(self._follows([each], line) for each in self.start)
            if is_multiple and self._solved(claim) is None:
                opening = f"Look at line {number}."
                return named("form", "multiple-of-derivative", _ONLY_A_MULTIPLE).after(opening)
            return skipped(number, "First write out each derivative, and set it to 0.")
        is_divided = any(p.exp == -1 and not p.base.is_number for p in claim.atoms(Pow))
        is_final = self._is_final(claim) or (is_divided and self._is_nearly_final(claim))
        if is_final and not any(map(self._is_final, known)):
            return skipped(
                number, "First combine the equations into one that has a single unknown."
            )
        return None

    def _unknowns(self, formula: Basic) -> frozenset[str]:
        notation = self.setting.notation
        return free_names(unfolded(formula, notation=notation)) & set(notation.all_unknowns)

    def _solved(self, claim: Basic) -> Basic | None:
        """The value that an equation gives an unknown, if it has one alone on a side."""
        values = (value_of(name, claim) for name in self.setting.notation.all_unknowns)
        return next((value for value in values if value is not None), None)

    def _solved_like(self, wanted: Basic, claim: Basic) -> Basic | None:
        """The value that a claim gives the left side of ``wanted``, if it has no more unknowns."""
        value = value_of(str(wanted.lhs), claim)
        is_as_far = value is not None and self._unknowns(value) <= self._unknowns(wanted.rhs)
        return value if is_as_far else None

    def _is_nearly_final(self, claim: Basic) -> bool:
        """Whether an equation gives 2m, say, and so is as good as solved for m."""
        bare = equation(*(evaluated(side).as_coeff_Mul()[1] for side in claim.args))
        return self._is_final(bare)

    def _is_final(self, claim: Basic) -> bool:
        """Whether an equation gives an unknown a value with no unknown in it."""
        return (value := self._solved(claim)) is not None and not self._unknowns(value)

    def diagnosis(self, sound: Sequence[Statement], line: Statement) -> Feedback:
        claim = line[0]
        if claim.lhs.has(Derivative) and claim.rhs != 0:
            return diagnose(claim.rhs, [claim.lhs], self.setting)
        for wanted in self.goal:
            if (value := self._solved_like(wanted, claim)) is not None:
                return diagnose(value, [wanted.rhs], self.setting)
        known = self._known(sound)
        # The line may start on another of the question's equations, or carry on from the last one.
        fresh = [each for each in self.start if not self._follows(known, Tuple(each))]
        found = []
        for source in [*known[::-1][:_MOST_SOURCES], *fresh]:
            is_zero = source.rhs == claim.rhs == 0 and source.has(Derivative)
            yours, right = (claim.lhs, source.lhs) if is_zero else (line, Tuple(source))
            found.append(diagnose(yours, [right], self.setting))
        # If two sources point at different terms, neither is certain.
        is_certain = len({each.blamed for each in found if each.blamed}) <= 1
        return next((each for each in found if each.mistake and is_certain), Feedback("wrong"))

    def conclusion(self, lines: Sequence[Statement]) -> Statement:
        """For each equation of the goal, the last line that is solved alike, or else the last."""
        claims = [claim for (claim,) in lines]
        ending = []
        for wanted, last in zip(self.goal[::-1], claims[::-1], strict=False):
            solved = [claim for claim in claims if self._solved_like(wanted, claim) is not None]
            ending.append(solved[-1] if solved else last)
        return Tuple(*ending[::-1])

    def is_reached(self, lines: Sequence[Statement]) -> bool:
        ending = self.conclusion(lines)
        pairs = zip(ending, self.goal, strict=False)
        is_as_far = all(self._is_final(mine) for mine, wanted in pairs if self._is_final(wanted))
        return is_as_far and bool(self.setting.compare(ending, self.goal))

    def count(self, lines: Sequence[Statement]) -> int:
        claims = {evaluated(claim) for (claim,) in lines if not self._is_identity(claim)}
        worked_out = sum(claim.has(Derivative) and self._is_identity(claim) for (claim,) in lines)
        return len(claims - set(map(evaluated, self.start))) + worked_out

    def progress(self, sound: Sequence[Statement]) -> float:
        """The share done of these: each derivative, an elimination, each unknown's value."""
        known = self._known(sound)
        own = [claim for claim in known if claim not in (*self.start, *self.setting.using)]
        done = [self._follows(known, Tuple(each)) for each in self.start if each.has(Derivative)]
        if len(self._unknowns(self.start)) > 1 and any(map(self._is_final, self.goal)):
            done.append(any(len(self._unknowns(claim)) == 1 for claim in own))
        values = [any(value_of(str(e.lhs), claim) is not None for claim in own) for e in self.goal]
        done += values if len(own) > 1 else [False] * len(values)
        # The working is unfinished, so the last part is never credited.
        return min(sum(done), len(done) - 1) / len(done)
