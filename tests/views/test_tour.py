import shutil
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]


def test_the_tour_runs(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    folder = tmp_path / "analysis" / "notebooks"
    folder.mkdir(parents=True)
    tour = nbformat.read(ROOT / "analysis" / "notebooks" / "tour.ipynb", as_version=4)
    NotebookClient(tour, timeout=300, resources={"metadata": {"path": folder}}).execute()
    shown = {cell.id: cell.outputs[-1].data for cell in tour.cells if cell.cell_type == "code"}
    assert all("text/html" in output for output in shown.values())
    assert "1802-05-12" in shown["answer"]["text/plain"]
    assert "comes before" in shown["relation"]["text/plain"]
    assert "1802-05-19" in shown["correction"]["text/plain"]
    assert "Set aside" in shown["conflict"]["text/html"]
    assert "1802-05-12" in shown["undo"]["text/plain"]
