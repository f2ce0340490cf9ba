"""The exercises of lesson 12."""

from lesson_utils import load
from lesson_utils.exercises import Choice, Mistake, Number, Option, Written

EXERCISES = [
    Number(
        id="predict-a-penguin",
        title="Predict a penguin",
        prompt="The line for penguins' mass on flipper length is $y = 49.69x - 5781$. What mass, in grams, does it predict for a 210 mm flipper?",
        answer="49.69*210 - 5781",
        mistakes=(
            Mistake(
                "no-intercept",
                "49.69*210",
                "That is the slope times $x$. The line has an intercept too.",
            ),
            Mistake(
                "intercept-sign",
                "49.69*210 + 5781",
                "The intercept is negative, so it is taken away.",
            ),
        ),
        hints=("Put $x = 210$ into the line.",),
        explanation="Put $x = 210$ into $49.69x - 5781$.",
        takeaway="With $s = 394$ g, “about 4,650 g, give or take 400” is as much as you can say. About one bird in three is missed by more than that.",
    ),
    Choice(
        id="negative-intercept",
        title="A negative intercept",
        prompt="The line for penguins' mass on flipper length has an intercept of $-5781$ g. What should you make of that?",
        options=(
            Option(
                "The fit has gone wrong, since a mass cannot be negative.",
                "The line is fitted to flippers from 172 to 231 mm. Are its predictions negative anywhere in that range?",
                mistake="intercept-must-be-real",
            ),
            Option(
                "The line should be forced through the origin.",
                "That would add a claim about tiny flippers, and raise the SSE for the real ones.",
                mistake="through-the-origin",
            ),
            Option(
                "Nothing much: $x = 0$ is far outside the data.",
                "The intercept is an extrapolation to a penguin with no flipper. Its only job is to set the line's height where the data is.",
                correct=True,
            ),
        ),
        hints=("At which flipper length does the line predict that mass?",),
    ),
    Choice(
        id="read-a-funnel",
        title="Read a residual plot",
        prompt="Suppose that your own residual plot is a funnel: centred on 0 all along, but narrow on the left and wide on the right. What does that tell you?",
        options=(
            Option(
                "The line is not the one with the smallest SSE.",
                "Lesson 06 proved that it is, for any data at all.",
                mistake="not-the-minimum",
            ),
            Option(
                "One $s$ cannot describe every prediction, and the standard error is in doubt.",
                "The misses are smaller than $s$ on the left and larger on the right. The standard error assumed equal variance at every $x$.",
                correct=True,
            ),
            Option(
                "The relation is curved.",
                "A curve would put the residuals mostly above 0 in some stretches and below it in others.",
                mistake="funnel-for-curve",
            ),
        ),
        hints=("Go through the assumptions at the end of lesson 09.",),
    ),
    Written(
        id="report-in-words",
        title="Write a report",
        prompt="Report the fit of the penguins' mass on flipper length, or a fit of your own, for someone who cannot see the plot.",
        model="Among 342 penguins with flippers from 172 to 231 mm, a bird with a flipper 1 mm longer is predicted to weigh about 50 g more (standard error 1.5 g). The line explains 76% of the variation in mass, and the birds typically lie about 390 g from it. Two birds had no measurements and were left out.",
        hints=("Who, how many, and what range? Then the slope with its units, and then $s$.",),
        checklist=(
            "It says what was measured, on how many, and over what range of $x$.",
            "It gives the slope with its units, as a prediction and not as a cause.",
            "It gives the size of a typical miss.",
        ),
    ),
    Number(
        id="slope-within-a-species",
        needs_computer=True,
        title="The slope within one species",
        prompt="In a new cell, use `fit` to find the slope of bill depth on bill length for the Gentoo penguins alone. Then type the slope here.",
        data=load("penguins", "bill_length_mm", "bill_depth_mm", where={"species": "Gentoo"}),
        answer="C/V_x",
        mistakes=(
            Mistake(
                "groups-pooled", "-0.08502", "That is the slope for all three species together."
            ),
            Mistake(
                "wrong-group",
                "0.1788",
                "That is the slope for the Adelie penguins. Choose the Gentoos.",
            ),
        ),
        hints=("A fit's slope is `fit(...).slope`.",),
        explanation='Run `fit(data_for("slope-within-a-species")).slope`.',
    ),
    Written(
        id="which-slope-is-right",
        title="Which slope is right?",
        prompt="The slope of bill depth on bill length is negative for all the penguins together, and positive for each species. Is one of them wrong? Which would you use to predict the bill depth of a bird?",
        model="Neither is wrong, because they answer different questions. If I know the bird's species, I use that species' line, which misses by much less. The overall line is the best straight line only when the species is unknown, and it says nothing about how bills vary within one.",
        hints=("Does it depend on whether you know the bird's species?",),
        checklist=(
            "Neither is wrong: they answer different questions.",
            "If the species is known, its own line predicts better.",
            "The overall line is for a bird whose species is unknown.",
        ),
    ),
]
