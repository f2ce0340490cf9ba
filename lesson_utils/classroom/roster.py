"""The students of a class, and finding them by an id, by a name, or in a file's path."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from lesson_utils.data.values import folded

_LONGEST_NAME = 8  # words


@dataclass(frozen=True, eq=False)
class Student:
    """One person. ``rows`` are their places among the rows of the gradebook's export."""

    ids: tuple[str, ...]
    name: str = ""
    team: str = ""
    rows: tuple[int, ...] = ()

    def __str__(self) -> str:
        return self.name or self.ids[0]

    def has_id(self, text: str) -> bool:
        return id_key(text) in map(id_key, self.ids)


Students = frozenset[Student]


def id_key(text: str) -> str:
    """An id as it is looked up. Spreadsheets drop leading zeros, and may add a decimal.

    >>> id_key(" 00123"), id_key("123.0"), id_key("AB12")
    ('123', '123', 'ab12')
    """
    return re.sub(r"^0*(\d+?)(\.0)?$", r"\1", folded(text))


def words(text: str) -> list[str]:
    """The words of a name or a path, without accents or letter case.

    >>> words("Núñez, Åsa_007")
    ['nunez', 'asa', '7']
    """
    bare = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return [id_key(word) for word in re.findall(r"[^\W_]+", "".join(bare))]


class Roster:
    """Each look-up gives everyone who fits, so that the caller can tell one student from two.

    >>> roster = Roster([Student(("s1",), "Lee, Ann"), Student(("s2",), "Bo Wu")])
    >>> print(*roster.with_id("S2"), *roster.named_in("hw1 Ann Lee"), sep="; ")
    Bo Wu; Lee, Ann
    """

    def __init__(self, students: Sequence[Student], is_official: bool = True) -> None:
        self.students = students
        #: False if it was made from the ids that were typed, any of which may be a mistake.
        self.is_official = is_official
        self.has_names = any(student.name for student in students)
        self._ids: dict[str, set[Student]] = defaultdict(set)
        self._phrases: dict[str, set[Student]] = defaultdict(set)
        self._name_parts: dict[str, set[Student]] = defaultdict(set)
        for student in students:
            for known in student.ids:
                self._ids[id_key(known)].add(student)
                self._phrases["".join(words(known))].add(student)
            parts = words(student.name)
            for k, part in enumerate(parts):
                # The family name may come first or last.
                self._phrases["".join(parts[k:] + parts[:k])].add(student)
                self._name_parts[part].add(student)

    @staticmethod
    def of_ids(ids: Iterable[str]) -> "Roster":
        """The class, when all that is known of it is the ids that were typed."""
        distinct = {id_key(each): each for each in ids if id_key(each)}
        return Roster([Student((each,)) for each in distinct.values()], is_official=False)

    def with_id(self, text: str) -> Students:
        return frozenset(self._ids.get(id_key(text), ()))

    def with_name(self, name: str) -> Students:
        """Those with this name; or else with the same but for a part, such as a middle name."""
        parts = set(words(name))
        if exact := self._phrases.get("".join(words(name))):
            return frozenset(exact)
        similar = {student for part in parts for student in self._name_parts.get(part, ())}
        theirs = {student: set(words(student.name)) for student in similar}
        return frozenset(s for s, own in theirs.items() if own <= parts or parts <= own)

    def with_id_or_name(self, text: str) -> Students:
        """Those whom a person means by an id, or by a full name."""
        return self.with_id(text) or frozenset(
            student
            for student in self.with_name(text)
            if sorted(words(student.name)) == sorted(words(text))
        )

    def named_in(self, text: str, ignored: Collection[str] = ()) -> Students:
        """Those whose id or full name is in the name of a file or folder.

        A match within a longer one does not count. Nor, among other words, does a short number or
        an ``ignored`` word.
        """
        parts, found, reached = words(text), set[Student](), 0
        for start in range(len(parts)):
            for end in range(min(len(parts), start + _LONGEST_NAME), max(start, reached), -1):
                phrase = "".join(parts[start:end])
                is_counter = phrase.isdigit() and len(phrase) < 3
                is_common = is_counter or all(part in ignored for part in parts[start:end])
                if phrase in self._phrases and (end - start == len(parts) or not is_common):
                    found |= self._phrases[phrase]
                    reached = end
                    break
        return frozenset(found)

    def partly_named_in(self, text: str, ignored: Collection[str] = ()) -> Students:
        """Those whose given name or family name is a word of this text."""
        parts = (part for part in words(text) if len(part) > 2 and part.isalpha())
        named = (self._name_parts.get(part, ()) for part in parts if part not in ignored)
        return frozenset(student for each in named for student in each)

    def labels(self, typed: Iterable[str]) -> dict[Student, str]:
        """Each student's id, of the kind that the class typed most."""
        keys = set(map(id_key, typed))
        kinds = Counter(k for s in self.students for k, i in enumerate(s.ids) if id_key(i) in keys)
        kind = max(kinds, key=kinds.__getitem__, default=0)
        return {s: s.ids[kind if kind < len(s.ids) else 0] for s in self.students}

    def in_team(self, name: str) -> Students:
        parts = words(name)
        return frozenset(s for s in self.students if s.team and words(s.team) == parts)
