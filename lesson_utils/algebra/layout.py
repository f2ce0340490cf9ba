"""Sets formulas with their equals signs aligned, narrow enough for the page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sympy import Basic, Eq, S

from lesson_utils.algebra.nodes import added
from lesson_utils.algebra.notation import COURSE, Notation
from lesson_utils.algebra.ordering import arranged
from lesson_utils.algebra.printing import latex
from lesson_utils.algebra.widths import width

#: Widths are in ems. Feedback on a tablet has 30.5, and `width` may be a few per cent out.
_PAGE = 29
#: The room for an equals sign, or an indent and a plus; for a line's number and mark; between
#: a formula and its reason.
_SIGN, _NUMBERING, _GUTTER = 1.4, 3, 2.5
_USUAL_REASON, _NARROWEST_REASON = 5.5, 3.5
_WIDEST_LEFT, _WIDEST_UNBROKEN_LEFT = 5, 19
_GAP, _WIDE_GAP = r" \\[4pt] ", r" \\[14pt] "


@dataclass(frozen=True)
class AlignedRow:
    """The formulas on either side of an equals sign, and a reason that may hold $maths$."""

    left: Basic | None
    right: Basic
    reason: str = ""
    opens_a_system: bool = False


@dataclass(frozen=True)
class _Block:
    """One row as lines of LaTeX. Its left side is either ``left``, or else the lines ``above``."""

    above: list[str]
    left: str
    right: list[str]

    @staticmethod
    def of(row: AlignedRow, left: str, room: float, notation: Notation) -> "_Block":
        above = [] if left or row.left is None else _broken(row.left, room, notation)
        first, *rest = _broken(row.right, room, notation)
        return _Block(above, left, [f"= {first}", *(rf"\quad {line}" for line in rest)])

    @property
    def width(self) -> float:
        return max(map(width, [*self.above, *self.right]))


def aligned(rows: Sequence[AlignedRow], notation: Notation = COURSE, page: float = _PAGE) -> str:
    """LaTeX for the rows, as written. A long side continues on the next line.

    Reasons wrap beside their rows, or stand beneath them if the formulas leave no room.
    """
    has_reasons = any(row.reason for row in rows)
    is_chain = all(row.left is None for row in rows[1:]) and bool(rows[1:] or has_reasons)
    widest = _WIDEST_LEFT if is_chain else _WIDEST_UNBROKEN_LEFT
    lefts = ["" if row.left is None else _typeset(row.left, notation) for row in rows]
    # A left side that is too wide goes on lines of its own, above its equals sign.
    lefts = [left if width(left) <= widest else "" for left in lefts]
    room = page - max(map(width, lefts))

    def blocks_within(room: float) -> list[_Block]:
        pairs = zip(rows, lefts, strict=True)
        return [_Block.of(row, left, room - _SIGN, notation) for row, left in pairs]

    blocks = blocks_within(room - (_GUTTER + _USUAL_REASON) * has_reasons)
    spare = room - _GUTTER - max(block.width for block in blocks)
    if is_cramped := spare < _NARROWEST_REASON:
        blocks = blocks_within(room)
    body = ""
    for row, block in zip(rows, blocks, strict=True):
        lines = [f"{block.left} &{block.right[0]}", *(f"&{line}" for line in block.right[1:])]
        if row.reason and is_cramped:
            lines[-1] += rf" \\ &\qquad {_wrapped(f'({row.reason})', room - _GUTTER)}"
        elif row.reason:
            lines[0] += f" && {_wrapped(row.reason, spare)}"
        lines = [*(f"&{line}" for line in block.above), *lines]
        body += (_WIDE_GAP if row.opens_a_system else _GAP) * bool(body) + _GAP.join(lines)
    return rf"\begin{{aligned}} {body} \end{{aligned}}"


def boxed(latex: str) -> str:
    """A frame, with a little room above and below."""
    return rf"\boxed{{\begin{{array}}{{c}} \\[-10pt] {latex} \\[-10pt] {{}} \end{{array}}}}"


def fitted(formula: Any, *, as_written: bool = False, notation: Notation = COURSE) -> str:
    """LaTeX for one formula, continued on further lines if it is wider than the page."""
    whole, page = latex(formula, as_written=as_written, notation=notation), _PAGE - _NUMBERING
    if not isinstance(formula, Basic) or width(whole) <= page:
        return whole
    formula = formula if as_written else arranged(formula, notation)
    if isinstance(formula, Eq):
        return aligned([AlignedRow(formula.lhs, formula.rhs)], notation, page)
    lines = r" \\ &\quad ".join(_broken(formula, page - _SIGN, notation))
    return rf"\begin{{aligned}} &{lines} \end{{aligned}}"


def can_be_fitted(formula: Basic, notation: Notation = COURSE) -> bool:
    """Whether each term is narrower than the page, since a line is broken only between terms."""
    return max(map(width, _broken(formula, 0, notation))) <= _PAGE


def _typeset(formula: Basic, notation: Notation) -> str:
    return latex(formula, as_written=True, notation=notation)


def _broken(formula: Basic, room: float, notation: Notation) -> list[str]:
    """The formula's terms, shared out among lines."""
    whole = _typeset(formula, notation)
    if not formula.is_Add or width(whole) <= room:
        return [whole]
    # A 0 before a later term gives its sign a place, and a 0 after the first keeps its brackets.
    first, *rest = formula.args
    terms = [_typeset(added([first, S.Zero]), notation).removesuffix(" + 0")]
    terms += [_typeset(added([S.Zero, term]), notation).removeprefix("0") for term in rest]
    lines = _filled(terms, room)
    # Narrow the lines while that needs no more of them, so that no term is left on its own.
    while room > 0 and len(narrower := _filled(terms, room - 1)) == len(lines):
        lines, room = narrower, room - 1
    return lines[:1] + ["{}" + line for line in lines[1:]]


def _filled(terms: Sequence[str], room: float) -> list[str]:
    lines = [terms[0]]
    for term in terms[1:]:
        if width(lines[-1] + term) > room:
            lines.append("")
        lines[-1] += term
    return lines


def _wrapped(reason: str, room: float) -> str:
    """The reason in small print, as a stack of lines if one would not fit the room."""
    lines: list[str] = []
    for word in re.findall(r"(?:\$[^$]*\$|[^\s$])+", reason):
        if lines and width(_small(f"{lines[-1]} {word}")) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    stack = r" \\[-3pt] ".join(map(_small, lines))
    return rf"\!\!\begin{{array}}{{l}} {stack} \end{{array}}" if lines[1:] else stack


def _small(words: str) -> str:
    parts = words.split("$")
    # Braces keep the minus of a formula such as -2 from being spaced as a subtraction.
    text = "".join(rf"{{{p}}}" if k % 2 else rf"\text{{{p}}}" for k, p in enumerate(parts) if p)
    return rf"{{\small {text}}}"
