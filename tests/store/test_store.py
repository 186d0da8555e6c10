import json
import pickle
import subprocess
import sys
import zlib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.store.samples import DOCUMENTS, annotated, filled, random_documents
from timegraph import InputError, StoreError, UnknownDocument
from timegraph.store import Store, prepare
from timegraph.store.encoding import decode, encode
from timegraph.vocabulary.calendar import CalendarTime
from timegraph.vocabulary.document import Document, Event

ANY_TEXT = st.text(st.characters() | st.sampled_from("\0\ud83d\ude00\udfff \n."), max_size=40)


def lemmas(rows):
    return [row.lemma for row in rows]


def found(store, *words, **options):
    return [hit.doc for hit in store.search([word.split("|") for word in words], 9, **options)]


def plain(*texts):
    return filled({f"d{n}": Document(text) for n, text in enumerate(texts)})


@given(random_documents())
def test_a_document_and_its_reasoning_come_back_equal(document):
    store = Store()
    prepared = pickle.loads(pickle.dumps(prepare("a", document)))
    store.put([prepared])
    entry = store.load("a")
    assert entry.analysis == entry.document == replace(document, id="a")
    for row in store.events():
        placement, start = entry.reasoning.placements[row.id], 2 * entry.reasoning.index[row.id]
        dates = [it and str(it.time) for it in (placement.begins, placement.ends, placement.when)]
        assert [row.begins, row.ends, row.when] == dates
        assert row.length == (placement.length and str(placement.length.duration))
        assert row.ticks == entry.reasoning.ticks(start) + entry.reasoning.ticks(start + 1)
        assert (row.start_earliest, row.end_latest) == (
            placement.start.earliest,
            placement.end.latest,
        )


@given(ANY_TEXT, ANY_TEXT)
def test_any_text_comes_back_and_any_id_does_or_is_refused(text, id):
    store = Store()
    document = Document(text, events=[Event("e", "e", 0, len(text), text)])
    if not id or any("\ud800" <= character <= "\udfff" for character in id):
        with pytest.raises(InputError, match="bad document id"):
            prepare(id, document)
        assert id not in store
        return
    store.put([prepare(id, document)])
    assert (store.ids(), store.load(id).document.text) == ([id], text)
    assert [row.doc for row in store.events(doc=id)] == [id]
    store.search([[text, id]], 3)
    store.remove(id)
    assert store.search([[text]], 3) == []


def test_a_record_survives_fields_being_added_or_dropped():
    record = json.loads(zlib.decompress(encode(DOCUMENTS["fable"], (), None)))
    del record["events"]["confidence"]
    record["events"]["mood"] = "calm"
    document = decode("x", zlib.compress(json.dumps(record).encode()))[0]
    assert document.events == DOCUMENTS["fable"].events


def test_replacing_and_removing_leave_nothing_behind():
    store = filled()
    generation = store.generation
    store.put([prepare("fable", annotated("A crow [sang|sing]."), digest="new")])
    assert store.generation != generation
    assert (store.digest("fable"), store.digest("none")) == ("new", None)
    assert lemmas(store.events("fable")) == ["sing"]
    assert (found(store, "fox"), found(store, "crow")) == ([], ["fable"])
    for id in store.ids():
        store.remove(id)
    with store.reading() as connection:
        for table in ("documents", "records", "events", "passages", "words"):
            assert connection.execute(f"SELECT count(*) FROM {table}").fetchone() == (0,)


@pytest.mark.parametrize("call", [Store.load, Store.remove, Store.events, Store.withdraw])
def test_an_unknown_id_is_an_error(call):
    with pytest.raises(UnknownDocument, match="'none'"):
        call(filled(), "none")


def test_a_closed_store_says_so():
    with filled() as store:
        store.load("fable")
    with pytest.raises(StoreError, match="closed"):
        store.load("fable")


def test_what_is_derived_is_kept_until_a_write():
    store, calls = filled(), []

    def count(store):
        calls.append(1)
        return len(store.ids())

    assert (store.derived(count), store.derived(count), len(calls)) == (4, 4, 1)
    store.remove("fable")
    assert store.derived(count) == 3


def test_events_by_words_status_and_date():
    store = filled()
    assert lemmas(store.events(matching="STRUCK")) == ["strike"]
    assert lemmas(store.events(matching="the strike")) == ["strike"]
    assert store.events(matching="stri") == store.events(matching="%") == []
    assert "meet" not in lemmas(store.events("harbour", happened=True))
    assert lemmas(store.events_between(*CalendarTime.parse("1998").span())) == [
        "strike",
        "fall",
        "sink",
    ]
    assert lemmas(store.events_between(None, 0)) == ["land", "return", "count"]


def test_search_stems_and_puts_more_and_rarer_words_first():
    store = plain("The ship sailed.", "The ship was launched.", "Launching a ship in Oslo.")
    assert found(store, "ships", "launch", "oslo") == ["d2", "d1", "d0"]
    assert found(store, "ship", doc="d1") == ["d1"]
    assert found(store, '"', "AND", "x*", "") == []


def test_synonyms_count_once_and_less_than_the_word():
    store = plain("A vessel, a boat and a craft.", "A ship, a dog and a cat.", "Nothing here.")
    assert found(store, "ship|vessel|boat|craft") == ["d1", "d0"]


def test_ties_go_by_id_whatever_the_order_of_writing():
    store = filled({id: Document("The same words.") for id in "qzambcdefghijk"})
    assert [hit.doc for hit in store.search([["words"]], 2)] == ["a", "b"]


def test_passages_cover_a_long_text_and_each_knows_the_heading():
    text = "Zanzibar\n\n" + "The tide rose and then it fell again. " * 200 + "A whale came."
    store = plain(text)
    hits = sorted(store.search([["zanzibar"]], 99), key=lambda hit: hit.start)
    assert len(hits) > 5
    assert " ".join(text[hit.start : hit.end] for hit in hits) == text
    assert store.search([["whale"]], 9)[0][1:3] == hits[-1][1:3]


def test_reading_loads_no_heavy_library(tmp_path):
    filled(path=tmp_path / "a.tg").close()
    script = """
import sys
from timegraph.store import Store
store = Store(sys.argv[1])
entry = store.load(store.search([["fox"]], 1)[0].doc)
print(entry.reasoning.before("wake", "sleep"), {"rdflib", "networkx", "numpy"} & set(sys.modules))
"""
    output = subprocess.check_output([sys.executable, "-c", script, tmp_path / "a.tg"], text=True)
    assert output == "True set()\n"
