"""Numbers that join two fields, as 0945 does hours and minutes, or 202352 a year and its week.

Their last field starts again before it reaches 100, so a line fitted to them is wrong: from 0959
to 1000 is one minute, and not 41. They are recognised by their steps, whatever the column's name.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

MINUTES = "minutes or seconds"
#: What a last field of two digits counts, by the value at which it starts again.
BASES = {12: "months", 24: "hours", 52: "weeks", 53: "weeks", 60: MINUTES}
YEARS = range(1600, 2201)
SAMPLE = 500
#: This many different endings all lie below 60 by chance less than once in a thousand times.
ENOUGH_ENDINGS = 14

Fields = list[tuple[int, int]]


def last_field(floats: Sequence[float]) -> str | None:
    """What the last digits of these numbers seem to count, or None if they are ordinary numbers.

    >>> last_field([930, 945, 1000, 1015]), last_field([2023.3, 2023.4, 2024.1, 2024.2])
    ('minutes or seconds', 'quarters')
    >>> last_field([100, 150, 200, 250]), last_field([10, 20, 30, 40, 50, 100])
    (None, None)
    """
    sample = {*floats[:SAMPLE], *floats[:: len(floats) // SAMPLE + 1]}
    if min(sample) < 0 or max(sample) > 1e12:
        return None
    quarters = _fields(sample, 1)
    if _carries_at(4, quarters) and all(year in YEARS for year, _ in quarters):
        return "quarters"
    months = sorted((year, month) for month, year in _fields(sample, 4))  # As in 11.2023.
    if _carries_at(12, months) and all(year in YEARS for year, _ in months):
        return "years, after their months"
    fields = _fields(sample, 2)
    regular = (name for base, name in BASES.items() if _carries_at(base, fields))
    return next(regular, MINUTES if _fills_an_hour(fields) else None)


def _fields(numbers: Collection[float], digits: int) -> Fields:
    """The numbers, sorted and cut before their last ``digits``: 945 and 9.45 both give (9, 45)."""
    for scale in 1, 10**digits:
        scaled = sorted(round(float(number * scale), 6) for number in numbers)
        if all(map(float.is_integer, scaled)):
            return [divmod(int(number), 10**digits) for number in scaled]
    return []


def _carries_at(base: int, fields: Fields) -> bool:
    """Whether, in this base, even steps run on from one value of the first field into the next."""
    # There is a month 12, but no minute 60.
    if any(last > min(base, 59) for _, last in fields):
        return False
    # Each step as how far it goes, and whether the first field changes.
    steps = [((c - a) * base + d - b, c > a) for (a, b), (c, d) in pairwise(fields)]
    return any(
        before == after and not before[1] and step == (before[0], True)
        for before, step, after in zip(steps, steps[1:], steps[2:], strict=False)
    )


def _fills_an_hour(fields: Fields) -> bool:
    """Whether irregular endings reach the fifties and stop there, too often for chance.

    Small counts do so naturally, so the two commonest first fields are no evidence. Nor is a
    round number.
    """
    commonest = dict(Counter(first for first, _ in fields).most_common(2))
    endings = {last for first, last in fields if first not in commonest and last % 10}
    return len(endings) >= ENOUGH_ENDINGS and 50 <= max(last for _, last in fields) < 60
