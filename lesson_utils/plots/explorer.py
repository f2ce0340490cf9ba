"""The widget that every explorer is: sliders and buttons above a view of its state's scene."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets

from lesson_utils.errors import InputError
from lesson_utils.fitting.line import Line
from lesson_utils.fitting.points import Points
from lesson_utils.plots.axes import exponent, power_of_ten
from lesson_utils.plots.figure import Bundle, Figure
from lesson_utils.plots.state import Slider, State
from lesson_utils.plots.view import SceneView

# Moving a slider costs the page more than drawing a scene, so in a drag they follow less often.
FOLLOW_EVERY = 100  # milliseconds


class Explorer(ipywidgets.VBox):  # type: ignore[misc]
    """A picture to play with. ``line`` and ``points`` are the ones now on the screen.

    >>> from lesson_utils.plots import explore_line
    >>> explorer = explore_line([(0, 3), (1, 7), (2, 6), (3, 10), (4, 9)])
    >>> explorer.sliders["m"].value, explorer.sliders["b"].value = 2, 3
    >>> explorer.line
    y = 2 x + 3
    """

    def __init__(self, state: State, description: str) -> None:
        self.state = self._start = state
        self.scene, self.error = state.scene(), ""
        self._description, self._answered, self._following = description, 0.0, False
        self._followed = 0.0
        self.view = SceneView()
        self.view.on_msg(self._on_input)
        self.sliders = {spec.field: self._slider(spec) for spec in state.sliders()}
        self.buttons = [self._button(index) for index in range(len(self._actions()))]
        self._show()
        rows = [_row(list(self.sliders.values()), "sliders"), _row(self.buttons, "buttons")]
        super().__init__([*rows, self.view])
        self.add_class("lsq-explorer")

    @property
    def line(self) -> Line:
        """The line now on the screen."""
        return self.state.line

    @property
    def points(self) -> Points:
        """The points now on the screen."""
        return self.state.points

    def __repr__(self) -> str:
        return f"<Explorer: {self._description}>"

    def _repr_mimebundle_(self, **options: Any) -> Bundle:
        """The widget, with a picture of it for a reader who has no kernel."""
        still = Figure(self.scene, self._description, columns=min(2, len(self.scene.panels)))
        data, metadata = still._repr_mimebundle_()
        return data | super()._repr_mimebundle_(**options) | {"text/plain": repr(self)}, metadata

    def _change(self, new_state: Callable[[], State], held: bool = False) -> None:
        """Move to a new state. If that fails, keep the old one and show why: Jupyter would not."""
        try:
            state = new_state()
            self.state, self.scene, self.error = state, state.scene(), ""
            self._show(held)
        except InputError as error:
            self._refuse(str(error))
        except Exception as error:
            self._refuse(f"{type(error).__name__}: {error}")

    def _refuse(self, message: str) -> None:
        self.error = message
        self._show()

    def _show(self, held: bool = False) -> None:
        self.view.show(self.scene, self.error, self._answered)
        for button, label in zip(self.buttons, self._actions(), strict=True):
            button.description = label
        if held and self._answered - self._followed < FOLLOW_EVERY:
            return
        self._following, self._followed = True, self._answered
        try:
            for spec in self.state.sliders():
                _follow(self.sliders[spec.field], spec, getattr(self.state, spec.field), held)
        finally:
            self._following = False

    def _actions(self) -> dict[str, Callable[[], State]]:
        return {**self.state.buttons(), "Reset": self._reset}

    def _reset(self) -> State:
        self.view.send("reset")
        return self._start

    def _button(self, index: int) -> Any:
        button = ipywidgets.Button()
        button.on_click(lambda _: self._change(list(self._actions().values())[index]))
        return button

    def _slider(self, spec: Slider) -> Any:
        slider = ipywidgets.IntSlider() if spec.whole else ipywidgets.FloatSlider()
        slider.observe(partial(self._on_slide, spec.field), "value")
        return slider

    def _on_slide(self, field: str, change: Any) -> None:
        if self._following:
            return
        (spec,) = (spec for spec in self.state.sliders() if spec.field == field)
        # The browser reports 0.3 as 0.30000000000000004.
        tidy = round(change.new * 10 ** _power(spec), 8 - exponent(spec.axis.step))
        state: Any = self.state
        self._change(lambda: replace(state, **{field: tidy}))

    def _on_input(self, _view: Any, event: dict[str, Any], _buffers: Any) -> None:
        self._answered = event["time"]
        self._change(lambda: self._after(event), held=event["action"] == "drag")

    def _after(self, event: dict[str, Any]) -> State:
        """The state after a drag, release, nudge, add or remove in the browser."""
        action, panel = event["action"], self.scene.panels[event["panel"]]
        if action == "release":
            return self.state
        if action == "remove":
            return self.state.removed(event["handle"])
        if action == "nudge":
            (handle,) = (handle for handle in panel.handles if handle.name == event["handle"])
            (x, y), (right, up) = handle.at, event["by"]
            return self.state.moved(
                handle.name, x + right * handle.step[0], y + up * handle.step[1]
            )
        x, y = (axis.at(part) for axis, part in zip(panel.axes, event["at"], strict=True))
        return (
            self.state.added(x, y) if action == "add" else self.state.moved(event["handle"], x, y)
        )


def _row(controls: list[Any], name: str) -> Any:
    return ipywidgets.HBox(controls).add_class(f"lsq-{name}")


def _power(spec: Slider) -> int:
    """The power of ten in which a slider counts. The browser's sliders cannot take tiny steps."""
    power = exponent(spec.axis.step)
    return 0 if -5 <= power <= 5 else power + 1


def _follow(slider: Any, spec: Slider, value: float, held: bool) -> None:
    """Make a slider show the state."""
    power, axis = _power(spec), spec.axis
    step = 1 if spec.whole else axis.step / 10**power
    low, high, value = (
        part if spec.whole else round(part / 10**power, 8 - exponent(step))
        for part in (axis.low, axis.high, value)
    )
    with slider.hold_sync(), slider.hold_trait_notifications():
        slider.description = spec.label + (f" (× {power_of_ten(power)})" if power else "")
        slider.min, slider.max, slider.step = low, high, step
        slider.readout_format = f".{max(0, -exponent(step))}f"
        # A continuous slider rounds a value that it is given and sends that back. This would
        # undo part of a drag, or spoil an exact value, so it is not continuous while being set.
        slider.continuous_update = slider.continuous_update and slider.value == value
        slider.value = value
    if not held:
        slider.continuous_update = True
