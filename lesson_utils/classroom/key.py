"""An assignment, and its key as inert JSON. docs/formats.md describes the format."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lesson_utils.classroom.personal import seed_for
from lesson_utils.errors import InputError
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.storing import restored

VERSION = 2
KEY = Path("private", "key.json")


@dataclass(frozen=True)
class Task:
    """An exercise as it was set. ``private`` marks the instructor's own."""

    exercise: Exercise
    points: float
    private: bool
    #: The answer's cell as the handout has it, by which an unanswered one is known.
    blank: str
    #: Its number in the handout, and the titles of the lesson and the section that cover it.
    #: Each is empty where it is not known, as in a key of version 1.
    number: str = ""
    lesson: str = ""
    section: str = ""

    def for_student(self, assignment: str, student: str) -> Exercise:
        """The exercise as one student has it, in the assignment with this id."""
        return self.exercise.for_seed(seed_for(assignment, self.exercise, student), self.private)


@dataclass(frozen=True)
class Assignment:
    """``id`` tells this assignment's answers from any other's, and seeds the personal data."""

    name: str
    id: str
    tasks: dict[str, Task]
    #: Whether unfinished working earns its `Feedback.credit`.
    partial_credit: bool = False
    #: The version of the key that it was read from.
    version: int = VERSION

    @property
    def points(self) -> float:
        return sum(task.points for task in self.tasks.values())


def key_text(assignment: Assignment) -> str:
    """The key, one task to a line."""
    head = {"version": VERSION} | {k: v for k, v in vars(assignment).items() if k != "tasks"}
    tasks = ",\n".join(json.dumps(task_entry(task)) for task in assignment.tasks.values())
    return f'{json.dumps(head)[:-1]}, "tasks": [\n{tasks}\n]}}\n'


def read_key(folder: Path) -> Assignment:
    """The assignment that `assign`, of this or any earlier version, wrote to a folder."""
    path = folder / KEY
    if not path.is_file():
        raise InputError(
            f"There is no key at {path}. Name the folder that `assign` wrote first."
            " Papers are marked by hand."
        )
    try:
        key = json.loads(path.read_bytes())
        if key["version"] <= VERSION:
            tasks = {task.exercise.id: task for task in map(task_from, key["tasks"])}
            partial_credit = key.get("partial_credit") is True
            return Assignment(key["name"], key["id"], tasks, partial_credit, key["version"])
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path} is damaged ({error}). Put back a copy of it.") from error
    raise InputError(f"{path} was written by a newer version of the course. Upgrade to grade it.")


def task_entry(task: Task) -> dict[str, Any]:
    """A task as JSON's lists, objects, text and numbers."""
    return vars(task) | task.exercise.stored()


def task_from(entry: dict[str, Any]) -> Task:
    """The reverse of `task_entry`."""
    where = (entry.get(name, "") for name in ("number", "lesson", "section"))
    return Task(restored(entry), float(entry["points"]), entry["private"], entry["blank"], *where)
