"""Reasons to hold an answer for a person, though the checker could judge it."""

from lesson_utils.classroom.key import Task
from lesson_utils.classroom.outcomes import STALE, Outcome
from lesson_utils.classroom.work import Work


def doubt(work: Work, task: Task, outcome: Outcome) -> str:
    """Why the checker's points for a work's answer may be unfair, or "" if they stand."""
    key, file = task.exercise.id, work.file
    answer = file.answers[key]
    if not outcome.work:
        return ""
    if task.exercise.is_personal:
        if answer.student != file.student:
            return f"{STALE} {answer.student or 'an empty id'}"
        if work.has_borrowed_id and outcome.points:
            return f"worked for {file.student}, a classmate's id"
        # A right answer shows whose question it was. A wrong one may be right for an earlier id.
        if key in file.untraced and outcome.points == 0:
            return "no outputs, so perhaps worked for another id"
    is_wrong = outcome.points is not None and outcome.points < task.points
    if answer.contested and not answer.time and is_wrong:
        return "two cells answer it differently, and no output shows which came last"
    return ""
