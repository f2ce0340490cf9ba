"""The exercises of lesson 05."""

from lesson_utils import Points
from lesson_utils.algebra import BEST_LINE, m
from lesson_utils.exercises import Choice, Equation, Formula, Mistake, Number, Option, Recipe, Steps

NORMAL_EQUATIONS = "m x2_bar + b x_bar = xy_bar; m x_bar + b = y_bar"
SLOPE = "(x_bar y_bar - xy_bar)/(x_bar^2 - x2_bar)"
SLOPE_MISTAKES = (
    Mistake(
        "x-and-y-swapped",
        "(x_bar y_bar - xy_bar)/(y_bar^2 - y2_bar)",
        "The top is right, but the bottom is about $y$. The slope is measured for each unit of $x$.",
    ),
    Mistake(
        "intercept-ignored",
        "xy_bar/x2_bar",
        "That would solve the $m$ equation if $b$ were 0. Here $b$ has to be eliminated, not dropped.",
    ),
)

EXERCISES = [
    Number(
        id="seedling-intercept",
        title="The seedlings' intercept",
        prompt="The seedlings' equations are $6m + 2b = 17$ and $2m + b = 7$. Put $m = 3/2$ back into either. What is $b$?",
        answer="7 - 2*1.5",
        hints=("The $b$ equation, $2m + b = 7$, is the easier one.",),
        mistakes=(Mistake("slope-not-doubled", "7 - 1.5", "The equation has $2m$, and not $m$."),),
        explanation="From $2m + b = 7$, we get $3 + b = 7$.",
        takeaway=r"The other equation agrees: $6 \times 1.5 + 2 \times 4 = 17$.",
    ),
    Equation(
        id="subtract-the-equations",
        title="Get rid of b",
        prompt=r"From $m\bar{x}^2 + b\bar{x} = \bar{x}\,\bar{y}$, subtract the $m$ equation, $m\,\overline{x^2} + b\bar{x} = \overline{xy}$. Write the equation that is left.",
        uses="m, x_bar, y_bar, x2_bar, xy_bar",
        avoid=("b",),
        using=NORMAL_EQUATIONS,
        steps=(
            ("m x_bar^2 + b x_bar = x_bar y_bar", r"$\bar{x}$ times the $b$ equation"),
            ("m x_bar^2 - m x2_bar = x_bar y_bar - xy_bar", "subtract the $m$ equation"),
        ),
        mistakes=(
            Mistake(
                "opposite-orders",
                "m x_bar^2 - m x2_bar = xy_bar - x_bar y_bar",
                "Your two sides are subtracted in opposite orders. Whichever equation comes first on the left must come first on the right.",
            ),
        ),
        hints=(
            "Subtract left side from left side, and right side from right side.",
            r"The terms in $b$ cancel. The terms in $m$ do not, because $\bar{x}^2$ is not $\overline{x^2}$.",
        ),
    ),
    Formula(
        id="slope-formula",
        title="The formula for the slope",
        prompt=r"The normal equations are $m\,\overline{x^2} + b\bar{x} = \overline{xy}$ and $m\bar{x} + b = \bar{y}$. Finish solving them for the slope: write $m$ in terms of the means alone.",
        uses="x_bar, y_bar, x2_bar, xy_bar",
        avoid=("m", "b"),
        using=NORMAL_EQUATIONS,
        steps=(
            ("m x_bar^2 + b x_bar = x_bar y_bar", r"$\bar{x}$ times the $b$ equation"),
            ("m x_bar^2 - m x2_bar = x_bar y_bar - xy_bar", "subtract the $m$ equation"),
            ("m (x_bar^2 - x2_bar) = x_bar y_bar - xy_bar", "take out $m$"),
            (f"m = {SLOPE}", "divide by the bracket"),
        ),
        mistakes=SLOPE_MISTAKES,
        hints=(
            "Once $b$ is gone, take $m$ out as a common factor of the two terms that contain it.",
            "Divide both sides by the bracket. When you type it, put brackets round the whole top and the whole bottom.",
        ),
        takeaway="This is the *mean-products formula*, the one that the course set out to find.",
    ),
    Formula(
        id="intercept-formula",
        title="The formula for the intercept",
        prompt=r"Solve the $b$ equation, $m\bar{x} + b = \bar{y}$, for $b$. You may leave $m$ in your answer, since we can now work it out.",
        uses="m, x_bar, y_bar",
        avoid=("b",),
        given={m: BEST_LINE[m]},
        steps=(
            ("m x_bar + b = y_bar", "the $b$ equation"),
            ("b = y_bar - m x_bar", r"subtract $m\bar{x}$"),
        ),
        mistakes=(
            Mistake(
                "x-and-y-swapped",
                "x_bar - m y_bar",
                r"$\bar{x}$ and $\bar{y}$ have changed places. The slope multiplies an $x$.",
            ),
        ),
        hints=("Move the term in $m$ to the other side.",),
    ),
    Choice(
        id="the-other-way-round",
        title="Subtracting the other way round",
        prompt="One book gives the slope in the first of these shapes, and another in the second, with the same means for $p$, $q$, $u$ and $v$. How do the two slopes compare?\n\n$$\\frac{p - q}{u - v} \\qquad\\qquad \\frac{q - p}{v - u}$$",
        options=(
            Option(
                "They have opposite signs.",
                "They would, if only the top had been turned round. Look at the bottom too.",
                mistake="top-negated",
            ),
            Option(
                "They agree only when the slope is positive.",
                "Try it with a top of 3 and a bottom of $-2$, and then negate both.",
                mistake="sign-depends-on-data",
            ),
            Option(
                "They are always equal.",
                "Top and bottom have both been multiplied by $-1$, which leaves a fraction as it was. Either order is right, and both are accepted. Only mixing the two orders is wrong.",
                correct=True,
            ),
        ),
        hints=(
            "Work out both with the seedlings' numbers: $p = 17$, $q = 14$, $u = 6$ and $v = 4$.",
        ),
    ),
    Steps(
        id="by-substitution",
        title="Solve by substitution",
        prompt=r"The normal equations are $m\,\overline{x^2} + b\bar{x} = \overline{xy}$ and $m\bar{x} + b = \bar{y}$. Use the second to replace $b$ in the first. Then solve for $m$.",
        uses="m, x_bar, y_bar, x2_bar, xy_bar",
        forms=("solved for m",),
        avoid=("b",),
        steps=(
            ("m x2_bar + b x_bar = xy_bar; b = y_bar - m x_bar", "the normal equations"),
            ("m x2_bar + (y_bar - m x_bar) x_bar = xy_bar", "replace $b$"),
            (
                "m x2_bar - m x_bar^2 = xy_bar - x_bar y_bar",
                r"multiply out, and subtract $\bar{x}\,\bar{y}$",
            ),
            ("m = (xy_bar - x_bar y_bar)/(x2_bar - x_bar^2)", "take out $m$, and divide"),
        ),
        mistakes=(
            Mistake(
                "lost-brackets",
                "m x2_bar + y_bar - m x_bar^2 = xy_bar",
                r"All of $b$ is multiplied by $\bar{x}$, so keep brackets round what replaces it.",
            ),
        ),
        hints=(
            r"Keep brackets round what replaces $b$: all of it is multiplied by $\bar{x}$.",
            "Gather the two terms in $m$ on the left, and everything else on the right.",
        ),
    ),
    Number(
        id="fit-by-hand",
        title="Fit a line by hand",
        prompt="Find the slope of the best line through these points. Work out the four means by hand first.",
        data=Points([1, 2, 4, 5], [7, 8, 3, 2]),
        personal=Recipe(),
        answer=SLOPE,
        digits=4,
        mistakes=(
            *SLOPE_MISTAKES,
            Mistake(
                "sums-for-means",
                "(n x_bar y_bar - xy_bar)/(n x_bar^2 - x2_bar)",
                "You have put sums where the formula has means. Divide each sum by $n$ first.",
            ),
        ),
        hints=(
            "Make a table with rows for $x$, $y$, $xy$ and $x^2$, and average each row.",
            r"The slope is $(\bar{x}\,\bar{y} - \overline{xy}) / (\bar{x}^2 - \overline{x^2})$.",
        ),
        explanation=r"The slope is $(\bar{x}\,\bar{y} - \overline{xy}) / (\bar{x}^2 - \overline{x^2})$.",
    ),
]
