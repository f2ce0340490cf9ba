"""Exercises whose answer is a number, worked out from a formula and perhaps some data."""

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from fractions import Fraction
from itertools import islice
from typing import Any, ClassVar, Self

from sympy import Basic, Expr, Float, Indexed, IndexedBase, Integer, S, Sum, Symbol, Tuple

from lesson_utils.algebra.comparison import as_statement
from lesson_utils.algebra.derivations import Step
from lesson_utils.algebra.evaluator import UnsupportedError
from lesson_utils.algebra.layout import can_be_fitted
from lesson_utils.algebra.limits import TooLargeError
from lesson_utils.algebra.meanings import Given
from lesson_utils.algebra.means import data_values, to_means
from lesson_utils.algebra.nodes import (
    DecimalFraction,
    added,
    decimal,
    equation,
    evaluated,
    inverted,
    multiplied,
    rebuilt,
    replace_each,
    summed,
    unbarred,
)
from lesson_utils.algebra.notation import Mean, n
from lesson_utils.algebra.ordering import arranged
from lesson_utils.algebra.parser import Row, joined_chains, stated
from lesson_utils.algebra.printing import as_typed
from lesson_utils.algebra.samples import Sample, is_nonzero
from lesson_utils.algebra.trees import all_names, free_names, substituted
from lesson_utils.errors import InputError
from lesson_utils.exercises.algebraic import UNEQUAL_SIDES, Algebraic
from lesson_utils.exercises.exercise import Exercise, OnPaper
from lesson_utils.exercises.feedback import Feedback, UnclearError, named
from lesson_utils.exercises.recipes import FEWEST_DATA_SETS, Recipe
from lesson_utils.exercises.rounding import agrees, is_rounded_to, near_miss
from lesson_utils.exercises.slips import recognised
from lesson_utils.exercises.text import Text, displayed, joined, say
from lesson_utils.fitting.points import Points

#: A wrong answer is recognised from this many figures, however many the right one needs.
_ENOUGH_TO_RECOGNISE = 3
_MOST_POINTS_SHOWN, _TRIAL_STUDENTS = 12, 200


@dataclass(frozen=True, kw_only=True)
class Number(Algebraic):
    """Asks for the value of the answer's formula: exact, or rounded to ``digits`` figures or more.

    >>> centre = Number(id="centre", prompt="Find the mean of $x$.", answer="x_bar",
    ...                 data=Points([1, 2, 4], [0, 0, 0]))
    >>> [centre.judge(text).correct for text in ("(1 + 2 + 4)/3", "2.33", "2.3")]
    [True, True, False]
    """

    _manner: ClassVar = {"arithmetic": True}

    data: Points | None = None
    #: More columns of the data, such as {"w": (1, 2, 1)}.
    columns: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    #: With a recipe, an assignment gives each student data of their own.
    personal: Recipe | None = None
    digits: int = 3

    def _declared(self) -> Sequence[str]:
        return [f"{name}[i]" for name in self.columns]

    def _meanings(self, pairs: Iterable[tuple[Any, Any]] | None = None) -> Given:
        pairs = self.data.exact() if pairs is None and self.data else pairs
        more: Given = {
            IndexedBase(name, real=True)[place]: as_statement(value)
            for name, values in self.columns.items()
            for place, value in enumerate(values, 1)
        }
        return {**(self.setting.given or {}), **(data_values(pairs) if pairs else {}), **more}

    def _formula(self) -> Expr:
        last = self.statement(self._lines()[-1])
        return last[-1].rhs if isinstance(last, Tuple) else last

    def value(self) -> Expr:
        """The right answer, exactly."""
        return self._exactly(self._formula())

    def _exactly(self, formula: Basic) -> Expr:
        return to_means(formula, given=self._meanings(), notation=self.setting.notation)

    def _sample(self, pairs: Iterable[tuple[Any, Any]] | None = None) -> Sample:
        return Sample(0, self._meanings(pairs), notation=self.setting.notation)

    def _judge_rows(self, rows: Sequence[Row]) -> Feedback:
        if len(rows[-1].chains) > 1:
            raise UnclearError("That is a list of several things. Give only the one number.")
        sides = stated(joined_chains(rows)[-1])
        numbers = [side for side in sides if not all_names(side)]
        if not numbers or (sides[-1] is not numbers[-1] and not sides[-1].is_Symbol):
            message = "You wrote <>. This asks for a number, with no symbols."
            raise UnclearError(self._say(message, sides[-1]))
        yours = numbers[-1]
        if (value := _approximately(yours, Sample(0))) is None:
            raise UnclearError(
                say("You wrote <>, which is not a real number of any usual size.", yours)
            )
        comes_to = "" if yours.is_Number else f", which comes to {value:.10g}"
        echo = say(f"You wrote <>{comes_to}.", yours)
        for other in (_approximately(side, Sample(0)) for side in numbers[:-1]):
            if other is not None and not math.isclose(other, value, rel_tol=0.05):
                return UNEQUAL_SIDES.after(echo)
        if self.is_sealed:
            return Feedback("recorded").then(echo)
        feedback = self._verdict(value, is_exact=not yours.atoms(DecimalFraction, Float))
        if feedback.status == "form" and len(numbers) > 1:  # As in 7/3 = 2.3.
            exact = _approximately(numbers[-2], Sample(0))
            if exact is not None and self._verdict(exact, is_exact=True).correct:
                return Feedback("correct").then(say("You wrote <>.", numbers[-2]))
        return feedback.after(echo)

    def _verdict(self, yours: float, is_exact: bool) -> Feedback:
        sample, notation = self._sample(), self.setting.notation
        if (right := _approximately(self._formula(), sample)) is None:
            raise InputError(f"The answer to {self.id} is not a number. Its author must mend it.")
        if agrees(yours, right, self.digits, is_exact):
            return Feedback("correct")
        if any(is_rounded_to(yours, right, few) for few in range(2, self.digits)):
            more = f"That is right so far. Give {self.digits} significant figures or more."
            return named("form", "rounding", more)

        def is_yours(formula: Basic) -> bool:
            value = _approximately(formula, sample)
            if value is None or math.isclose(value, right):
                return False
            return agrees(yours, value, _ENOUGH_TO_RECOGNISE)

        if known := self._matching_mistake(is_yours):
            return known
        working = [line for line in self.working() if not isinstance(line, Tuple)]
        # One number is weak evidence, so a slip is named only if no other gives the same number.
        slips = list(islice(recognised(working, is_yours, notation), 2))
        if len(slips) == 1:
            (slip,) = slips
            return Feedback("wrong", mistake=slip.name, summary=slip.summary).then(slip.message)
        if miss := near_miss(yours, right):
            return named("wrong", *miss)
        return Feedback("wrong").then(
            "That is not the value. Check the method, then the arithmetic."
        )

    def question(self) -> str:
        if self.data is None:
            return self.prompt
        if len(self.data) > 4 * _MOST_POINTS_SHOWN:
            return f'{self.prompt}\n\nIn a code cell, `data_for("{self.id}")` gives the points.'
        xs, ys = zip(*self.data.exact(), strict=True)
        rows: dict[str, Sequence[Any]] = {"point": range(1, len(xs) + 1)}
        for letter, name, values in (("x", self.data.x_name, xs), ("y", self.data.y_name, ys)):
            rows[f"${letter}$" + (f": {name}" if name != letter else "")] = values
        rows |= {self._say("<>", Symbol(k)).markdown: values for k, values in self.columns.items()}
        starts = range(0, len(xs), _MOST_POINTS_SHOWN)
        tables = (_table(rows, slice(start, start + _MOST_POINTS_SHOWN)) for start in starts)
        return "\n\n".join([self.prompt, *tables])

    def instruction(self) -> str:
        return f"Type a number or a calculation. {self._rounding_advice()}"

    def _rounding_advice(self) -> str:
        return f"If you round, keep {self.digits} significant figures."

    def model_answer(self) -> str:
        value = self.value()
        is_exact = _is_short(value) or _is_simple_fraction(value)
        return as_typed(
            self._number(value) if is_exact else decimal(f"{float(value):.{self.digits}g}")
        )

    def worked(self) -> list[Text]:
        *working, ending = self._calculation()
        return [*working, ending + say(f"You can type `{self.model_answer()}`.")]

    def on_paper(self) -> OnPaper | None:
        if self.data and len(self.data) > 4 * _MOST_POINTS_SHOWN:
            return None
        rounding = f"Show your working. {self._rounding_advice()}"
        *working, ending = self._calculation()
        if _is_simple_fraction(value := self.value()) and not _is_short(value):
            ending += say("That is about <>.", decimal(f"{float(value):.{self.digits}g}"))
        return OnPaper(rounding, 4 + len(self.data or ()), [*working, ending])

    def _calculation(self) -> list[Text]:
        formula, value = self._formula(), self.value()
        known = {*self.setting.notation.all_definitions, *map(str, self.setting.given or ())}
        symbols = [
            Symbol(name) for name in sorted(free_names(formula) & known) if name != str(formula)
        ]
        parts = [self._say("<>", equation(s, self._number(s))) for s in symbols]
        here = [say("Here <>.", joined(parts, ", "))] if parts else []
        arithmetic = self._with_numbers(formula, _MOST_POINTS_SHOWN)
        if not can_be_fitted(arithmetic):
            arithmetic = self._with_numbers(formula, 0)
        shown = (
            []
            if arithmetic.is_Number
            else [say("The whole calculation is <>", displayed(arithmetic))]
        )
        about = "" if _is_short(value) or _is_simple_fraction(value) else "about "
        ending = f"The answer is {about}<>."
        return [*self._derived(), *here, *shown, say(ending, self._number(formula))]

    def _number(self, formula: Basic) -> Expr:
        """A formula's value as a short decimal, or else a fraction, or else rounded."""
        value = self._exactly(formula)
        if _is_short(value) or not _is_simple_fraction(value):
            return decimal(f"{float(value):.{max(self.digits + 2, 6)}g}")
        return arranged(value)

    def _with_numbers(self, node: Basic, most: int) -> Basic:
        """The formula with a number for each name. Sums of at ``most`` points are written out."""
        count = len(self.data) if self.data else 0
        is_few = 0 < count <= most
        if isinstance(node, Sum) and is_few and node.limits[0][1:] == (S.One, n):
            index = node.variables[0].name
            places = (_at(node.function, index, Integer(k + 1)) for k in range(count))
            return added([self._with_numbers(term, most) for term in places])
        if is_few and node == self._formula() and (term := unbarred(node)) is not None:
            return multiplied([self._with_numbers(summed(term), most), inverted(S(count))])
        if isinstance(node, Symbol | Indexed | Sum | Mean) or node.is_Derivative:
            return self._number(node)
        parts = [self._with_numbers(part, most) for part in node.args]
        return rebuilt(node, parts) if parts else node

    @property
    def is_personal(self) -> bool:
        return self.personal is not None

    def for_seed(self, seed: str, private: bool = False) -> "Number":
        if self.personal is None:
            return self
        is_free = private or self.is_sealed
        pairs = self.personal.draw(seed, lambda pairs: is_free or bool(self._value_on(pairs)))
        return replace(self, data=Points([x for x, _ in pairs], [y for _, y in pairs]))

    def _value_on(self, pairs: Iterable[tuple[Any, Any]]) -> float | None:
        """The answer on these points, or None if it has none."""
        with suppress(UnsupportedError, ZeroDivisionError):
            value = self._sample(pairs).value(self._formula())
            return float(value) if is_nonzero(value) else 0.0
        return None

    def points(self) -> Points | None:
        return self.data

    def as_part_after(self, first: Exercise) -> Self:
        if self.personal or self.data:
            return self
        return replace(self, personal=getattr(first, "personal", None))

    def _emptied(self) -> dict[str, Any]:
        return {"answer": Step(S.Zero), "steps": (), "given": {}, "using": None}

    def _stored_fields(self) -> dict[str, Any]:
        return super()._stored_fields() | {
            "data": self.data and [[str(x), str(y)] for x, y in self.data.exact()],
            "names": self.data and [self.data.x_name, self.data.y_name],
            "columns": {k: [str(as_statement(v)) for v in vs] for k, vs in self.columns.items()},
            "personal": self.personal and asdict(self.personal),
        }

    @classmethod
    def restored_fields(cls, stored: dict[str, Any]) -> dict[str, Any]:
        values = super().restored_fields(stored)
        names = values.pop("names", None) or ()
        if stored.get("data"):
            xs, ys = zip(*(map(Fraction, pair) for pair in stored["data"]), strict=True)
            values["data"] = Points(xs, ys, *names)
        if recipe := stored.get("personal"):
            values["personal"] = Recipe.restored(recipe)
        columns = stored.get("columns", {})
        return values | {"columns": {k: tuple(map(Fraction, v)) for k, v in columns.items()}}

    def require_sound(self, private: bool = False) -> None:
        if self.personal and self.personal.count() < FEWEST_DATA_SETS:
            raise InputError("Students would share data. Widen its Recipe, or raise n.")
        if self.personal and set(map(len, self.columns.values())) - {self.personal.n}:
            raise InputError("Each of its columns needs as many values as its Recipe has points.")
        for student in range(_TRIAL_STUDENTS if self.personal and private else 0):
            data = self.for_seed(str(student), private).data
            if data and self._value_on(data.exact()) is None:
                raise InputError(f"The answer has no value on this data:\n{data}")
        if not self.value().is_number:
            raise InputError(f"The answer is not a number: it comes to {as_typed(self.value())}.")
        super().require_sound(private)


def _at(term: Basic, index: str, place: Expr) -> Basic:
    """The term at one point, with its order kept."""
    kinds = (Symbol, Indexed, Sum, Mean)
    return replace_each(term, kinds, lambda node: substituted(node, index, place))


def _table(rows: Mapping[str, Sequence[Any]], part: slice) -> str:
    head, *body = ([name, *map(_written, values[part])] for name, values in rows.items())
    rule = ["---", *["--:"] * (len(head) - 1)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (head, rule, *body))


def _written(value: Any) -> str:
    return f"{float(value):.12g}".replace("-", "−")


def _is_simple_fraction(value: Expr) -> bool:
    return bool(value.is_Rational and value.q < 10_000)


def _is_short(value: Expr) -> bool:
    """Whether a number is a decimal that ends within six figures."""
    return bool(value.is_Rational and decimal(f"{float(value):.6g}") == evaluated(value))


def _approximately(formula: Basic, sample: Sample) -> float | None:
    with suppress(UnsupportedError, ZeroDivisionError, TooLargeError, OverflowError):
        return value if math.isfinite(value := float(sample.value(formula))) else None
    return None
