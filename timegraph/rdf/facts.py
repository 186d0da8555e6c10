"""A user's OWL-Time graph as a document: its intervals are events, and its relations are links."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from rdflib import BNode, Graph, Literal, URIRef

from timegraph.errors import InputError
from timegraph.rdf.entailment import Schema, schema_with
from timegraph.rdf.positions import Statements, date_described, dates_of, lengths_of
from timegraph.rdf.stored import ENDS, unit_named
from timegraph.rdf.terms import CAL, RDF, RDFS, TG, TIME, XSD, Names, Term, Triple, iri, string
from timegraph.store import Facts, Prepared, prepare
from timegraph.store.facts import LENGTH, LOOSE, STRICT
from timegraph.store.names import document_iri, segments
from timegraph.store.preparing import reason_about
from timegraph.store.text import storable
from timegraph.vocabulary.calendar import CalendarTime
from timegraph.vocabulary.document import Document, Event, Link, Timex
from timegraph.vocabulary.relations import ALLEN, RELATIONS

_RELATIONS: dict[Term, tuple[str, str]] = {
    **{TIME[it.owl_time or ""]: (it.name, STRICT) for it in ALLEN.values()},
    TIME.before: ("BEFORE", STRICT),
    TIME.after: ("AFTER", STRICT),
    TIME.inside: ("INCLUDES", STRICT),
    TIME.intervalIn: ("IS_INCLUDED", LOOSE),
    TG.before: ("BEFORE", LOOSE),
    TG.during: ("IS_INCLUDED", LOOSE),
    TG.costarts: ("STARTS_WITH", LOOSE),
    TG.overlaps: ("HOLDS_AT", LOOSE),
    TIME.hasBeginning: ("STARTS_WITH", STRICT),
    TIME.hasEnd: ("ENDS_WITH", STRICT),
}
_LABELS = (
    RDFS.label,
    Names("http://www.w3.org/2004/02/skos/core#").prefLabel,
    Names("http://purl.org/dc/terms/").title,
)
_VALID_IRI = re.compile(r'[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20<>"{}|^`\\\ud800-\udfff]*')
_WORD_BREAK = re.compile(r"[_-]+|(?<=[a-z])(?=[A-Z0-9])")
_PARTICLE = re.compile(r"\s+(?:of|in|at|on|for|with|to|under|between|against)\s|\s*[(,:]")


def prepare_facts(id: str, graph: Graph, digest: str = "") -> Prepared:
    """Raises InputError for a graph that has nothing to place in time, or a date that is none."""
    if not isinstance(id, str):
        raise InputError(f"bad document id {id!r}: give a string")
    if (None, RDF.type, TG.Document) in graph:
        raise InputError("this is the export of a store: ingest its texts, or their TimeML")
    stated = _stated(id, graph)
    schema = schema_with(stated)
    builder = _Builder(id, schema, Statements(stated))
    document = builder.document()
    facts = Facts([], [f"<{name}>" for name in sorted(builder.instants)], builder.exact)
    # What contradicts the rest stays as a link in a conflict, and is no longer asserted.
    refuted = {builder.claims.get(it.link) for it in reason_about(document, facts).conflicts}
    kept = [triple for triple in stated if refuted.isdisjoint(schema.consequences(triple))]
    closed = {it for triple in kept + builder.added for it in schema.consequences(triple)}
    return prepare(id, document, (), digest, replace(facts, triples=sorted(map(_row, closed))))


def _stated(id: str, graph: Graph) -> list[Triple]:
    """The triples in a fixed order. Blank nodes get IRIs, so that they can be asked about."""
    numbers = count(1)
    blanks: dict[Term, Term] = defaultdict(lambda: iri(f"{document_iri(id)}/blank/{next(numbers)}"))

    def checked(term: object) -> Term:
        if isinstance(term, BNode):
            return blanks[term]
        if isinstance(term, Literal):
            return term
        if not isinstance(term, URIRef) or not _VALID_IRI.fullmatch(term):
            raise InputError(f"{str(term)!r} is not a valid, absolute IRI")
        if segments(str(term))[1:2] == ["event"]:
            raise InputError(f"<{term}> is an event of a text: date or order it with a correction")
        if str.startswith(term, CAL.base) and not unit_named(term):
            raise InputError(f"cal:{term[len(CAL.base) :]} is not in the calendar")
        return term

    found = graph.quads() if hasattr(graph, "quads") else graph
    triples = sorted(
        (statement[:3] for statement in found),
        key=lambda triple: [
            (isinstance(it, BNode), "" if isinstance(it, BNode) else str(it)) for it in triple
        ],
    )
    return [(checked(s), checked(p), checked(o)) for s, p, o in triples]


def _row(triple: Triple) -> list[str]:
    row = [storable(str(term)) for term in triple]
    if isinstance(term := triple[2], Literal):
        datatype = None if term.datatype == XSD.string else term.datatype
        row += [str(datatype or ""), term.language or ""]
    return row


class _Builder:
    def __init__(self, id: str, schema: Schema, stated: Statements) -> None:
        graph = Statements({it for triple in stated.triples for it in schema.consequences(triple)})
        self.id, self.schema, self.graph, self.stated = id, schema, graph, stated
        entities = graph.subjects(RDF.type, TIME.TemporalEntity)
        self.entities = sorted((it for it in entities if not unit_named(it)), key=str)
        if not self.entities:
            raise InputError("the graph has no OWL-Time intervals or instants")
        self.instants = {entity for entity in self.entities if self._is_instant(entity)}
        self.lines: list[str] = []
        self.sentences: list[tuple[int, int]] = []
        self.events: list[Event] = []
        self.timexes: dict[str, Timex] = {}
        self.links: list[Link] = []
        self.exact: dict[str, int] = {}
        self.claims: dict[str, Triple] = {}  # by the id of its link
        self.added: list[Triple] = []
        self.fractions: list[tuple[int, object, Term]] = []

    def _is_instant(self, entity: Term) -> bool:
        graph = self.graph
        if TIME.Instant in graph.objects(entity, RDF.type):
            if TIME.ProperInterval in graph.objects(entity, RDF.type):
                raise InputError(
                    f"<{entity}> is both an instant and an interval: put an interval's dates on"
                    " its time:hasBeginning and time:hasEnd"
                )
            return True
        starts, ends = (
            {key for point in graph.objects(entity, end) for key in self._identities(point)}
            for end in ENDS
        )
        return bool(starts & ends) and TIME.ProperInterval not in graph.objects(entity, RDF.type)

    def _identities(self, point: Term) -> Iterator[object]:
        yield point
        yield from (it.exact for it in dates_of(self.graph, point) if it.exact is not None)

    def document(self) -> Document:
        ends = {point for end in ENDS for _, point in self.graph.pairs(end)}
        for entity in self.entities:
            if entity in ends or (entity in self.instants and self._label(entity) is None):
                self._boundary(entity)
            else:
                self._event(entity)
        self._order_within_seconds()
        self._relations()
        text = "\n\n".join(self.lines)
        timexes = list(self.timexes.values())
        return Document(text, timexes, self.events, [], self.links, self.sentences, None, self.id)

    def _label(self, entity: Term) -> str | None:
        """Its own name, or that of the thing whose time it is. English first."""
        for subject in (entity, *self.graph.subjects(TIME.hasTime, entity)):
            for predicate in _LABELS:
                labels = [it for it in self.graph.objects(subject, predicate) if str(it).strip()]
                if labels:
                    best = min(
                        labels, key=lambda it: (getattr(it, "language", None) or "en")[:2] != "en"
                    )
                    return " ".join(str(best).split())
        return None

    def _event(self, entity: Term) -> None:
        named = next(iter(self.graph.subjects(TIME.hasTime, entity)), entity)
        local = re.split("[/#:]", named.rstrip("/#"))[-1]
        label = self._label(entity) or _WORD_BREAK.sub(" ", local).strip() or str(entity)
        if not self.graph.objects(entity, RDFS.label):
            self.added.append((entity, RDFS.label, string(label)))
        if entity not in self.instants:
            self.added.append((entity, RDF.type, TIME.ProperInterval))
        start = self.sentences[-1][1] + 2 if self.sentences else 0
        end = start + len(label)
        self.lines.append(label)
        self.sentences.append((start, end))
        head = (_PARTICLE.split(label)[0].split() or [label])[-1].lower()
        id = f"<{entity}>"
        self.events.append(
            Event(
                id,
                f"e{len(self.events) + 1}",
                start,
                end,
                label,
                pos="NOUN",
                lemma=head,
                phrase=label,
                factuality="happened",
            )
        )
        for date in dates_of(self.graph, entity):
            self._link(id, "STARTS_IN", self._date(date.time, date.tick), STRICT)
            self._note_fraction(entity, date.exact)
        if time := date_described(self.graph, entity):
            self._link(id, "SIMULTANEOUS", self._date(time), STRICT)
        for length in lengths_of(self.graph, entity) if entity not in self.instants else ():
            self._link(id, "DURING", self._timex(f"t{len(self.timexes) + 1}", length), LENGTH)

    def _boundary(self, entity: Term) -> None:
        dates = sorted(dates_of(self.graph, entity), key=lambda date: date.time.unit)
        finest = dates[0] if dates else None
        for other in dates[1:]:
            if finest and finest.written.within(other.written.unit) != other.written:
                raise InputError(f"<{entity}> has two dates: {finest.written} and {other.written}")
        id = self._timex(f"<{entity}>", str(finest.time) if finest else "XXXX", self._label(entity))
        if finest and finest.tick is not None:
            self.exact[id] = finest.tick
            self._note_fraction(entity, finest.exact)

    def _timex(self, id: str, value: str, text: str | None = None) -> str:
        kind = "DURATION" if value[0] == "P" else "TIME" if "T" in value else "DATE"
        self.timexes[id] = Timex(id, 0, 0, text or value, kind, value)
        return id

    def _date(self, time: CalendarTime, tick: int | None = None) -> str:
        id = self._timex(f"t{len(self.timexes) + 1}", str(time))
        if tick is not None:
            self.exact[id] = tick
        return id

    def _note_fraction(self, entity: Term, exact: tuple[int, object] | None) -> None:
        if exact and exact[1]:
            self.fractions.append((*exact, entity))

    def _order_within_seconds(self) -> None:
        """Bounds count whole seconds, so instants within one second are ordered by links."""
        ordered = sorted(self.fractions)
        for (second, part, a), (following, later, b) in zip(ordered, ordered[1:], strict=False):
            if second == following:
                self._link(f"<{a}>", "BEFORE" if part != later else "STARTS_WITH", f"<{b}>", STRICT)

    def _relations(self) -> None:
        """A link for each stated triple, by the most exact relation that it entails."""
        ranks = {predicate: rank for rank, predicate in enumerate(_RELATIONS)}
        found = []
        for triple in self.stated.triples:
            entailed = [it for it in self.schema.consequences(triple) if it[1] in _RELATIONS]
            if entailed:
                found.append(min(entailed, key=lambda it: (it != triple, ranks[it[1]])))
        # An interval's own ends come first: where claims clash, the later one is set aside.
        for triple in sorted(dict.fromkeys(found), key=lambda it: it[1] not in ENDS):
            subject, predicate, object = triple
            if isinstance(object, Literal):
                raise InputError(f"<{subject}> <{predicate}> needs a resource, not {str(object)!r}")
            name, origin = _RELATIONS[predicate]
            self.claims[self._link(self._id(subject), name, self._id(object), origin)] = triple

    def _id(self, term: Term) -> str:
        unit = unit_named(term)
        if unit is None:
            return f"<{term}>"
        time = CalendarTime.parse(unit.value)
        if time is None:
            raise InputError(f"cal:{unit.value} is a run of units: give it a beginning and an end")
        return self._date(time)

    def _link(self, source: str, name: str, target: str, origin: str) -> str:
        timeml = RELATIONS[name].timeml or name
        sense = None if timeml == name else name
        id = f"l{len(self.links) + 1}"
        self.links.append(Link(id, "TLINK", timeml, source, target, sense=sense, origin=origin))
        return id
