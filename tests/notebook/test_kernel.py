"""Answer cells, and a beginner's slips, in a real kernel."""

import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from lesson_utils.course.catalogue import lesson_numbered
from lesson_utils.course.cells import lesson_notebook
from lesson_utils.exercises.record import MEDIA_TYPE, fingerprint
from tests.kernel import errors, kernel, shown

SET_UP = "from lesson_utils import begin_lesson\n\nbegin_lesson(notation=True)"


@pytest.fixture
def after(run):
    return lambda *cells: run(new_notebook(cells=list(map(new_code_cell, (SET_UP, *cells)))))


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("%%answer first-sum\nsum(x_i^2)", "✓ Correct"),
        ("# second try\n\n  %% Answer first-sum\n\nsum(x_i^2)\n\n", "✓ Correct"),
        ("%%answer first-sum sum(x_i^2)", "✓ Correct"),
        ("sum(x_i^2)\n%%answer first-sum", "✓ Correct"),
        ("%%answer first-sum\n$\\sum_{i=1}^n x_i^2$", "✓ Correct"),
        ("%%answer first-sum", "Not answered"),
        ("# later\n%%answer first-sum\n", "Not answered"),
        ("%%answer first-sum\nsum(x_i^2", "cannot be checked"),
        ('%%answer first-sum\n>>> """ \\ {m} $m ?', "cannot be checked"),
        ("%%answer frist-sum\nx", "Did you mean first-sum?"),
        ("%%answer\nx", "belongs after %%answer"),
    ],
)
def test_an_answer_cell_gives_feedback_and_never_raises(after, source, words):
    notebook = after(source, "get_ipython().last_execution_succeeded")
    assert words in shown(notebook, 1)
    assert shown(notebook, 2) == "True"


def test_a_python_string_is_not_an_answer_cell(after):
    assert shown(after('len("""\n%%answer a\n""")'), 1) == "12"


def test_each_hint_is_folded_inside_the_last_and_the_solution_inside_them_all(after):
    (output,) = after("%%answer first-sum\nx_i").cells[1].outputs
    before, _ = output.data["text/markdown"].split("Worked solution")
    assert before.count("<details>") == before.count("<b>Hint ") + 1 > 1
    assert "</details>" not in before and "Hint" not in output.data["text/plain"]


def test_an_exercise_object_stands_for_an_id(after):
    notebook = after(
        "from lesson_utils.exercises import Formula\n"
        'mine = Formula(id="mine", prompt="Double m.", uses="m", answer="2m")',
        'check(mine, "m + m");',
        "check(mine, 3 * m);",
        "%%answer mine\n2m",
    )
    assert [shown(notebook, k)[0] for k in (2, 3, 4)] == ["✓", "✗", "✓"]


def test_the_courses_names_need_no_import(after):
    assert shown(after('fit(load("seedlings")).slope, solve(Eq(2*m, 6), m)'), 1) == "(1.5, [3])"


def test_a_misspelt_name_gets_advice_and_no_traceback(after):
    notebook = after("xbar")
    assert "Did you mean x_bar?" in shown(notebook, 1) and not errors(notebook)


def test_a_lesson_without_the_notation_may_use_its_letters(after):
    notebook = after(
        "begin_lesson()", "x = mean = 5", "x + mean", "begin_lesson(notation=True)", "x[i]"
    )
    assert (shown(notebook, 3), shown(notebook, 5)) == ("10", "x[i]")


def test_with_the_extension_any_cell_works_first(tmp_path, monkeypatch):
    lesson = lesson_numbered("01")
    nbformat.write(lesson_notebook(lesson), tmp_path / "mine.ipynb")
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "mine.ipynb"))
    cells = ["%load_ext lesson_utils.extension", lesson.exercises["sse-function"].cell(solved=True)]
    cells += ["import asyncio, sys\nawait asyncio.sleep(1.1)\n'matplotlib' in sys.modules"]
    with kernel() as run:
        notebook = run(new_notebook(cells=list(map(new_code_cell, cells))))
    assert shown(notebook, 1).startswith("✓ Correct")
    assert shown(notebook, 2) == "True"  # The first figure will not wait for it.


def test_a_lesson_starts_without_heavy_libraries(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    code = "import sys, IPython; IPython.InteractiveShell.instance().run_cell(sys.argv[1])"
    cell = f"{SET_UP}\nimport sys; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code, cell], text=True).split())
    assert "sympy" in loaded
    assert not {"numpy", "nbformat", "jupytext", "matplotlib", "ipywidgets"} & loaded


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


def test_a_syntax_error_in_a_function_exercise_does_not_stop_run_all(run):
    sources = [
        "from lesson_utils import begin_lesson\nbegin_lesson()",
        'def sse(points, m, b):\n    return 2m\n\n\ncheck("sse-function", sse)',
        "2m",
    ]
    notebook = run(new_notebook(cells=list(map(new_code_cell, sources))))
    assert "cannot read line 2, return 2m" in shown(notebook, 1)
    assert len(errors(notebook)) == 1
