"""What an explorer is, apart from its widgets: a frozen state that makes a scene."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from lesson_utils.fitting.line import Line
from lesson_utils.fitting.points import Points
from lesson_utils.plots.axes import Axis
from lesson_utils.plots.scene import Scene


@dataclass(frozen=True)
class Slider:
    """A control for the field of this name, over this axis."""

    field: str
    label: str
    axis: Axis
    whole: bool = False


class State:
    """Each explorer is a frozen dataclass with these methods. Every input makes a new state."""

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

    def added(self, x: float, y: float) -> Self:
        """The state after a double click on the first panel."""
        return self

    def removed(self, handle: str) -> Self:
        """The state after Delete is pressed on a handle."""
        return self
