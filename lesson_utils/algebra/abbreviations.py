"""Names that a learner brings in to shorten their working, as in "let W = sum(w)"."""

import re
from collections.abc import Iterable, Iterator

from sympy import Basic, Indexed, Symbol, Tuple

from lesson_utils.algebra.builder import Chain
from lesson_utils.algebra.characters import respelled
from lesson_utils.algebra.limits import MAX_LENGTH, refuse_if_too_large, refuse_if_too_many_bits
from lesson_utils.algebra.nodes import rebuilt
from lesson_utils.algebra.notation import Notation
from lesson_utils.algebra.vocabulary import vocabulary

_DEFINITION = re.compile(r"(?:^|[,;]|\band\b) *(?:[Ll]et +)?([A-Z]\w{0,5}|[a-z]) *=", re.MULTILINE)
_MOST_NAMES = 12


def abbreviations_in(text: str, notation: Notation, certain: int = 0) -> list[str]:
    r"""The new names that stand alone before an equals sign, and are then used in a formula.

    In the first ``certain`` characters, which followed "where", and after "let", even a name of
    the notation is being defined.

    >>> abbreviations_in("A = sum(x) \n f = 2A", Notation())
    ['A']
    """
    defined = _DEFINITION.findall(respelled(text[:certain])[0])
    text = respelled(text[:MAX_LENGTH])[0]
    defined += _DEFINITION.findall("\n".join(re.findall(r"^ *[Ll]et .*", text, re.MULTILINE)))
    formulas = _DEFINITION.sub(" ", text)
    names = dict.fromkeys(_DEFINITION.findall(text))
    pieces = {name: vocabulary(notation).split(name, any_case=False) or [] for name in names}
    new = (k for k in names if k in defined or all(piece.kind == "FUNCTION" for piece in pieces[k]))
    used = [name for name in new if re.search(rf"(?<![a-z]{{2}}){name}(?![a-z]{{2}})", formulas)]
    return used[:_MOST_NAMES]


def written_out(chains: Iterable[Chain], meanings: dict[str, Basic | None]) -> Iterator[Chain]:
    """The chains with each abbreviation replaced. One that defines a name fills in its meaning."""

    def replaced(node: Basic) -> Basic:
        if isinstance(node, Symbol):
            meaning = meanings.get(node.name)
            return node if meaning is None else meaning
        is_leaf = isinstance(node, Indexed) or not node.args
        return node if is_leaf else rebuilt(node, list(map(replaced, node.args)))

    for chain in chains:
        sides = tuple(None if side is None else replaced(side) for side in chain)
        refuse_if_too_large(whole := Tuple(*(side for side in sides if side is not None)))
        refuse_if_too_many_bits(whole)
        if len(sides) > 1 and isinstance(sides[0], Symbol) and sides[0].name in meanings:
            meanings[sides[0].name] = sides[-1]
        else:
            yield sides
