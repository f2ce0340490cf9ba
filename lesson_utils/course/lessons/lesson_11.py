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
    Number(
        id="digits-left",
        prompt="Suppose that the $x$ values are near $10^6$, and their variance is about 1. With 16 digits to start from, about how many digits of $\\overline{x^2} - \\bar{x}^2$ can you trust?",
        answer="16 - 2*6",
        mistakes=(
            Mistake(
                "not-squared",
                "16 - 6",
                "That would be so if we subtracted numbers near $10^6$. But they are squared first.",
            ),
        ),
        hints=(
            "How large is $\\overline{x^2}$?",
            "The leading digits of the two numbers agree, and cancel. About how many stand before the units place?",
        ),
        explanation="Both numbers are near $10^{12}$ and they differ by about 1, so about 12 of the 16 digits cancel.",
    ),
    Function(
        id="centred-slope",
        prompt="Write a function that returns the slope from the deviations. It will be tried on large $x$ values too.",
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
            "Start with `x_mean = fmean(xs)`, and the same for `ys`.",
            "Build the top and the bottom as `top_and_bottom` does, with `(x - x_mean)` in place of `x`. There is nothing left to subtract afterwards.",
        ),
    ),
    Choice(
        id="equal-on-paper",
        prompt="`compare` proves that the two forms of the slope are equal, yet they gave different results. Why?",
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
                "It stores those exactly, and the centred form worked on them. Which numbers did it have to round?",
                mistake="x-too-large-to-store",
            ),
        ),
        hints=("What is the largest number that each form has to hold along the way?",),
    ),
    Number(
        id="one-step-down",
        prompt="For the seedlings, $\\partial\\,\\mathrm{SSE}/\\partial m = 60m + 20b - 170$. Start at $m = 1$ and $b = 2$, with step size 0.01. What is $m$ after one step?",
        data=load("seedlings"),
        given={m: 1, b: 2, delta: 0.01},
        answer="m - delta*(60*m + 20*b - 170)",
        mistakes=(
            Mistake(
                "uphill",
                "m + delta*(60*m + 20*b - 170)",
                "That step goes uphill. The derivative is negative, so which way does the SSE fall?",
            ),
            Mistake(
                "change-for-value",
                "-delta*(60*m + 20*b - 170)",
                "That is the size of the step. Where does it take $m$?",
            ),
        ),
        hints=(
            "Work out the derivative at the starting point. Then subtract 0.01 times that from $m$.",
        ),
        explanation="The derivative there is $-70$, and $m$ moves against it by $0.01 \\times 70$.",
    ),
    Formula(
        id="overshoot",
        prompt="Hold $m$ at 0, so that $\\partial\\,\\mathrm{SSE}/\\partial b = 2n(b - \\bar{y})$, and the bottom is at $b = \\bar{y}$. One step of size $\\delta$ multiplies the gap $b - \\bar{y}$ by some factor. What is it?",
        uses="delta, n",
        avoid=("b", "y_bar"),
        steps=(
            "(group(b - delta*2*n*(b - y_bar)) - y_bar)/(b - y_bar)",
            ("(1 - 2*n*delta)*(b - y_bar)/(b - y_bar)", "take out the old gap"),
            ("1 - 2*n*delta", "cancel"),
        ),
        mistakes=(
            Mistake(
                "uphill",
                "1 + 2*n*delta",
                "That is a step uphill. Descent *subtracts* the derivative.",
            ),
        ),
        hints=(
            "Write down the new $b$, and subtract $\\bar{y}$ to get the new gap.",
            "The old gap, $b - \\bar{y}$, is a common factor.",
        ),
        explanation="Divide the new gap by the old one. The gap shrinks only if this factor lies between $-1$ and $1$, which needs $\\delta < 1/n$. The slice along $m$ is steeper for the seedlings, so their real limit is smaller still.",
        takeaway="Once $\\delta$ passes $1/n$, the factor is below $-1$: each step lands further away, on the other side.",
    ),
]
