"""Makes a learner's kernel friendly: textbook formulas, kind errors and protected symbols."""

from types import TracebackType
from typing import Any

import sympy
from IPython.display import display
from sympy import Basic, MatrixBase

from lesson_utils import algebra
from lesson_utils.algebra.layout import fitted
from lesson_utils.algebra.notation import SYMBOLS
from lesson_utils.algebra.printing import latex
from lesson_utils.data.loading import load
from lesson_utils.exercises.feedback import Feedback, framed
from lesson_utils.exercises.reading import POWER_SIGN, unknown_name
from lesson_utils.exercises.text import Text, say, typed
from lesson_utils.exercises.workbook import Note, running_cell, shell
from lesson_utils.fitting.least_squares import fit

_FUNCTIONS = ("check", "hint", "solution", "progress", "total", "mean", "fit", "load")
_FROM_SYMPY = ("Abs", "Eq", "Rational", "Sum", "diff", "expand", "solve", "sqrt")
_TIMES_SIGN = "Python needs every multiplication written out: `2*m*(b + 1)`, not `2m(b + 1)`."


def begin_lesson() -> None:
    """Prepare the kernel for a lesson. Call it after the imports; outside Jupyter it does nothing.

    >>> begin_lesson()
    """
    if (kernel := shell()) is None:
        return
    for kind in (Basic, MatrixBase, list, dict):
        kernel.display_formatter.formatters["text/latex"].for_type(kind, _typeset)
    kernel.set_custom_exc((NameError, SyntaxError, TypeError), _explain)
    for hook in list(kernel.events.callbacks["post_run_cell"]):
        if isinstance(hook, _NameKeeper):
            kernel.events.unregister("post_run_cell", hook)
    if any(kernel.user_ns.get(name) is symbol for name, symbol in SYMBOLS.items()):
        _offer_notation(kernel.user_ns)
    kernel.events.register("post_run_cell", _NameKeeper(kernel.user_ns))


def _offer_notation(names: dict[str, Any]) -> None:
    """An answer may use any name that the course has taught, not only those that were imported."""
    taught = {name: getattr(algebra, name) for name in dir(algebra)}
    taught |= {name: getattr(sympy, name) for name in _FROM_SYMPY} | {"fit": fit, "load": load}
    for name, meaning in taught.items():
        names.setdefault(name, meaning)


def _typeset(value: Any) -> str | None:
    if isinstance(value, list | dict):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        if not parts or not all(isinstance(part, Basic) for part in parts):
            return None
    return rf"$\displaystyle {fitted(latex(value))}$"


class _NameKeeper:
    """Puts back a symbol that a cell overwrote: after ``m = 2``, no later formula would have m."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names
        self.kept = {name: symbol for name, symbol in SYMBOLS.items() if names.get(name) is symbol}
        self.kept |= {name: names[name] for name in _FUNCTIONS if name in names}

    def __call__(self, _result: object) -> None:
        for name, ours in self.kept.items():
            theirs = self.names.get(name, ours)
            if theirs is ours or (name in _FUNCTIONS and callable(theirs)):
                continue
            self.names[name] = ours
            if not (isinstance(theirs, Basic) and str(theirs) == name):
                self.names[f"my_{name}"] = theirs
                message = (
                    f"The lesson needs the name `{name}`, so it has its usual meaning again."
                    f" Your value is kept as `my_{name}`."
                )
                display(Note(framed(say(message))))


def _explain(
    kernel: Any,
    kind: type,
    error: BaseException,
    trace: TracebackType,
    tb_offset: int | None = None,
) -> None:
    """Replace the traceback of a beginner's typing slip, which stops a cell before `check` runs."""
    if advice := _advice(error, running_cell(), kernel.user_ns):
        display(Note(Feedback("unclear").then(advice).text()))
    elif isinstance(error, SyntaxError):
        kernel.showsyntaxerror()
    else:
        kernel.showtraceback((kind, error, trace), tb_offset=tb_offset)


def _advice(error: BaseException, cell: str, names: dict[str, Any]) -> Text | None:
    if isinstance(error, NameError) and error.name:
        if len(error.name) == 1 and "One letter" in cell:
            return say("Put the letter in quotation marks: <>.", typed(f'"{error.name}"'))
        known = [name for name in names if not name.startswith("_")]
        run_above = say("If a cell above defines it, choose *Run ▸ Run All Above Selected Cell*.")
        return unknown_name(error.name, known) + run_above
    if "check(" not in cell:
        return None
    code = "\n".join(line.partition("#")[0] for line in cell.splitlines())
    if isinstance(error, SyntaxError):
        where = say("Python cannot read <>.", typed(error.text or str(error)))
        equals = "An equation is `Eq(left, right)`." if "assign" in str(error) else ""
        return where + say(equals or f"Check that the brackets pair up. {_TIMES_SIGN}")
    if "^" in code:
        return say(POWER_SIGN)
    if "not iterable" in str(error) and "sum(" in code:
        return say("Python's `sum` adds up a list. For a sum over the points, write `total(...)`.")
    if "not callable" in str(error):
        return say(f"{_TIMES_SIGN} An index takes square brackets: `x[i]`.")
    return say("Python stopped with <>.", typed(f"{type(error).__name__}: {error}"))
