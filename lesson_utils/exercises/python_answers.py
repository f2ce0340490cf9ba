"""Takes the Python values that `check` is given in place of text, or says why it cannot."""

import math
from typing import Any

from sympy import (
    Basic,
    Eq,
    Indexed,
    IndexedBase,
    Not,
    Symbol,
    Tuple,
    Xor,
    false,
    nan,
    oo,
    true,
    zoo,
)
from sympy.core.relational import Relational

from lesson_utils.algebra.builder import Chain
from lesson_utils.algebra.comparison import as_statement
from lesson_utils.algebra.limits import refuse_if_too_large
from lesson_utils.algebra.nodes import decimal, equation
from lesson_utils.algebra.notation import Notation
from lesson_utils.algebra.ordering import arranged
from lesson_utils.algebra.parser import Reading, Row
from lesson_utils.algebra.trees import free_names
from lesson_utils.algebra.vocabulary import vocabulary
from lesson_utils.exercises.feedback import UnclearError
from lesson_utils.exercises.text import say, typed

POWER_SIGN = "In Python a power is written `**`, as in `m**2`. The sign `^` means something else."
_NO_VALUE = (
    "Your answer has no value (`nan` or infinity), which usually comes from dividing by 0. Look for"
    " a bottom that cancels: the mean of the squares, `x2_bar`, is not `x_bar**2`."
)


def unwrapped(answer: object) -> object:
    """Accept what sympy's `solve` returns: a list of one solution, or a dict of them."""
    if isinstance(answer, list | tuple | set) and len(answer) == 1:
        answer = next(iter(answer))
    if isinstance(answer, dict) and all(isinstance(key, Symbol) for key in answer):
        return [equation(key, as_statement(value)) for key, value in answer.items()]
    return answer


def reading_of(answer: object, notation: Notation) -> Reading:
    """A number, a formula, an equation or a list of these, as if it had been typed on one line."""
    return Reading((Row(tuple(_chains(unwrapped(answer), notation, depth=0))),))


def _chains(value: Any, notation: Notation, depth: int) -> list[Chain]:
    if isinstance(value, list | tuple | set | Tuple) and depth < 3:
        parts = (part for part in value if part is not ...)
        return [chain for part in parts for chain in _chains(part, notation, depth + 1)]
    _refuse_typing_slips(value)
    statement = decimal(repr(float(value))) if isinstance(value, float) else as_statement(value)
    _refuse_strange_names(statement, notation)
    statement = arranged(statement, notation)
    return [e.args for e in statement] if isinstance(statement, Tuple) else [(statement,)]


def _refuse_typing_slips(part: object) -> None:
    if isinstance(part, str):
        raise UnclearError("Give all the lines as one text, or none of them as text.")
    if isinstance(part, bool):
        raise UnclearError(
            f"Your answer came to `{part}`, because `==` asks Python whether two things are"
            " written alike. Write an equation as `Eq(left, right)`."
        )
    if part is true or part is false:
        raise UnclearError(
            f"sympy turned your equation into `{part}`, because its sides are"
            + (" identical." if part else " never equal.")
            + " Check that each side is what you meant."
        )
    if isinstance(part, Xor | Not):
        raise UnclearError(POWER_SIGN)
    if isinstance(part, Relational) and not isinstance(part, Eq):
        raise UnclearError("This is an inequality. Give a formula, or an `Eq(left, right)`.")
    if isinstance(part, float) and not math.isfinite(part):
        raise UnclearError(_NO_VALUE)
    if isinstance(part, Basic):
        refuse_if_too_large(part)
        if part.has(nan, zoo, oo, -oo):
            raise UnclearError(_NO_VALUE)
    if hasattr(part, "slope"):
        raise UnclearError("That is a whole line. Put `.slope` or `.intercept` after it.")
    if callable(part) and not isinstance(part, Basic):
        raise UnclearError("This is a function. Call it, with brackets, and give its result.")


def _refuse_strange_names(statement: Basic, notation: Notation) -> None:
    bare = free_names(statement)
    for name in sorted(bare | {entry.base.name for entry in statement.atoms(Indexed)}):
        if name not in notation.symbols:
            nearest = vocabulary(notation).nearest(name)
            raise UnclearError(
                say("The name <> has no meaning here.", typed(name)),
                f"Did you mean `{nearest}`?"
                if nearest
                else "Use the names that the question lists.",
            )
        if name in bare and isinstance(notation[name], IndexedBase):
            raise UnclearError(f"`{name}` is a whole column. For one point, write `{name}[i]`.")
