"""`least-squares preview`: serves a built site to this machine alone."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from lesson_utils.errors import InputError


class QuietHandler(SimpleHTTPRequestHandler):
    # Windows may have other types on record for these, and a browser would refuse them.
    extensions_map = SimpleHTTPRequestHandler.extensions_map | {
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, format: str, *args: Any) -> None:
        pass


def preview_server(folder: Path, port: int) -> ThreadingHTTPServer:
    """A server for the site, ready for ``serve_forever``. Port 0 means any that is free."""
    if not (folder / "lab" / "index.html").is_file():
        raise InputError(f"There is no site in {folder}. Run: least-squares site --out {folder}")
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), partial(QuietHandler, directory=folder))
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot serve on port {port}: {error}. Choose another --port.") from error
