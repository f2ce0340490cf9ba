"""Several columns of one table, with their rows in step."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lesson_utils.errors import InputError
from lesson_utils.fitting.columns import Array, Floats, array_of, column_of
from lesson_utils.fitting.preview import Preview
from lesson_utils.fitting.wording import listed, quoted


class Columns(Preview):
    """What ``load`` gives for a list of x columns. Numbers are floats, and text stays text.

    >>> birds = Columns({"wing": [190, 217], "kind": ["A", "G"], "kg": [3, 5]}, ["wing"], "kg")
    >>> birds["kind"] == "G", birds.x.shape
    (array([False,  True]), (2, 1))
    """

    def __init__(
        self, values: Mapping[str, Any], x: Sequence[str], y: str, notes: Sequence[str] = ()
    ) -> None:
        self.x_names, self.y_name, self.notes = tuple(x), y, tuple(notes)
        self._arrays: dict[str, Array] = {}
        for name, cells in values.items():
            if isinstance(cells[0], str):
                self._arrays[name] = np.array(cells)
            else:
                column = column_of(array_of(cells, name)[0], name)
                self._arrays[name] = column.floats
                self.notes += column.notes(name)

    def __getitem__(self, name: str) -> Array:
        if name not in self._arrays:
            names = listed(list(map(quoted, self._arrays)), most=40)
            raise InputError(f"No column called {quoted(name)} was loaded. Choose from {names}.")
        return self._arrays[name]

    def __len__(self) -> int:
        return len(self.y)

    @property
    def x(self) -> Floats:
        """The x columns side by side, with one row for each point."""
        for name in self.x_names:
            if self[name].dtype != np.float64:
                raise InputError(
                    f"{quoted(name)} holds text. Make a column of 0 and 1 from it, with "
                    f"columns[{quoted(name)}] == {quoted(self[name][0])}."
                )
        return np.column_stack([self[name] for name in self.x_names])

    @property
    def y(self) -> Floats:
        """The y column."""
        return self[self.y_name]

    def _first(self, count: int) -> list[tuple[str, list[Any]]]:
        return [(name, array[:count].tolist()) for name, array in self._arrays.items()]
