"""The exercises of lesson 06."""

from lesson_utils import Points
from lesson_utils.exercises import Choice, Formula, Mistake, Number, Option, Recipe, Steps, Written

EXERCISES = [
    Formula(
        id="along-the-diagonal",
        title="Walk along the diagonal",
        prompt="Walk away from $(0, 0)$ along the diagonal where $b = m$. What does $m^2 + b^2 - 3mb$ come to there, in terms of $m$?",
        uses="m",
        avoid=("b",),
        answer="-m^2",
        hints=("Replace each $b$ by $m$, and collect like terms.",),
        explanation="With $b = m$ it is $m^2 + m^2 - 3m^2$.",
        takeaway="That is negative on both sides of 0. In this direction, the flat point is the *highest*.",
    ),
    Steps(
        id="covariance-in-means",
        title="The covariance in means",
        prompt=r"Rewrite the covariance, $C = \frac{1}{n} \sum_{i=1}^{n} (x_i - \bar{x})(y_i - \bar{y})$, step by step, until only means are left.",
        uses="sum, mean, n, x_i, y_i, x_bar, y_bar, xy_bar",
        forms=("without sums",),
        avoid=("cov_xy",),
        steps=(
            "mean((x_i - x_bar)(y_i - y_bar))",
            ("mean(x_i y_i - y_bar x_i - x_bar y_i + x_bar y_bar)", "multiply out"),
            ("xy_bar - y_bar x_bar - x_bar y_bar + x_bar y_bar", "take the mean of each term"),
            ("xy_bar - x_bar y_bar", "collect like terms"),
        ),
        hints=(
            "Multiply out the two brackets inside the sum. You get four terms.",
            r"$\bar{x}$ and $\bar{y}$ are constants, so the mean of $\bar{y}\,x_i$ is $\bar{y}$ times the mean of $x_i$.",
        ),
    ),
    Formula(
        id="slope-in-new-names",
        title="The slope in the new names",
        prompt="Write the slope of the best line, the formula of lesson 05, with variance and covariance in place of the means.",
        uses="C, V_x, V_y",
        forms=("without sums",),
        avoid=("x_bar", "y_bar", "xy_bar", "x2_bar", "m"),
        steps=(
            "(x_bar y_bar - xy_bar)/(x_bar^2 - x2_bar)",
            ("(xy_bar - x_bar y_bar)/(x2_bar - x_bar^2)", "negate top and bottom"),
            ("C/V_x", "the new names"),
        ),
        hints=(
            r"The slope is $(\bar{x}\,\bar{y} - \overline{xy}) / (\bar{x}^2 - \overline{x^2})$.",
            "Negate both the top and the bottom, and compare each with $V_x$ and $C$ written in means.",
        ),
        takeaway="Since $V_x$ is positive, the slope has the sign of the covariance.",
    ),
    Formula(
        id="find-k",
        title="Match the pattern",
        prompt=r"The three terms $b^2 - 2b\bar{y} + 2mb\bar{x}$ can be written as $b^2 - 2kb$. What is $k$?",
        uses="m, x_bar, y_bar",
        avoid=("b", "k"),
        steps=(
            "b^2 - 2b y_bar + 2mb x_bar",
            ("b^2 - 2(y_bar - m x_bar) b", "take $-2b$ out of two terms"),
        ),
        answer="y_bar - m x_bar",
        explanation="The bracket in the last line stands where the pattern has $k$.",
        mistakes=(
            Mistake(
                "sign",
                "y_bar + m x_bar",
                "Mind the second sign. Multiply your $k$ by $-2b$, and see whether you get both terms back.",
            ),
            Mistake(
                "not-halved", "2y_bar - 2m x_bar", "That is $2k$. The pattern already has the 2."
            ),
        ),
        hints=(
            "Two of the terms have a single $b$. Take $-2b$ out of both.",
            r"Taking $-2b$ out of $+2mb\bar{x}$ leaves a minus sign behind.",
        ),
        takeaway="You have met this before: it is the intercept that puts the line through the point of means.",
    ),
    Formula(
        id="square-in-b",
        title="Complete the square in b",
        prompt=r"Rewrite $b^2 - 2b\bar{y} + 2mb\bar{x}$ so that $b$ appears only once, inside a squared bracket.",
        uses="b, m, x_bar, y_bar",
        forms=("completed square in b",),
        steps=(
            "b^2 - 2b y_bar + 2mb x_bar",
            ("b^2 - 2(y_bar - m x_bar) b", "take $-2b$ out of two terms"),
            ("(b - (y_bar - m x_bar))^2 - (y_bar - m x_bar)^2", "complete the square"),
        ),
        mistakes=(
            Mistake(
                "square-not-subtracted",
                "(b - (y_bar - m x_bar))^2",
                "That is the right square. But multiplied out, it has a $k^2$ that was not there before. Take that away again.",
            ),
            Mistake(
                "lost-brackets",
                "(b - y_bar - m x_bar)^2 - (y_bar - m x_bar)^2",
                "Look inside your first square. All of $k$ is subtracted from $b$, so keep it in brackets.",
            ),
        ),
        hints=(
            "Write it as $b^2 - 2kb$, where $k$ has two terms and no $b$.",
            "$b^2 - 2kb$ is $(b - k)^2 - k^2$. Put your $k$, in brackets, in both places.",
        ),
    ),
    Formula(
        id="complete-the-square",
        title="Complete the square in m",
        prompt="Rewrite $V_x m^2 - 2Cm + V_y$ so that $m$ appears only once, inside a squared bracket.",
        uses="m, C, V_x, V_y",
        forms=("completed square",),
        steps=(
            "V_x m^2 - 2C m + V_y",
            ("V_x (m^2 - 2(C/V_x) m) + V_y", "take $V_x$ out of two terms"),
            ("V_x ((m - C/V_x)^2 - (C/V_x)^2) + V_y", "complete the square"),
            ("V_x (m - C/V_x)^2 + V_y - C^2/V_x", "multiply $V_x$ back in"),
        ),
        mistakes=(
            Mistake(
                "factor-not-multiplied-back",
                "V_x (m - C/V_x)^2 - C^2/V_x^2 + V_y",
                "The square is right. But what you subtracted was inside the bracket too, so it is also multiplied by $V_x$.",
            ),
            Mistake(
                "one-term-divided",
                "V_x (m - C)^2 - C^2 + V_y",
                "To take $V_x$ out of two terms, divide both of them by it. What does $-2Cm$ become?",
            ),
        ),
        hints=(
            "Take $V_x$ out of the first two terms, so that $m^2$ stands alone inside a bracket.",
            "Inside, you have $m^2 - 2km$ with $k = C/V_x$. That is $(m - k)^2 - k^2$.",
            "Remember that the $-k^2$ is multiplied by $V_x$ too.",
        ),
    ),
    Number(
        id="lowest-sse",
        title="The lowest possible score",
        prompt="What is the smallest SSE that any line can have on these points? Find it without finding the line.",
        data=Points([1, 1, 3, 7], [2, 6, 4, 8]),
        personal=Recipe(),
        answer="n (V_y - C^2/V_x)",
        digits=4,
        mistakes=(
            Mistake(
                "baseline-for-best",
                "n V_y",
                r"That is the SSE of the horizontal line at $\bar{y}$. The best line takes something off it.",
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
        title="The floor of the valley",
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
                r"What is left of $\mathrm{SSE}/n$ is a square plus $V_y$. Can the square be 0?",
                mistake="no-minimum",
            ),
        ),
        hints=(r"For which lines is $b - \bar{y} + m\bar{x}$ equal to 0?",),
    ),
    Steps(
        id="through-the-origin",
        title="A line through the origin",
        prompt=r"Find the slope $m$ that minimises $\sum_{i=1}^{n} (y_i - mx_i)^2$. Let your first line say that the derivative is 0, with the derivative worked out. Let your last give $m$.",
        uses="sum, x_i, y_i, m, n, x_bar, y_bar, x2_bar, xy_bar",
        forms=("solved for m",),
        steps=(
            ("partial(sum((y_i - m x_i)^2), m) = 0", "flat at the bottom"),
            ("sum(2(y_i - m x_i)(-x_i)) = 0", "the chain rule"),
            ("-2n xy_bar + 2m n x2_bar = 0", "split the sum, and name the means"),
            ("m = xy_bar/x2_bar", r"divide by $2n\,\overline{x^2}$"),
        ),
        hints=(
            "There is only one unknown, so you need only one equation.",
            "Either expand first, as in lesson 03, or use the chain rule, as in lesson 04.",
        ),
        takeaway="You have derived a least-squares formula from nothing but its definition.",
    ),
    Written(
        id="origin-is-a-minimum",
        title="Is that one a minimum too?",
        prompt=r"Flat is not enough. For a line through the origin, why is the flat point of $\sum (y_i - mx_i)^2$ a minimum? Is there any data for which your argument fails?",
        model="This SSE is a parabola in $m$, and the number in front of $m^2$ is the sum of the squares of the $x$ values. That is positive, so the parabola opens upwards and its flat point is its lowest. It fails only if every $x$ is 0.",
        hints=(
            "With one unknown there is only one slice. What shape is it?",
            "Expand the sum, and look at what multiplies $m^2$.",
        ),
        checklist=(
            "The sum is a parabola in $m$.",
            r"It opens upwards, because $m^2$ is multiplied by $\sum x_i^2$, which is positive.",
            "The argument fails only if every $x$ is 0.",
        ),
    ),
]
