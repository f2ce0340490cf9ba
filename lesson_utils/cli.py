"""The `least-squares` command. Each subcommand imports what it needs only when it runs."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from .errors import InputError


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    words = list(sys.argv[1:] if arguments is None else arguments)
    # Whatever follows start's folder belongs to JupyterLab, however it looks.
    options = [k for k, word in enumerate(words) if word.startswith("-")]
    is_start = words[:1] == ["start"] and not {"-h", "--help"} & set(words)
    cut = options[0] if is_start and options else len(words)
    chosen = parser.parse_args(words[:cut], argparse.Namespace(lab_options=words[cut:]))
    try:
        chosen.run(chosen)
    except (InputError, OSError) as error:
        print(f"least-squares: {error}", file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("least-squares", description="The least-squares course.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    start = commands.add_parser(
        "start",
        help="open your own copy of the lessons in JupyterLab",
        epilog="Options after the folder, such as --port 8899, are passed to JupyterLab.",
    )
    start.add_argument(
        "folder", nargs="?", type=Path, default="my-lessons", help="default: my-lessons"
    )
    start.set_defaults(run=_start)

    build = commands.add_parser("build", help="rebuild notebooks/ from the lessons' sources")
    build.add_argument("lessons", nargs="*", metavar="LESSON", help="such as 03; default: all")
    build.add_argument(
        "--solutions", type=Path, metavar="DIR", help="write solved notebooks there instead"
    )
    build.add_argument("--force", action="store_true", help="rewrite even if only pictures changed")
    build.set_defaults(run=_build)
    return parser


def _start(chosen: argparse.Namespace) -> None:
    from .course.starting import copy_lessons, open_lab

    for news in copy_lessons(chosen.folder):
        print(news)
    print(f"Your lessons are in {chosen.folder.resolve()}", flush=True)
    open_lab(chosen.folder, chosen.lab_options)


def _build(chosen: argparse.Namespace) -> None:
    from .course.building import build
    from .course.catalogue import lesson_numbered, lessons

    wanted = [lesson_numbered(number) for number in chosen.lessons] or lessons()
    folder = chosen.solutions or Path("notebooks")
    for news in build(wanted, folder, solved=bool(chosen.solutions), force=chosen.force):
        print(news, flush=True)
