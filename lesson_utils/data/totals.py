"""Rows of totals and averages, which look like points but are not.

A label or the arithmetic alone is a reason to ask. Only both together leave a row out unasked.
"""

import math
import re
from collections.abc import Iterator, Sequence
from statistics import median

from lesson_utils.data.formats import Cells
from lesson_utils.data.header import TOP
from lesson_utils.data.rows import Rows
from lesson_utils.data.values import folded, is_value, numerals

WORD = (
    r"(grand |sub-? ?)?tot(als?|ale|aal|alt|aux)|sum|summ[ae]|somm[ae]|suma|(ins)?gesamt\w*|razem"
    r"|итого|всего|合计|总计|合計|합계|σ|mean|median|mittelwert|durchschnitt|moyenne|promedio"
    r"|averages?|avg|overall|st(d|andard)?\.? ?(dev|err)\w*|variance"
)
# Also "Sum of mass", "Mean (n = 12)", "Adelie mean" and "Total 2023".
LABEL = re.compile(
    rf"((?!the |than |above |below )\S+ ){{0,2}}({WORD})( of .*| ?\(.*\)|[ ,:]+\S+( \S+)?)?[ .:=]*"
)
# To the right of the numbers, more words than these make a remark.
ALONE = re.compile(rf"({WORD})[ .:=]*")
# These may be names, so they count only in the last row or below another summary.
SHORT = re.compile(r"(m(in|ax)(imum)?|count|s\.?[de]\.?m?|std|media|all|n|range|cv)[ .:=]*")
LONGEST_GROUP = 1000
UNLIKELY = 0.008  # An agreement with less chance than this is taken to be no accident.
FOOT = 5  # The most rows of statistics that are looked for below a table.


def drop_summaries(rows: Rows, columns: Sequence[Cells], totals: str | None) -> None:
    """Leave out the rows that summarise others, if that is certain or ``totals`` says so."""
    labelled = _labelled(rows, min(rows.table.positions[column.name] for column in columns))
    found, certain = set(labelled), False
    if len(numeric := [column for column in columns if column.floats]) >= 2:
        foot = _foot(rows, numeric, labelled)
        found.update(foot, _subtotals([column.floats for column in numeric]))
        certain = found == labelled and all(map(foot.get, found))
    claim = "looks like a total or an average"
    rows.drop_or_ask(sorted(found), claim, "totals", "drop" if certain else totals)


def _labelled(rows: Rows, first_chosen: int) -> set[int]:
    """The indexes of the rows that have a label such as "Total"."""
    found: set[int] = set()
    for place in range(rows.usual_width):
        pattern = LABEL if place <= first_chosen else ALONE
        for label in (text for text in rows.texts(place) if pattern.fullmatch(folded(text))):
            indexes = set(rows.holding(place, {label}))
            # A label on the first row or on neighbouring rows, and on others, is a category.
            if len(indexes) == 1 or not any(i == 0 or i + 1 in indexes for i in indexes):
                found |= indexes
    for index in sorted({len(rows) - 1, *(i + 1 for i in found)} - found - {0}):
        while index < len(rows) and any(SHORT.fullmatch(w) for w in _own_words(rows, index, found)):
            found.add(index)
            index += 1
    return found


def _own_words(rows: Rows, index: int, summaries: set[int]) -> Iterator[str]:
    """The texts in a row that no point above it has in the same column."""
    for place, cell in enumerate(rows.rows[index]):
        if not is_value(cell) and rows.cells(place).index(cell) in {index, *summaries}:
            yield folded(cell)


def _subtotals(columns: Sequence[list[float]]) -> Iterator[int]:
    """The indexes of rows that add up those since the last such row, or all the rows below."""
    if all(_is_sum(column[0], column[1:]) for column in columns):
        yield 0
    start = 0
    for index in range(len(columns[0])):
        if index - start > LONGEST_GROUP:
            break
        if all(_is_sum(column[index], column[start:index]) for column in columns):
            yield index
            start = index + 1


def _is_sum(value: float, parts: list[float]) -> bool:
    """Chance explains the sum of two parts, as in 1, 2, 3, or of parts that cancel."""
    if abs(sum(parts) - value) > abs(value) / 1000 or len(parts) - parts.count(0) < 3:
        return False
    return abs(value) > max(map(abs, parts))


def _foot(rows: Rows, columns: Sequence[Cells], labelled: set[int]) -> dict[int, bool]:
    """The rows of statistics below the table, each with whether its arithmetic is beyond doubt."""
    for start in range(max(2, len(rows) - FOOT), len(rows)):
        if not _row_chance(rows, columns, start, start):
            continue
        foot = {i: _row_chance(rows, columns, i, start) for i in range(start, len(rows))}
        sure = math.prod(filter(None, foot.values())) < UNLIKELY
        found = {index: sure for index, chance in foot.items() if chance}
        # More points may follow a total, but the new labels that follow a mean are its spread.
        if not _is_sum(columns[0].floats[start], columns[0].floats[:start]):
            for index in range(max([start, *labelled]) + 1, len(rows)):
                if any(_own_words(rows, index, labelled)):
                    found.setdefault(index, False)
        if start in labelled or (sure and start > 2 and len(found) == len(foot)):
            return found
    return {}


def _row_chance(rows: Rows, columns: Sequence[Cells], index: int, count: int) -> float:
    """The ``_chance`` of a whole row, as a statistic of the first ``count`` rows."""
    # A point can repeat the middle or an end of the others, so those count only under a label.
    chance, has_label = 1.0, any(_own_words(rows, index, set()))
    for column in columns:
        # A spreadsheet also counts the numbers in rows that lack the other value.
        place, mark = rows.table.positions[column.name], column.own_mark or "."
        others = (numerals(str(row[place])) for row in rows.incomplete[:TOP] if place < len(row))
        parts = column.floats[:count] + [float(found[mark]) for found in others if mark in found]
        if not (chance := chance * _chance(column.floats[index], parts, has_label)):
            break
    return chance


def _chance(value: float, parts: list[float], with_order_statistics: bool) -> float:
    """0 unless a value is the sum, mean or SD of the parts, to the digits that it shows.

    Otherwise, roughly how likely it is that a measurement would agree so well. The order
    statistics are the least, the median and the greatest.
    """
    if _is_sum(value, parts):
        return UNLIKELY / 2
    count, total = len(parts), sum(parts)
    deviation = math.dist(parts, [total / count] * count)
    sd, population_sd = deviation / math.sqrt(count - 1), deviation / math.sqrt(count)
    step = 10.0 ** -len(f"{value:.9f}".rstrip("0").partition(".")[2]) + abs(value) / 1e9
    figures = [total, total / count, sd, population_sd]
    figures += [min(parts), median(parts), max(parts)] if with_order_statistics else []
    if any(abs(value - one) <= step / 2 for one in figures):
        return step / max(step, sd)
    return 0
