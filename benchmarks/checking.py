"""Time `compare` and `check` against sympy's `simplify(a - b)`."""

import _thread
import gc
import json
import random
import statistics
import threading
import time
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from sympy import Add, Mul, expand, simplify
from sympy.core.cache import clear_cache

from lesson_utils import check, compare
from lesson_utils.algebra import b, i, m, mean, n, total, x, y
from lesson_utils.algebra.notation import COURSE
from lesson_utils.algebra.parser import readings
from lesson_utils.course.catalogue import lessons
from lesson_utils.exercises import Equation, Formula
from tests.course.test_mutations import KEYS, mutated
from tests.exact import formula
from tests.learner import EXERCISES, of_kind

IDENTITIES = Path(__file__).parents[1] / "tests" / "algebra" / "identities.json"
SPELLINGS = IDENTITIES.parents[1] / "course" / "spellings.json"


def own_caches():
    cached = (each for each in gc.get_objects() if type(each) is type(cache(int)))
    ours = (each for each in cached if each.__module__.startswith("lesson_utils.algebra"))
    # The grammar and a notation's words are tables, which hold nothing of any formula.
    return [each for each in ours if each.__name__ not in ("_parser", "vocabulary")]


CACHES = own_caches()


def random_identity(source):
    """A sum of a product, and the same multiplied out and split. One in three is wrong."""
    pieces = [x[i], y[i], m * x[i], b, x[i] ** 2, m, x[i] * y[i], 1]

    def bracket():
        return Add(*(source.choice([1, -1, 2]) * piece for piece in source.sample(pieces, 3)))

    term = Mul(bracket(), bracket())
    split = [part.as_independent(x[i], y[i], as_Add=False) for part in expand(term).args]
    equal = source.random() > 1 / 3
    parts = [fixed * total(varying) for fixed, varying in split[0 if equal else 1 :]]
    return (
        (total(term), Add(*parts), equal)
        if source.random() < 0.5
        else (mean(term), Add(*parts) / n, equal)
    )


def timed(call):
    """One call's milliseconds and result. Nothing is remembered from the call before."""
    clear_cache()
    for each in CACHES:
        each.cache_clear()
    start = time.perf_counter()
    result = call()
    return 1000 * (time.perf_counter() - start), result


def simplifies(left, right):
    """Whether simplify finds 0 within five seconds. It can take half a minute."""
    (timer := threading.Timer(5, _thread.interrupt_main)).start()
    try:
        return simplify(left - right) == 0
    except (StopIteration, KeyboardInterrupt):  # The first comes of a mean inside a sum.
        return False
    finally:
        timer.cancel()


def row(task, trials, right=""):
    times = [milliseconds for milliseconds, _ in trials]
    print(
        f"| {task} | {len(times)} | {statistics.median(times):.1f} | {max(times):.0f} | {right} |"
    )


def main():
    print("| Task | Cases | Median (ms) | Slowest (ms) | Right verdicts |\n|---|--:|--:|--:|--:|")
    cases = json.loads(IDENTITIES.read_text(encoding="utf-8"))
    source = random.Random(0)
    sets = {
        "the course's": [(formula(c["a"]), formula(c["b"]), c["equal"]) for c in cases],
        "random": [random_identity(source) for _ in range(30)],
    }
    for kind, pairs in sets.items():
        for name, call in ("`simplify(a - b) == 0`", simplifies), ("`compare(a, b)`", compare):
            trials = [timed(partial(call, left, right)) for left, right, _ in pairs]
            verdicts = zip(trials, pairs, strict=True)
            row(f"{name}, {kind}", trials, sum(bool(t[1]) == pair[2] for t, pair in verdicts))
    spellings = json.loads(SPELLINGS.read_bytes())
    typed = [(EXERCISES[key], text) for key, texts in spellings.items() for text in texts]
    formulas = of_kind(Equation, Formula)
    lines = [text for exercise, text in typed if exercise.id in formulas and "\n" not in text]
    row("`read`, one line", [timed(partial(readings, text, COURSE)) for text in lines[::2]])
    row("`check`, right answers as typed", [judged(*pair) for pair in typed])
    wrong = [(EXERCISES[key], text) for key in KEYS for _, _, text in mutated(key)]
    row("`check`, one term changed, with diagnosis", [judged(*pair) for pair in wrong[::4]])
    families = [family for lesson in lessons() for family in lesson.families.values()]
    made = [timed(partial(family.for_seed, seed)) for family in families for seed in "abc"]
    row("Making a problem", made)


def judged(exercise, text):
    """A copy of the exercise is asked, so that it remembers no verdict."""
    fresh = replace(exercise)
    fresh.judge(exercise.model_answer() + " + 1")
    return timed(partial(check, fresh, text))


if __name__ == "__main__":
    main()
