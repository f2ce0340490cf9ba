"""Which moves a true step takes: it needs a move if it cannot be proved without it.

A move is withheld by hiding from the prover what it would act on. To withhold "expand", say, each
bracket of (x − x̄)(y − ȳ) is wrapped in a function of which the prover knows nothing.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from sympy import (
    Add,
    Basic,
    Derivative,
    Expr,
    Function,
    Indexed,
    IndexedBase,
    Mul,
    Sum,
    Symbol,
    Tuple,
)

from lesson_utils.algebra.comparison import equality_test, has_proof
from lesson_utils.algebra.derivations import Setting
from lesson_utils.algebra.derivatives import carried_out
from lesson_utils.algebra.evaluator import UnsupportedError
from lesson_utils.algebra.limits import TooLargeError
from lesson_utils.algebra.nodes import equation, rebuilt, summed
from lesson_utils.algebra.normal_form import NormalForm
from lesson_utils.algebra.notation import (
    Bar,
    Mean,
    eps,
    expected,
    n,
    variance,
)
from lesson_utils.algebra.polynomials import factors
from lesson_utils.algebra.trees import free_names, unfolded_to_means
from lesson_utils.errors import InputError

#: Each move, with those that are easy enough to share its step.
MOVES = {
    # Multiply a bracket by a bracket inside a sum.
    "expand": {"split"},
    # Make several sums of one. Taking out a constant is plain algebra.
    "split": {"expand"},
    # Replace a name, such as x_bar or resid, by its meaning, or the other way round.
    "names": {"expand", "split"},
    "differentiate": {"expand", "names"},
    # Work out an expected value or a variance.
    "expectation": {"expand", "split", "names", "given"},
    # Use ``given`` or ``using``.
    "given": {"names"},
}
_hidden = Function("hidden")


def needs(move: str, before: Expr, after: Expr, setting: Setting) -> bool:
    """Whether a true step cannot be made without the move.

    >>> from lesson_utils.algebra import read
    >>> step = read("sum(2x + b)"), read("2 sum(x) + nb"), Setting()
    >>> needs("split", *step), needs("names", *step)
    (True, False)
    """
    return not holds_with(MOVES.keys() - {move}, before, after, setting)


def is_skipped(move: str, before: Expr, after: Expr, setting: Setting) -> bool:
    """Whether a true step needs the move, but buries it among others."""
    allowed = {move, *MOVES[move]}
    if move == "split" and not before.has(Sum):
        allowed.add("names")  # The parts of a mean are means, which may go by their names.
    if not needs(move, before, after, setting) or holds_with(allowed, before, after, setting):
        return False
    # What is given may be about sums of the data alone, as the slope is, so those are left open.
    if move == "given" and not setting.using:
        return not _Prover(allowed, setting, data_sums_are_open=True).holds(before, after)
    return True


def holds_with(allowed: Collection[str], before: Expr, after: Expr, setting: Setting) -> bool:
    """Whether plain algebra and these moves prove two expressions equal."""
    return _Prover(allowed, setting).holds(before, after)


@dataclass(frozen=True)
class _Prover:
    allowed: Collection[str]
    full_setting: Setting
    data_sums_are_open: bool = False

    @cached_property
    def setting(self) -> Setting:
        is_given = "given" in self.allowed
        return self.full_setting if is_given else replace(self.full_setting, given=None, using=())

    @cached_property
    def form(self) -> NormalForm:
        return NormalForm(self.setting.given, notation=self.setting.notation)

    def holds(self, before: Expr, after: Expr) -> bool:
        given, notation = self.setting.given, self.setting.notation
        with suppress(UnsupportedError, ZeroDivisionError, TooLargeError, InputError):
            left, right = self._masked(before), self._masked(after)
            if equality_test(left, given, notation=notation)(right):
                return True
            known = (*self.setting.using, *self.setting.lemmas)
            if facts := [equation(*map(self._masked, fact.args)) for fact in known]:
                return has_proof(Tuple(*facts), Tuple(equation(left, right)), given, notation)
        return False

    def _masked(self, formula: Basic) -> Basic:
        """The formula with everything hidden that a withheld move would act on."""
        if "names" in self.allowed:
            formula = unfolded_to_means(formula, self.setting.notation)
        return _bottom_up(formula, self._masked_node)

    def _masked_node(self, node: Basic) -> Basic:
        if isinstance(node, Symbol | Indexed | Bar):
            return node if "names" in self.allowed else self._renamed(node)
        if isinstance(node, Mean):
            return self._masked_sum(summed(node.args[0])) / n
        if isinstance(node, Sum):
            return self._masked_sum(node)
        if isinstance(node, Derivative):
            if "differentiate" not in self.allowed:
                return _hidden(self._masked(node.expr), *node.variables)
            worked = carried_out(node, self.form.meanings)
            return node if worked is None else _bottom_up(worked, self._masked_node)
        if isinstance(node, expected | variance) and "expectation" not in self.allowed:
            return Function(f"hidden_{node.func.__name__}")(*node.args)
        return node

    def _renamed(self, node: Basic) -> Basic:
        if isinstance(node, Bar):
            return Symbol(f"hidden {node}")
        name = node.base.name if isinstance(node, Indexed) else node.name
        notation = self.setting.notation
        if name not in notation.all_definitions and name not in notation.column_definitions:
            return node
        return IndexedBase(f"{name}'")[node.indices] if node.is_Indexed else Symbol(f"{name}'")

    def _masked_sum(self, total: Sum) -> Expr:
        term, limits = total.function, total.limits
        given_names = map(str, self.setting.given or ())
        is_open = self.data_sums_are_open and free_names(term).isdisjoint(given_names)
        if len(limits) > 1 or is_open:
            return total
        index = limits[0][0].name
        if "expand" not in self.allowed:
            term = _bottom_up(term, lambda node: self._unexpandable(node, index))
        if "split" not in self.allowed:
            term = self._factored(term, index)
        return summed(term, limits[0])

    def _unexpandable(self, node: Basic, index: str) -> Basic:
        """A product of two brackets that vary from point to point, with each of them hidden."""
        brackets = 0
        for factor in Mul.make_args(node) if isinstance(node, Expr) else ():
            base, power = factor.args if factor.is_Pow else (factor, 1)
            if base.has(Add) and index in free_names(base) and not base.is_Function:
                brackets += 2 if power != 1 else 1
        return self._factored(node, index) if brackets > 1 else node

    def _factored(self, term: Expr, index: str) -> Expr:
        """The term in irreducible factors, each hidden if it varies and has several terms."""
        value = self.form.value(term)
        halves = []
        for polynomial in (value.top, value.bottom):
            constant, parts = factors(polynomial)
            product: list[Expr | int] = [constant]
            for factor, power in parts:
                shown = self.form.expression(factor)
                # An expected value must still see the errors.
                is_hidden = len(factor) > 1 and index in free_names(shown) and not shown.has(eps)
                product.append((_hidden(shown) if is_hidden else shown) ** int(power))
            halves.append(Mul(*product))
        return halves[0] / halves[1]


def _bottom_up(node: Basic, change: Callable[[Basic], Basic]) -> Basic:
    """Change the parts and then the whole. A derivative is changed only as a whole."""
    if node.args and not isinstance(node, Indexed | Bar | Derivative):
        node = rebuilt(node, [_bottom_up(part, change) for part in node.args])
    return change(node)
