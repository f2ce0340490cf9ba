"""Keeps a run's outcomes for the next, so that grading again judges only what is new.

The file is a cache. It is ignored if it is damaged, or if the key or the package has changed.
"""

import hashlib
import json
import zlib
from collections.abc import Mapping
from pathlib import Path

from markupsafe import Markup

from lesson_utils.classroom.judging import Case
from lesson_utils.classroom.key import KEY
from lesson_utils.classroom.outcomes import Outcome

CACHE = Path("private", "outcomes.cache")


def read_cache(folder: Path) -> dict[Case, Outcome]:
    """The last run's outcomes, if they still hold."""
    try:
        stamp, entries = json.loads(zlib.decompress((folder / CACHE).read_bytes()))
    except (OSError, ValueError, zlib.error):
        return {}
    known = {}
    for case, values in entries if stamp == _stamp(folder) else ():
        values["paragraphs"] = tuple(map(Markup, values["paragraphs"]))
        values["question"], values["comments"] = Markup(values["question"]), ()
        known[Case(*case)] = Outcome(**values)
    return known


def cache_content(folder: Path, known: Mapping[Case, Outcome]) -> bytes:
    text = json.dumps([_stamp(folder), list(known.items())], default=vars)
    return zlib.compress(text.encode(), level=1)


def _stamp(folder: Path) -> str:
    """A hash of the key and of the package's code, which are all that judging depends on."""
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, [folder / KEY, *sources]))).hexdigest()
