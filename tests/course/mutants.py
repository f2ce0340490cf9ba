"""Spoils a right answer by machine: a sign, a factor, a dropped term, one mean for another."""

from sympy import Add, Eq, Indexed, Pow, Sum

from lesson_utils.algebra import x2_bar, x_bar, xy_bar, y2_bar, y_bar

SWAPS = {
    x_bar: [y_bar],
    y_bar: [x_bar],
    x2_bar: [x_bar**2, xy_bar],
    y2_bar: [y_bar**2, x2_bar],
    xy_bar: [x_bar * y_bar, x2_bar],
}


def mutants(answer):
    if isinstance(answer, list):
        return [
            [*answer[:place], wrong, *answer[place + 1 :]]
            for place, line in enumerate(answer)
            for wrong in mutants(line)
        ]
    if isinstance(answer, Eq):
        return [Eq(*sides, evaluate=False) for sides in mutants(list(answer.args))]
    return [
        wrong for wrong in dict.fromkeys([-answer, 2 * answer, *_inside(answer)]) if wrong != answer
    ]


def _inside(node):
    yield from SWAPS.get(node, ())
    if isinstance(node, Add):
        for term in node.args:
            yield from (node - 2 * term, node + term, node - term)
    parts = () if isinstance(node, Indexed) else node.args
    for place, part in enumerate(parts[:1] if isinstance(node, Sum | Pow) else parts):
        for wrong in _inside(part):
            yield node.func(*parts[:place], wrong, *parts[place + 1 :])
