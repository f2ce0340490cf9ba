"""The upload: the certain scores, in the assignment's own column, over nobody else's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from lesson_utils.classroom.results import Result
from lesson_utils.classroom.roster import Student
from lesson_utils.classroom.sheets import as_text, read_number, written_number
from lesson_utils.classroom.systems.generic import Export, ScoreColumn, titled
from lesson_utils.errors import InputError
from lesson_utils.fitting.wording import listed, quoted


@dataclass(frozen=True)
class FilledGradebook:
    """The file to upload under its name, if there can be one, and what to tell the instructor."""

    files: dict[str, bytes]
    news: list[str]


def chosen_column(
    export: Export, assignment: str, name: str | None, most: float
) -> ScoreColumn | None:
    """The column that ``name`` means, which may be new; or else the assignment's, if certain."""
    columns = titled(export.columns(), name) if name else export.own_columns(assignment)
    if len(columns) == 1:
        return columns[0]
    if name and columns:
        choices = listed([quoted(column.heading) for column in columns])
        raise InputError(f"--column {name} could mean {choices}. Give the whole heading.")
    if name and titled([ScoreColumn(None, heading, heading) for heading in export.headings], name):
        raise InputError(f"The column {name} of {export.sheet.name} cannot take scores.")
    if name or (export.may_add_column and not columns):
        return export.new_column(as_text(name or assignment), most)
    return None


def upload(
    export: Export,
    column: ScoreColumn | None,
    results: Sequence[Result],
    points: float,
    out_of: float | None,
    uploaded: dict[str, dict[str, list[float]]],
) -> FilledGradebook:
    """The upload, with scores out of ``points`` scaled to ``out_of`` or to the column's maximum.

    A cell that is already filled changes only if ``uploaded`` shows that `grade` wrote it. The new
    scores are added there.
    """
    name = export.sheet.name
    if column is None:
        choices = listed([quoted(each.title) for each in export.columns()], most=40) or "none"
        advice = f"Name one with --column, or give a new name to make one. It has: {choices}."
        return FilledGradebook(
            {}, [f"No upload yet: no column of {name} is clearly for this.", advice]
        )
    if export.needs_maximum and not (out_of or column.maximum):
        advice = f"{name} does not say what {quoted(column.title)} is out of. Add --out-of N."
        return FilledGradebook({}, [f"No upload yet: {advice}"])
    most = out_of or column.maximum or points
    unclear = [r for r in results if most != points and (r.override.score or 0) > points]
    certain = {
        result.student: round(result.score * most / (points or 1), 2)
        for result in results
        if result.student and result.score is not None and result not in unclear
    }
    cells = {student: export.cell(student, column) for student in export.roster.students}
    scores, remarks = _to_write(certain, cells, uploaded.setdefault(column.title, {}), name)

    file = f"gradebook{Path(name).suffix}" if export.sheet.delimiter == "\t" else "gradebook.csv"
    where = f'{"the new column " if column.place is None else ""}"{column.heading}"'
    news = [f"Upload {file}: {where} is filled in for {len(scores)} of {len(cells)}."]
    if not scores:
        news = [f"Nothing to upload yet: {file} has no score for {where}."]
    elif most != points:
        news.append(
            f"Its scores are scaled from {written_number(points)} to {written_number(most)}."
        )
    if unclear:
        news.append(
            f"Left out: {listed([result.label for result in unclear], most=20)}. In overrides.csv,"
            f" give a score out of {written_number(points)}, and not {written_number(most)}."
            " Add any extra credit in your gradebook."
        )
    if column.maximum not in (None, 0, most):
        news.append(f"Take care: that column is out of {written_number(column.maximum)}.")
    return FilledGradebook({file: export.upload(column, scores).content()}, news + remarks)


def _to_write(
    scores: Mapping[Student, float],
    cells: Mapping[Student, str],
    written: dict[str, list[float]],
    name: str,
) -> tuple[dict[Student, float], list[str]]:
    """The scores that would replace no person's entry in ``cells``, and remarks on the other cells.

    ``written`` holds the scores of earlier uploads by id, oldest first, and gains the new ones.
    ``name`` is the export's.
    """
    new, kept, outdated, may_be_old = {}, [], [], False
    for student, cell in cells.items():
        earlier, value = written.get(student.ids[0], []), read_number(cell)
        may_be_old |= bool(earlier) and not cell
        if (score := scores.get(student)) is None:
            outdated += [f"{student} ({cell})"] if value in earlier else []
        elif not cell or value in (score, *earlier):
            # Once an export shows a score, an older one there can only be a person's.
            since = earlier[earlier.index(value) :] if value in earlier else earlier
            written[student.ids[0]] = [*(each for each in since if each != score), score]
            new[student] = score
        else:
            kept.append(f"{student} ({cell}, not {written_number(score)})")
    remarks = []
    if may_be_old:
        remarks += [f"If any grade has changed since you exported {name}, export it again first."]
    if outdated:
        remarks += [f"The uploaded score no longer stands for: {listed(outdated, most=20)}."]
    if kept:
        remarks += [f"Left as they are in your gradebook: {listed(kept, most=20)}."]
        remarks += [f"To replace one, empty its cell in {name} and grade again."]
    return new, remarks
