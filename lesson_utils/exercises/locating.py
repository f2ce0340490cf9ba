"""Finds where a wrong formula parts from the right working: which side, which bracket, which term.

A piece of the learner's formula is blamed only if all the rest matches a right line, piece for
piece, and no other right line points elsewhere. No piece that they lack is ever shown.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product

from sympy import Abs, Add, Basic, Expr, Mul, Pow, S, Sum

from lesson_utils.algebra.comparison import equality_test
from lesson_utils.algebra.evaluator import UnsupportedError
from lesson_utils.algebra.limits import TooLargeError
from lesson_utils.algebra.meanings import Given
from lesson_utils.algebra.nodes import added, inverted, multiplied, negated, rebuilt, summed
from lesson_utils.algebra.normal_form import NormalForm
from lesson_utils.algebra.notation import MEAN_NAMES, Bar, Mean, Notation
from lesson_utils.algebra.ordering import arranged
from lesson_utils.algebra.polynomials import Ratio
from lesson_utils.algebra.printing import Product
from lesson_utils.algebra.trees import free_names
from lesson_utils.exercises.slips import FOLDED, Slip, recognised
from lesson_utils.exercises.text import Text, say

_MOST_TERMS = 40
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


class Locator:
    """Compares pieces of formulas by their value."""

    def __init__(self, given: Given | None, notation: Notation) -> None:
        self.given, self.notation = given, notation
        self.form = NormalForm(given, notation=notation)

    def _say(self, template: str, *parts: Basic) -> Text:
        return say(template, *parts, notation=self.notation)

    def _ratio(self, top: Expr, bottom: Expr) -> Expr | None:
        """top / bottom, or None if the bottom is 0."""
        if self.form.roots.is_zero(divisor := self.form.value(bottom)):
            return None
        ratio = self.form.value(top) * Ratio.of(divisor.bottom, divisor.top)
        return self.form.expression(self.form.roots.reduced(ratio))

    def _same(self, a: Expr, b: Expr) -> bool:
        return a == b or self.form.roots.is_zero(self.form.value(a) - self.form.value(b))

    def is_rescaled(self, claim: Basic) -> Callable[[Basic], bool]:
        """A test of whether another equation is this one, rearranged and scaled."""
        gap = self.form.value(claim.lhs) - self.form.value(claim.rhs)

        def test(other: Basic) -> bool:
            with suppress(UnsupportedError, ZeroDivisionError, TooLargeError):
                theirs = self.form.value(other.lhs) - self.form.value(other.rhs)
                ratio = Ratio.of(gap.top, theirs.top)
                parts = (
                    p
                    for half in (ratio.top, ratio.bottom)
                    for p in self.form.variables.within(half)
                )
                unknowns = self.notation.all_unknowns
                return bool(gap.top) and all(free_names(p).isdisjoint(unknowns) for p in parts)
            return False

        return test

    def fault(self, yours: Expr, lines: Sequence[Expr]) -> Fault | None:
        """Where a formula differs from right ``lines``, all of one value, if that is certain."""
        for search in (self._as_a_whole, self._inside):
            for line in reversed(lines):
                if fault := search(yours, line):
                    return fault
        layouts = [terms for line in reversed(lines) for terms in self._layouts(line)]
        if fault := self._by_terms(_terms(yours), layouts):
            return fault
        inner = dict(_distributed(yours))
        if list(inner) != _terms(yours) and (fault := self._by_terms(list(inner), layouts, inner)):
            return fault
        factored = (self._by_factors(yours, line) for line in reversed(lines))
        return next(filter(None, factored), None) or self._multiplied_out(yours, lines[-1])

    def in_equation(self, yours: Basic, right: Basic) -> Fault | None:
        """The same for an equation, which may be the right one rearranged and scaled."""
        for mine, theirs in product((yours.args, yours.args[::-1]), [right.args]):
            for k, side in enumerate(("left", "right")):
                if mine[1 - k] != 0 and self._same(mine[1 - k], theirs[1 - k]):
                    side = side if mine is yours.args else ("right", "left")[k]
                    # One side alone says little, since terms may have crossed to the other.
                    fault = self.fault(mine[k], [theirs[k]])
                    if fault and fault.blamed and (mine[k].is_Add or fault.blamed != (mine[k],)):
                        return fault.after(f"Look at the {side} side.")
        written = [*_terms(yours.lhs), *_terms(yours.rhs)]
        moved = [*_terms(yours.lhs), *map(negated, _terms(yours.rhs))]
        faults = []
        for terms in self._layouts(added([*_terms(right.lhs), *map(negated, _terms(right.rhs))])):
            scales = Counter(self._ratio(a, c) for a in moved for c in terms)
            unknowns = self.notation.all_unknowns
            usable = [s for s in scales if s is not None and free_names(s).isdisjoint(unknowns)]
            # Any one term can be scaled to match any other, so it takes two to show the scale.
            faults += [[s * term for term in terms] for s in usable if scales[s] > 1]
        return self._by_terms(moved, faults, shown=dict(zip(moved, written, strict=True)))

    def _as_a_whole(self, yours: Expr, right: Expr) -> Fault | None:
        ratio = self._ratio(yours, right)
        if ratio == -1:
            return Fault("sign", say("It is right apart from its overall sign."), (yours,))
        if ratio is not None and ratio.is_number and ratio != 0 and not right.is_number:
            text = say("It is right apart from a number that multiplies all of it.")
            return Fault("factor", text, (yours,))
        if ratio is not None and not right.is_number and self._ratio(yours, inverted(right)) == 1:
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
                text = say(f"What is inside is right. Look again at the {part}.")
                return Fault("outside", text, (yours,))
            if yours.args[1:] == right.args[1:] and (yours.args[0].is_Add or not yours.is_Pow):
                inner = [right.args[0]]
                if isinstance(right, Pow) and right.exp == 2:  # A square hides its bracket's sign.
                    turned = added([negated(term) for term in _terms(right.base)])
                    inner = [min(right.base, turned, key=lambda b: self._distance(yours.base, b))]
                fault = self.fault(yours.args[0], inner)
                place = "bracket" if isinstance(yours, Pow | Abs) else "sum"
                return fault and fault.after(f"Look inside the {place}.")
        if right.is_Pow and right.exp == 2 and self._ratio(yours, right.base) in (1, -1):
            text = say("You have the right quantity, but it has not been squared.")
            return Fault("outside", text, (yours,))
        if yours.is_Pow and yours.exp == 2 and self._ratio(yours.base, right) in (1, -1):
            text = say("You have squared it, and this quantity is not a square.")
            return Fault("outside", text, (yours,))
        return None

    def _distance(self, yours: Expr, right: Expr) -> int:
        return min(sum(map(len, self._unmatched(_terms(yours), t))) for t in self._layouts(right))

    def _layouts(self, line: Expr) -> list[list[Expr]]:
        """A right line's terms: as written, with its brackets opened, and collected."""
        layouts = [_terms(line), _opened(line), _terms(self._collected(line))]
        return [
            list(terms) for terms in dict.fromkeys(map(tuple, layouts)) if len(terms) <= _MOST_TERMS
        ]

    def _collected(self, formula: Expr) -> Expr:
        """The formula multiplied out. Names such as var_x stay, unless it has a sum."""
        keep = MEAN_NAMES | (frozenset() if formula.has(Sum, Mean) else FOLDED)
        form = NormalForm(self.given, keep=keep, notation=self.notation)
        value = form.roots.reduced(form.value(formula))
        if len(value.top) > _MOST_TERMS or len(value.bottom) > 1:
            return formula
        bottom = form.expression(value.bottom)
        return Add(*(term / bottom for term in Add.make_args(form.expression(value.top))))

    def _unmatched(
        self, mine: Iterable[Expr], theirs: Iterable[Expr]
    ) -> tuple[list[Expr], list[Expr]]:
        """What is left of each list once equal pieces are paired off."""
        wrong, lacking = [], list(theirs)
        for piece in mine:
            twin = next((k for k, other in enumerate(lacking) if self._same(piece, other)), None)
            if twin is None:
                wrong.append(piece)
            else:
                del lacking[twin]
        return wrong, lacking

    def _by_terms(
        self, mine: list[Expr], layouts: list[list[Expr]], shown: dict[Expr, Expr] | None = None
    ) -> Fault | None:
        pairings = [self._unmatched(mine, terms) for terms in layouts]
        near = [pair for pair in pairings if len(pair[0]) <= 1]
        near = [(wrong, lacking) for wrong, lacking in near if len(wrong) < len(mine)]
        near = [(wrong, lacking) for wrong, lacking in near if len(lacking) <= 1 or not wrong]
        if not near or len(mine) > _MOST_TERMS:
            return None
        wrong, lacking = min(near, key=lambda pair: (len(pair[0]), -len(pair[0]) * len(pair[1])))
        shown = shown or {}
        if not wrong:
            return self._missing(lacking) if lacking else None
        term = wrong[0]
        # Like terms can make up for each other, so no one of them can be singled out.
        suspects = [t for t in mine if any(t is w[0] for w, _ in near if w) or self._alike(t, term)]
        if len(suspects) > 1:
            pieces = tuple(shown.get(suspect, suspect) for suspect in suspects)
            listing = " and ".join(["<>"] * len(pieces))
            return Fault("term", self._say(f"Look again at {listing} together.", *pieces), pieces)
        if any(all(term is not other for other in unpaired) for unpaired, _ in pairings):
            return None  # It stands in some right line.
        good = len(mine) - 1
        opening = f"Of your {len(mine)} terms, {good} {'is' if good == 1 else 'are'} right."
        return self._wrong_term(term, lacking, shown.get(term, term)).after(opening)

    def _alike(self, term: Expr, other: Expr) -> bool:
        ratio = self._ratio(term, other)
        return ratio is not None and bool(ratio.is_number)

    def _missing(self, lacking: list[Expr]) -> Fault:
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
        if self._ratio(term, wanted) == -1:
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
        mine, theirs = _factors(yours), _factors(right)
        turned = [negated(f) if k == 0 else f for k, f in enumerate(theirs)]
        wrong, lacking = min((self._unmatched(mine, t) for t in (theirs, turned)), key=_size)
        if (
            len(wrong) > 1
            or len(lacking) > 1
            or not any(not f.is_number and all(f is not w for w in wrong) for f in mine)
        ):
            return self._by_halves(yours, right)
        if not wrong:
            return Fault("factor", say("What you have belongs there, but a factor is missing."))
        pair = [f.base if _is_divisor(f) else f for f in (*wrong, *lacking)]
        is_in_place = lacking and _is_divisor(wrong[0]) == _is_divisor(lacking[0])
        if is_in_place and pair[0].has(Add) and (fault := self.fault(pair[0], [pair[1]])):
            return fault.after(self._say("All is right except <>.", pair[0]))
        return Fault("factor", self._say("Look again at the factor <>.", pair[0]), (pair[0],))

    def _by_halves(self, yours: Expr, right: Expr) -> Fault | None:
        """A fraction whose top or bottom is right, perhaps with both halves scaled."""
        mine, theirs = _halves(yours), _halves(right)
        for same, names in ((1, ("bottom", "top")), (0, ("top", "bottom"))):
            scale = self._ratio(mine[same], theirs[same])
            if scale is None or mine[same].is_number or free_names(scale) - {"n"} or scale.has(Add):
                continue
            wanted = added([scale * term for term in _terms(theirs[1 - same])])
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
        lacking = (
            free_names(self._collected(right))
            - free_names(yours)
            - free_names(self._collected(yours))
        )
        for name in (name for name in self.notation.all_unknowns if name in lacking):
            text = "The answer changes when <> does, and yours has no <> in it."
            return Fault("missing-letter", self._say(text, *[self.notation[name]] * 2))
        return None

    def _unknowns(self, term: Expr) -> Expr:
        """The part of a term that is a power of the unknowns."""
        names = self.notation.all_unknowns
        factors = Mul.make_args(Mul(*_factors(term)))
        return arranged(Mul(*(f for f in factors if str(f.as_base_exp()[0]) in names)))


def _size(pair: tuple[list[Expr], list[Expr]]) -> int:
    return len(pair[0]) + len(pair[1])


def _terms(formula: Expr) -> list[Expr]:
    """The terms as written, less any that is only a 0."""
    if formula.is_Add:
        return [term for part in formula.args for term in _terms(part)]
    return [] if formula == 0 else [formula]


def _is_divisor(factor: Expr) -> bool:
    return bool(factor.is_Pow and factor.exp == -1)


def _factors(formula: Expr) -> list[Expr]:
    """The factors as written, the sign and any number first, and each divisor as a power -1."""
    parts = Product.of(formula, as_written=True)
    above = [f for part in (*parts.top, *parts.after) for f in Mul.make_args(part)]
    below = [inverted(f) for part in parts.bottom for f in Mul.make_args(part)]
    number = Mul(-1 if parts.minus else 1, *(f for f in (*above, *below) if f.is_number))
    return [number, *(f for f in (*above, *below) if not f.is_number)]


def _halves(formula: Expr) -> tuple[Expr, Expr]:
    factors = [factor for factor in _factors(formula) if factor != 1]
    top = multiplied([f for f in factors if not _is_divisor(f)])
    return top, multiplied([f.base for f in factors if _is_divisor(f)])


def _distributed(formula: Expr) -> list[tuple[Expr, Expr]]:
    """Each term inside a lone bracket or sum: with all that acts on it, and as it was written."""
    if formula.is_Add:
        return [pair for term in _terms(formula) for pair in _distributed(term)]
    if isinstance(formula, Sum | Mean) and formula.args[0].has(Add):
        inside = _distributed(formula.args[0])
        return [(rebuilt(formula, [term, *formula.args[1:]]), shown) for term, shown in inside]
    opening = [f for f in formula.args if len(_distributed(f)) > 1] if formula.is_Mul else []
    if len(opening) != 1:
        return [(formula, formula)]
    others = [factor for factor in formula.args if factor is not opening[0]]
    return [(multiplied([*others, term]), shown) for term, shown in _distributed(opening[0])]


def _opened(formula: Expr) -> list[Expr]:
    """The terms with every bracket and sum opened, and like terms not yet collected."""
    if formula.is_Add:
        terms = [term for part in formula.args for term in _opened(part)]
    elif isinstance(formula, Sum) and len(formula.limits) == 1:
        terms = [summed(term, formula.limits[0]) for term in _opened(formula.function)]
    elif isinstance(formula, Mean):
        terms = [Mean(term) for term in _opened(formula.args[0])]
    elif formula.is_Pow and formula.exp == 2 and formula.base.is_Add:
        parts = _opened(formula.base)
        pairs = [(p, q) for k, p in enumerate(parts) for q in parts[k:]]
        terms = [multiplied([S(1 + (p is not q)), p, q]) for p, q in pairs]
    elif formula.is_Mul:
        terms = [S.One]
        for parts in map(_opened, formula.args):
            terms = [multiplied([p, q]) for p in terms[: _MOST_TERMS + 1] for q in parts]
    else:
        terms = [formula]
    return terms[: _MOST_TERMS + 1]
