"""The exercises of lesson 08."""

from lesson_utils import Points
from lesson_utils.algebra import BEST_LINE, r_xy
from lesson_utils.exercises import Choice, Formula, Mistake, Number, Option, Recipe, Steps, Written

LOWEST_SSE = "n(V_y - C^2/V_x)"
NORMAL_EQUATIONS = "sum(e_i) = 0; sum(x_i e_i) = 0"

EXERCISES = [
    Steps(
        id="residuals-and-x",
        title="The residuals, times x",
        prompt=r"Prove that the best line's residuals, each multiplied by its $x$, add up to 0. Start from $\sum_{i=1}^{n} x_i e_i$, and end with 0.",
        uses="sum, e_i, x_i, y_i, m, b, n, x_bar, x2_bar, xy_bar",
        forms=("without sums",),
        avoid=("m", "b", "n"),
        given=BEST_LINE,
        steps=(
            "sum(x_i e_i)",
            ("sum(x_i (y_i - m x_i - b))", "the definition"),
            ("n (xy_bar - m x2_bar - b x_bar)", "a sum is $n$ times its mean"),
            ("0", "the $m$ equation"),
        ),
        hints=(
            "Write out the residual, and multiply the $x_i$ into it.",
            r"Name the means, and compare with $m\,\overline{x^2} + b\bar{x} = \overline{xy}$.",
        ),
    ),
    Steps(
        id="cross-term",
        title="The cross terms cancel",
        prompt=r"The best line's residuals have $\sum e_i = 0$ and $\sum x_i e_i = 0$. Use those to prove that $\sum (\hat{y}_i - \bar{y})\,e_i$ is 0. Start from that sum, and end with 0.",
        uses="sum, e_i, x_i, y_hat_i, m, b, y_bar",
        forms=("without sums",),
        avoid=("m", "b", "n"),
        given={"b": "y_bar - m x_bar"},
        using=NORMAL_EQUATIONS,
        moves=("given",),
        steps=(
            "sum((y_hat_i - y_bar) e_i)",
            ("sum((m x_i + b - y_bar) e_i)", "write out the prediction"),
            ("m sum(x_i e_i) + (b - y_bar) sum(e_i)", "split the sum"),
            ("0", "both sums are 0"),
        ),
        hints=(
            r"Replace $\hat{y}_i$ by $mx_i + b$. Leave $e_i$ as it is.",
            "Multiply the $e_i$ into the bracket, split the sum, and take out the constants.",
        ),
        takeaway="Only the two normal equations were needed.",
    ),
    Steps(
        id="split-the-total",
        title="Total = explained + SSE",
        prompt="For the best line, $\\sum (\\hat{y}_i - \\bar{y})\\,e_i = 0$. Use that to prove that total minus explained minus SSE is 0. Start from this, and end with 0:\n\n$$\\sum (y_i - \\bar{y})^2 - \\sum (\\hat{y}_i - \\bar{y})^2 - \\sum e_i^2$$",
        uses="sum, e_i, y_i, y_hat_i, y_bar",
        forms=("without sums",),
        avoid=("m", "b", "n"),
        using=f"{NORMAL_EQUATIONS}; sum((y_hat_i - y_bar) e_i) = 0",
        moves=("given",),
        steps=(
            "sum((y_i - y_bar)^2) - sum((y_hat_i - y_bar)^2) - sum(e_i^2)",
            (
                "sum(((y_hat_i - y_bar) + e_i)^2) - sum((y_hat_i - y_bar)^2) - sum(e_i^2)",
                "a deviation has two parts",
            ),
            (
                "sum((y_hat_i - y_bar)^2) + 2 sum((y_hat_i - y_bar) e_i) + sum(e_i^2) - sum((y_hat_i - y_bar)^2) - sum(e_i^2)",
                "expand the square, and split the sum",
            ),
            ("2 sum((y_hat_i - y_bar) e_i)", "four sums cancel"),
            ("0", "the cross terms add up to 0"),
        ),
        hints=(
            r"In the first sum, replace $y_i - \bar{y}$ by $(\hat{y}_i - \bar{y}) + e_i$.",
            r"Expand that square as $(p + q)^2$, keeping $\hat{y}_i - \bar{y}$ in its brackets, and split the sum in three.",
            "Cancel what you can. One sum is left.",
        ),
        takeaway="It is Pythagoras's theorem in disguise, as lesson 16 shows.",
    ),
    Formula(
        id="explained-variation",
        title="The explained variation",
        prompt=r"Write the best line's explained variation, $\sum_{i=1}^{n} (\hat{y}_i - \bar{y})^2$, with no sum sign.",
        uses="n, m, V_x",
        forms=("without sums",),
        given=BEST_LINE,
        steps=(
            "sum((y_hat_i - y_bar)^2)",
            ("sum((m (x_i - x_bar))^2)", r"since $b$ is $\bar{y} - m\bar{x}$"),
            ("m^2 sum((x_i - x_bar)^2)", "take out the constant"),
            ("n m^2 V_x", "the sum is $n$ times $V_x$"),
        ),
        hints=(
            r"Put $b = \bar{y} - m\bar{x}$ into $\hat{y}_i - \bar{y}$, and take out a common factor.",
            "The sum that is left is $n$ times a variance.",
        ),
        takeaway="A line explains more when it is steeper, and when $x$ is more spread out.",
    ),
    Number(
        id="sse-from-r",
        title="The SSE from r",
        prompt="Some data has $r = -0.7$, and its total variation is 200. What is the SSE of its best line?",
        given={r_xy: -0.7},
        answer="200(1 - r^2)",
        mistakes=(
            Mistake(
                "r-for-r-squared",
                "200(1 + r)",
                "You used 0.7 as the fraction explained. That is the size of $r$; the fraction is its square.",
            ),
            Mistake(
                "sign",
                "200(1 + r^2)",
                "The square of a negative number is positive, and the SSE cannot exceed the total.",
            ),
            Mistake(
                "explained-for-left",
                "200r^2",
                "That is the part that the line explains. The SSE is what is left.",
            ),
        ),
        hints=("What fraction of the total does the line explain?",),
        explanation="The line explains $0.49$ of the total, which leaves $0.51$ of it.",
    ),
    Choice(
        id="meaning-of-r-squared",
        title="What r² means",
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
                r"The line's SSE is 36% of the SSE of the horizontal line at $\bar{y}$.",
                "The baseline's SSE is the total variation, and the line removes 64% of it.",
                correct=True,
            ),
        ),
        hints=("What is at the top of the fraction that equals $r^2$, and what is at the bottom?",),
    ),
    Number(
        id="s-by-hand",
        title="A typical miss by hand",
        prompt="Find $s$, the typical miss of the best line, for these points.",
        data=Points([0, 2, 4, 6, 8], [1, 6, 5, 12, 11]),
        personal=Recipe(),
        answer=f"sqrt({LOWEST_SSE}/(n - 2))",
        digits=4,
        mistakes=(
            Mistake(
                "n-for-n-minus-2",
                "sqrt(V_y - C^2/V_x)",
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
        title="What a high r² shows",
        prompt="Forbes's line for air pressure has $r^2 = 0.994$. What does that establish?",
        options=(
            Option(
                "That a straight line is the right model.",
                "These very residuals show a curve. A gentle curve can stay very close to a line.",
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
        hints=("Which of these could a residual plot contradict?",),
    ),
    Written(
        id="explained-is-not-caused",
        title="Explained is not caused",
        prompt="Suppose that, across a city's fires, the number of firefighters sent explains 80% of the variation in the damage done. A councillor proposes sending fewer. What has the councillor missed?",
        model="A third thing drives both: big fires draw more firefighters and also do more damage. The line predicts damage from the size of the crew, but it does not say what would happen if someone changed the crew.",
        hints=("What decides how many firefighters are sent?",),
        checklist=(
            "The size of the fire drives both the number of firefighters and the damage.",
            "So the line does not say what would happen if fewer were sent.",
        ),
    ),
]
