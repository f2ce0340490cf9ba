"""The course's pictures: static figures, and explorers that the learner can grab.

Python computes a ``Scene``. ``drawing`` turns it into a PNG, and the scripts in ``browser/`` draw
it in the page. The public names stand in ``__init__.pyi``. Each loads when it is first called, so
a lesson's imports wait for neither numpy nor the widgets.
"""

from typing import Any

import lazy_loader

_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


class _LazyFunction:
    """Stands for a public function, and imports it when it is called or its help is read."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self.__wrapped__(*arguments, **options)

    def __repr__(self) -> str:
        return f"<function {self.__name__}>"

    @property
    def __wrapped__(self) -> Any:
        return _load(self.__name__)

    @property
    def __doc__(self) -> Any:
        return self.__wrapped__.__doc__


def __getattr__(name: str) -> Any:
    return _LazyFunction(name) if name in __all__ else _load(name)
