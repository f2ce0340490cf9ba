"""An exercise as inert JSON with all that it teaches, for a notebook that must stand alone."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.functions import Function, TabulatedFunction
from lesson_utils.exercises.storing import KINDS, restored

_WORDS = ("prompt", "title", "hints", "explanation", "takeaway")


def packed(exercise: Exercise, solution: bool = True) -> dict[str, Any]:
    """An exercise as JSON with its hints and takeaway, and with its ``solution`` if asked.

    >>> from lesson_utils.exercises import Formula
    >>> double = Formula(id="double", prompt="Double $m$.", uses="m", answer="2m", hints="Add.")
    >>> unpacked(packed(double)).hints
    ('Add.',)
    """
    entry = exercise.portable(solution)
    for name in (each.name for each in fields(exercise)):
        value = getattr(exercise, name)
        if isinstance(value, Exercise):
            entry["exercise"][name]["exercise"] |= {k: getattr(value, k) for k in _WORDS}
        elif name in _WORDS or isinstance(value, str):
            entry["exercise"].setdefault(name, value)
    return entry if solution else _without(entry, ["explanation"])


def unpacked(entry: dict[str, Any]) -> Exercise:
    """The reverse of `packed`."""
    return restored(entry, KINDS | {Function.__name__: TabulatedFunction})


def has_same_answer(one: Exercise, other: Exercise) -> bool:
    """Whether two exercises differ in no more than their wording."""
    return _without(packed(one), _WORDS) == _without(packed(other), _WORDS)


def _without(entry: dict[str, Any], names: Sequence[str]) -> dict[str, Any]:
    """An entry with these fields emptied, in it and in any exercise that it holds."""
    parts = {k: _without(v, names) for k, v in entry.items() if isinstance(v, dict)}
    return entry | parts | {name: "" for name in names if name in entry}
