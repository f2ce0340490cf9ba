"""An uploaded file and the choices made for it, kept on disk so that they outlast the kernel."""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

FOLDER = "uploads"


@dataclass(frozen=True)
class KeptUpload:
    r"""Two files in a ``folder``: the upload's bytes, and JSON with its name and the choices.

    They are not put in the notebook, which is saved every second and may be handed in.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     kept = KeptUpload(Path(folder), "lesson")
    ...     kept.write("a.csv", b"p,q\n1,2\n", {"x": "q"})
    ...     kept.read()
    ('a.csv', b'p,q\n1,2\n', {'x': 'q'})
    """

    folder: Path
    stem: str

    @classmethod
    def of(cls, control: str) -> Self:
        """The place, beside the running notebook, for the control that this text identifies."""
        notebook = Path(os.environ.get("JPY_SESSION_NAME", ""))
        home = notebook.parent if notebook.is_file() else Path.cwd()
        digest = hashlib.sha256(control.encode(errors="replace")).hexdigest()[:8]
        return cls(home / FOLDER, f"{notebook.stem}-{digest}" if notebook.suffix else digest)

    def read(self) -> tuple[str, bytes, dict[str, str]]:
        """The file's name and content, and each menu's label. The name is empty if none is kept."""
        if not self._path("json").exists():
            return "", b"", {}
        saved = json.loads(self._path("json").read_bytes())
        return saved["name"], self._path("data").read_bytes(), dict(saved["choices"])

    def write(self, name: str, content: bytes | None, choices: dict[str, str]) -> None:
        """The reverse of `read`. If the content is None, the one that is kept stays."""
        self.folder.mkdir(exist_ok=True)
        if content is not None:
            self._path("data").write_bytes(content)
        saved = {"name": name, "choices": choices}
        self._path("json").write_text(json.dumps(saved), encoding="utf-8")

    def _path(self, suffix: str) -> Path:
        return self.folder / f"{self.stem}.{suffix}"
