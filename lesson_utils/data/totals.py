"""Rows of totals and averages, which look like points but are not."""

import re
from collections import Counter
from itertools import chain, takewhile
from typing import Any

import numpy as np

from lesson_utils.data.rows import Kept, column, without
from lesson_utils.data.table import Table
from lesson_utils.data.values import cell_key, folded, is_filled, is_value
from lesson_utils.errors import InputError
from lesson_utils.fitting.wording import quoted

# "Total", "Grand total:", "Adelie mean", "Sum of mass", "Average (n = 12)".
LABEL = r"(\S+ ){{0,2}}({})( of .*| all| ?\(.*\))?[ .:=]*"
SUMMARY = re.compile(
    LABEL.format(
        r"(sub-?)?tot(als?|ale|aal|alt|aux)|sum|summ[ae]|somm[ae]|suma|soma|(ins)?gesamt\w*|razem"
        r"|итого|всего|合计|总计|合計|합계|σ|mean|avg|median|mittelwert|durchschnitt|moyenne|promedio"
        r"|st(d|andard)?\.? ?dev\w*|variance"
    )
)
# Words that are also ratings, names and places. They need some other evidence.
PERHAPS_SUMMARY = re.compile(LABEL.format(r"averages?|overall|m(in|ax)(imum)?|count|sd|std|media"))


def without_totals(table: Table, kept: list[int], totals: str | None) -> Kept:
    """Leave out rows labelled as a total or an average.

    >>> without_totals(Table("a.csv", [["x", "y"], ["1", "2"], ["Total", "2"]], 0), [1, 2], None)
    ([1], ['1 row was left out because it sums up other rows: row 3.'])
    """
    if totals == "keep":
        return kept, []
    counts = Counter(chain.from_iterable(map(table.rows.__getitem__, kept)))
    # A label that every row has is a category, perhaps the one that was selected.
    words = {
        cell: folded(cell)
        for cell, count in counts.items()
        if isinstance(cell, str) and not cell[-1:].isdigit() and count < len(kept)
    }
    sure = {cell for cell, word in words.items() if SUMMARY.fullmatch(word)}
    perhaps = {cell for cell, word in words.items() if PERHAPS_SUMMARY.fullmatch(word)}
    if perhaps and _first_is_a_mean(table, kept, perhaps):
        sure |= perhaps
    labels = sure | {cell for cell in perhaps if counts[cell] == 1}
    foot = list(takewhile(lambda i: not labels.isdisjoint(table.rows[i]), reversed(kept)))
    inside = [i for i in kept[: len(kept) - len(foot)] if sure and sure.intersection(table.rows[i])]
    doubtful = inside or (foot if len(foot) == 1 and _could_be_data(table, foot[0], sure) else [])
    if doubtful and totals is None:
        label = next(cell for cell in table.rows[doubtful[0]] if cell in labels)
        raise InputError(
            f"Row {doubtful[0] + 1} of {table.name} is labelled {quoted(label)}, so it may sum up "
            'other rows. Give totals="drop" to leave out such rows, or totals="keep" to fit them.'
        )
    return without(kept, {*foot, *inside}, "it sums up other rows")


def _first_is_a_mean(table: Table, kept: list[int], labels: set[str]) -> bool:
    """Whether the first labelled row is, in two columns, the mean of the rows above it."""
    above = list(takewhile(lambda index: labels.isdisjoint(table.rows[index]), kept))
    matches = 0
    for place, own in enumerate(map(cell_key, table.rows[kept[len(above)]])):
        values = [key for key in map(cell_key, column(table, above, place)) if type(key) is float]
        if type(own) is float and len(set(values)) > 1:
            matches += abs(sum(values) / len(values) - own) < (max(values) - min(values)) / 30
    return matches >= 2


def _could_be_data(table: Table, index: int, sure: set[str]) -> bool:
    """A last row labelled "Max" or "Average" that is as full as the one above may be a point."""
    row, above = table.rows[index], table.rows[index - 1]
    pairs = zip(row, above, strict=False)
    labels_a_number = any(is_value(other) and not is_value(own) for own, other in pairs)
    return sure.isdisjoint(row) and any(map(is_filled, above)) and not labels_a_number


def require_no_bare_total(x: Any, y: Any, row: int, name: str) -> None:
    """Refuse a last row that has no label, but is the sum of the others in both columns.

    >>> require_no_bare_total([0, 1, 2, 3, 4], [3, 7, 6, 10, 9], 6, "a.csv")
    """
    with np.errstate(all="ignore"):
        adds_up = [abs(np.sum(v[:-1]) - v[-1]) < 1e-4 * abs(v[-1]) for v in (x, y)]
    # In a short table that can be chance: 0 + 1 + 2 = 3.
    if len(x) > 4 and all(adds_up):
        raise InputError(
            f"Row {row} of {name} is the sum of the rows above it, so it may be a total. "
            'Remove it, or give totals="keep" to fit it as a point.'
        )
