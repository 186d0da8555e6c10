import json
import shutil
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from timegraph import TimeGraph
from timegraph.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TIMEGRAPH_DB", raising=False)


@pytest.fixture(scope="session")
def example_store(tmp_path_factory):
    home = tmp_path_factory.mktemp("store")
    shutil.copytree(EXAMPLES, home / "examples")
    with TimeGraph(home / "timegraph.tg") as graph:
        graph.ingest(home / "examples")
    return home / "timegraph.tg"


@pytest.fixture
def examples(example_store, tmp_path):
    """The examples and their store, which is the default one, in the working folder."""
    shutil.copytree(example_store.parent, tmp_path, dirs_exist_ok=True)


@pytest.fixture
def cli(capsysbinary):
    """Run a command in this process."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsysbinary.readouterr()
        return SimpleNamespace(status=status, out=out.decode(), err=err.decode())

    return run


@pytest.fixture(scope="session")
def start():
    """Start a command in a process of its own."""
    started = []

    def popen(*arguments, **options):
        command = [sys.executable, "-m", "timegraph", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen(command, **pipes | options))
        return started[-1]

    yield popen
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    return wait


@pytest.fixture
def collection(tmp_path):
    """Write a file of stories, enough of them for a pool of workers, and give their texts by id."""
    story = (EXAMPLES / "ferry-strike.txt").read_text("utf-8")
    # Blank space makes the job count as a large one, and costs no time to analyse.
    texts = {
        f"s{n:03}": f"Quay {n} opened in {1500 + n}.\n\n{story}{' ' * 8000}" for n in range(160)
    }
    records = (json.dumps({"id": id, "date": "2019-03-14", "text": texts[id]}) for id in texts)
    (tmp_path / "stories.jsonl").write_text("\n".join(records))
    return texts
