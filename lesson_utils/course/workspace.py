"""The layout and the editor with which JupyterLab opens, both under `start` and on the site."""

#: The screen may be narrow, so the file browser starts closed.
WORKSPACE = {
    "data": {"layout-restorer:data": {"main": {}, "left": {"collapsed": True, "visible": True}}},
    "metadata": {"id": "default"},
}
#: A long answer wraps, so that its writer sees all of it.
NOTEBOOK_SETTINGS = {"codeCellConfig": {"lineNumbers": False, "lineWrap": True}}
