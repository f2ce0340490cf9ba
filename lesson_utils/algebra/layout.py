"""Sets formulas with their equals signs aligned, narrow enough for the page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from sympy import Basic, Derivative, Eq, Indexed, S, Sum, Symbol

from lesson_utils.algebra.nodes import added, is_negative, unbarred
from lesson_utils.algebra.notation import COURSE, Bar, Mean, Notation
from lesson_utils.algebra.ordering import arranged
from lesson_utils.algebra.printing import Product, latex

#: Widths are in average characters; about 64 fill a notebook that is 700 pixels wide.
_PAGE, _NARROWEST_REASON, _WIDEST_LEFT, _WIDEST_UNBROKEN_LEFT = 64, 19, 9, 36
_GAP, _WIDE_GAP = r" \\[4pt] ", r" \\[14pt] "


@dataclass(frozen=True)
class AlignedRow:
    """The formulas on either side of an equals sign, and a reason that may hold $maths$."""

    left: Basic | None
    right: Basic
    reason: str = ""
    opens_a_system: bool = False


def aligned(rows: Sequence[AlignedRow], notation: Notation = COURSE) -> str:
    """LaTeX for the rows, as written. A long side continues on the next line, and reasons wrap."""
    reserved = _NARROWEST_REASON * any(row.reason for row in rows)
    is_chain = all(row.left is None for row in rows[1:]) and bool(rows[1:] or rows[0].reason)
    widest = _WIDEST_LEFT if is_chain else _WIDEST_UNBROKEN_LEFT
    # A left side that is too wide goes on lines of its own, above its equals sign.
    is_wide = [_width(row.left) > widest for row in rows]
    room = _PAGE - max(0 if wide else _width(r.left) for r, wide in zip(rows, is_wide, strict=True))
    above = [
        _broken(row.left, room - reserved) if wide and row.left is not None else []
        for row, wide in zip(rows, is_wide, strict=True)
    ]
    rows = [replace(r, left=None) if lines else r for r, lines in zip(rows, above, strict=True)]
    rights = [_broken(row.right, room - reserved) for row in rows]
    spare = room - max(_width(line) for lines in (*above, *rights) for line in lines) - 2
    body = ""
    for row, opening, right in zip(rows, above, rights, strict=True):
        left = "" if row.left is None else latex(row.left, as_written=True, notation=notation)
        first, *rest = _continued(right, notation)
        lines = [f"{left} &= {first}", *(rf"&\quad {line}" for line in rest)]
        beside = zip_longest(lines, _wrapped(row.reason, spare, len(lines)))
        block = [f"&{line}" for line in _continued(opening, notation)]
        block += [f"{line} && {reason}" if reason else line for line, reason in beside]
        body += (_WIDE_GAP if row.opens_a_system else _GAP) * bool(body) + _GAP.join(block)
    return rf"\begin{{aligned}} {body} \end{{aligned}}"


def boxed(latex: str) -> str:
    """A frame, with a little room above and below."""
    return rf"\boxed{{\begin{{array}}{{c}} \\[-10pt] {latex} \\[-10pt] {{}} \end{{array}}}}"


def fitted(formula: Any, *, as_written: bool = False, notation: Notation = COURSE) -> str:
    """LaTeX for one formula, continued on further lines if it is wider than the page."""
    if not isinstance(formula, Basic) or _width(formula) <= _PAGE - 2:
        return latex(formula, as_written=as_written, notation=notation)
    formula = formula if as_written else arranged(formula, notation)
    if isinstance(formula, Eq):
        return aligned([AlignedRow(formula.lhs, formula.rhs)], notation)
    lines = r" \\ &\quad ".join(_continued(_broken(formula, _PAGE - 2), notation))
    return rf"\begin{{aligned}} &{lines} \end{{aligned}}"


def _width(node: Basic | None) -> float:
    """A rough width: a fraction is as wide as its wider half, and small print counts less."""
    if node is None:
        return 0
    if isinstance(node, Indexed):
        return 1.7
    if isinstance(node, Symbol):
        term = unbarred(node)
        return (
            0.6 * _width(term)
            if term
            else 3
            if node.name.isupper()
            else 1 + 0.7 * ("_" in node.name)
        )
    if node.is_Number:
        return len(str(getattr(node, "digits", lambda: node)()))
    if node.is_Add or isinstance(node, Eq):
        return sum(_width(part) + 2.4 - is_negative(part) for part in node.args) - 2.4
    if node.is_Mul or (node.is_Pow and node.exp.is_Number and node.exp < 0):
        parts = Product.of(node, as_written=True)
        top, bottom, after = (
            sum(_width(factor) + 1.4 * bool(factor.is_Add) for factor in factors)
            for factors in (parts.top, parts.bottom, parts.after)
        )
        return parts.minus + max(top, bottom) + after
    if node.is_Pow:
        return _width(node.base) + 0.7 + 1.4 * bool(node.base.args or node.exp == S.Half)
    if isinstance(node, Sum | Derivative | Mean) and not isinstance(node, Bar):
        return 3 + 1.5 * isinstance(node, Mean) + _width(node.args[0]) + 1.4 * node.args[0].is_Add
    return 3 * (not isinstance(node, Bar)) + sum(map(_width, node.args))


def _broken(formula: Basic, room: float) -> list[Basic]:
    """The formula's terms, shared out among lines."""
    if not formula.is_Add:
        return [formula]
    lines = _filled(formula.args, room)
    # Narrow the lines while that needs no more of them, so that no term is left on its own.
    while (
        len(lines) > 1
        and room > 0
        and len(narrower := _filled(formula.args, room - 1)) == len(lines)
    ):
        lines, room = narrower, room - 1
    return [added([S.Zero] * bool(place) + terms) for place, terms in enumerate(lines)]


def _filled(terms: Sequence[Basic], room: float) -> list[list[Basic]]:
    lines = [[terms[0]]]
    for term in terms[1:]:
        if _width(added([*lines[-1], term])) > room:
            lines.append([])
        lines[-1].append(term)
    return lines


def _continued(lines: Sequence[Basic], notation: Notation) -> list[str]:
    """Each line as LaTeX. The 0 that opens a later one is only there to give its sign a place."""
    typeset = [latex(line, as_written=True, notation=notation) for line in lines]
    return typeset[:1] + ["{}" + line.removeprefix("0") for line in typeset[1:]]


def _wrapped(reason: str, room: float, height: int) -> list[str]:
    """The reason in small print: a piece beside each of ``height`` lines, or else a stack."""
    lines: list[list[str]] = []
    for word in re.findall(r"(?:\$[^$]*\$|[^\s$])+", reason):
        if lines and sum(map(_word_width, [*lines[-1], word])) <= 1.15 * max(room, 16):
            lines[-1].append(word)
        else:
            lines.append([word])
    small = [rf"{{\small {_as_text(' '.join(words))}}}" for words in lines]
    stack = r" \\[-3pt] ".join(small)
    return small if len(small) <= height else [rf"\!\!\begin{{array}}{{l}} {stack} \end{{array}}"]


def _word_width(word: str) -> float:
    # LaTeX's source is about twice as long as what it sets.
    return 1 + (len(word) / 2 if "$" in word else len(word))


def _as_text(words: str) -> str:
    parts = words.split("$")
    return "".join(part if k % 2 else rf"\text{{{part}}}" for k, part in enumerate(parts) if part)
