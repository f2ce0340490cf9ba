"""Estimates how wide our own LaTeX will be set, since only the browser can measure it."""

import re
from collections.abc import Iterator

_TOKEN = re.compile(r"\\text\{[^{}]*\}|\\(?:left|right|big[lr])\\?.|\\[a-zA-Z]+|\\?\S")
_SMALL, _SCRIPT, _LETTER, _TEXT_LETTER = 0.85, 0.71, 0.55, 0.44
#: In ems, with the space on either side. They are those of TeX's Computer Modern.
_WIDTHS = {
    **dict.fromkeys("+-", 1.22),
    **dict.fromkeys("()[]|", 0.39),
    **dict.fromkeys("0123456789", 0.5),
    **dict.fromkeys(".ijl", 0.32),
    **dict.fromkeys("ABCDEFGHKLMNPRSTVXYZw", 0.72),
    **dict.fromkeys([r"\bigl(", r"\bigr)"], 0.46),
    **dict.fromkeys([r"\left(", r"\right)"], 0.95),
    **dict.fromkeys([r"\bar", r"\hat", r"\overline", r"\mathrm", r"\operatorname"], 0),
    **{"=": 1.33, "m": 0.88, r"\cdot": 0.72, r"\times": 1.22, r"\sqrt": 1, r"\ln": 0.9},
    **{r"\,": 0.17, r"\!": -0.17, r"\quad": 1, r"\qquad": 2},
}


def width(latex: str) -> float:
    r"""The width in ems of one line of a displayed formula.

    >>> round(width("x + y"), 1), round(width(r"\frac{x + y}{2}"), 1)
    (2.3, 2.8)
    """
    return _group(iter(_TOKEN.findall(latex)), is_display=True)


def _group(tokens: Iterator[str], is_display: bool) -> float:
    """The width of the tokens up to the closing brace, which are consumed."""

    def argument() -> float:
        token = next(tokens, "")
        return _group(tokens, is_display=False) if token == "{" else _LETTER

    total, scale, covered = 0.0, 1.0, 0.0  # A script may lie over another, or under a Σ.
    for token in tokens:
        if token == "}":
            break
        if token in ("_", "^"):
            script = _SCRIPT * argument()
            total, covered = total + max(script - covered, 0), max(script, covered)
            continue
        covered = 0
        if token == "{":
            total += _group(tokens, is_display)
        elif token == r"\frac":
            total += max(argument(), argument()) + 0.44
        elif token == r"\sum":
            total, covered = (total + 1.8, 2) if is_display else (total + 1, 0)
        elif token == r"\small":
            scale = _SMALL
        elif token.startswith(r"\text{"):
            total += _TEXT_LETTER * (len(token) - len(r"\text{}"))
        else:
            total += _WIDTHS.get(token, _LETTER)
    return scale * total
