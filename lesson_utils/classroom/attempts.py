"""Which of a student's several files counts: the latest with answers, if that is clear."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from lesson_utils.classroom.roster import Student, Students
from lesson_utils.classroom.submissions import Submission
from lesson_utils.classroom.systems.sender import Sender
from lesson_utils.classroom.work import Evidence, Work


def latest_of_each_account(
    files: Sequence[Submission],
    senders: Mapping[str, Sender],
    given: Callable[[Submission], Students | None],
) -> list[Work]:
    """One work for each account in a gradebook system, and one for each file that came otherwise.

    Among files that came together, one that the instructor has ``given`` to a student wins.
    """
    groups: dict[object, list[Submission]] = defaultdict(list)
    for place, file in enumerate(files):
        groups[senders[file.path].account if file.path in senders else place].append(file)

    def rank(file: Submission) -> tuple[object, ...]:
        attempt = senders[file.path].attempt if file.path in senders else 0
        last_answered = max((answer.time for answer in file.answers.values()), default=0)
        return *_completeness(file), attempt, file.run, bool(given(file)), last_answered

    works = []
    for group in groups.values():
        *others, latest = sorted(group, key=rank)
        work = Work(latest, others=tuple(others))
        if tied := [f for f in others if rank(f) == rank(latest) and _differ(f, latest)]:
            held = f"{latest.path} and {tied[0].path} differ, and either may be the later"
            work = replace(work, held=held)
        if sender := senders.get(latest.path):
            # Canvas decides what is late at each download, so an extension shows in only one copy.
            copies = (f for f in group if f.digest == latest.digest and f.run == latest.run)
            late = sender.late and all(senders[file.path].late for file in copies)
            work = replace(work, sender=replace(sender, late=late), return_as=sender.return_as)
        works.append(work)
    return works


def one_for_each_student(works: Sequence[Work]) -> list[Work]:
    """The works, with those of one student merged into the one that counts, or else all held."""
    settled = [work for work in works if work.held or not work.students]
    named = [work for work in settled if work.file.answers and work.evidence > Evidence.TYPED_ID]
    groups: dict[Students, list[Work]] = defaultdict(list)
    for work in works:
        if work.students and not work.held:
            groups[work.students].append(work)
    for students, group in groups.items():
        best = max(group, key=lambda work: (_rank(work), work.evidence))
        if _is_certain(best, group, [work for work in named if work.students == students]):
            settled.append(_merged(best, group))
        else:
            settled += [replace(work, held="several files, and any may count") for work in group]
    return _without_overlap(settled)


def _is_certain(best: Work, group: Sequence[Work], held: Sequence[Work]) -> bool:
    """Whether no other of a student's works, nor a ``held`` one in their name, may be the later."""
    rivals = [work for work in group if work.file.answers and _differ(work.file, best.file)]
    # The instructor's choice settles a tie, but may have been made before a later file came.
    if any(_rank(work) == _rank(best) or _recency(work) > _recency(best) for work in rivals):
        return False
    accounts = {work.sender.account for work in (best, *rivals) if work.sender}
    return best.is_given or (len(accounts) < 2 and all(w.file.run < best.file.run for w in held))


def _merged(best: Work, group: Sequence[Work]) -> Work:
    """The best of a student's works, with all their other files as those that it replaces."""
    # Of two copies, the one from a gradebook system says whether it was late.
    copies = [work for work in group if work.file.digest == best.file.digest]
    best = best if best.is_given else max(copies, key=lambda work: (work.evidence, _rank(work)))
    files = (file for work in group for file in (work.file, *work.others))
    return_as = next((work.return_as for work in (best, *group) if work.sender), best.return_as)
    return replace(best, others=tuple(f for f in files if f is not best.file), return_as=return_as)


def _rank(work: Work) -> tuple[object, ...]:
    return work.is_given, *_recency(work)


def _recency(work: Work) -> tuple[bool, bool, int]:
    """A key to sort by, under which a later file wins unless it has less in it."""
    return *_completeness(work.file), work.file.run


def _completeness(file: Submission) -> tuple[bool, bool]:
    """A key to sort by: first other files, then notebooks, and last notebooks with an answer."""
    is_attempted = not all(answer.is_blank for answer in file.answers.values())
    return is_attempted, bool(file.answers) or file.path.endswith(".ipynb")


def _differ(one: Submission, other: Submission) -> bool:
    texts = [(f.student, [answer.text for answer in f.answers.values()]) for f in (one, other)]
    return texts[0] != texts[1]


def _without_overlap(works: Sequence[Work]) -> list[Work]:
    """A member's own file and their team's cannot both count, unless the instructor gave one."""
    claims: dict[Student, list[Work]] = defaultdict(list)
    for work in works:
        for student in () if work.held else work.students:
            claims[student].append(work)

    def weight(work: Work) -> tuple[bool, bool]:
        return work.is_given, bool(work.file.answers)

    def checked(work: Work) -> Work:
        rivals = [(s, other) for s in work.students for other in claims[s] if other is not work]
        if work.held or not rivals:
            return work
        left = work.students - {s for s, other in rivals if weight(other) > weight(work)}
        if not left or any(weight(other) == weight(work) for _, other in rivals):
            return replace(work, held="a member of the team has a file of their own")
        return replace(work, students=left)

    return [checked(work) for work in works]
