"""The exercises of lesson 04."""

from lesson_utils import Points
from lesson_utils.algebra import b, m
from lesson_utils.exercises import Choice, Equation, Formula, Mistake, Number, Option, Recipe, Steps

EXERCISES = [
    Formula(
        id="first-partial",
        title="A first partial derivative",
        prompt=r"For $f = m^2 + 3mb + 5b^2$, find $\partial f / \partial m$ by hand.",
        uses="m, b",
        steps=(
            "partial(m^2 + 3m b + 5b^2, m)",
            ("2m + 3b", "term by term, with $b$ held still"),
        ),
        mistakes=(
            Mistake(
                "other-unknown",
                "3m + 10b",
                "That is the partial derivative in $b$. This time $m$ varies.",
            ),
            Mistake(
                "constant-kept",
                "2m + 3b + 5b^2",
                "Two terms are right. But $5b^2$ does not change when $m$ does, so what is its derivative?",
            ),
        ),
        hints=("Imagine that $b$ is 7, and differentiate. Then put $b$ back in place of the 7.",),
    ),
    Formula(
        id="partial-m",
        title="The partial derivative in m",
        prompt="Find $\\partial\\,\\mathrm{SSE} / \\partial m$ by hand, from the six terms of the SSE in means:\n\n$$n\\,\\overline{y^2} - 2mn\\,\\overline{xy} - 2bn\\bar{y} + m^2 n\\,\\overline{x^2} + 2mbn\\bar{x} + nb^2$$",
        uses="m, b, n, x_bar, y_bar, x2_bar, xy_bar, y2_bar",
        steps=(
            "partial(SSE, m)",
            (
                "partial(n y2_bar - 2m n xy_bar - 2b n y_bar, m) + partial(m^2 n x2_bar + 2m b n x_bar + n b^2, m)",
                "lesson 03, in two halves",
            ),
            ("-2n xy_bar + 2m n x2_bar + 2b n x_bar", "three terms have an $m$; the others give 0"),
        ),
        mistakes=(
            Mistake(
                "other-unknown",
                "partial(SSE, b)",
                "That is the partial derivative in $b$. This time $m$ varies, and $b$ is held still.",
            ),
        ),
        hints=(
            "Cross out the terms that have no $m$ in them. Three are left.",
            "Two of them are a constant times $m$. The other is a constant times $m^2$.",
            r"The square in $\overline{x^2}$ belongs to the data. Leave that mean as it is.",
        ),
    ),
    Steps(
        id="chain-rule-in-m",
        title="The chain rule in m",
        prompt=r"Find $\partial\,\mathrm{SSE} / \partial m$ by the chain rule, from $\mathrm{SSE} = \sum (y_i - mx_i - b)^2$. Let your first line be one sum, straight from the rule, and let your last have no sum sign.",
        uses="sum, x_i, y_i, m, b, n, x_bar, x2_bar, xy_bar",
        forms=("without sums",),
        steps=(
            "partial(SSE, m)",
            ("sum(2(y_i - m x_i - b)(-x_i))", "the chain rule"),
            ("-2 sum(x_i y_i - m x_i^2 - b x_i)", "multiply in the $x_i$"),
            ("-2n xy_bar + 2m n x2_bar + 2b n x_bar", "split the sum, and name the means"),
        ),
        hints=(
            "By how much does the residual $y_i - mx_i - b$ change when $m$ rises by 1?",
            "That factor is different for each point, so it cannot come out of the sum. Multiply it into the bracket.",
        ),
        takeaway="It is the formula that the term-by-term route gives, with no square to expand.",
    ),
    Number(
        id="slope-of-a-slice",
        title="How steep is the slice?",
        prompt=r"For these points, what is $\partial\,\mathrm{SSE} / \partial m$ at the line $y = 2x + 1$?",
        data=Points([1, 2, 4], [4, 3, 7]),
        personal=Recipe(),
        given={m: 2, b: 1},
        steps=(
            "partial(SSE, m)",
            ("-2 sum(x_i (y_i - m x_i - b))", "the chain rule"),
        ),
        digits=4,
        mistakes=(
            Mistake(
                "value-for-slope",
                "SSE",
                "That is the SSE itself, the height of the surface. The question asks for its slope.",
            ),
        ),
        hints=(
            "The chain-rule form is the quickest: start by listing the residuals.",
            "Multiply each residual by its $x$, add, and multiply by $-2$.",
        ),
        takeaway="The sign says which way to turn the line: if it is positive, the line is too steep for its intercept.",
    ),
    Equation(
        id="m-equation",
        title="The m equation",
        prompt=r"Set $\partial\,\mathrm{SSE} / \partial m$, written in means, to 0. Tidy the equation so that no $n$ is left.",
        uses="m, b, x_bar, x2_bar, xy_bar",
        forms=("without sums",),
        avoid=("n",),
        steps=(
            ("partial(SSE, m) = 0", "flat along $m$"),
            ("-2n xy_bar + 2m n x2_bar + 2b n x_bar = 0", "from above"),
            ("-xy_bar + m x2_bar + b x_bar = 0", "divide by $2n$"),
            ("m x2_bar + b x_bar = xy_bar", r"add $\overline{xy}$"),
        ),
        mistakes=(
            Mistake(
                "other-unknown",
                "m x_bar + b = y_bar",
                "That is the $b$ equation. Start from the partial derivative in $m$.",
            ),
        ),
        hints=(
            "Write the partial derivative in $m$, equal to 0, and divide every term by $2n$.",
            "Move the term that has neither $m$ nor $b$ to the right.",
        ),
    ),
    Equation(
        id="seedling-equations",
        title="The seedlings' normal equations",
        prompt=r"The seedlings have $\bar{x} = 2$, $\bar{y} = 7$, $\overline{x^2} = 6$ and $\overline{xy} = 17$. Write their two normal equations, with those numbers in. You need not solve them.",
        uses="m, b",
        answer="6m + 2b = 17; 2m + b = 7",
        mistakes=(
            Mistake(
                "mean-of-squares",
                "4m + 2b = 17; 2m + b = 7",
                r"One equation is right. In the other you have $\bar{x}^2$, the square of the mean, where the mean of the squares belongs.",
            ),
            Mistake(
                "mean-of-products",
                "6m + 2b = 14; 2m + b = 7",
                r"One equation is right. In the other you have $\bar{x}\,\bar{y}$ where the mean of the products belongs.",
            ),
        ),
        hints=(
            r"The $b$ equation is $m\bar{x} + b = \bar{y}$. Put the numbers into that, and into your $m$ equation.",
        ),
        explanation=r"Put the four means into $m\,\overline{x^2} + b\bar{x} = \overline{xy}$ and $m\bar{x} + b = \bar{y}$.",
    ),
    Formula(
        id="second-point",
        title="A second point on the line",
        prompt=r"Take the $m$ equation, the normal equation that comes from $\partial\,\mathrm{SSE} / \partial m = 0$. Divide it by $\bar{x}$, so that $b$ stands alone. It then says that the line passes through a certain point. What is that point's $y$?",
        uses="x_bar, x2_bar, xy_bar",
        answer="xy_bar/x_bar",
        avoid=("m", "b"),
        steps=(
            ("m x2_bar + b x_bar = xy_bar", "the $m$ equation"),
            ("m (x2_bar/x_bar) + b = xy_bar/x_bar", r"divide by $\bar{x}$"),
        ),
        mistakes=(
            Mistake(
                "mean-of-products",
                "y_bar",
                r"That is the first point's $y$. If you got it by cancelling $\bar{x}$, note that $\overline{xy}$ is not $\bar{x}$ times $\bar{y}$.",
            ),
            Mistake(
                "one-side-divided",
                "xy_bar",
                r"The left side was divided by $\bar{x}$, so the right side must be too.",
            ),
            Mistake(
                "x-and-y-swapped",
                "x2_bar/x_bar",
                "That multiplies $m$, so it is the point's $x$. What is its $y$?",
            ),
        ),
        hints=(
            r"Divide all three terms by $\bar{x}$, and compare with $mx + b = y$.",
            r"The bar in $\overline{xy}$ covers the product, so $\bar{x}$ does not cancel with it.",
        ),
        explanation="The point's $y$ is the right side of the last line.",
        takeaway=r"Its $x$ is what multiplies $m$, so the point is $(\overline{x^2}/\bar{x},\ \overline{xy}/\bar{x})$.",
    ),
    Choice(
        id="when-x-bar-is-zero",
        title="When the mean of x is 0",
        prompt=r"Some data has the $x$ values $-1$, $0$ and $1$, so $\bar{x} = 0$. What becomes of the normal equations, and of the two points that they give?",
        options=(
            Option(
                "There is no best line for such data.",
                r"The bowl is still there. Put $\bar{x} = 0$ into the normal equations, and see what they say.",
                mistake="no-line-when-x-bar-is-zero",
            ),
            Option(
                "The second point does not exist, but both normal equations still hold.",
                r"Only the division by $\bar{x}$ fails. The $m$ equation becomes $m\,\overline{x^2} = \overline{xy}$, which gives the slope directly.",
                correct=True,
            ),
            Option(
                "The $m$ equation no longer holds.",
                r"To get it we divided by $2n$ and nothing else. Which later step divided by $\bar{x}$?",
                mistake="equation-fails-when-x-bar-is-zero",
            ),
            Option(
                "The best line passes through the origin.",
                r"It passes through $(0, \bar{y})$, and $\bar{y}$ need not be 0.",
                mistake="through-the-origin",
            ),
        ),
        hints=(
            "Go through the working for each equation and each point. Where is something divided, and by what?",
        ),
    ),
]
