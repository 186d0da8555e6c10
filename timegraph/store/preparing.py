"""From a document to its rows. It needs no store, so the workers of an ingest can do it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from timegraph.errors import InputError
from timegraph.mapper import map_document
from timegraph.reasoner import Reasoning, reason
from timegraph.store.corrections import Correction, corrected
from timegraph.store.encoding import encode, encode_reasoning
from timegraph.store.facts import map_facts
from timegraph.store.names import own_iri
from timegraph.store.passages import passages
from timegraph.store.records import BOUNDARY, INSTANT, INTERVAL, Facts, Prepared
from timegraph.store.text import is_storable, storable
from timegraph.vocabulary.document import Document, Event

_FARTHEST = 1 << 60  # a tick beyond this is no bound, or one billions of years away


def prepare(
    id: str,
    document: Document,
    corrections: Iterable[Correction] | None = None,
    digest: str = "",
    facts: Facts | None = None,
) -> Prepared:
    """Map, reason and encode. Without `corrections`, those stored under this id are kept."""
    if not isinstance(id, str) or not id or not is_storable(id):
        raise InputError(f"bad document id {id!r}: give a string of valid Unicode, not empty")
    for name in document.by_id:
        if not is_storable(name) or (own_iri(name) is not None and not facts):
            raise InputError(f"bad id {name!r} for an event or time")
    given = tuple(corrections or ())
    final = corrected(document, given)
    reasoning = reason_about(final, facts)
    return Prepared(
        id,
        digest,
        encode(document, given, facts),
        encode_reasoning(reasoning),
        corrections is None,
        facts is not None,
        len(reasoning.conflicts),
        list(_rows(final, reasoning, set(facts.instants if facts else ()))),
        passages(document),
    )


def reason_about(document: Document, facts: Facts | None) -> Reasoning:
    return reason(map_facts(document, facts) if facts else map_document(document))


def _rows(
    document: Document, reasoning: Reasoning, instants: set[str]
) -> Iterator[tuple[Any, ...]]:
    """The fields of each `EventRow`, after the first."""
    for id, thing in document.by_id.items():
        if isinstance(thing, Event):
            shape, lemma, phrase = (
                INSTANT if id in instants else INTERVAL,
                thing.lemma,
                thing.phrase,
            )
        elif id in instants:
            shape, lemma, phrase = BOUNDARY, "", ""
        else:
            continue
        number = reasoning.index[id]
        start = 2 * number
        a, b = reasoning.ticks(start)
        c, d = reasoning.ticks(start + (shape == INTERVAL))
        yield (
            id,
            thing.start,
            thing.end,
            storable(thing.text),
            storable(lemma or thing.text.lower()),
            storable(phrase or thing.text),
            reasoning.tables.factuality[number],
            *[tick >> 1 if abs(tick) < _FARTHEST else None for tick in (a, b + 1, c, d + 1)],
            *reasoning.written_values(id),
            shape,
            a & 1 | (b & 1) << 1 | (c & 1) << 2 | (d & 1) << 3,
        )
