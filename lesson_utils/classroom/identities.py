"""Settles whose each submission is, which of a student's files counts, and what is doubtful."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from lesson_utils.classroom.downloads import Owner
from lesson_utils.classroom.roster import Roster, id_key
from lesson_utils.classroom.submissions import Submission


@dataclass(frozen=True)
class Entrant:
    """A row of grades.csv. ``doubtful`` work may be another's, so no gradebook gets its score."""

    label: str
    submission: Submission | None
    row: int | None
    flags: tuple[str, ...] = ()
    doubtful: bool = False


@dataclass(frozen=True)
class _Claim:
    """The file that counts, the owner's other files, and the ids that are known to be theirs."""

    submission: Submission
    others: Sequence[Submission]
    row: int | None
    known_as: frozenset[str]

    @property
    def typed(self) -> str:
        return id_key(self.submission.student)

    @property
    def agrees(self) -> bool:
        return self.typed in self.known_as


class Register:
    """A class's submissions beside its roster, if there is one."""

    def __init__(self, submissions: Sequence[Submission], roster: Roster | None) -> None:
        self.roster, self.claims = roster, _claims(submissions, roster)
        self.labels = roster.labels(claim.typed for claim in self.claims) if roster else {}
        self.owned_ids = {key for claim in self.claims for key in claim.known_as}
        answered = [claim for claim in self.claims if claim.submission.answers]
        self.uses = Counter(key for claim in answered for key in (claim.typed, claim.row) if key)
        agreements = [claim.agrees for claim in answered if claim.known_as and claim.typed]
        #: False if the class was evidently asked for an id that the download does not show.
        self.can_compare = 2 * sum(agreements) >= len(agreements)

    def entrants(self) -> list[Entrant]:
        """Everyone who handed something in or is on the roster, in order of id."""
        rows = {claim.row for claim in self.claims}
        absent = [Entrant(name, None, row) for row, name in self.labels.items() if row not in rows]
        return sorted([*map(self._entrant, self.claims), *absent], key=lambda e: e.label.casefold())

    def _entrant(self, claim: _Claim) -> Entrant:
        submission, owner = claim.submission, claim.submission.file.owner
        typed_row = self.roster.row_of(claim.typed) if self.roster else None
        is_anothers = claim.typed in self.owned_ids or typed_row not in (None, claim.row)
        differs = bool(owner and claim.typed and not claim.agrees)
        disagrees = differs and (self.can_compare or is_anothers)
        twice = max(self.uses[claim.typed], self.uses[claim.row or ""]) > 1
        earlier = {answer.student for answer in submission.answers.values()}
        earlier -= {submission.student, ""}
        doubts = {
            "id missing": not claim.typed,
            f"id {submission.student} disagrees with the download": disagrees,
            "id used twice": twice,
            f"id changed from {min(earlier, default='')}": bool(earlier),
        }
        flags = [flag for flag, holds in doubts.items() if holds and submission.answers]
        flags += ["not in the roster"] * (self.roster is not None and claim.row is None)
        doubtful = not claim.typed or (not claim.agrees and (twice or (disagrees and is_anothers)))
        label = submission.student
        if disagrees or not label:
            label = self.labels.get(claim.row or -1) or (
                owner.id if owner else submission.file.name
            )
        return Entrant(label, submission, claim.row, (*flags, *_other_files(claim)), doubtful)


def _claims(submissions: Sequence[Submission], roster: Roster | None) -> list[_Claim]:
    groups: dict[Owner | int, list[Submission]] = defaultdict(list)
    for place, submission in enumerate(submissions):
        groups[submission.file.owner or place].append(submission)
    rows = {key: roster.row_of(key) for key in groups if roster and isinstance(key, Owner)}
    # A roster that has the download's ids is matched by those, which no student can mistype.
    by_owner = any(row is not None for row in rows.values())
    claims = []
    for group in groups.values():
        *others, latest = sorted(group, key=_precedence)
        owner = latest.file.owner
        row, known_as = None, {id_key(owner.id)} if owner else set()
        if roster and owner and by_owner:
            row = rows[owner]
            known_as |= roster.ids(row) if row is not None else set()
        elif roster:
            row = roster.row_of(latest.student) if latest.student else _row_by_name(latest, roster)
        claims.append(_Claim(latest, others, row, frozenset(known_as)))
    return claims


def _precedence(submission: Submission) -> tuple[bool, bool, int, float]:
    """A file with answers beats one without, and then the later beats the earlier."""
    times = [answer.time for answer in submission.answers.values() if answer.time]
    is_notebook = bool(submission.answers) or submission.file.name.endswith(".ipynb")
    return bool(times), is_notebook, submission.file.turn, max(times, default=0)


def _row_by_name(submission: Submission, roster: Roster) -> int | None:
    """With no id to go by, a file or folder that is named after one student is taken for theirs."""
    path = submission.file.name.rsplit(".", 1)[0]
    rows = {roster.row_of(word) for word in [*path.split("/"), *re.split("[/_ ]", path)]} - {None}
    return rows.pop() if len(rows) == 1 else None


def _other_files(claim: _Claim) -> list[str]:
    flags = []
    for other in claim.others:
        if other.answers:
            under = f" (id {other.student})" if other.student != claim.submission.student else ""
            flags.append(f"replaces {other.file.name}{under}")
        elif other.file.name.endswith(".ipynb"):
            flags.append(f"passed over {other.file.name} ({other.problem})")
    return flags
