"""A button that sends a file to Python.

ipywidgets' own sends it as one message. Past 10 MB the server drops that message without a word,
and the learner would go on with the old data.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget

from lesson_utils.data.sizes import MOST_BYTES, require_within
from lesson_utils.errors import InputError


class Upload(anywidget.AnyWidget):
    """Asks the browser for a chosen file piece by piece. Until it is whole, there is no file."""

    _esm = Path(__file__).with_name("upload.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("upload.css").read_text(encoding="utf-8")

    def __init__(
        self, on_file: Callable[[str, bytes], None], on_no_file: Callable[[str], None]
    ) -> None:
        super().__init__()
        self._on_file, self._on_no_file, self._received = on_file, on_no_file, bytearray()
        self.on_msg(self._on_piece)

    def _on_piece(self, _widget: Any, file: dict[str, Any], pieces: list[memoryview]) -> None:
        """A message with no piece announces a file, or says that the browser could not read it."""
        name = file["name"]
        if not pieces:
            self._received.clear()
            self._on_no_file(f"{name} is still arriving. If this message stays, upload it again.")
        try:
            require_within(name, file["size"], MOST_BYTES, "bytes")
        except InputError as error:
            self._on_no_file(str(error))
            return
        if file.get("unreadable"):
            self._on_no_file(f"{name} cannot be opened. Close it, and upload it again.")
            return
        self._received += b"".join(pieces)
        if len(self._received) < file["size"]:
            self.send({"id": file["id"], "from": len(self._received)})
        else:
            self._on_file(name, bytes(self._received))
