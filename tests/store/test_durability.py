import random
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from tests.store.samples import DOCUMENTS, filled
from timegraph import StoreError
from timegraph.rdf import run_query
from timegraph.store import Store, prepare
from timegraph.store.schema import FORMAT

HARBOUR = prepare("harbour", DOCUMENTS["harbour"])
WRITER = """
import itertools, sys
from dataclasses import replace
from tests.store.samples import DOCUMENTS
from timegraph import StoreError
from timegraph.store import Store, prepare
store, model = Store(sys.argv[1]), prepare("x", DOCUMENTS["harbour"])
exec(sys.argv[2])
try:
    for batch in itertools.count():
        store.put(replace(model, id=f"{batch}-{n}") for n in range(5))
        print(batch, flush=True)
except StoreError as error:
    print(error)
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a store?#%.tg"


def writer(path, setting=""):
    command = [sys.executable, "-c", WRITER, path, setting]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]
    )


def whole_documents(store):
    """How many there are, once every table is seen to agree."""
    with store.reading() as connection:
        ids = store.ids()
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert len(store.events()) == len(ids) * len(HARBOUR.events)
        assert len(store.search([["crane"]], 10**6)) == len(ids)
        assert all(store.load(id).document.text == DOCUMENTS["harbour"].text for id in ids[-9:])
    assert len(ids) % 5 == 0
    return len(ids)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_killed_writer_leaves_whole_batches_and_readers_work_meanwhile(path):
    pause = random.Random(1)
    for _ in range(3):
        with writer(path) as process:
            try:
                finished = [process.stdout.readline() for _ in range(pause.randrange(2, 9))]
                with Store(path, create=False) as reader:
                    assert whole_documents(reader) >= 5 * len(finished)
                time.sleep(pause.random() / 50)
            finally:
                process.kill()
            finished += process.stdout.readlines()
        with Store(path, create=False) as store:
            assert whole_documents(store) >= 5 * len(finished)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_disk_that_takes_no_more_loses_nothing(path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))"
    *finished, message = writer(path, limit).communicate()[0].splitlines()
    assert "full; everything stored so far is kept" in message
    with Store(path) as store:
        assert whole_documents(store) == 5 * len(finished) > 0
        store.put([HARBOUR])
        assert "harbour" in store


def test_a_full_store_can_be_used_again_once_there_is_room(path):
    store = filled(path=path)
    with store.reading() as connection:
        connection.execute("PRAGMA max_page_count = 1")
    with pytest.raises(StoreError, match="disk is full"):
        store.put(replace(HARBOUR, id=str(n)) for n in range(200))
    assert store.ids() == sorted(DOCUMENTS)
    with store.reading() as connection:
        connection.execute("PRAGMA max_page_count = 100000")
    store.put(replace(HARBOUR, id=str(n)) for n in range(200))
    assert len(store.ids()) == 200 + len(DOCUMENTS)


def test_a_batch_that_fails_half_way_changes_nothing(path):
    store = filled(path=path)
    before = store.generation, store.events()
    with pytest.raises(StoreError):
        store.put([replace(HARBOUR, id="fable"), replace(HARBOUR, id="bad", events=[("short",)])])
    assert (store.generation, store.events()) == before
    assert store.load("fable").document.text == DOCUMENTS["fable"].text


def test_a_second_writer_waits_and_then_says_why(path):
    filled(path=path).close()
    with (
        closing(sqlite3.connect(path, isolation_level=None)) as other,
        ThreadPoolExecutor() as pool,
    ):
        other.execute("BEGIN IMMEDIATE")
        impatient = Store(path, wait=0.05)
        assert impatient.ids() == sorted(DOCUMENTS)
        with pytest.raises(StoreError, match="another process is writing"):
            impatient.remove("fable")
        patient = pool.submit(Store(path).remove, "fable")
        time.sleep(0.1)
        other.execute("COMMIT")
        patient.result()
    assert "fable" not in impatient


def test_a_reader_sees_one_state_and_then_the_next(path):
    reader, other = filled(path=path), Store(path)
    with reader.reading():
        generation = reader.generation
        other.put([replace(HARBOUR, id="fable")])
        assert reader.load("fable").document.text == DOCUMENTS["fable"].text
    assert reader.generation != generation
    assert reader.load("fable").document.text == DOCUMENTS["harbour"].text


@pytest.mark.parametrize("on_disk", [True, False])
def test_threads_share_a_store(path, on_disk):
    store = Store(path if on_disk else None)

    def work(batch):
        store.put(replace(HARBOUR, id=f"{batch}-{n}") for n in range(5))
        assert len(run_query(store, "began", {"lemma": "strike"})) % 5 == 0
        return whole_documents(store)

    with ThreadPoolExecutor(6) as pool:
        assert max(pool.map(work, range(18))) == 90


def test_many_can_create_one_store_at_once(path):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda n: Store(path).put([replace(HARBOUR, id=str(n))]), range(6)))
    assert len(Store(path).ids()) == 6


def test_no_file_is_made_unless_asked(tmp_path):
    with pytest.raises(StoreError, match="no such store"):
        Store(tmp_path / "typo.tg", create=False)
    with pytest.raises(StoreError, match="cannot open"):
        Store(tmp_path / "no folder" / "a.tg")
    with pytest.raises(StoreError):
        Store(tmp_path)
    filled(path=tmp_path / "one.tg").close()
    assert [file.name for file in tmp_path.iterdir()] == ["one.tg"]


def other_database(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE notes (text)")


def newer_store(path):
    Store(path).close()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA user_version = {FORMAT + 1}")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (
            lambda path: path.write_text("My only copy of a long letter. " * 9),
            "not a timegraph store",
        ),
        (lambda path: path.write_text("x"), "not a timegraph store"),
        (other_database, "not a timegraph store"),
        (newer_store, f"format {FORMAT + 1}.*upgrade"),
    ],
)
def test_a_file_that_is_not_ours_is_refused_and_left_alone(path, make, cause):
    make(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=cause):
        Store(path)
    assert path.read_bytes() == before


def test_damage_is_reported_and_the_document_can_be_removed_or_replaced(path):
    filled(path=path).close()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE records SET record = x'00'")
    store = Store(path)
    with pytest.raises(StoreError, match="record of 'fable' is damaged"):
        store.load("fable")
    store.remove("fable")
    store.put([HARBOUR])
    assert store.search([["fox"]], 5) == []
    assert [hit.doc for hit in store.search([["crane"]], 5)] == ["harbour"]


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
@pytest.mark.parametrize("other_reasoner", [False, True])
def test_a_store_of_each_format_still_opens(path, version, other_reasoner):
    """These files were written by the release that introduced each format. Never remake them."""
    shutil.copy(Path(__file__).with_name(f"format-{version}.sqlite"), path)
    if other_reasoner:
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute("UPDATE records SET reasoning = x'00'")
    with Store(path, create=False) as store:
        assert store.ids() == ["fable", "harbour", "terms"]
        harbour = store.load("harbour")
        assert harbour.document.text.startswith("Dockers struck from 3 May 1998")
        assert str(harbour.reasoning.placements["blockade"].begins.time) == "1998-05-03"
        assert harbour.reasoning.before("fall", "sell")
        assert [it.value for it in store.load("fable").corrections] == ["1990"]
        assert [hit.doc for hit in store.search([["cranes"]], 5)] == ["harbour"]
        during = run_query(store, "during", {"period": "second term"})
        assert {str(row.label) for row in during} == {"struck", "fell", "sunk", "the launch"}
        store.remove("harbour")
        assert store.search([["cranes"]], 5) == []
