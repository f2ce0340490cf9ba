"""One student's outcomes, with the score and the status that follow from them."""

from collections import defaultdict
from dataclasses import dataclass

from lesson_utils.classroom.identities import Entrant
from lesson_utils.classroom.judging import Outcome


@dataclass(frozen=True)
class Result:
    """``outcomes`` is empty if nothing was handed in that could be graded."""

    entrant: Entrant
    outcomes: dict[str, Outcome]

    @property
    def score(self) -> float | None:
        """The total, once every exercise has its points. Part of a total would pass for a grade."""
        points = [outcome.points for outcome in self.outcomes.values()]
        return sum(filter(None, points)) if points and None not in points else None

    @property
    def standing(self) -> str:
        """The status in a word or two."""
        if self.entrant.submission is None:
            return "not submitted"
        if not self.outcomes:
            return "could not be graded"
        return "awaiting a mark" if self.score is None else "graded"

    @property
    def status(self) -> str:
        """Why the score is blank, or else "graded"; then whatever deserves a look."""
        submission = self.entrant.submission
        if submission is None:
            return self.standing
        problems = defaultdict(list)
        for key, outcome in self.outcomes.items():
            if outcome.problem:
                problems[outcome.problem].append(key)
        reasons = [f"{problem} ({', '.join(keys)})" for problem, keys in problems.items()]
        if submission.problem:
            reasons = [f"{submission.problem} ({submission.file.name})"]
        flags = list(self.entrant.flags)
        if contested := [key for key, answer in submission.answers.items() if answer.contested]:
            flags.append(f"conflicting answers, so the last run counts ({', '.join(contested)})")
        return "; ".join([*(reasons or [self.standing]), *flags])
