"""A row of grades.csv: one student's outcomes, and the score and status that follow from them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from lesson_utils.classroom.judging import Outcome
from lesson_utils.classroom.overrides import Override
from lesson_utils.classroom.owners import Evidence, Work
from lesson_utils.classroom.roster import Student, id_key
from lesson_utils.classroom.sheets import written_number


@dataclass(frozen=True)
class Result:
    """``student`` is None unless the work is certainly theirs.

    ``outcomes`` is empty if nothing was handed in that could be graded.
    """

    label: str
    student: Student | None
    work: Work | None = None
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    override: Override = field(default_factory=Override)
    late: bool = False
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
        return None if self.earned is None else max(self.earned - self.penalty, 0)

    @property
    def standing(self) -> str:
        """The status in a word or two."""
        if self.override.score is not None:
            return "overruled"
        if self.work is None:
            return "not submitted"
        if not self.outcomes:
            return "could not be graded"
        if self.work.held:
            return "held"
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
        contested = ", ".join(key for key, answer in file.answers.items() if answer.contested)
        known = {id_key(each) for student in work.students for each in student.ids}
        is_given = work.evidence == Evidence.INSTRUCTOR
        is_odd = not work.held and id_key(file.student) not in {"", *known}
        flags = {
            "late": self.late and not self.penalty,
            f"late, less {written_number(self.penalty)}": self.penalty,
            "lateness waived": self.override.late is False,
            "given by hand": is_given,
            f"team of {len(work.students)}": len(work.students) > 1,
            f"typed id {file.student}": is_odd,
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
