"""Proofs, orders, timelines and conflicts, as a user sees them."""

import datetime
import sys

import networkx as nx
import pytest

from timegraph.answers.conflicts import conflicts
from timegraph.answers.order import relation
from timegraph.answers.proofs import steps
from timegraph.answers.results import event_ref, row_ref
from timegraph.answers.timeline import timeline
from timegraph.errors import InputError, TimegraphError, UnknownDocument
from timegraph.reasoner import network
from timegraph.store import Store, prepare
from timegraph.vocabulary.relations import RELATIONS


@pytest.fixture(scope="module")
def store(document):
    war = document(
        "war STARTS_IN 1914",
        "war DURING P4Y",
        ("treaty AFTER war", {"offset": "P1Y", "confidence": 0.9}),
        "reform AFTER 1920-03",
        "parade IS_INCLUDED 1931",
        "mutiny IS_INCLUDED 1917",
        ("said BEFORE t0", {"origin": "tense"}),
        "famine HOLDS_AT 1916",
        ("treaty BEFORE war", {"confidence": 0.6}),
        date="1930-01-01",
        parade={"factuality": "planned"},
        mutiny={"factuality": "denied"},
    )
    port = document(
        "fire IS_INCLUDED 1904", "opening IS_INCLUDED 1904", "opening BEFORE fire", "x BEFORE y"
    )
    with Store() as store:
        store.put([prepare("war", war), prepare("port", port)])
        yield store


def event(store, doc, id):
    return event_ref(store.load(doc), id)


def test_a_step_is_a_sentence_with_its_quote(store):
    entry = store.load("war")
    found = steps(entry, entry.reasoning.proof("treaty", "when"))
    assert [step.text for step in found] == [
        '"war" begins within "1914".',
        '"war" lasts "P4Y".',
        '"treaty" comes 1 year after "war".',
    ]
    text, quote = entry.document.text, found[0].quote
    assert quote.text == text[quote.start : quote.end] == "war STARTS_IN 1914."
    assert [text[start:end] for start, end in quote.marks] == ["war", "1914"]
    assert found[2].quote.text == "treaty AFTER war."


def test_every_relation_can_be_put_into_words(document):
    links = [f"{pair[0]} {name} {pair[1]}" for name in RELATIONS for pair in ("ab", ("1990", "b"))]
    with Store() as store:
        store.put([prepare("all", document(*links))])
        entry = store.load("all")
        found = steps(entry, [link.id for link in entry.document.links])
    assert [step.text.count('"') for step in found] == [4] * len(links)


def test_order_within_a_document(store):
    order = relation(store, event(store, "war", "war"), event(store, "war", "treaty"))
    assert (list(order), order.before, order.after) == (["before", "meets"], True, False)
    assert order.confidence < 1
    assert order.explain().startswith('"war" comes before "treaty".\n1. ')
    assert list(order.to_pandas()["owl_time"]) == ["intervalBefore", "intervalMeets"]


def test_order_across_documents_rests_on_both_dates(store):
    order = relation(store, event(store, "war", "war"), event(store, "port", "fire"))
    assert list(order) == ["after"]
    assert [step.quote.doc for step in order.steps] == ["war", "port"]


def test_nothing_is_ruled_out_without_a_reason(store):
    order = relation(store, event(store, "port", "x"), event(store, "port", "fire"))
    assert (len(order), order.verdict, order.steps) == (13, None, ())


def test_a_timeline_is_in_order_and_tells_its_kinds_apart(store):
    assert [(item.event.id, item.kind, item.date) for item in timeline(store)] == [
        ("opening", "exact", "1904"),
        ("fire", "exact", "1904"),
        ("war", "exact", "1914 to 1918"),
        ("famine", "exact", "under way in 1916"),
        ("treaty", "exact", "1919"),
        ("reform", "bounded", "not before 1920-04-01"),
        ("parade", "planned", "1931"),
    ]
    assert repr(timeline(store, "port")) == "<Timeline: 2 exact, 0 bounded, 0 planned>"


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ({"doc": "port"}, "opening fire"),
        ({"start": "1917", "end": "1919"}, "war treaty"),
        ({"start": "192X"}, "reform parade"),
        ({"end": datetime.date(1913, 12, 31)}, "opening fire"),
        ({"matching": "Fire"}, "fire"),
        ({"kind": "planned"}, "parade"),
        ({"doc": "port", "start": "1905"}, ""),
    ],
)
def test_cuts(store, conditions, expected):
    assert [item.event.id for item in timeline(store).cut(**conditions)] == expected.split()


@pytest.mark.parametrize(
    "conditions", [{"start": "soon"}, {"kind": "vague"}, {"start": "1919", "end": "1917"}]
)
def test_bad_cuts(store, conditions):
    with pytest.raises(InputError):
        timeline(store).cut(**conditions)


def test_conflicts_show_their_sentences(store):
    (found,) = conflicts(store)
    assert (found.doc, found.link.id, found.cycle) == ("war", "l9", ("l9", "l3"))
    assert 'set aside: "treaty" comes before "war".' in found.explain()
    assert "> treaty AFTER war." in found.explain()
    assert not conflicts(store, "port")
    with pytest.raises(UnknownDocument):
        conflicts(store, "none")


def test_tables(store, monkeypatch):
    assert list(timeline(store, "port").to_pandas()["when"]) == ["1904", "1904"]
    assert list(conflicts(store).to_pandas()["confidence"]) == [0.6]
    assert "set_aside" in conflicts(store, "port").to_pandas().columns
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(TimegraphError, match="'pandas' extra"):
        timeline(store).to_pandas()


def test_documents_meet_through_the_calendar(store):
    graph = network({id: store.load(id).reasoning for id in store.ids()})
    assert nx.has_path(graph, ("port", "fire", "end"), ("war", "war", "start"))
    assert graph.edges[("port", "x", "end"), ("port", "y", "start")]["link"] == "l4"


def test_a_step_names_its_ends_in_the_order_of_its_sentence(document):
    linked = document("a DURING_INV b", "1904 INCLUDES c", "a OVERLAPS c")
    with Store() as store:
        store.put([prepare("doc", linked)])
        found = steps(store.load("doc"), ["l1", "l2", "l3"])
    assert [(step.ends[0].id, step.relation, step.ends[1].id) for step in found] == [
        ("b", "lasts throughout", "a"),
        ("c", "falls within", "1904"),
        ("a", "begins before … and ends during it", "c"),
    ]
    assert [end.value for end in found[1].ends] == [None, "1904"]


def test_a_row_gives_the_same_event_as_its_document(store):
    rows = store.events()
    assert list(map(row_ref, rows)) == [event(store, row.doc, row.id) for row in rows] != []
