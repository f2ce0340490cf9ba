"""Sentences in two forms at once: Markdown with typeset formulas, and plain text."""

from dataclasses import dataclass

from sympy import Basic

from lesson_utils.algebra.derivations import without_latex
from lesson_utils.algebra.layout import fitted
from lesson_utils.algebra.printing import latex, plain


@dataclass(frozen=True)
class Text:
    markdown: str
    plain: str

    def __add__(self, other: "Text") -> "Text":
        return Text(f"{self.markdown} {other.markdown}", f"{self.plain} {other.plain}")


def say(template: str, *parts: Text | Basic | int | str) -> Text:
    """Our own Markdown, with each ``<>`` filled by a formula, a `Text` or more of our Markdown.

    Anything that a learner typed must come through `typed`.
    """
    pieces = template.split("<>") if parts else [template]
    result = Text(pieces[0], _plain(pieces[0]))
    for part, piece in zip(parts, pieces[1:], strict=True):
        if isinstance(part, Basic):
            part = Text(f"${latex(part)}$", plain(part))
        elif not isinstance(part, Text):
            part = say(str(part))
        result = Text(
            result.markdown + part.markdown + piece, result.plain + part.plain + _plain(piece)
        )
    return result


def _plain(markdown: str) -> str:
    """Our Markdown without its marks. Code keeps its asterisks."""
    pieces = markdown.split("`")
    return "".join(p if k % 2 else without_latex(p.replace("*", "")) for k, p in enumerate(pieces))


def displayed(formula: Basic) -> Text:
    """A formula on a line of its own."""
    return Text(f"\n\n$${fitted(latex(formula))}$$\n\n", plain(formula))


def typed(text: str, longest: int = 200) -> Text:
    """A learner's text, with every character that Markdown, HTML or LaTeX could act on disarmed."""
    text = " ".join(text.split())
    text = text if len(text) <= longest else text[:longest] + "…"
    safe = "".join(c if c.isalnum() or c == " " else f"&#{ord(c)};" for c in text)
    return Text(f"<code>{safe}</code>", text)
