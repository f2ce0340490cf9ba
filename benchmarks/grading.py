"""Time `assign` and `grade` as commands, and nbgrader on the same answers.

The assignment is lessons 03 to 05 as written; with --own-algebra, as `assign` sets them by default.
Each student has their own data, and their own habits of spacing and spelling. A third of the
answers have a slip or stop short. nbgrader is timed at two sizes, so that the difference gives its
cost for one more submission, without its start-up.
"""

import copy
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from lesson_utils.classroom.key import read_key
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
from tests.kernel import kernel

SIZE, NBGRADER_SIZES = 200, (1, 3)
#: Each student has each of these habits, or does not.
HABITS = [
    (r" ([-+=]) ", r"\1"),
    (r"(?<=[\w)]) (?=[a-z(])", "*"),
    (r"\^", "**"),
    (r"_i\b", "[i]"),
    (r"_bar", "bar"),
]
SLIPS = [
    (r" - ", " + "),
    (r" \+ ", " - "),
    (r"(?<![\w^.])2 ?(?=[a-z(])", ""),
    (r"\bn (?=[a-z(])", ""),
    (r"\^2", ""),
    (r"x2_bar", "x_bar^2"),
    (r"xy_bar", "x_bar y_bar"),
    (r"\bx_bar", "y_bar"),
    (r"\n.*$", ""),
    (r"(?<![\w^])[1-8]", "9"),
]


def seconds(*words):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "lesson_utils", *words], check=True, capture_output=True)
    return time.perf_counter() - start


def answers_of(assignment, count):
    """Each student's id, and the text of their answers."""
    source = random.Random(0)
    for student in (f"s{number}" for number in range(count)):
        habits, answers = [habit for habit in HABITS if source.random() < 1 / 3], {}
        for key, task in assignment.tasks.items():
            text = task.for_student(assignment.id, student).model_answer()
            if task.exercise.marked_by == "checker":
                slips = [(found, new) for old, new in SLIPS for found in re.finditer(old, text)]
                if slips and source.random() < 1 / 3:
                    found, new = source.choice(slips)
                    text = text[: found.start()] + new + text[found.end() :]
                for old, new in habits:
                    text = re.sub(old, new, text)
            answers[key] = text
        yield student, answers


def answered(template, student, answers):
    """A copy of a notebook, as it would be saved after running these answers."""
    notebook = copy.deepcopy(template)
    notebook.cells[place_of(notebook, "student = ")].source = f"student = {student!r}"
    saved = {each["exercise"]: each for each in records(notebook)}
    for key, text in answers.items():
        cell = notebook.cells[answer_place(notebook, key)]
        cell.source = answering(key, text)
        saved.get(key, {}).update(record(key, text, cell.source), student=student)
    return notebook


def nbgrader_seconds(home, students):
    """The time that nbgrader takes, after checking that it finds the same answers right."""
    course = NbgraderCourse(home / f"course-{len(students)}", home / "hw1")
    for student, answers in students:
        course.submit(student, answered(course.released(), student, answers))
    start = time.perf_counter()
    theirs = course.scores()
    course.run("generate_feedback", "hw1")
    taken, ours = time.perf_counter() - start, grades(home / "hw1")
    for student, answers in students:
        assert theirs[student] == sum(ours[student][key] == "1" for key in answers)
    return taken


def timed_class(home, *options):
    """Assign, answer and grade twice. Returns the students, and the time of each command."""
    taken = [seconds("assign", "03", "04", "05", "--out", home / "hw1", *options)]
    with kernel() as run:
        template = run(filled_in(home / "hw1", "s"))
    everyone = list(answers_of(read_key(home / "hw1"), SIZE))
    files = {f"{each[0]}.ipynb": answered(template, *each) for each in everyone}
    download = zipped(home / "class.zip", files)
    return everyone, taken + [seconds("grade", home / "hw1", download) for _ in range(2)]


def main(own_algebra=False):
    options = [] if own_algebra else ["--as-written", "--nbgrader"]
    with tempfile.TemporaryDirectory() as scratch:
        everyone, (assigning, first, again) = timed_class(Path(scratch), *options)
        different = len({pair for _, answers in everyone for pair in answers.items()})
        print(f"`assign` takes {assigning:.1f} s. The class gives {different:,} different answers.")
        print("\n| Grader | Submissions | Time (s) |\n|---|--:|--:|")
        print(f"| `grade` | {SIZE} | {first:.1f} |\n| `grade`, again | {SIZE} | {again:.1f} |")
        if own_algebra:
            return
        theirs = {k: nbgrader_seconds(Path(scratch), everyone[:k]) for k in NBGRADER_SIZES}
    for size, taken in theirs.items():
        print(f"| nbgrader | {size} | {taken:.1f} |")
    few, more = NBGRADER_SIZES
    each = (theirs[more] - theirs[few]) / (more - few)
    print(f"\nEach further submission costs nbgrader {each:.1f} s, so at {SIZE} submissions")
    print(f"`grade` is {each * SIZE / first:.0f} times as fast.")


if __name__ == "__main__":
    main(own_algebra="--own-algebra" in sys.argv)
