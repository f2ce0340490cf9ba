"""Settles whose each file is, and which of a student's files counts: certain, or held.

The clues to an owner are the account in the download's name, the names of the folder and the file,
and the typed id. Work is a student's only if they fit every clue, and nobody else does.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import IntEnum
from pathlib import PurePosixPath

from lesson_utils.classroom.roster import Roster, Student, Students, id_key, words
from lesson_utils.classroom.submissions import Submission
from lesson_utils.classroom.systems.generic import Sender
from lesson_utils.fitting.wording import listed

#: A word in the paths of this many different students' files is not a name.
_COMMON = 3


class Evidence(IntEnum):
    """The best clue to an owner, from the weakest."""

    TYPED_ID = 0
    PATH = 1
    ACCOUNT = 2
    INSTRUCTOR = 3


@dataclass(frozen=True)
class Work:
    """The file that counts among some that came together, and whose it is.

    If it is ``held``, that is the reason, and ``students`` are only who it seems to be from.
    """

    file: Submission
    sender: Sender | None
    students: Students = frozenset()
    evidence: Evidence = Evidence.TYPED_ID
    held: str = ""
    others: tuple[Submission, ...] = ()
    #: What the download says of this file, if anything.
    late: bool | None = None
    time: datetime | None = None


def settle(
    files: Sequence[Submission],
    senders: Mapping[str, Sender],
    roster: Roster,
    given: Callable[[Submission], Students | None],
) -> list[Work]:
    """The class's work. No student has two that are not held.

    ``given`` tells whom the instructor gave a file to, if they did. One given to nobody is dropped.
    """
    files = [file for file in files if given(file) != frozenset()]
    ignored, works = _common_words(files), []
    for work in _by_account(files, senders, given):
        if students := given(work.file):
            work = replace(work, students=students, evidence=Evidence.INSTRUCTOR, held="")
        else:
            work = _identified(work, roster, ignored, files)
        works.append(work)
    return _one_each(_unless_borrowed(works, roster))


def _common_words(files: Sequence[Submission]) -> set[str]:
    """The words that several students have in their paths, such as a year or a tutor's name."""
    typed_in: dict[str, dict[str, str]] = defaultdict(dict)
    for file in files:
        for word in words(file.path) if file.student else ():
            typed_in[word][file.path] = id_key(file.student)
    return {word for word, typed in typed_in.items() if len(set(typed.values())) >= _COMMON}


def _by_account(
    files: Sequence[Submission],
    senders: Mapping[str, Sender],
    given: Callable[[Submission], Students | None],
) -> list[Work]:
    """Each account's latest file. A file that no system named stands alone."""
    groups: dict[object, list[Submission]] = defaultdict(list)
    for place, file in enumerate(files):
        groups[senders[file.path].account if file.path in senders else place].append(file)

    def rank(file: Submission) -> tuple[object, ...]:
        attempt = senders[file.path].attempt if file.path in senders else 0
        return *_usefulness(file), attempt, bool(given(file)), file.run, _last_run(file)

    works = []
    for group in groups.values():
        *others, latest = sorted(group, key=rank)
        rivals = [f for f in others if rank(f) == rank(latest) and _differ(f, latest)]
        held = (
            f"{latest.path} and {rivals[0].path} differ, and either may be the later"
            if rivals
            else ""
        )
        # Canvas decides what is late at each download, so an extension shows in only one copy.
        copies = [f for f in group if f.digest == latest.digest and f.run == latest.run]
        sender = senders.get(latest.path)
        work = Work(latest, sender, held=held, others=tuple(others))
        if sender:
            late = sender.late and all(senders[file.path].late for file in copies)
            work = replace(work, late=late, time=sender.time)
        works.append(work)
    return works


def _usefulness(file: Submission) -> tuple[bool, bool]:
    is_attempted = not all(answer.is_blank for answer in file.answers.values())
    return is_attempted, bool(file.answers) or file.path.endswith(".ipynb")


def _last_run(file: Submission) -> float:
    return max((answer.time for answer in file.answers.values()), default=0)


def _differ(one: Submission, other: Submission) -> bool:
    texts = [(f.student, [answer.text for answer in f.answers.values()]) for f in (one, other)]
    return texts[0] != texts[1]


def _identified(
    work: Work, roster: Roster, ignored: Collection[str], files: Sequence[Submission]
) -> Work:
    """The work with the one student, or the team, that fits every clue."""
    file, sender = work.file, work.sender
    path = sender.path if sender else file.path
    parts = [part.removesuffix(".ipynb").removesuffix(".zip") for part in path.split("/")]
    parts = [part for part in parts if part != "handout"]
    account = sender.students if sender else None
    team = account if sender and sender.is_team else _team_named(parts, roster, files)
    named = [found for part in parts if (found := roster.named_in(part, ignored))]
    hinted = frozenset() if named or account else roster.partly_named_in("/".join(parts), ignored)
    typed = roster.with_id_or_name(file.student)

    clues = [clue for clue in (account, team, *named, hinted, typed) if clue]
    fitting = frozenset.intersection(*clues) if clues else frozenset()
    if team:
        fitting = team if all(clue & team for clue in clues) else frozenset()
    evidence = (
        Evidence.ACCOUNT if account else Evidence.PATH if named or team else Evidence.TYPED_ID
    )
    seems = next((clue for clue in (fitting, *clues) if len(clue) == 1), frozenset())

    if sender and account is not None and not account:
        seems, held = frozenset(), f"{sender.account} is not in the roster"
    elif file.answers and not file.student:
        held = "id missing"
    elif clues and not fitting:
        what = f"id {file.student}" if typed and not typed & clues[0] else "the file's name"
        held = f"{what} disagrees with the {'download' if account else 'folder or file name'}"
    elif file.student and not typed and not account:
        held = f"id {file.student} is not in the roster"
    elif len(fitting) > 1 and not team:
        held = f"it could be from {listed(sorted(map(str, fitting)))}"
    else:
        return replace(work, students=fitting, evidence=evidence)
    return replace(work, students=seems, evidence=evidence, held=held)


def _team_named(parts: Sequence[str], roster: Roster, files: Sequence[Submission]) -> Students:
    """The team that a folder or file is named for, unless its members each handed in their own."""
    for part in parts:
        if team := roster.in_team(part):
            members = {roster.with_id_or_name(file.student) & team for file in files}
            return team if len(members - {frozenset()}) < 2 else frozenset()
    return frozenset()


def _unless_borrowed(works: Sequence[Work], roster: Roster) -> list[Work]:
    """Holds work whose typed id is on another's too, unless a second clue says the same."""
    uses: dict[object, list[Work]] = defaultdict(list)

    def key(work: Work) -> object:
        return roster.with_id_or_name(work.file.student) or id_key(work.file.student)

    for work in works:
        if work.file.answers:
            uses[key(work)].append(work)

    def checked(work: Work) -> Work:
        is_unknown = not roster.with_id_or_name(work.file.student)
        rests_on_id = work.evidence == Evidence.TYPED_ID or is_unknown
        if work.held or not work.file.answers or work.evidence == Evidence.INSTRUCTOR:
            return work
        if any(_is_copy(work, each) and each.evidence > work.evidence for each in uses[key(work)]):
            return work
        rivals = [
            other
            for other in uses[key(work)]
            if other is not work
            and not _is_copy(work, other)
            and not (other.evidence == Evidence.INSTRUCTOR and not other.students & work.students)
        ]
        return replace(work, held="id used twice") if rests_on_id and rivals else work

    return [checked(work) for work in works]


def _is_copy(one: Work, other: Work) -> bool:
    """Whether two files are one student's one file, which came twice."""
    files = one.file, other.file
    is_alike = len({PurePosixPath(f.path).name for f in files}) == 1 or files[0].run != files[1].run
    return files[0].digest == files[1].digest and one.students == other.students and is_alike


def _one_each(works: Sequence[Work]) -> list[Work]:
    """Where several files are certainly one student's, the one that counts, or all held."""
    settled = [work for work in works if work.held or not work.students]
    groups: dict[Students, list[Work]] = defaultdict(list)
    for work in works:
        if work.students and not work.held:
            groups[work.students].append(work)

    def rank(work: Work) -> tuple[object, ...]:
        return work.evidence == Evidence.INSTRUCTOR, *_usefulness(work.file), work.file.run

    doubts = [work for work in settled if work.file.answers and work.evidence > Evidence.TYPED_ID]
    for students, group in groups.items():
        best = max(group, key=lambda work: (rank(work), work.evidence))
        rivals = [work for work in group if _differ(work.file, best.file) and work.file.answers]
        accounts = {work.sender.account for work in (best, *rivals) if work.sender}
        is_given = best.evidence == Evidence.INSTRUCTOR
        # A held file that bears the student's name may be their later one.
        is_in_doubt = len(accounts) > 1 or any(
            work.students == students and work.file.run >= best.file.run for work in doubts
        )
        if any(rank(work) == rank(best) for work in rivals) or (is_in_doubt and not is_given):
            settled += [replace(work, held="several files, and any may count") for work in group]
            continue
        # A copy that came by email says less of lateness, and of where feedback goes.
        copies = [work for work in group if work.file.digest == best.file.digest]
        best = best if is_given else max(copies, key=lambda work: (work.evidence, rank(work)))
        sender = best.sender or next((work.sender for work in group if work.sender), None)
        others = (file for work in group for file in (work.file, *work.others))
        kept = tuple(file for file in others if file is not best.file)
        settled.append(replace(best, others=kept, sender=sender))
    return _without_overlap(settled)


def _without_overlap(works: Sequence[Work]) -> list[Work]:
    """A member's own file and their team's cannot both count, unless the instructor gave one."""
    claims: dict[Student, list[Work]] = defaultdict(list)
    for work in works:
        for student in () if work.held else work.students:
            claims[student].append(work)

    def weight(work: Work) -> tuple[bool, bool]:
        return work.evidence == Evidence.INSTRUCTOR, bool(work.file.answers)

    def checked(work: Work) -> Work:
        rivals = [(s, other) for s in work.students for other in claims[s] if other is not work]
        if work.held or not rivals:
            return work
        left = work.students - {s for s, other in rivals if weight(other) > weight(work)}
        if not left or any(weight(other) == weight(work) for _, other in rivals):
            return replace(work, held="a member of the team has a file of their own")
        return replace(work, students=left)

    return [checked(work) for work in works]
