"""The exercises of lesson 09."""

from lesson_utils import Points
from lesson_utils.exercises import Choice, Mistake, Number, Option, Recipe

S = "sqrt(n(V_y - C^2/V_x)/(n - 2))"

EXERCISES = [
    Number(
        id="error-at-a-point",
        title="An error, not a residual",
        prompt="The true line is $10x + 5$, and the fitted line is $9.5x + 5.3$. A point is observed at $(6, 64)$. What is its *error*?",
        answer="64 - (10*6 + 5)",
        mistakes=(
            Mistake(
                "residual-for-error",
                "64 - (9.5*6 + 5.3)",
                "That is the residual, the miss from the fitted line. An error is measured from the true line.",
            ),
            Mistake(
                "predicted-minus-observed",
                "(10*6 + 5) - 64",
                "You have the line minus the observed value. An error runs the other way, as a residual does.",
            ),
        ),
        hints=("Which of the two lines is an error measured from?",),
        explanation="The true line has height 65 at $x = 6$.",
        takeaway="Its residual is $+1.7$. The two need not even have the same sign.",
    ),
    Choice(
        id="which-is-smaller",
        title="Squared errors and squared residuals",
        prompt="In any one sample, how does the sum of the squared residuals compare with the sum of the squared errors?",
        options=(
            Option(
                "It is never smaller, because no line can beat the true one.",
                "The true line is best for future data, on average. But which line was chosen to fit *this* sample?",
                mistake="true-line-fits-best",
            ),
            Option(
                "It is never larger.",
                "The squared errors add up to the SSE of the true line, and lesson 06 proved that no line beats the fitted one.",
                correct=True,
            ),
            Option(
                "It is equal, because errors and residuals are the same thing.",
                "They are measured from different lines.",
                mistake="residual-for-error",
            ),
            Option(
                "It can be larger or smaller, by chance.",
                "Each sum is the SSE of some line on the sample. What do you know about the fitted line's?",
                mistake="either-by-chance",
            ),
        ),
        hints=("Both sums are the SSE of a line. Which lines?",),
    ),
    Number(
        id="slope-standard-error",
        needs_computer=True,
        title="A standard error by hand",
        prompt='Find the standard error of the slope for these points. For $s$, you may run `fit(data_for("slope-standard-error")).s` in a new cell. Work out the rest yourself.',
        data=Points([1, 2, 4, 6, 7], [3, 8, 7, 14, 13]),
        personal=Recipe(),
        answer=f"{S}/sqrt(n V_x)",
        digits=4,
        mistakes=(
            Mistake(
                "s-for-standard-error",
                S,
                "That is $s$, the typical miss of one point. The slope's standard error divides it by something.",
            ),
            Mistake(
                "no-root",
                f"{S}/(n V_x)",
                "You divided by the sum of the squared deviations. Take its square root first.",
            ),
            Mistake(
                "root-of-n",
                f"{S}/sqrt(n)",
                r"You divided by $\sqrt{n}$, as for a mean. A slope also depends on how far apart the $x$ values are.",
            ),
        ),
        hints=(
            "Find the deviations of $x$ from its mean, square them, and add.",
            "Divide $s$ by the square root of that sum.",
        ),
        explanation=r"The standard error is $s$ over the root of $\sum (x_i - \bar{x})^2$, and that sum is $nV_x$.",
    ),
    Choice(
        id="s-or-standard-error",
        title="A hundred times the data",
        prompt="You collect 100 times as many points, spread over $x$ in the same way and with the same noise. What happens?",
        options=(
            Option(
                "$s$ and the slope's standard error both shrink, since they are the same thing.",
                "They are not the same. $s$ is how far one point lies from the line, in the unit of $y$. Does collecting more points make any one of them less noisy?",
                mistake="s-for-standard-error",
            ),
            Option(
                "Neither changes much.",
                "Look at the sum under the root. It now has 100 times as many terms.",
                mistake="more-data-no-gain",
            ),
            Option(
                "$s$ stays about the same, and the standard error is about a tenth of what it was.",
                "$s$ estimates the noise, which has not changed. The sum under the root is 100 times as large.",
                correct=True,
            ),
            Option(
                "$s$ stays about the same, and the standard error is about a hundredth of what it was.",
                "The sum is 100 times as large, but it stands under a square root.",
                mistake="no-root",
            ),
        ),
        hints=("Take the top and the bottom of the standard error separately.",),
    ),
    Number(
        id="the-missing-residuals",
        title="The missing residuals",
        prompt="A least-squares line is fitted to four points, at $x = 0, 1, 2, 3$. The last two residuals are $e_3 = -4$ and $e_4 = 1$. What is the first, $e_1$?",
        answer="4 - 1 - (2*4 - 3*1)",
        mistakes=(
            Mistake(
                "other-residual",
                "2*4 - 3*1",
                "That is $e_2$, and it is right. Now use the other equation.",
            ),
            Mistake(
                "one-equation-only",
                "4 - 1",
                "That is $e_1 + e_2$. You need the second equation to separate them.",
            ),
        ),
        hints=(
            r"Write out $\sum e_i = 0$ and $\sum x_i e_i = 0$ for these four points.",
            "In the second equation, $e_1$ is multiplied by 0. So that one gives you $e_2$.",
        ),
        explanation=r"From $\sum x_i e_i = 0$ we get $e_2 - 8 + 3 = 0$, so $e_2 = 5$. Then $\sum e_i = 0$ gives $e_1 + 5 - 4 + 1 = 0$.",
        takeaway="Four residuals, and only two of them were free.",
    ),
    Number(
        id="plan-an-experiment",
        title="Plan an experiment",
        prompt=r"You can make eight measurements, anywhere from $x = 1$ to $x = 8$, and you trust that the relation is straight. With $\sigma = 4$, even spacing gives the slope a standard deviation of 0.62. What is the smallest that any choice of the eight $x$ values can give?",
        answer="4/sqrt(8(7/2)^2)",
        mistakes=(
            Mistake(
                "no-root",
                "4/98",
                "Your design is the best one. Now take the square root of its sum.",
            ),
            Mistake(
                "variance-for-deviation",
                "16/98",
                "Your design is the best one, and that is the slope's variance. Take its square root.",
            ),
            Mistake(
                "lost-n",
                "4/(7/2)",
                "Your design is the best one. But the sum under the root has eight terms.",
            ),
            Mistake(
                "even-spacing",
                "4/sqrt(42)",
                "That is even spacing. You may measure at the same $x$ more than once.",
            ),
        ),
        hints=(
            r"You want $\sum (x_i - \bar{x})^2$ as large as possible. Where must the points go, to be far from their mean?",
            "Put half of them at each end. How far is each from the mean?",
        ),
        explanation="Put four points at $x = 1$ and four at $x = 8$. Each is 3.5 from the mean, so the sum of the squared deviations is 98.",
        takeaway="The price is that, with nothing in the middle, you could never notice a curve.",
    ),
]
