"""What a beginner's slips do in a real kernel."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from lesson_utils.exercises.record import MEDIA_TYPE, fingerprint
from tests.kernel import errors, shown

SET_UP = """\
from lesson_utils import begin_lesson, check
from lesson_utils.algebra import b, i, m, total, x, x_bar
begin_lesson()"""


@pytest.fixture
def after(run):
    return lambda *cells: run(new_notebook(cells=list(map(new_code_cell, (SET_UP, *cells)))))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("m^2", "a power is written"),
        ("2m + b", "every multiplication"),
        ("2(m + b)", "every multiplication"),
        ("(m + b", "brackets pair up"),
        ("xbar", "Did you mean x_bar?"),
        ("6*mb", "Did you mean m*b?"),
        ("r*s_y", "Did you mean r_xy?"),
        ("sum(x[i]**2)", "write total(...)"),
        ("C  # One letter", "in quotation marks"),
        ("expand(sqrt(n**2)*(m - 3*b)**2/n)", "Correct"),
        ("m + b = 3", "Eq(left, right)"),
    ],
)
def test_a_slip_that_stops_the_cell_gets_advice_and_no_traceback(after, answer, words):
    notebook = after(f'answer = {answer}\ncheck("first-formula", answer)')
    assert words in shown(notebook, 1)
    assert not errors(notebook)


def test_other_errors_keep_their_traceback(after):
    assert errors(after("len(3)"))


def test_a_symbol_that_is_given_a_value_gets_its_meaning_back(after):
    notebook = after(SET_UP, "m = 2", "m + my_m")
    assert shown(notebook, 2).count("kept as my_m") == 1
    assert shown(notebook, 3) == "m + 2"


@pytest.mark.parametrize("code", ['check("first-sum", m)', 'check("first-sum", m);\nNone'])
def test_check_shows_once_and_saves_the_answer(after, code):
    (output,) = after(code).cells[1].outputs
    assert "Not yet" in output.data["text/markdown"]
    assert output.data[MEDIA_TYPE]["answer"] == ["Symbol", "m"]
    assert output.data[MEDIA_TYPE]["cell"] == fingerprint(code)


def test_formulas_are_typeset_in_textbook_order(after):
    (output,) = after("x_bar - m * b").cells[1].outputs
    assert output.data["text/latex"] == r"$\displaystyle \bar{x} - m b$"
