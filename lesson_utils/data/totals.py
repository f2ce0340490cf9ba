"""Rows of totals and averages, which look like points but are not.

They are found in two ways: by their labels, and by their arithmetic.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from lesson_utils.data.header import TOP
from lesson_utils.data.rows import Rows
from lesson_utils.data.values import folded, is_filled, is_value

SUMMARY = "looks like a total or an average"
SUM = (
    r"(grand |sub-? ?)?tot(als?|ale|aal|alt|aux)|sum|summ[ae]|somm[ae]|suma|(ins)?gesamt\w*|razem"
    r"|итого|всего|合计|总计|合計|합계|σ"
)
TOTAL = rf"{SUM}|mean|median|mittelwert|durchschnitt|moyenne|promedio"
AVERAGE = r"averages?|avg|overall|st(d|andard)?\.? ?(dev|err)\w*|variance"
# "Total:", "Sum of mass", "Mean (n = 12)"
CERTAIN = re.compile(rf"({TOTAL})( of .*| all| ?\(.*\))?[ .:=]*")
# Also "Adelie mean" and "Total 2023", which could be the names of points.
LIKELY = re.compile(
    rf"((?!the |than |above |below )\S+ ){{0,2}}"
    rf"({TOTAL}|{AVERAGE})( of .*| ?\(.*\)|[ ,:]+\S+( \S+)?)?[ .:=]*"
)
# To the right of the numbers, more words than these make a remark.
ALONE = re.compile(rf"({TOTAL}|{AVERAGE})[ .:=]*")
STATISTIC, ANY = re.compile(r"(n|s\.?[de]\.?m?|range|cv)[ .:=]*"), re.compile(".*")
AT_THE_FOOT = re.compile(r"(m(in|ax)(imum)?|count|sd|std|media|all)[ .:=]*")


def drop_labelled(rows: Rows, places: Sequence[int], totals: str | None) -> None:
    """Leave out a foot that is plainly labelled "Total" or "Mean". Ask about other such labels."""
    labels: dict[int, str] = {}
    for place in range(rows.usual_width) if totals != "keep" else ():
        cells, pattern = rows.cells(place), LIKELY if place <= min(places) else ALONE
        texts = cells if rows.table.sheet is None else [c for c in cells if type(c) is str]
        if not re.search(r"[^-+0-9.,:/ eET]", "".join(texts)):
            continue
        for label in (text for text in set(texts) if pattern.fullmatch(folded(text))):
            found = [i for i, cell in enumerate(cells) if cell == label]
            # A label on the first row or on neighbouring rows, and on others, is a category.
            if len(found) == 1 or not (found[0] == 0 or {i + 1 for i in found} & {*found}):
                labels |= dict.fromkeys(found, folded(label))

    def in_foot(index: int) -> bool:
        return index in labels or any(AT_THE_FOOT.fullmatch(folded(c)) for c in rows.rows[index])

    foot = set(takewhile(in_foot, reversed(range(1, len(rows))))) if totals != "keep" else set()
    found = sorted(foot | labels.keys())
    # More points may follow a subtotal, but what follows a mean is its spread.
    adds_up = found and re.search(rf"\b({SUM})\b", labels.get(found[-1], ""))
    found = _with_followers(rows, found, STATISTIC if adds_up else ANY)
    plain = any(CERTAIN.fullmatch(labels.get(i, "")) for i in foot)
    # A row that lacks x or y is not a point in any case.
    points = {i for i in found if all(is_value(rows.cells(place)[i]) for place in places)}
    certain = not points - (foot if plain else set())
    rows.drop_or_ask(found, SUMMARY, "totals", "drop" if certain else totals)


def drop_unlabelled(rows: Rows, columns: Sequence[list[float]], totals: str | None) -> None:
    """Ask about a row that is, in every column, the sum or the mean of the rows beside it."""
    if totals != "keep" and len(columns) >= 2:
        found = _with_followers(rows, list(_summing(columns)), STATISTIC)
        for index in range(max(3, len(rows) - 4), len(rows)) if not found else ():
            if all(_is_mean(column[index], column[:index]) for column in columns):
                foot = _with_followers(rows, [index], ANY)
                found = found or (foot if foot[-1] == len(rows) - 1 else [])
        rows.drop_or_ask(found, SUMMARY, "totals", totals)


def _summing(columns: Sequence[list[float]]) -> Iterator[int]:
    """The indexes of subtotals, and of a total at either end."""
    last, start, sums = len(columns[0]) - 1, 0, [0.0] * len(columns)
    if all(_is_sum(column[0], column[1:]) for column in columns):
        yield 0
        return
    subtotals: set[int] = set()
    for index, row in enumerate(zip(*columns, strict=True)):
        if index > 10 * TOP and not subtotals:
            break
        near = all(
            abs(own - total) <= abs(own) / 1000 for own, total in zip(row, sums, strict=True)
        )
        if near and all(_is_sum(column[index], column[start:index]) for column in columns):
            subtotals.add(index)
            start, sums = index + 1, [0.0] * len(columns)
        else:
            sums = [total + own for own, total in zip(row, sums, strict=True)]
    yield from sorted(subtotals)
    if subtotals:
        columns = [[0.0 if i in subtotals else v for i, v in enumerate(c)] for c in columns]
    if last not in subtotals and all(_is_sum(column[-1], column[:-1]) for column in columns):
        yield last


def _is_sum(value: float, parts: list[float]) -> bool:
    """Chance explains the sum of two parts, as in 1, 2, 3, or of parts that cancel."""
    if abs(sum(parts) - value) > abs(value) / 1000 or len(parts) - parts.count(0) < 3:
        return False
    return abs(value) > max(map(abs, parts))


def _is_mean(value: float, parts: list[float]) -> bool:
    return abs(sum(parts) / len(parts) - value) < (max(parts) - min(parts)) / 500


def _with_followers(rows: Rows, found: list[int], label: re.Pattern[str]) -> list[int]:
    """Add rows such as "SE": a few below the last summary, with labels that no point has."""
    if not found or not 0 < len(rows) - 1 - found[-1] <= min(6, found[0] - 1):
        return found
    for place, cell in enumerate(rows.rows[found[-1]]):
        if is_filled(cell) and not is_value(cell):
            cells = rows.cells(place)
            below = cells[found[-1] + 1 :]
            new = {c for c in below if is_filled(c) and not is_value(c)} - {*cells[: found[0]]}
            if len(new) == len(below) and all(label.fullmatch(folded(c)) for c in new):
                return sorted({*found, *(i for i, cell in enumerate(cells) if cell in new)})
    return found
