"""Runs the example notebook in Jupyter, and saves it here with its outputs."""

import sys
from pathlib import Path

import nbclient
import nbformat
from traitlets.config import Config

notebook = nbformat.read(sys.argv[1], as_version=4)
config = Config({"KernelManager": {"transport": "ipc"}})  # so that it opens no port
nbclient.execute(notebook, cwd=".", config=config)
nbformat.write(notebook, "done.ipynb")

outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
kinds = [kind for output in outputs for kind in output.get("data", {})]
assert sum(kind.startswith("image/") for kind in kinds) == 5, kinds
assert not [output for output in outputs if output.get("name") == "stderr"], outputs
assert Path("sunset.html").stat().st_size and Path("sunset.xml").stat().st_size
