"""Names that a learner brings in to shorten their working, as in "let W = sum(w)"."""

import re
from collections.abc import Iterable, Iterator

from sympy import Basic, Symbol, Tuple

from lesson_utils.algebra.builder import Chain
from lesson_utils.algebra.characters import respelled
from lesson_utils.algebra.limits import refuse_if_too_large, refuse_if_too_many_bits
from lesson_utils.algebra.nodes import replace_each
from lesson_utils.algebra.notation import Notation
from lesson_utils.algebra.vocabulary import vocabulary

_DEFINITION = re.compile(r"(?:^|[,;]|\band\b) *(?:[Ll]et +)?([A-Z]\w{0,5}|[a-z]) *=", re.MULTILINE)
_LET_LINE = re.compile(r"^ *[Ll]et .*", re.MULTILINE)
_MOST_NAMES = 12


def abbreviations_in(text: str, notation: Notation, where_clause: str = "") -> list[str]:
    r"""The new names that stand alone before an equals sign, and are then used in a formula.

    In the ``where_clause``, which is a part of the text, and after "let", even a name of the
    notation is being defined.

    >>> abbreviations_in("A = sum(x) \n f = 2A", Notation())
    ['A']
    """
    text = respelled(text)[0]
    definitions = [respelled(where_clause)[0], *_LET_LINE.findall(text)]
    declared = _DEFINITION.findall("\n".join(definitions))
    formulas = _DEFINITION.sub(" ", text)
    names = [
        name
        for name in dict.fromkeys(_DEFINITION.findall(text))
        if (name in declared or _is_free(name, notation)) and _is_used(name, formulas)
    ]
    return names[:_MOST_NAMES]


def _is_free(name: str, notation: Notation) -> bool:
    """Whether a name stands for no quantity yet. A function's name, such as E, may be taken."""
    pieces = vocabulary(notation).split(name, any_case=False) or []
    return all(piece.kind == "FUNCTION" for piece in pieces)


def _is_used(name: str, formulas: str) -> bool:
    """Whether a name stands in the formulas, other than inside a word."""
    return bool(re.search(rf"(?<![a-z]{{2}}){name}(?![a-z]{{2}})", formulas))


def written_out(chains: Iterable[Chain], meanings: dict[str, Basic | None]) -> Iterator[Chain]:
    """The chains with each abbreviation replaced. One that defines a name fills in its meaning."""

    def meaning_of(symbol: Symbol) -> Basic:
        meaning = meanings.get(symbol.name)
        return symbol if meaning is None else meaning

    for chain in chains:
        sides = tuple(None if k is None else replace_each(k, (Symbol,), meaning_of) for k in chain)
        refuse_if_too_large(whole := Tuple(*(side for side in sides if side is not None)))
        refuse_if_too_many_bits(whole)
        if len(sides) > 1 and isinstance(sides[0], Symbol) and sides[0].name in meanings:
            meanings[sides[0].name] = sides[-1]
        else:
            yield sides
