"""The course's symbols, how each is typeset, and what the named quantities stand for.

Symbols are matched by name everywhere, so a caller's own ``Symbol("m")`` is the course's ``m``.
"""

from sympy import Expr, IndexedBase, Sum, Symbol, sqrt, symbols

x, y = IndexedBase("x", real=True), IndexedBase("y", real=True)
i, j = symbols("i j", integer=True)
n = Symbol("n", integer=True, positive=True)
m, b, delta = symbols("m b delta", real=True)

x_bar, y_bar, xy_bar, x2_bar, y2_bar = symbols("x_bar y_bar xy_bar x2_bar y2_bar", real=True)
SSE, var_x, var_y, cov_xy = symbols("SSE var_x var_y cov_xy", real=True)
s_x, s_y, r_xy = symbols("s_x s_y r_xy", real=True)
y_hat, resid, z_x, z_y = (IndexedBase(name, real=True) for name in ("y_hat", "resid", "z_x", "z_y"))


def total(term: Expr) -> Expr:
    """The sum of a term over all the points, i = 1 to n.

    >>> total(x[i] * y[i])
    Sum(x[i]*y[i], (i, 1, n))
    """
    return Sum(term, (i, 1, n))


def mean(term: Expr) -> Expr:
    """The mean of a term over all the points.

    >>> mean(x[i] ** 2)
    Sum(x[i]**2, (i, 1, n))/n
    """
    return total(term) / n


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
NON_NEGATIVE = (n, n - 1, n - 2, x2_bar, y2_bar, var_x, var_y, SSE, var_x * var_y - cov_xy**2)

#: Every symbol with its LaTeX, in the order in which a product lists its factors.
LATEX = {
    delta: r"\delta",
    m: "m",
    b: "b",
    n: "n",
    i: "i",
    j: "j",
    r_xy: "r",
    s_x: "s_x",
    s_y: "s_y",
    x: "x",
    y: "y",
    y_hat: r"\hat{y}",
    resid: "e",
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
