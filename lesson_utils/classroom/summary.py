"""What `grade` tells the instructor: how the class stands, and what is left for them to do."""

from collections import Counter
from collections.abc import Iterator, Sequence

from lesson_utils.classroom.lateness import LatePolicy
from lesson_utils.classroom.marks import Marks
from lesson_utils.classroom.overrides import Overrides
from lesson_utils.classroom.results import HELD, PERHAPS_LATE, Result
from lesson_utils.classroom.returning import ZIP
from lesson_utils.classroom.submissions import Submission
from lesson_utils.fitting.wording import listed


def standings(results: Sequence[Result]) -> str:
    """How many results have each standing, such as "28 graded, 2 held."."""
    counts = Counter(result.standing for result in results)
    return ", ".join(f"{count} {words}" for words, count in counts.most_common()) + "."


def changes(
    results: Sequence[Result], new: Sequence[Submission], dropped: Sequence[Submission]
) -> Iterator[str]:
    """Which work counts though it is not among the ``new`` files, and which has ceased to."""
    read = {file.digest or file.path for file in new}
    files = [result.work.file for result in results if result.work]
    if kept := sum((file.digest or file.path) not in read for file in files):
        yield f"Kept from earlier runs: {kept}."
    if gone := [file.path for file in dropped if file.answers and file.digest not in read]:
        yield f"Gone from the download, so no longer counted: {listed(gone)}."


def lateness(results: Sequence[Result], policy: LatePolicy, overrides: Overrides) -> Iterator[str]:
    """How much work was late, and how to settle any for which that is not known."""
    if (late := sum(bool(result.late) for result in results)) or policy.percent:
        cost = f", each losing {policy.percent:g}% of the points" if policy.percent else ""
        yield f"Late: {late}{cost}."
    if unknown := [result.label for result in results if result.standing == PERHAPS_LATE]:
        yield (
            f"Perhaps late, so with no score yet: {listed(unknown)}. For Moodle, give its latest"
            " grading worksheet as --roster; for Blackboard or Brightspace, give --due. Or put yes"
            f" or no under late in {overrides.sheet.path}."
        )


def left_to_do(results: Sequence[Result], marks: Marks, overrides: Overrides) -> Iterator[str]:
    """What waits for the instructor in the two sheets, and what deserves a look."""
    if held := [r.work.file.path for r in results if r.work and r.standing == HELD]:
        yield f"Held: {listed(held)}. Say whose they are in {overrides.sheet.path}."
    if flagged := sum(bool(result.flags) for result in results):
        yield f"Flagged in the status column: {flagged}."
    open_results = (result for result in results if result.override.score is None)
    if waiting := {(r.work, k) for r in open_results for k, o in r.outcomes.items() if o.problem}:
        yield f"Answers to mark: {len(waiting)}. Fill in {marks.sheet.path}, then grade again."
    if marks.same_prose:
        yield f"Groups of answers in the same words: {len(marks.same_prose)}. See the report."
    yield from dict.fromkeys([*overrides.complaints, *marks.complaints])


def returning(results: Sequence[Result], unreturned: Sequence[str]) -> str:
    """When to upload the zip of feedback, and whose pages it cannot return."""
    is_early = any(r.student and r.outcomes and r.score is None for r in results)
    when = ", once they all have a score" if is_early else ""
    others = f" Return the others yourself: {listed(unreturned)}." if unreturned else ""
    return f"Upload {ZIP} to return the pages{when}.{others}"
