"""Typesets formulas as a textbook would: y − mx − b, never −b − mx + y."""

import re
from typing import Any

from sympy import Add, Basic, Derivative, Expr, Indexed, Mul, Pow, Rational, S, Sum, Symbol, Tuple
from sympy.printing.latex import LatexPrinter
from sympy.printing.str import StrPrinter

from lesson_utils.algebra.notation import LATEX, m
from lesson_utils.algebra.trees import free_names

_LATEX = {symbol.name: text for symbol, text in LATEX.items()}
_RANK = {name: rank for rank, name in enumerate(_LATEX)}
#: Which of two terms with the same powers of m and b comes first.
_TERM_ORDER = ["SSE", "var_y", "y2_bar", "xy_bar", "x2_bar", "y", "y_hat", "x", "y_bar", "x_bar"]


def latex(formula: Basic, *, as_written: bool = False) -> str:
    r"""LaTeX for a formula. With ``as_written``, terms and factors stay in the order they have.

    >>> from lesson_utils.algebra import b, m, x_bar, y_bar
    >>> print(latex(-b - m * x_bar + y_bar))
    \bar{y} - m\,\bar{x} - b
    """
    return str(_Latex(as_written).doprint(formula))


def plain(formula: Basic) -> str:
    """The formula as plain text, in the names that a learner types."""
    return str(_Plain().doprint(formula))


def is_negative(term: Expr) -> bool:
    """Whether a term is written with a minus sign in front."""
    first = term.args[0] if term.is_Mul else term
    return is_negative(first) if first.is_Mul else bool(first.is_Number and first < 0)


def ordered_terms(expression: Expr) -> list[Expr]:
    """Data first, then rising powers of m and b, then plain numbers; a minus never leads."""
    terms = sorted(Add.make_args(expression), key=_term_key)
    lead = next((k for k, term in enumerate(terms) if not is_negative(term)), 0)
    if terms[lead].is_Number:
        return [terms[lead], *terms[:lead], *terms[lead + 1 :]]
    return terms[lead:] + terms[:lead]


def with_leading_plus(expression: Expr) -> Expr:
    """The expression or its negative, whichever a textbook would start with a plus."""
    return -expression if is_negative(min(Add.make_args(expression), key=_term_key)) else expression


def _term_key(term: Expr) -> tuple[Any, ...]:
    m_power, b_power = _power_of("m", term), _power_of("b", term)
    degree = m_power + b_power
    names = {symbol.name for symbol in term.atoms(Symbol)}
    if names <= {"m", "b"}:  # With numbers for data, brackets go by their x, then high powers lead.
        bracket = term.as_base_exp()[0] if term.is_Pow else S.Zero
        point = abs(bracket.coeff(m)) if bracket.is_Add and bracket.coeff(m).is_Number else 0
        return (1, not term.has(Add), point, -degree, b_power, str(term))
    rank = min((k for k, name in enumerate(_TERM_ORDER) if name in names), default=99)
    places = sorted(str(entry.indices[0]) for entry in term.atoms(Indexed))
    completed = degree > 0 and any(f.is_Pow and f.base.is_Add for f in Mul.make_args(term))
    return (0, not completed, degree, b_power, rank, places, str(term))


def _power_of(name: str, term: Expr) -> int:
    if name not in free_names(term):
        return 0
    if term.is_Pow and term.exp.is_Integer:
        return _power_of(name, term.base) * int(term.exp)
    powers = [_power_of(name, part) for part in term.args]
    return sum(powers) if term.is_Mul else max(powers, default=1)


def _factor_key(factor: Expr) -> tuple[int, int, str]:
    base = factor.as_base_exp()[0] if factor.is_Pow else factor
    if factor.is_number:
        return (0 if factor.is_Number else 1, 0, "")
    if isinstance(base, Symbol | Indexed):
        name = base.name if isinstance(base, Symbol) else base.base.name
        return (2, _RANK.get(name, 0), str(base))
    return (4 if isinstance(base, Sum) else 3, 0, str(base))


def _factors(product: Expr) -> list[Expr]:
    """Nested products as one list. A negated factor after the first keeps its sign with it."""
    if not product.is_Mul:
        return [product]
    first, *rest = product.args
    later = ([part] if is_negative(part) else _factors(part) for part in rest)
    return [*_factors(first), *(factor for factors in later for factor in factors)]


class _Latex(LatexPrinter):  # type: ignore[misc]
    def __init__(self, as_written: bool) -> None:
        super().__init__({"order": "none"})
        self.as_written = as_written

    def _print_Symbol(self, symbol: Symbol, style: str = "plain") -> str:
        if symbol.name in _LATEX:
            return _LATEX[symbol.name]
        # A name is its maker's text, and must not become LaTeX or HTML.
        return str(super()._print_Symbol(Symbol(re.sub(r"[^\w]", "?", symbol.name))))

    def _print_Indexed(self, entry: Indexed) -> str:
        places = ",".join(map(self._print, entry.indices))
        return f"{self._print(entry.base.label)}_{{{places}}}"

    def _print_Float(self, number: Expr) -> str:
        return re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", _decimal(number))

    def _print_Add(self, expression: Add, order: None = None) -> str:
        terms = expression.args if self.as_written else ordered_terms(expression)
        first, *rest = map(self._print, terms)
        return " ".join([first, *(f"- {t[1:]}" if t[0] == "-" else f"+ {t}" for t in rest)])

    def _print_Rational(self, number: Rational) -> str:
        size = rf"\frac{{{abs(number.p)}}}{{{number.q}}}" if number.q != 1 else str(abs(number.p))
        return f"-{size}" if number.p < 0 else size

    def _print_Mul(self, product: Expr) -> str:
        factors = _factors(product)
        if not self.as_written:
            factors.sort(key=_factor_key)
        minus = "-" * is_negative(factors[0])
        if minus:
            factors[0] = -factors[0]
        top: list[Expr] = []
        bottom: list[Expr] = []
        after: list[Expr] = []
        for factor in factors:
            if factor.is_Pow and factor.exp.is_Number and factor.exp < 0:
                inverse = Pow(factor.base, -factor.exp, evaluate=False)
                bottom.append(factor.base if factor.exp == -1 else inverse)
            elif factor.is_Rational and factor.q != 1 and not self.as_written:
                top.append(Rational(factor.p))
                bottom.append(Rational(factor.q))
            elif bottom and self.as_written:
                after.append(factor)
            else:
                top.append(factor)
        if not bottom:
            is_group = self.as_written and product.args[0] is S.One
            return minus + self._side_by_side(top, alone=not minus and not is_group)
        if not self.as_written and top and isinstance(top[-1], Sum):
            after = [] if any(part.has(Sum) for part in bottom) else [top.pop()]
        fraction = rf"\frac{{{self._side_by_side(top)}}}{{{self._side_by_side(bottom)}}}"
        return minus + fraction + (r"\," + self._side_by_side(after, alone=False) if after else "")

    def _side_by_side(self, factors: list[Expr], alone: bool = True) -> str:
        factors = [factor for factor in factors if factor is not S.One] or [S.One]
        if len(factors) == 1 and alone:
            return str(self._print(factors[0]))
        text = ""
        for place, factor in enumerate(factors, 1):
            piece = self._print(factor)
            open_ended = isinstance(factor, Sum) and place < len(factors)
            if factor.is_Add or open_ended or piece.startswith("-"):
                piece = _bracketed(piece)
            if piece[0].isdigit() and text:
                text += r" \cdot "
            elif text:  # A thin space keeps two bars from reading as one.
                text += r"\," if piece.startswith(("\\bar", "\\overline")) else " "
            text += piece
        return text

    def _print_Pow(self, power: Pow) -> str:
        if power.exp.is_Number and power.exp < 0:
            return self._print_Mul(power)
        base = self._print(power.base)
        if power.exp == S.Half:
            return rf"\sqrt{{{base}}}"
        simple = isinstance(power.base, Symbol | Indexed) or base.isdigit()
        if not simple or "^" in base or "overline" in base:
            base = _bracketed(base)
        return f"{base}^{{{self._print(power.exp)}}}"

    def _print_Sum(self, total: Sum) -> str:
        signs = "".join(
            rf"\sum_{{{self._print(index)}={self._print(first)}}}^{{{self._print(last)}}} "
            for index, first, last in reversed(total.limits)
        )
        term = self._print(total.function)
        return signs + (_bracketed(term) if total.function.is_Add or term[0] == "-" else term)

    def _print_Derivative(self, derivative: Derivative) -> str:
        order = derivative.derivative_count
        sign = r"\partial" if order == 1 else rf"\partial^{{{order}}}"
        below = r"\,".join(
            rf"\partial {self._print(variable**count)}"
            for variable, count in derivative.variable_count
        )
        function = self._print(derivative.expr)
        if isinstance(derivative.expr, Symbol):
            return rf"\frac{{{sign}\,{function}}}{{{below}}}"
        needs_brackets = derivative.expr.is_Add or derivative.expr.is_Mul
        return rf"\frac{{{sign}}}{{{below}}} " + (
            _bracketed(function) if needs_brackets else function
        )

    def _print_Tuple(self, parts: Tuple) -> str:
        return r",\qquad ".join(map(self._print, parts))

    _print_list = _print_Tuple

    def _print_dict(self, solution: dict[Expr, Expr]) -> str:
        pairs = sorted(solution.items(), key=lambda pair: _factor_key(pair[0]))
        return r",\qquad ".join(f"{self._print(k)} = {self._print(v)}" for k, v in pairs)


def _decimal(number: Expr) -> str:
    """At most twelve figures, and no more than the number has."""
    return f"{float(str(number)):.12g}"


def _bracketed(text: str) -> str:
    tall = re.search(r"\\frac|\\sum|\\sqrt|overline\{.\^", text)
    if tall:
        return rf"\left({text}\right)"
    return rf"\bigl({text}\bigr)" if "(" in text else f"({text})"


class _Plain(StrPrinter):  # type: ignore[misc]
    def _as_ordered_terms(self, expression: Add, order: None = None) -> list[Expr]:
        return ordered_terms(expression)

    def _print_Relational(self, relation: Basic) -> str:
        sign = {"==": "=", "!=": "≠", ">=": "≥"}.get(relation.rel_op, relation.rel_op)
        return f"{self._print(relation.lhs)} {sign} {self._print(relation.rhs)}"

    def _print_Tuple(self, parts: Tuple) -> str:
        return " and ".join(map(self._print, parts))

    def _print_Float(self, number: Expr) -> str:
        return _decimal(number)
