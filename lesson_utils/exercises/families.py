"""A family of exercises: one template, some of whose letters are drawn afresh for each seed."""

import json
import math
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from sympy import Basic, Indexed, Integer, Symbol

from lesson_utils.algebra.derivations import Step, notation_of
from lesson_utils.algebra.notation import COURSE, Notation
from lesson_utils.algebra.parser import read
from lesson_utils.algebra.trees import free_names
from lesson_utils.errors import InputError
from lesson_utils.exercises.algebraic import (
    restored_notation,
    restored_step,
    stored_formula,
    stored_notation,
)
from lesson_utils.exercises.exercise import STORED_VERSION, Exercise, OnPaper
from lesson_utils.exercises.feedback import Feedback
from lesson_utils.exercises.members import SLOT, Filler
from lesson_utils.exercises.recipes import MOST_DRAWS, hashed
from lesson_utils.exercises.text import Text, say

if TYPE_CHECKING:
    from lesson_utils.fitting.points import Points

_MOST_OPTIONS, _TRIAL_MEMBERS = 1_000, 20


class Parameter(NamedTuple):
    """Names that are drawn together, and the values that they may take: one for each name."""

    names: tuple[str, ...]
    options: tuple[tuple[Basic, ...], ...]


class _AsMember(Exercise):
    """An exercise that is posed and judged as one member of a family is."""

    @property
    @abstractmethod
    def member(self) -> Exercise: ...

    def judge(self, answer: object) -> Feedback:
        return self.member.judge(answer)

    _judge = judge

    def question(self) -> str:
        return self.member.question()

    def instruction(self) -> str:
        return self.member.instruction()

    def model_answer(self) -> str:
        return self.member.model_answer()

    def worked(self) -> list[Text]:
        return self.member.worked()

    def on_paper(self) -> OnPaper | None:
        return self.member.on_paper()

    def points(self) -> "Points | None":
        return self.member.points()


@dataclass(frozen=True, kw_only=True, repr=False)
class Problem(_AsMember):
    """A practice problem. It prints as its question, and never shows its answer unasked."""

    exercise: Exercise = field(kw_only=False)

    @property
    def member(self) -> Exercise:
        return self.exercise

    def text(self) -> Text:
        where = f"Answer in a cell that starts with `%%answer {self.id}`."
        parts = [
            f"**Practice · {self.title}**",
            self.question(),
            f"{self.instruction()}  \n{where}",
        ]
        return say("\n\n".join(parts))

    def __repr__(self) -> str:
        return self.text().plain

    def _ipython_display_(self) -> None:
        """A notebook has shown it already, when it was posed."""


@dataclass(frozen=True, kw_only=True)
class Family(_AsMember):
    """An exercise for each seed: the ``template``, with a value from ``vary`` for some letters.

    The template's words hold formulas as ``<<formula>>``. If its steps stop short of its forms,
    the rest are worked out. Without a seed, a family acts as one of its members.

    >>> from lesson_utils.exercises import Steps
    >>> family = Family(
    ...     Steps(id="scaled", prompt="Minimise <<sum((y - p c u)^2)>>.", uses="c, u_i, y_i, sum",
    ...           steps=("partial(sum((y - p c u)^2), c) = 0",), forms=("solved for c",)),
    ...     vary={"c": ("c", "k", "theta"), "u_i": ("x", "x^2", "1/x"), "p": range(2, 10)},
    ... )
    >>> family.count(), family.for_seed("ada").model_answer().splitlines()[-1]
    (72, 'k = sum(x_i y_i)/(2 sum(x_i^2))')
    """

    template: Exercise = field(kw_only=False)
    #: For each letter, column such as "u_i", or group such as "a, c": the values to draw from.
    vary: Mapping[str, Iterable[Any]] | Sequence[Parameter] = ()
    #: Formulas in those letters. A draw that makes one of them 0 is made again.
    nonzero: tuple[Any, ...] = ()
    #: The id of the family whose draw this one shares. See `part`.
    shares: str = ""
    #: Names beyond the template's own.
    notation: Notation = COURSE
    id: str = ""
    prompt: str = ""

    def __post_init__(self) -> None:
        if not getattr(self.template, "can_be_a_template", False):
            raise InputError("A family's template is a Formula, Equation, Steps, Number or Choice.")
        nonzero = (self.nonzero,) if isinstance(self.nonzero, str) else self.nonzero
        own: dict[str, Any] = {"id": self.id or self.template.id, "nonzero": nonzero}
        own |= {name: getattr(self.template, name) for name in ("title", "prompt", "is_sealed")}
        if isinstance(self.vary, Mapping):
            own["vary"], own["notation"] = _read(self.vary, self.template, self.notation)
        for name, value in own.items():
            object.__setattr__(self, name, value)
        super().__post_init__()
        object.__setattr__(self, "hints", tuple(map(self._filler("").words, self.template.hints)))

    @property
    def _parameters(self) -> Sequence[Parameter]:
        return () if isinstance(self.vary, Mapping) else self.vary

    def part(self, template: Exercise) -> "Family":
        """A further part of the question. Each student has the same values and data in both."""
        template = template.as_part_after(self.template)
        notation = _notation_for(template, self.notation)
        return replace(self, template=template, notation=notation, id="", shares=self.draw_name)

    @property
    def draw_name(self) -> str:
        return self.shares or self.id

    def count(self) -> int:
        """How many ways there are to draw the letters and any data, before some are turned down."""
        recipe = getattr(self.template, "personal", None)
        sizes = (len(set(each.options)) for each in self._parameters)
        orders = math.factorial(len(getattr(self.template, "options", ())))
        return math.prod(sizes, start=orders * (recipe.count() if recipe else 1))

    @cached_property
    def _worked_template(self) -> Exercise:
        """The template with all its steps, derived once for every value of its letters."""
        return self.template.as_template(self.notation)

    def _filler(self, seed: str) -> Filler:
        for attempt in range(MOST_DRAWS):
            values: dict[str, Basic] = {}
            filler = Filler(values, self.notation)
            for place, (names, options) in enumerate(self._parameters):
                option = options[hashed(seed, f"{attempt} letter {place}") % len(options)]
                values |= zip(names, [filler.formula(Step(k)) for k in option], strict=True)
            if all(filler.formula(formula) != 0 for formula in self.nonzero):
                return filler
        raise InputError(f"Every draw of {self.id} makes one of its nonzero formulas 0.")

    @property
    def is_personal(self) -> bool:
        return True

    def for_seed(self, seed: str, private: bool = False) -> Exercise:
        member = replace(self._filler(seed).member(self._worked_template), id=self.id)
        # The draw never looks at the answer, which differs between parts and may be sealed.
        return member.for_homework().for_seed(seed, private=True)

    @cached_property
    def member(self) -> Exercise:
        return self.for_seed("")

    def problem(self, seed: str) -> "Problem":
        """A member to practise on. Its id is the family's, and then the seed."""
        own = replace(self.for_seed(f"{self.draw_name}\n{seed}"), id=f"{self.id}-{seed}")
        return Problem(own, id=own.id, prompt=own.prompt, title=own.title, hints=own.hints)

    def sealed(self) -> Self:
        """The sealed template, and only the values that it takes to pose the question."""
        template, filler = self._worked_template.sealed(), self._filler("")
        filler.met.clear()
        filler.member(template)
        for formula in self.nonzero:
            filler.formula(formula)
        kept: list[Parameter] = []
        for names, options in reversed(self._parameters):
            places = [k for k, name in enumerate(names) if name in filler.met]
            options = tuple(tuple(option[k] for k in places) for option in options)
            kept.insert(0, Parameter(tuple(names[k] for k in places), options))
            filler.met.update(*(free_names(value) for option in options for value in option))
        return replace(self, template=template, vary=kept)

    def draws(self) -> str:
        stored = (self if self.is_sealed else self.sealed()).stored()["exercise"]
        recipe = stored["template"]["exercise"].get("personal")
        return json.dumps([self.prompt, stored["vary"], stored["nonzero"], self.shares, recipe])

    def stored(self) -> dict[str, Any]:
        def tree(value: Basic) -> Any:
            return int(value) if value.is_Integer else stored_formula(value)

        fields = {
            "id": self.id,
            "template": self._worked_template.stored(),
            "vary": [
                [list(names), [list(map(tree, option)) for option in options]]
                for names, options in self._parameters
            ],
            "nonzero": [tree(Step.of(each, self.notation).statement) for each in self.nonzero],
            "shares": self.shares,
            "notation": stored_notation(self.notation),
        }
        return {"kind": Family.__name__, "version": STORED_VERSION, "exercise": fields}

    @classmethod
    def restored_fields(cls, stored: dict[str, Any]) -> dict[str, Any]:
        from lesson_utils.exercises.storing import restored  # It lists this kind.

        def value(tree: Any) -> Basic:
            return Integer(tree) if isinstance(tree, int) else restored_step(tree).statement

        return stored | {
            "template": restored(stored["template"]),
            "vary": [
                Parameter(tuple(names), tuple(tuple(map(value, option)) for option in options))
                for names, options in stored["vary"]
            ],
            "nonzero": tuple(Step(value(tree)) for tree in stored["nonzero"]),
            "notation": restored_notation(stored["notation"]),
        }

    def require_sound(self, private: bool = False) -> None:
        for trial in range(_TRIAL_MEMBERS if private else 1):
            member = self.for_seed(str(trial))
            try:
                member.worked()
                if trial == 0:
                    member.require_sound(private)
                else:  # The checks of its kind are slow, and one member is enough for those.
                    Exercise.require_sound(member, private)
            except InputError as error:
                drawn = self._filler(str(trial)).values.items()
                values = ", ".join(f"{name} = {value}" for name, value in drawn)
                raise InputError(f"With {values}: {error}" if values else str(error)) from error


def _read(
    vary: Mapping[str, Iterable[Any]], template: Exercise, notation: Notation
) -> tuple[list[Parameter], Notation]:
    """An author's ``vary`` as formulas, and the notation that the template is written in."""
    notation += getattr(template, "notation", COURSE)
    parameters = []
    for key, values in vary.items():
        typed = [name.strip() for name in key.split(",")]
        columns = [name[:-2] for name in typed if name.endswith("_i")]
        names = tuple(name.removesuffix("_i") for name in typed)
        rows = [values] if isinstance(values, str) else values
        options = tuple(_option(row, notation) for row in islice(rows, _MOST_OPTIONS + 1))
        if not 0 < len(options) <= _MOST_OPTIONS or {*map(len, options)} != {len(names)}:
            raise InputError(
                f"In {template.id}, {key} needs from 1 to {_MOST_OPTIONS} options, such as"
                f" range(2, 10) or ('x', 'x^2'), each with {len(names)} value(s)."
            )
        # Whether a letter that stands for a letter is an unknown is left to the template's steps.
        constants = [
            name
            for name, column in zip(names, zip(*options, strict=True), strict=True)
            if name not in (*columns, *notation.unknowns)
            and not all(isinstance(value, Symbol | Indexed) for value in column)
        ]
        notation += Notation(columns=columns, constants=constants)
        parameters.append(Parameter(names, options))
    letters = [name for each in parameters for name in each.names]
    return parameters, notation_of(letters, _notation_for(template, notation))


def _option(row: Any, notation: Notation) -> tuple[Basic, ...]:
    values = row if isinstance(row, tuple | list) else [row]
    return tuple(Integer(v) if isinstance(v, int) else read(str(v), notation) for v in values)


def _notation_for(template: Exercise, notation: Notation) -> Notation:
    """The notation, with the names in a template's formulas and in its words."""
    return notation_of(SLOT.findall(template.question()), template.notation_with(notation))
