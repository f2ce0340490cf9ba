"""Prepares a learner's kernel: answer cells, textbook formulas, and the course's names."""

from typing import Any

from lesson_utils.notebook.magic import enable_answer_cells
from lesson_utils.notebook.shell import shell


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

    from lesson_utils.notebook.namespace import provide_names

    enable_answer_cells(kernel)
    for kind in (Basic, MatrixBase, list, dict):
        kernel.display_formatter.formatters["text/latex"].for_type(kind, _typeset)
    provide_names(kernel, notation)


def _typeset(value: Any) -> str | None:
    """LaTeX for a formula, or for a list or dict of them. None leaves a value to IPython."""
    from sympy import Basic

    if isinstance(value, list | dict):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        if not parts or not all(isinstance(part, Basic) for part in parts):
            return None
    from lesson_utils.algebra.layout import fitted

    return rf"$\displaystyle {fitted(value)}$"
