"""Prepares a learner's kernel: answer cells, textbook formulas, and the course's names."""

import ast
import difflib
from importlib import import_module
from types import TracebackType
from typing import Any

import lesson_utils
from lesson_utils.notebook.answer_cells import answer_cell, exercises_named_in
from lesson_utils.notebook.files import own_metadata
from lesson_utils.notebook.shell import running_cell, shell

#: A lesson can use every public name of these, and these few of sympy's, without importing it.
_PACKAGES = ("lesson_utils.plots", "lesson_utils.algebra", "lesson_utils")
_FROM_SYMPY = "Abs Eq Matrix Rational Sum cos diff exp expand log pi sin solve sqrt symbols"
#: The functions whose names a learner is likely to give to a value.
_FUNCTIONS = ("check", "hint", "solution", "progress", "total", "mean", "fit", "load")


def begin_lesson(notation: bool = False) -> None:
    """Prepare the kernel for a lesson. Outside Jupyter it does nothing.

    Answer cells then work, formulas print as in a textbook, and each of the course's names is
    imported when a cell first uses it. With ``notation``, or if any symbol has been imported, the
    symbols such as ``m`` and ``x`` are defined now, and put back whenever a cell overwrites one.

    >>> begin_lesson()
    """
    if (kernel := shell()) is None:
        return
    from sympy import Basic, MatrixBase

    from lesson_utils.algebra.notation import SYMBOLS

    enable_answer_cells(kernel)
    for kind in (Basic, MatrixBase, list, dict):
        kernel.display_formatter.formatters["text/latex"].for_type(kind, _typeset)
    kernel.set_custom_exc((NameError,), _explain)
    imported = {name for name, ours in SYMBOLS.items() if kernel.user_ns.get(name) is ours}
    names = _Names(kernel.user_ns)
    for earlier in [each for each in kernel.ast_transformers if isinstance(each, _Names)]:
        kernel.ast_transformers.remove(earlier)
        kernel.events.unregister("post_run_cell", earlier.restore)
        # In a handout, one lesson follows another and may want x for a variable.
        names.supplied = earlier.supplied
    names.has_notation = notation or bool(imported - names.supplied)
    if names.has_notation:
        for name in SYMBOLS.keys() & names.homes.keys():
            if notation and name not in imported:
                kernel.user_ns.pop(name, None)
            names.supply(name)
        names.kept = {k: ours for k, ours in SYMBOLS.items() if kernel.user_ns.get(k) is ours}
    functions = {name: kernel.user_ns.get(name) for name in _FUNCTIONS}
    names.kept |= {name: each for name, each in functions.items() if callable(each)}
    kernel.ast_transformers.append(names)
    kernel.events.register("post_run_cell", names.restore)


def enable_answer_cells(kernel: Any) -> None:
    """Register ``%%answer``. Nothing heavy is imported until a cell uses it."""
    transforms = kernel.input_transformer_manager.cleanup_transforms
    if _as_magic_call not in transforms:
        transforms.insert(0, _as_magic_call)
        kernel.input_transformers_post.append(_without_syntax_error)
        kernel.register_magic_function(answer, "cell")
        kernel.events.register("post_run_cell", _miss_the_first_line)


def answer(line: str, cell: str) -> None:
    """Check the rest of this cell as the answer to the exercise that is named after %%answer."""
    lesson_utils.check(line, cell.strip())


def _as_magic_call(lines: list[str]) -> list[str]:
    """IPython itself refuses a cell magic that has no body, or that has a comment above it."""
    if (found := answer_cell("".join(lines))) is None:
        return lines
    body = found.text + "\n"
    return [f"get_ipython().run_cell_magic('answer', {found.exercise!r}, {body!r})\n"]


def _without_syntax_error(lines: list[str]) -> list[str]:
    """Turn a slip in an exercise's Python into feedback, since an error would stop Run All."""
    if exercises_named_in(source := "".join(lines)):
        try:
            ast.parse(source)
        except SyntaxError as error:
            found = (error.lineno, (error.text or "").strip(), error.msg)
            return [f"__import__('importlib').import_module({__name__!r}).cannot_read{found!r}\n"]
    return lines


def cannot_read(number: int, line: str, reason: str) -> None:
    """Show where Python stopped reading a cell."""
    message = "**Not checked yet.** Python cannot read line <>, <>: <>. Mend it, and run it again."
    _tell(message, str(number), line, reason)


def _miss_the_first_line(result: Any) -> None:
    """Explain why Python has read an answer, after the cell's first line was deleted."""
    cell = running_cell()
    key = own_metadata(cell).get("exercise")
    if key and result and not result.success and not exercises_named_in(cell["source"]):
        _tell(
            "To have this checked as an answer, make <> the cell's first line.", f"%%answer {key}"
        )


def _typeset(value: Any) -> str | None:
    from sympy import Basic

    if isinstance(value, list | dict):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        if not parts or not all(isinstance(part, Basic) for part in parts):
            return None
    from lesson_utils.algebra.layout import fitted

    return rf"$\displaystyle {fitted(value)}$"


class _Names:
    """Supplies the course's names to the cells that use them, and guards those that are kept."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names
        self.homes = dict.fromkeys(_FROM_SYMPY.split(), "sympy")
        self.homes |= {name: home for home in _PACKAGES for name in import_module(home).__all__}
        self.kept: dict[str, Any] = {}
        self.supplied: set[str] = set()
        self.has_notation = False

    def supply(self, name: str) -> None:
        if name in self.homes and name not in self.names:
            self.names[name] = getattr(import_module(self.homes[name]), name)
            self.supplied.add(name)

    def visit(self, cell: ast.AST) -> ast.AST:
        """IPython calls this with each cell's code before it runs."""
        used = [node for node in ast.walk(cell) if isinstance(node, ast.Name)]
        assigned = {node.id for node in used if isinstance(node.ctx, ast.Store)}
        for name in {node.id for node in used} - self.names.keys():
            self.supply(name)
            # Without the notation, a name such as ``total`` is free until its function is used.
            if name in _FUNCTIONS and (self.has_notation or name not in assigned):
                self.kept[name] = self.names[name]
        return cell

    def restore(self, _result: object) -> None:
        """Put back what a cell overwrote: after ``m = 2``, no later formula would have m."""
        from sympy import Basic

        for name, ours in self.kept.items():
            theirs = self.names.get(name, ours)
            if theirs is ours or (name in _FUNCTIONS and callable(theirs)):
                continue
            self.names[name] = ours
            if not (isinstance(theirs, Basic) and str(theirs) == name):
                self.names[f"my_{name}"] = theirs
                message = "The lesson needs the name <>, so it has its usual meaning again."
                _tell(f"{message} Your value is kept as <>.", name, f"my_{name}")


def _explain(
    kernel: Any, kind: type, error: NameError, trace: TracebackType, tb_offset: int | None = None
) -> None:
    """Replace the traceback of a name that is misspelt, or whose cell has not been run."""
    if not error.name:
        kernel.showtraceback((kind, error, trace), tb_offset=tb_offset)
        return
    known = [name for name in kernel.user_ns if not name.startswith("_")]
    close = difflib.get_close_matches(error.name, known, n=1)
    _tell(
        f"The name <> has no meaning yet.{' Did you mean <>?' if close else ''}"
        " If a cell above defines it, choose *Run ▸ Run All Above Selected Cell*.",
        error.name,
        *close,
    )


def _tell(template: str, *code: str) -> None:
    from IPython.display import display

    from lesson_utils.exercises.text import say, typed
    from lesson_utils.notebook.notes import note

    display(note(say(template, *map(typed, code))))
