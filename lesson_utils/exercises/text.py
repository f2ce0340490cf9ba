"""Sentences in two forms at once: Markdown with typeset formulas, and plain text."""

from collections.abc import Iterable
from dataclasses import dataclass

from sympy import Basic, Tuple

from lesson_utils.algebra.layout import fitted
from lesson_utils.algebra.notation import COURSE, Notation
from lesson_utils.algebra.printing import as_typed, latex


@dataclass(frozen=True)
class Text:
    markdown: str
    plain: str

    def __add__(self, other: "Text") -> "Text":
        return joined([self, other], " ")


def joined(texts: Iterable[Text], between: str) -> Text:
    parts = list(texts)
    plain = "\n" if "\n" in between else between
    return Text(between.join(p.markdown for p in parts), plain.join(p.plain for p in parts))


def say(template: str, *parts: Text | Basic | int | str, notation: Notation = COURSE) -> Text:
    """Our own Markdown, with each ``<>`` filled by a formula, a `Text` or more of our Markdown.

    A formula is shown in the order that it has. Anything that a learner typed must come through
    `typed`.
    """
    first, *pieces = template.split("<>") if parts else [template]
    texts = [Text(first, _plain(first))]
    for part, piece in zip(parts, pieces, strict=True):
        if isinstance(part, Basic):
            typeset = latex(part, as_written=True, notation=notation)
            part = Text(f"${{{typeset}}}$", as_typed(part, as_written=True, notation=notation))
        texts += [part if isinstance(part, Text) else say(str(part)), Text(piece, _plain(piece))]
    return joined(texts, "")


def _plain(markdown: str) -> str:
    """Our Markdown without its marks. Code keeps its asterisks."""
    pieces = markdown.split("`")
    return "".join(p if k % 2 else p.translate(_MARKS) for k, p in enumerate(pieces))


_MARKS = str.maketrans("", "", "*$")


def displayed(formula: Basic, notation: Notation = COURSE) -> Text:
    """A formula, or each of several equations, on a line of its own."""
    lines = formula if isinstance(formula, Tuple) else [formula]
    typeset = "".join(f"\n\n$${fitted(f, as_written=True, notation=notation)}$$" for f in lines)
    return Text(f"{typeset}\n\n", as_typed(formula, as_written=True, notation=notation))


def code(source: str, language: str = "text") -> Text:
    """Our own lines, as a block to copy."""
    return Text(f"```{language}\n{source}\n```", source)


def typed(text: str, longest: int = 200) -> Text:
    """A learner's text, with every character that Markdown, HTML or LaTeX could act on disarmed."""
    text = " ".join(text.split())
    text = text if len(text) <= longest else text[:longest] + "…"
    return Text(f"<code>{_inert(text)}</code>", text)


def marked(before: str, fault: str, after: str) -> Text:
    """A learner's line as `typed` gives it, with one place in it marked."""
    middle = f"<mark><b>▶{_inert(fault)}◀</b></mark>"
    markdown = f"<code>{_inert(before)}{middle}{_inert(after)}</code>"
    return Text(markdown, f"{before}▶{fault}◀{after}")


def _inert(text: str) -> str:
    return "".join(c if c.isalnum() or c == " " else f"&#{ord(c)};" for c in text)
