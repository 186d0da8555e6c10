"""From a document to its rows. It needs no store, so the workers of an ingest can do it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from timegraph.errors import InputError
from timegraph.mapper import map_document
from timegraph.reasoner import Placement, Reasoning, reason
from timegraph.store.corrections import Correction, corrected
from timegraph.store.encoding import encode
from timegraph.store.passages import passages
from timegraph.store.records import Facts, Prepared
from timegraph.store.text import is_storable, storable
from timegraph.vocabulary.calendar import Moment
from timegraph.vocabulary.document import Document, Event

_MOMENT_LIMIT = 1 << 62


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
    given = tuple(corrections or ())
    final = corrected(document, given)
    reasoning = reason_about(final)
    instants = facts.instants if facts else frozenset()
    placements = reasoning.placements
    events = {event.id: event for event in final.events}.values()
    return Prepared(
        id,
        digest,
        encode(document, given, facts),
        reasoning.to_bytes(),
        corrections is None,
        facts is not None,
        len(reasoning.conflicts),
        [_event_row(event, placements[event.id], event.id in instants) for event in events],
        passages(document),
    )


def reason_about(document: Document) -> Reasoning:
    return reason(map_document(document))


def _event_row(event: Event, placement: Placement, instant: bool) -> tuple[Any, ...]:
    """The fields of an `EventRow`, after the first."""
    start, end = placement.start, placement.start if instant else placement.end
    dates = placement.begins, placement.ends, placement.when
    return (
        event.id,
        event.start,
        event.end,
        storable(event.text),
        storable(event.lemma or event.text.lower()),
        storable(event.phrase or event.text),
        placement.factuality,
        *map(_in_range, (start.earliest, start.latest, end.earliest, end.latest)),
        *[dated and str(dated.time) for dated in dates],
        placement.length and str(placement.length.duration),
        instant,
    )


def _in_range(moment: Moment | None) -> Moment | None:
    """A bound billions of years away does not fit SQLite's integers. No bound is still sound."""
    return moment if moment is not None and abs(moment) < _MOMENT_LIMIT else None
