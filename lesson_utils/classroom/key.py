"""An assignment, and its key as inert JSON. docs/formats.md describes the format."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, fields
from fractions import Fraction
from pathlib import Path
from typing import Any

from lesson_utils.algebra.comparison import as_statement
from lesson_utils.algebra.derivations import Line
from lesson_utils.errors import InputError
from lesson_utils.exercises import (
    Choice,
    Equation,
    Formula,
    Mistake,
    Number,
    Option,
    Recipe,
    Steps,
    Written,
)
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.record import UNUSABLE, decode, encode
from lesson_utils.fitting.points import Points

VERSION = 1
KEY = Path("private", "key.json")
KINDS = {kind.__name__: kind for kind in (Choice, Equation, Formula, Number, Steps, Written)}
#: Grading needs none of these, and a feedback page cannot give away what the key does not hold.
_LEFT_OUT = ("hints", "explanation", "takeaway")


@dataclass(frozen=True)
class Task:
    """An exercise as it was set. ``private`` marks the instructor's own."""

    exercise: Exercise
    points: float
    private: bool
    #: The answer's cell as the handout has it, by which an unanswered one is known.
    blank: str


@dataclass(frozen=True)
class Assignment:
    """``id`` tells this assignment's answers from any other's, and seeds the personal data."""

    name: str
    id: str
    tasks: dict[str, Task]

    @property
    def points(self) -> float:
        return sum(task.points for task in self.tasks.values())


def key_text(assignment: Assignment) -> str:
    """The key, one task to a line."""
    head = json.dumps({"version": VERSION, "name": assignment.name, "id": assignment.id})
    tasks = ",\n".join(json.dumps(task_entry(task)) for task in assignment.tasks.values())
    return f'{head[:-1]}, "tasks": [\n{tasks}\n]}}\n'


def read_key(folder: Path) -> Assignment:
    """The assignment that `assign` wrote to a folder."""
    path = folder / KEY
    if not path.is_file():
        raise InputError(f"There is no key at {path}. Name the folder that `assign` wrote first.")
    try:
        key = json.loads(path.read_bytes())
        if key["version"] == VERSION:
            tasks = {task.exercise.id: task for task in map(task_from, key["tasks"])}
            return Assignment(key["name"], key["id"], tasks)
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path} is damaged ({error}). Put back a copy of it.") from error
    raise InputError(f"{path} was written by a newer version of the course. Upgrade to grade it.")


def task_entry(task: Task) -> dict[str, Any]:
    """A task as JSON's lists, objects, text and numbers."""
    exercise = task.exercise
    values = {f.name: getattr(exercise, f.name) for f in fields(exercise)}
    stored = {
        name: _FIELDS.get(name, _PLAIN)[0](value)
        for name, value in values.items()
        if value is not None and name not in _LEFT_OUT
    }
    kind = type(exercise).__name__
    return vars(task) | {"kind": kind, "exercise": stored}


def task_from(entry: dict[str, Any]) -> Task:
    """The reverse of `task_entry`."""
    values = {name: _FIELDS.get(name, _PLAIN)[1](v) for name, v in entry["exercise"].items()}
    exercise = KINDS[entry["kind"]](**values)
    return Task(exercise, float(entry["points"]), entry["private"], entry["blank"])


def _tree(line: object) -> list[Any]:
    statement = Line.of(line).statement
    if (tree := encode(statement)) == UNUSABLE:
        raise InputError(f"A key cannot hold {statement}. Use sums, powers, roots, Abs, exp, log.")
    return tree


def _line(tree: object) -> Line:
    # Never text, which `Line.of` would run as Python.
    return Line(as_statement(decode(tree)), as_written=True)


def _each(convert: Callable[[Any], Any]) -> Callable[[Any], tuple[Any, ...]]:
    return lambda values: tuple(map(convert, values))


def _tuples(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


#: For each field that JSON cannot hold as it is: how to store it, and how to read it back.
_FIELDS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    "answer": (_tree, _line),
    "using": (_tree, _line),
    "steps": (_each(_tree), _each(_line)),
    "options": (_each(asdict), _each(lambda stored: Option(**stored))),
    "personal": (asdict, lambda stored: Recipe(**{k: _tuples(v) for k, v in stored.items()})),
    "mistakes": (
        _each(lambda mistake: [mistake.name, _tree(mistake.answer), mistake.message]),
        _each(lambda stored: Mistake(stored[0], _line(stored[1]), stored[2])),
    ),
    "given": (
        lambda given: [[_tree(name), _tree(value)] for name, value in given.items()],
        lambda stored: {_line(name).statement: _line(value).statement for name, value in stored},
    ),
    "data": (
        lambda points: [[str(x), str(y)] for x, y in points.exact()],
        lambda stored: Points([Fraction(x) for x, _ in stored], [Fraction(y) for _, y in stored]),
    ),
}
_PLAIN = (_tuples, _tuples)
