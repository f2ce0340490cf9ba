"""How each kind of layer looks, in both views. Things that differ in colour differ in form too."""

from dataclasses import dataclass

# Each colour as it is drawn on a light page and on a dark one.
COLOURS = {
    "ink": ("#22272e", "#eef1f5"),
    "grey": ("#6b7480", "#9aa4b1"),
    "blue": ("#1565c0", "#6cb2ff"),
    "orange": ("#d1560a", "#ffa057"),
    "green": ("#0a7f5a", "#4fd1a1"),
    "purple": ("#8e44ad", "#d3a0f0"),
    "red": ("#c2185b", "#ff85b0"),
}
# A surface is tinted from the first of these at its foot to the last at its top.
HEIGHT_TINTS = ("#2a4b9b", "#2f7fc1", "#45b0c4", "#8fd6bd", "#e3f2b5")


@dataclass(frozen=True)
class Style:
    """Lengths are in pixels. ``marker`` is one of matplotlib's, and ``fill`` an opacity."""

    colour: str
    width: float = 2.25
    dash: tuple[float, ...] = ()
    marker: str = "o"
    size: float = 9
    fill: float = 1
    opacity: float = 1


POINT = Style("ink")
LINE = Style("blue")
BEST = Style("green", dash=(7, 4))
GUIDE = Style("grey", width=1.25, dash=(4, 3))
RESIDUAL = Style("orange", width=1.75, fill=0.2)
CURVE = Style("grey")
TANGENT = Style("orange", dash=(7, 4))
CONTOUR = Style("blue", width=1, fill=0.07, opacity=0.55)
SURFACE = Style("blue", fill=0.72)
CAPTION = Style("ink", width=0)  # Text with no width has no paper behind it.
BARS = Style("blue", width=1, fill=0.35)
MARKER = Style("orange", width=1.5, size=13)
LOWEST = Style("ink", marker="*", size=13)
POSITIVE = Style("blue", width=1, fill=0.18)
NEGATIVE = Style("orange", width=1.5, dash=(4, 3), fill=0.18)
FLOOR = Style("ink", dash=(7, 4))

_COLOURS = ("blue", "orange", "green", "purple", "red", "grey")
_DASHES = ((), (8, 4), (2, 3), (10, 3, 2, 3), (4, 4), (14, 4))
_MARKERS = "os^Dv*"


def series(index: int) -> Style:
    """The style of the first, second ... line or group of points in a panel."""
    form = (index + index // 6) % 6
    return Style(_COLOURS[index % 6], dash=_DASHES[form], marker=_MARKERS[form])


def mark(index: int) -> Style:
    """The style of the first, second ... special point in a panel."""
    colour = ("red", "green", "purple", "orange")[index % 4]
    return Style(colour, marker="Ds^*v"[index % 5], size=13)
