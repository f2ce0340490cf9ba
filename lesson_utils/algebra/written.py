"""Reads the lines of a lesson's derivations, keeping their brackets and their order of terms.

This runs its text as Python. It is for authors' own lines, never for a learner's answer.
"""

from functools import lru_cache

import sympy
from sympy import Basic, Derivative, Eq, Expr, Mul, Pow, Tuple, parse_expr

from lesson_utils.algebra.notation import SYMBOLS, n, total
from lesson_utils.errors import InputError

# With all of sympy's names, an author's own E, S or N would not be a symbol.
_FROM_SYMPY = (
    "Abs Add Derivative Float Function Integer Mul Pow Rational Sum Symbol cos exp log pi sin sqrt"
)


def _mean(term: Expr) -> Expr:
    return Mul(Pow(n, -1), total(term), evaluate=False)


def _group(terms: Expr) -> Expr:
    """Keeps brackets that are there only for the eye, which the parser would drop."""
    return Mul(1, terms, evaluate=False)


@lru_cache(maxsize=1024)
def written(line: str) -> Basic:
    """An expression; or, if the line holds " = ", a Tuple of the equations between its ";"."""
    if " = " in line:
        equations = (map(written, equation.split(" = ", 1)) for equation in line.split(";"))
        return Tuple(*(Eq(*sides, evaluate=False) for sides in equations))
    names = SYMBOLS | {"total": total, "mean": _mean, "group": _group, "partial": Derivative}
    from_sympy = {name: getattr(sympy, name) for name in _FROM_SYMPY.split()}
    try:
        return parse_expr(" ".join(line.split()), names, global_dict=from_sympy, evaluate=False)
    except Exception as error:  # The text may raise anything that Python can.
        raise InputError(f"Cannot read the line {line!r}: {error}") from error
