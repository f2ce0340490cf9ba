"""Turns the grammar's tree into sympy, with nothing worked out and nothing reordered."""

from collections.abc import Callable, Sequence
from typing import Any, NoReturn

import sympy
from lark import Token, Tree
from sympy import Derivative, Expr, Indexed, IndexedBase, Mul, S, Sum, Symbol

from lesson_utils.algebra import notation as course
from lesson_utils.algebra.calls import arguments, called
from lesson_utils.algebra.limits import MAX_DEPTH, TooLargeError, refuse_if_too_many_bits
from lesson_utils.algebra.nodes import (
    added,
    barred,
    decimal,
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
    chains_in,
    first_token,
    holds_equations,
    is_rule,
    is_summing,
    lone_atom,
    only_product,
    split_at_sign,
    starts_with_factor,
    starts_with_partial,
    varies,
)
from lesson_utils.algebra.tokens import ReadError, Scanner
from lesson_utils.algebra.trees import free_names

#: The sides of a = b = c. A left side that only labels the answer, such as "slope", is None.
Chain = tuple[Expr | None, ...]

ONLY_ONE = "That is a list of several things. Give only the one that is asked for."
_NOT_PYTHON = "This cell reads maths, not Python. Run that in a new cell, and type the result."
_OVER_THE_LINE = "Put brackets round the whole bottom of the fraction, or round the fraction."
_SQUARE_OF_A_SUM = "Write `sum((...)^2)` to square each term, or `(sum(...))^2` to square the sum."
_DERIVATIVE = "Write a derivative as `∂SSE/∂m` or `partial(SSE, m)`."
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
                left = self._label(first) if rest else self.sum(first)
                found.append((left, *map(self.sum, rest)))
        return found

    def _label(self, side: Node) -> Expr | None:
        """A left side, or None if it cannot be read and has no arithmetic in it."""
        try:
            return self.sum(side)
        except ReadError:
            self.indices.clear()
            tokens = side.scan_values(lambda _: True)
            if any(token.type in ("SIGN", "POWER") or is_summing(token) for token in tokens):
                raise
            return None

    def sum(self, node: Node) -> Expr:
        terms, minuses = [], 0
        for part in node.children:
            if isinstance(part, Token):
                minuses += part.value == "-"
                continue
            term = self._product(self._items(part))
            if minuses > 9:
                self.fail(part, "There are too many signs before this.")
            for _ in range(minuses):
                term = negated(term)
            terms.append(term)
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
                    self.fail(atom, _DERIVATIVE)
                stroke = Token("OPERATOR", "/", atom.children[0].start_pos)
                items += [*top.children, stroke, *bottom.children]
            else:
                items.append(item)
        return items

    def _product(self, items: list[Node]) -> Expr:
        factors: list[Expr] = []
        has_just_divided = False
        while items:
            divides = False
            if isinstance(items[0], Token) and items[0].type == "OPERATOR":
                operator, *items = items
                divides = operator.value == "/"
            signs = 0
            while items and isinstance(items[0], Token):
                signs, items = signs + (items[0].value == "-"), items[1:]
            if not items:
                self.fail(operator, "Something is missing after this.")
            factor, items = self._next_factor(items)
            may_join = divides and starts_with_factor(items) and not is_summing(items[0])
            if may_join and self._joins_the_divisor(items[0], factors, factor):
                joined, items = split_at_sign(items)
                factor = multiplied([factor, *Mul.make_args(self._product(joined))])
            factor = negated(factor) if signs % 2 else factor
            if divides and has_just_divided:  # a/b/c is the fraction a/b over c.
                factors = [multiplied(factors)]
            has_just_divided = divides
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
        if isinstance(atom, Token) and atom.type == "SIGMA":
            return self._sigma(atom, self._limits(atom, trailers), rest)
        if isinstance(atom, Token) and atom.type == "PARTIAL":
            return self._derivative(atom, rest)
        if is_rule(atom, "call") and self._is_paper_sum(head, rest):
            bracket = Tree("factor", [atom.children[1], *trailers])
            return self._sigma(atom, None, [bracket, *rest])
        return self._factor(atom, trailers), rest

    def _is_paper_sum(self, head: Node, rest: list[Node]) -> bool:
        """Whether sum(...) stands for Σ(...), which covers a power or bracket that follows it."""
        call, *trailers = head.children
        function, argument = call.children
        if function.value != "sum" or len(chains_in(argument)) != 1:
            return False
        place = function.start_pos
        if starts_with_factor(rest) and not self.indices and varies(rest[0]):
            return self.choices.usual(place, _REST_OF_A_SUM)
        is_spaced = self.scanner.text[function.end_pos] == " "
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
            elif is_rule(trailer, "subscript") and holds_equations(end):
                name, *_, start = chains_in(end)[0].children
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
        """The sum that a Σ makes of the items after it, and those that it does not cover."""
        if not rest or first_token(rest[0]).value == "/":
            self.fail(sigma, "Write what is summed after this sign, as in `sum(x_i)`.")
        end = _reach_of_sigma(rest, has_limits=bool(limits))
        return self.summed(lambda: self._product(rest[:end]), limits), rest[end:]

    def summed(self, build: Callable[[], Expr], limits: Sequence[Expr] | None) -> Sum:
        """The sum of the term that ``build`` makes. With no limits, it runs over every point."""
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
        above, from_stroke = split_at_sign(rest)
        rest = from_stroke[1:]
        variables: list[Expr | None] = []
        while (
            len(rest) > 1 and first_token(rest[0]).type == "PARTIAL" and is_rule(rest[1], "factor")
        ):
            atom, *trailers = rest[1].children
            base, times = self._factor(atom, trailers).as_base_exp()
            variables += [base] * int(times) if times in (1, 2, 3, 4) else [None]
            rest = rest[2:]
        if not variables or not (above or starts_with_factor(rest)):
            self.fail(partial, _DERIVATIVE)
        derivative = self.differentiated(partial, self._product(above or rest), variables)
        return derivative, rest if above else []

    def differentiated(self, node: Node, function: Expr, variables: Sequence[Any]) -> Expr:
        are_letters = all(isinstance(variable, Symbol | Indexed) for variable in variables)
        if not (are_letters and 0 < len(variables) <= 4):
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
                tower = [self._percentage(trailer, self._power(tower))]
            else:
                tower = [self.accented(trailer, trailer.value, self._power(tower))]
        return self._power(tower)

    def _percentage(self, sign: Token, number: Expr) -> Expr:
        """49% is 0.49. Its second reading is 49, for a question that asks how many per cent."""
        # 0.75% for a fraction of 0.75 is a mistake, so a small number has no second reading.
        may_be_unit = self.scanner.arithmetic and number.is_Number and number > 1
        if may_be_unit and not self.choices.usual(sign.start_pos or 0):
            return number
        return multiplied([number, inverted(S(100))])

    def _power(self, tower: Sequence[Any]) -> Expr:
        base, *exponents = tower
        if not exponents:
            return self._entry(base)
        # e^2 is the square of a residual, but e^m and e^0.4 are powers of Euler's number.
        if base == course.resid and (self.scanner.arithmetic or not exponents[0].is_Integer):
            return sympy.exp(self._power(exponents), evaluate=False)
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
        letter = value.base if isinstance(value, Indexed) else value
        hatted = self.notation.symbols.get(f"{getattr(letter, 'name', '')}_hat")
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
        chain, *after_comma = items.children
        side, *after_equals = chain.children
        if after_comma:
            self.fail(after_comma[0], ONLY_ONE)
        if after_equals:
            self.fail(after_equals[0], "Close the bracket before the `=`.")
        inside = self.sum(side)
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
        if len(token.value) <= 2 and self.scanner.arithmetic:
            advice += " This asks for a number."
        elif len(token.value) <= 2:
            advice += " Use the letters that the question lists."
        elif nearest := self.scanner.vocabulary.nearest(token.value):
            advice += f" Did you mean `{nearest}`?"
        elif self.scanner.text[token.end_pos :].startswith(("(", ".")):
            advice = _NOT_PYTHON
        else:
            advice += " To add a remark in words, put `#` in front of it."
        self.fail(token, advice)


def _reach_of_sigma(items: list[Node], has_limits: bool) -> int:
    """How many of the items after a Σ it covers: up to the next sum or a constant divisor."""
    if first_token(items[0]).type == "SIGMA":
        return len(items)
    # A sign may open the term, as in Σ −2x.
    first_factor = next((k for k, item in enumerate(items) if not isinstance(item, Token)), 0)
    for end in range(first_factor + 1, len(items)):
        item, follower = items[end], items[min(end + 1, len(items) - 1)]
        subject = follower if isinstance(item, Token) else item
        is_divisor = first_token(item).value == "/" and first_token(subject).type != "PARTIAL"
        is_inner_sum = has_limits and not isinstance(subject, Token) and len(subject.children) > 1
        if (is_divisor and not varies(subject)) or (is_summing(subject) and not is_inner_sum):
            return end
    return len(items)
