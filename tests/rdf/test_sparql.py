"""SPARQL against Oxigraph, which is given every inferred triple written out."""

# ruff: noqa: E501 (a query a line)

from collections import Counter

import pyoxigraph
import pytest
from rdflib import Graph, Literal

from tests.rdf.support import PROLOGUE, TERMS, facts
from tests.store.samples import filled
from timegraph.rdf import as_graph, run_query
from timegraph.rdf.patterns import Patterns
from timegraph.rdf.view import View

LEMMA = "?a tg:lemma ?l ."
QUERIES = f"""
SELECT * {{ ?a tg:before ?b . ?b tg:before ?c . ?c tg:lemma "burn" }}
SELECT * {{ ?a tg:document ?d ; tg:during ?b . ?b tg:document ?d }}
SELECT * {{ {LEMMA} OPTIONAL {{ ?a tg:costarts ?b }} }}
SELECT * {{ {LEMMA} OPTIONAL {{ ?a tg:before ?b . ?b tg:lemma ?m FILTER (?m < ?l) }} }}
SELECT * {{ {LEMMA} OPTIONAL {{ {{ ?a tg:when ?w FILTER (BOUND(?l)) }} }} }}
SELECT * {{ {LEMMA} OPTIONAL {{ ?a tg:begins ?x }} OPTIONAL {{ ?a tg:ends ?x }} }}
SELECT * {{ {LEMMA} {{ ?b tg:lemma "fall" OPTIONAL {{ ?b tg:during ?a }} }} }}
SELECT * {{ {LEMMA} {{ FILTER (BOUND(?l)) }} }}
SELECT * {{ {LEMMA} FILTER NOT EXISTS {{ ?b tg:before ?a ; a tg:Event }} }}
SELECT * {{ {LEMMA} FILTER EXISTS {{ ?a tg:before/tg:lemma ?m FILTER (?m > ?l) }} }}
SELECT ?a (EXISTS {{ ?a tg:during cal:1998 }} AS ?x) {{ ?a a tg:Event }}
SELECT * {{ {LEMMA} MINUS {{ ?a tg:before cal:2003 }} }}
SELECT * {{ {LEMMA} MINUS {{ ?b tg:before cal:2003 }} }}
SELECT * {{ {{ ?a tg:lemma "wake" }} UNION {{ ?a tg:lemma "fall" }} ?a tg:before ?b }}
SELECT * {{ {LEMMA} {{ SELECT ?a (COUNT(?b) AS ?n) {{ ?a tg:before ?b }} GROUP BY ?a }} }}
SELECT * {{ ?a tg:before ?b {{ SELECT ?a {{ {LEMMA} }} ORDER BY ?l LIMIT 3 OFFSET 1 }} }}
SELECT * {{ {LEMMA} {{ SELECT DISTINCT ?a {{ ?a tg:during ?l }} }} }}
SELECT * {{ {LEMMA} {{ ?b rdfs:label ?t BIND (STR(?t) AS ?l) }} }}
SELECT * {{ ?a tg:before+ ?b }}
SELECT * {{ ?a tg:during+ ?b }}
SELECT * {{ ?a tg:costarts+ ?b }}
SELECT * {{ {LEMMA} ?a tg:costarts* ?b }}
SELECT * {{ {LEMMA} ?b tg:during? ?a }}
SELECT * {{ ?a tg:during/tg:before ?b }}
SELECT * {{ ?a (tg:during|^tg:costarts)+ ?b }}
SELECT * {{ ?a (tg:during/tg:costarts)+ ?b }}
SELECT * {{ ?a ^tg:before|tg:during ?b }}
SELECT * {{ ?a tg:lemma "wake" ; time:hasEnd/tg:noLaterThan* ?b }}
SELECT * {{ ?a tg:lemma "sleep" ; time:hasEnd/^tg:noLaterThan+ ?b }}
SELECT DISTINCT * {{ ?a tg:lemma "fall" ; !(tg:before|a) ?b }}
SELECT * {{ ?a tg:lemma "fall" ; ?p ?b }}
SELECT * {{ ?a tg:lemma "fall" . ?b ?p ?a }}
SELECT * {{ ?a tg:lemma "fall" . ?b tg:lemma "strike" . ?a ?p ?b }}
SELECT ?p (COUNT(*) AS ?n) {{ ?s ?p ?o }} GROUP BY ?p
SELECT * {{ ?s ?p "struck" }}
SELECT * {{ ?a tg:before ?a }}
SELECT * {{ {LEMMA} ?a tg:before ?b . ?b tg:lemma ?m FILTER (?l < "m" && ?m > "s") }}
SELECT * {{ ?a tg:before ?b FILTER (?b = cal:2003 && ?a != ?b) }}
SELECT * {{ {LEMMA} OPTIONAL {{ ?a tg:during ?b FILTER (cal:1998 = ?b) }} FILTER (?b = cal:1998) }}
SELECT * {{ ?a time:intervalEquals ?a }}
SELECT ?l {{ [] tg:lemma ?l ; tg:during [ tg:lemma "strike" ] }}
SELECT * {{ ?a tg:during ?y VALUES ?y {{ cal:1998 cal:2003 }} }}
SELECT * {{ {LEMMA} }} VALUES (?l ?x) {{ ("fall" UNDEF) ("wake" 1) }}
SELECT * {{ {LEMMA} VALUES ?l {{ }} }}
SELECT * {{ {LEMMA} FILTER (false) }}
SELECT * {{ {LEMMA} FILTER (?none || ?l = "fall") }}
SELECT * {{ {LEMMA} FILTER (!(?none && ?l = "fall")) }}
SELECT * {{ {LEMMA} FILTER (?l NOT IN ("fall", "wake") && ?l NOT IN () && ?l IN ("sell")) }}
SELECT * {{ {LEMMA} FILTER REGEX(?l, "^S.*E", "i") BIND (REPLACE(?l, "(S)(.)", "$2$1", "i") AS ?r) }}
SELECT * {{ {LEMMA} BIND (CONCAT(UCASE(SUBSTR(?l, 1, 2)), "-", STR(STRLEN(?l) * 2 - 1)) AS ?x) }}
SELECT * {{ {LEMMA} BIND (IF(CONTAINS(?l, "l"), -1, COALESCE(?none, 1 / 0, 7 / 2)) AS ?x) }}
SELECT * {{ ?a rdfs:label ?l FILTER (LANGMATCHES(LANG(?l), "fr") && isIRI(?a) && !isBlank(?l)) }}
SELECT * {{ ?a tg:startOffset ?n FILTER (xsd:integer(STR(?n)) >= 20.5 && DATATYPE(?n) = xsd:integer) }}
SELECT ?d (MIN(?l) AS ?x) (MAX(?a) AS ?y) (SUM(?n) AS ?z) {{ {LEMMA} ?a tg:document ?d ; tg:endOffset ?n }} GROUP BY ?d
SELECT ?k (COUNT(DISTINCT ?b) AS ?n) {{ {LEMMA} ?a tg:before ?b }} GROUP BY (STRLEN(?l) AS ?k) HAVING (COUNT(*) > 9)
SELECT (COUNT(*) AS ?n) (AVG(?x) AS ?m) (MAX(?x) AS ?y) {{ ?a tg:lemma "none" ; tg:endOffset ?x }}
SELECT ?a (COUNT(*) AS ?n) {{ ?a tg:lemma "none" }} GROUP BY ?a
SELECT (GROUP_CONCAT(DISTINCT ?d; SEPARATOR="|") AS ?all) {{ ?a tg:lemma "fall" ; tg:document ?d ; tg:during [] }}
SELECT ?l {{ {LEMMA} ?a time:hasBeginning/tg:earliest ?t }} ORDER BY DESC(?t) ?l LIMIT 99
SELECT ?l {{ {LEMMA} ?a tg:before ?b }} GROUP BY ?l ORDER BY DESC(COUNT(?b)) ?l LIMIT 4
SELECT * {{ ?i tg:latest ?t FILTER (?t < "-0480-06-01T00:00:00"^^xsd:dateTime) BIND (YEAR(?t) AS ?y) }}
SELECT (MIN(?t) AS ?first) (MAX(?t) AS ?last) {{ ?i tg:earliest ?t }}
SELECT * {{ ?i time:inXSDDate "1998-05-03"^^xsd:date }}
SELECT * {{ ?a a time:TemporalEntity }}
SELECT * {{ ?a a ?class }}
SELECT * {{ ?i daml:begins ?a . ?a daml:intBefore cal:1998 ; prov:wasDerivedFrom/tg:id ?d }}
SELECT * {{ ?a :heldBy :mayor . ?b tg:during ?a }}
SELECT * {{ ?link tg:from ?a ; tg:to/tg:timexValue "1998-05-09" ; tg:source ?d . ?other tg:source ?d }}
CONSTRUCT {{ ?b :holds ?a . ?a :nothing ?none }} WHERE {{ ?a tg:during ?b }}
CONSTRUCT WHERE {{ ?a tg:costarts ?b }}
ASK {{ ?a tg:lemma "sleep" ; tg:before [] }}
SELECT ?b {{ {LEMMA} OPTIONAL {{ ?a tg:costarts ?b }} }}
SELECT * {{ VALUES (?n ?m) {{ (1 2) (3 9) }} BIND (CONCAT("<", SUBSTR("abcd", ?n, ?m)) AS ?x) }}
SELECT ?a {{ ?a a tg:Event ; time:hasBeginning/tg:earliest ?s ; time:hasEnd/tg:latest ?e FILTER (?e - ?s > "P2M"^^xsd:duration) }}
ASK {{ }}
""".strip().splitlines()


@pytest.fixture(scope="module")
def engines():
    store = filled()
    store.put([facts(TERMS)])
    everything = Graph()
    for triple in Patterns(View(store)).triples(None, None, None):
        everything.add(triple)
    peer = pyoxigraph.Store()
    peer.load(everything.serialize(format="nt"), pyoxigraph.RdfFormat.N_TRIPLES)
    return store, peer


def ours(term):
    if isinstance(term, Literal) and term.datatype and "dateTimeStamp" in term.datatype:
        return "a timestamp"  # Oxigraph respells these, and whole decimals
    return None if term is None else str(term).removesuffix(".0")


def theirs(term):
    return term and ("a timestamp" if term.value.endswith(":00Z") else term.value)


@pytest.mark.parametrize("query", QUERIES)
def test_the_same_answers_as_oxigraph(engines, query):
    store, peer = engines
    result, expected = run_query(store, PROLOGUE + query), peer.query(PROLOGUE + query)
    if result.type == "ASK":
        assert result.askAnswer is bool(expected)
        return
    if result.type == "SELECT":
        assert sorted(map(str, result.vars)) == sorted(it.value for it in expected.variables)
        expected = ([row[str(name)] for name in result.vars] for row in expected)
    collect = list if query.split()[-2] == "LIMIT" else Counter
    rows = collect(tuple(map(ours, row)) for row in result)
    assert rows == collect(tuple(map(theirs, row)) for row in expected)
    assert len(as_graph(store).query(PROLOGUE + query)) == len(result)


@pytest.mark.parametrize(("place", "part"), [("0", "abcd"), ("0, 3", "ab"), ("-1, 1", "")])
def test_a_substring_may_start_before_the_string(column, place, part):
    assert column(f'SELECT (SUBSTR("abcd", {place}) AS ?x) {{ }}') == [part]
