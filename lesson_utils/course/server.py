"""The JupyterLab that `start` opens. No other server in the environment is changed."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from jinja2 import ChoiceLoader, DictLoader
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyterlab.labapp import LabApp
from jupyterlab_server.workspaces_handler import WorkspacesManager
from traitlets.config import Config

from lesson_utils.course.workspace import NOTEBOOK_SETTINGS, WORKSPACE

_SETTINGS = {
    "@jupyterlab/notebook-extension:tracker": NOTEBOOK_SETTINGS,
    # File ▸ Shut Down does not save.
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 1},
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
}


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends the kernel's small messages at once.

    By default TCP holds each for up to 40 ms in case more follows, which halves an explorer's
    frame rate.
    """

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


class CourseKernels(KernelSpecManager):
    """Starts each IPython kernel with the course's extension."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        if "ipykernel_launcher" in spec.argv:
            spec.argv = [*spec.argv, "--ext=lesson_utils.extension"]
        return spec


def _add_scripts(pages: Any) -> None:
    """Add our scripts to JupyterLab's page, given the Jinja environment that renders it."""
    page, *_ = pages.loader.get_source(pages, "index.html")
    for path in sorted(Path(__file__).parent.glob("*.js")):
        script = path.read_text(encoding="utf-8")
        page += f'<script type="module">{script}</script>'
    pages.loader = ChoiceLoader([DictLoader({"index.html": page}), pages.loader])


def open_lab(notebook: Path, options: Sequence[str], when_ready: Callable[[], None]) -> None:
    """Serve a notebook's folder until JupyterLab is shut down, opening at that notebook.

    ``when_ready`` is called last before the browser opens.
    """
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        Path(scratch, "overrides.json").write_text(json.dumps(_SETTINGS), encoding="utf-8")
        WorkspacesManager(scratch).save("default", json.dumps(WORKSPACE))
        config = Config()
        config.LabApp.default_url = f"/lab/tree/{quote(notebook.name)}"
        config.LabApp.app_settings_dir = config.LabApp.workspaces_dir = scratch
        config.LabApp.expose_app_in_browser = True
        config.ServerApp.kernel_websocket_connection_class = PromptConnection
        config.ServerApp.kernel_spec_manager_class = CourseKernels
        root = f"--ServerApp.root_dir={notebook.parent.resolve()}"
        server = LabApp.initialize_server([root, *options], config=config)
        _add_scripts(server.web_app.settings["lab_jinja2_env"])
        when_ready()
        server.start()
