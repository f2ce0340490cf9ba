"""Finds where a wrong formula parts from the right one: which side, which bracket, which term.

It speaks of what the learner wrote, and never shows a piece of the right answer that they lack.
"""

from collections import Counter
from dataclasses import dataclass

from sympy import Abs, Add, Expr, Mul, Pow, Sum, fraction

from lesson_utils.algebra.comparison import equality_test
from lesson_utils.algebra.normal_form import NormalForm
from lesson_utils.algebra.notation import MEAN_NAMES, b, m
from lesson_utils.algebra.printing import ordered_terms
from lesson_utils.algebra.trees import free_names
from lesson_utils.exercises.slips import Slip, recognise
from lesson_utils.exercises.text import Text, say

_MOST_TERMS = 40


@dataclass(frozen=True)
class Fault:
    """A kind of fault, in words; and the slip behind it, if one term alone shows it."""

    kind: str
    text: Text
    slip: Slip | None = None

    def after(self, opening: str) -> "Fault":
        return Fault(self.kind, say(opening) + self.text, self.slip)


def locate(yours: Expr, right: Expr) -> Fault | None:
    """Where two unequal expressions differ, if they are near enough for that to mean anything."""
    return _as_a_whole(yours, right) or _in_one_part(yours, right) or _by_terms(yours, right)


def locate_in_equation(yours: Expr, right: Expr) -> Fault | None:
    """The same for two equations, each given as left side minus right side."""
    mine, theirs = _terms(yours, right)
    scales = Counter(a / c for a in mine for c in theirs)
    if not scales:
        return None
    # An equation may be scaled, so take the scale under which most terms agree.
    scale = max(scales, key=lambda s: (scales[s], s.is_number, s == 1, s == -1))
    if scales[scale] == 1 and not scale.is_number:
        return None  # Any one term can be scaled to match any other.
    fault = _unmatched(mine, [term * scale for term in theirs])
    return fault and fault.after("Move everything to one side and compare.")


def _ratio(top: Expr, bottom: Expr, keep: frozenset[str]) -> Expr | None:
    """top / bottom, if that is a single term."""
    form = NormalForm(keep=keep)
    if form.roots.is_zero(divisor := form.value(bottom)):
        return None
    ratio = form.roots.reduced(form.value(top) * form.reciprocal(divisor))
    return form.expression(ratio) if len(ratio.top) == len(ratio.bottom) == 1 else None


def _shared_names(yours: Expr, right: Expr) -> frozenset[str]:
    """Names such as var_x stay folded while both sides speak in them."""
    has_sums = yours.has(Sum) or right.has(Sum)
    named = (free_names(yours) | free_names(right)) - {"SSE"}
    both_fold = all(free_names(side) - MEAN_NAMES - {"m", "b", "n"} for side in (yours, right))
    return MEAN_NAMES | named if both_fold and not has_sums else MEAN_NAMES


def _as_a_whole(yours: Expr, right: Expr) -> Fault | None:
    keep = _shared_names(yours, right)
    ratio = _ratio(yours, right, keep)
    if ratio == -1:
        return Fault("sign", say("It is right apart from its overall sign."))
    if ratio is not None and ratio.is_number:
        return Fault("factor", say("It is right apart from a number that multiplies all of it."))
    if not right.is_number and _ratio(yours, 1 / right, keep) == 1:
        return Fault(
            "upside-down", say("You have the right parts, but the fraction is upside down.")
        )
    if ratio is None or not free_names(yours) & free_names(right):
        return None
    if yours.has(Sum) and free_names(ratio) & MEAN_NAMES:
        return None  # The learner wrote no such factor, so naming one would mislead.
    if spare := [
        f for f in Mul.make_args(ratio) if not f.is_number and yours.has(f.as_base_exp()[0])
    ]:
        culprit = spare[0].as_base_exp()[0]
        return Fault("factor", say("Part of it is right. Look again at the factor <>.", culprit))
    return Fault("factor", say("What you have belongs there, but a factor is missing."))


def _in_one_part(yours: Expr, right: Expr) -> Fault | None:
    """Step inside whatever the two have in common: a sum, a power, or half of a fraction."""
    if yours.func == right.func and isinstance(yours, Sum | Pow | Abs):
        if equality_test(yours.args[0])(right.args[0]):
            part = "limits of the sum" if isinstance(yours, Sum) else "power"
            return Fault("outside", say(f"What is inside is right. Look again at the {part}."))
        if str(yours.args[1:]) == str(right.args[1:]):
            place = "sum" if isinstance(yours, Sum) else "bracket"
            fault = locate(yours.args[0], right.args[0])
            return fault and fault.after(f"Look inside the {place}.")
    if right.is_Pow and right.exp == 2 and _ratio(yours, right.base, MEAN_NAMES) in (1, -1):
        return Fault("outside", say("You have the right quantity, but it has not been squared."))
    if yours.is_Pow and yours.exp == 2 and _ratio(yours.base, right, MEAN_NAMES) in (1, -1):
        return Fault("outside", say("You have squared it, and this quantity is not a square."))
    halves = list(zip(fraction(yours), fraction(right), strict=True))
    if not any(bottom.is_number for bottom in halves[1]):
        for same, other, names in ((1, 0, ("bottom", "top")), (0, 1, ("top", "bottom"))):
            scale = _ratio(*halves[same], MEAN_NAMES)
            if scale is not None and free_names(scale) <= {"n"}:
                fault = locate(halves[other][0], halves[other][1] * scale)
                return fault and fault.after("The {} is right, so look at the {}.".format(*names))
    for kind in (Add, Mul):
        mine, theirs = set(kind.make_args(yours)), set(kind.make_args(right))
        if mine & theirs and len(mine - theirs) == len(theirs - mine) == 1:
            (wrong,), (wanted,) = mine - theirs, theirs - mine
            if wrong.has(Add) and (fault := locate(wrong, wanted)):
                opening = say("All is right except <>.", wrong)
                return Fault(fault.kind, opening + fault.text, fault.slip)
    return None


def _terms(yours: Expr, right: Expr) -> tuple[list[Expr], list[Expr]]:
    """Both expressions multiplied out, or nothing if that is too long to talk about."""
    form = NormalForm(keep=_shared_names(yours, right))
    values = [form.roots.reduced(form.value(side)) for side in (yours, right)]
    if any(len(value.top) > _MOST_TERMS for value in values):
        return [], []
    mine, theirs = (
        [term / form.expression(v.bottom) for term in ordered_terms(form.expression(v.top)) if term]
        for v in values
    )
    return mine, theirs


def _by_terms(yours: Expr, right: Expr) -> Fault | None:
    mine, theirs = ordered_terms(yours), ordered_terms(right)
    brackets = [{term for term in terms if term.has(Add)} for terms in (mine, theirs)]
    if brackets[0] and brackets[0] == brackets[1] and not (yours - right).has(Sum):
        return _unmatched(mine, theirs)
    mine, theirs = _terms(yours, right)
    fault = _unmatched(mine, theirs)
    if fault and set(mine) != set(Add.make_args(yours)):
        advice = "Write it in the means" if yours.has(Sum) else "Multiply it out"
        return fault.after(f"{advice} and compare.")
    return fault


def _unmatched(mine: list[Expr], theirs: list[Expr]) -> Fault | None:
    wrong, lacking = [t for t in mine if t not in theirs], [t for t in theirs if t not in mine]
    good = len(mine) - len(wrong)
    fault = _first_fault(wrong, lacking, some_right=good > 0)
    if not fault or not good:
        return fault
    if not wrong:
        return fault.after("Every term that you have is right.")
    return fault.after(f"Of your {len(mine)} terms, {good} {'is' if good == 1 else 'are'} right.")


def _first_fault(wrong: list[Expr], lacking: list[Expr], some_right: bool) -> Fault | None:
    if not some_right and len(wrong) > 2:
        return None  # It is the method that differs, not one term.
    pairs = [(term, wanted) for term in wrong for wanted in lacking]
    for term, wanted in pairs:
        if term == -wanted:
            return Fault("sign", say("The term <> has the wrong sign.", term))
    for term, wanted in pairs:
        if (term / wanted).is_number and not term.is_number:
            return Fault("factor", say("The term <> has the wrong number in front.", term))
    alike = [(term, wanted) for term, wanted in pairs if _unknowns(term) == _unknowns(wanted)]
    for term, wanted in alike:
        if slip := recognise([wanted], equality_test(term)):
            return Fault("term", say("Look again at <>.", term), slip)
    if not some_right:
        return None
    if wrong and lacking:
        return Fault("term", say("Look again at <>.", (alike or pairs)[0][0]))
    if wrong:
        return Fault("extra-term", say("The term <> does not belong.", wrong[0]))
    if not lacking:
        return None
    count = "One term is" if len(lacking) == 1 else f"{len(lacking)} terms are"
    if (unknowns := _unknowns(lacking[0])) not in (1, lacking[0], -lacking[0]):
        return Fault("missing-term", say(f"{count} missing. Look for one with <> in it.", unknowns))
    return Fault("missing-term", say(f"{count} missing."))


def _unknowns(term: Expr) -> Expr:
    """The part of a term that is a power of m or b."""
    return Mul(*(f for f in Mul.make_args(term) if f.as_base_exp()[0] in (m, b)))
