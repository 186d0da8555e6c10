from owlrl import DeductiveClosure, OWLRL_Semantics
from rdflib import Graph, URIRef

from analysis.corpora.texts import timeml
from analysis.evaluation.consistency import inconsistencies
from tests.rdf.support import TERMS, facts
from tests.store.samples import DOCUMENTS, annotated, filled
from timegraph.rdf import as_graph, ontology
from timegraph.rdf.inferred import RULES
from timegraph.rdf.parts import KINDS
from timegraph.rdf.patterns import Patterns
from timegraph.rdf.terms import DAML, OWL, RDF, RDFS, TG, TIME
from timegraph.rdf.view import View


def test_the_vocabulary_is_what_the_graph_uses_and_is_described():
    graph = ontology()
    used = {*RULES, *(it for kind in KINDS for it in (*kind.CLASSES, *kind.PROPERTIES))}
    defined = {it for it in graph.subjects() if it.startswith(TG.base)}
    assert defined == {it for it in used if it.startswith(TG.base)} | {TG.InferredProperty}
    assert all(graph.value(it, RDFS.label) and graph.value(it, RDFS.comment) for it in defined)


def test_rewriting_by_the_schema_gives_what_a_full_closure_gives():
    text = "It [rained|rain] in [May|t1=1998-05], [hailed|hail] meanwhile and [cleared|clear]."
    links = "rain IS_INCLUDED t1, hail IS_INCLUDED rain, rain IBEFORE clear"
    store = filled({"sky": annotated(text, links)})
    graph, closed = as_graph(store), ontology()
    closed += graph
    for unit in graph.subjects(RDF.type, TG.CalendarUnit):
        closed += Patterns(View(store)).description(unit)
    for predicate in RULES:
        closed += graph.triples((None, predicate, None))
    DeductiveClosure(OWLRL_Semantics, improved_datatypes=False).expand(closed)

    def about_data(triples):
        ours = ("urn:timegraph:document:", "urn:timegraph:calendar:")
        return {
            (s, p, o)
            for s, p, o in triples
            if isinstance(s, URIRef)
            and str(s).startswith(ours)
            and OWL.sameAs != p
            and OWL.Thing != o
        }

    entailed = about_data(Patterns(View(store)).triples(None, None, None))
    assert entailed == about_data(closed)
    assert {DAML.intMeets, DAML.begins, DAML.inside} <= {predicate for _, predicate, _ in entailed}


def test_our_axioms_about_owl_time_follow_from_its_own(corpora):
    theirs = Graph().parse(corpora / "owl-time" / "time.ttl")
    axioms = Graph()
    for predicate in (RDFS.subClassOf, RDFS.subPropertyOf, RDFS.domain, RDFS.range, OWL.inverseOf):
        axioms += theirs.triples((None, predicate, None))
    DeductiveClosure(OWLRL_Semantics, improved_datatypes=False).expand(axioms)
    ours = {it for it in ontology() if all(term.startswith(TIME.base) for term in it[::2])}
    assert len(ours) > 50
    assert ours - set(axioms) - set(theirs) == set()


def test_an_export_is_consistent_and_a_broken_one_is_seen_not_to_be():
    store = filled({"harbour": DOCUMENTS["harbour"]})
    store.put([facts(TERMS)])
    graph = Graph() + as_graph(store)
    assert inconsistencies(graph, ontology()) == []
    broken = Graph().add((URIRef("urn:x"), RDF.type, TIME.ProperInterval))
    assert inconsistencies(broken.add((URIRef("urn:x"), RDF.type, TIME.Instant)), ontology())


def test_the_export_of_a_gold_document_is_consistent(corpora):
    linked = (document for document in timeml("tempeval3/timebank") if len(document.links) > 8)
    store = filled({"gold": min(linked, key=lambda document: len(document.text))})
    assert inconsistencies(as_graph(store), ontology().parse(corpora / "owl-time/time.ttl")) == []
