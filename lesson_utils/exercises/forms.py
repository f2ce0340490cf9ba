"""The forms that an answer can be asked to take. Equal is not enough: the question is equal too.

Each test returns what is left to do, or None if the answer has the form.
"""

from collections.abc import Callable, Collection

from sympy import Add, Derivative, Indexed, Mul, Pow, Sum, Symbol

from lesson_utils.algebra.comparison import Statement
from lesson_utils.algebra.trees import free_names
from lesson_utils.exercises.text import Text, say


def _expanded(answer: Statement) -> Text | None:
    for node in answer.atoms(Mul, Pow):
        if any(isinstance(part, Add) for part in node.args):
            return say("It is not expanded yet: multiply out <>.", node)
    return None


def _in_means(answer: Statement) -> Text | None:
    for total in answer.atoms(Sum):
        if inside := sorted(free_names(total) & {"m", "b"}):
            return say(
                "It is not in terms of the means yet: <> still stands inside a sum. Split the sum"
                " and take out whatever is the same for every point.",
                Symbol(inside[0]),
            )
    return None


def _without_sums(answer: Statement) -> Text | None:
    if answer.has(Sum):
        return say("It still has a sum in it. Use the names that the cell lists in its place.")
    return None


def _completed_square(answer: Statement) -> Text | None:
    squares = [p for p in answer.atoms(Pow) if p.exp == 2 and isinstance(p.base, Add)]
    rest = answer.xreplace({square: Symbol("square") for square in squares})
    if not squares or free_names(rest) & {"m", "b"}:
        return say(
            "The square is not complete yet: the unknown may stand only in a squared bracket."
        )
    return None


def _solved_for(name: str) -> Callable[[Statement], Text | None]:
    def test(answer: Statement) -> Text | None:
        if any(value_of(name, equation) is not None for equation in answer):
            return None
        return say("It is not solved for <> yet: get that alone on one side.", Symbol(name))

    return test


def value_of(name: str, equation: Statement) -> Statement | None:
    """The other side, if one side of the equation is just this symbol and the other lacks it."""
    for alone, other in (equation.args, equation.args[::-1]):
        if isinstance(alone, Symbol) and alone.name == name and name not in free_names(other):
            return other
    return None


FORMS = {
    "expanded": _expanded,
    "in terms of the means": _in_means,
    "without sums": _without_sums,
    "completed square": _completed_square,
    "solved for m": _solved_for("m"),
    "solved for b": _solved_for("b"),
}


def left_to_do(answer: Statement, forms: Collection[str], avoid: Collection[str]) -> Text | None:
    """The first way in which an answer falls short of the forms, or uses a name to avoid."""
    if answer.has(Derivative):
        return say("It still asks for a derivative. Work the derivative out.")
    for form in forms:
        if problem := FORMS[form](answer):
            return problem
    return name_to_avoid(answer, ["SSE", *avoid])


def name_to_avoid(answer: Statement, avoid: Collection[str]) -> Text | None:
    names = free_names(answer) | {entry.base.name for entry in answer.atoms(Indexed)}
    for name in avoid:
        if name in names:
            return say(
                "It still has <> in it, and the question asks for an answer without.", Symbol(name)
            )
    return None
