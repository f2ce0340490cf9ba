"""The course's families of problems: ``FAMILIES`` in one module for each lesson that has any."""
