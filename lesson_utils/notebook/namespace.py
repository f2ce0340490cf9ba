"""The names that a lesson's cells can use without importing them, and cannot overwrite."""

import ast
import difflib
from importlib import import_module
from types import TracebackType
from typing import Any

from sympy import Basic

from lesson_utils.algebra.notation import SYMBOLS
from lesson_utils.notebook.shell import tell

#: A lesson can use every public name of these, and these few of sympy's, without importing it.
_PACKAGES = ("lesson_utils.plots", "lesson_utils.algebra", "lesson_utils")
_FROM_SYMPY = "Abs Eq Matrix Rational Sum cos diff exp expand log pi sin solve sqrt symbols"
#: The functions whose names a learner is likely to give to a value.
_FUNCTIONS = ("check", "hint", "solution", "progress", "total", "mean", "fit", "load")


def provide_names(kernel: Any, notation: bool) -> None:
    """Supply and protect the course's names from now on, as `begin_lesson` describes."""
    kernel.set_custom_exc((NameError,), _explain_name_error)
    space = _Namespace(kernel.user_ns)
    for earlier in [each for each in kernel.ast_transformers if isinstance(each, _Namespace)]:
        kernel.ast_transformers.remove(earlier)
        kernel.events.unregister("post_run_cell", earlier.restore)
        # In a handout, one lesson follows another and may want x for a variable.
        space.supplied = earlier.supplied
    if notation or space.symbols().keys() - space.supplied:
        space.define_notation(overwrite=notation)
    functions = {name: kernel.user_ns.get(name) for name in _FUNCTIONS}
    space.protected |= {name: each for name, each in functions.items() if callable(each)}
    kernel.ast_transformers.append(space)
    kernel.events.register("post_run_cell", space.restore)


class _Namespace:
    """Supplies the course's names to the cells that use them, and puts protected ones back."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names
        #: The module from which each of the course's names is imported.
        self.modules = dict.fromkeys(_FROM_SYMPY.split(), "sympy")
        self.modules |= {name: each for each in _PACKAGES for name in import_module(each).__all__}
        self.protected: dict[str, Any] = {}
        #: The names that were imported here, and not by the learner.
        self.supplied: set[str] = set()
        self.has_notation = False

    def supply(self, name: str) -> None:
        if name in self.modules and name not in self.names:
            self.names[name] = getattr(import_module(self.modules[name]), name)
            self.supplied.add(name)

    def define_notation(self, overwrite: bool) -> None:
        """Define and protect the symbols. A name that has another value is skipped or replaced."""
        self.has_notation = True
        for name in SYMBOLS.keys() & self.modules.keys():
            if overwrite and name not in self.symbols():
                self.names.pop(name, None)
            self.supply(name)
        self.protected |= self.symbols()

    def symbols(self) -> dict[str, Any]:
        """The course's symbols that now stand under their own names."""
        return {name: ours for name, ours in SYMBOLS.items() if self.names.get(name) is ours}

    def visit(self, cell: ast.AST) -> ast.AST:
        """IPython calls this with each cell's code before it runs."""
        used = [node for node in ast.walk(cell) if isinstance(node, ast.Name)]
        assigned = {node.id for node in used if isinstance(node.ctx, ast.Store)}
        for name in {node.id for node in used} - self.names.keys():
            self.supply(name)
            # Without the notation, a name such as ``total`` is free until its function is used.
            if name in _FUNCTIONS and (self.has_notation or name not in assigned):
                self.protected[name] = self.names[name]
        return cell

    def restore(self, _result: object) -> None:
        """Put back what a cell overwrote: after ``m = 2``, no later formula would have m."""
        for name, ours in self.protected.items():
            theirs = self.names.get(name, ours)
            if theirs is ours or (name in _FUNCTIONS and callable(theirs)):
                continue
            self.names[name] = ours
            if not (isinstance(theirs, Basic) and str(theirs) == name):
                self.names[f"my_{name}"] = theirs
                message = "The lesson needs the name <>, so it has its usual meaning again."
                tell(f"{message} Your value is kept as <>.", name, f"my_{name}")


def _explain_name_error(
    kernel: Any, kind: type, error: NameError, trace: TracebackType, tb_offset: int | None = None
) -> None:
    """Replace the traceback of a name that is misspelt, or whose cell has not been run."""
    if not error.name:
        kernel.showtraceback((kind, error, trace), tb_offset=tb_offset)
        return
    known = [name for name in kernel.user_ns if not name.startswith("_")]
    close = difflib.get_close_matches(error.name, known, n=1)
    tell(
        f"The name <> has no meaning yet.{' Did you mean <>?' if close else ''}"
        " If a cell above defines it, choose *Run ▸ Run All Above Selected Cell*.",
        error.name,
        *close,
    )
