"""The exercises of lesson 11."""

from statistics import fmean

from lesson_utils import load
from lesson_utils.algebra import b, delta, m
from lesson_utils.exercises import Choice, Formula, Function, Mistake, Number, Option


def centred_slope(xs: list[float], ys: list[float]) -> float:
    x_mean, y_mean = fmean(xs), fmean(ys)
    top = sum((x - x_mean) * (y - y_mean) for x, y in zip(xs, ys, strict=True))
    bottom = sum((x - x_mean) ** 2 for x in xs)
    return top / bottom


def uncentred_slope(xs: list[float], ys: list[float]) -> float:
    top = fmean(x * y for x, y in zip(xs, ys, strict=True)) - fmean(xs) * fmean(ys)
    return top / (fmean(x * x for x in xs) - fmean(xs) ** 2)


EXERCISES = [
    Choice(
        id="digits-left",
        title="How many digits are left?",
        prompt=r"Suppose that the $x$ values are near $10^6$, and their variance is about 1. With 16 digits to start from, about how many digits of $\overline{x^2} - \bar{x}^2$ can you trust?",
        options=(
            Option(
                "All 16.",
                "The leading digits of the two numbers agree, so they cancel.",
                mistake="no-cancellation",
            ),
            Option(
                "About 12.",
                "That is how many are lost. How many does that leave?",
                mistake="lost-for-left",
            ),
            Option(
                "About 10.",
                "That would be so if we subtracted numbers near $10^6$. But they are squared first.",
                mistake="not-squared",
            ),
            Option(
                "About 4.",
                "Both numbers are near $10^{12}$ and they differ by about 1, so about 12 of the 16 digits cancel.",
                correct=True,
            ),
        ),
        hints=(r"How large is $\overline{x^2}$?",),
    ),
    Choice(
        id="equal-on-paper",
        title="Equal on paper",
        prompt="The slope from means is proved to equal the slope from deviations. Yet near $x = 10^9$ a computer gives different results for them. Why?",
        options=(
            Option(
                "The proof assumes that $x$ is small.",
                "It assumes only that two $x$ values differ. With exact fractions, both forms give $3/2$ at any shift.",
                mistake="proof-needs-small-x",
            ),
            Option(
                "The computer rounds each intermediate result, and the two forms have different ones.",
                "The proof is about exact numbers. One form passes through values near $10^{18}$, where rounding is coarser than the answer.",
                correct=True,
            ),
            Option(
                "Numbers near $10^9$ are too large for a computer to store.",
                "It stores those exactly, since they have only ten digits. Which numbers did it have to round?",
                mistake="x-too-large-to-store",
            ),
        ),
        hints=("What is the largest number that each form has to hold along the way?",),
    ),
    Function(
        id="centred-slope",
        title="A safe slope in Python (optional)",
        prompt="Write a Python function that returns the slope from the deviations. `xs` and `ys` are lists, and it will be tried on large $x$ values too.",
        answer=centred_slope,
        inputs=(
            ([0, 1, 2], [1, 3, 8]),
            ([-3, 1, 2, 8], [5, 2, 4, -1]),
            ([2e8, 2e8 + 1, 2e8 + 2, 2e8 + 3, 2e8 + 4], [3, 7, 6, 10, 9]),
        ),
        mistakes=(
            Mistake(
                "cancellation",
                uncentred_slope,
                "Your algebra is right, but large numbers cancel in it. Subtract the means before you multiply.",
            ),
            Mistake(
                "x-and-y-swapped",
                lambda xs, ys: centred_slope(ys, xs),
                "The bottom should measure the spread of $x$, not of $y$.",
            ),
        ),
        hints=(
            "Start with `x_mean = sum(xs) / len(xs)`, and the same for `ys`.",
            "The bottom is `sum((x - x_mean) ** 2 for x in xs)`. For the top, `for x, y in zip(xs, ys)` takes the points one at a time.",
        ),
    ),
    Number(
        id="one-step-down",
        title="One step downhill",
        prompt=r"For the seedlings, $\partial\,\mathrm{SSE}/\partial m = 60m + 20b - 170$. Start gradient descent at $m = 1$ and $b = 2$, with step size 0.01. What is $m$ after one step?",
        data=load("seedlings"),
        given={m: 1, b: 2, delta: 0.01},
        answer="m - delta (60m + 20b - 170)",
        mistakes=(
            Mistake(
                "derivative-for-place",
                "60m + 20b - 170",
                "That is the derivative, and it is right. Now take the step.",
            ),
            Mistake(
                "no-step-size",
                "m - (60m + 20b - 170)",
                "Multiply the derivative by the step size before you subtract it.",
            ),
            Mistake(
                "uphill",
                "m + delta (60m + 20b - 170)",
                "That step goes uphill. The derivative is negative, so which way does the SSE fall?",
            ),
            Mistake(
                "change-for-value",
                "-delta (60m + 20b - 170)",
                "That is the size of the step. Where does it take $m$?",
            ),
        ),
        hints=(
            "Work out the derivative at the starting point. Then subtract 0.01 times that from $m$.",
        ),
        explanation=r"The derivative there is $-70$, and $m$ moves against it by $0.01 \times 70$.",
    ),
    Formula(
        id="overshoot",
        title="Why a long step overshoots",
        prompt=r"Hold $m$ at 0, so that $\partial\,\mathrm{SSE}/\partial b = 2n(b - \bar{y})$, and the bottom is at $b = \bar{y}$. One step of gradient descent, of size $\delta$, multiplies the gap $b - \bar{y}$ by some factor. What is it?",
        uses="delta, n",
        avoid=("b", "y_bar"),
        steps=(
            "((b - delta*2n (b - y_bar)) - y_bar)/(b - y_bar)",
            ("(1 - 2n delta)(b - y_bar)/(b - y_bar)", "take out the old gap"),
            ("1 - 2n delta", "cancel"),
        ),
        mistakes=(
            Mistake(
                "gap-for-factor",
                "(1 - 2n delta)(b - y_bar)",
                "That is the new gap, and it is right. Give only the factor that multiplies the old one.",
            ),
            Mistake(
                "uphill",
                "1 + 2n delta",
                "That is a step uphill. Descent *subtracts* the derivative.",
            ),
            Mistake(
                "step-for-factor",
                "2n delta",
                "That is the fraction of the gap that one step takes away. What fraction is left?",
            ),
        ),
        hints=(
            r"Write down the new $b$, and subtract $\bar{y}$ to get the new gap.",
            r"The old gap, $b - \bar{y}$, is a common factor.",
        ),
        explanation=r"Divide the new gap by the old one. The gap shrinks only if this factor lies between $-1$ and $1$, which needs $\delta < 1/n$. The slice along $m$ is steeper for the seedlings, so their real limit is smaller still.",
        takeaway=r"Once $\delta$ passes $1/n$, the factor is below $-1$: each step lands further away, on the other side.",
    ),
    Formula(
        id="centred-derivative",
        title="The slope's derivative, once x is centred",
        prompt=r"The $x$ values have been centred, so that $\bar{x} = 0$. Write $\partial\,\mathrm{SSE}/\partial m$ in means, as briefly as you can.",
        uses="m, n, x2_bar, xy_bar",
        forms=("without sums",),
        avoid=("b", "x_bar"),
        given={"x_bar": "0"},
        steps=(
            "partial(SSE, m)",
            ("-2n xy_bar + 2mn x2_bar + 2bn x_bar", "lesson 04"),
            ("-2n xy_bar + 2mn x2_bar", r"$\bar{x}$ is 0"),
        ),
        hints=(
            "Start from the three terms that you found in lesson 04.",
            r"One of them has a factor $\bar{x}$.",
        ),
        takeaway="There is no $b$ in it. The slope can now head for its best value whatever the intercept is doing.",
    ),
]
