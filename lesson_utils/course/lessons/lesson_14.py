"""The exercises of lesson 14."""

from lesson_utils.course.lessons.model import MODEL, TRUTH
from lesson_utils.exercises import Choice, Formula, Mistake, Number, Option, Steps

ERRORS = r"The errors are independent, each with expected value 0 and variance $\sigma^2$."
WEIGHTS = r"$k_i = (x_i - \bar{x})/S_{xx}$, where $S_{xx} = \sum (x_i - \bar{x})^2$"
UNSQUARED = "A variance is made of squared distances, so a constant comes out of it squared."
SQUARE_OF_A_SUM = (
    "You have added the weights and then squared. The cross terms average 0, so square each weight"
    " first, and then add."
)

EXERCISES = [
    Number(
        id="variance-of-a-game",
        title="The variance of a game",
        prompt="A fair coin is tossed. You win 5 for heads, and lose 1 for tails. What is the variance of your winnings?",
        answer="((5 - 2)^2 + (-1 - 2)^2)/2",
        mistakes=(
            Mistake("constant-unsquared", "3", "That is the distance from the average. Square it."),
            Mistake(
                "average-not-subtracted",
                "13",
                "You have squared the winnings themselves. Square their distances from the expected value.",
            ),
            Mistake(
                "mean-for-variance",
                "2",
                "That is the expected value, and it is right. How far from it is each outcome?",
            ),
        ),
        hints=("Find the expected value first. How far from it is each outcome?",),
        explanation=r"The expected value is $\tfrac12(5) + \tfrac12(-1) = 2$, and both outcomes are 3 away from it.",
    ),
    Formula(
        id="variance-of-two-errors",
        title="Two errors together",
        prompt=rf"{ERRORS} Find $\operatorname{{Var}}(4\varepsilon_1 - 2\varepsilon_2)$.",
        uses="sigma",
        steps=(
            "Var(4 eps_1 - 2 eps_2)",
            ("4^2 sigma^2 + (-2)^2 sigma^2", "square each weight"),
            ("20 sigma^2", "add"),
        ),
        mistakes=(
            Mistake("constant-unsquared", "2 sigma^2", UNSQUARED),
            Mistake("constant-unsquared", "6 sigma^2", UNSQUARED),
            Mistake("variances-not-added", "4 sigma^2", SQUARE_OF_A_SUM),
            Mistake("variances-not-added", "36 sigma^2", SQUARE_OF_A_SUM),
            Mistake(
                "variances-subtracted",
                "12 sigma^2",
                "Subtracting noise does not remove noise. The second weight is $-2$, and its sign is squared too.",
            ),
        ),
        hints=("The two weights are 4 and $-2$.",),
    ),
    Steps(
        id="weights-times-x",
        title="The weights, times x",
        prompt=rf"Let {WEIGHTS}. Show that $\sum k_i x_i = 1$: start from the sum, and rewrite it until it is 1.",
        uses="k_i, x_i, n, sum, S_xx, x_bar, x2_bar, V_x",
        notation=MODEL,
        moves=(),
        fewest_lines=3,
        steps=(
            "sum(k_i x_i)",
            ("sum((x_i - x_bar) x_i)/S_xx", "the definition"),
            ("(sum(x_i^2) - x_bar sum(x_i))/S_xx", "multiply out, and split"),
            ("n (x2_bar - x_bar^2)/S_xx", "name the means"),
            ("1", "the top is $nV_x$, which is $S_{xx}$"),
        ),
        hints=(
            "Replace $k_i$ by its meaning. $S_{xx}$ is the same for every point, so it can stand outside the sum.",
            r"Split the top, and name the means. Remember that $S_{xx} = nV_x$, and $V_x = \overline{x^2} - \bar{x}^2$.",
        ),
    ),
    Steps(
        id="slope-is-unbiased",
        title="The expected slope",
        prompt=rf"The slope is $m = \sum k_i y_i$, with fixed weights that obey $\sum k_i = 0$ and $\sum k_i x_i = 1$. Each $y_i$ is $\beta_0 + \beta_1 x_i + \varepsilon_i$. {ERRORS} Work out $\mathrm E[m]$, ending with no sum.",
        uses="E[...], k_i, x_i, eps_i, beta_0, beta_1, sum",
        notation=MODEL,
        given=TRUTH,
        forms=("without sums",),
        avoid=("m",),
        moves=(),
        steps=(
            "E[m]",
            ("E[sum(k_i (beta_0 + beta_1 x_i + eps_i))]", "the model"),
            ("E[beta_0 sum(k_i) + beta_1 sum(k_i x_i) + sum(k_i eps_i)]", "split the sum"),
            ("E[beta_1 + sum(k_i eps_i)]", "the facts about the weights"),
            ("beta_1", "a weighted sum of errors averages 0"),
        ),
        hints=(
            r"Replace $y_i$ by the model, and split the sum into three. Keep `E[...]` round the whole line until you take the expected value.",
            "You know two of the three sums. The third is a weighted sum of errors.",
        ),
    ),
    Steps(
        id="variance-of-the-slope",
        title="The variance of the slope",
        prompt=rf"The slope is $m = \beta_1 + \sum k_i \varepsilon_i$, with {WEIGHTS}. {ERRORS} Work out the variance of $m$, ending with no $k_i$.",
        uses="Var(...), k_i, eps_i, beta_1, sigma, sum, S_xx",
        notation=MODEL,
        given=TRUTH,
        avoid=("k",),
        moves=(),
        steps=(
            "Var(m)",
            ("Var(sum(k_i eps_i))", "a fixed number adds no variance"),
            ("sigma^2 sum(k_i^2)", "square each weight"),
            ("sigma^2/S_xx", r"$\sum k_i^2 = 1/S_{xx}$"),
        ),
        mistakes=(
            Mistake(
                "constant-unsquared",
                "sigma^2 sum(k_i)",
                "Each weight must be squared by itself, before you add. Unsquared, they add up to 0.",
            ),
        ),
        hints=(
            r"$\beta_1$ is fixed. What is the variance of a weighted sum of errors?",
            r"Put the meaning of $k_i$ into $\sum k_i^2$. The top of the fraction is $S_{xx}$ itself.",
        ),
    ),
    Steps(
        id="variance-of-the-intercept",
        title="The variance of the intercept",
        prompt=rf"The intercept is $b = \beta_0 + \sum (1/n - \bar{{x}}k_i)\,\varepsilon_i$, with fixed weights that obey $\sum k_i = 0$ and $\sum k_i^2 = 1/S_{{xx}}$. {ERRORS} Work out the variance of $b$, ending with no sum.",
        uses="k_i, n, x_bar, sigma, sum, S_xx",
        notation=MODEL,
        given=TRUTH,
        forms=("without sums",),
        moves=(),
        steps=(
            "Var(b)",
            ("sigma^2 sum((1/n - x_bar k_i)^2)", "square each weight"),
            ("sigma^2 (1/n - (2 x_bar/n) sum(k_i) + x_bar^2 sum(k_i^2))", "expand, and split"),
            ("sigma^2 (1/n + x_bar^2/S_xx)", "the facts about the weights"),
        ),
        hints=(
            "The weight on each error is the whole bracket. Square it, and add over the points.",
            "Expanding gives three sums. The first adds $1/n^2$ to itself $n$ times.",
        ),
    ),
    Steps(
        id="expected-sse",
        title="The expected SSE",
        prompt=rf"{ERRORS} The fixed weights obey $\sum k_i^2 = 1/S_{{xx}}$. Work out $\mathrm E[\mathrm{{SSE}}]$, one term at a time, from"
        "\n\n"
        r"$$\mathrm{SSE} = \sum \varepsilon_i^2 - \frac{1}{n}\Bigl(\sum \varepsilon_i\Bigr)^2 - S_{xx}\Bigl(\sum k_i \varepsilon_i\Bigr)^2$$",
        uses="E[...], eps_i, k_i, n, sigma, sum, S_xx",
        notation=MODEL,
        given=TRUTH,
        forms=("without sums",),
        moves=(),
        steps=(
            "E[sum(eps_i^2) - (sum(eps_i))^2/n - S_xx (sum(k_i eps_i))^2]",
            ("n sigma^2 - n sigma^2/n - S_xx sigma^2 sum(k_i^2)", "each is a variance"),
            ("n sigma^2 - sigma^2 - sigma^2", r"$\sum k_i^2 = 1/S_{xx}$"),
            ("(n - 2) sigma^2", "collect"),
        ),
        mistakes=(
            Mistake(
                "square-averages-zero",
                "n sigma^2",
                "A weighted sum of errors averages 0, but its *square* does not, since a square is never negative. Its expected square is its variance.",
            ),
        ),
        hints=(
            r"If something averages 0, its expected square is its variance. So $\mathrm E[\varepsilon_i^2] = \sigma^2$.",
            "The other two terms hold squares of weighted sums of errors. In the first of them, every weight is 1.",
        ),
        takeaway=r"Each of the two fitted numbers takes up one $\sigma^2$, on average.",
    ),
    Formula(
        id="two-endpoint-variance",
        title="The slope between two points",
        prompt=rf"{ERRORS} The first and last $x$ values are a fixed distance $d$ apart. Find the variance of $\beta_1 + (\varepsilon_n - \varepsilon_1)/d$.",
        uses="sigma, d",
        steps=(
            "Var(beta_1 + (eps_n - eps_1)/d)",
            ("(1/d)^2 sigma^2 + (-1/d)^2 sigma^2", "square each weight"),
            ("2 sigma^2/d^2", "add"),
        ),
        mistakes=(
            Mistake("constant-unsquared", "2 sigma^2/d", UNSQUARED),
            Mistake("variances-not-added", "4 sigma^2/d^2", SQUARE_OF_A_SUM),
            Mistake(
                "variances-subtracted",
                "0",
                "Independent errors do not cancel. Their variances add.",
            ),
        ),
        hints=("This is a weighted sum of two errors. What are the two weights?",),
        takeaway=r"With $\sigma = 4$ and $x = 1, \dots, 8$, that is $32/49 = 0.65$. Least squares has $16/42 = 0.38$.",
    ),
    Steps(
        id="gauss-markov",
        title="How far are the rival's weights from ours?",
        prompt=rf"Let {WEIGHTS}, so that $\sum k_i^2 = 1/S_{{xx}}$. A rival's weights obey $\sum a_i = 0$ and $\sum a_i x_i = 1$. Rewrite $\sum (a_i - k_i)^2$ in terms of $\sum a_i^2$ and $S_{{xx}}$ alone.",
        uses="a_i, k_i, x_i, x_bar, sum, S_xx",
        notation=MODEL,
        using="sum(a_i) = 0; sum(a_i x_i) = 1",
        avoid=("k", "x", "x_bar"),
        moves=("given",),
        fewest_lines=3,
        steps=(
            "sum((a_i - k_i)^2)",
            ("sum(a_i^2) - 2 sum(a_i k_i) + sum(k_i^2)", "expand, and split"),
            ("sum(a_i^2) - 2 sum(a_i (x_i - x_bar))/S_xx + 1/S_xx", "the meaning of $k_i$"),
            ("sum(a_i^2) - 2 (sum(a_i x_i) - x_bar sum(a_i))/S_xx + 1/S_xx", "split"),
            ("sum(a_i^2) - 2/S_xx + 1/S_xx", "the rival's two equations"),
            ("sum(a_i^2) - 1/S_xx", "collect"),
        ),
        mistakes=(
            Mistake(
                "cross-term-dropped",
                "sum(a_i^2) + 1/S_xx",
                r"This time the middle sum, $\sum a_i k_i$, is not 0. Replace $k_i$ by its meaning to find it.",
            ),
        ),
        hints=(
            "Expand the square, and split it into three sums. Only the middle one is new.",
            "In the middle sum, replace $k_i$ by its meaning, and split again. The rival's two sums appear.",
        ),
    ),
    Choice(
        id="what-gauss-markov-says",
        title="What the theorem promises",
        prompt="The model of a true line with independent errors, of mean 0 and equal variance, holds. What does the Gauss–Markov theorem say about the least-squares slope?",
        options=(
            Option(
                "In every sample, it is nearer the truth than the two-endpoint slope is.",
                "A rival can be lucky in one sample. A variance is an average over all samples.",
                mistake="best-in-every-sample",
            ),
            Option(
                "No estimate of any kind has a smaller variance.",
                "Always answering 7, whatever the data, has variance 0. Which estimates did the proof compare?",
                mistake="best-of-all-estimates",
            ),
            Option(
                "No unbiased weighted sum of the $y$ values has a smaller variance.",
                "Both conditions matter, as two facts that we do not prove will show. The penalised slope of lesson 13 has a smaller variance, but it is biased. And when wild errors are common, an estimate that is no weighted sum, like lesson 10's least-absolute slope, can do better.",
                correct=True,
            ),
            Option(
                "It is the best estimate only if the errors follow a bell curve.",
                "The proof used only the errors' means, variances and independence. It holds for coin tosses.",
                mistake="needs-normal-errors",
            ),
        ),
        hints=("List what the proof assumed about the rival.",),
    ),
]
