"""A figure's text alternative, and the phrases that it is made from."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from lesson_utils.fitting.points import Points
from lesson_utils.fitting.wording import rounded
from lesson_utils.plots.figure import Figure
from lesson_utils.plots.figures.arguments import Places
from lesson_utils.plots.scene import Panel, Scene


def described_figure(
    shown: list[Panel], title: str | None, description: str | None, sentences: list[str]
) -> Figure:
    """The panels in a row. Unless a description is given, the title and sentences make one."""
    if title:
        shown[0] = replace(shown[0], title=title)
        sentences = [title if title[-1] in ".?!" else f"{title}.", *sentences]
    return Figure(Scene(shown), description or " ".join(filter(None, sentences)), len(shown))


def listing(heading: str, things: Mapping[str, Any]) -> str:
    """A sentence that lists labelled things. A label that only repeats its thing is left out."""
    items = [
        str(thing) if str(label).replace("−", "-") == str(thing) else f"{label}, {thing}"
        for label, thing in things.items()
    ]
    return f"{heading}: {'; '.join(items)}." if items else ""


def coordinates(places: Places) -> dict[str, str]:
    """Each place written like (2, 7), by its label."""
    return {label: f"({rounded(x)}, {rounded(y)})" for label, (x, y) in places.items()}


def points_phrase(points: Points) -> str:
    """Such as "5 points of height (cm) against fertiliser (g)"."""
    return f"{len(points):,} points of {points.y_axis_name} against {points.x_axis_name}"
