"""Problems for lesson 10."""

from lesson_utils.course.families.pools import DIGITS, LETTERS, SMALL, signed
from lesson_utils.exercises import Family, Formula, Mistake, Steps

_CHANGES = ("delta", "d", "a", "c", "theta")

FAMILIES = [
    Family(
        Formula(
            id="p10-one-point-moves",
            title="One point moves another model",
            prompt="Another model's best slope is\n\n<<sum(u (y - q))/(k + sum(u^2))>>\n\nBy how much does that change when <<p d>> is added to one value, $y_j$?",
            uses="d, u_j, u_i, sum",
            avoid=("y",),
            steps=(
                "(sum(u (y - q)) + p d u_j)/(k + sum(u^2)) - sum(u (y - q))/(k + sum(u^2))",
                ("p d u_j/(k + sum(u^2))", "the old sums cancel"),
            ),
            explanation="Only term $j$ of the top changes, and the bottom has no $y$ in it. Take the old slope from the new.",
            mistakes=(
                Mistake(
                    "every-point-moved",
                    "p d sum(u)/(k + sum(u^2))",
                    "That is the change if every $y$ moves. Only one term of the sum does.",
                ),
            ),
            hints=("Which terms of the two sums have $y_j$ in them?",),
        ),
        vary={
            "d": _CHANGES,
            "u_i": ("x", "x^2", "1/x"),
            "p": signed(DIGITS),
            "q": range(6),
            "k": range(6),
        },
    ),
    Family(
        Formula(
            id="p10-two-points-move",
            title="Two points move the line",
            prompt="Two values are mistyped: <<p d>> is added to <<f>>, and <<q d>> is added to <<t>>. By how much does the best line's slope, <<(xy_bar - x_bar y_bar)/V_x>>, change?",
            uses="d, n, g, h, x_bar, V_x",
            avoid=("y", "y_bar", "xy_bar"),
            steps=(
                "((p d g + q d h)/n - x_bar (p d + q d)/n)/V_x",
                ("d (p (g - x_bar) + q (h - x_bar))/(n V_x)", "collect each point's terms"),
            ),
            explanation="<<xy_bar>> rises by <<(p d g + q d h)/n>> and <<y_bar>> by <<(p d + q d)/n>>. The $x$ values have not changed.",
            mistakes=(
                Mistake("mean-not-moved", "d (p g + q h)/(n V_x)", "The mean of $y$ changes too."),
            ),
            hints=("Find the change in <<xy_bar>>, and the change in <<y_bar>>.",),
            takeaway="Each point pulls in proportion to its distance from the mean of $x$.",
        ),
        vary={
            "d": _CHANGES,
            "g, f": [(f"x_{k}", f"y_{k}") for k in (1, 2, 3)],
            "h, t": [(f"x_{k}", f"y_{k}") for k in (4, 5, 6)],
            "p": signed(SMALL),
            "q": signed(SMALL),
        },
        nonzero=("p + q",),
    ),
    Family(
        Steps(
            id="p10-sideways",
            title="Misses in x",
            prompt="This time a model predicts $x_i$, by <<p c v + q>>. Find the <<c>> that makes the sum of the squared misses *in $x$* smallest. Let your first line set the derivative, written out, to 0.",
            uses="c, x_i, v_i, sum",
            forms=("solved for c",),
            steps=("partial(sum((x - p c v - q)^2), c) = 0",),
            hints=("The sum to minimise is <<sum((x - p c v - q)^2)>>.",),
        ),
        vary={
            "c": LETTERS,
            "v_i": ("y", "y^2", "1/y"),
            "p": range(1, 8),
            "q": signed(range(1, 10)),
        },
    ),
]
