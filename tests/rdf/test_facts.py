import pytest
from rdflib import Graph, URIRef

from tests.rdf.support import PROLOGUE, TERMS, event, facts
from timegraph import InputError
from timegraph.rdf import as_graph, prepare_facts, run_query
from timegraph.rdf.terms import TIME
from timegraph.store import Store


def holds(store, pattern):
    return run_query(store, f"{PROLOGUE} ASK {{ {pattern} }}").askAnswer


def test_an_interval_is_an_event_like_any_other(store, column):
    store.put([facts(TERMS)])
    (row,) = store.events(matching="first term")
    assert (row.iri, row.begins, row.ends) == (
        "http://example.org/first",
        "1993-01-20",
        "1997-01-20",
    )
    assert [it.phrase for it in store.events("terms")] == [
        "the first term",
        "the launch",
        "the second term",
    ]
    assert [hit.doc for hit in store.search([["second"], ["term"]], 5)] == ["terms"]
    during = column("during", period="http://example.org/second")
    assert set(during) == {
        "http://example.org/launch",
        *(str(event(it)) for it in ("strike", "fall", "sink")),
    }
    assert column(PROLOGUE + "SELECT ?b { :second time:hasBeginning ?b }") == [
        "http://example.org/oath"
    ]
    assert holds(store, ":second :heldBy :mayor ; time:inside :launch . :oath tg:earliest ?t")
    store.remove("terms")
    assert not holds(store, ":second ?p ?o")


@pytest.mark.parametrize(
    ("turtle", "follows", "does_not"),
    [
        (
            ":a time:intervalBefore :b . :b time:intervalMeets :c .",
            ":a daml:intBefore :c",
            ":b time:before :c",
        ),
        (
            ":a time:intervalDuring :b . :b time:intervalStarts :c .",
            ":c time:intervalContains :a",
            ":a tg:costarts :c",
        ),
        (":a tg:before :b .", ":a tg:before :b", ":a time:before :b"),
        (
            ":a time:intervalIn :b .",
            ":a time:intervalIn :b ; tg:during :b",
            ":a time:intervalDuring :b",
        ),
        (":a daml:intAfter :b . :i daml:begins :b .", ":i time:before :a", ":a time:before :i"),
        (
            ":a time:intervalEquals cal:1990 .",
            ":a tg:costarts cal:1990-01",
            ":a tg:before cal:1990-12",
        ),
        (
            ":a time:hasEnd :i . :b time:hasBeginning :i .",
            ":a time:intervalMeets :b",
            ":a time:before :b",
        ),
        (
            ":Reign rdfs:subClassOf time:ProperInterval . :a a :Reign . :b :follows :a ."
            ":follows rdfs:subPropertyOf time:intervalMetBy .",
            ":a tg:before :b ; a :Reign, tg:Event",
            ":b a :Reign",
        ),
        (
            ':a time:hasBeginning [ time:inXSDgYear "-0026"^^xsd:gYear ] ;'
            "time:hasDuration [ time:numericDuration 40 ; time:unitType time:unitYear ] .",
            ":a tg:begins cal:BC0027 ; tg:ends cal:0014 ; tg:length 'P40Y'",
            ":a tg:before cal:0010",
        ),
        (
            ':a time:hasBeginning [ time:inDateTime [ time:year "1990" ; time:month "--05" ] ] ;'
            'time:hasXSDDuration "P3M"^^xsd:duration .',
            ":a tg:ends cal:1990-08",
            ":a tg:during cal:1990-05",
        ),
        (
            ':war rdfs:label "the war" ;'
            "time:hasTime [ time:hasDateTimeDescription [ time:year 1812 ] ] .",
            "?x rdfs:label 'the war' ; time:intervalEquals cal:1812",
            ":war tg:during cal:1812",
        ),
    ],
)
def test_what_follows_from_facts(turtle, follows, does_not):
    store = Store()
    store.put([facts(turtle)])
    assert holds(store, follows)
    assert not holds(store, does_not)


def test_a_contradiction_is_a_conflict_and_is_not_asserted():
    store = Store()
    store.put([facts(":a time:intervalBefore :b . :b time:intervalBefore :a .")])
    assert len(run_query(store, "conflicts")) == 2
    assert holds(store, ":a tg:before :b") != holds(store, ":b tg:before :a")


def test_two_graphs_may_speak_of_one_interval():
    store = Store()
    store.put([facts(TERMS), facts(TERMS, "again")])
    query = PROLOGUE + "SELECT * { ?x tg:during :second ; a tg:Event ; rdfs:label ?label }"
    assert [str(row.label) for row in run_query(store, query)] == ["the launch"]


@pytest.mark.parametrize(
    ("turtle", "cause"),
    [
        (":a :likes :b .", "no OWL-Time intervals"),
        (':a time:hasBeginning [ time:inXSDDate "May" ] .', "bad date: 'May'"),
        (
            ':a time:hasBeginning [ time:inXSDDate "1990-01-01" ; time:inXSDgYear "1991" ] .',
            "two dates",
        ),
        (':a a time:ProperInterval ; time:inXSDDate "1990-01-01" .', "both an instant and"),
        (':a time:hasBeginning "1990" .', "needs a resource"),
        (':a time:hasXSDDuration "long" .', "bad duration"),
        (":a time:inDateTime [ time:day 3 ] .", "does not describe a date"),
        (":a tg:during cal:1990-13 .", "not in the calendar"),
        (f":a time:before <{event('fall')}> .", "correction"),
    ],
)
def test_bad_facts_are_refused(turtle, cause):
    with pytest.raises(InputError, match=cause):
        facts(turtle)


def test_the_w3c_suite(corpora):
    folder = corpora / "owl-time" / "test-suite"
    store = Store()
    store.put([prepare_facts("suite", Graph().parse(folder / "time-test-individuals.ttl"))])
    graph, checked, wrong = as_graph(store), 0, []
    for file in sorted([*folder.glob("*-true.ttl"), *folder.glob("*-false.ttl")]):
        name, expected = file.stem.split("-")
        for pair in Graph().parse(file).subject_objects(URIRef(TIME[name])):
            checked += 1
            if ((pair[0], TIME[name], pair[1]) in graph) != (expected == "true"):
                wrong.append((file.stem, *(it.rpartition("/")[2] for it in pair)))
    assert checked > 1000
    assert wrong == []
