"""Exercises answered with a Python function, which is tried on several inputs."""

import ast
import copy
import dis
import inspect
import math
import textwrap
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from lesson_utils.errors import InputError
from lesson_utils.exercises.exercise import Exercise, Mistake
from lesson_utils.exercises.feedback import Feedback, UnclearError, named
from lesson_utils.exercises.python_answers import POWER_SIGN
from lesson_utils.exercises.text import Text, code, say, typed

_PLAIN_NUMBERS = (
    "The function gets plain numbers and lists. Take a list's entries one at a time with `for`, and"
    " do not use the course's symbols, `total` or `mean`, which are for formulas."
)


@dataclass(frozen=True, kw_only=True)
class Function(Exercise):
    """Asks for a function that returns the same numbers as ``answer`` on each of the ``inputs``.

    >>> def double(value):
    ...     return 2 * value
    >>> twice = Function(id="twice", prompt="Double it.", answer=double, inputs=((2,), (3,)))
    >>> twice.judge(lambda value: value**2).correct
    False
    """

    marked_by: ClassVar = "nobody"

    answer: Callable[..., Any]
    inputs: tuple[tuple[Any, ...], ...]

    def _judge(self, answer: Any) -> Feedback:
        name = self.answer.__name__
        if not callable(answer):
            raise UnclearError(f"Pass the function itself, `{name}`, with no brackets after it.")
        results = [self._run(answer, arguments) for arguments in self.inputs]
        for tried, (arguments, yours) in enumerate(zip(self.inputs, results, strict=True)):
            if not _close(yours, right := self.answer(*arguments)):
                known = self._known_mistake(results)
                return known.then(
                    f"It passed {tried} of the tests before this one." if tried else "",
                    say(
                        f"<> gave <>, but should give `{float(right):.10g}`.",
                        self._call(arguments),
                        typed(f"{yours:.10g}"),
                    ),
                )
        return Feedback("correct").then(f"`{name}` is right on all {len(results)} test inputs.")

    def _known_mistake(self, results: list[float]) -> Feedback:
        for mistake in self.mistakes:
            if all(map(_close, results, (mistake.answer(*inputs) for inputs in self.inputs))):
                return named("wrong", mistake.name, mistake.message)
        return Feedback("wrong")

    def _call(self, arguments: tuple[Any, ...]) -> Text:
        return typed(f"{self.answer.__name__}({', '.join(map(repr, arguments))})")

    def _run(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> float:
        call = self._call(arguments)
        try:
            value = function(*copy.deepcopy(arguments))
        except Exception as error:  # The learner's code may raise anything.
            raise UnclearError(
                say("<> stopped with <>.", call, typed(f"{type(error).__name__}: {error}")),
                POWER_SIGN if _was_raised_by_a_caret(error) else "",
                _PLAIN_NUMBERS if isinstance(error, TypeError | AttributeError) else "",
            ) from None
        if value is ...:
            raise UnclearError(
                "Put your code in place of the `...`, and run it again.", status="blank"
            )
        if value is None:
            raise UnclearError(say("<> gave nothing back. End the function with `return`.", call))
        try:
            if not isinstance(value, str):
                return float(value)
        except (TypeError, ValueError, OverflowError):
            pass
        raise UnclearError(
            say("<> gave <>, which is not a number.", call, typed(repr(value))),
            "Return one number." if isinstance(value, tuple | list) else _PLAIN_NUMBERS,
        )

    def cell(self, solved: bool = False) -> str:
        name, parameters = (
            self.answer.__name__,
            ", ".join(inspect.signature(self.answer).parameters),
        )
        body = self.model_answer() if solved else "return ..."
        definition = f"def {name}({parameters}):\n{textwrap.indent(body, '    ')}"
        return f'{definition}\n\n\ncheck("{self.id}", {name})'

    def instruction(self) -> str:
        return "Finish the function. You may add lines above the return."

    def model_answer(self) -> str:
        source = textwrap.dedent(inspect.getsource(self.answer))
        return textwrap.dedent(source.partition(":\n")[2]).strip()

    def worked(self) -> list[Text]:
        return [*super().worked(), code(self.model_answer(), "python")]

    def stored(self) -> dict[str, Any]:
        raise InputError(
            "A key cannot hold a function, since grading it would run a student's code."
        )

    def portable(self, solution: bool) -> dict[str, Any]:
        """The function's results and not its code, which may need the rest of its file."""

        def results(function: Callable[..., Any]) -> list[float]:
            return [float(function(*arguments)) for arguments in self.inputs]

        try:
            ast.literal_eval(inputs := repr(self.inputs))
        except (ValueError, SyntaxError) as error:
            raise InputError(f"The inputs of {self.id} must be plain numbers and lists.") from error
        kept = {
            "name": self.answer.__name__,
            "inputs": inputs,
            "results": results(self.answer),
            "mistakes": [[each.name, results(each.answer), each.message] for each in self.mistakes],
            "model": self.model_answer() if solution else "",
        }
        return {"kind": Function.__name__, "exercise": kept}


@dataclass(frozen=True, kw_only=True)
class TabulatedFunction(Function):
    """A `Function` read back from its `portable` form. It looks its results up in a table."""

    model: str

    def model_answer(self) -> str:
        return self.model

    @classmethod
    def restored_fields(cls, stored: dict[str, Any]) -> dict[str, Any]:
        values = super().restored_fields(stored)
        name, inputs = values.pop("name"), ast.literal_eval(values["inputs"])

        def looked_up(results: list[float]) -> Callable[..., float]:
            def function(*arguments: Any) -> float:
                return results[list(map(tuple, inputs)).index(arguments)]

            function.__name__ = name
            return function

        answer = looked_up(values.pop("results"))
        known = (Mistake(slug, looked_up(row), words) for slug, row, words in values["mistakes"])
        return values | {"answer": answer, "inputs": inputs, "mistakes": tuple(known)}


def _close(yours: float, right: Any) -> bool:
    return math.isclose(yours, right, rel_tol=1e-9, abs_tol=1e-12)


def _was_raised_by_a_caret(error: Exception) -> bool:
    """Whether the operation that failed is Python's ^, which a learner takes for a power."""
    *_, (frame, _line) = traceback.walk_tb(error.__traceback__)
    steps = dis.get_instructions(frame.f_code)
    return any(step.offset == frame.f_lasti and step.argrepr in ("^", "^=") for step in steps)
