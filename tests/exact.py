"""Evaluates a formula on data straight from the definitions. It shares no code with the package."""

import random
from fractions import Fraction

import sympy
from sympy import Rational, sqrt


def random_values(seed, n):
    """Data of mixed signs, and values for the unknowns."""
    source = random.Random(f"{seed} {n}")

    def draw():
        return Rational(Fraction(source.randint(-60, 60), source.choice([1, 1, 2, 7])))

    values = {"n": n, "i": 1, "j": 2, "m": draw(), "b": draw(), "delta": draw()}
    return values | {"x": [draw() for _ in range(n)], "y": [draw() for _ in range(n)]}


def with_named_quantities(values):
    """The values, and every quantity that the course names. ``m`` may be "best"."""
    xs, ys, n = values["x"], values["y"], len(values["x"])
    pairs = list(zip(xs, ys, strict=True))
    x_bar, y_bar = Rational(sum(xs), n), Rational(sum(ys), n)
    sxx, syy = sum((x - x_bar) ** 2 for x in xs), sum((y - y_bar) ** 2 for y in ys)
    sxy = sum((x - x_bar) * (y - y_bar) for x, y in pairs)
    m = sxy / sxx if values["m"] == "best" else values["m"]
    b = y_bar - m * x_bar if values["m"] == "best" else values["b"]
    return values | {
        "m": m,
        "b": b,
        "x_bar": x_bar,
        "y_bar": y_bar,
        "x2_bar": Rational(sum(x * x for x in xs), n),
        "y2_bar": Rational(sum(y * y for y in ys), n),
        "xy_bar": Rational(sum(x * y for x, y in pairs), n),
        "var_x": sxx / n,
        "var_y": syy / n,
        "cov_xy": sxy / n,
        "s_x": sqrt(sxx / (n - 1)),
        "s_y": sqrt(syy / (n - 1)),
        "r_xy": sxy / sqrt(sxx * syy),
        "y_hat": [m * x + b for x in xs],
        "resid": [y - m * x - b for x, y in pairs],
        "SSE": sum((y - m * x - b) ** 2 for x, y in pairs),
    }


def value(node, values):
    """The exact value of a formula. A sum is added up term by term."""
    if isinstance(node, sympy.Symbol):
        return sympy.sympify(values[node.name])
    if isinstance(node, sympy.Indexed):
        place = int(value(node.indices[0], values))
        assert place >= 1, "There is no such point."
        return sympy.sympify(values[node.base.name][place - 1])
    if isinstance(node, sympy.Sum):
        *inner, (index, first, last) = node.limits
        term = sympy.Sum(node.function, *inner) if inner else node.function
        places = range(int(value(first, values)), int(value(last, values)) + 1)
        return sympy.Add(*(value(term, values | {index.name: place}) for place in places))
    return node.func(*(value(part, values) for part in node.args)) if node.args else node


def differ(a, b, values):
    gap = value(sympy.sympify(a), values) - value(sympy.sympify(b), values)
    return bool(gap.is_finite and abs(gap.evalf(60, maxn=120)) > 1e-40)
