"""Time `compare` and `check` against sympy's `simplify(a - b)`."""

import json
import statistics
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from sympy import simplify, sympify
from sympy.core.cache import clear_cache

from lesson_utils import check, compare
from lesson_utils.exercises import Equation, Formula, Steps
from tests.course.mutants import mutants
from tests.learner import EXERCISES, answer_in, of_kind, typed

IDENTITIES = Path(__file__).parents[1] / "tests" / "algebra" / "identities.json"


def timed(call):
    """One call's milliseconds and result. sympy remembers nothing from the call before."""
    clear_cache()
    start = time.perf_counter()
    result = call()
    return 1000 * (time.perf_counter() - start), result


def simplifies(left, right):
    with suppress(StopIteration):  # What simplify does with a mean inside a sum.
        return simplify(left - right) == 0


def row(task, trials, right=""):
    times = [milliseconds for milliseconds, _ in trials]
    print(
        f"| {task} | {len(times)} | {statistics.median(times):.1f} | {max(times):.0f} | {right} |"
    )


def main():
    print("| Task | Cases | Median (ms) | Slowest (ms) | Right verdicts |\n|---|--:|--:|--:|--:|")
    cases = json.loads(IDENTITIES.read_text(encoding="utf-8"))
    for name, call in ("`simplify(a - b) == 0`", simplifies), ("`compare(a, b)`", compare):
        trials = [timed(partial(call, typed(case["a"]), typed(case["b"]))) for case in cases]
        right = sum(
            bool(found) == case["equal"] for (_, found), case in zip(trials, cases, strict=True)
        )
        row(name, trials, right)
    answers = {key: answer_in(exercise, solved=True) for key, exercise in EXERCISES.items()}
    row("`check`, right answers", [timed(partial(check, *pair)) for pair in answers.items()])
    wrong = [
        timed(partial(check, key, mutant))
        for key in of_kind(Equation, Formula, Steps)
        for mutant in mutants(sympify(answers[key]))
    ]
    row("`check`, spoilt answers, with diagnosis", wrong)


if __name__ == "__main__":
    main()
