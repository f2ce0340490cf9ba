"""Writes an expression as a ratio of polynomials in n, the means and its other symbols.

If the difference of two expressions comes out as 0 here, they are equal for every n.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from sympy import Abs, Expr, Function, IndexedBase, NumberSymbol, Pow, Rational, Symbol, sign, sqrt

from lesson_utils.algebra.evaluator import Evaluator, Given, UnsupportedError
from lesson_utils.algebra.notation import MEAN_NAMES, NON_NEGATIVE, SYMBOLS, i, n
from lesson_utils.algebra.polynomials import ONE, RING, ZERO, Polynomial, Ratio, Variables, factors
from lesson_utils.algebra.roots import Root, Roots, Sign
from lesson_utils.algebra.sums import Settled, rewritten
from lesson_utils.algebra.trees import free_names


class NormalForm(Evaluator[Ratio]):
    """Evaluates to ratios of polynomials, and notes what the expressions assume."""

    def __init__(
        self,
        given: Given | None = None,
        non_negative: Iterable[Expr] = (),
        keep: frozenset[str] = MEAN_NAMES,
    ) -> None:
        super().__init__(given)
        # These names stay as they are. Once there is data, even a mean has a value.
        self._keep = frozenset() if "n" in self.given else keep.difference(self.given)
        self.variables = Variables()
        self.roots = Roots(self.variables)
        self.divisors: list[Polynomial] = []
        self.radicands: list[Ratio] = []
        self._facts = [*NON_NEGATIVE, *non_negative]
        self._running: list[Symbol] = []

    def expression(self, value: Ratio | Polynomial) -> Expr:
        """The value as an ordinary sympy expression."""
        plain = self.variables.expression(value)
        if self.roots.squares:
            plain = plain.replace(Root, lambda f: sqrt(Abs(f))).replace(Sign, sign)
        return plain.xreplace({k: i for k in plain.atoms(Symbol) if k.name.startswith("#")})

    def nonzero_factors(self) -> list[Polynomial]:
        """The irreducible factors of everything that was divided by."""
        found = [self.value(n).top, self.value(n - 1).top]
        for divisor in self.divisors:
            if divisor not in found and not divisor.is_constant():
                found += [factor for factor, _ in factors(divisor)[1] if factor not in found]
        return found

    def number(self, fraction: Rational) -> Ratio:
        return Ratio(RING.constant(fraction.p), RING.constant(fraction.q))

    def integer(self, value: Ratio) -> int | None:
        if value.bottom.is_one() and value.top.is_constant():
            return int(value.top.coefficient(0)) if value.top else 0
        return None

    def symbol(self, name: str) -> Ratio:
        return self.unknown(name) if name in self._keep else super().symbol(name)

    def unknown(self, name: str) -> Ratio:
        ours = SYMBOLS.get(name)
        return self._variable(ours if isinstance(ours, Symbol) else Symbol(name, real=True))

    def entry(self, name: str, index: Ratio) -> Ratio:
        return self._variable(IndexedBase(name, real=True)[self.variables.expression(index)])

    def reciprocal(self, value: Ratio) -> Ratio:
        value = self.roots.reduced(value)
        if value.top not in self.divisors:
            self.divisors.append(value.top)
        return Ratio.of(value.bottom, value.top)

    def root(self, value: Ratio) -> Ratio:
        self._state_facts()
        signs = self.roots.sign(value)
        # Inside a sum, a root is real only for that sum's indices, so nothing is concluded.
        if not signs.is_one() and not self._running:
            self.roots.domain.append(signs)
            self.radicands.append(value)
        return self.roots.root(value)

    def absolute(self, value: Ratio) -> Ratio:
        self._state_facts()
        return self.roots.absolute(value)

    def other(self, node: Expr, arguments: list[Ratio]) -> Ratio:
        if isinstance(node, Root):
            return self.roots.root(arguments[0])
        if isinstance(node, Sign):
            return Ratio.of(self.roots.sign(arguments[0]))
        if isinstance(node, NumberSymbol):
            return self._variable(node)
        if not isinstance(node, Function | Pow):
            raise UnsupportedError
        return self._variable(node.func(*map(self.variables.expression, arguments), evaluate=False))

    def _compute(self, node: Expr, indices: Mapping[str, Ratio]) -> Ratio:
        if isinstance(node, Settled):
            return self._variable(node.args[0])
        return super()._compute(node, indices)

    def sum(
        self, term: Expr, index: str, first: Ratio, last: Ratio, indices: Mapping[str, Ratio]
    ) -> Ratio:
        """Split the sum into monomials, take the constants out, and name what is left."""
        if self.integer(last - first) is not None:
            return super().sum(term, index, first, last, indices)
        # An index of its own, so that a mean inside the term may use the same letter.
        k = Symbol(f"#{len(self._running)}", real=True)
        self._running.append(k)
        summand = self.roots.reduced(self.value(term, {**indices, index: self._variable(k)}))
        ends = self.variables.expression(first), self.variables.expression(last)
        result = Ratio.of(ZERO)
        for varying, constant in self._separated(summand, k):
            self.spend(100)
            result += constant * self.value(rewritten(varying, k, *ends))
        self._running.pop()
        if ends == (1, n) and term.is_Pow and term.exp.is_even:
            self.roots.non_negative.append(result)
        return result

    def _separated(self, summand: Ratio, k: Symbol) -> list[tuple[Expr, Ratio]]:
        """The summand as pairs: a monomial that varies with k, and its constant multiplier."""
        meanings = self.variables.meanings
        varying = [number for number, e in enumerate(meanings) if k.name in free_names(e)]
        divisor = ONE
        if any(summand.bottom.degrees()[number] for number in varying):
            for factor, power in factors(summand.bottom)[1]:
                if any(factor.degrees()[number] for number in varying):
                    divisor *= factor**power
        self.spend(2 * len(summand.top))
        groups: dict[tuple[int, ...], dict[tuple[int, ...], int]] = defaultdict(dict)
        for powers, size in summand.top.terms():
            moving, fixed = [0] * len(meanings), list(powers)
            for number in varying:
                moving[number], fixed[number] = int(powers[number]), 0
            groups[tuple(moving)][tuple(fixed)] = size
        below, bottom = self.variables.expression(divisor), summand.bottom / divisor
        return [
            (self.variables.monomial(moving) / below, Ratio.of(RING.from_dict(terms), bottom))
            for moving, terms in groups.items()
        ]

    def _variable(self, meaning: Expr) -> Ratio:
        return Ratio.of(self.variables.variable(meaning))

    def _state_facts(self) -> None:
        """Tell the roots what is never negative. Only roots need it, so it waits for the first."""
        facts, self._facts = self._facts, []
        divisors = self.divisors.copy()
        self.roots.non_negative[:0] = [self.value(fact) for fact in facts]
        self.divisors = divisors
