"""The class report: what to teach again, and which submissions to look at."""

import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from lesson_utils.classroom.key import Assignment, Task
from lesson_utils.classroom.outcomes import AWAITING, UNANSWERED, Outcome
from lesson_utils.classroom.pages import page
from lesson_utils.classroom.results import HELD, PERHAPS_LATE, UNGRADED, Result
from lesson_utils.classroom.summary import standings

#: A question is hard if the class earned less than this share of its points.
_HARD = 0.8
_MOST_HARD, _MISTAKES_SHOWN = 6, 2


@dataclass(frozen=True)
class CommonMistake:
    """``summary`` is Markdown, and is empty for one wrong answer that no known slip explains."""

    count: int
    summary: str
    example: Outcome


@dataclass(frozen=True)
class Difficulty:
    """How the class did on one exercise. ``share`` is of the points, among the marked answers."""

    task: Task
    #: As HTML. Where each student has their own, it is that of the first mistake's example.
    question: str
    share: float | None
    unanswered: int
    unmarked: int
    mistakes: list[CommonMistake]


def report(
    assignment: Assignment, results: Sequence[Result], same_prose: Sequence[tuple[str, list[str]]]
) -> bytes:
    """The page. A team's work counts once."""
    scores = [result.score for result in results if result.score is not None]
    graded = {result.work: result.outcomes for result in results if result.outcomes}.values()
    found = [
        _difficulty(task, [outcomes[key] for outcomes in graded])
        for key, task in assignment.tasks.items()
        if task.points
    ]
    found.sort(key=lambda each: (each.share is None, each.share))
    imperfect = [each for each in found if each.share is not None and each.share < 1]
    hard = [each for each in imperfect if (each.share or 0) < _HARD][:_MOST_HARD]
    return page(
        "report.html",
        assignment=assignment,
        standings=standings(results),
        scores=scores and (min(scores), statistics.median(scores), max(scores)),
        difficulties=found,
        hard=hard or imperfect[:3],
        same_prose=same_prose,
        to_look_at=list(filter(_deserves_a_look, results)),
    )


def _deserves_a_look(result: Result) -> bool:
    """Whether anything is unusual about a result. Prose that awaits its mark is not."""
    problems = {outcome.problem for outcome in result.outcomes.values()} - {"", AWAITING}
    return bool(problems or result.flags) or result.standing in (HELD, UNGRADED, PERHAPS_LATE)


def _difficulty(task: Task, outcomes: Sequence[Outcome]) -> Difficulty:
    points = [outcome.points for outcome in outcomes if outcome.points is not None]
    share = statistics.fmean(points) / task.points if points else None
    unanswered = sum(outcome.verdict == UNANSWERED for outcome in outcomes)
    groups = defaultdict(list)
    for outcome in outcomes:
        if outcome.work and outcome.points is not None and outcome.points < task.points:
            unexplained = () if outcome.mistake else (outcome.question, outcome.work)
            groups[outcome.mistake, unexplained].append(outcome)
    mistakes = [
        CommonMistake(len(answers), summary, statistics.mode(answers))
        for (summary, _), answers in groups.items()
        if summary or len(answers) > 1
    ]
    mistakes.sort(key=lambda mistake: (-mistake.count, not mistake.summary))
    unmarked = len(outcomes) - len(points)
    # A second example would answer a question that is not shown.
    mistakes = mistakes[: 1 if task.exercise.is_personal else _MISTAKES_SHOWN]
    examples = [*(each.example for each in mistakes), *chain(*groups.values()), *outcomes]
    question = examples[0].question if examples else ""
    return Difficulty(task, question, share, unanswered, unmarked, mistakes)
