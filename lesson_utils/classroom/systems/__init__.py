"""One module for each gradebook system: how it names files, and what its importer accepts."""

from collections.abc import Sequence
from pathlib import Path

from lesson_utils.classroom.downloads import File
from lesson_utils.classroom.roster import Roster
from lesson_utils.classroom.sheets import read_sheets
from lesson_utils.classroom.systems import blackboard, brightspace, canvas, moodle
from lesson_utils.classroom.systems.generic import Export
from lesson_utils.classroom.systems.sender import Sender
from lesson_utils.errors import InputError

_EXPORTS = (
    canvas.CanvasExport,
    brightspace.BrightspaceExport,
    blackboard.BlackboardExport,
    moodle.MoodleGradebook,
    moodle.MoodleWorksheet,
)


def read_export(path: Path) -> Export:
    """A gradebook's export, read by its own system's rules, or any other table of students."""
    sheets = read_sheets(path)
    if not sheets:
        raise InputError(f"{path.name} is empty. Export it again.")
    sheet = max(sheets, key=lambda each: len(each.rows))
    return next((kind for kind in _EXPORTS if kind.recognises(sheet)), Export)(sheet)


def without_indexes(files: list[File]) -> list[File]:
    """A download without the list of its files that Brightspace adds."""
    return [file for file in files if file.name.rpartition("/")[2] != brightspace.INDEX]


def senders(paths: Sequence[str], roster: Roster, export: Export | None) -> dict[str, Sender]:
    """Who handed in each file, for the paths that a system wrote."""
    found: dict[str, Sender] = {}
    # Canvas's names are the least distinctive, so it gets only the paths that are left.
    for system in moodle, blackboard, brightspace, canvas:
        found |= system.senders([path for path in paths if path not in found], roster, export)
    return found
