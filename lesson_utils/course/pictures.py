"""The picture files that an author's Markdown shows. They must travel inside what is handed out."""

import base64
import mimetypes
import re
from collections.abc import Callable
from pathlib import Path

from lesson_utils.errors import InputError

#: A Markdown image whose address is a file's.
PICTURE = re.compile(r"""(!\[[^\]]*\])\((?!\w\w+:)([^)"]+?)( +"[^"]*")?\)""")


def relinked(markdown: str, folder: Path, address: Callable[[str, str], str]) -> str:
    """The Markdown with a new ``address`` for each picture, made from its media type and base64."""

    def changed(link: re.Match[str]) -> str:
        path = folder / link[2]
        kind = mimetypes.guess_type(path.name)[0] or ""
        if not path.is_file() or not kind.startswith("image/"):
            raise InputError(f"The text shows {link[2]}, but there is no picture at {path}.")
        return f"{link[1]}({address(kind, base64.b64encode(path.read_bytes()).decode())})"

    return PICTURE.sub(changed, markdown)
