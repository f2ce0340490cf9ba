"""Drive a built site in Chromium, for the site's tests and its benchmark."""

import json
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import ThreadingHTTPServer

from lesson_utils.course.catalogue import lessons
from lesson_utils.course.cells import lesson_notebook
from lesson_utils.course.site.front_page import link_to
from lesson_utils.course.site.serving import QuietHandler
from lesson_utils.notebook.files import own_metadata
from tests.browser.lab import NOTEBOOK, PATIENCE_SECONDS, Lab

#: The browser is sent to the test's own server for every host, and only this one is served.
HOST = "course.test"
FIRST = lessons()[0].notebook_name


def first_answer():
    """The index of the first lesson's first answer cell, and its text when rightly answered."""
    cells = enumerate(lesson_notebook(lessons()[0], solved=True).cells)
    return next((k, cell.source) for k, cell in cells if "exercise" in own_metadata(cell))


class Proxy(QuietHandler):
    """Serves a folder as `HOST`, over plain HTTP, and refuses any other host."""

    def parse_request(self):
        if not super().parse_request():
            return False
        if not self.path.startswith(f"http://{HOST}/"):
            self.send_error(403)
            return False
        self.path = self.path.removeprefix(f"http://{HOST}")
        return True

    def copyfile(self, source, outputfile):
        if self.server.withheld and self.server.withheld in source.name:
            self.server.released.wait()
        self.server.sent.append(source.name)
        super().copyfile(source, outputfile)


class Host(ThreadingHTTPServer):
    """A server for a browser to use as its `proxy`. `sent` lists the files that it has sent."""

    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(Proxy, directory=folder))
        self.sent, self.withheld, self.released = [], None, threading.Event()
        self.proxy = {"server": f"http://127.0.0.1:{self.server_port}"}

    def handle_error(self, *_):
        """A tab that closes drops its connections."""

    @contextmanager
    def withholding(self, name):
        """Keep back the files whose names hold this, as a slow connection would."""
        self.withheld, self.released = name, threading.Event()
        try:
            yield
        finally:
            self.released.set()


@contextmanager
def hosting(folder):
    with Host(folder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


class Visitor(Lab):
    """One tab on the site that lies in the folder `site` of the host."""

    def __init__(self, page, site):
        super().__init__(page, None)
        self.requests, self.notice = [], page.locator("#course-notice")
        page.on("request", lambda request: self.requests.append(request.url))
        self.tabs = page.locator("#jp-main-dock-panel .lm-TabBar-tab")
        self.address = f"http://{HOST}/{site}/"

    def open(self, path):
        self.page.goto(self.address + link_to(path))
        self.wait_for(path)

    def wait_for(self, path):
        self.page.wait_for_function(
            f"path => window.jupyterapp && {NOTEBOOK}?.context?.path === path"
            f" && {NOTEBOOK}.sessionContext.session?.kernel",
            arg=path,
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def cells(self):
        return self.page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")

    def outputs(self):
        return [output for cell in self.cells() for output in cell.get("outputs", ())]

    def close_notebook(self):
        """Stop the kernel and close the notebook's tab. Returns the notebook, as downloaded."""
        self.page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
        saved = json.loads(self.download("Download this notebook").read_bytes())
        self.page.evaluate(f"{NOTEBOOK}.dispose()")
        return saved

    def type_in(self, sources):
        """Replace the text of cells, given by index."""
        self.page.evaluate(
            f"""sources => Object.entries(sources).forEach(([index, source]) =>
                {NOTEBOOK}.model.cells.get(+index).sharedModel.setSource(source))""",
            {str(index): source for index, source in sources.items()},
        )

    def type_answer(self, index, text):
        """Select an answer cell without entering it, as Shift+Enter does, and press the keys."""
        self.page.locator(".jp-Cell").nth(index).locator(".jp-InputPrompt").click()
        self.page.keyboard.type(text)

    def stored(self, path, form="json"):
        """A file's content, as the browser has saved it."""
        get = "args => jupyterapp.serviceManager.contents.get(...args).then(JSON.stringify)"
        model = self.page.evaluate(get, [path, {"content": True, "format": form}])
        return json.loads(model)["content"]

    def wait_until_saved(self, path, text):
        """Wait for the notebook to save itself with a cell of this text."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while text not in [cell["source"] for cell in self.stored(path)["cells"]]:
            assert time.monotonic() < deadline, "The notebook was not saved."
            self.page.wait_for_timeout(200)

    def bring_in(self, path):
        with self.page.expect_file_chooser() as dialogue:
            self.page.get_by_role("button", name="Bring work in").click()
        dialogue.value.set_files(path)

    def download(self, button, folder=None):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=button).click()
        if folder is None:
            return started.value.path()
        started.value.save_as(path := folder / started.value.suggested_filename)
        return path
