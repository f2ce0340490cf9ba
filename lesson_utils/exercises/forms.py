"""The forms that an answer can be asked to take. Equal is not enough: the question is equal too.

Each test returns what is left to do, or None if the answer has the form.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

from sympy import Add, Basic, Derivative, Mul, Pow, Sum, Symbol, Tuple, exp, preorder_traversal

from lesson_utils.algebra.comparison import Statement
from lesson_utils.algebra.nodes import barred, evaluated, is_product_of_columns
from lesson_utils.algebra.notation import POINT_DEFINITIONS, SSE, Mean, Notation, expected, variance
from lesson_utils.algebra.trees import column_names, free_names
from lesson_utils.exercises.text import Text, say

SOLVED_FOR, SQUARE, SQUARE_IN = "solved for ", "completed square", "completed square in "
#: What an answer must have worked out, unless the right answer leaves it standing too.
_OPERATORS = {
    "partial": (Derivative, "It still asks for a derivative. Work the derivative out."),
    "expected": (expected, "It still asks for an expected value. Work that out."),
    "variance": (variance, "It still asks for a variance. Work that out."),
    "exp": (exp, "It still has `exp` in it. Use the laws of logarithms to remove that."),
}


def _expanded(answer: Statement) -> Text | None:
    for node in preorder_traversal(answer):
        if isinstance(node, Mul | Pow) and any(isinstance(part, Add) for part in node.args):
            return say("It is not expanded yet: multiply out <>.", node)
    return None


def _collected(answer: Statement) -> Text | None:
    terms = [evaluated(term).as_coeff_Mul()[1] for term in Add.make_args(answer)]
    return (
        say("Some of its terms are alike. Collect them.") if len(set(terms)) < len(terms) else None
    )


def _sums(answer: Statement) -> Iterator[Basic]:
    """The sums in an answer. A mean of plain columns, such as mean(x), is as good as a name."""
    for node in preorder_traversal(answer):
        is_named = isinstance(node, Mean) and is_product_of_columns(node.args[0])
        is_named = is_named and column_names(node).isdisjoint(POINT_DEFINITIONS)
        if isinstance(node, Sum | Mean) and not is_named:
            yield node


def _constants_outside(answer: Statement) -> Text | None:
    for total in _sums(answer):
        if inside := sorted(k for k in free_names(total) - {"n"} if not k.endswith("_bar")):
            return say(
                "<> still stands inside a sum. Split the sum, and take out whatever is the same for"
                " every point.",
                Symbol(inside[0]),
            )
    return None


def _in_means(answer: Statement) -> Text | None:
    if (total := next(_sums(answer), None)) is None:
        return None
    advice = say("It still has <>. A sum over the points is $n$ times their mean.", total)
    return say("It is not in terms of the means yet.") + (_constants_outside(answer) or advice)


def _without_sums(answer: Statement) -> Text | None:
    total = next(_sums(answer), None)
    return (
        None
        if total is None
        else say("It still has a sum in it, <>. Write that with names.", total)
    )


def _is_squared_once(name: str, answer: Statement) -> bool:
    nodes = list(preorder_traversal(answer))
    squares = [p for p in nodes if isinstance(p, Pow) and p.exp == 2 and isinstance(p.base, Add)]
    is_once = sum(isinstance(node, Symbol) and node.name == name for node in nodes) == 1
    return is_once and any(name in free_names(square) for square in squares)


def _completed_square(name: str, answer: Statement) -> Text | None:
    if _is_squared_once(name, answer):
        return None
    once = "The square is not complete yet: <> must appear only once, inside a squared bracket."
    return say(once, Symbol(name))


def _only_in_squares(names: Collection[str], answer: Statement) -> Text | None:
    squares = [p for p in answer.atoms(Pow) if p.exp == 2 and isinstance(p.base, Add)]
    rest = answer.xreplace({square: Symbol("square") for square in squares})
    if squares and free_names(rest).isdisjoint(names):
        return None
    return say("The square is not complete yet: an unknown may stand only in a squared bracket.")


def _solved_for(name: str, answer: Statement) -> Text | None:
    if not isinstance(answer, Tuple) or any(value_of(name, each) is not None for each in answer):
        return None
    return say("It is not solved for <> yet: get that alone on one side.", Symbol(name))


def value_of(name: str, equation: Basic) -> Statement | None:
    """The other side, if one side of the equation is just this symbol and the other lacks it."""
    for alone, other in (equation.args, equation.args[::-1]):
        if isinstance(alone, Symbol) and alone.name == name and name not in free_names(other):
            return other
    return None


_PLAIN_FORMS: dict[str, Callable[[Statement], Text | None]] = {
    "expanded": _expanded,
    "collected": _collected,
    "constants outside sums": _constants_outside,
    "in terms of the means": _in_means,
    "without sums": _without_sums,
}
FORM_NAMES = (*_PLAIN_FORMS, SQUARE, f"{SQUARE_IN}NAME", f"{SOLVED_FOR}NAME")


def is_form(form: str) -> bool:
    return any(re.fullmatch(name.replace("NAME", r"\w+"), form) for name in FORM_NAMES)


def solved_names(forms: Iterable[str]) -> list[str]:
    """The names that these forms ask to be solved for, or to have their square completed."""
    return [form.split()[-1] for form in forms if form.startswith((SOLVED_FOR, SQUARE_IN))]


@dataclass(frozen=True)
class Demands:
    """The forms that an answer must have, and the names and operators that it must avoid."""

    forms: tuple[str, ...]
    avoid: tuple[str, ...]
    notation: Notation

    def like(self, right: Statement) -> "Demands":
        """These demands, with those that the right answer implies."""
        squared = [name for name in self.notation.all_unknowns if _is_squared_once(name, right)]
        in_each = [SQUARE_IN + name for name in squared] or [SQUARE]
        forms = [each for form in self.forms for each in (in_each if form == SQUARE else [form])]
        worked_out = [name for name, (kind, _) in _OPERATORS.items() if not right.has(kind)]
        worked_out += [SSE.name] * (SSE.name not in free_names(right))
        return Demands(
            tuple(forms), tuple(dict.fromkeys([*worked_out, *self.avoid])), self.notation
        )

    def unmet(self, answer: Statement) -> Text | None:
        """The first way in which an answer falls short."""
        for name, (kind, message) in _OPERATORS.items():
            if name in self.avoid and answer.has(kind):
                return say(message)
        problems = (self._unmet_form(form, answer) for form in self.forms)
        return next(filter(None, problems), None) or self.stray_name(answer)

    def _unmet_form(self, form: str, answer: Statement) -> Text | None:
        if form in _PLAIN_FORMS:
            return _PLAIN_FORMS[form](answer)
        if form == SQUARE:
            return _only_in_squares(self.notation.all_unknowns, answer)
        test = _solved_for if form.startswith(SOLVED_FOR) else _completed_square
        return test(form.split()[-1], answer)

    def stray_name(self, answer: Statement) -> Text | None:
        """What to say if the answer has a name that it must avoid."""
        named = answer.xreplace({mean: barred(mean.args[0]) for mean in answer.atoms(Mean)})
        symbols = {symbol.name for symbol in named.atoms(Symbol)}
        names = (free_names(named) & symbols) | column_names(named)
        for name in (name for name in self.avoid if name in names):
            message = "It still has <> in it, and the question asks for an answer without it."
            return say(message, Symbol(name), notation=self.notation)
        return None
