"""The inferred properties against the reasoner, whichever end of a pattern is fixed."""

from itertools import product
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rdf.support import TERMS, event, facts
from tests.store.samples import annotated, filled, random_documents
from timegraph.rdf import as_graph, inferred, run_query
from timegraph.rdf.inferred import RULES
from timegraph.rdf.terms import CAL, TG, TIME
from timegraph.reasoner import relation_across
from timegraph.vocabulary.relations import ALLEN

COLLECTIONS = st.lists(random_documents(), min_size=1, max_size=3).map(
    lambda documents: filled({f"d{n}": document for n, document in enumerate(documents)})
)
OURS = {
    "before": {"before", "meets"},
    "during": {"during", "starts", "finishes", "equals"},
    "costarts": {"starts", "startedBy", "equals"},
    "overlaps": set(ALLEN) - {"before", "meets", "after", "metBy"},
}
MEANINGS = {TG[name]: allowed for name, allowed in OURS.items()}
MEANINGS |= {TIME[relation.owl_time]: {name} for name, relation in ALLEN.items()}
MEANINGS[TIME.intervalIn] = {"during", "starts", "finishes"}


def possible(store, a, b):
    first, second = store.load(a.doc).reasoning, store.load(b.doc).reasoning
    if a.doc == b.doc:
        return first.relation(a.id, b.id).relations
    return relation_across(first, a.id, second, b.id)[0]


@settings(max_examples=60)
@given(COLLECTIONS)
def test_every_provable_pair_and_no_other(store):
    graph, rows = as_graph(store), store.events(happened=True)
    names = {event(row.id, row.doc) for row in store.events()}
    relations = {
        (event(a.id, a.doc), event(b.id, b.doc)): possible(store, a, b)
        for a, b in product(rows, rows)
        if a != b
    }
    for predicate, allowed in MEANINGS.items():
        pairs = {(a, b) for a, b in graph.subject_objects(predicate) if a != b and {a, b} <= names}
        assert pairs == {pair for pair, left in relations.items() if left <= allowed}, predicate


def check_all_ways_agree(store):
    graph = as_graph(store)
    things = list(graph.subjects(TIME["hasBeginning"])) + list(graph.objects(None, TIME.hasEnd))
    for predicate in RULES:
        pairs = list(graph.subject_objects(predicate))
        assert len(pairs) == len(set(pairs))
        for thing in dict.fromkeys(things):
            assert sorted(graph.subjects(predicate, thing)) == sorted(
                a for a, b in pairs if b == thing
            )
        known = set(pairs)
        for a, b in product(things[::3], things[::2]):
            assert ((a, predicate, b) in graph) == ((a, b) in known), (a, predicate, b)


@settings(max_examples=8)
@given(COLLECTIONS)
def test_it_makes_no_difference_which_end_is_fixed(store):
    check_all_ways_agree(store)


def test_nor_with_users_facts():
    store = filled({})
    store.put([facts(TERMS)])
    check_all_ways_agree(store)


def test_the_query_of_the_paper(column):
    query = "SELECT ?label { ?event a tg:Event ; tg:during cal:%s ; rdfs:label ?label }"
    assert column(query % "2003") == ["opened"]
    assert column(query % "1998") == ["struck", "fell", "sunk"]
    assert column(query % "1998-Q2") == ["struck", "fell", "sunk"]
    assert column(query % "BC0490") == ["landed"]
    assert column(query % "BC0500--BC0001") == ["landed", "returned", "counted"]


def test_what_did_not_happen_has_no_place_in_time(store, column):
    graph = as_graph(store)
    for name in ("negotiate", "meet"):
        assert not [it for it in graph.predicates(event(name)) if it in RULES]
        assert column("SELECT ?t { ?e tg:when|(time:hasEnd/tg:latest) ?t }", e=event(name)) == []
    assert list(graph.subject_objects(TG.plannedFor)) == [(event("meet"), CAL["2001"])]


@pytest.mark.parametrize(
    ("pattern", "holds"),
    [
        ("cal:1066-10-14 tg:during cal:1066", True),
        ("cal:BC0001 tg:before cal:0001", True),
        ("cal:BC0001 time:intervalMeets cal:0001", True),
        ("cal:BC0001 time:before cal:0001", False),
        ("cal:2003-01 tg:costarts cal:2003", True),
        ("cal:2003-01 time:intervalDuring cal:2003", False),
        ("cal:2003-01 time:intervalStarts cal:2003", True),
        ("cal:2003 tg:costarts cal:2003", False),
        ("cal:1400 a tg:Year, time:TemporalEntity ; tg:value '1400'", True),
        ("?e tg:lemma 'land' ; tg:before ?y FILTER (?y = cal:1400)", True),
        ("?e tg:lemma 'fall' ; tg:during ?y . ?y a tg:Month ; tg:value '1998-05'", True),
    ],
)
def test_any_unit_of_the_calendar_exists(store, pattern, holds):
    assert run_query(store, f"ASK {{ {pattern} }}").askAnswer is holds


def test_the_graph_follows_the_store(store):
    graph = as_graph(store)
    pair = event("land", "antiquity"), TG.before, event("strike")
    assert pair in graph
    store.remove("antiquity")
    assert pair not in graph


@pytest.mark.parametrize(
    ("pattern", "rows"),
    [("?a tg:costarts ?b", 600), ("FILTER EXISTS { ?b tg:before ?a }", 598)],
)
def test_a_long_document_is_not_searched_whole_for_each_event(monkeypatch, pattern, rows):
    text = " ".join(f"[x|a{n}] [y|b{n}] [z|t{n}={1000 + n}]." for n in range(300))
    links = ",".join(f"a{n} SIMULTANEOUS b{n}, a{n} IS_INCLUDED t{n}" for n in range(300))
    store = filled({"book": annotated(text, links)})
    proved = Mock(wraps=inferred._proved)
    monkeypatch.setattr(inferred, "_proved", proved)
    assert len(run_query(store, f"SELECT * {{ ?a a tg:Event . {pattern} }}")) == rows
    assert proved.call_count < 20 * rows
