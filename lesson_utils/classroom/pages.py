"""Pages that need no network and hold no script: their formulas are MathML."""

import re
from functools import cache, lru_cache
from typing import Any

import jinja2
import mistune
from latex2mathml.converter import convert
from markupsafe import Markup, escape

from lesson_utils.classroom.sheets import written_number

#: The converter would print these as text: sized brackets, and extra space between two rows.
_UNSUPPORTED = re.compile(r"\\big[lr]|(?<=\\\\)\[-?[\d.]+[a-z]{2}\]")
#: A browser would let a line start with the comma that follows a formula.
_FORMULA_AND_STOP = re.compile(r"<math(?:(?!</math>).)*</math>[,.;:?)]+")
#: A browser would space the minus in "= -1" or "(-x)" as if it were a subtraction.
_NEGATION = re.compile(r"(&#x000(?:3D|28|2C);</mo><mo)(>&#x02212;)")


def page(template: str, **values: Any) -> bytes:
    """A template filled in. Every value is escaped, unless the template passes it to ``prose``."""
    return _templates().get_template(template).render(**values).encode(errors="replace")


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters |= {"prose": prose, "number": written_number}
    return environment


@lru_cache(maxsize=4096)
def prose(markdown: str) -> Markup:
    """Our own Markdown as HTML. A student's words come here only through `typed`.

    >>> "<math" in prose("The slope is $m$."), prose("$m = -1 - b$").count("prefix")
    (True, 1)
    """
    return Markup(
        _FORMULA_AND_STOP.sub(r'<span class="unbroken">\g<0></span>', _markdown()(markdown))
    )


@cache
def _markdown() -> Any:
    markdown: Any = mistune.create_markdown(escape=False, plugins=["math", "table"])
    markdown.renderer.register("inline_math", lambda _, latex: _mathml(latex, "inline"))
    markdown.renderer.register("block_math", lambda _, latex: _mathml(latex, "block"))
    return markdown


@lru_cache(maxsize=4096)
def _mathml(latex: str, display: str) -> str:
    try:
        plainer = _UNSUPPORTED.sub("", latex).replace("{aligned}", "{align*}")
        # At the size of print, the font's own bar over one letter looks like a dot.
        mathml = convert(re.sub(r"\\bar\b", r"\\overline", plainer), display=display)
    except Exception:  # The converter's errors share no base class.
        return f"<code>{escape(latex)}</code>"
    mathml = _NEGATION.sub(r'\1 form="prefix"\2', mathml)
    # Browsers stretch a bar only with a font for mathematics, and mean(xy) must not look like x̄y.
    return mathml.replace('<mo accent="true">&#x02015;', '<mo class="rule">')
