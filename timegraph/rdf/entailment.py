"""Our ontology, and what it entails.

owlrl closes the schema once. Its hierarchies and inverses then rewrite each pattern, so the data
itself is never closed, and an entailed triple costs no storage.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from rdflib import Graph, Literal, URIRef

from timegraph.rdf.named import bundled
from timegraph.rdf.terms import OWL, RDF, RDFS, Term, Triple, shared_iri

_AXIOMS = frozenset(
    (RDFS.subClassOf, RDFS.subPropertyOf, RDFS.domain, RDFS.range)
    + (OWL.equivalentClass, OWL.equivalentProperty, OWL.inverseOf)
)
Directed = tuple[Term, bool]  # a property, and whether it is read from object to subject


def ontology() -> Graph:
    """The `tg:` vocabulary, and its alignment to OWL-Time, DAML-Time and PROV."""
    graph = Graph()
    for file in sorted(bundled("ontology").glob("*.ttl")):
        graph.parse(data=file.read_text("utf-8"), format="turtle")
    return graph


class Schema:
    def __init__(self, axioms: Iterable[Triple]) -> None:
        from owlrl import DeductiveClosure, OWLRL_Semantics

        self.axioms = set(axioms)
        closed = Graph()
        for axiom in self.axioms:
            closed.add(axiom)
        # By default owlrl would change how rdflib parses literals, for the whole process.
        DeductiveClosure(OWLRL_Semantics, improved_datatypes=False).expand(closed)

        def related(predicate: Term) -> dict[Term, set[Term]]:
            found: dict[Term, set[Term]] = defaultdict(set)
            for a, b in closed.subject_objects(predicate):
                if isinstance(a, URIRef) and isinstance(b, URIRef) and b != OWL.Thing:
                    found[shared_iri(str(a))].add(shared_iri(str(b)))
            return dict(found)

        self._classes, self._wider = related(RDFS.subClassOf), related(RDFS.subPropertyOf)
        self._domains, self._ranges = related(RDFS.domain), related(RDFS.range)
        self._inverses: dict[Term, set[Term]] = defaultdict(set)
        for name, inverses in related(OWL.inverseOf).items():
            for inverse in inverses:
                self._inverses[name].add(inverse)
                self._inverses[inverse].add(name)
        self.entailed_by = cache(self._entailed_by)

    def superclasses(self, name: Term) -> set[Term]:
        return self._classes.get(name, set()) | {name}

    def _entailed_by(self, name: Term) -> list[Directed]:
        """The properties that hold wherever this one does, starting with itself."""
        found = [(name, False)]
        for known, inverted in found:
            following = [(wider, inverted) for wider in self._wider.get(known, ())]
            following += [(inverse, not inverted) for inverse in self._inverses.get(known, ())]
            found += sorted(set(following).difference(found))
        return found

    def consequences(self, triple: Triple) -> Iterator[Triple]:
        """A triple, and all that follows from it alone."""
        subject, predicate, object = triple
        if predicate == RDF.type:
            yield from ((subject, RDF.type, name) for name in self.superclasses(object))
            return
        for name, inverted in self.entailed_by(predicate):
            a, b = (object, subject) if inverted else (subject, object)
            if not isinstance(a, Literal):
                yield a, name, b
                yield from ((a, RDF.type, domain) for domain in self._domains.get(name, ()))
            if not isinstance(b, Literal):
                yield from ((b, RDF.type, range) for range in self._ranges.get(name, ()))


@cache
def schema() -> Schema:
    return Schema(_axioms(ontology()))  # type: ignore[arg-type]


def schema_with(triples: Iterable[Triple]) -> Schema:
    """Ours, together with any classes and properties that a user's graph defines."""
    own = set(_axioms(triples))
    return Schema(own | schema().axioms) if own else schema()


def _axioms(triples: Iterable[Triple]) -> Iterator[Triple]:
    return (triple for triple in triples if triple[1] in _AXIOMS)
