"""The one error that the package raises for bad input."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the remedy.

    >>> issubclass(InputError, ValueError)
    True
    """

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: the message, without the package's own calls above it."""
        return [f"InputError: {self}"]
