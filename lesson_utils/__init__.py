"""The companion package of the least-squares course.

The public names stand in ``__init__.pyi``. Each loads on first use, so importing is instant.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
