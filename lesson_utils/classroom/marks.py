"""marks.csv: the answers that a person marks, and any that they overrule."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from lesson_utils.classroom.entries import Layout, SharedSheet, SheetRow, short_hash
from lesson_utils.classroom.judging import UNMARKED, Outcome
from lesson_utils.classroom.key import Assignment
from lesson_utils.classroom.owners import Work
from lesson_utils.classroom.roster import Roster, Student, id_key, words
from lesson_utils.classroom.sheets import read_number, written_number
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
    """The marks entered so far. Each answer that needs one and has no row is given a row.

    A row's reference is ``v2-ANSWER-WHO``: hashes of the answer and of the typed id. Neither
    depends on the roster or on the file's name.
    """

    def __init__(self, folder: Path, assignment: Assignment) -> None:
        self.sheet, self.assignment = SharedSheet(folder, LAYOUT), assignment
        self.complaints: list[str] = []
        #: Exercises, each with students who answered it in the same words.
        self.same_prose: list[tuple[str, list[str]]] = []
        self._listed: dict[str, list[SheetRow]] = defaultdict(list)
        self._added: dict[tuple[Student, str], list[SheetRow]] = defaultdict(list)

    def match(self, judged: Judged, roster: Roster) -> None:
        """Find the answer that each entry is about, and list the answers that have no row."""
        rows = self.sheet.filled
        for entry in rows:
            if _is_added(entry, roster):
                self._add(entry, roster)
            else:
                self._listed[folded(entry["reference"])].append(entry)
        waiting = [
            (work, key, outcome)
            for work, outcomes in judged
            for key, outcome in outcomes.items()
            if outcome.points is None
        ]
        unclaimed = dict(self._listed)
        for work, key, outcome in waiting:
            reference = _reference(work, key, outcome)
            earlier = self._version_1(work, key, outcome)
            for old in earlier:
                self._listed[reference] += self._listed.get(old, [])
            if self.sheet.listed & earlier:
                self.sheet.listed.add(reference)
            for each in reference, *earlier:
                unclaimed.pop(each, None)
        self._follow_changed_ids(waiting, unclaimed)
        self._list(waiting)

    def settled(self, work: Work, student: Student | None, key: str, outcome: Outcome) -> Outcome:
        """The outcome with the mark and comments that were entered for it, if any."""
        points = self.assignment.tasks[key].points
        entries = [*self._added.get((student, key), ())] if student else []
        if outcome.points is None:
            entries += self._listed.get(_reference(work, key, outcome), ())
        if not entries:
            return outcome
        comments = tuple(dict.fromkeys(entry["comment"] for entry in entries if entry["comment"]))
        outcome = replace(outcome, comments=comments)
        marked = {entry: _scaled(entry, points) for entry in entries if entry["mark"]}
        if bad := next((entry for entry, value in marked.items() if value is None), None):
            most = bad["out of"] or written_number(points)
            problem = f"the mark {bad['mark']} is not one number from 0 to {most}, in {bad}"
        elif len(set(map(written_number, marked.values()))) > 1:
            problem = "the marks conflict: " + " and ".join(f"{e['mark']} in {e}" for e in marked)
        elif marked:
            mark = marked.popitem()[1]
            # Full marks overrule whatever the checker found wrong.
            said = () if mark == points else outcome.paragraphs
            return replace(
                outcome, points=mark, verdict="Marked by hand", problem="", paragraphs=said
            )
        else:
            return outcome
        self.complaints.append(f"For {_who(work)}'s {key}, {problem}.")
        return replace(outcome, points=None, verdict=UNMARKED, problem=problem)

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
            self.complaints.append(f"{entry['student']!r} in {entry} is not one student's id.")

    def _version_1(self, work: Work, key: str, outcome: Outcome) -> set[str]:
        """The references that version 1 may have given, under any of the student's labels."""
        labels = {work.file.student, work.file.path}
        labels |= {known for student in work.students for known in student.ids}
        labels |= {work.sender.account.rpartition(" ")[2]} if work.sender else set()
        text = " ".join(outcome.work.split())
        found = {f"v1-{short_hash(key, label, text, length=16)}" for label in labels}
        # These rows hashed the checker's own words, which a later checker need not repeat.
        if outcome.problem.startswith(("stale: worked", "could not be judged")):
            found |= {
                reference
                for reference, entries in self._listed.items()
                if reference.startswith("v1-")
                for entry in entries
                if (entry["exercise"], entry["why"]) == (key, outcome.problem)
                and id_key(entry["student"]) in map(id_key, labels)
            }
        return found

    def _follow_changed_ids(
        self, waiting: Sequence[tuple[Work, str, Outcome]], unclaimed: Mapping[str, list[SheetRow]]
    ) -> None:
        """A mark stays with an answer that is handed in again under a corrected id."""
        orphans, answers = defaultdict(list), defaultdict(set)
        for reference, entries in unclaimed.items():
            own = _answer_hash(entries[0]["exercise"], entries[0]["answer"])
            orphans[reference.split("-")[1] if reference.startswith("v2-") else own].append(entries)
        for work, key, outcome in waiting:
            if not self._listed.get(reference := _reference(work, key, outcome)):
                answers[_answer_hash(key, outcome.work)].add(reference)
        for answer, references in answers.items():
            if len(references) == len(orphans[answer]) == 1:
                self._listed[reference := references.pop()] = orphans[answer][0]
                self.sheet.listed.add(reference)

    def _list(self, waiting: Sequence[tuple[Work, str, Outcome]]) -> None:
        authors = defaultdict(list)
        for work, key, outcome in waiting:
            is_prose = self.assignment.tasks[key].exercise.marked_by == "person"
            if is_prose and len(words(outcome.work)) >= _FEWEST_WORDS_COPIED:
                authors[key, *words(outcome.work)].append(_author(work))
        self.same_prose = [(key, who) for (key, *_), who in authors.items() if len(set(who)) > 1]
        for work, key, outcome in waiting:
            task = self.assignment.tasks[key]
            exercise = task.for_student(self.assignment.id, work.file.answers[key].student or "")
            same = authors.get((key, *words(outcome.work)), ())
            alike = [who for who in same if who != _author(work)]
            shown = str if exercise.marked_by == "person" else _with_line_ends
            self.sheet.list_row(
                {
                    "exercise": key,
                    "student": _who(work),
                    "out of": written_number(task.points),
                    "answer": shown(outcome.work),
                    "model answer": shown(exercise.model_answer()),
                    "checklist": " ".join(f"[ ] {item}" for item in exercise.checklist),
                    "same as": listed(alike),
                    "why": outcome.problem,
                    "reference": _reference(work, key, outcome),
                }
            )


def _who(work: Work) -> str:
    return work.file.student or work.file.path


def _author(work: Work) -> str:
    """The typed id if it is the owner's. One who copies a whole file has a classmate's id in it."""
    if not work.students or any(id_key(_who(work)) in map(id_key, s.ids) for s in work.students):
        return _who(work)
    return " + ".join(sorted(map(str, work.students)))


def _with_line_ends(working: str) -> str:
    """A cell has one line, in which the lines of working would run together."""
    return " ↵ ".join(line for line in working.splitlines() if line.strip())


def _answer_hash(key: str, answer: str) -> str:
    return short_hash(key, " ".join(answer.split()), length=12)


def _who_hash(key: str, who: str) -> str:
    return short_hash(folded(key), id_key(who))


def _reference(work: Work, key: str, outcome: Outcome) -> str:
    return f"v2-{_answer_hash(key, outcome.work)}-{_who_hash(key, _who(work))}"


def _is_added(entry: SheetRow, roster: Roster) -> bool:
    """Whether the instructor wrote the row, or copied another and changed whom it is about."""
    reference = folded(entry["reference"])
    if not reference.startswith("v2-"):
        return not reference.startswith("v1-")
    is_changed = not reference.endswith(_who_hash(entry["exercise"], entry["student"]))
    return is_changed and bool(entry["exercise"] and roster.with_id_or_name(entry["student"]))


def _scaled(entry: SheetRow, points: float) -> float | None:
    """A mark's share of what its row says it is out of, as a share of the exercise's points."""
    mark = read_number(entry["mark"])
    most = read_number(entry["out of"]) if entry["out of"] else points
    if mark is None or most is None or not 0 <= mark <= most:
        return None
    return mark * points / most if most else 0
