"""Assigning a notebook to a class, and grading what comes back. See docs/instructors.md."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
