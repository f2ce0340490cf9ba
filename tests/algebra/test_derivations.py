import pytest
from sympy import Symbol

from lesson_utils import InputError
from lesson_utils.algebra import b, derivation, i, m, n, result, x, x2_bar, x_bar, xy_bar, y, y_bar
from lesson_utils.algebra.derivations import StepError
from lesson_utils.algebra.printing import latex

START = "(y[i] - (m*x[i] + b))**2"


def test_a_planted_wrong_sign_is_refused():
    step = "y[i]**2 {} 2*y[i]*(m*x[i] + b) + (m*x[i] + b)**2"
    assert "outer square" in derivation(START, (step.format("-"), "outer square")).latex()
    with pytest.raises(StepError, match=r"Step 1 does not follow.*With x = "):
        derivation(START, (step.format("+"), "outer square"))


def test_the_first_wrong_step_is_named():
    with pytest.raises(StepError, match="Step 2"):
        derivation("2*m + 2 = b", ("2*m = b - 2", "subtract"), ("m = b/2 - 2", "halve"))


def test_a_step_that_cannot_be_proved_is_refused():
    with pytest.raises(StepError, match="could not be proved"):
        derivation("sin(m)**2 + cos(m)**2", ("1", "Pythagoras"))


def test_a_wrong_result_is_refused():
    with pytest.raises(StepError):
        result("total(b**2) = b**2")
    with pytest.raises(StepError):
        result("b = y_bar + m*x_bar", using="partial(SSE, b) = 0")


def test_a_derivation_states_what_it_divides_by():
    chain = derivation("m*x_bar = y_bar", ("m = y_bar/x_bar", "divide"))
    assert r"This needs $\bar{x} \neq 0$" in chain.markdown()


def test_written_lines_keep_their_brackets_and_order():
    shown = derivation(START, ("(y[i] - m*x[i] - b)**2", "open the bracket")).latex()
    assert r"\bigl(y_{i} - (m x_{i} + b)\bigr)^{2}" in shown


@pytest.mark.parametrize(
    ("formula", "typeset"),
    [
        (y[i] - (m * x[i] + b), "y_{i} - m x_{i} - b"),
        (x2_bar - x_bar**2, r"\overline{x^2} - \bar{x}^{2}"),
        (xy_bar - x_bar * y_bar, r"\overline{xy} - \bar{x}\,\bar{y}"),
        (2 * x_bar * n * b * m, r"2 m b n\,\bar{x}"),
    ],
    ids=str,
)
def test_formulas_read_as_in_a_textbook(formula, typeset):
    assert latex(formula) == typeset


def test_a_name_cannot_become_markup():
    assert not {"$", "<", "\\"} & set(latex(Symbol(r"$<b>\href")))


@pytest.mark.parametrize(
    "lines",
    [("m=2", ("b=2", "nonsense")), ("m = 0", ("1/m = 7", "?"))],
    ids=lambda lines: lines[1][0],
)
def test_an_equation_that_does_not_follow_is_refused(lines):
    with pytest.raises(StepError):
        derivation(*lines)


def test_an_expression_may_draw_on_equations():
    assert "2*x_bar" in repr(derivation("m*x_bar", ("2*x_bar", "given"), using="m = 2"))
    with pytest.raises(StepError):
        derivation("m*x_bar", ("3*x_bar", "given"), using="m = 2")


def test_a_result_must_be_an_equation():
    with pytest.raises(InputError, match="is an equation"):
        result("total(x[i])")


def test_a_derivation_takes_its_own_columns_and_letters():
    chain = derivation("sum(w_i (y - beta_0)) = 0", ("beta_0 = sum(w y)/sum(w)", "divide"))
    assert r"\beta_{0} &= \frac{\sum_{i=1}^{n} w_{i} y_{i}}" in chain.latex()
    assert "This needs total(w[i]) ≠ 0" in repr(chain)


def test_a_long_line_is_broken_between_its_terms():
    terms = " + ".join(f"{k} m b n x_bar" for k in range(2, 14))
    assert derivation(terms, ("90 m b n x_bar", "collect")).latex().count("{} +") >= 1


def test_text_is_never_run(tmp_path):
    with pytest.raises(InputError):
        derivation(f"open({str(tmp_path / 'made')!r}, 'w')", ("0", "?"))
    assert not list(tmp_path.iterdir())
