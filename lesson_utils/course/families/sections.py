"""Where a lesson teaches each of its exercises and families, for the report and the feedback."""

from lesson_utils.course.catalogue import Lesson

#: A family has no place in its lesson's text, so it takes that of the exercise most like it.
_NEAREST_EXERCISE = {
    "p01-residual": "residual-formula",
    "p01-through-a-point": "residual-formula",
    "p01-sse": "sse-of-a-line",
    "p02-two-points": "sse-of-two-points",
    "p02-slice": "slice-at-fixed-m",
    "p02-bottom": "best-b-for-any-m",
    "p03-one-square": "expand-one-point",
    "p03-product": "sum-of-predictions",
    "p03-sse": "sse-in-means",
    "p04-partial": "first-partial",
    "p04-chain-rule": "chain-rule-in-m",
    "p04-normal-equation": "m-equation",
    "p05-two-equations": "subtract-the-equations",
    "p05-substitution": "by-substitution",
    "p05-slope": "fit-by-hand",
    "p05-intercept": "fit-by-hand",
    "p06-square": "square-in-b",
    "p06-one-unknown": "through-the-origin",
    "p06-lowest": "lowest-sse",
    "p07-new-units": "slope-from-r",
    "p07-prediction": "predict-backwards",
    "p07-correlation": "r-by-hand",
    "p08-another-line": "cross-term",
    "p08-residual-sums": "residuals-and-x",
    "p08-which-vanish": "residuals-and-x",
    "p08-typical-miss": "s-by-hand",
    "p09-error-and-residual": "error-at-a-point",
    "p09-new-experiment": "slope-standard-error",
    "p09-standard-error": "slope-standard-error",
    "p10-one-point-moves": "change-in-slope",
    "p10-two-points-move": "change-in-slope",
    "p10-sideways": "product-of-the-slopes",
    "p13-weights": "weighted-line",
    "p13-penalty": "penalised-line",
    "p13-two-equations": "parabola-equations",
    "p14-expected": "slope-is-unbiased",
    "p14-variance": "variance-of-the-slope",
    "p14-three-points": "variance-of-two-errors",
}


def section_teaching(lesson: Lesson, key: str) -> str:
    """The heading of the section that teaches an exercise or a family, or "" if none does."""
    return lesson.section_of(_NEAREST_EXERCISE.get(key, key))
