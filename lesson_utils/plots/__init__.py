"""The course's pictures: static figures, and explorers that the learner can grab.

Python computes a ``Scene``. ``drawing`` turns it into a PNG and ``view`` shows it in the browser.
The public names stand in ``__init__.pyi``, and each loads on first use.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
