"""A Jupyter server extension that sends the kernel's small messages at once.

By default TCP holds each answer to a drag for up to 40 ms, in case more data follows. That halves
an explorer's frame rate. Installing the course enables this, through server.json.
"""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

_SETTING = "kernel_websocket_connection_class"


class PromptConnection(ZMQChannelsWebsocketConnection):
    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    # A host that has chosen its own kind of connection keeps it.
    if server.web_app.settings[_SETTING] is ZMQChannelsWebsocketConnection:
        server.web_app.settings[_SETTING] = PromptConnection
