"""How JupyterLab is set up for a learner, both by `start` and on the site."""

#: Neither File ▸ Shut Down nor closing the browser saves.
AUTOSAVE = {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 1}}
#: The screen may be narrow, so the file browser starts closed.
WORKSPACE = {
    "data": {"layout-restorer:data": {"main": {}, "left": {"collapsed": True, "visible": True}}},
    "metadata": {"id": "default"},
}
