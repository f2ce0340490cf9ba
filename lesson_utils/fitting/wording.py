"""How numbers, equations and lists are written for a reader."""

import html
from collections.abc import Iterable, Sequence

LISTED = 5
X_OR_Y_MISSING = "x or y is missing"


def rounded(value: float, digits: int = 4) -> str:
    """A number to so many significant digits, keeping all of a whole part that a float can hold.

    >>> rounded(2 / 3), rounded(-1699999999.2), rounded(1.5e-9)
    ('0.6667', '-1699999999', '1.5e-09')
    """
    value = float(value) + 0.0  # Adding zero turns -0.0 into 0.0.
    if 10**digits - 0.5 <= abs(value) < 1e15:
        return f"{value:.0f}"
    return f"{value:.{digits}g}"


def equation(slope: float, intercept: float, digits: int = 4) -> str:
    """A line in the order y = m x + b.

    >>> equation(1.5, -4)
    'y = 1.5 x - 4'
    """
    sign = "-" if intercept < 0 else "+"
    return f"y = {rounded(slope, digits)} x {sign} {rounded(abs(intercept), digits)}"


def listed(items: Sequence[object], most: int = LISTED) -> str:
    """The first few items, and a count of the rest.

    >>> listed([3, 7]), listed(range(9), most=2)
    ('3, 7', '0, 1 and 7 more')
    """
    first = ", ".join(str(item) for item in items[:most])
    return first if len(items) <= most else f"{first} and {len(items) - most:,} more"


def left_out(rows: Sequence[int], reason: str) -> str:
    """The note that reports rows which were not used.

    >>> left_out([3], "x or y is missing")
    '1 row was left out because x or y is missing: row 3.'
    """
    if len(rows) == 1:
        return f"1 row was left out because {reason}: row {rows[0]}."
    return f"{len(rows):,} rows were left out because {reason}: rows {listed(rows)}."


def quoted(value: object) -> str:
    """A user's value as it appears in a message, cut short when long.

    >>> quoted("tall")
    "'tall'"
    """
    text = repr(str(value) if isinstance(value, str) else value)
    return text if len(text) <= 60 else text[:57] + "..."


def block(markup: str, sentences: Iterable[str]) -> str:
    """HTML followed by plain sentences, marked so that a notebook reads no $...$ as mathematics.

    >>> block("", ["a < b"])
    '<div class="tex2jax_ignore mathjax_ignore"><p>a &lt; b</p></div>'
    """
    paragraphs = "".join(f"<p>{html.escape(sentence)}</p>" for sentence in sentences)
    return f'<div class="tex2jax_ignore mathjax_ignore">{markup}{paragraphs}</div>'
