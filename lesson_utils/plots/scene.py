"""A scene: everything in a picture, as numbers. The two views only draw it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from lesson_utils.fitting.columns import Floats
from lesson_utils.plots.axes import Axis
from lesson_utils.plots.styles import Style

# Both views draw every flat panel this much wider than tall, so a square can be made square here.
ASPECT = 4 / 3
# A solid panel is this tall for its width.
BOX_HEIGHT = 0.68

Plane = tuple[Axis, Axis]
Kind = Literal["lines", "areas", "dots", "text", "faces"]


@dataclass(frozen=True, eq=False)
class Layer:
    """Shapes drawn in one style. ``shapes[i, j]`` is corner j of shape i, in the axes' own units.

    A layer with a label appears in the legend, except for text, which shows the label in place.

    >>> Layer.of("lines", [(0, 4), (4, 10)], Style("blue")).shapes.shape
    (1, 2, 2)
    """

    kind: Kind
    shapes: Floats
    style: Style
    label: str = ""

    @classmethod
    def of(cls, kind: Kind, corners: Any, style: Style, label: str = "") -> "Layer":
        """A layer from one place, a list of places, or a list of such lists."""
        return cls(kind, np.array(corners, dtype=float, ndmin=3), style, label)


@dataclass(frozen=True)
class Handle:
    """Something to drag. One press of an arrow key moves it by ``step``; 0 bars that direction.

    A "line" can be grabbed anywhere from ``at`` to ``to``, and a "marker" jumps to any press.
    """

    name: str
    kind: Literal["grip", "point", "marker", "line"]
    label: str
    at: tuple[float, float]
    step: tuple[float, float]
    to: tuple[float, float] | None = None


@dataclass(frozen=True, eq=False)
class Panel:
    """One plot: "flat" if it has two axes, and "solid" if it is in three dimensions.

    The backdrop lies under the layers. It changes rarely, so the browser is sent it rarely.
    """

    axes: Sequence[Axis]
    layers: Sequence[Layer]
    backdrop: Sequence[Layer] = ()
    handles: Sequence[Handle] = ()
    title: str = ""
    note: str = ""
    camera: tuple[float, float] | None = None  # a solid panel's azimuth and elevation, in degrees
    bare: bool = False  # A solid panel may leave out its axes, and give their room to its layers.

    def fractions(self, places: Any) -> Floats:
        """Places as fractions of each axis. The views never meet a huge or a tiny number."""
        low, span = np.array([(axis.low, axis.span) for axis in self.axes]).T
        return np.asarray((np.asarray(places) - low) / span, dtype=float)

    def noting(self, sentence: str) -> "Panel":
        """The panel with one more sentence in its note."""
        return replace(self, note=f"{self.note} {sentence}".strip())

    @property
    def legend(self) -> list[Layer]:
        return [
            each for each in (*self.backdrop, *self.layers) if each.label and each.kind != "text"
        ]


@dataclass(frozen=True, eq=False)
class Scene:
    """Panels, with the current numbers as labelled text and a remark on them."""

    panels: Sequence[Panel]
    readouts: Mapping[str, str] = field(default_factory=dict)
    remark: str = ""

    @property
    def notes(self) -> list[str]:
        """What the panels leave out or change, each said once."""
        return list(dict.fromkeys(panel.note for panel in self.panels if panel.note))
