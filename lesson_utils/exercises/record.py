"""The record that `check` leaves in its cell's output: the answer as inert, versioned JSON.

Decoding builds only whitelisted nodes and evaluates nothing, so a record can come from anyone.
docs/formats.md describes the format.
"""

import hashlib
import math
import numbers
import re
from decimal import Decimal
from typing import Any

import sympy

from lesson_utils.algebra.limits import MAX_DEPTH, MAX_DIGITS, MAX_PARTS, refuse_if_too_many_bits
from lesson_utils.algebra.nodes import DecimalFraction, decimal, summed
from lesson_utils.algebra.notation import SYMBOLS, Bar, Mean, expected, variance
from lesson_utils.errors import InputError
from lesson_utils.exercises.exercise import is_blank
from lesson_utils.exercises.python_answers import unwrapped
from lesson_utils.exercises.writing import MAX_LETTERS

MEDIA_TYPE = "application/vnd.least-squares.answer+json"
VERSION = 2
#: Version 2 only adds nodes, so one decoder reads both.
READABLE_VERSIONS = (1, 2)
BLANK, UNUSABLE = ["Blank"], ["Unusable"]

#: The nodes whose parts are all formulas, with the fewest and most parts that each takes.
_OPERATIONS = {
    "Add": (sympy.Add, 2, MAX_PARTS),
    "Mul": (sympy.Mul, 2, MAX_PARTS),
    "Pow": (sympy.Pow, 2, 2),
    "Equality": (sympy.Eq, 2, 2),
    **{name: (getattr(sympy, name), 1, 1) for name in ("Abs", "exp", "log", "sin", "cos")},
    **{node.__name__: (node, 1, 1) for node in (Mean, Bar, expected, variance)},
}
_CONSTANTS = {"Pi": sympy.pi, "Exp1": sympy.E}
# A name is typeset as it stands, so it may hold nothing that LaTeX or HTML could act on.
_NAME = re.compile(r"[^\W\d]\w{0,59}")
_WHOLE = re.compile(rf"-?[0-9]{{1,{MAX_DIGITS}}}")
_DECIMAL = re.compile(r"-?[0-9]{1,20}(\.[0-9]{1,25})?(e[-+][0-9]{1,3})?")
_DIGITS = re.compile(rf"-?[0-9]{{1,{MAX_DIGITS}}}\.[0-9]{{1,{MAX_DIGITS}}}")


class Unusable:
    """Stands for an answer that no exercise could accept, and that was therefore not kept."""


def record(exercise_id: str, answer: object, cell_source: str) -> dict[str, Any]:
    """What `check` saves.

    >>> record("fit-by-hand", 1.5, "")["answer"]
    ['Float', '1.5']
    """
    return {
        "version": VERSION,
        "exercise": exercise_id,
        "answer": encode(answer),
        "cell": fingerprint(cell_source),
    }


def fingerprint(cell_source: str) -> str:
    """A hash of a cell's code that ignores white space, which editors change.

    >>> fingerprint("m + b") == fingerprint("m+b ") != fingerprint("m - b")
    True
    """
    return hashlib.sha256("".join(cell_source.split()).encode(errors="replace")).hexdigest()


def encode(answer: object) -> list[Any]:
    """The answer as nested lists. What could not be decoded again becomes ``["Unusable"]``.

    >>> encode(sympy.Symbol("m") ** 2)
    ['Pow', ['Symbol', 'm'], ['Rational', '2', '1']]
    """
    if is_blank(answer):
        return [*BLANK]
    try:
        tree = _encoded(answer, _Budget(), 0)
        decode(tree)
    except (ValueError, TypeError, OverflowError):
        return [*UNUSABLE]
    return tree


def decode(tree: object) -> Any:
    """The answer that `encode` was given. Anything malformed or oversized raises `InputError`.

    >>> decode(["Pow", ["Symbol", "m"], ["Rational", "2", "1"]])
    m**2
    """
    return _decoded(tree, _Budget(), 0)


class _Budget:
    def __init__(self) -> None:
        self.parts = self.letters = 0

    def spend(self, depth: int, text: str = "") -> None:
        self.parts += 1
        self.letters += len(text)
        if self.parts > MAX_PARTS or depth > MAX_DEPTH + 2 or self.letters > MAX_LETTERS:
            raise InputError("The saved answer is too large or too deeply nested.")


def _encoded(value: Any, budget: _Budget, depth: int) -> list[Any]:
    budget.spend(depth)

    def each(parts: Any) -> list[Any]:
        return [_encoded(part, budget, depth + 1) for part in parts]

    value = unwrapped(value) if isinstance(value, dict) else value
    if value is ...:
        return [*BLANK]
    if isinstance(value, str):
        return ["Text", value.encode(errors="replace").decode()]
    if isinstance(value, list | tuple | set | sympy.Tuple):
        return ["List", *each(value)]
    if isinstance(value, sympy.And):
        return ["List", *each(value.args)]
    if isinstance(value, DecimalFraction):
        return ["Decimal", value.digits()]
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        return ["Rational", str(value.numerator), str(value.denominator)]
    if isinstance(value, numbers.Real | Decimal | sympy.Float) and not isinstance(value, bool):
        return ["Float", repr(float(value))]
    if isinstance(value, sympy.Symbol):
        return ["Symbol", value.name]
    if isinstance(value, sympy.Indexed):
        return ["Indexed", value.base.name, *each(value.indices)]
    if isinstance(value, sympy.Sum):
        return ["Sum", *each([value.function, *(end for ends in value.limits for end in ends)])]
    if isinstance(value, sympy.Derivative):
        variables = [v for v, count in value.variable_count for _ in range(min(count, MAX_DEPTH))]
        return ["Derivative", *each([value.expr, *variables])]
    if isinstance(value, sympy.Basic) and type(value).__name__ in _OPERATIONS | _CONSTANTS:
        return [type(value).__name__, *each(value.args)]
    raise InputError("This kind of answer is not kept.")


def _decoded(tree: Any, budget: _Budget, depth: int) -> Any:
    budget.spend(depth)

    def formulas(*trees: Any) -> list[Any]:
        parts = [_decoded(part, budget, depth + 1) for part in trees]
        if not all(isinstance(part, sympy.Expr) for part in parts):
            raise InputError("The saved answer has something other than a formula in a formula.")
        return parts

    match tree:
        case ["Blank"]:
            return ...
        case ["Unusable"]:
            return Unusable()
        case ["Text", str(text)]:
            budget.spend(depth, text)
            return text.encode(errors="replace").decode()
        case ["List", *parts]:
            return [_decoded(part, budget, depth + 1) for part in parts]
        case ["Rational", str(top), str(bottom)] if all(map(_WHOLE.fullmatch, (top, bottom))):
            if int(bottom) > 0:
                return sympy.Rational(int(top), int(bottom))
        case ["Float", str(text)] if _DECIMAL.fullmatch(text) and math.isfinite(float(text)):
            return sympy.Float(float(text))
        case ["Decimal", str(text)] if _DIGITS.fullmatch(text):
            return decimal(text)
        case [str(name)] if name in _CONSTANTS:
            return _CONSTANTS[name]
        case ["Symbol", str(name)] if _NAME.fullmatch(name):
            ours = SYMBOLS.get(name)
            return ours if isinstance(ours, sympy.Symbol) else sympy.Symbol(name)
        case ["Indexed", str(name), index] if _NAME.fullmatch(name):
            return sympy.IndexedBase(name, real=True)[formulas(index)[0]]
        case ["Sum", term, *ends] if len(ends) in (3, 6, 9, 12):
            term, *ends = formulas(term, *ends)
            if all(isinstance(index, sympy.Symbol) for index in ends[::3]):
                for limits in zip(ends[::3], ends[1::3], ends[2::3], strict=True):
                    term = _built(summed, term, limits)
                return term
        case ["Derivative", function, *variables] if 0 < len(variables) <= 4:
            function, *variables = formulas(function, *variables)
            if all(isinstance(v, sympy.Symbol | sympy.Indexed) for v in variables):
                return _built(sympy.Derivative, function, *variables)
        case [str(name), *parts] if name in _OPERATIONS:
            operation, fewest, most = _OPERATIONS[name]
            if fewest <= len(parts) <= most:
                return _built(operation, *formulas(*parts), evaluate=False)
    raise InputError("The saved answer is not in the format that this version reads.")


def _built(operation: Any, *parts: Any, **options: bool) -> sympy.Basic:
    """A node, refused before anything is built on it if sympy could not work it out quickly."""
    try:
        node: sympy.Basic = operation(*parts, **options)
    except (ValueError, TypeError, ArithmeticError) as error:
        raise InputError("The saved answer is not a formula that sympy accepts.") from error
    refuse_if_too_many_bits(node)
    return node
