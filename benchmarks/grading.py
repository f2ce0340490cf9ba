"""Time `assign` and `grade` as commands, and nbgrader on the same answers.

The assignment is lessons 03 to 05. Each student has their own data, and a third of their algebra is
wrong, by a mutation chosen at random. nbgrader is timed on the first few students only.
"""

import copy
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sympy import sympify

from lesson_utils.classroom.key import read_key
from lesson_utils.exercises import Formula
from lesson_utils.exercises.record import record
from tests.classroom.nbgrader_course import NbgraderCourse
from tests.classroom.students import (
    answer_place,
    answering,
    filled_in,
    grades,
    place_of,
    records,
    zipped,
)
from tests.course.mutants import mutants
from tests.kernel import kernel
from tests.learner import EXERCISES, answer_in

SIZES, FOR_NBGRADER = (200, 2000), 10


def seconds(*words):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "lesson_utils", *words], check=True, capture_output=True)
    return time.perf_counter() - start


def answers_of(assignment, count):
    """Each student's id and answers."""
    source = random.Random(0)
    right = {key: answer_in(EXERCISES[key], solved=True) for key in assignment.tasks}
    wrong = {
        key: [each for each in mutants(sympify(answer)) if "zoo" not in str(each)]
        for key, answer in right.items()
        if isinstance(EXERCISES[key], Formula)
    }
    for student in (f"s{number}" for number in range(count)):
        answers = dict(right)
        for key, task in assignment.tasks.items():
            errs = source.random() < 1 / 3
            if task.exercise.is_personal:
                value = task.for_student(assignment.id, student).value()
                answers[key] = float(value) * (1.3 if errs else 1)
            elif errs and key in wrong:
                answers[key] = source.choice(wrong[key])
        yield student, answers


def answered(template, student, answers):
    """A copy of a notebook, as it would be saved after running these answers."""
    notebook = copy.deepcopy(template)
    notebook.cells[place_of(notebook, "student = ")].source = f"student = {student!r}"
    for key, answer in answers.items():
        cell = notebook.cells[answer_place(notebook, key)]
        cell.source = answering(key, repr(answer))
        for saved in records(notebook, key):
            saved.update(record(key, answer, cell.source), student=student)
    return notebook


def main():
    with tempfile.TemporaryDirectory() as scratch:
        home, rows = Path(scratch), {}
        taken = seconds("assign", "03", "04", "05", "--out", home / "hw1", "--nbgrader")
        print(f"`assign 03 04 05` takes {taken:.1f} s.\n")
        with kernel() as run:
            template = run(filled_in(home / "hw1", "s"))
        everyone = list(answers_of(read_key(home / "hw1"), max(SIZES)))
        for size in SIZES:
            files = {f"{each[0]}.ipynb": answered(template, *each) for each in everyone[:size]}
            download = zipped(home / "class.zip", files)
            rows["`grade`", size] = seconds("grade", home / "hw1", download)

        course = NbgraderCourse(home / "course", home / "hw1")
        for student, answers in everyone[:FOR_NBGRADER]:
            course.submit(student, answered(course.released(), student, answers))
        start = time.perf_counter()
        theirs = course.scores()
        course.run("generate_feedback", "hw1")
        rows["nbgrader", FOR_NBGRADER] = time.perf_counter() - start
        ours = grades(home / "hw1")
        assert theirs == {student: float(ours[student]["score"]) for student in theirs}

    print("| Grader | Submissions | Time (s) | Submissions a second |\n|---|--:|--:|--:|")
    for (grader, size), taken in rows.items():
        print(f"| {grader} | {size:,} | {taken:.1f} | {size / taken:.2f} |")


if __name__ == "__main__":
    main()
