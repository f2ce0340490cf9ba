"""Pages that need no network and hold no script: their formulas are MathML."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import jinja2
import mistune
from latex2mathml.converter import convert
from markupsafe import Markup, escape

from lesson_utils.classroom.key import Assignment
from lesson_utils.classroom.results import Result
from lesson_utils.classroom.sheets import written_number


def write_feedback(folder: Path, assignment: Assignment, results: Iterable[Result]) -> None:
    """A page for everyone who handed something in, in place of the pages of an earlier run."""
    folder.mkdir(exist_ok=True)
    for old in folder.glob("feedback-*.html"):
        old.unlink()
    used: Counter[str] = Counter()
    for result in results:
        if submission := result.entrant.submission:
            name = re.sub(r"[^\w@-]+", "-", result.entrant.label.lower())[:50]
            used[name] += 1
            again = f".{used[name]}" if used[name] > 1 else ""
            data = {
                key: task.for_student(assignment.id, submission.student)
                for key, task in assignment.tasks.items()
                if result.outcomes and task.exercise.is_personal
            }
            values = {"assignment": assignment, "result": result, "personal": data}
            write_page(folder / f"feedback-{name}{again}.html", "feedback.html", **values)


def write_page(path: Path, template: str, **values: Any) -> None:
    """Fill in a template. Every value is escaped, unless the template passes it to ``prose``."""
    page = _templates().get_template(template).render(**values)
    path.write_text(page, encoding="utf-8", errors="replace")


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__), autoescape=True, undefined=jinja2.StrictUndefined
    )
    environment.filters |= {"prose": prose, "number": written_number}
    return environment


@lru_cache(maxsize=4096)
def prose(markdown: str) -> Markup:
    """Our own Markdown as HTML. A student's words come here only through `typed`.

    >>> "<math" in prose("The slope is $m$.")
    True
    """
    return Markup(_markdown()(markdown))


@cache
def _markdown() -> Any:
    markdown: Any = mistune.create_markdown(escape=False, plugins=["math", "table"])
    markdown.renderer.register("inline_math", lambda _, latex: _mathml(latex, "inline"))
    markdown.renderer.register("block_math", lambda _, latex: _mathml(latex, "block"))
    return markdown


def _mathml(latex: str, display: str) -> str:
    try:
        plainer = re.sub(r"\\big[lr]", "", latex).replace("{aligned}", "{align*}")
        mathml = convert(plainer, display=display)
    except Exception:  # The converter's errors share no base class.
        return f"<code>{escape(latex)}</code>"
    # Browsers stretch a bar only with a font for mathematics, and mean(xy) must not look like x̄y.
    return mathml.replace('<mo accent="true">&#x02015;', '<mo class="rule">')
