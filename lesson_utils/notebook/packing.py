"""An exercise as inert JSON with all that it teaches, for a notebook that must stand alone."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any

from lesson_utils.errors import InputError
from lesson_utils.exercises.exercise import Exercise, Mistake
from lesson_utils.exercises.functions import Function
from lesson_utils.exercises.storing import restored

_WORDS = ("prompt", "title", "hints", "explanation", "takeaway")


def packed(exercise: Exercise, solution: bool = True) -> dict[str, Any]:
    """What `stored` gives, with the hints and takeaway, and the words of the ``solution`` if asked.

    >>> from lesson_utils.exercises import Formula
    >>> double = Formula(id="double", prompt="Double $m$.", uses="m", answer="2m", hints="Add.")
    >>> unpacked(packed(double)).hints
    ('Add.',)
    """
    entry = _tabulated(exercise, solution) if isinstance(exercise, Function) else exercise.stored()
    for name in (each.name for each in fields(exercise)):
        value = getattr(exercise, name)
        if isinstance(value, Exercise):
            entry["exercise"][name]["exercise"] |= {k: getattr(value, k) for k in _WORDS}
        elif name in _WORDS or isinstance(value, str):
            entry["exercise"].setdefault(name, value)
    return entry if solution else _without(entry, ["explanation"])


def unpacked(entry: dict[str, Any]) -> Exercise:
    """The reverse of `packed`."""
    if entry["kind"] == Function.__name__:
        return _function(**Function.restored_fields(entry["exercise"]))
    return restored(entry)


def has_same_answer(one: Exercise, other: Exercise) -> bool:
    """Whether two exercises differ in no more than their wording."""
    return _without(packed(one), _WORDS) == _without(packed(other), _WORDS)


def _without(entry: dict[str, Any], names: Sequence[str]) -> dict[str, Any]:
    """An entry with these fields emptied, in it and in any exercise that it holds."""
    parts = {k: _without(v, names) for k, v in entry.items() if isinstance(v, dict)}
    return entry | parts | {name: "" for name in names if name in entry}


def _tabulated(exercise: Function, solution: bool) -> dict[str, Any]:
    """A function travels as its results, since its code may need the rest of its file."""

    def results(function: Callable[..., Any]) -> list[float]:
        return [float(function(*arguments)) for arguments in exercise.inputs]

    try:
        ast.literal_eval(inputs := repr(exercise.inputs))
    except (ValueError, SyntaxError) as error:
        raise InputError(f"The inputs of {exercise.id} must be plain numbers and lists.") from error
    kept = {
        "name": exercise.answer.__name__,
        "inputs": inputs,
        "results": results(exercise.answer),
        "mistakes": [[each.name, results(each.answer), each.message] for each in exercise.mistakes],
        "model": exercise.model_answer() if solution else "",
    }
    return {"kind": Function.__name__, "exercise": kept}


@dataclass(frozen=True, kw_only=True)
class _TabulatedFunction(Function):
    model: str

    def model_answer(self) -> str:
        return self.model


def _function(
    name: str, inputs: str, results: list[float], mistakes: list[Any], **rest: Any
) -> Function:
    cases = ast.literal_eval(inputs)

    def looked_up(values: list[float]) -> Callable[..., float]:
        def function(*arguments: Any) -> float:
            return values[list(map(tuple, cases)).index(arguments)]

        function.__name__ = name
        return function

    known = tuple(Mistake(slug, looked_up(values), message) for slug, values, message in mistakes)
    return _TabulatedFunction(answer=looked_up(results), inputs=cases, mistakes=known, **rest)
