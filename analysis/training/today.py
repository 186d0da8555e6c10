"""Examples of where an event lies from the day of writing, as our own rules leave it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

import numpy as np

from analysis.corpora.orderings import begin_and_end, event_times
from analysis.evaluation.awareness import PointGraph, names, triples
from analysis.evaluation.entities import aligned
from timegraph.analyser.events import EventSpan
from timegraph.analyser.learning.hashed import Codes, Indices
from timegraph.analyser.pairs.linking import ORIGIN
from timegraph.analyser.pairs.model import TODAY
from timegraph.analyser.pairs.table import table_of
from timegraph.analyser.pairs.today import time_links, today_codes
from timegraph.analyser.pipeline import draft_of, link_events, token_range
from timegraph.vocabulary.document import Document

TLINK_WEIGHT = 0.3  # TimeML annotators link few events to the day, and call "said" BEFORE it
_TLINKS = ("BEFORE", "INCLUDES", "AFTER", "IS_INCLUDED")  # in the order of the task's labels
_DAY = r"\d{4}-\d\d-\d\d"


def linked(gold: Document) -> Document:
    """Our analysis, given the gold events."""
    draft, timexes = draft_of(gold.text, (gold.date or "")[:10])
    ranges = {token_range(draft.parse.tokens, event): event.event_class for event in gold.events}
    spans = [EventSpan(at.start, at.stop, name, 1.0) for at, name in ranges.items() if at]
    return link_events(draft.parse, timexes, draft.created, spans)


def by_rules(document: Document) -> Document:
    """Without the classifiers' links, which follow all the others."""
    return replace(document, links=list(takewhile(lambda x: x.origin != ORIGIN, document.links)))


def meaning(value: str, day: str) -> str | None:
    """What a value of the event-time corpus says about the day of writing."""
    begins, ends = begin_and_end(value)
    earliest = re.match(f"(?:after)?({_DAY})", begins)
    latest = re.search(f"(?:^|before)({_DAY})$", ends)
    if value == day:
        return "IS_INCLUDED"
    if latest and latest[1] <= day:
        return "ENDS_BY"
    if earliest and earliest[1] >= day and begins != day:
        return "STARTS_AFTER"
    return "HOLDS_AT" if begins != ends else None


def _from_tlinks(gold: Document) -> dict[str, str | None]:
    graph = PointGraph(triples(gold, names(gold)))
    return {
        event.eid: label
        for event in gold.events
        for name, label in zip(_TLINKS, TODAY.labels, strict=True)
        if graph.verifies((event.eid, name, "creation"))
    }


def today_examples(documents: Iterable[Document]) -> Iterator[tuple[Codes, Indices, float]]:
    """From the event-time corpus where it has the document, and else from the TLINKs."""
    dated = event_times()
    for gold in documents:
        day, values = (gold.date or "")[:10], dated.get(gold.id or "", {})
        labels = {eid: meaning(value, day) for eid, value in values.items()} or _from_tlinks(gold)
        ours = by_rules(linked(gold))
        numbers = {event.id: number for number, event in enumerate(ours.events)}
        classes = {
            numbers[found.id]: TODAY.labels.index(label)
            for event, found in aligned(gold.events, ours.events)
            if event and found and (label := labels.get(event.eid))
        }
        if classes:
            codes = today_codes(table_of(ours), ours, time_links(ours), list(classes))
            # TLINKs get a second set of features, which soaks up what is only their style.
            style = codes * np.uint32(0 if values else 5)
            weight = 1 if values else TLINK_WEIGHT
            yield np.vstack([codes, style]), np.array(list(classes.values())), weight
