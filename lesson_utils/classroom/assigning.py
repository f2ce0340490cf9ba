"""`least-squares assign`: one handout for the class, and a private key and solution."""

import copy
import hashlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

import nbformat

from lesson_utils.algebra.notation import SYMBOLS
from lesson_utils.algebra.trees import free_names
from lesson_utils.classroom.choosing import Part, choose
from lesson_utils.classroom.key import KEY, KINDS, Assignment, Task, key_text, task_entry, task_from
from lesson_utils.classroom.nbgrader import nbgrader_source
from lesson_utils.classroom.notebooks import assignment_notebook
from lesson_utils.classroom.personal import (
    FEWEST_DATA_SETS,
    count_data_sets,
    personalised,
    recipe_of,
    value_on,
)
from lesson_utils.classroom.sheets import written_number
from lesson_utils.course.building import executed
from lesson_utils.errors import InputError
from lesson_utils.exercises import Choice, Formula, Function, Number, Steps, Written
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.formulas import Algebraic

HANDOUT = "handout.ipynb"
_TRIAL_STUDENTS = 200


def assign(
    words: Sequence[str],
    folder: Path,
    points: Sequence[str] = (),
    feedback: bool = True,
    nbgrader: bool = False,
) -> list[str]:
    """Write an assignment to a folder, and return what to tell the instructor.

    Each of ``points`` is a number for every exercise, or ``id=number`` for one.
    """
    if (folder / HANDOUT).exists() or (folder / KEY).parent.exists():
        raise InputError(f"{folder} already holds an assignment. Choose another --out.")
    parts = choose(words)
    assignment = _assignment(folder.resolve().name, parts, points)
    for key, task in assignment.tasks.items():
        with _about(key):
            _require_sound(task, assignment.id)
    solution = assignment_notebook(assignment, parts, feedback, solved=True)
    if own := [part.lesson.path for part in parts if part.private and part.lesson]:
        executed(copy.deepcopy(solution), own[0].name, own[0].parent)
    notebooks = {
        Path(HANDOUT): assignment_notebook(assignment, parts, feedback),
        KEY.with_name("solution.ipynb"): solution,
    }
    if nbgrader:
        solved = assignment_notebook(assignment, parts, feedback, solved=True, worked=False)
        notebooks[KEY.with_name("nbgrader.ipynb")] = nbgrader_source(assignment, solved)
    files = {path: nbformat.writes(notebook) + "\n" for path, notebook in notebooks.items()}
    (folder / KEY).parent.mkdir(parents=True)
    for path, text in (files | {KEY: key_text(assignment)}).items():
        (folder / path).write_text(text, encoding="utf-8")
    return _news(assignment, parts, folder, list(files))


@contextmanager
def _about(key: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"In the exercise {key}: {error}") from error


def _assignment(name: str, parts: Sequence[Part], points: Sequence[str]) -> Assignment:
    graded = {
        key: (exercise, part.private)
        for part in parts
        for key, exercise in part.exercises.items()
        if not isinstance(exercise, Function)
    }
    if not graded:
        raise InputError("There is nothing to grade. Function exercises are for practice only.")
    worth = _points(points, list(graded))
    tasks = {}
    for key, (exercise, private) in graded.items():
        with _about(key):
            tasks[key] = Task(exercise, worth[key], private, exercise.cell())
    # Only what students see goes into the id, so it gives nothing away, and a key can be mended.
    seen = [
        [key, task.exercise.question(), (recipe := recipe_of(task.exercise)) and asdict(recipe)]
        for key, task in tasks.items()
    ]
    digest = hashlib.sha256(json.dumps([name, seen]).encode()).hexdigest()
    return Assignment(name, f"{re.sub(r'[^A-Za-z0-9]+', '-', name)}-{digest[:12]}", tasks)


def _points(words: Sequence[str], keys: Sequence[str]) -> Mapping[str, float]:
    chosen = {"": 1.0}
    for word in words:
        key, _, number = word.rpartition("=")
        if key and key not in keys:
            raise InputError(f"--points names {key}, but the exercises are {', '.join(keys)}.")
        if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,4})?", number):
            raise InputError(f"Cannot read --points {word}. Write, say, 2 or {keys[0]}=1.5.")
        chosen[key] = float(number)
    return {key: chosen.get(key, chosen[""]) for key in keys}


def _require_sound(task: Task, assignment: str) -> None:
    """Find out now, not on the day of grading, if the stored key would refuse its own answer."""
    if type(task.exercise) not in KINDS.values():
        raise InputError(f"A key cannot hold it. Its kind must be one of {', '.join(KINDS)}.")
    stored = task_from(json.loads(json.dumps(task_entry(task)))).exercise
    if isinstance(stored, Formula):
        offered = {*SYMBOLS, *re.findall(r"\w+", stored.uses)}
        if strange := sorted(free_names(stored.working()[-1]) - offered):
            raise InputError(f"The answer has {strange[0]} in it. Mend that, or list it in uses.")
    if recipe := recipe_of(stored):
        if count_data_sets(recipe) < FEWEST_DATA_SETS:
            raise InputError("Students would share data. Widen its Recipe, or raise n.")
        if task.private:
            _require_defined(stored, assignment)
    if isinstance(stored, Choice | Written):
        return
    stored = personalised(stored, assignment, "")
    if not (feedback := stored.judge(model_answer(stored))).correct:
        raise InputError(f"It refuses its own answer. {feedback}")


def _require_defined(exercise: Exercise, assignment: str) -> None:
    for student in range(_TRIAL_STUDENTS):
        own = personalised(exercise, assignment, str(student), private=True)
        if isinstance(own, Number) and own.data and value_on(own, own.data.exact()) is None:
            raise InputError(f"The answer has no value on this data:\n{own.data}")


def model_answer(exercise: Exercise) -> object:
    """The right answer to an algebraic exercise, as a student would pass it to `check`."""
    if isinstance(exercise, Number):
        return exercise.value()
    assert isinstance(exercise, Algebraic)
    lines = exercise.working()
    return lines[1:] if isinstance(exercise, Steps) else lines[-1]


def _news(
    assignment: Assignment, parts: Sequence[Part], folder: Path, paths: Sequence[Path]
) -> list[str]:
    exercises = [task.exercise for task in assignment.tasks.values()]
    practice = [key for part in parts for key in part.exercises if key not in assignment.tasks]
    kinds = {
        "Each student has their own data in": [e.id for e in exercises if recipe_of(e)],
        "You will mark by hand": [e.id for e in exercises if isinstance(e, Written)],
        "Not graded, since function exercises are for practice only": practice,
    }
    total = written_number(assignment.points)
    return [
        f"{assignment.name}: exercises {len(exercises)}, points {total}.",
        *(f"{words}: {', '.join(keys)}" for words, keys in kinds.items() if keys),
        f"Hand out     {folder / paths[0]}",
        *(f"Keep private {folder / path}" for path in [KEY, *paths[1:]]),
    ]
