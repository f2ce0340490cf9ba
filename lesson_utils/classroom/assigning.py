"""`least-squares assign`: one handout for the class, and a private key and solution."""

import copy
import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import nbformat

from lesson_utils.classroom.choosing import Part, choose
from lesson_utils.classroom.key import KEY, Assignment, Task, key_text
from lesson_utils.classroom.nbgrader import nbgrader_source
from lesson_utils.classroom.notebooks import assignment_notebook
from lesson_utils.classroom.paper import KEYS, MOST_VERSIONS, PAPERS, for_paper, paper_files
from lesson_utils.classroom.settings import as_seen
from lesson_utils.classroom.sheets import written_number
from lesson_utils.course.authoring import NEEDS_FILES, needs_its_folder
from lesson_utils.course.catalogue import about
from lesson_utils.errors import InputError

HANDOUT = "handout.ipynb"


def assign(
    words: Sequence[str],
    folder: Path,
    points: Sequence[str] = (),
    feedback: bool = True,
    nbgrader: bool = False,
    partial_credit: bool = True,
    as_written: bool = False,
    share_answers: bool = False,
) -> list[str]:
    """Write an assignment to a folder, and return what to tell the instructor.

    Each of ``points`` is a number for every exercise, or ``id=number`` for one. With
    ``share_answers``, the instructor's own exercises give full feedback too.
    """
    _require_unused(folder)
    parts = choose(words, as_written, share_answers)
    assignment = _assignment(folder.resolve().name, parts, points, partial_credit)
    solution = assignment_notebook(assignment, parts, feedback, solved=True)
    notes = []
    if own := [part.lesson for part in parts if part.file and part.lesson]:
        # Students get only the notebook, so see whether it runs without the lesson's folder.
        trial = copy.deepcopy(solution)
        trial.cells[1].source = 'student = "anyone"'
        notes += [NEEDS_FILES] * needs_its_folder(trial, own[0])
    notebooks = {
        Path(HANDOUT): assignment_notebook(assignment, parts, feedback),
        KEY.with_name("solution.ipynb"): solution,
    }
    if nbgrader:
        handout = copy.deepcopy(notebooks[Path(HANDOUT)])
        notebooks[KEY.with_name("nbgrader.ipynb")] = nbgrader_source(assignment, handout)
    files = {path: nbformat.writes(notebook) + "\n" for path, notebook in notebooks.items()}
    (folder / KEY).parent.mkdir(parents=True)
    for path, text in (files | {KEY: key_text(assignment)}).items():
        (folder / path).write_text(text, encoding="utf-8")
    return _news(assignment, parts, feedback) + _whereabouts(folder, list(files)) + notes


def assign_on_paper(
    words: Sequence[str],
    folder: Path,
    count: int,
    points: Sequence[str] = (),
    as_written: bool = False,
) -> list[str]:
    """Write ``count`` versions to print, with their keys. Returns what to tell the instructor."""
    if not 1 <= count <= MOST_VERSIONS:
        raise InputError(f"--paper takes the number of versions, from 1 to {MOST_VERSIONS}.")
    _require_unused(folder)
    chosen = choose(words, as_written)
    parts = [for_paper(part, as_written) for part in chosen]
    if not any(part.exercises for part in parts):
        raise InputError("There is nothing to print, since all of that needs a computer.")
    assignment = _assignment(folder.resolve().name, parts, points, partial_credit=True)
    files = paper_files(assignment, parts, count)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    kinds = {
        "Each version has its own": [
            k for k, t in assignment.tasks.items() if t.exercise.is_personal
        ],
        "Left out, since they need a computer": [
            key for part in chosen for key in part.exercises if key not in assignment.tasks
        ],
    }
    return [
        *_contents(assignment, kinds),
        f"Print from a browser  {folder / PAPERS}",
        f"Keep private          {folder / KEYS}",
    ]


def _require_unused(folder: Path) -> None:
    if any((folder / name).exists() for name in (HANDOUT, KEYS, PAPERS)):
        raise InputError(f"{folder} already holds an assignment. Choose another --out.")


def _assignment(
    name: str, parts: Sequence[Part], points: Sequence[str], partial_credit: bool
) -> Assignment:
    """The assignment that these parts make, after checking that each exercise is sound."""
    graded = {
        key: part
        for part in parts
        for key, exercise in part.exercises.items()
        if exercise.marked_by != "nobody"
    }
    if not graded:
        raise InputError("There is nothing to grade. Function exercises are for practice only.")
    worth = _points([*(f"{k}=0" for part in parts for k in part.practice), *points], list(graded))
    tasks = {}
    for key, part in graded.items():
        exercise, where = part.exercises[key], (part.numbers[key], *part.taught_in(key))
        with about(key):
            exercise.require_sound(key in part.own)
            tasks[key] = Task(exercise, worth[key], key in part.own, exercise.cell(), *where)
    # Only what students see goes into the id, so it gives nothing away, and a key can be mended.
    seen = [[key, as_seen(task.exercise)] for key, task in tasks.items()]
    digest = hashlib.sha256(json.dumps([name, seen]).encode()).hexdigest()
    label = re.sub(r"[^A-Za-z0-9]+", "-", name)
    return Assignment(name, f"{label}-{digest[:12]}", tasks, partial_credit)


def _points(words: Sequence[str], keys: Sequence[str]) -> Mapping[str, float]:
    """Each exercise's points, from words such as "2" for all and "partial-m=3" for one."""
    chosen = {"": 1.0}
    for word in words:
        key, _, number = word.rpartition("=")
        if key and key not in keys:
            raise InputError(f"--points names {key}, but the exercises are {', '.join(keys)}.")
        if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,4})?", number):
            raise InputError(f"Cannot read --points {word}. Write, say, 2 or {keys[0]}=1.5.")
        chosen[key] = float(number)
    return {key: chosen.get(key, chosen[""]) for key in keys}


def _news(assignment: Assignment, parts: Sequence[Part], feedback: bool) -> list[str]:
    shared = {key for part in parts for key in part.shared if feedback}
    own = [
        k for k, t in assignment.tasks.items() if t.private and t.exercise.marked_by == "checker"
    ]
    exercises = [task.exercise for task in assignment.tasks.values()]
    practice = [key for part in parts for key in part.exercises if key not in assignment.tasks]
    kinds = {
        "Each student has their own version of": [e.id for e in exercises if e.is_personal],
        "No points, since everyone has the same and the solution is public (see --as-written)": [
            key
            for part in parts
            for key in part.exercises
            if key in part.practice and not assignment.tasks[key].points
        ],
        "Your answers stay private, so the handout only records": [
            key for key in own if key not in shared
        ],
        "The handout holds the answers to, and gives full feedback on": [
            key for key in own if key in shared
        ],
        "You will mark by hand": [e.id for e in exercises if e.marked_by == "person"],
        "Not graded, since function exercises are for practice only": practice,
    }
    return [
        *_contents(assignment, kinds),
        f"Unfinished working earns {'partial' if assignment.partial_credit else 'no'} credit.",
    ]


def _contents(assignment: Assignment, kinds: Mapping[str, Sequence[str]]) -> list[str]:
    """The totals, and a line for each kind of exercise that the assignment has."""
    total = written_number(assignment.points)
    return [
        f"{assignment.name}: exercises {len(assignment.tasks)}, points {total}.",
        *(f"{words}: {', '.join(keys)}" for words, keys in kinds.items() if keys),
    ]


def _whereabouts(folder: Path, paths: Sequence[Path]) -> list[str]:
    return [
        f"Hand out     {folder / paths[0]}",
        *(f"Keep private {folder / path}" for path in [KEY, *paths[1:]]),
    ]
