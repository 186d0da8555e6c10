"""Triple patterns over a view: stored, inferred and entailed triples alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain

from rdflib import Literal

from timegraph.errors import QueryError
from timegraph.rdf.entailment import Directed, schema
from timegraph.rdf.inferred import RULES, Relations, Rule
from timegraph.rdf.nodes import EventNode, Getter, Node, PointNode, UnitNode, calendar_unit
from timegraph.rdf.parts import KINDS, WITHIN_A_DOCUMENT, ConflictNode, Part, parts
from timegraph.rdf.properties import Indexed, Inverse, Merged, Pair, Property, matches
from timegraph.rdf.stored import ENDS, in_order, unit_named
from timegraph.rdf.terms import CAL, RDF, RDFS, TG, Term, Triple
from timegraph.rdf.view import View
from timegraph.store.names import segments

MAX_EVENTS_FOR_ALL_TRIPLES = 500
STORED: dict[Term, dict[type[Node], Getter]] = {
    name: {kind: kind.PROPERTIES[name] for kind in KINDS if name in kind.PROPERTIES}
    for each in KINDS
    for name in each.PROPERTIES
}
_CLASSES = frozenset(name for kind in KINDS for name in kind.CLASSES)
# SQL that finds the events which may have an object, by predicate.
_SIEVES: dict[Term, str] = {
    RDFS.label: "text = ?1",
    TG.lemma: "lemma = ?1",
    TG.phrase: "phrase = ?1",
    TG.factuality: "factuality = ?1",
    TG.length: "length = ?1",
    TG.begins: "begins = ?1",
    TG.ends: "ends = ?1",
    TG.when: '"when" = ?1',
    TG.plannedFor: "factuality = 'planned' AND ?1 IN (begins, ends, \"when\")",
}
_SCANS_BEFORE_INDEX = 8
_DOCUMENT_INDEXES = 64


class Patterns:
    """What one query sees. Its variables range over the units that it has `named` too."""

    def __init__(
        self, view: View, named: Iterable[Term] = (), check: Callable[[], None] = lambda: None
    ) -> None:
        self.view = view
        self.check = check
        self._named = list(filter(None, map(unit_named, named)))
        self.relations = Relations(view, lambda: self.calendar, check)
        self._properties: dict[Term, Property] = {}

    @cached_property
    def calendar(self) -> Sequence[UnitNode]:
        known = self.view.calendar
        return in_order([*known, *self._named]) if self._named else known

    def property(self, predicate: Term) -> Property:
        found = self._properties.get(predicate)
        if found is None:
            found = self._properties[predicate] = self._property(predicate)
        return found

    def _property(self, predicate: Term) -> Property:
        sources: list[Property] = []
        if predicate == RDF.type:
            sources.append(_Types(self))
        elif predicate in RULES or predicate in STORED:
            sources.append(self._native(predicate))
        elif not str.startswith(predicate, TG.base):
            for native, inverted in _entailing().get(predicate, ()):
                source = self.property(native)
                sources.append(Inverse(source) if inverted else source)
        facts = self.view.facts
        if predicate in facts.forward or not sources:
            stated = Indexed(facts.forward.get(predicate, {}), facts.backward.get(predicate, {}))
            sources.append(stated)
        return sources[0] if len(sources) == 1 else Merged(sources)

    def _native(self, predicate: Term) -> Property:
        rule = RULES.get(predicate)
        return _Inferred(self.relations, rule) if rule else _Stored(self, predicate)

    def predicates(self, is_open: bool = False) -> Iterator[Term]:
        """All of them, the inferred last. `is_open` says that neither end has a value."""
        every = dict.fromkeys([*STORED, *self.view.facts.forward, *_entailing(), *RULES])
        yield from (predicate for predicate in every if not is_inferred(predicate))
        if is_open and self.view.size > MAX_EVENTS_FOR_ALL_TRIPLES:
            raise QueryError(
                f"a pattern with no fixed term would relate all pairs of {self.view.size:,} events;"
                " name a predicate, add a LIMIT, or export the stored triples"
            )
        yield from filter(is_inferred, every)

    def triples(
        self, subject: Term | None, predicate: Term | None, object: Term | None
    ) -> Iterator[Triple]:
        is_open = subject is None and object is None
        for name in self.predicates(is_open) if predicate is None else [predicate]:
            yield from ((s, name, o) for s, o in matches(self.property(name), subject, object))

    def description(self, subject: Term) -> Iterator[Triple]:
        """The stored triples of a resource, and of the points where it starts and ends."""
        own = list(self._stored_about(subject))
        yield from own
        for _, predicate, object in own:
            yield from self._stored_about(object) if predicate in ENDS else ()

    def _stored_about(self, subject: Term) -> Iterator[Triple]:
        if node := self.view.node(subject):
            yield from node.triples()
        for predicate, objects in self.view.facts.forward.items():
            yield from ((subject, predicate, object) for object in objects.get(subject, ()))

    def nodes(self, kind: type[Node], doc: str | None = None) -> Iterator[Node]:
        """All the nodes of a kind, or those of one document."""
        view = self.view
        if kind is UnitNode:
            yield from self.calendar if doc is None else ()
        elif kind is EventNode:
            yield from view.events() if doc is None else view.events_of(doc).values()
        elif kind is PointNode:
            for owner in chain(self.nodes(EventNode, doc), self.nodes(UnitNode, doc)):
                yield from owner.points()  # type: ignore[attr-defined]
        elif issubclass(kind, Part):
            for id in view.text_ids(kind is ConflictNode) if doc is None else [doc]:
                self.check()
                yield from parts(kind.KIND, view.store.load(id)).values()


@cache
def _entailing() -> dict[Term, list[Directed]]:
    """For each property that only the ontology gives us, those of ours that entail it."""
    natives = [*STORED, *RULES]
    found: dict[Term, list[Directed]] = {}
    for native in natives:
        for name, inverted in schema().entailed_by(native):
            if name not in natives:
                found.setdefault(name, []).append((native, inverted))
    return found


def is_inferred(predicate: Term) -> bool:
    if predicate in RULES or predicate in STORED or str.startswith(predicate, TG.base):
        return predicate in RULES
    return any(native in RULES for native, _ in _entailing().get(predicate, ()))


class _Stored:
    def __init__(self, patterns: Patterns, predicate: Term) -> None:
        self._patterns, self._predicate, self._view = patterns, predicate, patterns.view
        self._getters = STORED[predicate]
        self._scans = 0

    def objects(self, subject: Term) -> Sequence[Term]:
        node = self._view.node(subject)
        getter = self._getters.get(type(node))  # type: ignore[arg-type]
        return getter(node) if getter else ()

    def holds(self, subject: Term, object: Term) -> bool:
        return object in self.objects(subject)

    def pairs(self) -> Iterator[Pair]:
        return self._pairs(self._getters)

    def _pairs(self, kinds: Iterable[type[Node]]) -> Iterator[Pair]:
        check = self._patterns.check
        for kind in kinds:
            getter = self._getters[kind]
            for node in self._patterns.nodes(kind):
                check()
                for object in getter(node):
                    yield node.iri, object

    def subjects(self, object: Term) -> Iterable[Term]:
        nodes = self._candidates(object)
        if nodes is not None:
            getters = self._getters
            return (node.iri for node in nodes if object in getters[type(node)](node))
        index = self._view.indexes.get(self._predicate)
        if index is None:
            index = {}
            for subject, found in self._pairs(self._getters):
                if not str.startswith(subject, CAL.base):
                    index.setdefault(found, []).append(subject)
            self._view.indexes[self._predicate] = index
        if PointNode not in self._getters:
            return index.get(object, ())
        # Each query may name units of its own, so those are not in the index.
        points = [point for unit in self._patterns.calendar for point in unit.points()]
        getter = self._getters[PointNode]
        return [*index.get(object, ()), *(point.iri for point in points if object in getter(point))]

    def _candidates(self, object: Term) -> Iterable[Node] | None:
        """A few nodes among which are all that have this object. None if an index is needed."""
        predicate, view = self._predicate, self._view
        if predicate in ENDS:
            point = view.node(object)
            return [point.owner] if isinstance(point, PointNode) else []
        if predicate == TG.value:
            return filter(None, [calendar_unit(str(object))])
        if predicate in _SIEVES and predicate not in view.indexes:
            self._scans += predicate != TG.lemma  # which SQLite has an index for
            if self._scans <= _SCANS_BEFORE_INDEX:
                unit = unit_named(object)
                return view.events(_SIEVES[predicate], [unit.value if unit else str(object)])
        if predicate in (TG.document, TG.id):
            doc = str(object)
        elif predicate in WITHIN_A_DOCUMENT:
            doc = next(iter(segments(str(object))), "")
            if predicate != TG.source and not isinstance(object, Literal):
                return self._in_document_indexed(doc, object)
        else:
            return None
        return self._in_document(doc)

    def _in_document(self, doc: str) -> Iterable[Node]:
        if not self._view.is_text(doc):
            return []
        return chain.from_iterable(self._patterns.nodes(kind, doc) for kind in self._getters)

    def _in_document_indexed(self, doc: str, object: Term) -> Iterable[Node]:
        """Following a long document's links backwards must not read all of them at each step."""
        indexes, key = self._view.document_indexes, (self._predicate, doc)
        index = indexes.get(key)
        if index is None:
            index = {}
            for node in self._in_document(doc):
                for found in self._getters[type(node)](node):
                    index.setdefault(found, []).append(node)
            if len(indexes) >= _DOCUMENT_INDEXES:
                indexes.clear()
            indexes[key] = index
        return index.get(object, [])


class _Types:
    """`rdf:type`. The ontology is consulted only for a class that no node states outright."""

    def __init__(self, patterns: Patterns) -> None:
        self._patterns = patterns

    def objects(self, subject: Term) -> Sequence[Term]:
        node = self._patterns.view.node(subject)
        return _with_superclasses(tuple(_stated_classes(node))) if node else ()

    def holds(self, subject: Term, object: Term) -> bool:
        if object not in _CLASSES:
            return object in self.objects(subject)
        node = self._patterns.view.node(subject)
        return node is not None and object in _stated_classes(node)

    def subjects(self, object: Term) -> Iterator[Term]:
        for kind in KINDS:
            wanted = {object}.intersection(kind.CLASSES)
            if object not in _CLASSES:
                wanted = {name for name in kind.CLASSES if object in schema().superclasses(name)}
            for node in self._patterns.nodes(kind) if wanted else ():
                if kind is not UnitNode or not wanted.isdisjoint(_stated_classes(node)):
                    yield node.iri

    def pairs(self) -> Iterator[Pair]:
        for kind in KINDS:
            for node in self._patterns.nodes(kind) if kind.CLASSES else ():
                for name in _with_superclasses(tuple(_stated_classes(node))):
                    yield node.iri, name


def _stated_classes(node: Node) -> Sequence[Term]:
    return node.classes() if isinstance(node, UnitNode) else node.CLASSES


@cache
def _with_superclasses(classes: tuple[Term, ...]) -> list[Term]:
    wider = sorted(name for each in classes for name in schema().superclasses(each))
    return list(dict.fromkeys([*classes, *wider]))


class _Inferred:
    def __init__(self, relations: Relations, rule: Rule) -> None:
        self._relations, self._rule = relations, rule

    def objects(self, subject: Term) -> Iterable[Term]:
        return self._relations.partners(self._rule, subject, 0)

    def subjects(self, object: Term) -> Iterable[Term]:
        return self._relations.partners(self._rule, object, 1)

    def pairs(self) -> Iterable[Pair]:
        return self._relations.pairs(self._rule)

    def holds(self, subject: Term, object: Term) -> bool:
        return self._relations.holds(self._rule, subject, object)
