"""The exercises of lesson 15."""

from sympy import Symbol, sqrt

from lesson_utils.algebra import BEST_LINE, Notation
from lesson_utils.course.lessons.model import MODEL, TRUTH
from lesson_utils.exercises import Choice, Formula, Mistake, Number, Option, Steps

STANDARD_ERROR = MODEL + Notation(
    constants="s",
    positive="s",
    definitions={Symbol("SE", real=True): Symbol("s", real=True) / sqrt(MODEL["S_xx"])},
    latex={"SE": r"\mathrm{SE}"},
    spellings={"se": "SE"},
)
TWO_FITTED = "A line has two fitted numbers, and each takes one degree of freedom."
MEAN_BAND = (
    "That allows only for our doubt about the line, so it belongs to the band for the mean. One new"
    " point also has an error of its own."
)

EXERCISES = [
    Number(
        id="top-of-the-interval",
        title="An interval by hand",
        prompt=r"A line fitted to 12 points has slope 2.4 and $\mathrm{SSE} = 90$, and $\sum (x_i - \bar{x})^2 = 25$. Find the upper end of the 95% confidence interval for the slope. The multipliers for 10, 11 and 12 degrees of freedom are 2.228, 2.201 and 2.179.",
        answer="2.4 + 2.228 sqrt(90/10)/sqrt(25)",
        mistakes=(
            Mistake(
                "normal-for-t",
                "2.4 + 1.96 * 0.6",
                r"1.96 is for a known $\sigma$. Ours is estimated, so use the $t$ multiplier.",
            ),
            Mistake(
                "s-for-standard-error",
                "2.4 + 2.228 * 3",
                "You have used $s$, the typical miss of a point. The slope's standard error needs the spread of $x$ too.",
            ),
            Mistake("wrong-degrees-of-freedom", "2.4 + 2.201 * 0.6", TWO_FITTED),
            Mistake("margin-only", "2.228 * 0.6", "That is the margin. Now add it to the slope."),
            Mistake("wrong-degrees-of-freedom", "2.4 + 2.179 * 0.6", TWO_FITTED),
            Mistake(
                "lower-end",
                "2.4 - 2.228 * 0.6",
                "That is the lower end, and it is right. The question asks for the upper one.",
            ),
        ),
        hints=("Find the degrees of freedom, then $s$, then the standard error.",),
        explanation=r"There are $12 - 2 = 10$ degrees of freedom. So $s = \sqrt{90/10} = 3$, and the standard error is $3/\sqrt{25} = 0.6$.",
    ),
    Choice(
        id="what-95-percent-means",
        title="95% of what?",
        prompt="A 95% confidence interval for a slope runs from 1.1 to 3.7, and the model holds. What happens 95% of the time?",
        options=(
            Option(
                "A new sample's slope falls between 1.1 and 3.7.",
                "New slopes pile up round the true slope, and this interval is centred on our estimate, which may be well off.",
                mistake="interval-for-new-slopes",
            ),
            Option(
                "An interval made in this way, from a new sample, contains the true slope.",
                "The 95% describes the method. The true slope stays put, and the intervals move. This one either caught it or did not, and we cannot tell which.",
                correct=True,
            ),
            Option(
                "A data point falls between the lines with slopes 1.1 and 3.7.",
                "The interval is about the true line. With more data it shrinks, while the points scatter as much as ever.",
                mistake="interval-for-points",
            ),
            Option(
                "The true slope, which varies from sample to sample, falls between 1.1 and 3.7.",
                "The true slope is one fixed number. What is it that changes when you draw a new sample?",
                mistake="truth-varies",
            ),
        ),
        hints=("Which of these changes from sample to sample: the true slope, or the interval?",),
    ),
    Choice(
        id="what-a-p-value-is",
        title="What a p-value is not",
        prompt="A test of slope 0 gives a p-value of 0.058, and the model holds. Which statement is right?",
        options=(
            Option(
                "There is a 5.8% chance that the true slope is 0.",
                "The calculation *assumed* that the slope is 0, so it cannot say how likely that is. The chance of such data given no effect is not the chance of no effect given the data.",
                mistake="p-as-chance-of-no-slope",
            ),
            Option(
                "Since the p-value is above 0.05, the true slope is 0.",
                "Failing to rule out 0 does not rule it in. The confidence interval holds many other slopes too.",
                mistake="not-significant-means-zero",
            ),
            Option(
                "The slope is too small to matter in practice.",
                "A p-value does not measure size. A large slope from few points can have a large p-value, and a tiny slope from many points a small one.",
                mistake="p-as-size",
            ),
            Option(
                "If the true slope were 0, 5.8% of samples would give a $t$ at least this far from 0.",
                "It starts with *if*. It measures how surprising the data would be to a sceptic. To say how large the slope may be, report the interval.",
                correct=True,
            ),
        ),
        hints=("What did we suppose, before we worked out the area?",),
    ),
    Steps(
        id="f-and-t",
        title="F and t",
        prompt=r"The best line has $\hat{y}_i = mx_i + b$, with $b = \bar{y} - m\bar{x}$. Its slope's standard error is $\mathrm{SE} = s/\sqrt{S_{xx}}$, where $S_{xx} = \sum (x_i - \bar{x})^2$. Rewrite $\sum (\hat{y}_i - \bar{y})^2 / s^2$ in terms of $m$ and SE alone.",
        uses="m, b, x_i, x_bar, y_bar, sum, s, S_xx, SE",
        notation=STANDARD_ERROR,
        given=BEST_LINE,
        forms=("without sums",),
        avoid=("s", "S_xx"),
        moves=(),
        steps=(
            "sum((y_hat_i - y_bar)^2)/s^2",
            ("sum((m x_i + y_bar - m x_bar - y_bar)^2)/s^2", "write out the prediction"),
            ("m^2 sum((x_i - x_bar)^2)/s^2", "take out $m$, squared"),
            ("m^2 S_xx/s^2", "name the sum"),
            ("(m/SE)^2", r"$\mathrm{SE}^2 = s^2/S_{xx}$"),
        ),
        mistakes=(
            Mistake(
                "constant-unsquared",
                "m S_xx/s^2",
                "$m$ is inside the square, so it comes out squared.",
            ),
        ),
        hints=(
            r"Write out $\hat{y}_i$, and replace $b$. What is left in the bracket has a factor $m$.",
            "Square the formula for SE, and look for it upside down in your last line.",
        ),
        takeaway=r"In the test of slope 0, $t = m/\mathrm{SE}$. So $F = t^2$, for any data.",
    ),
    Steps(
        id="variance-of-the-height",
        title="The variance of the line's height",
        prompt=r"At $x_0$, the fitted line has height $mx_0 + b$. That is a fixed number plus $\sum \bigl(1/n + (x_0 - \bar{x})k_i\bigr)\varepsilon_i$, where $\sum k_i = 0$ and $\sum k_i^2 = 1/S_{xx}$. The errors are independent, with mean 0 and variance $\sigma^2$. Work out the variance of the height, ending with no sum.",
        uses="x_0, x_bar, k_i, n, sigma, sum, S_xx",
        notation=MODEL,
        given=TRUTH,
        forms=("without sums",),
        moves=(),
        steps=(
            "Var(m x_0 + b)",
            ("sigma^2 sum((1/n + (x_0 - x_bar) k_i)^2)", "square each weight"),
            (
                "sigma^2 (1/n + (2 (x_0 - x_bar)/n) sum(k_i) + (x_0 - x_bar)^2 sum(k_i^2))",
                "expand, and split",
            ),
            ("sigma^2 (1/n + (x_0 - x_bar)^2/S_xx)", "the facts about the weights"),
        ),
        hints=(
            r"The variance of a weighted sum of errors is $\sigma^2$ times the sum of the squared weights.",
            r"Expand the square, keeping $x_0 - \bar{x}$ whole. It is the same for every point, so it comes out of the sums.",
        ),
    ),
    Formula(
        id="variance-of-a-new-miss",
        title="The variance of a new point's miss",
        prompt=r"A new point at $x_0$ has $y_0 = \beta_0 + \beta_1 x_0 + \varepsilon_0$. Its error has variance $\sigma^2$, and is independent of the $n$ errors behind the fitted line. Find the variance of the miss, $y_0 - (mx_0 + b)$. Write $S_{xx}$ for $\sum (x_i - \bar{x})^2$.",
        uses="x_0, x_bar, n, sigma, S_xx",
        notation=MODEL,
        given=TRUTH,
        steps=(
            "Var(y_0 - (m x_0 + b))",
            ("Var(eps_0) + Var(m x_0 + b)", "independent, so variances add"),
            ("sigma^2 + sigma^2 (1/n + (x_0 - x_bar)^2/S_xx)", "the two variances"),
        ),
        mistakes=(
            Mistake("mean-band-for-new-point", "sigma^2 (1/n + (x_0 - x_bar)^2/S_xx)", MEAN_BAND),
            Mistake(
                "variances-subtracted",
                "sigma^2 (1 - 1/n - (x_0 - x_bar)^2/S_xx)",
                "The line's height has weight $-1$, and a weight comes out of a variance squared.",
            ),
            Mistake(
                "line-taken-as-true",
                "sigma^2",
                "That would be so if our line were the true one. Its height varies too.",
            ),
        ),
        hints=(
            "The miss has two independent random parts: the new error, and the height of the fitted line. How do their variances combine?",
        ),
    ),
    Number(
        id="margin-for-one-seedling",
        title="A margin for one seedling",
        prompt=r"Five seedlings give $s^2 = 2.5$, $\bar{x} = 2$ and $\sum (x_i - \bar{x})^2 = 10$, and the 95% multiplier is 3.182. You give one more seedling 3 g, and predict a height of 8.5 cm, plus or minus a margin. How wide is the 95% margin on each side, in centimetres?",
        answer="3.182 sqrt(2.5 (1 + 1/5 + (3 - 2)^2/10))",
        mistakes=(
            Mistake("mean-band-for-new-point", "3.182 sqrt(2.5 (1/5 + 1/10))", MEAN_BAND),
            Mistake(
                "line-taken-as-true",
                "3.182 sqrt(2.5)",
                "That allows for the seedling's own error, but not for our doubt about the line.",
            ),
            Mistake(
                "root-forgotten", "3.182 * 3.25", "Take the square root of the variance first."
            ),
        ),
        hints=(
            "Is this about the mean of many seedlings, or about one? Choose the variance to suit.",
        ),
        explanation=r"This is one new point, so the estimated variance is $2.5\,(1 + 0.2 + 0.1) = 3.25$.",
    ),
    Number(
        id="missing-from-the-table",
        title="A smudged table",
        prompt="In a printed table for a line, the standard error of the slope is smudged. You can read that the slope is 0.84, and that the F-statistic is 12.25. What was the standard error?",
        answer="0.84/sqrt(12.25)",
        mistakes=(
            Mistake("f-for-t", "0.84/12.25", "You have used $F$ as if it were $t$."),
            Mistake("t-only", "3.5", "That is $t$. It is the slope, divided by what?"),
        ),
        hints=("Get $t$ from $F$ first.",),
        explanation=r"$F = t^2$, so $t = 3.5$. And $t$ is the slope over its standard error.",
    ),
]
