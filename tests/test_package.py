"""The package as a whole: its layers, its import, and its wheel."""

import ast
import importlib.util
import shutil
import subprocess
import sys
import tomllib
from collections import Counter
from importlib.metadata import packages_distributions
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from lesson_utils import Points, exact_fit, fit
from lesson_utils.algebra import BEST_LINE, for_data, r_xy
from lesson_utils.course.catalogue import lessons
from tests.browser.lab import isolated, launched
from tests.classroom.students import grades
from tests.learner import EXERCISES

ROOT = Path(__file__).parents[1]
SOURCES = sorted((ROOT / "lesson_utils").rglob("*.py"))
LAYERS = [
    "errors",
    "algebra",
    "fitting",
    "data",
    "plots",
    "exercises",
    "notebook",
    "course",
    "classroom",
]


@pytest.mark.parametrize("layer", LAYERS[1:])
def test_imports_run_one_way(layer):
    used = set()
    for path in (ROOT / "lesson_utils" / layer).rglob("*.py"):
        package = ".".join(path.relative_to(ROOT).parts[:-1])
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                name = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
                used |= set(name.split(".")[1:2]) if name.startswith("lesson_utils.") else set()
    assert "errors" in used
    assert used <= set(LAYERS[: LAYERS.index(layer) + 1])


def nodes_of(kind):
    trees = (ast.parse(path.read_bytes()) for path in SOURCES)
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, kind)]


def repeated(names):
    return [name for name, count in Counter(names).items() if count > 1]


def test_no_two_files_share_a_name():
    # A lesson's exercises and its families are both named after it.
    own = [path.stem for path in SOURCES if not path.match("lesson_[0-9][0-9].py")]
    assert repeated(own) == ["__init__"]


def test_no_two_classes_share_a_name():
    assert repeated(node.name.lstrip("_") for node in nodes_of(ast.ClassDef)) == []


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    requirements = project["dependencies"] + project["optional-dependencies"]["site"]
    declared = {canonicalize_name(Requirement(line).name) for line in requirements}
    modules = [alias.name for node in nodes_of(ast.Import) for alias in node.names]
    modules += [node.module for node in nodes_of(ast.ImportFrom)]
    libraries = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names
    providers = packages_distributions()
    undeclared = {
        library
        for library in libraries
        if declared.isdisjoint(map(canonicalize_name, providers.get(library, ())))
    }
    assert undeclared == {"lesson_utils"}


def test_importing_loads_no_heavy_library():
    code = "import sys, lesson_utils; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"sympy", "numpy", "matplotlib", "ipywidgets"} & set(loaded)


def test_a_command_does_not_build_jsonschemas_grammar():
    code = "import sys, lesson_utils.cli; lesson_utils.cli.main(['list']); import nbformat\n"
    code += "print(sys.modules.get('rfc3987_syntax'))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split()[-1] == "None"


@pytest.mark.parametrize("x", [[0, 1, 2, 3], [-3, 1, 2, 0], [0.1, 0.25, 7, 1e9]])
def test_fit_is_the_formula_that_the_lessons_prove(x):
    points = Points(x, [3, -7, 6.5, 10])
    slope = for_data(EXERCISES["slope-formula"].working()[-1][0].rhs, points)
    intercept = for_data(
        EXERCISES["intercept-formula"].working()[-1][0].rhs, points, given=BEST_LINE
    )
    assert (exact_fit(points).slope, exact_fit(points).intercept) == (slope, intercept)
    proved = [float(value) for value in (slope, intercept, for_data(r_xy, points))]
    assert [fit(points).slope, fit(points).intercept, fit(points).r] == pytest.approx(
        proved, rel=1e-13
    )


def test_the_wheel_works_away_from_the_checkout(tmp_path):
    """The wheel is unpacked ahead of the checkout on the path, and borrows only dependencies."""
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path / "site", "zip")
    environment = isolated(tmp_path) | {"PYTHONPATH": str(tmp_path / "site")}
    there = {"cwd": tmp_path, "env": environment}

    def python(*words):
        return subprocess.check_output([sys.executable, *words], text=True, **there)

    assert str(tmp_path / "site") in python("-c", "import lesson_utils; print(lesson_utils)")
    python("-m", "lesson_utils", "assign", "02", "--out", "hw")
    solution = nbformat.read(tmp_path / "hw" / "private" / "solution.ipynb", as_version=4)
    solution.cells[1].source = 'student = "s1"'
    NotebookClient(solution, timeout=120).execute(**there)
    nbformat.write(solution, tmp_path / "s1.ipynb")
    python("-m", "lesson_utils", "grade", "hw", "s1.ipynb")
    assert grades(tmp_path / "hw")["s1"]["height-of-the-surface"] == "1"

    with launched(["lesson_utils", "start"], tmp_path, environment) as server:
        assert server.folder.name == "my-lessons"
    assert len(list((tmp_path / "my-lessons").glob("*.ipynb"))) == len(lessons())
