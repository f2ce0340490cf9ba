"""Sets rows of formulas with their equals signs aligned, narrow enough for the page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise

#: Widths are in average characters; about 64 fill a notebook that is 700 pixels wide.
_PAGE, _NARROWEST_REASON, _WIDEST_LEFT = 64, 19, 9
_BRACKET = re.compile(r"[({]|[)}]| [+-] ")


@dataclass(frozen=True)
class Row:
    """The LaTeX on either side of an equals sign, and a reason that may hold $maths$."""

    left: str
    right: str
    reason: str = ""
    opens_a_system: bool = False


def aligned(rows: Sequence[Row]) -> str:
    """LaTeX for the rows. A long right side continues on the next line, and reasons wrap."""
    opening = []
    is_chain = not any(row.left for row in rows[1:])
    if is_chain and _width(rows[0].left) > _WIDEST_LEFT and (rows[1:] or rows[0].reason):
        opening = _broken(rows[0].left, _PAGE - _NARROWEST_REASON)
        rows = [replace(rows[0], left=""), *rows[1:]]
    left_width = max(_width(row.left) for row in rows)
    room = _PAGE - left_width - _NARROWEST_REASON * any(row.reason for row in rows)
    rights = [_broken(row.right, room) for row in rows]
    spare = _PAGE - left_width - max(map(_width, chain(opening, *rights))) - 2
    body = r" \\[4pt] ".join(f"&{piece}" for piece in opening)
    for row, (first, *rest) in zip(rows, rights, strict=True):
        if body:
            body += r" \\[14pt] " if row.opens_a_system else r" \\[4pt] "
        body += f"{row.left} &= {first}"
        if row.reason:
            body += " && " + _wrapped(row.reason, spare, overhang=bool(rest) or row.opens_a_system)
        body += "".join(rf" \\[4pt] &\quad {piece}" for piece in rest)
    return rf"\begin{{aligned}} {body} \end{{aligned}}"


def boxed(latex: str) -> str:
    """A frame, with a little room above and below."""
    return rf"\boxed{{\begin{{array}}{{c}} \\[-10pt] {latex} \\[-10pt] {{}} \end{{array}}}}"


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


def _wrapped(reason: str, room: float, overhang: bool) -> str:
    """The reason in small print. With ``overhang``, it may run on beside the next row."""
    lines: list[str] = []
    for word in re.findall(r"(?:\$[^$]*\$|[^\s$])+", reason):
        longer = " ".join([*lines[-1:], word]).replace(" ", "-").replace("$", "")
        if lines and _width(longer) <= 1.15 * max(room, 16):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    typeset = (
        "".join(part if k % 2 else rf"\text{{{part}}}" for k, part in enumerate(line.split("$")))
        for line in lines
    )
    stacked = r" \\[-3pt] ".join(rf"{{\small {line}}}" for line in typeset)
    if overhang and len(lines) in (2, 3):
        return rf"\smash[b]{{\begin{{array}}[t]{{l}} {stacked} \end{{array}}}}"
    return rf"\begin{{array}}{{l}} {stacked} \end{{array}}"
