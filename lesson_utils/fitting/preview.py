"""How a notebook shows columns of data."""

import html
from abc import ABC, abstractmethod
from typing import Any

from lesson_utils.fitting.wording import block, rounded

SHOWN_WHOLE = 12
SHOWN_FIRST = 5


class Preview(ABC):
    """Displays as a table of its first rows, with its notes beneath."""

    notes: tuple[str, ...]

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def _first(self, count: int) -> list[tuple[str, list[Any]]]:
        """Each column's name and first values."""

    def _shown(self) -> tuple[list[tuple[str, ...]], list[str]]:
        """The rows of the display, header first, and the sentences beneath them."""
        count = len(self) if len(self) <= SHOWN_WHOLE else SHOWN_FIRST
        columns = ([name, *map(_written, values)] for name, values in self._first(count))
        more = [f"The first {count} of {len(self):,} points."] if count < len(self) else []
        return list(zip(*columns, strict=True)), [*more, *self.notes]

    def __repr__(self) -> str:
        rows, sentences = self._shown()
        widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
        return "\n".join([*("  ".join(map(str.rjust, row, widths)) for row in rows), *sentences])

    def _repr_html_(self) -> str:
        (names, *rows), sentences = self._shown()
        head = "".join(f'<th scope="col">{html.escape(name)}</th>' for name in names)
        lines = ("".join(f"<td>{html.escape(cell)}</td>" for cell in row) for row in rows)
        body = "".join(f"<tr>{line}</tr>" for line in lines)
        table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        return block(table, sentences)


def _written(value: Any) -> str:
    return str(value) if isinstance(value, int | str) else rounded(value, 12)
