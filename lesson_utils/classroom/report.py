"""The class report: which exercises were hard, and which mistakes were commonest."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lesson_utils.classroom.judging import UNANSWERED
from lesson_utils.classroom.key import Assignment
from lesson_utils.classroom.pages import write_page
from lesson_utils.classroom.results import Result

_MISTAKES_SHOWN = 12
#: The names that say little by themselves.
_IN_WORDS = {
    "sign": "a wrong sign",
    "factor": "a wrong or missing factor",
    "term": "one wrong term",
    "equation": "one wrong equation",
    "outside": "a wrong power or limit",
    "form": "not in the form asked for",
}


@dataclass(frozen=True)
class Difficulty:
    """How the class did on one exercise. ``share`` is of the points, among the marked answers."""

    exercise: str
    share: float | None
    unanswered: int
    unmarked: int


def difficulties(assignment: Assignment, results: Sequence[Result]) -> list[Difficulty]:
    """The exercises that carry points, hardest first."""
    found = []
    for key, task in assignment.tasks.items():
        if task.points:
            outcomes = [result.outcomes[key] for result in results if result.outcomes]
            points = [outcome.points for outcome in outcomes if outcome.points is not None]
            share = statistics.fmean(points) / task.points if points else None
            unanswered = sum(outcome.verdict == UNANSWERED for outcome in outcomes)
            found.append(Difficulty(key, share, unanswered, len(outcomes) - len(points)))
    return sorted(found, key=lambda each: (each.share is None, each.share))


def write_report(path: Path, assignment: Assignment, results: Sequence[Result]) -> None:
    scores = [result.score for result in results if result.score is not None]
    mistakes = Counter(
        (_IN_WORDS.get(outcome.mistake, outcome.mistake), key)
        for result in results
        for key, outcome in result.outcomes.items()
        if outcome.mistake
    )
    write_page(
        path,
        "report.html",
        assignment=assignment,
        standings=Counter(result.standing for result in results).most_common(),
        scores=scores and (min(scores), statistics.median(scores), max(scores)),
        difficulties=difficulties(assignment, results),
        mistakes=mistakes.most_common(_MISTAKES_SHOWN),
        to_look_at=[r for r in results if r.entrant.flags or r.standing == "could not be graded"],
    )
