"""The picture files that an author's Markdown shows. They must travel inside what is handed out."""

import base64
import mimetypes
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote

from lesson_utils.errors import InputError

#: The start of an image and then its address, in Markdown and in HTML.
_IMAGES = (
    re.compile(r"""(!\[[^\]]*\]\()([^)"]+?)(?=(?: +"[^"]*")?\))"""),
    re.compile(r"""(<img\s(?:[^>]*\s)?src=["'])([^"']+)"""),
)


def relinked(markdown: str, folder: Path, address: Callable[[str, str], str]) -> str:
    """The Markdown with each link to a picture file in ``folder`` replaced.

    ``address`` makes the new link from the picture's media type and its content in base64.
    """

    def changed(link: re.Match[str]) -> str:
        if re.match(r"\w\w+:", name := link[2].strip("<>")):  # A URL, and not a Windows drive.
            return link[0]
        path = folder / (name if (folder / name).is_file() else unquote(name))
        kind = mimetypes.guess_type(path.name)[0] or ""
        if not path.is_file() or not kind.startswith("image/"):
            raise InputError(f"The text shows {link[2]}, but there is no picture at {path}.")
        return link[1] + address(kind, base64.b64encode(path.read_bytes()).decode())

    for image in _IMAGES:
        markdown = image.sub(changed, markdown)
    return markdown
