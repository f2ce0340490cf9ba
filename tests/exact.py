"""Evaluates a formula on data straight from the definitions. It shares only the symbols."""

import itertools
import math
import random
from fractions import Fraction

import sympy
from sympy import Rational, sqrt

from lesson_utils import algebra

#: Each value of an error in units of sigma, with its chance: mean 0, variance 1, and skewed.
ERRORS = [(Rational(3), Rational(1, 10)), (Rational(-1, 3), Rational(9, 10))]


def formula(code):
    """A case's formula, which is written in Python with the course's symbols."""
    names = {name: getattr(algebra, name) for name in algebra.__all__}
    return sympy.sympify(eval(code, vars(sympy) | names))


def random_values(seed, n):
    """Data of mixed signs, and values for the unknowns."""
    source = random.Random(f"{seed} {n}")

    def draw():
        return Rational(Fraction(source.randint(-60, 60), source.choice([1, 1, 2, 7])))

    values = {"n": n, "i": 1, "j": 2, "m": draw(), "b": draw(), "delta": draw()}
    values |= {name: [draw() for _ in range(n)] for name in ("x", "y", "w")}
    return values | {"sigma": abs(draw()) + 1}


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
        if node.base.name == "eps":
            return values["eps"][place]
        if not 1 <= place <= values["n"]:  # A point outside the data may be anything.
            return Rational(7 * place + ord(node.base.name[0]), 11)
        return sympy.sympify(values[node.base.name][place - 1])
    if isinstance(node, sympy.Sum):
        *inner, (index, first, last) = node.limits
        term = sympy.Sum(node.function, *inner) if inner else node.function
        places = range(int(value(first, values)), int(value(last, values)) + 1)
        return sympy.Add(*(value(term, values | {index.name: place}) for place in places))
    if isinstance(node, sympy.Float):
        return Rational(str(node))
    if node.func.__name__ in ("expected", "variance"):
        outcomes = [
            (math.prod(chance for _, chance in picks), value(node.args[0], values | errors))
            for picks in itertools.product(ERRORS, repeat=values["n"] + 1)
            for errors in [{"eps": [size * values["sigma"] for size, _ in picks]}]
        ]
        centre = sum(chance * result for chance, result in outcomes)
        spread = sum(chance * (result - centre) ** 2 for chance, result in outcomes)
        return centre if node.func.__name__ == "expected" else spread
    result = node.func(*(value(part, values) for part in node.args)) if node.args else node
    return result if result.is_real else sympy.nan


def differ(a, b, values):
    """Whether both formulas have real values, and those differ."""
    gap = value(sympy.sympify(a), values) - value(sympy.sympify(b), values)
    return bool(gap.is_finite and abs(gap.evalf(60, maxn=120)) > 1e-40)


def differ_somewhere(a, b, sizes=(2, 3, 5), seeds=2):
    trials = (random_values(seed, size) for seed in range(seeds) for size in sizes)
    return any(differ(a, b, with_named_quantities(values)) for values in trials)
