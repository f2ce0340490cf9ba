"""Reads back an exercise that `Exercise.stored` wrote. docs/formats.md describes the format."""

from collections.abc import Mapping
from typing import Any

from lesson_utils.errors import InputError
from lesson_utils.exercises import version_1
from lesson_utils.exercises.choices import Choice
from lesson_utils.exercises.exercise import STORED_VERSION, Exercise
from lesson_utils.exercises.families import Family
from lesson_utils.exercises.formulas import Formula
from lesson_utils.exercises.numbers import Number
from lesson_utils.exercises.steps import Steps
from lesson_utils.exercises.systems import Equation
from lesson_utils.exercises.writing import Written

KINDS: dict[str, type[Exercise]] = {
    kind.__name__: kind for kind in (Choice, Equation, Family, Formula, Number, Steps, Written)
}


def restored(entry: dict[str, Any], kinds: Mapping[str, type[Exercise]] = KINDS) -> Exercise:
    """The exercise in an entry of any version. One from version 1 judges as it did then.

    >>> square = Formula(id="square", prompt="Square $m$.", uses="m", answer="m^2")
    >>> restored(square.stored()).judge("m m").correct
    True
    """
    version = entry.get("version", 1)
    if version not in (1, STORED_VERSION):
        raise InputError("A newer version of the course wrote this exercise. Upgrade to read it.")
    if entry["kind"] not in kinds:
        raise InputError(f"A key cannot hold it. Its kind must be one of {', '.join(kinds)}.")
    kind = kinds[entry["kind"]]
    values = kind.restored_fields(entry["exercise"])
    return kind(**values) if version == STORED_VERSION else version_1.exercise(kind, values)
