"""Writes a formula as LaTeX, as Python, or as it is typed in an answer cell.

`read` takes each of the three back to the same formula.
"""

import re
from dataclasses import dataclass
from typing import Any

from sympy import Add, Basic, Derivative, Expr, Indexed, Mul, Pow, Rational, S, Sum, Symbol, Tuple
from sympy.printing.latex import LatexPrinter
from sympy.printing.str import StrPrinter

from lesson_utils.algebra.nodes import DecimalFraction, is_negative, multiplied, raised, unbarred
from lesson_utils.algebra.notation import COURSE, LATEX, Bar, Mean, Notation, i, n
from lesson_utils.algebra.ordering import factor_key, ordered_terms

_LATEX = {symbol.name: text for symbol, text in LATEX.items()}
#: The names that are typed as they are printed, and not as Python knows them.
SHORT_NAMES = {"r_xy": "r", "cov_xy": "C", "var_x": "V_x", "var_y": "V_y", "resid": "e"}


def latex(formula: Basic, *, as_written: bool = False, notation: Notation = COURSE) -> str:
    r"""LaTeX for a formula. With ``as_written``, terms and factors stay in the order they have.

    >>> from lesson_utils.algebra import b, m, x_bar, y_bar
    >>> print(latex(-b - m * x_bar + y_bar))
    \bar{y} - m\,\bar{x} - b
    """
    return str(_Latex(as_written, notation).doprint(formula))


def plain(formula: Basic, *, as_written: bool = False, notation: Notation = COURSE) -> str:
    """The formula as plain text, in Python's spelling.

    >>> from lesson_utils.algebra import m, total, x
    >>> plain(m * total(x[i] ** 2))
    'm*total(x[i]**2)'
    """
    return str(_Python(as_written, notation).doprint(formula))


def as_typed(formula: Basic, *, as_written: bool = False, notation: Notation = COURSE) -> str:
    """The formula as plain text, as a learner would type it from paper.

    >>> from lesson_utils.algebra import m, total, x
    >>> as_typed(m * total(x[i] ** 2))
    'm sum(x_i^2)'
    """
    return str(_Typed(as_written, notation).doprint(formula))


def name_in_latex(name: str, notation: Notation) -> str:
    r"""How a name is typeset: as the notation says, or else by its Greek, digits and accent.

    >>> print(name_in_latex("beta_1_hat", COURSE))
    \hat{\beta}_{1}
    """
    if known := notation.latex.get(name) or _LATEX.get(name):
        return known
    # A name is its maker's text, and must not become LaTeX or HTML.
    name = re.sub(r"\W", "?", name)
    name = re.sub(r"^([a-zA-Z]+)(\w*)_(hat|bar)$", r"\1\3\2", name)
    text = str(LatexPrinter().doprint(Symbol(name)))
    # A column's own subscript is wrapped, so that the index can follow it.
    return f"{{{text}}}" if name in notation.columns and re.search(r"[\d_]", name) else text


@dataclass(frozen=True)
class Product:
    """A product as it is printed: a sign, a fraction, and the factors that follow the fraction."""

    minus: bool
    top: list[Expr]
    bottom: list[Expr]
    after: list[Expr]

    @staticmethod
    def of(product: Expr, as_written: bool) -> "Product":
        factors = _factors(product) if as_written else sorted(_factors(product), key=factor_key)
        if minus := bool(factors[0].is_Number and factors[0] < 0):
            factors[:1] = [] if factors[0] == -1 and factors[1:] else [-factors[0]]
        parts = Product(minus, [], [], [])
        for factor in factors:
            if _is_divisor(factor) and parts.after:
                parts.after.append(factor)
            elif _is_divisor(factor):
                divisor = factor.base if factor.exp == -1 else raised(factor.base, -factor.exp)
                parts.bottom.append(divisor)
            elif _is_fraction(factor) and not as_written:
                parts.top.append(Rational(factor.p))
                parts.bottom.append(Rational(factor.q))
            else:
                (parts.after if parts.bottom and as_written else parts.top).append(factor)
        is_scaled_sum = parts.bottom and parts.top and isinstance(parts.top[-1], Sum)
        if is_scaled_sum and not as_written and not any(f.has(Sum) for f in parts.bottom):
            parts.after.append(parts.top.pop())
        # A leading 1 is dropped, except in arithmetic.
        if parts.top[1:] and parts.top[0] is S.One and not (as_written and parts.top[1].is_Number):
            parts.top.pop(0)
        return parts


def _factors(product: Expr) -> list[Expr]:
    """Nested products as one list. A fraction, or a later factor with a sign, stays whole."""
    if not product.is_Mul:
        return [product]
    factors: list[Expr] = []
    for part in product.args:
        is_whole = part.is_Mul and any(map(_is_divisor, part.args))
        factors += [part] if is_whole or (factors and is_negative(part)) else _factors(part)
    return factors


def _is_divisor(factor: Expr) -> bool:
    return bool(factor.is_Pow and factor.exp.is_Number and factor.exp < 0)


def _is_fraction(factor: Expr) -> bool:
    return bool(factor.is_Rational and factor.q != 1 and not isinstance(factor, DecimalFraction))


def _has_division(factor: Expr) -> bool:
    return _is_fraction(factor) or any(map(_is_divisor, Mul.make_args(factor)))


def _starts_with_a_digit(factor: Expr) -> bool:
    if factor.is_Mul or (factor.is_Pow and factor.exp != S.Half):
        return _starts_with_a_digit(factor.args[0])
    return bool(factor.is_Number and factor >= 0)


class _Printer:
    """What the three styles share: the order of terms and factors, and where brackets go."""

    _print: Any

    def __init__(self, as_written: bool, notation: Notation) -> None:
        super().__init__({"order": "none"})  # type: ignore[call-arg]
        self.as_written, self.notation = as_written, notation

    def _brackets(self, formula: Expr) -> str:
        return f"({self._print(formula)})"

    def _print_DecimalFraction(self, number: DecimalFraction) -> str:
        return number.digits()

    def _print_Add(self, expression: Add, order: None = None) -> str:
        terms = expression.args if self.as_written else ordered_terms(expression, self.notation)
        first, *rest = (self._brackets(t) if t.is_Add else self._print(t) for t in terms)
        return " ".join([first, *(f"- {t[1:]}" if t[0] == "-" else f"+ {t}" for t in rest)])

    def _side_by_side(self, factors: list[Expr]) -> str:
        text = ""
        for place, factor in enumerate(factors or [S.One], 1):
            is_open = self._needs_closing(factor, is_last=place >= len(factors))
            is_wrapped = factor.is_Add or is_negative(factor) or is_open
            piece = self._brackets(factor) if is_wrapped else self._print(factor)
            text += (self._times(factor) if text else "") + piece
        return text

    def _needs_closing(self, factor: Expr, is_last: bool) -> bool:
        raise NotImplementedError

    def _times(self, factor: Expr) -> str:
        raise NotImplementedError


class _Latex(_Printer, LatexPrinter):  # type: ignore[misc]
    def _brackets(self, formula: Expr) -> str:
        text = self._print(formula)
        nodes = formula.atoms(Expr)
        if formula.has(Sum, Derivative, Mean) or any(map(self._is_tall, nodes)):
            return rf"\left({text}\right)"
        is_nested = any(part.has(Add) for part in formula.args)
        return rf"\bigl({text}\bigr)" if is_nested else f"({text})"

    def _is_tall(self, node: Expr) -> bool:
        return _is_divisor(node) or _is_fraction(node) or (unbarred(node) or S.One).is_Pow

    def _needs_closing(self, factor: Expr, is_last: bool) -> bool:
        is_open = isinstance(factor, Sum | Derivative | Mean) and not isinstance(factor, Bar)
        return not is_last and (is_open or (factor.is_Mul and factor.has(Sum, Derivative, Mean)))

    def _times(self, factor: Expr) -> str:
        if _starts_with_a_digit(factor):
            return r" \cdot "
        # A thin space keeps two bars from reading as one.
        return r"\," if unbarred(factor.base if factor.is_Pow else factor) else " "

    def _print_Symbol(self, symbol: Symbol, style: str = "plain") -> str:
        return name_in_latex(symbol.name, self.notation)

    def _print_Indexed(self, entry: Indexed) -> str:
        notation = self.notation
        if entry.base.name not in notation.symbols:
            notation = Notation(columns=re.findall(r"^[A-Za-z]\w{0,59}$", entry.base.name, re.A))
        places = ",".join(map(self._print, entry.indices))
        return f"{name_in_latex(entry.base.name, notation)}_{{{places}}}"

    def _print_Float(self, number: Expr) -> str:
        digits, _, power = _decimal(number).partition("e")
        return rf"{digits} \times 10^{{{int(power)}}}" if power else digits

    def _print_Rational(self, number: Rational) -> str:
        size = rf"\frac{{{abs(number.p)}}}{{{number.q}}}" if number.q != 1 else str(abs(number.p))
        return f"-{size}" if number.p < 0 else size

    def _print_Mul(self, product: Expr) -> str:
        parts = Product.of(product, self.as_written)
        if not parts.bottom:
            return "-" * parts.minus + self._side_by_side(parts.top)
        top, bottom = (
            self._print(half[0]) if len(half) == 1 else self._side_by_side(half)
            for half in (parts.top, parts.bottom)
        )
        after = rf"\,{self._side_by_side(parts.after)}" if parts.after else ""
        return "-" * parts.minus + rf"\frac{{{top}}}{{{bottom}}}{after}"

    def _print_Pow(self, power: Pow) -> str:
        base = power.base
        if _is_divisor(power):
            return self._print_Mul(power)
        if power.exp == S.Half:
            return rf"\sqrt{{{self._print(base)}}}"
        if isinstance(base, Symbol | Indexed):
            # Not under a long bar, nor beside a superscript that is part of the name.
            name = name_in_latex(getattr(base, "base", base).name, self.notation)
            is_simple = isinstance(unbarred(base), Indexed | None) and "^" not in name
        else:
            is_simple = base.is_Rational and base >= 0 and not _is_fraction(base)
        shown = self._print(base) if is_simple else self._brackets(base)
        return f"{shown}^{{{self._print(power.exp)}}}"

    def _operand(self, term: Expr) -> str:
        return self._brackets(term) if term.is_Add or is_negative(term) else str(self._print(term))

    def _print_Sum(self, total: Sum) -> str:
        signs = "".join(
            rf"\sum_{{{self._print(index)}={self._print(first)}}}^{{{self._print(last)}}} "
            for index, first, last in reversed(total.limits)
        )
        return signs + self._operand(total.function)

    def _print_Mean(self, mean: Mean) -> str:
        return r"\frac{1}{n}\,\sum_{i=1}^{n} " + self._operand(mean.args[0])

    def _print_Bar(self, mean: Bar) -> str:
        columns = {entry: entry.base.label for entry in mean.atoms(Indexed)}
        factors = sorted(Mul.make_args(mean.args[0]), key=factor_key)
        inside = " ".join(self._print(factor.xreplace(columns)) for factor in factors)
        return rf"\bar{{{inside}}}" if len(inside) == 1 else rf"\overline{{{inside}}}"

    def _print_log(self, node: Expr) -> str:
        # At school, log has base 10.
        name = rf"\log_{{{self._print(node.args[1])}}}" if node.args[1:] else r"\ln"
        return name + self._brackets(node.args[0])

    def _print_expected(self, node: Expr) -> str:
        return rf"\mathrm{{E}}\!\left[{self._print(node.args[0])}\right]"

    def _print_variance(self, node: Expr) -> str:
        return rf"\mathrm{{Var}}\!\left({self._print(node.args[0])}\right)"

    def _print_Derivative(self, derivative: Derivative) -> str:
        order = derivative.derivative_count
        sign = r"\partial" if order == 1 else rf"\partial^{{{order}}}"
        below = r"\,".join(
            rf"\partial {self._print(variable**count)}"
            for variable, count in derivative.variable_count
        )
        function = derivative.expr
        if isinstance(function, Symbol):
            return rf"\frac{{{sign}\,{self._print(function)}}}{{{below}}}"
        shown = self._brackets(function) if function.is_Mul else self._operand(function)
        return rf"\frac{{{sign}}}{{{below}}} {shown}"

    def _print_Tuple(self, parts: Tuple) -> str:
        return r",\qquad ".join(map(self._print, parts))

    _print_list = _print_Tuple

    def _print_dict(self, solution: dict[Expr, Expr]) -> str:
        pairs = sorted(solution.items(), key=lambda pair: factor_key(pair[0]))
        return r",\qquad ".join(f"{self._print(k)} = {self._print(v)}" for k, v in pairs)


def _decimal(number: Expr) -> str:
    """At most twelve figures, and no more than the number has."""
    return f"{float(str(number)):.12g}"


class _Python(_Printer, StrPrinter):  # type: ignore[misc]
    power_sign, sum_name = "**", "total"
    printmethod = None  # Or else a column would print itself.

    def _print_Indexed(self, entry: Indexed) -> str:
        return f"{entry.base.name}[{', '.join(map(self._print, entry.indices))}]"

    def _needs_closing(self, factor: Expr, is_last: bool) -> bool:
        return _has_division(factor)

    def _times(self, factor: Expr) -> str:
        return "*"

    def _print_Float(self, number: Expr) -> str:
        return _decimal(number)

    def _print_Mul(self, product: Expr) -> str:
        parts = Product.of(product, self.as_written)
        text = self._side_by_side(parts.top)
        if parts.bottom:
            bottom = multiplied(parts.bottom)
            text += "/" + (
                self._brackets(bottom) if bottom.is_Mul else self._side_by_side([bottom])
            )
        if parts.after:
            text = f"({text}){self._times(parts.after[0])}{self._side_by_side(parts.after)}"
        return "-" * parts.minus + text

    def _print_Pow(self, power: Pow) -> str:
        if _is_divisor(power):
            return self._print_Mul(power)
        if power.exp == S.Half:
            return f"sqrt({self._print(power.base)})"
        return self.power_sign.join(
            self._brackets(part) if self._is_compound(part) else self._print(part)
            for part in power.args
        )

    def _is_compound(self, part: Expr) -> bool:
        return isinstance(part, Add | Mul | Pow | Sum) or is_negative(part) or _is_fraction(part)

    def _print_Sum(self, total: Sum) -> str:
        if total.limits == (Tuple(i, 1, n),) and total.has(Indexed) == total.function.has(i):
            return f"{self.sum_name}({self._print(total.function)})"
        limits = (f"({', '.join(map(self._print, ends))})" for ends in total.limits)
        return f"Sum({self._print(total.function)}, {', '.join(limits)})"

    def _print_Mean(self, mean: Mean) -> str:
        return f"mean({self._print(mean.args[0])})"

    def _print_Bar(self, mean: Bar) -> str:
        factors = sorted(Mul.make_args(mean.args[0]), key=factor_key)
        powers = [(base.base.name, power) for base, power in (f.as_base_exp() for f in factors)]
        if not all(len(name) == 1 or len(powers) == power == 1 for name, power in powers):
            return self._print_Mean(mean)
        return "".join(name + (str(power) if power > 1 else "") for name, power in powers) + "_bar"

    def _print_Derivative(self, derivative: Derivative) -> str:
        return f"partial({', '.join(map(self._print, [derivative.expr, *derivative.variables]))})"

    def _print_Relational(self, relation: Basic) -> str:
        sign = {"==": "=", "!=": "≠", ">=": "≥"}.get(relation.rel_op, relation.rel_op)
        return f"{self._print(relation.lhs)} {sign} {self._print(relation.rhs)}"

    def _print_Tuple(self, parts: Tuple) -> str:
        return " and ".join(map(self._print, parts))


class _Typed(_Python):
    power_sign, sum_name = "^", "sum"

    def _needs_closing(self, factor: Expr, is_last: bool) -> bool:
        return _has_division(factor) or (isinstance(factor, Sum) and not is_last)

    def _times(self, factor: Expr) -> str:
        return "*" if _starts_with_a_digit(factor) else " "

    def _print_Symbol(self, symbol: Symbol) -> str:
        short = SHORT_NAMES.get(symbol.name, symbol.name)
        return str(symbol.name if short in self.notation.symbols else short)

    def _print_Indexed(self, entry: Indexed) -> str:
        name, index = self._print(entry.base.label), entry.indices[0]
        is_short = index.is_Symbol or (index.is_Integer and index >= 0)
        return f"{name}_{index}" if is_short else f"{name}[{self._print(index)}]"

    def _print_log(self, node: Expr) -> str:
        return f"{'log' if node.args[1:] else 'ln'}({', '.join(map(self._print, node.args))})"

    def _print_expected(self, node: Expr) -> str:
        return f"E[{self._print(node.args[0])}]"

    def _print_variance(self, node: Expr) -> str:
        return f"Var({self._print(node.args[0])})"
