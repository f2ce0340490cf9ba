"""What an explorer is, apart from its widgets: a frozen state that makes a scene."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from lesson_utils.fitting.line import Line
from lesson_utils.fitting.points import Points
from lesson_utils.plots.axes import Axis
from lesson_utils.plots.scene import Scene

# A drag keeps to a line while it is within this fraction of the panel from it.
SNAP_DISTANCE = 0.04


@dataclass(frozen=True)
class Slider:
    """A control for the field of this name, over this axis."""

    field: str
    label: str
    axis: Axis
    whole: bool = False

    @property
    def step(self) -> float:
        return 1 if self.whole else self.axis.step

    def within(self, value: float) -> float:
        """The nearest value that the field can take. It need not be a whole number of steps."""
        value = min(max(float(value), self.axis.low), self.axis.high)
        return round(value) if self.whole else value


class State:
    """The base of each explorer's frozen dataclass. Every input makes a new state."""

    @property
    def points(self) -> Points:
        raise NotImplementedError

    @property
    def line(self) -> Line:
        raise NotImplementedError

    def scene(self) -> Scene:
        raise NotImplementedError

    def sliders(self) -> list[Slider]:
        """The sliders. Their ranges may change from state to state, but not their number."""
        return []

    def buttons(self) -> dict[str, Callable[[], Self]]:
        """What each button says and does. The labels may change, but not their number."""
        return {}

    def moved(self, handle: str, x: float, y: float) -> Self:
        """The state after the handle of this name is moved to (x, y)."""
        return self

    def dragged(self, handle: str, x: float, y: float) -> Self:
        """Like ``moved``, for a pointer, which may need help to follow a line.

        All through a drag, this is asked of the state in which the drag began.
        """
        return self.moved(handle, x, y)

    def settled(self) -> Self:
        """The state once nothing is held, which is the only time at which axes may change."""
        return self

    def added(self, x: float, y: float) -> Self:
        """The state after a double click on the first panel."""
        return self

    def removed(self, handle: str) -> Self:
        """The state after Delete is pressed on a handle."""
        return self
