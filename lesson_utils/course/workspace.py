"""The layout in which JupyterLab opens, both under `start` and on the site."""

#: The screen may be narrow, so the file browser starts closed.
WORKSPACE = {
    "data": {"layout-restorer:data": {"main": {}, "left": {"collapsed": True, "visible": True}}},
    "metadata": {"id": "default"},
}
