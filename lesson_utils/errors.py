"""The one error that the package raises for bad input."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the remedy.

    >>> issubclass(InputError, ValueError)
    True
    """
