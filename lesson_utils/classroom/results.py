"""The rows of grades.csv: each student's outcomes, and the score and status that follow."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from lesson_utils.classroom.key import Assignment
from lesson_utils.classroom.lateness import LatePolicy
from lesson_utils.classroom.marks import Judged, Marks
from lesson_utils.classroom.outcomes import Outcome
from lesson_utils.classroom.overrides import Override, Overrides
from lesson_utils.classroom.roster import Roster, Student
from lesson_utils.classroom.sheets import Sheet, as_text, written_number
from lesson_utils.classroom.work import Work

HELD, UNGRADED, PERHAPS_LATE = "held", "could not be graded", "perhaps late"


@dataclass(frozen=True)
class Result:
    """One row. ``student`` is None unless the work is certainly theirs.

    ``outcomes`` is empty if nothing was handed in that could be graded.
    """

    label: str
    student: Student | None
    work: Work | None = None
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    override: Override = field(default_factory=Override)
    #: None if a penalty depends on it and it is not known.
    late: bool | None = False
    #: The points that lateness costs.
    penalty: float = 0

    @property
    def earned(self) -> float | None:
        """The total, once every exercise has its points. Part of a total would pass for a grade."""
        points = [outcome.points for outcome in self.outcomes.values()]
        return sum(filter(None, points)) if points and None not in points else None

    @property
    def score(self) -> float | None:
        if self.override.score is not None:
            return self.override.score
        if self.earned is None or self.late is None:
            return None
        return max(self.earned - self.penalty, 0)

    @property
    def standing(self) -> str:
        """The status in a word or two."""
        if self.override.score is not None:
            return "overruled"
        if self.work is None:
            return "not submitted"
        if not self.outcomes:
            return UNGRADED
        if self.work.held:
            return HELD
        if self.late is None:
            return PERHAPS_LATE
        return "awaiting a mark" if self.score is None else "graded"

    @property
    def status(self) -> str:
        """Why there is no certain score, or else "graded"; then whatever deserves a look."""
        reasons = [self.standing] if self.override.score is not None else [*self._reasons()]
        return "; ".join([*(reasons or [self.standing]), *self.flags])

    def _reasons(self) -> Iterator[str]:
        if self.work and self.work.held and self.outcomes:
            yield f"held: {self.work.held} ({self.work.file.path})"
        if self.work and self.work.file.problem:
            yield f"{self.work.file.problem} ({self.work.file.path})"
        if self.late is None and self.outcomes:
            yield f"{PERHAPS_LATE}: the download does not say"
        problems = defaultdict(list)
        for key, outcome in self.outcomes.items():
            if outcome.problem:
                problems[outcome.problem].append(key)
        yield from (f"{problem} ({', '.join(keys)})" for problem, keys in problems.items())

    @property
    def flags(self) -> list[str]:
        """What the instructor may want to know, though it does not hold the score."""
        if self.work is None:
            return []
        work, file = self.work, self.work.file
        earlier = {answer.student for answer in file.answers.values()} - {file.student, "", None}
        contested = ", ".join(
            key
            for key, outcome in self.outcomes.items()
            if file.answers[key].contested and not outcome.problem
        )
        flags = {
            "late": self.late and not self.penalty,
            f"late, less {written_number(self.penalty)}": self.penalty,
            "lateness waived": self.override.late is False,
            "given by hand": work.is_given,
            f"team of {len(work.students)}": len(work.students) > 1,
            f"typed id {file.student}": file.student and not (work.held or work.has_own_id),
            f"id changed from {min(map(str, earlier), default='')}": earlier,
            f"conflicting answers, so the last run counts ({contested})": contested,
        }
        for other in work.others:
            if other.answers:
                under = f" (id {other.student})" if other.student != file.student else ""
                flags[f"replaces {other.path}{under}"] = other.digest != file.digest
            else:
                flags[f"passed over {other.path} ({other.problem})"] = other.path.endswith(".ipynb")
        return [flag for flag, holds in flags.items() if holds]


def class_results(
    assignment: Assignment,
    judged: Judged,
    roster: Roster,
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
            is_penalised = late and override.score is None
            penalty = assignment.points * policy.percent / 100 if is_penalised else 0
            marked = {k: marks.settled(work, student, k, each) for k, each in outcomes.items()}
            who, typed = student or next(iter(work.students), None), work.file.student
            label = labels[who] if who and not who.has_id(typed) else typed or work.file.path
            results.append(Result(label, student, work, marked, override, late, penalty))
    certain = {result.student for result in results}
    seen = {student for work, _ in judged for student in work.students}
    for student in roster.students:
        override = overrides.of.get(student, Override())
        is_absent = roster.is_official and student not in seen
        if is_absent or (student not in certain and override.score is not None):
            results.append(Result(labels[student], student, override=override))
    return sorted(results, key=lambda result: result.label.casefold())


def grades_sheet(assignment: Assignment, results: Sequence[Result]) -> bytes:
    """The content of grades.csv, with a column for each exercise that has points."""
    rows, keys = [], [key for key, task in assignment.tasks.items() if task.points]
    for result in results:
        points = [result.outcomes[key].points if result.outcomes else None for key in keys]
        student, status = as_text(result.label), as_text(result.status)
        rows.append([student, written_number(result.score), status, *map(written_number, points)])
    header = ["student", "score", "status", *keys]
    return Sheet("grades.csv", header, rows, quote_all=False).content()
