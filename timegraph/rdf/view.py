"""One state of a store, seen as nodes. It lasts until the next write, so it can keep indexes."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

from rdflib import URIRef

from timegraph.rdf.nodes import SIDES, UNIT_CLASSES, EventNode, Node, Thing, UnitNode, calendar_unit
from timegraph.rdf.parts import PARTS, parts
from timegraph.rdf.stored import event_nodes, facts_of, in_order, unit_named
from timegraph.rdf.terms import CAL, Term, Triple, iri
from timegraph.store import Store
from timegraph.store.names import segments
from timegraph.store.store import CACHED_ENTRIES, HAPPENED
from timegraph.vocabulary.calendar import DAY_SECONDS, CalendarTime

CACHED_EVENTS = 200_000
_RECENT_NODES = 2000
_RECENT_ENTRIES = 16
_FEW, _PAGE = 16, 256
# Users' own intervals are all in `View.facts`.
_FROM_TEXTS = "document NOT IN (SELECT key FROM documents WHERE facts)"


class FactsIndex:
    """Users' own facts, which are few beside the events of texts, and are held in memory."""

    def __init__(self) -> None:
        self.forward: dict[Term, dict[Term, list[Term]]] = {}  # by predicate, then subject
        self.backward: dict[Term, dict[Term, list[Term]]] = {}
        self.things: dict[Term, list[Thing]] = defaultdict(list)  # two documents may share an IRI
        self.by_document: dict[str, list[Thing]] = {}
        self.units: set[UnitNode] = set()

    def add(self, triples: Iterable[Triple]) -> None:
        for subject, predicate, object in triples:
            self.forward.setdefault(predicate, {}).setdefault(subject, []).append(object)
            self.backward.setdefault(predicate, {}).setdefault(object, []).append(subject)
            self.units.update(filter(None, map(unit_named, (subject, object))))


class View:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.indexes: dict[Term, dict[Term, list[Term]]] = {}  # subjects by predicate and object
        self.document_indexes: dict[tuple[Term, str], dict[Term, list[Node]]] = {}
        self._by_key: dict[int, EventNode] = {}
        self._by_iri: dict[Term, Node] = {}
        self._recent: dict[Term, Node] = {}  # nodes other than events
        self._by_document: dict[str, dict[str, EventNode]] = {}
        # Within one state, the store need not be asked whether a document has changed.
        self._load = lru_cache(_RECENT_ENTRIES)(store.load)
        self.reasoning = lru_cache(CACHED_ENTRIES)(store.reasoning)
        self._fact_ids = set(store.ids_of_facts())

    @cached_property
    def facts(self) -> FactsIndex:
        index = FactsIndex()
        triples: dict[Triple, None] = {}
        for doc in sorted(self._fact_ids):
            entry = self.store.load(doc)
            stated, things = facts_of(entry, event_nodes(self.store, entry))
            triples.update(dict.fromkeys(stated))
            index.by_document[doc] = things
            for thing in things:
                index.things[thing.iri].append(thing)
        index.add(triples)
        return index

    def text_ids(self, with_conflicts: bool = False) -> list[str]:
        ids = self.store.ids_with_conflicts() if with_conflicts else self.store.ids()
        return [id for id in ids if id not in self._fact_ids]

    def is_text(self, doc: str) -> bool:
        return doc not in self._fact_ids and (bool(self._by_document.get(doc)) or doc in self.store)

    def node(self, term: Term) -> Node | None:
        """What an IRI of ours names, if anything. Users' facts are not among these."""
        found = self._by_iri.get(term) or self._recent.get(term)
        if found is None and isinstance(term, URIRef) and (found := self._look_up(term)):
            if len(self._recent) > _RECENT_NODES:
                self._recent = {}
            self._recent[term] = found
        return found

    def _look_up(self, term: URIRef) -> Node | None:
        name, _, last = term.rpartition("/")
        if last in SIDES and isinstance(owner := self.node(iri(name)), Thing):
            return None if owner.is_boundary else owner.point(SIDES.index(last))
        if str.startswith(term, CAL.base):
            return unit_named(term)
        names = segments(str(term))
        doc, kind, id = (*names, "", "", "")[:3]
        if len(names) != (3 if kind else 1) or not self.is_text(doc):
            return None
        if kind == "event":
            self.events_of(doc)
            return self._by_iri.get(term)
        return parts(kind, self.store.load(doc)).get(id) if kind in PARTS else None

    def events(self, condition: str = "1", values: Sequence[Any] = ()) -> Iterator[EventNode]:
        """The events of texts that meet an SQL condition. Rows are read a page at a time."""
        if self._fact_ids:
            condition = f"{condition} AND {_FROM_TEXTS}"
        query = f"SELECT key FROM events WHERE {condition}"
        # An EXISTS needs one row, and must not pay for finding them all.
        few = sorted(key for (key,) in self.select(f"{query} LIMIT {_FEW}", values))
        yield from self._page(few)
        if len(few) < _FEW:
            return
        every = self.select(f"SELECT json_group_array(key) FROM ({query})", values)[0][0]
        keys = sorted(set(json.loads(every)).difference(few))
        for first in range(0, len(keys), _PAGE):
            yield from self._page(keys[first : first + _PAGE])

    def events_of(self, doc: str) -> dict[str, EventNode]:
        """By their ids."""
        found = self._by_document.get(doc)
        if found is None:
            condition = "document = (SELECT key FROM documents WHERE id = ?)"
            found = {node.id: node for node in self.events(condition, [doc])}
            self._by_document[doc] = found
            self._by_iri.update((node.iri, node) for node in found.values())
        return found

    def _page(self, keys: list[int]) -> list[EventNode]:
        if len(self._by_key) > CACHED_EVENTS:
            self._by_key, self._by_iri, self._by_document = {}, {}, {}
        known = self._by_key
        if missing := [key for key in keys if key not in known]:
            condition = "events.key IN (SELECT value FROM json_each(?)) ORDER BY events.key"
            rows = self.store.events_where(condition, [json.dumps(missing)])
            for key, row in zip(missing, rows, strict=True):
                node = known[key] = EventNode(self._load, row)
                self._by_iri[node.iri] = node
        return [known[key] for key in keys]

    def select(self, query: str, values: Sequence[Any] = ()) -> list[Any]:
        with self.store.reading() as connection:
            return connection.execute(query, values).fetchall()

    @cached_property
    def size(self) -> int:
        return int(self.select("SELECT count(*) FROM events")[0][0])

    @cached_property
    def calendar(self) -> list[UnitNode]:
        """The units that a variable ranges over: each that dates an event or holds one."""
        dates = self.select('SELECT DISTINCT begins, ends, "when" FROM events')
        units = {unit for row in dates for value in row if value and (unit := calendar_unit(value))}
        spans = {(unit.ticks[0] >> 1, (unit.ticks[3] >> 1) - 1) for unit in units}
        day = f"(({{0}}) - (({{0}}) % {DAY_SECONDS} + {DAY_SECONDS}) % {DAY_SECONDS})"
        spans.update(
            self.select(
                f"""SELECT DISTINCT {day.format("start_earliest")}, {day.format("end_latest - 1")}
                    FROM events WHERE start_earliest <= end_latest AND {HAPPENED}"""
            )
        )
        for first, last in spans:
            for size in UNIT_CLASSES:
                time = CalendarTime.at(first, size)
                if time == CalendarTime.at(last, size) and (unit := calendar_unit(str(time))):
                    units.add(unit)
        return in_order(units | self.facts.units)
