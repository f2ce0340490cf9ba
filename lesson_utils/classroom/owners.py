"""Settles whose each file is: certain, or held.

The clues to an owner are the account in the download's name, the names of the folder and the file,
and the typed id. Work is a student's only if they fit every clue, and nobody else does.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from lesson_utils.classroom.attempts import latest_of_each_account, one_for_each_student
from lesson_utils.classroom.roster import Roster, Students, id_key, words
from lesson_utils.classroom.submissions import Submission
from lesson_utils.classroom.systems.sender import Sender
from lesson_utils.classroom.work import Evidence, Work
from lesson_utils.fitting.wording import listed

#: A word in the paths of this many different students' files is not a name.
_COMMON = 3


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
    for work in latest_of_each_account(files, senders, given):
        if students := given(work.file):
            work = replace(work, students=students, evidence=Evidence.INSTRUCTOR, held="")
        else:
            work = _identified(work, roster, ignored, files)
        works.append(work)
    return one_for_each_student(_with_ids_checked(works, roster))


def _common_words(files: Sequence[Submission]) -> set[str]:
    """The words that several students have in their paths, such as a year or a tutor's name."""
    typed_in: dict[str, dict[str, str]] = defaultdict(dict)
    for file in files:
        for word in words(file.path) if file.student else ():
            typed_in[word][file.path] = id_key(file.student)
    return {word for word, typed in typed_in.items() if len(set(typed.values())) >= _COMMON}


def _identified(
    work: Work, roster: Roster, ignored: Collection[str], files: Sequence[Submission]
) -> Work:
    """The work with the one student, or the team, that fits every clue; or else held, and why."""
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


def _with_ids_checked(works: Sequence[Work], roster: Roster) -> list[Work]:
    """The works, after comparing each with the others in which the same id is typed."""

    def key(work: Work) -> object:
        return roster.with_id_or_name(work.file.student) or id_key(work.file.student)

    uses: dict[object, list[Work]] = defaultdict(list)
    for work in works:
        if work.file.answers:
            uses[key(work)].append(work)
    return [_id_checked(work, uses[key(work)], roster) for work in works]


def _id_checked(work: Work, same_id: Sequence[Work], roster: Roster) -> Work:
    """The work, held if its only clue is an id that another file has too.

    If the instructor has said whose it is, it is not held, but its id may be a classmate's.
    """
    if work.held or not work.file.answers:
        return work
    typed = roster.with_id_or_name(work.file.student)
    others = [other for other in same_id if other is not work]
    if work.is_given:
        is_shared = any(not other.students & work.students for other in others)
        is_taken = is_shared or (roster.is_official and bool(typed))
        is_own = not work.file.student or typed & work.students
        return replace(work, has_borrowed_id=is_taken and not is_own)
    if typed and work.evidence > Evidence.TYPED_ID:
        return work
    if any(_is_copy(work, other) and other.evidence > work.evidence for other in others):
        return work
    rivals = (other for other in others if not other.is_given or other.students & work.students)
    is_used_twice = any(not _is_copy(work, other) for other in rivals)
    return replace(work, held="id used twice") if is_used_twice else work


def _is_copy(one: Work, other: Work) -> bool:
    """Whether two files are one student's one file, which came twice."""
    files = one.file, other.file
    is_alike = len({PurePosixPath(f.path).name for f in files}) == 1 or files[0].run != files[1].run
    return files[0].digest == files[1].digest and one.students == other.students and is_alike
