"""The exercises of lesson 08."""

from lesson_utils import Points
from lesson_utils.algebra import BEST_LINE, r_xy
from lesson_utils.exercises import Choice, Formula, Mistake, Number, Option, Recipe, Steps, Written

LOWEST_SSE = "n*(var_y - cov_xy**2/var_x)"

EXERCISES = [
    Steps(
        id="residuals-and-x",
        prompt="Prove that the best line's residuals, each multiplied by its $x$, add up to 0. Start from $\\sum_{i=1}^{n} x_i e_i$, and end with 0.",
        uses="total, x[i], y[i], m, b, n, x_bar, x2_bar, xy_bar",
        forms=("without sums",),
        avoid=("m", "b", "n"),
        given=BEST_LINE,
        steps=(
            "total(x[i]*resid[i])",
            ("total(x[i]*(y[i] - m*x[i] - b))", "the definition"),
            ("n*(xy_bar - m*x2_bar - b*x_bar)", "a sum is $n$ times its mean"),
            ("0", "the $m$ equation"),
        ),
        hints=(
            "Write out the residual, and multiply the $x_i$ into it.",
            "Name the means, and compare with $m\\,\\overline{x^2} + b\\bar{x} = \\overline{xy}$.",
        ),
    ),
    Formula(
        id="explained-variation",
        prompt="Write the explained variation, $\\sum_{i=1}^{n} (\\hat{y}_i - \\bar{y})^2$, with no sum sign.",
        uses="n, m, var_x",
        forms=("without sums",),
        given=BEST_LINE,
        steps=(
            "total((y_hat[i] - y_bar)**2)",
            ("total((m*(x[i] - x_bar))**2)", "since $b$ is $\\bar{y} - m\\bar{x}$"),
            ("m**2*total((x[i] - x_bar)**2)", "take out the constant"),
            ("n*m**2*var_x", "the sum is $n$ times $V_x$"),
        ),
        hints=(
            "Put $b = \\bar{y} - m\\bar{x}$ into $\\hat{y}_i - \\bar{y}$, and take out a common factor.",
            "The sum that is left is $n$ times a variance.",
        ),
        takeaway="A line explains more when it is steeper, and when $x$ is more spread out.",
    ),
    Number(
        id="sse-from-r",
        prompt="Some data has $r = -0.7$, and its total variation is 200. What is the SSE of its best line?",
        given={r_xy: -0.7},
        answer="200*(1 - r_xy**2)",
        mistakes=(
            Mistake(
                "r-for-r-squared",
                "200*(1 + r_xy)",
                "You used 0.7 as the fraction explained. That is the size of $r$; the fraction is its square.",
            ),
            Mistake(
                "explained-for-left",
                "200*r_xy**2",
                "That is the part that the line explains. The SSE is what is left.",
            ),
        ),
        hints=("What fraction of the total does the line explain?",),
        explanation="The line explains $0.49$ of the total, which leaves $0.51$ of it.",
    ),
    Choice(
        id="meaning-of-r-squared",
        prompt="A fit has $r^2 = 0.64$. Which of these must be true?",
        options=(
            Option(
                "64% of the points lie on the line, or close to it.",
                "$r^2$ is a share of the squared variation. It does not count points, and the line may touch none of them.",
                mistake="r-squared-counts-points",
            ),
            Option(
                "The correlation is 0.64.",
                "That would be $r$. Its square is 0.64, so $r$ is $0.8$ or $-0.8$.",
                mistake="r-for-r-squared",
            ),
            Option(
                "Predictions are typically out by 36%.",
                "$r^2$ says nothing about the size of a miss compared with $y$ itself. Adding 1000 to every $y$ would not change it.",
                mistake="r-squared-as-accuracy",
            ),
            Option(
                "The line's SSE is 36% of the SSE of the horizontal line at $\\bar{y}$.",
                "The baseline's SSE is the total variation, and the line removes 64% of it.",
                correct=True,
            ),
        ),
        hints=("What is at the top of the fraction that equals $r^2$, and what is at the bottom?",),
    ),
    Number(
        id="s-by-hand",
        prompt="Find $s$ for the points in the next cell.",
        data=Points([0, 2, 4, 6, 8], [1, 6, 5, 12, 11]),
        personal=Recipe(),
        answer=f"sqrt({LOWEST_SSE}/(n - 2))",
        digits=4,
        mistakes=(
            Mistake(
                "n-for-n-minus-2",
                "sqrt(var_y - cov_xy**2/var_x)",
                "You divided by $n$. A line has two fitted numbers, so $s$ divides by $n - 2$.",
            ),
            Mistake(
                "no-root",
                f"{LOWEST_SSE}/(n - 2)",
                "That is $s^2$. Take its square root, to get back to the unit of $y$.",
            ),
            Mistake(
                "sse-for-s", LOWEST_SSE, "That is the SSE, and it is right. Two steps are left."
            ),
            Mistake(
                "n-or-n-minus-1",
                f"sqrt({LOWEST_SSE}/(n - 1))",
                "You divided by $n - 1$. A line has two fitted numbers, so $s$ divides by $n - 2$.",
            ),
        ),
        hints=(
            "You need the SSE of the best line. Find the line and its residuals, or use $n(V_y - C^2/V_x)$ from lesson 06.",
        ),
        explanation="By lesson 06, the SSE of the best line is $n(V_y - C^2/V_x)$. Divide it by $n - 2$, and take the root.",
    ),
    Choice(
        id="high-r-squared",
        prompt="Forbes's line for air pressure has $r^2 = 0.994$. What does that establish?",
        options=(
            Option(
                "That a straight line is the right model.",
                "You have just seen a curve in these very residuals. A gentle curve can stay very close to a line.",
                mistake="high-r-squared-proves-a-line",
            ),
            Option(
                "That the line misses by little, compared with how much the pressure varies.",
                "That is all that it measures. Whether the misses have a pattern is a question for the residual plot.",
                correct=True,
            ),
            Option(
                "That no reading is an outlier.",
                "One reading stands well clear of the others in the residual plot, and $r^2$ hardly notices.",
                mistake="high-r-squared-no-outliers",
            ),
        ),
        hints=("Which of these did the residual plot contradict?",),
    ),
    Written(
        id="explained-is-not-caused",
        prompt="Suppose that, across a city's fires, the number of firefighters sent explains 80% of the variation in the damage done. A councillor proposes sending fewer. What has the councillor missed?",
        model="A third thing drives both: big fires draw more firefighters and also do more damage. The line predicts damage from the size of the crew, but it does not say what would happen if someone changed the crew.",
        hints=("What decides how many firefighters are sent?",),
    ),
]
