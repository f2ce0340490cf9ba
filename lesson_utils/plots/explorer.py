"""What every explorer is: a state, the input that changes it, and a view of its scene."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import traitlets

from lesson_utils.errors import InputError
from lesson_utils.fitting.line import Line, require_finite
from lesson_utils.fitting.points import Points
from lesson_utils.plots import payload
from lesson_utils.plots.figure import Bundle, Figure
from lesson_utils.plots.state import Slider, State

if TYPE_CHECKING:
    from lesson_utils.plots.widget import SceneWidget

WIDGET = "application/vnd.jupyter.widget-view+json"
# In a reopened notebook the widget has no model, and its output holds only an error.
HIDE_DEAD_WIDGET = (
    "<style>.jp-OutputArea-child:has(+ * .lsq-still):has(> .lm-Panel.jp-OutputArea-output)"
    ":not(:has(.lsq-explorer)) { display: none }</style>"
)


class SliderValue(traitlets.HasTraits):
    """A slider as Python sees it. Setting ``value`` moves it, and it can be observed or linked."""

    value = traitlets.Any()
    min, max, step = traitlets.Float(), traitlets.Float(), traitlets.Float()

    @traitlets.validate("value")
    def _require_number(self, proposal: Any) -> Any:
        require_finite("A slider's value", proposal.value)
        return proposal.value


class Explorer:
    """A picture to play with. ``line`` and ``points`` are the ones now on the screen.

    >>> from lesson_utils.plots import explore_line
    >>> explorer = explore_line([(0, 3), (1, 7), (2, 6), (3, 10), (4, 9)])
    >>> explorer.sliders["m"].value, explorer.sliders["b"].value = 2, 3
    >>> explorer.line
    y = 2 x + 3
    """

    def __init__(self, state: State, description: str) -> None:
        self.state = self._start = self._before_drag = state
        self.scene, self.error = state.scene(), ""
        self._description, self._answered = description, 0.0
        self._widget: SceneWidget | None = None
        self.sliders = {slider.field: SliderValue() for slider in state.sliders()}
        self._show()
        for field, value in self.sliders.items():
            value.observe(partial(self._on_value, field), "value")

    @property
    def line(self) -> Line:
        """The line now on the screen."""
        return self.state.line

    @property
    def points(self) -> Points:
        """The points now on the screen."""
        return self.state.points

    @property
    def buttons(self) -> dict[str, Callable[[], State]]:
        """What each button says, and the state that it leads to."""
        return {**self.state.buttons(), "Reset": self._reset}

    def press(self, label: str) -> None:
        """Press the button with this label."""
        if label not in self.buttons:
            raise InputError(f"No button says {label!r}. They say: {', '.join(self.buttons)}.")
        self._change(self.buttons[label])

    @property
    def widget(self) -> "SceneWidget":
        """The live view, made when it is first wanted. It can go in an ipywidgets box."""
        if self._widget is None:
            from lesson_utils.plots.widget import SceneWidget

            self._widget = SceneWidget()
            self._widget.on_msg(lambda _widget, event, _buffers: self.receive(event))
            self._show()
        return self._widget

    def still(self) -> Bundle:
        """A picture for a reader who has no kernel. The live view hides it."""
        figure = Figure(self.scene, self._description, columns=min(2, len(self.scene.panels)))
        data, metadata = figure._repr_mimebundle_()
        data["text/plain"] = repr(self)
        data["text/html"] = (
            f'{HIDE_DEAD_WIDGET}<div class="lsq-still">'
            f"<p><em>This is a picture. {payload.HOW_TO_WAKE}</em></p>{data['text/html']}</div>"
        )
        return data, metadata

    def __repr__(self) -> str:
        return f"<Explorer: {self._description}>"

    def _ipython_display_(self) -> None:
        """Two outputs, so that the widget is on the screen before matplotlib is imported."""
        from IPython.display import publish_display_data

        view = {"model_id": self.widget.model_id, "version_major": 2, "version_minor": 0}
        publish_display_data({WIDGET: view})
        publish_display_data(*self.still())

    def receive(self, event: dict[str, Any]) -> None:
        """Act on a report from ``browser/input.js`` or ``browser/controls.js``."""
        self._answered = event["time"]
        self._change(lambda: self._after(event), held=event["action"] == "drag")

    def _after(self, event: dict[str, Any]) -> State:
        state = self.state
        match event:
            case {"action": "click", "button": index}:
                return list(self.buttons.values())[int(index)]()
            case {"action": "slide", "slider": field, "at": fraction}:
                axis = self._slider(field).axis
                return self._with(field, axis.snap(axis.at(fraction)))
            case {"action": "nudge", "slider": field, "by": steps}:
                slider = self._slider(field)
                return self._with(
                    field, slider.axis.snap(getattr(state, field) + steps * slider.step)
                )
            case {"action": "type", "slider": field, "text": text}:
                return self._with(field, _typed_number(text))
            case {"action": "drag", "handle": name}:
                return self._before_drag.dragged(name, *self._place(event))
            case {"action": "nudge", "handle": name, "by": (right, up), "panel": panel}:
                (handle,) = (each for each in self.scene.panels[panel].handles if each.name == name)
                (x, y), (x_step, y_step) = handle.at, handle.step
                return state.moved(name, x + right * x_step, y + up * y_step)
            case {"action": "add"}:
                return state.added(*self._place(event))
            case {"action": "remove", "handle": name}:
                return state.removed(name)
        return state  # A release only lets the state settle.

    def _place(self, event: dict[str, Any]) -> list[float]:
        """The pointer's place, in the units of its panel."""
        axes = self.scene.panels[event["panel"]].axes
        return [axis.at(fraction) for axis, fraction in zip(axes, event["at"], strict=True)]

    def _slider(self, field: str) -> Slider:
        return next(slider for slider in self.state.sliders() if slider.field == field)

    def _with(self, field: str, value: float) -> State:
        state: Any = self.state
        changed: State = replace(state, **{field: self._slider(field).within(value)})
        return changed

    def _reset(self) -> State:
        if self._widget is not None:
            self._widget.send("reset")
        return self._start

    def _on_value(self, field: str, change: Any) -> None:
        if change.new != getattr(self.state, field):
            self._change(lambda: self._with(field, change.new))

    def _change(self, new_state: Callable[[], State], held: bool = False) -> None:
        """Move to a new state. If that fails, keep the old one and show why: Jupyter would not."""
        try:
            state = new_state() if held else new_state().settled()
            self.state, self.scene, self.error = state, state.scene(), ""
        except InputError as error:
            self.error = str(error)
        except Exception as error:
            self.error = f"{type(error).__name__}: {error}"
        if not held:
            self._before_drag = self.state
        self._show()

    def _show(self) -> None:
        """Bring the sliders and the live view into line with the state."""
        for slider in self.state.sliders():
            mirror, axis = self.sliders[slider.field], slider.axis
            mirror.min, mirror.max, mirror.step = axis.low, axis.high, slider.step
            mirror.value = getattr(self.state, slider.field)
        if self._widget is not None:
            controls = payload.controls(self.state, list(self.buttons))
            self._widget.show(
                self.scene, controls | {"error": self.error, "answered": self._answered}
            )


def _typed_number(text: str) -> float:
    try:
        value = float(text.replace("−", "-"))
    except ValueError:
        raise InputError(f"{text!r} is not a number. Type one such as 1.5.") from None
    require_finite("The value", value)
    return value
