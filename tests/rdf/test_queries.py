import datetime
import logging
import signal
import socket

import pytest
from rdflib import Graph, Literal, Variable
from rdflib.plugins.sparql import CUSTOM_EVALS, prepareQuery

from tests.rdf.support import PROLOGUE, event
from tests.store.samples import annotated, filled
from timegraph import QueryError
from timegraph.rdf import as_graph, named_queries, run_query
from timegraph.rdf.terms import RDFS, TG

NAMED = {
    "after": ({"period": "1999"}, ["opened", "burned"]),
    "before": ({"period": "sleep"}, ["woke", "hunted"]),
    "began": ({"lemma": "blockade"}, ["blockade"]),
    "between": ({"first": "485 BC", "last": 9}, ["returned", "counted", "wrote"]),
    "costarts": ({"period": event("strike")}, ["blockade"]),
    "during": ({"period": "1998-05", "doc": "harbour"}, ["struck", "fell"]),
    "ended": ({"lemma": "strike"}, ["struck"]),
    "overlapping": ({"period": datetime.date(1998, 5, 5)}, ["struck"]),
    "planned": ({}, ["meet"]),
    "timeline": ({"doc": "antiquity"}, ["landed", "returned", "counted", "wrote"]),
    "undated": ({}, ["sold", "woke", "hunted", "slept"]),
}
RUNAWAY = "SELECT (COUNT(*) AS ?n) {" + " ".join(f"?a{n} tg:lemma ?b{n} ." for n in range(9)) + "}"


@pytest.mark.parametrize("name", NAMED)
def test_named_queries(store, name):
    bindings, labels = NAMED[name]
    assert [str(row.label) for row in run_query(store, name, bindings)] == labels


def test_each_named_query_is_described_and_tested():
    assert set(named_queries()) == {*NAMED, "conflicts", "provenance"}
    assert all(query.description.endswith(".") for query in named_queries().values())


def test_conflicts_name_their_cycle(store):
    rows = run_query(store, "conflicts").to_pandas()
    assert rows[["setAside", "from", "relation", "to"]].values.tolist() == [
        [True, "burned", "BEFORE", "opened"],
        [False, "opened", "IS_INCLUDED", "2003"],
        [False, "burned", "IS_INCLUDED", "17 May 2005"],
    ]
    assert rows.sentence[0] == "It burned on 17 May 2005."


def test_provenance_leads_to_the_words(store):
    (row,) = run_query(store, "provenance", {"event": store.events(matching="fell")[0]})
    assert store.load(str(row.doc)).document.text[int(row.start) : int(row.end)] == "fell"
    assert [str(it) for it in row[-5:]] == ["fell", "IS_INCLUDED", "struck", "annotation", "1.0"]


def test_parameters_are_bound_and_never_formatted_in(column):
    assert column("began", lemma='x" } UNION { ?event ?p ?o } #') == []
    assert column("SELECT ?l { ?e tg:during ?y ; rdfs:label ?l }", y="cal:2003") == ["opened"]
    assert column("SELECT ?l { ?e rdfs:label ?l }", e=str(event("fall"))) == ["fell"]
    assert column("SELECT ?l { { SELECT ?l { ?e tg:lemma ?x ; rdfs:label ?l } } }", x="fall") == [
        "fell"
    ]


@pytest.mark.parametrize(
    ("query", "bindings", "cause"),
    [
        ("during", {}, "needs period"),
        ("during", {"period": "1998", "year": 1}, "no parameter 'year'"),
        ("during", {"period": "1998-02-30"}, "no date or IRI"),
        ("during", {"period": "cal:1998-2"}, "not in the calendar"),
        ("during", {"period": ["1998"]}, "cannot be a list"),
        ("ASK { ?a ?b ?c }", {"d": 1}, r"no variable \?d"),
        ("whenever", {}, "no query is named"),
        (None, {}, "must be a string"),
    ],
)
def test_bad_parameters(store, query, bindings, cause):
    with pytest.raises(QueryError, match=cause):
        run_query(store, query, bindings)


@pytest.mark.parametrize(
    ("test", "labels"),
    [
        ('?t < "-0485-01-01T00:00:00"^^xsd:dateTime', ["landed"]),
        ('?t > "-0485-01-01"^^xsd:date && ?t < "0001"^^xsd:gYear', ["returned", "counted"]),
        ('?t = xsd:dateTime("0000-01-01T00:00:00")', ["counted"]),
        ('?t + "P10Y"^^xsd:duration = "-0479-01-01"^^xsd:date', ["landed"]),
        ('?t - "-0479-01-01"^^xsd:date < "P0D"^^xsd:duration', ["landed"]),
        ('?t >= "0001-01-01"', ["wrote"]),
        ("?t >= ?limit", ["wrote"]),
        ("YEAR(?t) = -479", ["returned"]),
    ],
)
def test_date_filters_are_right_before_the_common_era(column, caplog, test, labels):
    pattern = "?e tg:document 'antiquity' ; rdfs:label ?l ; time:hasBeginning/tg:earliest ?t"
    query = f"SELECT ?l ?limit {{ {pattern} FILTER ({test}) }} ORDER BY ?t"
    with caplog.at_level(logging.WARNING):
        assert column(query, limit=datetime.date(2, 1, 1)) == labels
    assert not caplog.records


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("SELECT * { SERVICE <urn:x:peer> { ?s ?p ?o } }", "SERVICE"),
        ("ASK { FILTER NOT EXISTS { { SELECT * { service silent ?x { } } } } }", "SERVICE"),
        ("SELECT (EXISTS { SERVICE <urn:x:peer> { } } AS ?x) { }", "SERVICE"),
        ("SELECT * FROM <urn:x:data> { ?s ?p ?o }", "FROM"),
        ("SELECT * { GRAPH ?g { ?s ?p ?o } }", "GRAPH"),
        ("LOAD <urn:x:data>", "read-only"),
        ("DELETE WHERE { ?s ?p ?o }", "read-only"),
        ("INSERT DATA { <urn:a> <urn:b> <urn:c> }", "read-only"),
        ("SELECT * { ?s !^tg:before ?o }", "negated property set"),
        ("SELECT * { ?s tg:during cal:2003-13 }", "not in the calendar"),
        ("SELECT * { ?s tg:befor ?o }", "tg:befor is not in the vocabulary"),
        ("SELECT * { ?s ex:p ?o }", "unknown prefix ex:"),
        ("SELECT * { FILTER (<urn:f>(1)) }", "unknown function"),
        ("SELECT * { FILTER (COUNT(*) > 1) }", "aggregate"),
        ("SELECT * { ?s ?p }", "malformed"),
        ("", "malformed"),
        ("ASK " + "{" * 900 + "}" * 900, "nested too deeply"),
        ("ASK { }" + " " * 200_000, "the limit is"),
    ],
    ids=lambda value: value[:40],
)
def test_refusals(store, monkeypatch, query, cause):
    monkeypatch.setattr(socket, "socket", None)
    for run in (lambda text: run_query(store, text), as_graph(store).query):
        with pytest.raises(QueryError, match=cause) as caught:
            run(query)
        assert "\n" not in str(caught.value)


def test_the_graph_is_read_only(store):
    graph = as_graph(store)
    triple = event("fall"), RDFS.label, Literal("x")
    for change, argument in (
        (graph.add, triple),
        (graph.remove, triple),
        (graph.update, "CLEAR ALL"),
        (graph.parse, "urn:x:data"),
    ):
        with pytest.raises(QueryError, match="read-only"):
            change(argument)


def test_all_triples_of_a_large_store_are_refused_rather_than_given_in_part():
    store = filled({"long": annotated(" ".join(f"[w|w{n}]" for n in range(501)))})
    assert len(run_query(store, "SELECT * { ?s ?p ?o } LIMIT 7")) == 7
    with pytest.raises(QueryError, match="all pairs of 501 events"):
        run_query(store, "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }")


def test_a_result_too_large_to_hold_is_refused(store, monkeypatch):
    monkeypatch.setattr("timegraph.rdf.sparql.run.MAX_ROWS", 20)
    with pytest.raises(QueryError, match="more than 20 rows"):
        run_query(store, "SELECT * { ?a tg:before ?b }")


@pytest.mark.parametrize("query", [RUNAWAY, f'ASK {{ FILTER REGEX("{"a" * 99}!", "^(a|aa)+$") }}'])
def test_a_runaway_query_ends_at_its_time_limit(store, column, query):
    with pytest.raises(QueryError, match="time limit of 0.1 s"):
        run_query(store, query, timeout=0.1)
    assert column("planned")


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer")
def test_or_at_an_interrupt(store):
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            run_query(store, RUNAWAY)
    finally:
        signal.signal(signal.SIGALRM, previous)
    store.remove("fable")
    assert "fable" not in store


def test_describe_gives_the_stored_triples_with_the_bounds(store):
    described = run_query(store, "DESCRIBE ?e { ?e tg:lemma 'strike' }").graph
    assert str(described.value(event("strike"), RDFS.label)) == "struck"
    assert (None, TG.earliest, None) in described
    assert (None, TG.before, None) not in described


def test_results_are_rdflibs_and_outlive_the_store(store):
    result = run_query(store, "SELECT * { ?e tg:lemma 'fall' ; tg:startOffset ?n ; tg:when ?w }")
    store.close()
    assert result.vars == [Variable("e"), Variable("n"), Variable("w")]
    assert b"1998-05" in result.serialize(format="json")
    assert result.to_pandas().values.tolist() == [
        [str(event("fall")), 75, "urn:timegraph:calendar:1998-05"]
    ]


def test_rdflibs_own_interface_gives_inferred_triples(store):
    graph = as_graph(store)
    wake, hunt, sleep = (event(name, "fable") for name in ("wake", "hunt", "sleep"))
    assert list(graph.objects(wake, TG.before)) == [hunt, sleep]
    assert set(graph.objects(wake, TG.before / TG.before)) == {sleep}
    prepared = prepareQuery(PROLOGUE + "SELECT ?b { ?a tg:before ?b }")
    assert [row.b for row in graph.query(prepared, initBindings={"a": hunt})] == [sleep]
    assert len(graph) == len(Graph().parse(data=graph.serialize(format="nt"), format="nt"))


def test_other_graphs_are_left_as_they_were(store):
    run_query(store, "SELECT * { ?e a time:TemporalEntity ; daml:before ?x }")
    assert not CUSTOM_EVALS
    assert str(Literal("01", datatype=Literal(1).datatype)) == "1"
    assert not Graph().query(PROLOGUE + "ASK { cal:2003 tg:before cal:2004 }").askAnswer
