"""Problems for lesson 06."""

from lesson_utils.course.families.pools import FIVE_POINTS, LETTERS, SHAPES, SMALL, signed
from lesson_utils.exercises import Family, Formula, Mistake, Number, Steps

FAMILIES = [
    Family(
        Formula(
            id="p06-square",
            title="Complete the square",
            prompt="Rewrite <<p c^2 - 2 p h z c + q>> so that <<c>> appears only once, inside a squared bracket.",
            uses="c, z",
            forms=("completed square in c",),
            steps=(
                "p c^2 - 2 p h z c + q",
                ("p (c^2 - 2 h z c) + q", "take out <<p>>"),
                ("p ((c - h z)^2 - h^2 z^2) + q", "halve what multiplies <<c>>"),
                ("p (c - h z)^2 + q - p h^2 z^2", "multiply the <<p>> back in"),
            ),
            mistakes=(
                Mistake(
                    "square-not-paid-for",
                    "p (c - h z)^2 + q",
                    "The bracket is right, but multiplying it out gives one term too many. Take that term off again.",
                ),
            ),
            hints=("Take <<p>> out of the first two terms, and halve what then multiplies <<c>>.",),
        ),
        vary={
            "c": LETTERS,
            "z": (1, 1, "x_bar", "y_bar", "C"),
            "p": SMALL,
            "h": signed(range(1, 6)),
            "q": range(1, 20),
        },
    ),
    Family(
        Steps(
            id="p06-one-unknown",
            title="The best model with one unknown",
            prompt="A model predicts <<p c u + q>> for the point $(x_i, y_i)$. Find the <<c>> that minimises <<sum((y - p c u - q)^2)>>. Let your first line set the derivative, written out, to 0.",
            uses="c, u_i, y_i, sum",
            forms=("solved for c",),
            steps=("partial(sum((y - p c u - q)^2), c) = 0",),
            hints=(
                "By the chain rule, each residual is multiplied by <<-2 p u>>.",
                "Split the sum in three, and take <<c>> out of the one that has it.",
            ),
        ),
        vary={"c": LETTERS, "u_i": SHAPES, "p": range(1, 7), "q": signed(range(1, 10))},
    ),
    Family(
        Number(
            id="p06-lowest",
            title="The lowest SSE",
            prompt="What is the smallest SSE that any line can have on these points? Find it without finding the line.",
            personal=FIVE_POINTS,
            answer="n (V_y - C^2/V_x)",
            hints=(
                "Both squares are 0 at the best line. What is left needs <<V_x>>, <<V_y>> and <<C>>.",
            ),
        )
    ),
]
