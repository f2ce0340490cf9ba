"""The course's symbols, what its named quantities stand for, and `Notation`, which adds to them.

Symbols are matched by name everywhere, so a caller's own ``Symbol("m")`` is the course's ``m``.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sympy import Expr, Function, Indexed, IndexedBase, S, Sum, Symbol, sqrt, symbols, sympify

from lesson_utils.errors import InputError

x, y = IndexedBase("x", real=True), IndexedBase("y", real=True)
i, j = symbols("i j", integer=True)
n = Symbol("n", integer=True, positive=True)
m, b, delta = symbols("m b delta", real=True)

x_bar, y_bar, xy_bar, x2_bar, y2_bar = symbols("x_bar y_bar xy_bar x2_bar y2_bar", real=True)
SSE, var_x, var_y, cov_xy = symbols("SSE var_x var_y cov_xy", real=True)
s_x, s_y, r_xy = symbols("s_x s_y r_xy", real=True)
y_hat, resid, z_x, z_y = (IndexedBase(name, real=True) for name in ("y_hat", "resid", "z_x", "z_y"))
eps, sigma = IndexedBase("eps", real=True), Symbol("sigma", real=True)


def total(term: Expr) -> Expr:
    """The sum of a term over all the points, i = 1 to n. A term with no i is summed over its index.

    >>> total(x[i] * y[j]), total(x[j])
    (Sum(x[i]*y[j], (i, 1, n)), Sum(x[j], (j, 1, n)))
    """
    term = sympify(term, strict=True)
    free = {s.name: s for s in term.free_symbols if s.name != n.name and not s.is_Indexed}
    placed = (s for entry in term.atoms(Indexed) for k in entry.indices for s in k.free_symbols)
    indices = sorted({s.name for s in placed} & free.keys())
    if i.name in free or not indices:
        return Sum(term, (free.get(i.name, i), 1, n))
    if len(indices) > 1:
        raise InputError(
            f"This could be a sum over {' or over '.join(indices)}. "
            f"Say which, as in Sum(term, ({indices[0]}, 1, n))."
        )
    return Sum(term, (free[indices[0]], 1, n))


def mean(term: Expr) -> Expr:
    """The mean of a term over all the points.

    >>> mean(x[i] ** 2)
    Sum(x[i]**2, (i, 1, n))/n
    """
    return total(term) / n


class Mean(Function):
    """A mean over the points that was typed as one. It binds i, and has the value of `mean`."""

    def as_sum(self) -> Expr:
        return Sum(self.args[0], (i, 1, n)) / n

    @property
    def free_symbols(self) -> set[Expr]:
        return set(self.as_sum().free_symbols)

    def _eval_derivative(self, unknown: Symbol) -> Expr:
        return self.as_sum().diff(unknown)


class Bar(Mean):
    """The mean of a product of columns that has no name of its own, typed as ``wx_bar``."""


class expected(Function):
    """The expected value over the errors ``eps[i]``, with everything else held fixed.

    The errors are independent, and each has mean 0 and variance ``sigma**2``.

    >>> expected(total(eps[i]))
    expected(Sum(eps[i], (i, 1, n)))
    """

    def _eval_derivative(self, unknown: Symbol) -> Expr:
        is_error = getattr(unknown, "base", unknown).name == eps.name
        return S.Zero if is_error else expected(self.args[0].diff(unknown))


class variance(Function):
    """The variance over the errors ``eps[i]``: the `expected` squared distance from the mean.

    >>> variance(2 * eps[1])
    variance(2*eps[1])
    """

    def _eval_derivative(self, unknown: Symbol) -> Expr:
        return (expected(self.args[0] ** 2) - expected(self.args[0]) ** 2).diff(unknown)


#: Each named mean, by the term that it is the mean of.
MEANS = {x[i]: x_bar, y[i]: y_bar, x[i] * y[i]: xy_bar, x[i] ** 2: x2_bar, y[i] ** 2: y2_bar}
MEAN_NAMES = frozenset(symbol.name for symbol in MEANS.values())

#: What each named quantity stands for.
DEFINITIONS = {symbol.name: mean(term) for term, symbol in MEANS.items()} | {
    "SSE": total((y[i] - (m * x[i] + b)) ** 2),
    "var_x": x2_bar - x_bar**2,
    "var_y": y2_bar - y_bar**2,
    "cov_xy": xy_bar - x_bar * y_bar,
    "s_x": sqrt(n * var_x / (n - 1)),
    "s_y": sqrt(n * var_y / (n - 1)),
    "r_xy": total(z_x[i] * z_y[i]) / (n - 1),
}

#: What each quantity with one value a point stands for, at point i.
POINT_DEFINITIONS = {
    "y_hat": m * x[i] + b,
    "resid": y[i] - y_hat[i],
    "z_x": (x[i] - x_bar) / s_x,
    "z_y": (y[i] - y_bar) / s_y,
}

#: Pass as ``given`` where m and b stand for the best line, not for any line.
BEST_LINE = {m: cov_xy / var_x, b: y_bar - m * x_bar}

#: Quantities that no data can make negative. The last is the Cauchy-Schwarz gap.
NON_NEGATIVE = (n - 1, n - 2, x2_bar, y2_bar, var_x, var_y, var_x * var_y - cov_xy**2)

#: The names that describe the line, which a notation with another model may define afresh.
_OF_THE_LINE = ("SSE", "y_hat", "resid")

#: Every symbol with its LaTeX, in the order in which a product lists its factors.
LATEX = {
    delta: r"\delta",
    m: "m",
    b: "b",
    n: "n",
    i: "i",
    j: "j",
    sigma: r"\sigma",
    r_xy: "r",
    s_x: "s_x",
    s_y: "s_y",
    x: "x",
    y: "y",
    y_hat: r"\hat{y}",
    resid: "e",
    eps: r"\varepsilon",
    z_x: "z^{x}",
    z_y: "z^{y}",
    x_bar: r"\bar{x}",
    y_bar: r"\bar{y}",
    x2_bar: r"\overline{x^2}",
    xy_bar: r"\overline{xy}",
    y2_bar: r"\overline{y^2}",
    var_x: "V_x",
    var_y: "V_y",
    cov_xy: "C",
    SSE: r"\mathrm{SSE}",
}

SYMBOLS = {symbol.name: symbol for symbol in LATEX}


@dataclass(frozen=True)
class Notation:
    """The course's own symbols, and any that a lesson or an exercise adds to them.

    A column has one value a point. An unknown is solved for, so a step may not divide by it as it
    may by a constant. Each of these, and ``positive``, is a list of names or text such as "w, z".
    ``definitions`` says what a symbol, or an entry such as ``u[i]``, stands for. ``latex`` says how
    a name is typeset, and ``spellings`` maps other ways of typing a name to that name.

    >>> weighted = Notation(columns="w", unknowns="beta_0", constants="lambda")
    >>> weighted["w"][i] * weighted["beta_0"]
    beta_0*w[i]
    """

    columns: Sequence[str] = ()
    unknowns: Sequence[str] = ()
    constants: Sequence[str] = ()
    positive: Sequence[str] = ()
    definitions: Mapping[Expr, Expr] = field(default_factory=dict, hash=False)
    latex: Mapping[str, str] = field(default_factory=dict, hash=False)
    spellings: Mapping[str, str] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        for role in ("columns", "unknowns", "constants", "positive"):
            names = getattr(self, role)
            names = names.replace(",", " ").split() if isinstance(names, str) else names
            object.__setattr__(self, role, tuple(dict.fromkeys(names)))
        own = [*self.columns, *self.unknowns, *self.constants]
        for name in own:
            if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,59}", name):
                raise InputError(f"{name!r} cannot be a name. Write one like w, x1 or beta_0.")
            if own.count(name) > 1 or name in {*DEFINITIONS, *POINT_DEFINITIONS, "n", "i", "j"}:
                raise InputError(f"The name {name} already has a meaning. Choose another.")
        for entry in self.definitions:
            index = entry.indices[0] if isinstance(entry, Indexed) else entry
            if not isinstance(index, Symbol):
                raise InputError(f"Only a symbol, or an entry such as u[i], is defined: {entry}.")
            name = getattr(entry, "base", entry).name
            if name in {*DEFINITIONS, *POINT_DEFINITIONS, "n", "i", "j"}.difference(_OF_THE_LINE):
                raise InputError(f"The name {name} already has a meaning. Choose another.")

    def __add__(self, other: "Notation") -> "Notation":
        """The names of both."""
        lists = ("columns", "unknowns", "constants", "positive")
        tables = ("definitions", "latex", "spellings")
        both: dict[str, Any] = {k: (*getattr(self, k), *getattr(other, k)) for k in lists}
        both |= {k: {**getattr(self, k), **getattr(other, k)} for k in tables}
        return Notation(**both)

    def __getitem__(self, name: str) -> Expr:
        return self.symbols[name]

    @cached_property
    def symbols(self) -> dict[str, Expr]:
        """Every symbol by name, the course's and the added."""
        defined = (getattr(entry, "base", entry) for entry in self.definitions)
        return (
            SYMBOLS
            | {symbol.name: symbol for symbol in defined}
            | {name: Symbol(name, real=True) for name in (*self.unknowns, *self.constants)}
            | {name: IndexedBase(name, real=True) for name in self.columns}
        )

    @cached_property
    def all_unknowns(self) -> tuple[str, ...]:
        """The names that can be solved for: the slope and the intercept, then the added ones."""
        names = dict.fromkeys((m.name, b.name, *self.unknowns))
        return tuple(name for name in names if name not in (*self.constants, *self.columns))

    @cached_property
    def all_columns(self) -> tuple[str, ...]:
        """The names of the columns of data: the course's two, then the added ones."""
        names = dict.fromkeys((x.name, y.name, *self.columns))
        return tuple(name for name in names if name not in (*self.constants, *self.unknowns))

    @cached_property
    def all_definitions(self) -> dict[str, Expr]:
        """What each defined symbol stands for, by name: the course's and the added."""
        own = self.definitions.items()
        return DEFINITIONS | {k.name: sympify(v, strict=True) for k, v in own if not k.is_Indexed}

    @cached_property
    def column_definitions(self) -> dict[str, tuple[str, Expr]]:
        """For each defined column, the name of an index and what the entry there stands for."""
        return {name: (i.name, meaning) for name, meaning in POINT_DEFINITIONS.items()} | {
            entry.base.name: (entry.indices[0].name, sympify(meaning, strict=True))
            for entry, meaning in self.definitions.items()
            if entry.is_Indexed
        }


COURSE = Notation()
