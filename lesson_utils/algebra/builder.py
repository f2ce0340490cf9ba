"""Turns the grammar's tree into sympy, with nothing worked out and nothing reordered."""

from collections.abc import Sequence
from functools import reduce
from typing import Any, NoReturn

import sympy
from lark import Token, Tree
from sympy import Derivative, Eq, Expr, Indexed, IndexedBase, Mul, S, Sum, Symbol

from lesson_utils.algebra import notation as course
from lesson_utils.algebra.calls import arguments, called
from lesson_utils.algebra.limits import MAX_DEPTH, TooLargeError, refuse_if_too_many_bits
from lesson_utils.algebra.nodes import (
    added,
    barred,
    decimal,
    equation,
    evaluated,
    inverted,
    multiplied,
    negated,
    raised,
    summed,
    unbarred,
)
from lesson_utils.algebra.notation import i, j, n
from lesson_utils.algebra.syntax import (
    Node,
    first_token,
    holds_equations,
    is_rule,
    is_summing,
    lone_atom,
    only_product,
    starts_with_partial,
    varies,
)
from lesson_utils.algebra.tokens import ReadError, Scanner
from lesson_utils.algebra.trees import free_names

#: The sides of a = b = c. A left side that only labels the answer, such as "slope", is None.
Chain = tuple[Expr | None, ...]

_OVER_THE_LINE = "Put brackets round the whole bottom of the fraction, or round the fraction."
_SQUARE_OF_A_SUM = "Write `sum((...)^2)` to square each term, or `(sum(...))^2` to square the sum."
_REST_OF_A_SUM = "Put all that is summed inside the brackets of `sum(...)`."


class Builder:
    """Builds the formulas of one scanned text."""

    def __init__(self, scanner: Scanner) -> None:
        self.scanner, self.choices = scanner, scanner.choices
        self.notation = scanner.vocabulary.notation
        #: The indices of the sums that the walk is inside.
        self.indices: list[Expr] = []

    def fail(self, node: Node, advice: str) -> NoReturn:
        self.scanner.fail(first_token(node), advice)

    def chains(self, items: Node) -> list[Chain]:
        """The formulas or equations that commas part. Python's lists and `Eq` are opened."""
        found: list[Chain] = []
        for chain in items.children[::2]:
            first, *rest = chain.children[::2]
            lone: Node = lone_atom(first) if not rest else None
            if is_rule(lone, "group") and (holds_equations(lone) or lone.children[0].value == "["):
                found += self.chains(lone.children[1])
            elif is_rule(lone, "call") and lone.children[0].value == "Eq":
                found.append(tuple(map(self.sum, arguments(self, lone, 2))))
            else:
                found.append(
                    (self._label(first) if rest else self.sum(first), *map(self.sum, rest))
                )
        return found

    def _label(self, side: Node) -> Expr | None:
        try:
            return self.sum(side)
        except ReadError:
            self.indices.clear()
            tokens = side.scan_values(
                lambda token: token.type in ("SIGN", "POWER") or is_summing(token)
            )
            if list(tokens):
                raise
            return None

    def sum(self, node: Node) -> Expr:
        terms, minuses = [], 0
        for part in node.children:
            if isinstance(part, Token):
                minuses += part.value == "-"
                continue
            term = self._product(self._items(part))
            terms.append(reduce(lambda term, _: negated(term), range(min(minuses, 9)), term))
            if minuses > 9:
                self.fail(part, "There are too many signs before this.")
            minuses = 0
        return added(terms)

    def _items(self, product: Node) -> list[Node]:
        r"""A product's factors and signs, with \frac{∂}{∂m} laid out as ∂/∂m."""
        items = []
        for item in product.children:
            atom: Node = item.children[0] if is_rule(item, "factor") else None
            if is_rule(atom, "fraction") and starts_with_partial(atom.children[1]):
                top, bottom = (only_product(half) for half in atom.children[1:])
                if top is None or bottom is None:
                    self.fail(atom, "Write a derivative as `∂SSE/∂m` or `partial(SSE, m)`.")
                stroke = Token("OPERATOR", "/", atom.children[0].start_pos)
                items += [*top.children, stroke, *bottom.children]
            else:
                items.append(item)
        return items

    def _product(self, items: list[Node]) -> Expr:
        factors: list[Expr] = []
        while items:
            divides = is_joined = False
            if isinstance(items[0], Token) and items[0].type == "OPERATOR":
                operator, *items = items
                divides = operator.value == "/"
            signs = 0
            while items and isinstance(items[0], Token):
                signs, items = signs + (items[0].value == "-"), items[1:]
            if not items:
                self.fail(operator, "Something is missing after this.")
            factor, items = self._next_factor(items)
            if divides and items and not isinstance(items[0], Token) and not is_summing(items[0]):
                is_joined = self._joins_the_divisor(items[0], factors, factor)
            if is_joined:
                count = next((k for k, item in enumerate(items) if isinstance(item, Token)), None)
                more, items = self._product(items[:count]), items[count:] if count else []
                factor = multiplied([factor, *Mul.make_args(more)])
            factor = negated(factor) if signs % 2 else factor
            factors.append(inverted(factor) if divides else factor)
        return multiplied(factors)

    def _joins_the_divisor(self, follower: Node, top: list[Expr], bottom: Expr) -> bool:
        """In a/2n the n is likelier below the line, and in a/2 n and 1/2n beside it."""
        place = first_token(follower).start_pos or 0
        is_tight = self.scanner.text[place - 1] != " "
        is_fraction = bool(bottom.is_Number and top and top[-1].is_Number)
        if is_fraction and not is_tight:
            return False
        return self.choices.usual(place, _OVER_THE_LINE) == (is_tight and not is_fraction)

    def _next_factor(self, items: list[Node]) -> tuple[Expr, list[Node]]:
        """The next factor, and the items that are left. Σ and ∂ reach over those after them."""
        head, *rest = items
        atom, *trailers = head.children
        if first_token(atom).type == "SIGMA" and isinstance(atom, Token):
            return self._sigma(atom, self._limits(atom, trailers), rest)
        if first_token(atom).type == "PARTIAL" and isinstance(atom, Token):
            return self._derivative(atom, rest)
        if (
            is_rule(atom, "call")
            and atom.children[0].value == "sum"
            and self._is_paper_sum(head, rest)
        ):
            bracket = Tree("factor", [atom.children[1], *trailers])
            return self._sigma(atom, None, [bracket, *rest])
        return self._factor(atom, trailers), rest

    def _is_paper_sum(self, head: Node, rest: list[Node]) -> bool:
        """Whether sum(...) stands for Σ(...), which covers a power or bracket that follows it."""
        call, *trailers = head.children
        place = call.children[0].start_pos
        if not is_rule(call.children[1], "group") or len(call.children[1].children[1].children) > 1:
            return False
        if rest and not isinstance(rest[0], Token) and not self.indices and varies(rest[0]):
            return self.choices.usual(place, _REST_OF_A_SUM)
        is_spaced = self.scanner.text[call.children[0].end_pos] == " "
        return bool(trailers) and self.choices.usual(place, _SQUARE_OF_A_SUM) == is_spaced

    def _limits(self, sigma: Token, trailers: Sequence[Node]) -> tuple[Expr, ...] | None:
        if not trailers:
            return None
        index: Expr = i
        first: Expr = S.One
        last: Expr = n
        for trailer in trailers:
            end: Node = trailer.children[-1] if isinstance(trailer, Tree) else None
            if is_rule(trailer, "power"):
                last = self.value(end)
            elif is_rule(trailer, "subscript") and is_rule(end, "group") and holds_equations(end):
                name, *_, start = end.children[1].children[0].children
                index, first = self.index(lone_atom(name) or name), self.sum(start)
            elif is_rule(trailer, "subscript"):
                index = self.index(end)
            else:
                self.fail(sigma, "Write a sum as `sum(x_i)`.")
        return index, first, last

    def index(self, node: Node) -> Symbol:
        value = node.children[0].value if is_rule(node, "name") else None
        if not isinstance(value, str | Symbol):
            self.fail(node, "The index of a sum is a letter, as in `i`.")
        return Symbol(value, integer=True) if isinstance(value, str) else value

    def _sigma(
        self, sigma: Node, limits: tuple[Expr, ...] | None, rest: list[Node]
    ) -> tuple[Expr, list[Node]]:
        """A sum covers the factors after it, up to the next sum or a constant divisor."""
        # A sign may open the term, as in Σ −2x.
        end = 1 + next((k for k, item in enumerate(rest) if not isinstance(item, Token)), 0)
        while end < len(rest):
            item, follower = rest[end], rest[min(end + 1, len(rest) - 1)]
            subject = follower if isinstance(item, Token) else item
            is_divisor = first_token(item).value == "/" and first_token(subject).type != "PARTIAL"
            is_constant_divisor = is_divisor and not varies(subject)
            has_limits = not isinstance(subject, Token) and len(subject.children) > 1
            if is_constant_divisor or (is_summing(subject) and not (limits and has_limits)):
                break
            end += 1
        if not rest or first_token(rest[0]).value == "/":
            self.fail(sigma, "Write what is summed after this sign, as in `sum(x_i)`.")
        if first_token(rest[0]).type == "SIGMA":
            end = len(rest)
        return self.summed(lambda: self._product(rest[:end]), limits), rest[end:]

    def summed(self, build: Any, limits: Sequence[Expr] | None) -> Sum:
        if len(self.indices) > MAX_DEPTH:
            raise TooLargeError(f"it is nested more than {MAX_DEPTH} deep")
        self.indices.append(limits[0] if limits else i)
        term = build()
        self.indices.pop()
        if limits is None:
            names = free_names(term)
            is_over_j = j.name in names and i.name not in names and j not in self.indices
            limits = (j if is_over_j else i, S.One, n)
        return summed(term, limits)

    def _derivative(self, partial: Token, rest: list[Node]) -> tuple[Expr, list[Node]]:
        """∂SSE/∂m, or ∂/∂m and what follows it."""
        stroke = next((k for k, item in enumerate(rest) if isinstance(item, Token)), len(rest))
        above, rest = rest[:stroke], rest[stroke + 1 :]
        variables: list[Expr | None] = []
        while (
            len(rest) > 1 and first_token(rest[0]).type == "PARTIAL" and is_rule(rest[1], "factor")
        ):
            base, times = self._factor(rest[1].children[0], rest[1].children[1:]).as_base_exp()
            variables += [base] * int(times) if times in (1, 2, 3, 4) else [None]
            rest = rest[2:]
        if not variables or not (above or (rest and not isinstance(rest[0], Token))):
            self.fail(partial, "Write a derivative as `∂SSE/∂m` or `partial(SSE, m)`.")
        derivative = self.differentiated(partial, self._product(above or rest), variables)
        return derivative, rest if above else []

    def differentiated(self, node: Node, function: Expr, variables: Sequence[Any]) -> Expr:
        if not 0 < len(variables) <= 4 or not all(
            isinstance(v, Symbol | Indexed) for v in variables
        ):
            self.fail(node, "Name the letter that varies, as in `partial(SSE, m)`.")
        return Derivative(function, *variables, evaluate=False)

    def _factor(self, atom: Node, trailers: Sequence[Node]) -> Expr:
        """An atom with its powers, which are taken from the right, its index and its accents."""
        if len(trailers) > 8:
            raise TooLargeError("it has a tower of more than 8 powers")
        tower = [self._atom(atom)]
        for trailer in trailers:
            if is_rule(trailer, "power"):
                *signs, exponent = trailer.children[1:]
                is_negated = sum(sign.value == "-" for sign in signs) % 2
                tower.append(negated(self.value(exponent)) if is_negated else self.value(exponent))
            elif is_rule(trailer, "subscript"):
                tower[0] = self._indexed(tower[0], trailer)
            elif trailer.value == "%":
                tower = [multiplied([self._power(tower), inverted(S(100))])]
            else:
                tower = [self.accented(trailer, trailer.value, self._power(tower))]
        return self._power(tower)

    def _power(self, tower: Sequence[Any]) -> Expr:
        base, *exponents = tower
        # e^2 is the square of a residual, but e^m and e^0.4 are powers of Euler's number.
        if (
            base == course.resid
            and exponents
            and (self.scanner.arithmetic or not exponents[0].is_Integer)
        ):
            return sympy.exp(self._power(exponents), evaluate=False)
        if not exponents:
            return self._entry(base)
        power = raised(self._entry(base), self._power(exponents))
        refuse_if_too_many_bits(power)  # At once, before anything can try to work it out.
        return power

    def _entry(self, value: Any) -> Expr:
        """A column with no index stands for its value at the current point."""
        return value[(self.indices or [i])[-1]] if isinstance(value, IndexedBase) else value

    def _indexed(self, column: Any, subscript: Node) -> Expr:
        if not isinstance(column, IndexedBase):
            self.fail(subscript, "Only a column of data takes an index, as in `x_i`.")
        return column[evaluated(self.value(subscript.children[-1]))]

    def accented(self, node: Node, accent: str, value: Expr) -> Expr:
        if accent == "bar":
            return barred(value.xreplace(dict.fromkeys(self.indices[-1:], i)))
        name = f"{getattr(getattr(value, 'base', value), 'name', '')}_hat"
        hatted = self.notation.symbols.get(name)
        if hatted is None or isinstance(hatted, IndexedBase) != isinstance(value, Indexed):
            self.fail(node, "This has no meaning with a hat on it. A prediction is `y_hat`.")
        return hatted[value.indices] if isinstance(value, Indexed) else hatted

    def value(self, atom: Node) -> Expr:
        return self._entry(self._atom(atom))

    def _atom(self, atom: Node) -> Any:
        if isinstance(atom, Token):
            if atom.type != "NUMBER":
                self.fail(atom, "Put brackets round this and what it acts on.")
            return decimal(atom.value)
        if atom.data == "name":
            value = self._name(atom.children[0])
            return self._indexed(value, atom.children[1]) if atom.children[1:] else value
        if atom.data == "fraction":
            top, bottom = map(self.value, atom.children[1:])
            return multiplied([top, inverted(bottom)])
        if atom.data == "call":
            return called(self, atom)
        opener, items, _ = atom.children
        if len(items.children) > 1 or len(items.children[0].children) > 1:
            several = "That is a list of several things. Give only the one that is asked for."
            sign = items.children[1] if items.children[1:] else items.children[0].children[1]
            self.fail(sign, several if items.children[1:] else "Close the bracket before the `=`.")
        inside = self.sum(items.children[0].children[0])
        return sympy.Abs(inside, evaluate=False) if opener.value == "|" else inside

    def _name(self, token: Token) -> Any:
        value: Any = token.value
        if isinstance(value, str):
            bound = [index for index in self.indices if index.name == value]
            return bound[0] if bound else self._unknown_word(token)
        term = unbarred(value)
        # Inside a sum, xy_bar may be meant as x times y_bar.
        if self.indices and term and term.is_Mul and not self.choices.usual(token.start_pos or 0):
            return multiplied([*term.args[:-1], barred(term.args[-1])])
        return value

    def _unknown_word(self, token: Token) -> NoReturn:
        advice = "This name has no meaning here."
        if len(token.value) > 2 and (nearest := self.scanner.vocabulary.nearest(token.value)):
            advice += f" Did you mean `{nearest}`?"
        elif self.scanner.text[token.end_pos :].startswith(("(", ".")) and len(token.value) > 2:
            advice = (
                "This cell reads maths, not Python. Run that in a new cell, and type the result."
            )
        elif len(token.value) > 2:
            advice += " To add a remark in words, put `#` in front of it."
        else:
            advice += " Use the letters that the question lists."
        self.fail(token, advice)


def equations_in(chain: Sequence[Expr]) -> list[Eq]:
    """a = b = c as a = b and b = c."""
    return [equation(*chain[k : k + 2]) for k in range(len(chain) - 1)]
