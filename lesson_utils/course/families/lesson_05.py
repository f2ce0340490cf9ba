"""Problems for lesson 05."""

from lesson_utils.course.families.pools import DIGITS, FIVE_POINTS, LETTER_PAIRS, SMALL, signed
from lesson_utils.exercises import Family, Number, Steps

_FIRST, _SECOND = "(q^2 + k) c + q d = (q^2 + k) g + q h", "q c + d = q g + h"
_BEST = {"m": "(xy_bar - x_bar y_bar)/(x2_bar - x_bar^2)"}

_SLOPE = Family(
    Number(
        id="p05-slope",
        title="The best slope, by hand",
        prompt="Find the slope of the best line through these points.",
        personal=FIVE_POINTS,
        answer=_BEST["m"],
        hints=("Work out <<x_bar>>, <<y_bar>>, <<xy_bar>> and <<x2_bar>> first.",),
    )
)

FAMILIES = [
    Family(
        Steps(
            id="p05-two-equations",
            title="Solve two normal equations",
            prompt=f"Some data has these normal equations.\n\n<<{_FIRST}; {_SECOND}>>\n\nCombine them into one equation with a single unknown, and then find <<c>> and <<d>>.",
            uses="c, d",
            forms=("solved for c", "solved for d"),
            steps=(
                f"{_FIRST}; {_SECOND}",
                (f"k c = k g; {_SECOND}", "take <<q>> times the second from the first"),
                ("c = g; d = h", "divide, and put <<c>> back in"),
            ),
            hints=(
                "Multiply the second equation by <<q>>, so that both have the same <<d>> term.",
            ),
        ),
        vary={
            "c, d": LETTER_PAIRS,
            "q": range(2, 6),
            "k": (2, 4, 6, 8),
            "g": [half / 2 for half in signed(range(1, 8))],
            "h": signed(DIGITS),
        },
    ),
    Family(
        Steps(
            id="p05-substitution",
            title="Solve by substitution",
            prompt="Another model has these two equations.\n\n<<c (p x2_bar + k) + d x_bar = xy_bar; d = y_bar - p c x_bar + q>>\n\nUse the second to remove <<d>> from the first. Then solve for <<c>>, one step at a time.",
            uses="c, d, x_bar, y_bar, x2_bar, xy_bar",
            forms=("solved for c",),
            avoid=("d",),
            using="d = y_bar - p c x_bar + q",
            steps=(
                "c (p x2_bar + k) + d x_bar = xy_bar",
                ("c (p x2_bar + k) + (y_bar - p c x_bar + q) x_bar = xy_bar", "replace <<d>>"),
            ),
            hints=("Multiply out, and gather every term that has <<c>> on one side.",),
        ),
        vary={"c, d": LETTER_PAIRS, "p": (1, *SMALL), "k": range(6), "q": signed(range(1, 10))},
    ),
    _SLOPE,
    _SLOPE.part(
        Number(
            id="p05-intercept",
            title="The best intercept, by hand",
            prompt="Find the intercept of the best line through these points.",
            given=_BEST,
            answer="y_bar - m x_bar",
            hints=("Find the slope first. The best line passes through the point of means.",),
        )
    ),
]
