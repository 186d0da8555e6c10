"""Real processes, killed and starved for real."""

import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from distributed import LocalCluster

from timegraph import StoreError, TimeGraph
from timegraph.workers import Cores, map_batches


def stored():
    try:
        with TimeGraph("timegraph.tg", create=False) as graph:
            return graph.documents()
    except StoreError as error:
        assert "no such store" in str(error)
        return []


def assert_whole(texts):
    """Every stored document has its text, its events and its place in the index."""
    with TimeGraph("timegraph.tg", create=False) as graph, graph.store.reading():
        ids = graph.documents()
        assert all(graph.document(id).text == texts[id] for id in ids)
        assert sorted({event.doc for event in graph.events("quay opened")}) == ids
        assert sorted({hit.doc for hit in graph.store.search([["quay"]], 10_000)}) == ids
    return ids


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_killed_and_interrupted_the_same_command_carries_on(start, collection, wait_until):
    command, done = ("ingest", "stories.jsonl", "--workers", 2), []
    for stop in (signal.SIGKILL, signal.SIGINT):
        process = start(*command, start_new_session=True)
        wait_until(lambda before=done: len(stored()) > len(before))
        workers = psutil.Process(process.pid).children()
        (os.kill if stop == signal.SIGKILL else os.killpg)(process.pid, stop)
        _, err = process.communicate()
        assert stop == signal.SIGKILL or "Traceback" not in err
        wait_until(lambda workers=workers: all(map(gone, workers)))
        done = assert_whole(collection)
        assert workers and len(done) < len(collection)
    _, err = start(*command).communicate()
    assert f"{len(collection) - len(done)} added, {len(done)} unchanged" in err
    assert assert_whole(collection) == list(collection)


def test_a_full_disk_loses_nothing_finished(start, collection):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))

    process = start("ingest", "stories.jsonl", "--workers", 1, preexec_fn=small_disk)
    _, err = process.communicate()
    assert process.returncode == 1 and "full" in err and err.count("\n") == 1
    assert 0 < len(assert_whole(collection)) < len(collection)
    with TimeGraph("timegraph.tg") as graph:
        graph.ingest("stories.jsonl", workers=1)
    assert assert_whole(collection) == list(collection)


def test_readers_and_a_second_writer_during_an_ingest(start, collection, wait_until):
    process = start("ingest", "stories.jsonl", "--workers", 1)
    wait_until(stored)
    sizes = set()
    with TimeGraph("timegraph.tg") as graph:
        graph.add("Quay Z opened in 1400.", id="z")
        while process.poll() is None:
            sizes.add(len(assert_whole(collection | {"z": "Quay Z opened in 1400."})))
            assert graph.ask("When did Quay 0 open?", doc="s000").value == "1500"
    assert process.returncode == 0 and sizes
    assert stored() == [*collection, "z"]


def test_a_script_needs_no_main_guard_and_a_small_job_no_pool(collection):
    Path("small.txt").write_text("It rained.")
    Path("script.py").write_text(
        "import sys, timegraph\n"
        "graph = timegraph.TimeGraph()\n"
        "print(graph.ingest('small.txt'), 'loky' in sys.modules)\n"
        "print(graph.ingest('stories.jsonl'), 'loky' in sys.modules)\n"
    )
    result = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert result.stdout == "1 added, 1 without a date False\n160 added True\n"
    assert result.stderr == ""


def test_a_job_that_kills_its_worker_costs_only_itself():
    def work(batch):
        return [os._exit(1) if job == 3 else job for job in batch]

    results = map_batches(Cores(2), work, [[1, 2], [3, 4], [5]], lambda job: "fatal")
    assert list(results) == [[1, 2], ["fatal", 4], [5]]


@pytest.mark.filterwarnings("ignore")
def test_a_dask_cluster_with_a_worker_killed(start, collection, wait_until):
    settings = {"n_workers": 2, "threads_per_worker": 2, "host": "127.0.0.1", "silence_logs": 50}
    with LocalCluster(dashboard_address=None, **settings) as cluster:
        process = start("ingest", "stories.jsonl", "--scheduler", cluster.scheduler_address)
        wait_until(stored)
        os.kill(cluster.workers[0].pid, signal.SIGKILL)
        assert len(stored()) < len(collection)
        _, err = process.communicate()
    assert process.returncode == 0 and "160 added" in err
    assert assert_whole(collection) == list(collection)
