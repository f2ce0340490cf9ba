"""Problems for lesson 09."""

from lesson_utils.course.families.pools import DIGITS, FIVE_POINTS, LETTER_PAIRS, SMALL, signed
from lesson_utils.exercises import Family, Formula, Mistake, Number

FAMILIES = [
    Family(
        Formula(
            id="p09-error-and-residual",
            title="From an error to a residual",
            prompt="The truth is <<y = p u + q + eps>>, where <<eps>> is the error. A model that was fitted to a sample predicts <<c u + d>>. Write the residual of point $i$, without $y_i$.",
            uses="c, d, u_i, eps_i",
            avoid=("y",),
            given={"y_i": "p u + q + eps"},
            steps=(
                "y - (c u + d)",
                ("p u + q + eps - (c u + d)", "the truth"),
                ("eps + (p - c) u + (q - d)", "collect"),
            ),
            mistakes=(
                Mistake(
                    "error-for-residual",
                    "eps",
                    "That is the miss from the true model. A residual is the miss from the fitted one.",
                ),
            ),
            hints=("A residual is observed minus predicted. What does the truth say is observed?",),
            takeaway="The residual is the error, plus however far the fitted model is from the true one.",
        ),
        vary={
            "c, d": LETTER_PAIRS,
            "u_i": ("x", "x^2", "1/x"),
            "p": signed(DIGITS),
            "q": signed(DIGITS),
        },
    ),
    Family(
        Formula(
            id="p09-new-experiment",
            title="The standard error of a new experiment",
            prompt="An experiment measures $y$ once at each $x_i$, and its errors have standard deviation $\\sigma$. A new one measures it <<k>> times at each <<p x + q>>, and its errors have standard deviation <<g sigma>>. Write the standard deviation of the new slope, with the old $n$ and $V_x$.",
            uses="sigma, n, V_x, sqrt",
            forms=("without sums",),
            steps=(
                "g sigma/sqrt(k sum((p x - p x_bar)^2))",
                ("g sigma/sqrt(k p^2 n V_x)", "take out <<p^2>>, and name the variance"),
            ),
            explanation="Divide the noise by the root of the sum of squared distances of the $x$ values from their mean. The <<q>> drops out of each distance, and each is counted <<k>> times.",
            mistakes=(
                Mistake(
                    "root-of-count",
                    "g sigma/(k sqrt(p^2 n V_x))",
                    "The number of points stands under the square root.",
                ),
                Mistake(
                    "spread-unsquared",
                    "g sigma/sqrt(k sqrt(p^2) n V_x)",
                    "The distances from the mean are squared, and so is whatever stretches them.",
                ),
            ),
            hints=(
                "The old one is <<sigma/sqrt(n V_x)>>. What happens to each of its three parts?",
            ),
        ),
        vary={"k": DIGITS, "p": SMALL, "q": signed(DIGITS), "g": (0.5, 1, 1.5, 2, 3, 4, 5)},
    ),
    Family(
        Number(
            id="p09-standard-error",
            title="A standard error by hand",
            prompt="Find the standard error of the slope of the best line through these points.",
            personal=FIVE_POINTS,
            answer="sqrt((V_y - C^2/V_x)/((n - 2) V_x))",
            explanation="It is $s$ over <<sqrt(n V_x)>>, where $s^2$ is <<n (V_y - C^2/V_x)/(n - 2)>>. The $n$ cancels.",
            mistakes=(
                Mistake(
                    "s-for-standard-error",
                    "sqrt(n (V_y - C^2/V_x)/(n - 2))",
                    "That is $s$, the typical miss of one point. It is still to be divided.",
                ),
            ),
            hints=("Find $s$, and divide it by <<sqrt(sum((x - x_bar)^2))>>.",),
        )
    ),
]
