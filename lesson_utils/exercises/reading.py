"""Turns what a learner passed to `check` into algebra, or says kindly why it cannot."""

import difflib
import math
from collections.abc import Collection
from numbers import Number

from sympy import Basic, Eq, Expr, Indexed, IndexedBase, Not, Symbol, Xor, false, nan, oo, true, zoo
from sympy.core.relational import Relational

from lesson_utils.algebra.comparison import Statement, as_statement
from lesson_utils.algebra.limits import refuse_if_too_large
from lesson_utils.algebra.notation import SYMBOLS
from lesson_utils.algebra.trees import free_names
from lesson_utils.exercises.feedback import UnclearError
from lesson_utils.exercises.text import Text, say, typed

POWER_SIGN = "In Python a power is written `**`, as in `m**2`. The sign `^` means something else."
_AS_PRINTED = {
    "r": "r_xy",
    "C": "cov_xy",
    "Vx": "var_x",
    "V_x": "var_x",
    "Vy": "var_y",
    "V_y": "var_y",
}
_NO_VALUE = (
    "Your answer has no value (`nan` or infinity), which usually comes from dividing by 0. Look for"
    " a bottom that cancels: the mean of the squares, `x2_bar`, is not `x_bar**2`."
)


def unwrapped(answer: object) -> object:
    """Accept what sympy's `solve` returns: a list of one solution, or a dict of them."""
    if isinstance(answer, list | tuple | set) and len(answer) == 1:
        answer = next(iter(answer))
    if isinstance(answer, dict) and all(isinstance(key, Symbol) for key in answer):
        return [Eq(key, as_statement(value), evaluate=False) for key, value in answer.items()]
    return answer


def read(answer: object, own_names: Collection[str] = ()) -> Statement:
    """The answer as an expression or equations, in the course's names and ``own_names``."""
    answer = unwrapped(answer)
    for part in answer if isinstance(answer, list | tuple) else [answer]:
        _refuse_typing_slips(part)
    if isinstance(answer, list | tuple) and any(isinstance(p, Expr | Number) for p in answer):
        raise UnclearError(
            "That is a list of several things. Give only the one that is asked for. If it is an"
            " equation, write `Eq(left, right)`."
        )
    statement = as_statement(answer)
    columns = {entry.base.name for entry in statement.atoms(Indexed)}
    for name in sorted(free_names(statement) | columns):
        _refuse_strange_name(name, name in free_names(statement), own_names)
    return statement


def _refuse_typing_slips(part: object) -> None:
    if part is ...:
        raise UnclearError("One `...` is still there. Replace it, or delete it if you are done.")
    if isinstance(part, str):
        raise UnclearError(
            say("You gave the text <>. Take away the quotation marks.", typed(part)),
            POWER_SIGN if "^" in part else "",
        )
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


def _refuse_strange_name(name: str, is_bare: bool, own_names: Collection[str]) -> None:
    if name in own_names:
        return
    if name not in SYMBOLS:
        raise UnclearError(
            unknown_name(name, [*SYMBOLS, *own_names]), "Use the names that the cell lists."
        )
    if is_bare and isinstance(SYMBOLS[name], IndexedBase):
        raise UnclearError(f"`{name}` is a whole column. For one point, write `{name}[i]`.")


def unknown_name(name: str, known: Collection[str]) -> Text:
    message = say("The name <> has no meaning in this lesson.", typed(name))
    close = difflib.get_close_matches(name.lower(), sorted(known), n=1)
    if name in _AS_PRINTED:
        close = [_AS_PRINTED[name]]
    elif len(name) > 1 and set(name) <= set("mbn"):
        close = ["*".join(name)]
    if close:
        return message + say("Did you mean <>?", typed(close[0]))
    return message
