"""Finds where a wrong formula parts from the right working: which side, which bracket, which term.

A piece of the learner's formula is blamed only if all the rest matches a right line, piece for
piece, and no other right line points elsewhere. No piece that they lack is ever shown.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from sympy import Abs, Add, Basic, Expr, Mul, Pow, S, Sum

from lesson_utils.algebra.comparison import equality_test
from lesson_utils.algebra.evaluator import UnsupportedError
from lesson_utils.algebra.limits import TooLargeError
from lesson_utils.algebra.meanings import Given
from lesson_utils.algebra.nodes import added, inverted, negated
from lesson_utils.algebra.normal_form import NormalForm
from lesson_utils.algebra.notation import MEAN_NAMES, Bar, Mean, Notation
from lesson_utils.algebra.ordering import arranged
from lesson_utils.algebra.polynomials import Ratio
from lesson_utils.algebra.trees import free_names
from lesson_utils.exercises.slips import FOLDED, Slip, recognised
from lesson_utils.exercises.terms import (
    MOST_TERMS,
    distributed,
    expanded_terms,
    factors_of,
    is_reciprocal,
    moved_left,
    terms_of,
    top_and_bottom,
)
from lesson_utils.exercises.text import Text, say

SUMMARIES = {
    "sign": "A sign is wrong.",
    "factor": "A factor is wrong or missing.",
    "upside-down": "A fraction is upside down.",
    "outside": "A power, or the limits of a sum, are wrong or missing.",
    "term": "One term is wrong.",
    "extra-term": "A term does not belong.",
    "missing-term": "A term is missing.",
    "missing-letter": "An unknown that the answer depends on is missing.",
    "missing-equation": "An equation is missing.",
    "equation": "One of the equations is wrong.",
}


@dataclass(frozen=True)
class Fault:
    """A kind of fault, in words, with the learner's own pieces that it blames."""

    kind: str
    text: Text
    blamed: tuple[Basic, ...] = ()
    #: The slip behind it, if one term alone shows it.
    slip: Slip | None = None
    #: What is right, or where to look. Only the outermost such sentence is worth saying.
    opening: Text | None = None

    def after(self, opening: Text | str) -> "Fault":
        return replace(self, opening=say("<>", opening))

    @property
    def message(self) -> Text:
        return self.opening + self.text if self.opening else self.text


class Unmatched(NamedTuple):
    """What is left of the learner's pieces, and of the right ones, once equal ones are paired."""

    wrong: list[Expr]
    lacking: list[Expr]

    @property
    def size(self) -> int:
        return len(self.wrong) + len(self.lacking)

    def is_near(self, count: int) -> bool:
        """Whether ``count`` pieces are all right, or all but one that replaces at most one."""
        if len(self.wrong) == count:
            return False
        return not self.wrong or (len(self.wrong) == 1 and len(self.lacking) <= 1)


class Locator:
    """Compares pieces of formulas by their value."""

    def __init__(self, given: Given | None, notation: Notation) -> None:
        self.given, self.notation = given, notation
        self.form = NormalForm(given, notation=notation)

    def _say(self, template: str, *parts: Basic) -> Text:
        return say(template, *parts, notation=self.notation)

    def _same(self, a: Expr, b: Expr) -> bool:
        return a == b or self.form.roots.is_zero(self.form.value(a) - self.form.value(b))

    def _is_constant(self, formula: Basic) -> bool:
        return free_names(formula).isdisjoint(self.notation.all_unknowns)

    def is_rescaled(self, claim: Basic) -> Callable[[Basic], bool]:
        """A test of whether another equation is this one, rearranged and scaled."""
        gap = self.form.value(claim.lhs) - self.form.value(claim.rhs)

        def test(other: Basic) -> bool:
            with suppress(UnsupportedError, ZeroDivisionError, TooLargeError):
                theirs = self.form.value(other.lhs) - self.form.value(other.rhs)
                ratio = Ratio.of(gap.top, theirs.top)
                parts = chain(*map(self.form.variables.within, (ratio.top, ratio.bottom)))
                return bool(gap.top) and all(map(self._is_constant, parts))
            return False

        return test

    def fault(self, yours: Expr, lines: Sequence[Expr]) -> Fault | None:
        """Where a formula differs from right ``lines``, all of one value, if that is certain."""
        for search in (self._as_a_whole, self._inside):
            for line in reversed(lines):
                if fault := search(yours, line):
                    return fault
        layouts = [terms for line in reversed(lines) for terms in self._layouts(line)]
        if fault := self._by_terms(terms_of(yours), layouts):
            return fault
        inner = dict(distributed(yours))
        if list(inner) != terms_of(yours) and (
            fault := self._by_terms(list(inner), layouts, inner)
        ):
            return fault
        factored = (self._by_factors(yours, line) for line in reversed(lines))
        return next(filter(None, factored), None) or self._multiplied_out(yours, lines[-1])

    def in_equation(self, yours: Basic, right: Basic) -> Fault | None:
        """The same for an equation, which may be the right one rearranged and scaled."""
        sides = [("left", yours.lhs, yours.rhs), ("right", yours.rhs, yours.lhs)]
        targets = [right.args, right.args[::-1]]
        for order in (sides, sides[::-1]):
            for (name, side, other), (wanted, across) in zip(order, targets, strict=True):
                if other != 0 and self._same(other, across):
                    # One side alone says little, since terms may have crossed to the other.
                    fault = self.fault(side, [wanted])
                    if fault and fault.blamed and (side.is_Add or fault.blamed != (side,)):
                        return fault.after(f"Look at the {name} side.")
        written = [*terms_of(yours.lhs), *terms_of(yours.rhs)]
        moved = moved_left(yours)
        rescaled = []
        for terms in self._layouts(added(moved_left(right))):
            scales = Counter(self.form.quotient(mine, theirs) for mine in moved for theirs in terms)
            for scale, count in scales.items():
                # Any one term can be scaled to match any other, so it takes two to show the scale.
                if count > 1 and scale is not None and self._is_constant(scale):
                    rescaled.append([scale * term for term in terms])
        return self._by_terms(moved, rescaled, shown=dict(zip(moved, written, strict=True)))

    def _as_a_whole(self, yours: Expr, right: Expr) -> Fault | None:
        ratio = self.form.quotient(yours, right)
        if ratio == -1:
            return Fault("sign", say("It is right apart from its overall sign."), (yours,))
        if ratio is not None and ratio.is_number and ratio != 0 and not right.is_number:
            text = say("It is right apart from a number that multiplies all of it.")
            return Fault("factor", text, (yours,))
        if (
            ratio is not None
            and not right.is_number
            and self.form.quotient(yours, inverted(right)) == 1
        ):
            text = say("You have the right parts, but the fraction is upside down.")
            return Fault("upside-down", text, (yours,))
        return None

    def _inside(self, yours: Expr, right: Expr) -> Fault | None:
        """Step inside a sum or a power that the two have in common."""
        if yours.func == right.func and isinstance(yours, Sum | Mean | Pow | Abs):
            if isinstance(yours, Bar):
                return None
            if self._same(yours.args[0], right.args[0]):
                part = "limits of the sum" if isinstance(yours, Sum) else "power"
                text = self._say(
                    f"You are right to have <>. Look again at the {part}.", yours.args[0]
                )
                return Fault("outside", text, (yours,))
            if yours.args[1:] == right.args[1:] and (yours.args[0].is_Add or not yours.is_Pow):
                inner = [right.args[0]]
                if isinstance(right, Pow) and right.exp == 2:  # A square hides its bracket's sign.
                    turned = added([negated(term) for term in terms_of(right.base)])
                    inner = [min(right.base, turned, key=lambda b: self._distance(yours.base, b))]
                fault = self.fault(yours.args[0], inner)
                place = "bracket" if isinstance(yours, Pow | Abs) else "sum"
                return fault and fault.after(f"Look inside the {place}.")
        if right.is_Pow and right.exp == 2 and self.form.quotient(yours, right.base) in (1, -1):
            text = say("You have the right quantity, but it has not been squared.")
            return Fault("outside", text, (yours,))
        if yours.is_Pow and yours.exp == 2 and self.form.quotient(yours.base, right) in (1, -1):
            text = say("You have squared it, and this quantity is not a square.")
            return Fault("outside", text, (yours,))
        return None

    def _distance(self, yours: Expr, right: Expr) -> int:
        """How many terms find no partner, in the layout of ``right`` that fits best."""
        return min(self._unmatched(terms_of(yours), terms).size for terms in self._layouts(right))

    def _layouts(self, line: Expr) -> list[list[Expr]]:
        """A right line's terms: as written, with its brackets opened, and collected."""
        layouts = [terms_of(line), expanded_terms(line), terms_of(self._collected(line))]
        distinct = dict.fromkeys(map(tuple, layouts))
        return [list(terms) for terms in distinct if len(terms) <= MOST_TERMS]

    def _collected(self, formula: Expr) -> Expr:
        """The formula multiplied out. Names such as var_x stay, unless it has a sum."""
        keep = MEAN_NAMES | (frozenset() if formula.has(Sum, Mean) else FOLDED)
        form = NormalForm(self.given, keep=keep, notation=self.notation)
        value = form.roots.reduced(form.value(formula))
        if len(value.top) > MOST_TERMS or len(value.bottom) > 1:
            return formula
        bottom = form.expression(value.bottom)
        return Add(*(term / bottom for term in Add.make_args(form.expression(value.top))))

    def _unmatched(self, mine: Iterable[Expr], theirs: Iterable[Expr]) -> Unmatched:
        wrong, lacking = [], list(theirs)
        for piece in mine:
            twin = next((k for k, other in enumerate(lacking) if self._same(piece, other)), None)
            if twin is None:
                wrong.append(piece)
            else:
                del lacking[twin]
        return Unmatched(wrong, lacking)

    def _by_terms(
        self, mine: list[Expr], layouts: list[list[Expr]], shown: dict[Expr, Expr] | None = None
    ) -> Fault | None:
        """The one term that is wrong or missing. ``shown`` has each term as it was written."""
        pairings = [self._unmatched(mine, terms) for terms in layouts]
        near = [pairing for pairing in pairings if pairing.is_near(len(mine))]
        if not near or len(mine) > MOST_TERMS:
            return None
        # Best is no wrong term, then one that stands for a right one, then one that is extra.
        wrong, lacking = min(near, key=lambda k: (bool(k.wrong), bool(k.wrong) and not k.lacking))
        shown = shown or {}
        if not wrong:
            return self._missing(mine, lacking, shown) if lacking else None
        term = wrong[0]
        # Like terms can make up for each other, so no one of them can be singled out.
        unpaired = [piece for pairing in near for piece in pairing.wrong]
        suspects = [each for each in mine if _is_among(each, unpaired) or self._alike(each, term)]
        if len(suspects) > 1:
            pieces = tuple(shown.get(suspect, suspect) for suspect in suspects)
            listing = " and ".join(["<>"] * len(pieces))
            return Fault("term", self._say(f"Look again at {listing} together.", *pieces), pieces)
        if not all(_is_among(term, pairing.wrong) for pairing in pairings):
            return None  # It stands in some right line.
        good = len(mine) - 1
        opening = f"Of your {len(mine)} terms, {good} {'is' if good == 1 else 'are'} right."
        return self._wrong_term(term, lacking, shown.get(term, term)).after(opening)

    def _alike(self, term: Expr, other: Expr) -> bool:
        ratio = self.form.quotient(term, other)
        return ratio is not None and bool(ratio.is_number)

    def _missing(self, mine: list[Expr], lacking: list[Expr], shown: dict[Expr, Expr]) -> Fault:
        # A term that seems missing beside a like one was more likely collected, and wrongly.
        for term in mine:
            if not term.is_number and all(self._alike(term, other) for other in lacking):
                piece = shown.get(term, term)
                text = "Look again at <>. Have you counted all its like terms, with their signs?"
                return Fault("term", self._say(text, piece), (piece,))
        count = "One term is" if len(lacking) == 1 else "Some terms are"
        text = f"Every term that you have is right. {count} missing."
        unknowns = self._unknowns(lacking[0])
        if unknowns == 1 or self._alike(lacking[0], unknowns):
            return Fault("missing-term", say(text))
        return Fault("missing-term", self._say(f"{text} Look for one with <> in it.", unknowns))

    def _wrong_term(self, term: Expr, lacking: list[Expr], shown: Expr) -> Fault:
        def fault(kind: str, template: str) -> Fault:
            return Fault(kind, self._say(template, shown), (shown,))

        if not lacking:
            return fault("extra-term", "The term <> does not belong.")
        wanted = lacking[0]
        if self.form.quotient(term, wanted) == -1:
            return fault("sign", "The term <> has the wrong sign.")
        if self._alike(term, wanted) and not term.is_number:
            return fault("factor", "The term <> has the wrong number in front.")
        inner = self._inside(term, wanted) or self._by_factors(term, wanted)
        if inner and term.has(Add) and shown is term:
            return replace(inner, text=self._say("Look inside <>.", shown) + inner.text)
        is_term = equality_test(term, self.given, notation=self.notation)
        slip = next(recognised([wanted], is_term, self.notation), None)
        return replace(fault("term", "Look again at <>."), slip=slip)

    def _by_factors(self, yours: Expr, right: Expr) -> Fault | None:
        """A product or a fraction in which all but one factor is right."""
        if yours.is_Add or right.is_Add:
            return None
        mine, theirs = factors_of(yours), factors_of(right)
        turned = [negated(theirs[0]), *theirs[1:]]
        pairings = (self._unmatched(mine, factors) for factors in (theirs, turned))
        wrong, lacking = min(pairings, key=lambda pairing: pairing.size)
        has_a_right_factor = any(not (f.is_number or _is_among(f, wrong)) for f in mine)
        if len(wrong) > 1 or len(lacking) > 1 or not has_a_right_factor:
            return self._by_halves(yours, right)
        if not wrong:
            return Fault("factor", say("What you have belongs there, but a factor is missing."))
        factor, *wanted = (f.base if is_reciprocal(f) else f for f in (*wrong, *lacking))
        is_in_place = lacking and is_reciprocal(wrong[0]) == is_reciprocal(lacking[0])
        if is_in_place and factor.has(Add) and (fault := self.fault(factor, wanted)):
            return fault.after(self._say("All is right except <>.", factor))
        return Fault("factor", self._say("Look again at the factor <>.", factor), (factor,))

    def _by_halves(self, yours: Expr, right: Expr) -> Fault | None:
        """A fraction whose top or bottom is right, perhaps with both halves scaled."""
        mine, theirs = top_and_bottom(yours), top_and_bottom(right)
        for same, names in ((1, ("bottom", "top")), (0, ("top", "bottom"))):
            scale = self.form.quotient(mine[same], theirs[same])
            if scale is None or mine[same].is_number or free_names(scale) - {"n"} or scale.has(Add):
                continue
            wanted = added([scale * term for term in terms_of(theirs[1 - same])])
            if mine[1 - same] is not yours and (fault := self.fault(mine[1 - same], [wanted])):
                return fault.after("The {} is right, so look at the {}.".format(*names))
        return None

    def _multiplied_out(self, yours: Expr, right: Expr) -> Fault | None:
        """Which power of the unknowns has the wrong multiplier, if most have the right one."""
        groups: dict[Expr, list[Expr]] = defaultdict(lambda: [S.Zero, S.Zero])
        for side, formula in enumerate((yours, right)):
            for term in Add.make_args(self._collected(formula)):
                if term.is_Add or any(f.has(Add) for f in Mul.make_args(term)):
                    return None
                groups[self._unknowns(term)][side] += term
        wrong = [power for power, sides in groups.items() if not self._same(*sides)]
        if not wrong or 2 * len(wrong) > len(groups):
            return self._lacking_unknown(yours, right)
        pieces = [
            self._say("the part with <>", p) if p != 1 else say("the part with no unknown")
            for p in wrong
        ]
        places = " and ".join(["<>"] * len(pieces))
        return Fault("term", say(f"Multiplied out, it is right except for {places}.", *pieces))

    def _lacking_unknown(self, yours: Expr, right: Expr) -> Fault | None:
        present = free_names(yours) | free_names(self._collected(yours))
        lacking = free_names(self._collected(right)) - present
        for name in (name for name in self.notation.all_unknowns if name in lacking):
            text = "The answer changes when <> does, and yours has no <> in it."
            return Fault("missing-letter", self._say(text, *[self.notation[name]] * 2))
        return None

    def _unknowns(self, term: Expr) -> Expr:
        """The part of a term that is a power of the unknowns."""
        names = self.notation.all_unknowns
        factors = Mul.make_args(Mul(*factors_of(term)))
        return arranged(Mul(*(f for f in factors if str(f.as_base_exp()[0]) in names)))


def _is_among(piece: Expr, pieces: Iterable[Expr]) -> bool:
    """Whether this very piece, and not only an equal one, is in a list."""
    return any(piece is other for other in pieces)
