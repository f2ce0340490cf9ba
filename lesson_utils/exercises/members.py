"""Makes one member of a family, by putting the drawn values into every part of its template."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from sympy import Basic, Indexed, Symbol, Tuple

from lesson_utils.algebra.derivations import Step
from lesson_utils.algebra.nodes import replace_each
from lesson_utils.algebra.notation import Bar, Notation, i
from lesson_utils.algebra.printing import as_typed
from lesson_utils.algebra.trees import column_names, free_names
from lesson_utils.algebra.vocabulary import is_function
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.text import displayed, say
from lesson_utils.exercises.tidying import tidied

#: A formula in a template's words.
SLOT = re.compile(r"<<(.+?)>>", re.DOTALL)


@dataclass
class Filler:
    """Puts ``values``, by name, into formulas that are written in the template's ``notation``."""

    values: Mapping[str, Basic]
    notation: Notation
    #: Every name that has been met.
    met: set[str] = field(default_factory=set)

    def formula(self, line: object) -> Basic:
        """A template's formula, in any form that `derivation` takes, filled in and tidied."""
        statement = Step.of(line, self.notation).statement
        return tidied(self._put(statement, self.values))

    def _put(self, node: Basic, values: Mapping[str, Basic]) -> Basic:
        def value_of(leaf: Symbol | Indexed) -> Basic:
            if isinstance(leaf, Symbol):
                self.met.add(leaf.name)
                return values.get(leaf.name, leaf)
            self.met.add(leaf.base.name)
            index = self._put(leaf.indices[0], values)
            if leaf.base.name not in values:
                return Indexed(leaf.base, index)
            return self._put(values[leaf.base.name], {i.name: index})

        return replace_each(node, (Symbol, Indexed), value_of)

    def words(self, text: str) -> str:
        """Markdown with each ``<<formula>>`` typeset. One between blank lines is displayed."""
        notation = self.own_notation

        def paragraph(part: str) -> str:
            if part != text and SLOT.findall(part) == [part.strip()[2:-2]]:
                return displayed(self.formula(part.strip()[2:-2]), notation).markdown.strip()
            return SLOT.sub(
                lambda slot: say("<>", self.formula(slot[1]), notation=notation).markdown, part
            )

        return "\n\n".join(map(paragraph, text.split("\n\n")))

    @cached_property
    def own_notation(self) -> Notation:
        """The member's notation. A drawn letter has the role of the one that it stands in for."""
        known = self.notation.symbols.keys() - self.values.keys()

        def drawn(name: str, names_in: Callable[[Basic], Any] = _letters) -> list[str]:
            return sorted(names_in(self.values[name]) - known) if name in self.values else [name]

        old = self.notation
        columns = [new for name in old.columns for new in drawn(name, column_names)]
        unknowns = [new for name in old.unknowns for new in drawn(name)]
        others = (*old.constants, *(name for name in old.columns if name in self.values))
        return replace(
            old,
            columns=columns,
            unknowns=unknowns,
            constants=[new for name in others for new in drawn(name) if new not in unknowns],
            positive=[new for name in old.positive for new in drawn(name, _bare_name)],
            definitions={self.formula(k): self.formula(v) for k, v in old.definitions.items()},
        )

    def member(self, template: Exercise) -> Exercise:
        """The template with every field filled in."""

        def each(change: Callable[[Any], Any]) -> Callable[[Any], Any]:
            return lambda parts: tuple(map(change, parts))

        changes: dict[str, Callable[[Any], Any]] = {
            **dict.fromkeys(("prompt", "explanation", "takeaway"), self.words),
            **dict.fromkeys(("answer", "using"), self._step),
            **dict.fromkeys(("forms", "avoid"), each(self._renamed)),
            "hints": each(self.words),
            "steps": lambda steps: tuple(self._steps(steps)),
            "given": lambda given: {self.formula(k): self.formula(v) for k, v in given.items()},
            "uses": self._uses,
            "notation": lambda _: self.own_notation,
            "mistakes": each(
                lambda m: replace(m, answer=self._step(m.answer), message=self.words(m.message))
            ),
            "options": each(lambda o: replace(o, text=self.words(o.text), why=self.words(o.why))),
        }
        held = {f.name: getattr(template, f.name) for f in fields(template) if f.name in changes}
        return replace(template, **{k: changes[k](v) for k, v in held.items() if v is not None})

    def _step(self, line: object) -> Step:
        return Step(self.formula(line), self.words(Step.of(line, self.notation).reason))

    def _steps(self, lines: tuple[object, ...]) -> Iterator[Step]:
        """The steps, less any that these values leave with nothing to do."""
        last = None
        for step in map(self._step, lines):
            if step.statement != last:
                yield step
            last = step.statement

    def _renamed(self, phrase: str) -> str:
        """A name, or a form such as "solved for c", with the letter that was drawn for it."""
        *words, name = phrase.split()
        self.met.add(name)
        return " ".join([*words, *(_bare_name(self.values.get(name, Symbol(name))) or [name])])

    def _uses(self, listed: str) -> str:
        notation, names = self.own_notation, []
        for name in filter(None, map(str.strip, listed.split(","))):
            if is_function(name):
                names.append(name)
            else:
                names += [as_typed(leaf, notation=notation) for leaf in _leaves(self.formula(name))]
        return ", ".join(dict.fromkeys(names))


def _letters(value: Basic) -> frozenset[str]:
    return free_names(value) - column_names(value)


def _bare_name(value: Basic) -> set[str]:
    return {getattr(value, "base", value).name} if isinstance(value, Symbol | Indexed) else set()


def _leaves(node: Basic) -> list[Basic]:
    if isinstance(node, Symbol | Indexed | Bar):
        return [node]
    return [leaf for part in node.args if not isinstance(part, Tuple) for leaf in _leaves(part)]
