"""Runs notebooks in a real kernel."""

import subprocess
from contextlib import contextmanager
from pathlib import Path

import nbformat
from nbclient import NotebookClient


@contextmanager
def kernel():
    """Yields a function that runs a notebook's cells. Sharing one kernel saves its start-up."""
    client = NotebookClient(nbformat.v4.new_notebook(), timeout=120, allow_errors=True)

    def run(notebook, indexes=None):
        """Run All with no names left from before; or carry on, with just the given cells."""
        client.nb = notebook
        if indexes is None:
            client.kc.execute("%reset -f", silent=True)
        for index in range(len(notebook.cells)) if indexes is None else indexes:
            client.execute_cell(notebook.cells[index], index)
        return notebook

    with client.setup_kernel(stderr=subprocess.DEVNULL):
        yield run


def shown(notebook, index):
    """What a cell's outputs say."""
    outputs = notebook.cells[index].outputs
    return "\n".join(out.get("data", {}).get("text/plain", "") for out in outputs)


def errors(notebook):
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", ()))
    return [output.evalue for output in outputs if output.output_type == "error"]


def run_in(run, folder, notebook):
    """Run All with `folder` as the kernel's working directory, as in a newly started kernel."""

    def change_to(path):
        code = f"import os; os.chdir({str(path)!r})"
        run(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]))

    change_to(folder)
    try:
        return run(notebook)
    finally:
        change_to(Path.cwd())
