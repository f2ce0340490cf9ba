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

from ..algebra.limits import MAX_DEPTH, MAX_DIGITS, MAX_PARTS
from ..algebra.notation import SYMBOLS
from ..errors import InputError
from .exercise import is_blank
from .reading import unwrapped
from .writing import MAX_LETTERS

MEDIA_TYPE = "application/vnd.least-squares.answer+json"
VERSION = 1

#: The nodes whose parts are all formulas, with the fewest and most parts that each takes.
_OPERATIONS = {
    "Add": (sympy.Add, 2, MAX_PARTS),
    "Mul": (sympy.Mul, 2, MAX_PARTS),
    "Pow": (sympy.Pow, 2, 2),
    "Equality": (sympy.Eq, 2, 2),
    **{name: (getattr(sympy, name), 1, 1) for name in ("Abs", "exp", "log", "sin", "cos")},
}
_LONGEST_NAME = 60


class Unusable:
    """Stands for an answer that no exercise could accept, and that was therefore not kept."""


def record(exercise_id: str, answer: object, cell_source: str) -> dict[str, Any]:
    return {
        "version": VERSION,
        "exercise": exercise_id,
        "answer": encode(answer),
        "cell": fingerprint(cell_source),
    }


def fingerprint(cell_source: str) -> str:
    """A hash of a cell's code that ignores white space, which editors change."""
    return hashlib.sha256("".join(cell_source.split()).encode(errors="replace")).hexdigest()


def encode(answer: object) -> list[Any]:
    """The answer as nested lists. What could not be decoded again becomes ``["Unusable"]``."""
    if is_blank(answer):
        return ["Blank"]
    try:
        # A list of one line of a derivation reads the same as the line itself.
        tree = _encoded(unwrapped(answer), _Budget())
        decode(tree)
    except (InputError, ValueError):
        return ["Unusable"]
    return tree


class _Budget:
    def __init__(self) -> None:
        self.parts = 0

    def spend(self, depth: int) -> None:
        self.parts += 1
        if self.parts > MAX_PARTS or depth > MAX_DEPTH + 2:
            raise InputError("The saved answer is too large or too deeply nested.")


def _encoded(value: Any, budget: _Budget, depth: int = 0) -> list[Any]:
    budget.spend(depth)

    def each(parts: Any) -> list[Any]:
        return [_encoded(part, budget, depth + 1) for part in parts]

    if value is ...:
        return ["Blank"]
    if isinstance(value, str):
        return ["Text", value.encode(errors="replace").decode()]
    if isinstance(value, list | tuple | set | sympy.Tuple):
        return ["List", *each(value)]
    if isinstance(value, sympy.And):
        return ["List", *each(value.args)]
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
    if isinstance(value, sympy.Basic) and type(value).__name__ in _OPERATIONS:
        return [type(value).__name__, *each(value.args)]
    raise InputError("This kind of answer is not kept.")


def decode(tree: object) -> object:
    """The answer that `encode` was given. Anything malformed or oversized raises `InputError`."""
    return _decoded(tree, _Budget(), 0)


def _decoded(tree: Any, budget: _Budget, depth: int) -> Any:
    budget.spend(depth)

    def formulas(trees: list[Any]) -> list[Any]:
        parts = [_decoded(part, budget, depth + 1) for part in trees]
        if not all(isinstance(part, sympy.Expr) for part in parts):
            raise InputError(
                "The saved answer has something other than a formula inside a formula."
            )
        return parts

    match tree:
        case ["Blank"]:
            return ...
        case ["Unusable"]:
            return Unusable()
        case ["Text", str(text)] if len(text) <= MAX_LETTERS:
            return text
        case ["List", *parts]:
            return [_decoded(part, budget, depth + 1) for part in parts]
        case ["Rational", str(top), str(bottom)] if _is_whole(top) and _is_whole(bottom):
            if int(bottom) > 0:
                return sympy.Rational(int(top), int(bottom))
        case ["Float", str(text)] if re.fullmatch(
            r"-?[0-9]{1,20}(\.[0-9]{1,25})?(e[-+][0-9]{1,3})?", text
        ):
            if math.isfinite(float(text)):
                return sympy.Float(float(text))
        case ["Symbol", str(name)] if len(name) <= _LONGEST_NAME:
            ours = SYMBOLS.get(name)
            return ours if isinstance(ours, sympy.Symbol) else sympy.Symbol(name, real=True)
        case ["Indexed", str(name), index] if len(name) <= _LONGEST_NAME:
            return sympy.IndexedBase(sympy.Symbol(name), real=True)[formulas([index])[0]]
        case ["Sum", term, *ends] if ends and len(ends) % 3 == 0 and len(ends) <= 12:
            term, *ends = formulas([term, *ends])
            if all(index.is_Symbol for index in ends[::3]):
                return sympy.Sum(term, *zip(ends[::3], ends[1::3], ends[2::3], strict=True))
        case ["Derivative", function, *variables] if 0 < len(variables) <= 4:
            function, *variables = formulas([function, *variables])
            if all(variable.is_Symbol for variable in variables):
                return sympy.Derivative(function, *variables)
        case [str(name), *parts] if name in _OPERATIONS:
            operation, fewest, most = _OPERATIONS[name]
            if fewest <= len(parts) <= most:
                return operation(*formulas(parts), evaluate=False)
    raise InputError("The saved answer is not in the format that this version reads.")


def _is_whole(text: str) -> bool:
    return bool(re.fullmatch(f"-?[0-9]{{1,{MAX_DIGITS}}}", text))
