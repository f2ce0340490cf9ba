"""Sets rows of formulas with their equals signs aligned, narrow enough for the page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

#: Widths are in average characters; about 64 fill a notebook that is 700 pixels wide.
_PAGE, _NARROWEST_REASON, _WIDEST_LEFT = 64, 19, 9
_BRACKET = re.compile(r"[({]|[)}]| [+-] ")


@dataclass(frozen=True)
class Row:
    """The LaTeX on either side of an equals sign, and a reason that may hold $maths$."""

    left: str
    right: str
    reason: str = ""


def aligned(rows: Sequence[Row]) -> str:
    """LaTeX for the rows. A long right side continues on the next line, and reasons wrap."""
    if len(rows) > 1 and not rows[1].left and _width(rows[0].left) > _WIDEST_LEFT:
        lines = [("", piece, "") for piece in _broken(rows[0].left, _PAGE - _NARROWEST_REASON)]
        rows = [Row("", rows[0].right, rows[0].reason), *rows[1:]]
    else:
        lines = []
    left_width = max(_width(row.left) for row in rows)
    room = _PAGE - left_width - _NARROWEST_REASON * any(row.reason for row in rows)
    for row in rows:
        first, *rest = _broken(row.right, room)
        lines += [(row.left, f"= {first}", row.reason), *(("", rf"\quad {p}", "") for p in rest)]
    spare = _PAGE - left_width - max(_width(right) for _, right, _ in lines)
    body = r" \\[4pt] ".join(
        f"{left} &{right}" + (f" && {_wrapped(reason, spare)}" if reason else "")
        for left, right, reason in lines
    )
    return rf"\begin{{aligned}} {body} \end{{aligned}}"


def fitted(latex: str) -> str:
    """One formula, continued on further lines if it is wider than the page."""
    first, *rest = _broken(latex, _PAGE - 2)
    lines = r" \\ &\quad ".join([first, *rest])
    return rf"\begin{{aligned}} &{lines} \end{{aligned}}" if rest else latex


def _width(latex: str) -> float:
    """A rough width: a fraction is as wide as its wider half, and small print counts less."""
    text = re.sub(r"\\sum_\{[^}]*\}\^\{[^}]*\}", "SSS", latex)
    text = re.sub(r"\\(delta|partial|cdot|quad)", "c", text)
    text = re.sub(r"(?<![-+=]) (?![-+=])", "", text)
    text = re.sub(r"[_^](\{[^{}]*\}|\w)", "'", text)
    text = re.sub(r"\\(bar|hat|overline|mathrm)\{([^{}]*)\}", r"\2", text)
    text = re.sub(r"\\(left|right|bigl|bigr|,)", "", text).replace(r"\sqrt", "VV")
    for _ in range(4):
        text = re.sub(r"(?<!frac)(?<!\})\{([^{}]*)\}", r"\1", text)
        text = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", lambda f: max(f.groups(), key=len), text)
    return len(text) - 0.3 * sum(map(text.count, " '()"))


def _broken(latex: str, room: float) -> list[str]:
    """Break before a + or − that stands outside every bracket."""
    depth, cuts = 0, [0]
    for mark in _BRACKET.finditer(latex):
        depth += (mark[0] in "({") - (mark[0] in ")}")
        if depth == 0 and len(mark[0]) == 3:
            cuts.append(mark.start())
    terms = [latex[start:end] for start, end in pairwise([*cuts, len(latex)])]
    lines = _filled(terms, room)
    # Narrow the lines while that needs no more of them, so that no term is left on its own.
    while len(lines) > 1 and room > 0 and len(narrower := _filled(terms, room - 1)) == len(lines):
        lines, room = narrower, room - 1
    return lines


def _filled(terms: list[str], room: float) -> list[str]:
    lines = [terms[0]]
    for term in terms[1:]:
        if _width(lines[-1] + term) > room:
            lines.append("{}")
        lines[-1] += term
    return lines


def _wrapped(reason: str, room: float) -> str:
    lines: list[str] = []
    for word in re.findall(r"(?:\$[^$]*\$|[^\s$])+", reason):
        if lines and _width(f"{lines[-1]} {word}".replace(" ", "-").replace("$", "")) <= 1.15 * max(
            room, 16
        ):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    typeset = (
        "".join(part if k % 2 else rf"\text{{{part}}}" for k, part in enumerate(line.split("$")))
        for line in lines
    )
    stacked = r" \\[-3pt] ".join(rf"{{\small {line}}}" for line in typeset)
    return rf"\begin{{array}}{{l}} {stacked} \end{{array}}"
