"""The feedback pages, and the zip in which a gradebook system takes them all back."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable

from lesson_utils.classroom.key import Assignment
from lesson_utils.classroom.pages import page
from lesson_utils.classroom.results import Result

ZIP = "feedback.zip"


def feedback_files(
    assignment: Assignment, results: Iterable[Result]
) -> tuple[dict[str, bytes], list[str]]:
    """The files by name, and the students whose pages the zip cannot return.

    The page of held work is named for its file, and is not in the zip.
    """
    files, returned, left, used = {}, {}, [], Counter[str]()
    for result in results:
        if (work := result.work) is None:
            continue
        content = page("feedback.html", assignment=assignment, result=result)
        stem = f"held-{work.file.path[-60:]}" if work.held else f"feedback-{result.label[:50]}"
        stem = re.sub(r"[^\w@-]+", "-", stem.lower())
        used[stem] += 1
        files[f"feedback/{stem}{f'.{used[stem]}' * (used[stem] > 1)}.html"] = content
        if result.student:
            if name := work.return_as.get(result.student) or work.return_as.get(None):
                returned[name] = content
            else:
                left.append(result.label)
    return files | ({ZIP: _zipped(returned)} if returned else {}), left


def _zipped(pages: dict[str, bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in pages.items():
            archive.writestr(name, content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return stream.getvalue()
