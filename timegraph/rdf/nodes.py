"""The resources of the graph. Each class lists its properties once, for queries and exports."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, ClassVar

from rdflib import URIRef

from timegraph.mapper.network import UNBOUNDED, UNREAL, Tick
from timegraph.rdf.dates import date_literal
from timegraph.rdf.terms import (
    CAL,
    RDF,
    RDFS,
    TG,
    TIME,
    Term,
    Triple,
    decimal,
    integer,
    iri,
    string,
)
from timegraph.store import Entry, EventRow
from timegraph.store.names import document_iri, own_iri, part_iri
from timegraph.store.records import BOUNDARY, INTERVAL
from timegraph.vocabulary.calendar import CalendarTime, Unit
from timegraph.vocabulary.document import Event, Timex

Getter = Callable[[Any], Sequence[Term]]
Ticks = tuple[Tick, Tick, Tick, Tick]  # least and greatest start, least and greatest end
NOWHERE: Ticks = (-UNBOUNDED, UNBOUNDED, -UNBOUNDED, UNBOUNDED)
SIDES = ("start", "end")
UNIT_CLASSES = {Unit.YEAR: TG.Year, Unit.MONTH: TG.Month, Unit.DAY: TG.Day}


class Node:
    __slots__ = ("iri",)
    iri: URIRef
    CLASSES: ClassVar[tuple[Term, ...]]  # all that one of these may be
    PROPERTIES: ClassVar[dict[Term, Getter]]

    def triples(self) -> Iterator[Triple]:
        for predicate, getter in self.PROPERTIES.items():
            for object in getter(self):
                yield self.iri, predicate, object


class Thing(Node):
    """A node with a place in time, so that the inferred properties can relate it."""

    __slots__ = ()
    doc: str | None = None
    id: str = ""  # in the reasoning of its document
    sides: tuple[int, int] = (0, 1)  # which points of that interval are its start and end
    ticks: Ticks = NOWHERE
    real: bool = True
    is_boundary: bool = False

    def points(self) -> list[PointNode]:
        return [self.point(0), self.point(1)]

    def point(self, side: int) -> PointNode:
        raise NotImplementedError


def words(text: str | None) -> Sequence[Term]:
    return (string(text),) if text else ()


def _units(*values: str | None) -> list[Term]:
    return [unit.iri for value in values if value and (unit := calendar_unit(value))]


class UnitNode(Thing):
    """A unit of the calendar, or a run of them from one to another: `1981--1989`."""

    __slots__ = ("value", "unit", "ticks")

    def __init__(self, value: str, unit: Unit | None, start: int, end: int) -> None:
        self.iri, self.value, self.unit = iri(CAL.base + value), value, unit
        self.ticks = (2 * start, 2 * start, 2 * end, 2 * end)

    def point(self, side: int) -> PointNode:
        return PointNode(iri(f"{self.iri}/{SIDES[side]}"), self, side)

    def classes(self) -> list[Term]:
        exact = [UNIT_CLASSES[self.unit]] if self.unit in UNIT_CLASSES else []
        return [*exact, TG.CalendarUnit, TIME.ProperInterval]

    CLASSES = (*UNIT_CLASSES.values(), TG.CalendarUnit, TIME.ProperInterval)
    PROPERTIES = {
        RDF.type: classes,
        TG.value: lambda node: (string(node.value),),
        TIME.hasBeginning: lambda node: (node.point(0).iri,),
        TIME.hasEnd: lambda node: (node.point(1).iri,),
    }


@lru_cache(maxsize=1 << 15)
def calendar_unit(value: str) -> UnitNode | None:
    """Any unit exists, under the one spelling that TIMEX3 gives it."""
    first, dashes, last = value.partition("--")
    spans = []
    for text in (first, last if dashes else first):
        time = CalendarTime.parse(text)
        if time is None or str(time) != text or not (span := time.span()):
            return None
        spans.append(span)
    start, end = spans[0][0], spans[1][1]
    return (
        UnitNode(value, time.unit if time and not dashes else None, start, end)
        if start < end
        else None
    )


def _dated(column: int) -> Getter:
    return lambda node: _units(node.row[column]) if node.real else ()


def _planned_for(node: EventNode) -> Sequence[Term]:
    row = node.row
    return _units(row.when, row.begins, row.ends)[:1] if row.factuality == "planned" else ()


def _event_field(name: str) -> Getter:
    return lambda node: words(getattr(node.event(), name))


def _reported_by(node: EventNode) -> Sequence[Term]:
    doc, reporter = node.doc, node.entry().reasoning.placements[node.id].reporter
    return (iri(part_iri(node.row.doc, "event", reporter)),) if doc and reporter else ()


def sentence_at(entry: Entry, offset: int) -> Sequence[Term]:
    document = entry.document
    if not document.sentences:
        return ()
    start, end = document.sentence_around(offset)
    return words(document.text[start:end])


class EventNode(Thing):
    __slots__ = ("load", "row", "doc", "id", "real", "sides", "is_boundary", "ticks")

    def __init__(self, load: Callable[[str], Entry], row: EventRow) -> None:
        self.iri, self.load, self.row = iri(row.iri), load, row
        self.doc, self.id, self.real = row.doc, row.id, row.factuality not in UNREAL
        self.sides = (0, 1) if row.shape == INTERVAL else (0, 0)
        self.is_boundary = row.shape == BOUNDARY
        self.ticks = row.ticks if self.real else NOWHERE

    def entry(self) -> Entry:
        return self.load(self.row.doc)

    def event(self) -> Event | Timex:
        return self.entry().document.by_id[self.id]

    def point_iri(self, side: int) -> URIRef:
        if self.id[:1] == "<":
            return iri(f"{part_iri(self.row.doc, 'event', self.id)}/{SIDES[side]}")
        return iri(f"{self.iri}/{SIDES[side]}")

    def point(self, side: int) -> PointNode:
        return PointNode(self.point_iri(side), self, side)

    CLASSES = (TG.Event, TIME.ProperInterval)
    PROPERTIES = {
        RDF.type: lambda node: node.CLASSES,
        RDFS.label: lambda node: (string(node.row.text),),
        TG.phrase: lambda node: (string(node.row.phrase),),
        TG.lemma: lambda node: (string(node.row.lemma),),
        TG.document: lambda node: (string(node.doc),),
        TG.source: lambda node: (iri(document_iri(node.doc)),),
        TG.startOffset: lambda node: (integer(node.row.start),),
        TG.endOffset: lambda node: (integer(node.row.end),),
        TG.factuality: lambda node: (string(node.row.factuality),),
        TIME.hasBeginning: lambda node: (node.point_iri(0),),
        TIME.hasEnd: lambda node: (node.point_iri(1),),
        TG.begins: _dated(EventRow._fields.index("begins")),
        TG.ends: _dated(EventRow._fields.index("ends")),
        TG.when: _dated(EventRow._fields.index("when")),
        TG.length: lambda node: words(node.row.length) if node.real else (),
        TG.plannedFor: _planned_for,
        # The rest is not in the row, and costs the loading of a document.
        TG.confidence: lambda node: (decimal(node.event().confidence),),
        TG.sentence: lambda node: sentence_at(node.entry(), node.row.start),
        TG.reportedBy: _reported_by,
        TG.eventClass: _event_field("event_class"),
        TG.agent: _event_field("agent"),
        TG.patient: _event_field("patient"),
    }


def _bound(index: int) -> Getter:
    def get(node: PointNode) -> Sequence[Term]:
        tick = node.ticks[index]
        return () if abs(tick) == UNBOUNDED else (date_literal((tick + index) >> 1),)

    return get


def _position(unit: Unit) -> Getter:
    """The unit that a point is proved to lie in. An end is in the last unit that it touches."""

    def get(node: PointNode) -> Sequence[Term]:
        low, high = node.ticks[:2]
        if low == -UNBOUNDED or high == UNBOUNDED:
            return ()
        is_end = node.sides[0]
        first = date_literal((low - is_end) >> 1, unit)
        return (first,) if str(first) == str(date_literal((high - is_end) >> 1, unit)) else ()

    return get


class PointNode(Thing):
    """Where an event or a unit of the calendar starts or ends."""

    __slots__ = ("owner", "doc", "id", "real", "sides", "ticks")
    is_boundary = True

    def __init__(self, name: URIRef, owner: Thing, side: int) -> None:
        self.iri, self.owner, self.sides = name, owner, (side, side)
        self.doc, self.id, self.real = owner.doc, owner.id, owner.real
        self.ticks = owner.ticks[2 * side : 2 * side + 2] * 2  # type: ignore[assignment]

    def later(self) -> Sequence[Term]:
        if not isinstance(self.owner, EventNode) or not self.real:
            return ()
        entry = self.owner.entry()
        return later_points(entry, 2 * entry.reasoning.index[self.id] + self.sides[0])

    CLASSES = (TIME.Instant,)
    PROPERTIES = {
        RDF.type: lambda node: node.CLASSES,
        TG.earliest: _bound(0),
        TG.latest: _bound(1),
        TIME.inXSDDate: _position(Unit.DAY),
        TIME.inXSDgYearMonth: _position(Unit.MONTH),
        TIME.inXSDgYear: _position(Unit.YEAR),
        TG.noLaterThan: later,
    }


def row_id(entry: Entry, point: int) -> str | None:
    """The id of the event, or the user's instant, that a point belongs to."""
    id = entry.reasoning.tables.ids[point >> 1]
    return id if id and (isinstance(entry.document.by_id[id], Event) or own_iri(id)) else None


def _point_iri(entry: Entry, point: int) -> URIRef:
    if id := row_id(entry, point):
        return iri(f"{part_iri(entry.id, 'event', id)}/{SIDES[point & 1]}")
    return iri(part_iri(entry.id, "point", str(point)))


def later_points(entry: Entry, point: int) -> list[Term]:
    """The points that come straight after this one, among things that happened."""
    status = entry.reasoning.tables.factuality
    points = dict.fromkeys(edge[0] for edge in entry.reasoning.paths.edges[point])
    return [_point_iri(entry, later) for later in points if status[later >> 1] not in UNREAL]
