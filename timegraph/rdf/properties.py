"""The triples of one predicate, and ways to combine them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Protocol

from timegraph.rdf.terms import Term

Pair = tuple[Term, Term]


class Property(Protocol):
    """The triples of one predicate. No method gives anything twice."""

    def objects(self, subject: Term) -> Iterable[Term]: ...
    def subjects(self, object: Term) -> Iterable[Term]: ...
    def pairs(self) -> Iterable[Pair]: ...
    def holds(self, subject: Term, object: Term) -> bool: ...


def matches(source: Property, subject: Term | None, object: Term | None) -> Iterable[Pair]:
    if subject is not None and object is not None:
        return [(subject, object)] if source.holds(subject, object) else []
    if subject is not None:
        return ((subject, found) for found in source.objects(subject))
    if object is not None:
        return ((found, object) for found in source.subjects(object))
    return source.pairs()


class Indexed:
    def __init__(self, forward: dict[Term, list[Term]], backward: dict[Term, list[Term]]) -> None:
        self._forward, self._backward = forward, backward

    def objects(self, subject: Term) -> Iterable[Term]:
        return self._forward.get(subject, ())

    def subjects(self, object: Term) -> Iterable[Term]:
        return self._backward.get(object, ())

    def pairs(self) -> Iterable[Pair]:
        return ((subject, object) for subject, found in self._forward.items() for object in found)

    def holds(self, subject: Term, object: Term) -> bool:
        return object in self._forward.get(subject, ())


class Inverse:
    def __init__(self, source: Property) -> None:
        self._source = source

    def objects(self, subject: Term) -> Iterable[Term]:
        return self._source.subjects(subject)

    def subjects(self, object: Term) -> Iterable[Term]:
        return self._source.objects(object)

    def pairs(self) -> Iterable[Pair]:
        return ((object, subject) for subject, object in self._source.pairs())

    def holds(self, subject: Term, object: Term) -> bool:
        return self._source.holds(object, subject)


class Merged:
    """A later source gives only what no earlier one has given."""

    def __init__(self, sources: list[Property]) -> None:
        self._sources = [(source, sources[:number]) for number, source in enumerate(sources)]

    def objects(self, subject: Term) -> Iterator[Term]:
        for source, earlier in self._sources:
            for object in source.objects(subject):
                if not earlier or not any(it.holds(subject, object) for it in earlier):
                    yield object

    def subjects(self, object: Term) -> Iterator[Term]:
        for source, earlier in self._sources:
            for subject in source.subjects(object):
                if not earlier or not any(it.holds(subject, object) for it in earlier):
                    yield subject

    def pairs(self) -> Iterator[Pair]:
        for source, earlier in self._sources:
            for pair in source.pairs():
                if not earlier or not any(it.holds(*pair) for it in earlier):
                    yield pair

    def holds(self, subject: Term, object: Term) -> bool:
        return any(source.holds(subject, object) for source, _ in self._sources)
