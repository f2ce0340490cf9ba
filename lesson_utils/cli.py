"""The `least-squares` command. Each subcommand imports what it needs only when it runs."""

import argparse
import io
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from lesson_utils.course.launching import skip_iri_grammar
from lesson_utils.errors import InputError


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a subcommand, and return the exit status. Bad input gets a message, not a traceback."""
    parser = _parser()
    words = list(sys.argv[1:] if arguments is None else arguments)
    # Whatever follows start's folder belongs to JupyterLab, however it looks.
    options = [k for k, word in enumerate(words) if word.startswith("-") and word != "--update"]
    is_start = words[:1] == ["start"] and not {"-h", "--help"} & set(words)
    cut = options[0] if is_start and options else len(words)
    chosen = parser.parse_args(words[:cut], argparse.Namespace(lab_options=words[cut:]))
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows gives a redirected console a code page that lacks most of the world's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    skip_iri_grammar()
    try:
        chosen.run(chosen)
    except (InputError, OSError) as error:
        print(f"least-squares: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("least-squares: interrupted.", file=sys.stderr)
        return 130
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
    start.add_argument(
        "--update", action="store_true", help="take newer lessons, with your answers carried over"
    )
    start.set_defaults(run=_start)

    copy = commands.add_parser("copy", help="copy a lesson's source out, to edit it")
    copy.add_argument("lesson", metavar="LESSON", help="such as 05")
    copy.add_argument(
        "name", nargs="?", type=Path, metavar="NAME", help="for NAME.md and NAME.py, or a folder"
    )
    copy.set_defaults(run=_copy)

    build = commands.add_parser("build", help="make your own lesson's notebook, or the course's")
    build.add_argument(
        "lessons", nargs="*", metavar="LESSON", help="your .md file, or such as 03; default: all"
    )
    build.add_argument(
        "--solutions", type=Path, metavar="DIR", help="write solved notebooks there instead"
    )
    build.add_argument("--force", action="store_true", help="rewrite even if only pictures changed")
    build.set_defaults(run=_build)

    listing = commands.add_parser("list", help="list the lessons and their exercises")
    listing.add_argument("lessons", nargs="*", metavar="LESSON", help="such as 03; default: all")
    listing.set_defaults(run=_list)

    site = commands.add_parser(
        "site",
        help="write the course as static files that run in a browser",
        epilog='It needs the "site" extra, and Node.js with npm. It fetches through pip and npm.',
    )
    site.add_argument(
        "files",
        nargs="*",
        type=Path,
        metavar="FILE",
        help="a handout such as hw1/handout.ipynb, or your own lesson's .md file",
    )
    site.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="a new folder, or the last site's"
    )
    site.set_defaults(run=_site)

    preview = commands.add_parser("preview", help="serve a site to this machine, to try it")
    preview.add_argument("folder", type=Path, metavar="DIR", help="the folder that site wrote")
    preview.add_argument("--port", type=int, default=8000, help="default: 8000")
    preview.set_defaults(run=_preview)

    _add_assign(commands.add_parser("assign", help="write a handout, and its key and solution"))
    _add_grade(commands.add_parser("grade", help="grade a class's notebooks, running none of them"))
    return parser


def _add_assign(assign: argparse.ArgumentParser) -> None:
    assign.add_argument(
        "parts",
        nargs="+",
        metavar="WHAT",
        help="a lesson such as 03, an exercise such as fit-by-hand, or your own .md or .py file",
    )
    assign.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="a new folder, such as hw1"
    )
    assign.add_argument(
        "--points",
        action="append",
        default=[],
        metavar="[EXERCISE=]N",
        help="for one exercise, or for each of the rest; may be repeated; default: 1",
    )
    assign.add_argument(
        "--feedback",
        choices=("full", "recorded"),
        default="full",
        help='what check says about the course\'s exercises: all it can, or "answer recorded"',
    )
    assign.add_argument(
        "--share-answers",
        action="store_true",
        help="put your own exercises' answers in the handout, so that they give full feedback",
    )
    assign.add_argument(
        "--nbgrader", action="store_true", help="also write a source notebook for nbgrader"
    )
    assign.add_argument(
        "--no-partial-credit", action="store_true", help="give unfinished working no points"
    )
    assign.add_argument(
        "--as-written",
        action="store_true",
        help="give the points to a lesson's own exercises: no personal algebra, and no shuffling",
    )
    assign.add_argument(
        "--paper", type=int, metavar="N", help="write N versions to print, in place of a notebook"
    )
    assign.set_defaults(run=_assign)


def _add_grade(grade: argparse.ArgumentParser) -> None:
    grade.add_argument("folder", type=Path, metavar="DIR", help="the folder that assign wrote")
    grade.add_argument(
        "submissions",
        type=Path,
        metavar="SUBMISSIONS",
        help="a folder, or a zip such as Canvas, Moodle, Blackboard and Brightspace give",
    )
    grade.add_argument(
        "--roster", type=Path, metavar="CSV", help="your gradebook's export, to fill in a copy"
    )
    grade.add_argument(
        "--column", metavar="NAME", help="the column to fill or add; default: the assignment's"
    )
    grade.add_argument(
        "--out-of", type=float, metavar="N", help="scale the gradebook's scores to be out of N"
    )
    grade.add_argument(
        "--due", metavar="TIME", help='such as "2025-03-04 17:00", for Blackboard and Brightspace'
    )
    grade.add_argument(
        "--late-penalty",
        type=float,
        metavar="PERCENT",
        help="the share of the assignment's points that late work loses; later runs keep it",
    )
    grade.set_defaults(run=_grade)


def _start(chosen: argparse.Namespace) -> None:
    from lesson_utils.course.starting import start

    options = [word for word in chosen.lab_options if word != "--update"]
    start(chosen.folder, options, chosen.update or options != chosen.lab_options)


def _copy(chosen: argparse.Namespace) -> None:
    from lesson_utils.course.authoring import copy_out
    from lesson_utils.course.catalogue import lesson_numbered

    print(*copy_out(lesson_numbered(chosen.lesson), chosen.name), sep="\n")


def _build(chosen: argparse.Namespace) -> None:
    from lesson_utils.course.authoring import build_own
    from lesson_utils.course.building import build
    from lesson_utils.course.catalogue import lesson_named, lessons

    folder, solved = chosen.solutions or Path("notebooks"), bool(chosen.solutions)
    for lesson in [lesson_named(word) for word in chosen.lessons] or lessons():
        if lesson.is_own:
            print(*build_own(lesson, chosen.solutions), sep="\n", flush=True)
        else:
            print(*build([lesson], folder, solved, chosen.force), sep="\n", flush=True)


def _site(chosen: argparse.Namespace) -> None:
    if not find_spec("jupyterlite_core"):
        raise InputError('Building the site needs an extra. In the clone: pip install ".[site]"')
    from lesson_utils.course.authoring import course_with
    from lesson_utils.course.catalogue import lesson_named
    from lesson_utils.course.site.handouts import read_handouts
    from lesson_utils.course.site.publishing import build_site

    own = [lesson_named(str(path)) for path in chosen.files if path.suffix == ".md"]
    handouts = [path for path in chosen.files if path.suffix != ".md"]
    lessons = course_with(own, read_handouts(handouts, ()).values())
    for news in build_site(chosen.out, lessons, handouts):
        print(news, flush=True)


def _preview(chosen: argparse.Namespace) -> None:
    from lesson_utils.course.site.serving import preview_server

    with preview_server(chosen.folder, chosen.port) as server, suppress(KeyboardInterrupt):
        print(f"Open http://127.0.0.1:{server.server_port}/ and stop with Ctrl+C.", flush=True)
        server.serve_forever()


def _list(chosen: argparse.Namespace) -> None:
    from lesson_utils.classroom.listing import listing

    print(*listing(chosen.lessons), sep="\n")


def _assign(chosen: argparse.Namespace) -> None:
    from lesson_utils.classroom.assigning import assign, assign_on_paper

    if chosen.paper is not None:
        if chosen.nbgrader:
            raise InputError("--nbgrader needs a notebook, and --paper writes none.")
        options = (chosen.paper, chosen.points, chosen.as_written)
        print(*assign_on_paper(chosen.parts, chosen.out, *options), sep="\n")
        return
    news = assign(
        chosen.parts,
        chosen.out,
        chosen.points,
        feedback=chosen.feedback == "full",
        nbgrader=chosen.nbgrader,
        partial_credit=not chosen.no_partial_credit,
        as_written=chosen.as_written,
        share_answers=chosen.share_answers,
    )
    print(*news, sep="\n")


def _grade(chosen: argparse.Namespace) -> None:
    from lesson_utils.classroom.grading import grade

    news = grade(
        chosen.folder,
        chosen.submissions,
        chosen.roster,
        column=chosen.column,
        out_of=chosen.out_of,
        due=chosen.due,
        late_penalty=chosen.late_penalty,
        progress=_counted,
        processes=os.cpu_count() or 1,
    )
    print(*news, sep="\n")


def _counted(items: Iterable[Any], count: int, work: str) -> Iterator[Any]:
    """The items, while a count of them runs on a terminal. A log gets only the last count."""
    for done, item in enumerate(items):
        if sys.stderr.isatty():
            print(f"{work}: {done} of {count}", end="\r", file=sys.stderr, flush=True)
        yield item
    print(f"{work}: {count} of {count}", file=sys.stderr)
