"""`least-squares grade`: from a download to grades, feedback, a marks sheet and a report."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from lesson_utils.classroom import summary
from lesson_utils.classroom.downloads import opened
from lesson_utils.classroom.gradebook import FilledGradebook, chosen_column, upload
from lesson_utils.classroom.history import HISTORY, History
from lesson_utils.classroom.judging import judge_all
from lesson_utils.classroom.key import read_key
from lesson_utils.classroom.lateness import LatePolicy
from lesson_utils.classroom.marks import Marks
from lesson_utils.classroom.outcome_cache import CACHE, cache_content, read_cache
from lesson_utils.classroom.outputs import replace_together
from lesson_utils.classroom.overrides import Overrides
from lesson_utils.classroom.owners import settle
from lesson_utils.classroom.report import report
from lesson_utils.classroom.results import class_results, grades_sheet
from lesson_utils.classroom.returning import ZIP, feedback_files
from lesson_utils.classroom.roster import Roster
from lesson_utils.classroom.submissions import WRONG_ASSIGNMENT, Submission, submissions_in
from lesson_utils.classroom.systems import read_export, senders, without_indexes
from lesson_utils.classroom.workers import MOST_PROCESSES, Progress, Workers, silent, started
from lesson_utils.errors import InputError

#: Starting a process costs about as much as grading this many files.
_FILES_PER_PROCESS = 25


def grade(
    folder: Path,
    source: Path,
    roster_path: Path | None = None,
    column: str | None = None,
    out_of: float | None = None,
    due: str | None = None,
    late_penalty: float | None = None,
    progress: Progress = silent,
    processes: int = 1,
) -> list[str]:
    """Grade the submissions to the assignment in a folder. Returns what to tell the instructor.

    The work that earlier runs read is graded with them, and their options, but for the
    roster, hold until new ones are given. A large class uses up to so many ``processes``.
    """
    assignment, history = read_key(folder), History.read(folder)
    _check_options(folder, source, roster_path, column, out_of)
    if column not in (None, history.column):
        history.out_of = None  # That was the maximum of another column.
    history.keep_options(due=due, late_penalty=late_penalty, column=column, out_of=out_of)
    column, out_of = history.column, history.out_of
    policy = LatePolicy.of(history.due, history.late_penalty)
    export = read_export(roster_path) if roster_path else None
    most = out_of or assignment.points
    target = chosen_column(export, assignment.name, column, most) if export else None
    marks, overrides = Marks(folder, assignment), Overrides(folder)

    count, known = _count_files(source), read_cache(folder)
    needed = (count + len(history.files)) // _FILES_PER_PROCESS
    with started(min(processes, needed), progress) as workers:
        new = _read_all(folder, source, count, workers)
        dropped = history.add(new, source)
        files = history.current(assignment.tasks)
        typed = [*(file.student for file in files), *overrides.owners()]
        roster = export.roster if export else Roster.of_ids(typed)
        overrides.match(files, roster)
        named = senders([file.path for file in files], roster, export)
        works = settle(files, named, roster, overrides.given)
        outcomes = judge_all(folder, works, workers, known)
    overrides.list_held(works)
    judged = list(zip(works, outcomes, strict=True))
    marks.match(judged, roster)
    results = class_results(assignment, judged, roster, marks, overrides, policy)

    filled = FilledGradebook({}, [])
    if export:
        filled = upload(export, target, results, assignment.points, out_of, history.uploaded)
    elif history.uploaded:
        filled = FilledGradebook({}, ["No upload this time. Add --roster, as you did before."])
    pages, unreturned = feedback_files(assignment, progress(results, len(results), "Writing pages"))
    outputs = {
        **filled.files,
        "grades.csv": grades_sheet(assignment, results),
        "report.html": report(assignment, results, marks.same_prose),
        **pages,
        CACHE.as_posix(): cache_content(folder, known),
    }
    _write(folder, outputs, marks.sheet.output() | overrides.sheet.output(), history)

    news = [
        summary.standings(results),
        *summary.changes(results, new, dropped),
        *summary.lateness(results, policy, overrides),
        *summary.left_to_do(results, marks, overrides),
        *filled.news,
    ]
    if ZIP in pages:
        news.append(summary.returning(results, unreturned))
    return [*map(_printable, news), f"See grades.csv, report.html and feedback/ in {folder}"]


def _check_options(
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
    ours = ("gradebook", "grades", "marks", "overrides")
    if roster and roster.resolve().parent == folder.resolve() and roster.stem.lower() in ours:
        raise InputError(f"Grading would write over {roster}. Rename it first.")
    if source.resolve() == (folder / ZIP).resolve():
        raise InputError(f"Grading would write over {source}. Name the download instead.")


def _count_files(source: Path) -> int:
    with opened(source) as files:
        if not (count := len(without_indexes(files))):
            raise InputError(f"{source} holds no files. Name the download, or its folder.")
    return count


def _read_all(folder: Path, source: Path, count: int, workers: Workers) -> list[Submission]:
    """What the ``count`` files of a download hold, unless it is all for another assignment."""
    size = count // MOST_PROCESSES + 1
    batches = [range(count)[start : start + size] for start in range(0, count, size)]
    files = list(chain(*workers.each("Reading files", partial(_read, folder, source), batches)))
    problems = [file.problem for file in files if file.digest]
    if len(problems) > 1 and set(problems) == {WRONG_ASSIGNMENT}:
        name = read_key(folder).name
        raise InputError(f"No notebook in {source} is for {name}. Check both names.")
    return files


def _read(folder: Path, source: Path, places: Sequence[int]) -> list[list[Submission]]:
    """What the files at these places in a download hold."""
    assignment = read_key(folder)
    with opened(source) as found:
        files = without_indexes(found)
        return [submissions_in(files[place], assignment) for place in places]


def _write(
    folder: Path, outputs: dict[str, bytes], sheets: dict[str, bytes], history: History
) -> None:
    """Write a run's outputs, sheets and history together, and delete the last run's outputs."""
    # Version 1 kept no list of its outputs.
    pages = (f"feedback/{path.name}" for path in folder.glob("feedback/feedback-*.html"))
    ours = [
        name
        for name in history.outputs
        if (folder / name).resolve().is_relative_to(folder.resolve())
    ]
    stale: dict[str, bytes | None] = dict.fromkeys(["gradebook.csv", *ours, *pages])
    history.outputs = list(outputs)
    replace_together(folder, {**sheets, **stale, **outputs, str(HISTORY): history.content()})


def _printable(line: str) -> str:
    """The line without control characters, by which a file's name could steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in line)
