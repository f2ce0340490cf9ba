"""marks.csv: the answers that a person marks, and any that they overrule."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from lesson_utils.classroom.key import Assignment
from lesson_utils.classroom.outcomes import STALE, UNDECIDED, Outcome
from lesson_utils.classroom.references import Response, answer_hash, who_hash
from lesson_utils.classroom.roster import Roster, Student, id_key, words
from lesson_utils.classroom.shared_sheets import (
    Layout,
    SharedSheet,
    SheetRow,
    comments_in,
    entries_under,
    unknown_student,
)
from lesson_utils.classroom.sheets import read_number, written_number
from lesson_utils.classroom.work import Work
from lesson_utils.data.values import folded
from lesson_utils.errors import InputError
from lesson_utils.fitting.wording import listed

LAYOUT = Layout(
    "marks",
    columns=(
        *("exercise", "student", "out of", "mark", "comment", "answer"),
        *("model answer", "checklist", "same as", "why", "reference"),
    ),
    entered=("mark", "comment"),
    subject=("exercise", "student"),
)
#: Shorter answers may well be alike by chance.
_FEWEST_WORDS_COPIED = 6

Judged = Sequence[tuple[Work, Mapping[str, Outcome]]]


class Marks:
    """The marks entered so far. Each answer that needs one and has no row is given a row."""

    def __init__(self, folder: Path, assignment: Assignment) -> None:
        self.sheet, self.assignment = SharedSheet(folder, LAYOUT), assignment
        self.complaints: list[str] = []
        #: Exercises, each with students who answered it in the same words.
        self.same_prose: list[tuple[str, list[str]]] = []
        #: The filled rows that `grade` listed, by reference; and those that a person added.
        self._listed: dict[str, list[SheetRow]] = defaultdict(list)
        self._added: dict[tuple[Student, str], list[SheetRow]] = defaultdict(list)

    def match(self, judged: Judged, roster: Roster) -> None:
        """Find the answer that each filled row is about, and list the answers that have no row."""
        for row in self.sheet.filled:
            if _is_added(row, roster):
                self._add(row, roster)
            else:
                self._listed[folded(row["reference"])].append(row)
        responses = [
            Response(work, *each) for work, outcomes in judged for each in outcomes.items()
        ]
        waiting = [each for each in responses if each.outcome.points is None]
        claimed = {each.reference for each in responses}
        for response in waiting:
            earlier = self._version_1(response)
            claimed |= earlier
            if self.sheet.listed & earlier:
                self._take_over(response, [r for old in earlier for r in self._listed.get(old, ())])
        self._follow_changed_ids(waiting, claimed, roster)
        self._list(waiting)

    def settled(self, work: Work, student: Student | None, key: str, outcome: Outcome) -> Outcome:
        """The outcome with the mark and comments that were entered for it, if any."""
        points, response = self.assignment.tasks[key].points, Response(work, key, outcome)
        rows = [*self._added.get((student, key), ())] if student else []
        # A person's mark stands after the doubt has gone, unless the answer has proved right.
        if outcome.points is None or (outcome.points < points and not rows):
            rows += self._listed.get(response.reference, ())
        if not rows:
            return outcome
        outcome = replace(outcome, comments=comments_in(rows))
        marked = {row: _scaled(row, points) for row in rows if row["mark"]}
        if bad := next((row for row, value in marked.items() if value is None), None):
            most = bad["out of"] or written_number(points)
            problem = f"the mark {bad['mark']} is not one number from 0 to {most}, in {bad}"
        elif len(set(map(written_number, marked.values()))) > 1:
            problem = f"the marks conflict: {entries_under('mark', marked)}"
        elif marked:
            mark = marked.popitem()[1]
            # Full marks overrule whatever the checker found wrong.
            said = () if mark == points else outcome.paragraphs
            return replace(
                outcome, points=mark, verdict="Marked by hand", problem="", paragraphs=said
            )
        else:
            return outcome
        self.complaints.append(f"For {response.who}'s {key}, {problem}.")
        return outcome.held(problem)

    def _add(self, entry: SheetRow, roster: Roster) -> None:
        """Take in a row that the instructor added, which names a student and an exercise."""
        key, students = folded(entry["exercise"]), roster.with_id_or_name(entry["student"])
        if key not in self.assignment.tasks and not (entry["student"] or entry["answer"]):
            return  # a row of totals
        if key not in self.assignment.tasks:
            raise InputError(
                f"In {entry}, the exercise must be one of {listed([*self.assignment.tasks], 40)}."
                " To set a whole score, use overrides.csv."
            )
        if len(students) == 1:
            self._added[next(iter(students)), key].append(entry)
        else:
            self.complaints.append(unknown_student(entry))

    def _take_over(self, response: Response, rows: Sequence[SheetRow]) -> None:
        """Let rows with another reference count for an answer, which then needs no new row."""
        self._listed[response.reference] += rows
        self.sheet.listed.add(response.reference)

    def _version_1(self, response: Response) -> set[str]:
        """The references that version 1 may have given to an answer."""
        found, problem = response.version_1_references(), response.outcome.problem
        # These rows hashed the checker's own words, which a later checker need not repeat.
        if problem.startswith((STALE, UNDECIDED)):
            labels = set(map(id_key, response.version_1_labels()))
            found |= {
                reference
                for reference, rows in self._listed.items()
                if reference.startswith("v1-")
                for row in rows
                if (row["exercise"], row["why"]) == (response.key, problem)
                and id_key(row["student"]) in labels
            }
        return found

    def _follow_changed_ids(
        self, waiting: Sequence[Response], claimed: Collection[str], roster: Roster
    ) -> None:
        """Keep a mark with an answer that is handed in again under a corrected id.

        That takes one mark whose answer has gone, and one unmarked answer in the same words.
        """
        orphans, unmarked = defaultdict(list), defaultdict[str, dict[str, Response]](dict)
        for reference, rows in self._listed.items():
            if reference not in claimed:
                own = answer_hash(rows[0]["exercise"], rows[0]["answer"])
                orphans[reference.split("-")[1] if reference.startswith("v2-") else own].append(
                    rows
                )
        for each in waiting:
            if not self._listed.get(each.reference):
                unmarked[answer_hash(each.key, each.outcome.work)][each.reference] = each
        for answer, responses in unmarked.items():
            if len(responses) == len(orphans[answer]) == 1:
                (response,), (rows,) = responses.values(), orphans[answer]
                if self._is_same_question(response, rows[0], roster):
                    self._take_over(response, rows)

    def _is_same_question(self, response: Response, row: SheetRow, roster: Roster) -> bool:
        """Two students' answers to a personal exercise may be alike, and only one be right."""
        return (
            not self.assignment.tasks[response.key].exercise.is_personal
            or id_key(row["student"]) == id_key(response.worked_for)
            or bool(roster.with_id_or_name(row["student"]) & response.work.students)
        )

    def _list(self, waiting: Sequence[Response]) -> None:
        """Give each answer its row, and note the prose that several students have word for word."""
        authors = defaultdict(list)
        for each in waiting:
            is_prose = self.assignment.tasks[each.key].exercise.marked_by == "person"
            if is_prose and len(words(each.outcome.work)) >= _FEWEST_WORDS_COPIED:
                authors[each.key, *words(each.outcome.work)].append(_author(each))
        self.same_prose = [(key, who) for (key, *_), who in authors.items() if len(set(who)) > 1]
        for each in waiting:
            task = self.assignment.tasks[each.key]
            exercise = task.for_student(self.assignment.id, each.worked_for)
            same = authors.get((each.key, *words(each.outcome.work)), ())
            shown = str if exercise.marked_by == "person" else _with_line_ends
            self.sheet.list_row(
                {
                    "exercise": each.key,
                    "student": each.who,
                    "out of": written_number(task.points),
                    "answer": shown(each.outcome.work),
                    "model answer": shown(exercise.model_answer()),
                    "checklist": " ".join(f"[ ] {item}" for item in exercise.checklist),
                    "same as": listed([who for who in same if who != _author(each)]),
                    "why": each.outcome.problem,
                    "reference": each.reference,
                }
            )


def _author(response: Response) -> str:
    """Who wrote an answer: the typed id, unless the work seems to be from someone else."""
    work = response.work
    return work.names if work.students and not work.has_own_id else response.who


def _with_line_ends(working: str) -> str:
    """The lines of working with a sign between them, since a sheet's cell holds one line."""
    return " ↵ ".join(line for line in working.splitlines() if line.strip())


def _is_added(entry: SheetRow, roster: Roster) -> bool:
    """Whether the instructor wrote the row, or copied another and changed whom it is about."""
    reference = folded(entry["reference"])
    if not reference.startswith("v2-"):
        return not reference.startswith("v1-")
    is_changed = not reference.endswith(who_hash(entry["exercise"], entry["student"]))
    return is_changed and bool(entry["exercise"] and roster.with_id_or_name(entry["student"]))


def _scaled(entry: SheetRow, points: float) -> float | None:
    """A mark's share of what its row says it is out of, as a share of the exercise's points."""
    mark = read_number(entry["mark"])
    most = read_number(entry["out of"]) if entry["out of"] else points
    if mark is None or most is None or not 0 <= mark <= most:
        return None
    return mark * points / most if most else 0
