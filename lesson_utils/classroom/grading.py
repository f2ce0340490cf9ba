"""`least-squares grade`: from a download to grades, feedback, a marks sheet and a report."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from lesson_utils.classroom.downloads import opened
from lesson_utils.classroom.gradebook import FilledGradebook, chosen_column, upload
from lesson_utils.classroom.history import HISTORY, History
from lesson_utils.classroom.judging import judge_all
from lesson_utils.classroom.key import Assignment, read_key
from lesson_utils.classroom.lateness import LatePolicy
from lesson_utils.classroom.marks import Judged, Marks
from lesson_utils.classroom.outputs import replace_together
from lesson_utils.classroom.overrides import Override, Overrides
from lesson_utils.classroom.owners import settle
from lesson_utils.classroom.remembering import CACHE, cache_content, remembered
from lesson_utils.classroom.report import report
from lesson_utils.classroom.results import Result
from lesson_utils.classroom.returning import ZIP, feedback_files
from lesson_utils.classroom.roster import Roster, id_key
from lesson_utils.classroom.sheets import Sheet, as_text, written_number
from lesson_utils.classroom.submissions import WRONG_ASSIGNMENT, Submission, submissions_in
from lesson_utils.classroom.systems import read_export, senders, without_indexes
from lesson_utils.classroom.workers import MOST_PROCESSES, Progress, silent, started
from lesson_utils.errors import InputError
from lesson_utils.fitting.wording import listed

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

    The work that earlier runs read is graded with them, and so are their ``due`` and
    ``late_penalty`` unless new ones are given. A large class uses up to so many ``processes``.
    """
    assignment, history = read_key(folder), History.read(folder)
    _require_sensible(folder, source, roster_path, column, out_of)
    history.due = history.due if due is None else due
    history.late_penalty = history.late_penalty if late_penalty is None else late_penalty
    policy = LatePolicy.of(history.due, history.late_penalty)
    export = read_export(roster_path) if roster_path else None
    most = out_of or assignment.points
    target = chosen_column(export, assignment.name, column, most) if export else None
    marks, overrides = Marks(folder, assignment), Overrides(folder)

    count, known = _count_files(source), remembered(folder)
    needed = (count + len(history.files)) // _FILES_PER_PROCESS
    with started(min(processes, needed), progress) as workers:
        size = count // MOST_PROCESSES + 1
        batches = [range(count)[start : start + size] for start in range(0, count, size)]
        read = workers.each("Reading files", partial(_read, folder, source), batches)
        new = [each for found in read for each in found]
        problems = [file.problem for file in new if file.digest]
        if len(problems) > 1 and set(problems) == {WRONG_ASSIGNMENT}:
            raise InputError(f"No notebook in {source} is for {assignment.name}. Check both names.")
        history.add(new, source)
        files = history.current(assignment.tasks)
        typed = [*(file.student for file in files), *overrides.owners()]
        roster = export.roster if export else Roster.of_ids(typed)
        overrides.match(files, roster)
        named = senders([file.path for file in files], roster, export)
        works = settle(files, named, roster, overrides.given)
        outcomes = judge_all(folder, [work.file for work in works], workers, known)
    overrides.list_held(works)
    judged = list(zip(works, outcomes, strict=True))
    marks.match(judged, roster)
    results = _results(assignment, judged, roster, bool(export), marks, overrides, policy)

    filled = FilledGradebook({}, [])
    if export:
        filled = upload(export, target, results, assignment.points, out_of, history.uploaded)
    elif history.uploaded:
        filled = FilledGradebook({}, ["No upload this time. Add --roster, as you did before."])
    pages, unreturned = feedback_files(assignment, progress(results, len(results), "Writing pages"))
    outputs = {
        **filled.files,
        "grades.csv": _grades(assignment, results),
        "report.html": report(assignment, results, marks.same_prose),
        **pages,
        CACHE.as_posix(): cache_content(folder, known),
    }
    _write(folder, outputs, marks.sheet.output() | overrides.sheet.output(), history)

    news = [*_summary(results, source, policy, marks, overrides), *filled.news]
    if ZIP in pages:
        others = f" Return the others yourself: {listed(unreturned)}." * bool(unreturned)
        news.append(f"Upload {ZIP} to return the pages.{others}")
    return [*map(_printable, news), f"See grades.csv, report.html and feedback/ in {folder}"]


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


def _read(folder: Path, source: Path, places: Sequence[int]) -> list[list[Submission]]:
    """What the files at these places in a download hold."""
    assignment = read_key(folder)
    with opened(source) as found:
        files = without_indexes(found)
        return [submissions_in(files[place], assignment) for place in places]


def _results(
    assignment: Assignment,
    judged: Judged,
    roster: Roster,
    is_listed: bool,
    marks: Marks,
    overrides: Overrides,
    policy: LatePolicy,
) -> list[Result]:
    """A result for each student and for each file that is nobody's for certain, in order of id."""
    labels = roster.labels(work.file.student for work, _ in judged)
    results = []
    for work, outcomes in judged:
        for student in [None] if work.held or not work.students else work.students:
            override = overrides.of.get(student, Override()) if student else Override()
            late = policy.is_late(work) if override.late is None else override.late
            penalty = late * assignment.points * policy.percent / 100
            marked = {k: marks.settled(work, student, k, each) for k, each in outcomes.items()}
            who = student or next(iter(work.students), None)
            is_own = who and id_key(work.file.student) in map(id_key, who.ids)
            label = labels[who] if who and not is_own else work.file.student or work.file.path
            results.append(Result(label, student, work, marked, override, late, penalty))
    certain = {result.student for result in results}
    seen = {student for work, _ in judged for student in work.students}
    for student in roster.students:
        override = overrides.of.get(student, Override())
        is_absent = is_listed and student not in seen
        if is_absent or (student not in certain and override.score is not None):
            results.append(Result(labels[student], student, override=override))
    return sorted(results, key=lambda result: result.label.casefold())


def _grades(assignment: Assignment, results: Sequence[Result]) -> bytes:
    rows, keys = [], [key for key, task in assignment.tasks.items() if task.points]
    for result in results:
        points = [result.outcomes[key].points if result.outcomes else None for key in keys]
        student, status = as_text(result.label), as_text(result.status)
        rows.append([student, written_number(result.score), status, *map(written_number, points)])
    header = ["student", "score", "status", *keys]
    return Sheet("grades.csv", header, rows, quote_all=False).content()


def _write(
    folder: Path, outputs: dict[str, bytes], sheets: dict[str, bytes], history: History
) -> None:
    """Put a run's outputs in place of all the last run's, which version 1 did not list."""
    pages = (f"feedback/{path.name}" for path in folder.glob("feedback/feedback-*.html"))
    ours = [
        name
        for name in history.outputs
        if (folder / name).resolve().is_relative_to(folder.resolve())
    ]
    stale: dict[str, bytes | None] = dict.fromkeys(["gradebook.csv", *ours, *pages])
    history.outputs = list(outputs)
    replace_together(folder, {**sheets, **stale, **outputs, str(HISTORY): history.content()})


def _summary(
    results: Sequence[Result], source: Path, policy: LatePolicy, marks: Marks, overrides: Overrides
) -> list[str]:
    counts = Counter(result.standing for result in results)
    news = [", ".join(f"{count} {words}" for words, count in counts.most_common()) + "."]
    sources = [result.work.file.source for result in results if result.work]
    if earlier := len(sources) - sources.count(str(source.resolve())):
        news.append(f"Kept from earlier runs: {earlier}.")
    if (late := sum(result.late for result in results)) or policy.percent:
        cost = f", each losing {policy.percent:g}% of the points" * bool(policy.percent)
        news.append(f"Late: {late}{cost}.")
    if held := [r.work.file.path for r in results if r.work and r.standing == "held"]:
        news.append(f"Held: {listed(held)}. Say whose they are in {overrides.sheet.path}.")
    if flagged := sum(bool(result.flags) for result in results):
        news.append(f"Flagged in the status column: {flagged}.")
    open_results = (result for result in results if result.override.score is None)
    waiting = {(id(r.work), k) for r in open_results for k, o in r.outcomes.items() if o.problem}
    if waiting:
        news.append(
            f"Answers to mark: {len(waiting)}. Fill in {marks.sheet.path}, then grade again."
        )
    if marks.same_prose:
        news.append(
            f"Groups of answers in the same words: {len(marks.same_prose)}. See the report."
        )
    return [*news, *dict.fromkeys([*overrides.complaints, *marks.complaints])]


def _printable(line: str) -> str:
    """A file's name must not steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in line)
