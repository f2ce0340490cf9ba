"""The exercises of lesson 06."""

from lesson_utils import Points
from lesson_utils.exercises import Choice, Formula, Mistake, Number, Option, Recipe, Steps, Written

EXERCISES = [
    Formula(
        id="along-the-diagonal",
        prompt="Walk away from $(0, 0)$ along the diagonal where $b = m$. What does $m^2 + b^2 - 3mb$ come to there, in terms of $m$?",
        uses="m",
        avoid=("b",),
        answer="-m**2",
        hints=("Replace each $b$ by $m$, and collect like terms.",),
        explanation="With $b = m$ it is $m^2 + m^2 - 3m^2$.",
        takeaway="That is negative on both sides of 0. In this direction, the flat point is the *highest*.",
    ),
    Steps(
        id="covariance-in-means",
        prompt="Do for the covariance what we did for the variance. Start from $C = \\frac{1}{n} \\sum_{i=1}^{n} (x_i - \\bar{x})(y_i - \\bar{y})$, and end with no sum sign. You can write `mean(...)` for `total(...) / n`.",
        uses="mean, x[i], y[i], x_bar, y_bar, xy_bar",
        forms=("without sums",),
        avoid=("cov_xy",),
        steps=(
            "mean((x[i] - x_bar)*(y[i] - y_bar))",
            ("mean(x[i]*y[i] - y_bar*x[i] - x_bar*y[i] + x_bar*y_bar)", "multiply out"),
            ("xy_bar - y_bar*x_bar - x_bar*y_bar + x_bar*y_bar", "take the mean of each term"),
            ("xy_bar - x_bar*y_bar", "collect like terms"),
        ),
        hints=(
            "Multiply out the two brackets inside `mean(...)`. You get four terms.",
            "$\\bar{x}$ and $\\bar{y}$ are constants, so the mean of $\\bar{y}\\,x_i$ is $\\bar{y}$ times the mean of $x_i$.",
        ),
    ),
    Formula(
        id="slope-in-new-names",
        prompt="Lesson 05 gave the slope as $(\\bar{x}\\,\\bar{y} - \\overline{xy}) / (\\bar{x}^2 - \\overline{x^2})$. Write it with the new names, and no means.",
        uses="cov_xy (for C), var_x, var_y",
        forms=("without sums",),
        avoid=("x_bar", "y_bar", "xy_bar", "x2_bar", "m"),
        steps=(
            "(x_bar*y_bar - xy_bar)/(x_bar**2 - x2_bar)",
            ("(xy_bar - x_bar*y_bar)/(x2_bar - x_bar**2)", "negate top and bottom"),
            ("cov_xy/var_x", "the new names"),
        ),
        hints=(
            "Negate both the top and the bottom, and compare each with the last two derivations.",
        ),
        takeaway="Since $V_x$ is positive, the slope has the sign of the covariance.",
    ),
    Formula(
        id="complete-the-square",
        prompt="Rewrite $V_x m^2 - 2Cm + V_y$ so that $m$ appears only once, inside a squared bracket.",
        uses="m, cov_xy (for C), var_x, var_y",
        forms=("completed square",),
        steps=(
            "var_x*m**2 - 2*cov_xy*m + var_y",
            ("var_x*(m**2 - 2*(cov_xy/var_x)*m) + var_y", "take $V_x$ out of two terms"),
            ("var_x*((m - cov_xy/var_x)**2 - (cov_xy/var_x)**2) + var_y", "complete the square"),
            ("var_x*(m - cov_xy/var_x)**2 + var_y - cov_xy**2/var_x", "multiply $V_x$ back in"),
        ),
        hints=(
            "Take $V_x$ out of the first two terms, so that $m^2$ stands alone inside a bracket.",
            "Inside, you have $m^2 - 2km$ with $k = C/V_x$. That is $(m - k)^2 - k^2$.",
            "Remember that the $-k^2$ is multiplied by $V_x$ too.",
        ),
    ),
    Number(
        id="lowest-sse",
        prompt="What is the smallest SSE that any line can have on the points in the next cell? Find it without finding the line.",
        data=Points([1, 1, 3, 7], [2, 6, 4, 8]),
        personal=Recipe(),
        answer="n*(var_y - cov_xy**2/var_x)",
        digits=4,
        mistakes=(
            Mistake(
                "baseline-for-best",
                "n*var_y",
                "That is the SSE of the horizontal line at $\\bar{y}$. The best line takes something off it.",
            ),
        ),
        hints=(
            "Work out the deviations from the means, and from them $V_x$, $V_y$ and $C$.",
            "With both squares at 0, what is left is SSE divided by $n$.",
        ),
        explanation="With both squares at 0, the SSE is $n(V_y - C^2/V_x)$.",
    ),
    Choice(
        id="level-floor",
        prompt="The points are $(2, 5)$, $(2, 6)$ and $(2, 10)$. Which lines $y = mx + b$ have the smallest SSE?",
        options=(
            Option(
                "Every line through $(2, 7)$.",
                "They all predict 7 at the only $x$ that we have, so they all score the same. They make up the floor of the valley.",
                correct=True,
            ),
            Option(
                "Only the horizontal line $y = 7$.",
                "It is one of them. But does tilting it about $(2, 7)$ change any residual?",
                mistake="only-the-flat-line",
            ),
            Option(
                "The vertical line $x = 2$.",
                "It passes through all three points, but it is not of the form $y = mx + b$, and it predicts no height.",
                mistake="vertical-line",
            ),
            Option(
                "None: the SSE can always be made smaller.",
                "What is left of $\\mathrm{SSE}/n$ is a square plus $V_y$. Can the square be 0?",
                mistake="no-minimum",
            ),
        ),
        hints=("For which lines is $b - \\bar{y} + m\\bar{x}$ equal to 0?",),
    ),
    Steps(
        id="through-the-origin",
        prompt="Find the slope $m$ that minimises $\\sum_{i=1}^{n} (y_i - mx_i)^2$. Let your first line say that the derivative is 0, with the derivative worked out. Let your last give $m$.",
        uses="total, x[i], y[i], m, n and the means",
        forms=("solved for m",),
        steps=(
            ("partial(total((y[i] - m*x[i])**2), m) = 0", "flat at the bottom"),
            ("total(2*(y[i] - m*x[i])*(-x[i])) = 0", "the chain rule"),
            ("-2*n*xy_bar + 2*m*n*x2_bar = 0", "split the sum, and name the means"),
            ("m = xy_bar/x2_bar", "divide by $2n\\,\\overline{x^2}$"),
        ),
        hints=(
            "There is only one unknown, so you need only one equation.",
            "Either expand first, as in lesson 03, or use the chain rule, as in lesson 04.",
        ),
        takeaway="You have derived a least-squares formula from nothing but its definition.",
    ),
    Written(
        id="origin-is-a-minimum",
        prompt="Flat is not enough. For a line through the origin, why is the flat point of $\\sum (y_i - mx_i)^2$ a minimum? Is there any data for which your argument fails?",
        model="This SSE is a parabola in $m$, and the number in front of $m^2$ is the sum of the squares of the $x$ values. That is positive, so the parabola opens upwards and its flat point is its lowest. It fails only if every $x$ is 0.",
        hints=(
            "With one unknown there is only one slice. What shape is it?",
            "Expand the sum, and look at what multiplies $m^2$.",
        ),
    ),
]
