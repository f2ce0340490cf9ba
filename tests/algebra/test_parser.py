"""`read`: spellings, doubts, refusals, and the round trip through each printer."""

import random

import pytest
from sympy import Abs, Derivative, Eq, Integer, Rational, Sum, Tuple, exp, log, sqrt

from lesson_utils import InputError, compare
from lesson_utils.algebra import (
    SSE,
    Notation,
    b,
    eps,
    expected,
    i,
    j,
    m,
    n,
    read,
    total,
    variance,
    x,
    x2_bar,
    x_bar,
    xy_bar,
    y,
    y_bar,
)
from lesson_utils.algebra.limits import TooLargeError
from lesson_utils.algebra.nodes import evaluated
from lesson_utils.algebra.notation import SYMBOLS, Bar, Mean
from lesson_utils.algebra.parser import read_strictly, readings
from lesson_utils.algebra.printing import as_typed, latex, plain
from lesson_utils.algebra.tokens import ReadError

OWN = Notation(columns="w, x1", unknowns="beta_0, beta_1_hat, c", constants="lambda")
w, x1 = OWN["w"], OWN["x1"]


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("2mnxbar", 2 * m * n * x_bar),
        ("3^2", 9),
        ("-m^2", -(m**2)),
        ("2^-1 m", m / 2),
        ("2**3**2", 512),
        ("m/2*b", m * b / 2),
        ("1/2 m", m / 2),
        ("1.1m - m", m / 10),
        ("2.5e-3", Rational(1, 400)),
        ("x_iy_i", x[i] * y[i]),
        ("x[i + 1] - x1 + x_n", x[i + 1] - x[1] + x[n]),
        ("x[y - b]", x[i] * (y[i] - b)),
        ("x̄ȳ − x̄²", x_bar * y_bar - x_bar**2),
        (r"\overline{x^2} \cdot \overline{yx}", x2_bar * xy_bar),
        ("|m - |b||", Abs(m - Abs(b))),
        ("Σxy/Σx²", total(x[i] * y[i]) / total(x[i] ** 2)),
        ("ΣxΣy/n - b", total(x[i]) * total(y[i]) / n - b),
        ("total(x[j])", Sum(x[j], (j, 1, n))),
        ("total(x[i]*y[j])", total(x[i] * y[j])),
        ("total(x)**2", total(x[i]) ** 2),
        (r"\frac{\partial^2 SSE}{\partial m \partial b}", Derivative(SSE, m, b)),
        ("E[Σε_i] + Var(2ε_1)", expected(total(eps[i])) + variance(2 * eps[1])),
        ("e^(2m) ln(b)", exp(2 * m) * log(b)),
        ("2m = b", Eq(2 * m, b)),
        ("m=2;b=3", Tuple(Eq(m, 2), Eq(b, 3))),
        ("Eq(m, Rational(1,2))", Eq(m, Rational(1, 2))),
    ],
    ids=str,
)
def test_a_spelling_is_read(text, formula):
    assert evaluated(read(text)) == formula


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("Σ w x²", total(w[i] * x[i] ** 2)),
        ("wx_bar + w_bar", Bar(w[i] * x[i]) + Bar(w[i])),
        ("β₀ + λc x1_i", OWN["beta_0"] + OWN["lambda"] * OWN["c"] * x1[i]),
        (r"\hat{\beta}_1 \lambda", OWN["beta_1_hat"] * OWN["lambda"]),
    ],
    ids=str,
)
def test_a_notation_gives_its_own_names(text, formula):
    assert evaluated(read_strictly(text, OWN)) == formula


def test_a_new_name_becomes_a_symbol_or_a_column():
    assert plain(read("w[i]*(slope + 2E) + z_i + lambda"), as_written=True) == (
        "w[i]*(slope + 2*E) + z[i] + lambda"
    )


@pytest.mark.parametrize("text", ["9 b^2 - (m + (b - 1)) + 0.25 m - m", "(5 - 3)^2 + 2*3 + m m"])
def test_brackets_order_and_like_terms_are_kept(text):
    assert as_typed(read(text), as_written=True) == text


@pytest.mark.parametrize("text", ["m/2n", "sum(x - b)^2", "4,654", "m2", "sum(x)(y)", "x̅y̅"])
def test_two_likely_readings_are_both_shown(text):
    with pytest.raises(InputError, match=r"This could be .+ or .+\. "):
        read(text)


@pytest.mark.parametrize(
    ("text", "marked", "advice"),
    [
        ("2(m + b", "(", "never closed"),
        ("m + b)", ")", "never opened"),
        ("[m + b)", ")", "needs a `]`"),
        ("m +* b", "+", "missing after"),
        ("m² + xbra", "xbra", "Did you mean `x_bar`"),
        ("m_i", "m_i", "no meaning"),
        ("2 3", "3", "side by side"),
        ("m.b", ".", "To multiply"),
        ("m ≥ 0", "≥", "inequality"),
        ("simplify(m)", "simplify", "not Python"),
        ("x_1 + ... + y_n", ".", "Write every term out"),
    ],
)
def test_a_slip_is_marked_where_it_is(text, marked, advice):
    with pytest.raises(ReadError) as caught:
        read_strictly(text, Notation())
    assert caught.value.before + caught.value.marked + caught.value.after == text
    assert (caught.value.marked, advice in caught.value.advice) == (marked, True)


@pytest.mark.parametrize(
    "text",
    [
        "m+" * 3000 + "m",
        "(" * 50 + "m" + ")" * 50,
        "9" * 500,
        "1e99999",
        "9^9^9^9",
        "(m+b)^(99*99*99)",
    ],
    ids=lambda text: text[:12],
)
def test_text_past_a_limit_is_refused(text):
    with pytest.raises(TooLargeError):
        read(text)


def test_long_text_with_a_where_clause_is_refused_and_not_cut_short():
    with pytest.raises(TooLargeError):
        read("k where k = m" + " " * 6000 + "+ b")


def random_formula(source, depth):
    if depth == 0:
        symbols = [s[i] if hasattr(s, "label") else s for s in (*SYMBOLS.values(), w, x1)]
        numbers = [Integer(source.randint(-9, 9)), Rational(source.randint(-9, 9), 4)]
        own = [OWN[name] for name in (*OWN.unknowns, *OWN.constants)]
        return source.choice([*symbols, *numbers * 5, *own, x[j], y[1], Bar(w[i] * x[i] ** 2)])
    p, q = (random_formula(source, source.randrange(depth)) for _ in "pq")
    makers = [
        *[lambda: p + q, lambda: p - q, lambda: p * q] * 3,
        lambda: p / (q**2 + 1),
        lambda: p ** source.randint(2, 3),
        lambda: sqrt(p**2 + 2),
        lambda: total(p * x[i]),
        lambda: Mean(p * y[i]),
        lambda: Derivative(p * m, m),
        lambda: expected(p * eps[1]),
    ]
    return source.choice(makers)()


@pytest.mark.parametrize("printer", [latex, plain, as_typed])
def test_whatever_is_printed_reads_back_the_same(printer):
    source = random.Random(printer.__name__)
    for _ in range(150):
        formula = random_formula(source, 4)
        text = printer(formula, notation=OWN)
        back = read_strictly(text, OWN)
        assert evaluated(back) == formula or compare(back, formula, notation=OWN), text
        again = printer(back, as_written=True, notation=OWN)
        assert printer(read_strictly(again, OWN), as_written=True, notation=OWN) == again


SOUP = (
    *"mbxyniejErCw 0129.,;:+-*/^=()[]{}|_\n%#'\\Σ∂²ᵢ√¯½λ̄",
    *[
        "sum(",
        "mean(",
        "sqrt",
        "partial(",
        "Eq(",
        "Sum(",
        "Var(",
        "cov(",
        "log(",
        "bar",
        "hat",
        "_i",
        "_bar",
        "dSSE",
        "/dm",
        "and",
        "is",
        "the",
    ],
    *[
        r"\frac",
        r"\sum_{i=1}^n",
        r"\bar",
        r"\hat",
        r"\partial",
        r"\left(",
        r"\right)",
        r"(i,1,n)",
        r"x[i]",
        r"1,000",
    ],
)


def soup(source):
    return "".join(source.choices(SOUP, k=source.randint(1, 9)))


@pytest.mark.parametrize("manner", [{}, {"working": True}, {"arithmetic": True}], ids=str)
def test_any_text_is_read_or_refused_in_words(manner):
    source, understood = random.Random(str(manner)), 0
    for _ in range(3000):
        try:
            found = readings(soup(source), OWN, **manner)
        except InputError:
            continue
        for side in (side for reading in found for side in reading.sides()):
            understood += bool(latex(side, as_written=True) and as_typed(side, as_written=True))
    assert understood > 100
