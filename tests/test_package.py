"""The wheel works by itself, and the notebook runs."""

import os
import subprocess
import sys
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient

from tests.support import ROOT


@pytest.mark.slow
def test_the_wheel_translates_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 38_000_000
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    program = "import anchortrans.cli.app as app; print(app.__file__); app.main()"
    command = [sys.executable, "-c", program, "lookup", "Ivory Coast", "--to", "pt", "--sample"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site"), "ANCHORTRANS_CACHE": str(tmp_path / "cache")}
    done = subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True, encoding="utf-8")
    module, translation, *_ = done.stdout.splitlines()
    assert module.startswith(str(tmp_path))
    assert translation == "Costa do Marfim"


@pytest.mark.slow
def test_the_notebook_runs_on_the_fixtures(monkeypatch):
    monkeypatch.setenv("ANCHORTRANS_NOTEBOOK_DATA", "fixtures")
    notebook = nbformat.read(ROOT / "notebooks" / "papers.ipynb", as_version=4)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": ROOT / "notebooks"}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert any("exists" in output.get("data", {}).get("text/markdown", "") for output in outputs)
