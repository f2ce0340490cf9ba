"""What the names stand for in one comparison: a notation's definitions, and what is ``given``."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from sympy import Basic, Expr, Idx, Indexed, IndexedBase, Sum, Symbol, SympifyError, sympify

from lesson_utils.algebra.notation import COURSE, Notation, eps, j, n, sigma
from lesson_utils.algebra.trees import all_names, column_names, free_names, substituted
from lesson_utils.errors import InputError

Given: TypeAlias = Mapping[Expr, Expr]


class Meanings:
    """Sorts ``given`` by what it speaks of: a symbol, a whole column, or one numbered entry.

    To give a value to anything that has one already, such as var_x or a sum, restricts the data.
    That is kept as a constraint, which a proof may use and a counterexample must obey.
    """

    def __init__(self, given: Given | None = None, notation: Notation = COURSE) -> None:
        self.notation = notation
        self.symbols = dict(notation.all_definitions)
        self.columns = dict(notation.column_definitions)
        self.entries: dict[tuple[str, int], Expr] = {}
        #: Pairs of expressions that are equal.
        self.constraints: list[tuple[Expr, Expr]] = []
        #: The symbols and whole columns that ``given`` speaks of.
        self.given: set[str] = set()
        self.positive = frozenset((n.name, sigma.name, *notation.positive))
        self._reached: dict[Basic, frozenset[str]] = {}
        pairs = [(_subject(key), _formula(value)) for key, value in (given or {}).items()]
        for subject, value in sorted(pairs, key=lambda pair: not _is_column(pair[0])):
            self._state(subject, value)

    def _state(self, subject: Expr, value: Expr) -> None:
        if isinstance(subject, Symbol):
            if subject.name in self.symbols:
                self.constraints.append((self.symbols[subject.name], value))
            self.symbols[subject.name] = value
            self.given.add(subject.name)
        elif isinstance(subject, Indexed) and (
            _is_column(subject) or subject.indices[0].is_Integer
        ):
            name, place = subject.base.name, subject.indices[0]
            if name in self.columns:
                index, definition = self.columns[name]
                gap = substituted(definition, index, place) - value
                self.constraints.append(
                    (gap if place.is_Integer else Sum(gap**2, (place, 1, n)), _formula(0))
                )
            if not place.is_Integer:
                self.columns[name] = (place.name, value)
                self.given.add(name)
            elif name not in self.given:
                self.entries[name, int(place)] = value
        else:
            self.constraints.append((subject, value))

    def reached(self, expression: Basic) -> frozenset[str]:
        """The names of the symbols and columns in an expression, and in what those stand for."""
        if expression not in self._reached:
            found: set[str] = set()
            waiting = set(all_names(expression))
            while waiting:
                found.add(name := waiting.pop())
                waiting.update(set(self._names_behind(name)) - found)
            self._reached[expression] = frozenset(found)
        return self._reached[expression]

    def _names_behind(self, name: str) -> Iterable[str]:
        if name in self.symbols:
            yield from all_names(self.symbols[name])
        if name in self.columns:
            index, meaning = self.columns[name]
            yield from free_names(meaning) - {index} | column_names(meaning)
        for (column, place), meaning in self.entries.items():
            if column == name and place > 0 and not meaning.is_Number:
                yield from all_names(meaning)

    def is_random(self, expression: Basic) -> bool:
        """Whether the errors can enter the expression."""
        return eps.name in self.reached(expression)

    def is_constrained(self, expression: Basic) -> bool:
        """Whether some constraint restricts a free symbol or column that the expression needs."""
        restricted = {name for pair in self.constraints for e in pair for name in self.reached(e)}
        return bool(restricted and (restricted & self.reached(expression)).difference(self.symbols))


def _is_column(subject: Expr) -> bool:
    """True of y[i], which stands for every entry. y[j] and y[n] are single points."""
    index = subject.indices[0] if isinstance(subject, Indexed) else None
    return isinstance(index, Symbol | Idx) and index.name not in (j.name, n.name)


def _subject(key: object) -> Expr:
    subject = Symbol(key) if isinstance(key, str) and key.isidentifier() else _formula(key)
    if subject.is_number:
        raise InputError(f"given says what a symbol stands for, but {subject} is a number.")
    return subject


def _formula(value: object) -> Expr:
    try:
        formula = sympify(value, strict=True)
    except SympifyError:
        formula = None
    if isinstance(formula, IndexedBase):
        raise InputError(f"In given, a column needs an index: write {formula}[i], not {formula}.")
    if not isinstance(formula, Expr):
        raise InputError(f"given holds sympy expressions and numbers, but got {value!r}.")
    return formula
