"""The resources that are read from a loaded document: its times, links and conflicts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, ClassVar

from rdflib import URIRef

from timegraph.rdf.nodes import (
    EventNode,
    Getter,
    Node,
    PointNode,
    UnitNode,
    later_points,
    row_id,
    sentence_at,
    words,
)
from timegraph.rdf.terms import (
    RDF,
    TG,
    Term,
    decimal,
    integer,
    iri,
    string,
)
from timegraph.store import Entry
from timegraph.store.names import document_iri, own_iri, part_iri
from timegraph.vocabulary.document import Event, Link, Timex


class Part(Node):
    """A node that is read from a loaded document."""

    __slots__ = ("entry", "item")
    KIND: ClassVar[str]

    def __init__(self, entry: Entry, id: str, item: Any) -> None:
        self.iri, self.entry, self.item = iri(part_iri(entry.id, self.KIND, id)), entry, item

    @staticmethod
    def items(entry: Entry) -> dict[str, Any]:
        raise NotImplementedError

    def source(self) -> Sequence[Term]:
        return (iri(document_iri(self.entry.id)),)


@lru_cache(maxsize=64)
def parts(name: str, entry: Entry) -> dict[str, Part]:
    kind = PARTS[name]
    return {id: kind(entry, id, item) for id, item in kind.items(entry).items()}


def _field(name: str) -> Getter:
    return lambda node: words(getattr(node.item, name))


def _thing_iri(entry: Entry, id: str) -> URIRef:
    kind = "event" if isinstance(entry.document.by_id[id], Event) else "time"
    return iri(own_iri(id) or part_iri(entry.id, kind, id))


class DocumentNode(Part):
    __slots__ = ()
    KIND = ""

    def __init__(self, entry: Entry, id: str, item: Any) -> None:
        self.iri, self.entry, self.item = iri(document_iri(entry.id)), entry, item

    @staticmethod
    def items(entry: Entry) -> dict[str, Any]:
        return {"": entry.document}

    CLASSES = (TG.Document,)
    PROPERTIES = {
        RDF.type: lambda node: node.CLASSES,
        TG.id: lambda node: (string(node.entry.id),),
        TG.date: _field("date"),
    }


def _offset(name: str) -> Getter:
    return lambda node: (integer(getattr(node.item, name)),) * (node.item.start < node.item.end)


class TimeNode(Part):
    __slots__ = ()
    KIND = "time"

    @staticmethod
    def items(entry: Entry) -> dict[str, Any]:
        things = entry.document.by_id.items()
        return {id: it for id, it in things if isinstance(it, Timex) and not own_iri(id)}

    CLASSES = (TG.TimeExpression,)
    PROPERTIES = {
        RDF.type: lambda node: node.CLASSES,
        TG.source: Part.source,
        TG.text: _field("text"),
        TG.timexType: _field("type"),
        TG.timexValue: _field("value"),
        TG.startOffset: _offset("start"),
        TG.endOffset: _offset("end"),
    }


class WaypointNode(Part):
    """A point of a time expression, which an order between events may pass through."""

    __slots__ = ()
    KIND = "point"

    @staticmethod
    def items(entry: Entry) -> dict[str, Any]:
        edges = entry.reasoning.paths.edges
        return {
            str(point): point
            for start in range(0, len(edges), 2)
            if (edges[start][1:] or edges[start + 1]) and not row_id(entry, start)
            for point in (start, start + 1)
        }

    CLASSES = ()
    PROPERTIES = {TG.noLaterThan: lambda node: later_points(node.entry, node.item)}


class LinkNode(Part):
    __slots__ = ()
    KIND = "link"
    item: Link

    @staticmethod
    def items(entry: Entry) -> dict[str, Any]:
        known = entry.document.by_id
        return {
            it.id: it for it in entry.document.links if it.source in known and it.target in known
        }

    def sentence(self) -> Sequence[Term]:
        things = (self.entry.document.by_id[id] for id in (self.item.source, self.item.target))
        placed = next((thing for thing in things if thing.start < thing.end), None)
        return sentence_at(self.entry, placed.start) if placed else ()

    CLASSES = (TG.Link,)
    PROPERTIES = {
        RDF.type: lambda node: node.CLASSES,
        TG.source: Part.source,
        TG["from"]: lambda node: (_thing_iri(node.entry, node.item.source),),
        TG.to: lambda node: (_thing_iri(node.entry, node.item.target),),
        TG.linkType: _field("kind"),
        TG.relation: lambda node: (string(node.item.sense or node.item.relation),),
        TG.origin: _field("origin"),
        TG.confidence: lambda node: (decimal(node.item.confidence),),
        TG.sentence: sentence,
    }


def _claims(entry: Entry, ids: Iterable[str]) -> list[Term]:
    """A time expression stands for what it says of itself, such as its length."""
    known = entry.document.by_id
    names = dict.fromkeys(ids)
    return [
        _thing_iri(entry, id) if id in known else iri(part_iri(entry.id, "link", id))
        for id in names
    ]


class ConflictNode(Part):
    __slots__ = ()
    KIND = "conflict"

    @staticmethod
    def items(entry: Entry) -> dict[str, Any]:
        return {conflict.link: conflict for conflict in entry.reasoning.conflicts}

    CLASSES = (TG.Conflict,)
    PROPERTIES = {
        RDF.type: lambda node: node.CLASSES,
        TG.source: Part.source,
        TG.setAside: lambda node: _claims(node.entry, [node.item.link]),
        TG.cycle: lambda node: _claims(node.entry, node.item.cycle),
    }


PARTS = {kind.KIND: kind for kind in (DocumentNode, TimeNode, WaypointNode, LinkNode, ConflictNode)}
KINDS: tuple[type[Node], ...] = (EventNode, PointNode, UnitNode, *PARTS.values())
# The subject and object of these always belong to one document.
WITHIN_A_DOCUMENT = frozenset(
    (TG.source, TG["from"], TG.to, TG.reportedBy, TG.noLaterThan, TG.setAside, TG.cycle)
)
