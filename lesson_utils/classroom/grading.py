"""`least-squares grade`: from a download to grades, feedback, a marks sheet and a report."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from lesson_utils.classroom.downloads import opened
from lesson_utils.classroom.gradebook import Gradebook
from lesson_utils.classroom.identities import Entrant, Register
from lesson_utils.classroom.judging import Judge
from lesson_utils.classroom.key import Assignment, read_key
from lesson_utils.classroom.marks import MarksSheet
from lesson_utils.classroom.pages import write_feedback
from lesson_utils.classroom.report import write_report
from lesson_utils.classroom.results import Result
from lesson_utils.classroom.roster import Roster
from lesson_utils.classroom.sheets import as_text, csv_text, replace_file, written_number
from lesson_utils.classroom.submissions import submissions_in
from lesson_utils.errors import InputError
from lesson_utils.fitting.wording import listed

#: Wraps a list that is about to be worked through, given a word for the work.
Progress = Callable[[Sequence[Any], str], Iterable[Any]]


def grade(
    folder: Path,
    source: Path,
    roster_path: Path | None = None,
    column: str | None = None,
    out_of: float | None = None,
    progress: Progress = lambda items, _: items,
) -> list[str]:
    """Grade the submissions to the assignment in a folder. Returns what to tell the instructor."""
    assignment = read_key(folder)
    _require_sensible(folder, source, roster_path, column, out_of)
    roster = Roster(roster_path) if roster_path else None
    gradebook = Gradebook.of(roster, assignment.name, column) if roster else None
    marks = MarksSheet(folder)
    with opened(source) as files:
        if not files:
            raise InputError(f"{source} holds no files. Name the download, or its folder.")
        read = [each for f in progress(files, "Reading") for each in submissions_in(f, assignment)]
    register, judge = Register(read, roster), Judge(assignment)
    results = [_result(each, judge, marks) for each in progress(register.entrants(), "Grading")]

    marks.save()
    replace_file(folder / "grades.csv", _grades(assignment, results).encode("utf-8-sig"))
    write_feedback(folder / "feedback", assignment, progress(results, "Writing feedback"))
    write_report(folder / "report.html", assignment, results)

    news = _summary(results, marks)
    if not register.can_compare:
        news.append("Most typed ids are not the download's, so they were not compared with it.")
    if gradebook:
        news += _fill(gradebook, folder, results, assignment.points, out_of or assignment.points)
    return [*news, f"See grades.csv, report.html and feedback/ in {folder}"]


def _require_sensible(
    folder: Path, source: Path, roster: Path | None, column: str | None, out_of: float | None
) -> None:
    if roster is None and (column or out_of is not None):
        raise InputError(
            "--column and --out-of are about a gradebook. Give its export as --roster."
        )
    if out_of is not None and not 0 < out_of < 10**6:
        raise InputError("--out-of must be a positive number.")
    if source.is_dir() and folder.resolve().is_relative_to(source.resolve()):
        raise InputError(f"{source} holds the assignment. Give submissions a folder of their own.")
    ours = ("gradebook", "grades", "marks")
    if roster and roster.resolve().parent == folder.resolve() and roster.stem.lower() in ours:
        raise InputError(f"Grading would write over {roster}. Rename it first.")


def _result(entrant: Entrant, judge: Judge, marks: MarksSheet) -> Result:
    submission, outcomes = entrant.submission, {}
    if submission is None:
        return Result(entrant, {})
    for key, answer in submission.answers.items():
        outcome = judge.outcome(key, answer, submission.student)
        if outcome.points is None:
            points = judge.assignment.tasks[key].points
            outcome = marks.settled(outcome, key, points, entrant.label)
        outcomes[key] = outcome
    return Result(entrant, outcomes)


def _grades(assignment: Assignment, results: Sequence[Result]) -> str:
    rows = [["student", "score", "status", *assignment.tasks]]
    for result in results:
        points = [result.outcomes[k].points if result.outcomes else None for k in assignment.tasks]
        student, status = as_text(result.entrant.label), as_text(result.status)
        rows.append([student, written_number(result.score), status, *map(written_number, points)])
    return csv_text(rows)


def _summary(results: Sequence[Result], marks: MarksSheet) -> list[str]:
    counts = Counter(result.standing for result in results)
    news = [", ".join(f"{count} {words}" for words, count in counts.most_common()) + "."]
    if flagged := sum(bool(result.entrant.flags) for result in results):
        news.append(f"Flagged in the status column: {flagged}.")
    if waiting := sum(o.points is None for result in results for o in result.outcomes.values()):
        news.append(f"Answers to mark: {waiting}. Fill in {marks.path}, then grade again.")
    return [*news, *marks.complaints]


def _fill(
    gradebook: Gradebook, folder: Path, results: Sequence[Result], points: float, out_of: float
) -> list[str]:
    scores, held = {}, []
    for result in results:
        entrant = result.entrant
        if result.score is None or entrant.submission is None:
            continue
        if entrant.doubtful or entrant.row is None:
            held.append(as_text(entrant.submission.file.name))
        else:
            scores[entrant.row] = result.score * out_of / (points or 1)
    path, students = gradebook.write(folder, scores), len(gradebook.roster.students)
    news = [f'Upload {path}: "{gradebook.heading}" is filled in for {len(scores)} of {students}.']
    if held:
        news += [
            f"These files are left out of it because of their ids: {listed(held, most=20)}.",
            "If one replaces another file, remove the older and grade again. Otherwise copy their"
            " scores from grades.csv once you know whose they are.",
        ]
    if (most := written_number(gradebook.maximum)) not in ("", "0", written_number(out_of)):
        news.append(
            f"Take care: that column is out of {most}, and these scores are out of"
            f" {written_number(out_of)}. To scale them, add --out-of {most}."
        )
    return news
