"""The stored triples of one document, and of the calendar units that it names."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from rdflib import URIRef

from timegraph.rdf.dates import literal
from timegraph.rdf.nodes import EventNode, PointNode, Thing, UnitNode, calendar_unit
from timegraph.rdf.parts import PARTS, parts
from timegraph.rdf.terms import CAL, RDF, RDFS, TG, TIME, Term, Triple, iri, shared_iri
from timegraph.store import Entry, Store
from timegraph.store.names import document_iri

ENDS = (TIME.hasBeginning, TIME.hasEnd)
# Of their own intervals and instants, these are for users to state.
_USERS_OWN = frozenset(
    (RDF.type, RDFS.label, TIME.inXSDDate, TIME.inXSDgYearMonth, TIME.inXSDgYear)
)


def event_nodes(store: Store, entry: Entry) -> list[EventNode]:
    rows = store.events_where("documents.id = ?", [entry.id])
    return [EventNode(lambda _: entry, row) for row in rows]


def all_triples(store: Store) -> Iterator[tuple[str, Iterator[Triple]]]:
    """The IRI of each document with its triples, and then the units of the calendar they name."""
    units: set[UnitNode | None] = set()

    def noting_units(triples: Iterable[Triple]) -> Iterator[Triple]:
        for triple in triples:
            if str.startswith(triple[2], CAL.base):
                units.add(unit_named(triple[2]))
            yield triple

    for doc in store.ids():
        entry = store.load(doc)
        triples = _document_triples(entry, event_nodes(store, entry))
        yield document_iri(doc), noting_units(triples)
    named = in_order(filter(None, units))
    nodes = (node for unit in named for node in (unit, *unit.points()))
    yield CAL.base.rstrip(":"), (triple for node in nodes for triple in node.triples())


def in_order(units: Iterable[UnitNode]) -> list[UnitNode]:
    return sorted(
        {unit.value: unit for unit in units}.values(), key=lambda it: (it.ticks, it.value)
    )


def _document_triples(entry: Entry, events: Sequence[EventNode]) -> Iterator[Triple]:
    """Each triple once, and those of one subject together."""
    if entry.facts:
        yield from sorted(facts_of(entry, events)[0], key=lambda triple: str(triple[0]))
        return
    for event in events:
        for node in (event, *event.points()):
            yield from node.triples()
    yield from _part_triples(entry)


def unit_named(term: Term) -> UnitNode | None:
    is_unit = str.startswith(term, CAL.base) and isinstance(term, URIRef)
    return calendar_unit(term[len(CAL.base) :]) if is_unit else None


def _part_triples(entry: Entry) -> Iterator[Triple]:
    for kind in PARTS:
        for part in parts(kind, entry).values():
            yield from part.triples()


def facts_of(entry: Entry, events: Sequence[EventNode]) -> tuple[list[Triple], list[Thing]]:
    """A user's triples with what we add to them, and the things among them.

    Where the user named the instant that an interval starts or ends at, it takes the place of ours.
    """
    assert entry.facts
    stated: list[Triple] = [
        (iri(s), shared_iri(p), literal(o, iri(rest[0]), rest[1]) if rest else iri(o))
        for s, p, o, *rest in entry.facts.triples
    ]
    named = {(s, ENDS.index(p)): o for s, p, o in stated if p in ENDS}
    renamed: dict[Term, Term] = {}
    things: list[Thing] = [*events]
    added = list(_part_triples(entry))
    for event in events:
        points: list[PointNode] = event.points()
        if event.sides == (0, 0):
            renamed |= {points[0].iri: event.iri, points.pop().iri: event.iri}
        else:
            renamed |= {
                p.iri: named[key] for p in points if (key := (event.iri, p.sides[0])) in named
            }
            things += [point for point in points if point.iri not in renamed]
        if not event.is_boundary:
            added += [triple for triple in event.triples() if triple[1] not in _USERS_OWN]
            added.append((event.iri, RDF.type, TG.Event))
        for point in points:
            ours = point.iri not in renamed
            added += [triple for triple in point.triples() if ours or triple[1] not in _USERS_OWN]
    moved = ((renamed.get(s, s), p, renamed.get(o, o)) for s, p, o in added)
    kept = [(s, p, o) for s, p, o in moved if s != o or p != TG.noLaterThan]
    return list(dict.fromkeys(stated + kept)), things
