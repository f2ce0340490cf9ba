"""Drive a built site in Chromium, for the site's tests and its benchmark."""

import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import ThreadingHTTPServer

from lesson_utils.course.site.front_page import link_to
from lesson_utils.course.site.preview import QuietHandler
from tests.browser.lab import NOTEBOOK, Lab

#: The browser is sent to the test's own server for every host, and only this one is served.
HOST = "course.test"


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
        self.server.sent.append(source.name)
        super().copyfile(source, outputfile)


@contextmanager
def hosting(folder):
    """A server for a browser to use as its `proxy`. `sent` lists the files that it has sent."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Proxy, directory=folder)) as server:
        server.sent = []
        server.handle_error = lambda *_: None  # A tab that closes drops its connections.
        server.proxy = {"server": f"http://127.0.0.1:{server.server_port}"}
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


class Visitor(Lab):
    """One tab on the site that lies in the folder `site` of the host."""

    def __init__(self, page, site):
        super().__init__(page, None)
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

    def index_of(self, source):
        return [cell["source"] for cell in self.cells()].index(source)

    def type_in(self, sources):
        """Replace the text of cells, given by index."""
        self.page.evaluate(
            f"""sources => Object.entries(sources).forEach(([index, source]) =>
                {NOTEBOOK}.model.cells.get(+index).sharedModel.setSource(source))""",
            {str(index): source for index, source in sources.items()},
        )

    def stored(self, path):
        """A notebook as the browser has saved it."""
        model = "path => jupyterapp.serviceManager.contents.get(path, {content: true})"
        return self.page.evaluate(model, path)["content"]

    def wait_until_saved(self, path, text):
        while json.dumps(text)[1:-1] not in json.dumps(self.stored(path)):
            self.page.wait_for_function(f"!{NOTEBOOK}.model.dirty")

    def download(self, button, folder):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=button).click()
        started.value.save_as(path := folder / started.value.suggested_filename)
        return path
