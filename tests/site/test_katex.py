"""Every formula renders in KaTeX, which VS Code uses and which knows less than MathJax."""

import json
import re
import subprocess
from pathlib import Path

import nbformat
import pytest

from lesson_utils.course.catalogue import lessons
from lesson_utils.course.cells import lesson_notebook
from lesson_utils.course.site.fetching import npm_package, program

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
#: Code and escaped signs are matched only to be passed over.
FORMULA = re.compile(r"(`+)[^`]*\1|\\.|(\$\$?)((?:\\.|[^$\\])+)\2", re.DOTALL)
RENDER = """
const katex = require(process.argv[1]);
for (const [formula, displayMode] of JSON.parse(require("fs").readFileSync(0, "utf8"))) {
  try {
    katex.renderToString(formula, { displayMode, strict: false });
  } catch (error) {
    console.log(error.message.replaceAll("\\n", " "));
  }
}"""


def failures(texts):
    found = (match for text in texts for match in FORMULA.finditer(text) if match[2])
    formulas = list({(match[3], match[2] == "$$") for match in found})
    assert formulas
    command = [program("node"), "-e", RENDER, npm_package("katex@0.19.9")]
    return subprocess.check_output(command, input=json.dumps(formulas), encoding="utf-8")


def texts_of(lesson):
    """The prose, the stored outputs, and all that the exercises can say of a right answer."""
    yield from (c.source for c in lesson_notebook(lesson).cells if c.cell_type == "markdown")
    for cell in nbformat.read(NOTEBOOKS / lesson.notebook_name, as_version=4).cells:
        for output in cell.get("outputs", ()):
            yield from (output.get("data", {}).get(f"text/{k}", "") for k in ("markdown", "latex"))
    for exercise in (lesson.exercises | lesson.families).values():
        yield exercise.question()
        yield from exercise.hints
        yield from (text.markdown for text in exercise.worked())
        yield exercise.judge(exercise.model_answer()).text().markdown


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.number)
def test_every_formula_renders(npm, lesson):
    assert failures(texts_of(lesson)) == ""


def test_what_only_mathjax_knows_is_caught(npm):
    assert "KaTeX parse error" in failures([r"So $$\begin{array}[t]{l} m \end{array}$$"])
