"""The date of each gold event, from our times, links and reasoner (Reimers and others 2016)."""

import re
from collections.abc import Iterable, Iterator
from datetime import date

from analysis.corpora.orderings import event_times
from analysis.evaluation.entities import Score, aligned
from timegraph.analyser.events import EventSpan
from timegraph.analyser.pairs import add_classified_links
from timegraph.analyser.pipeline import draft_of, link_events, token_range
from timegraph.mapper import map_document
from timegraph.reasoner import Bounds, Placement, reason
from timegraph.vocabulary.calendar import DAY_SECONDS, Moment
from timegraph.vocabulary.document import Document, Event


def _day(moment: Moment) -> str:
    number = min(max(moment // DAY_SECONDS + 1, 1), date.max.toordinal())
    return date.fromordinal(number).isoformat()


def _point(bounds: Bounds) -> str:
    earliest, latest = bounds.earliest, bounds.latest
    after = "" if earliest is None else _day(earliest)
    before = "" if latest is None else _day(latest - 1)  # midnight closes the day before
    return (
        after if after == before else (after and f"after{after}") + (before and f"before{before}")
    )


def value(event: Event, placement: Placement) -> str:
    """In the corpus's notation. The reasoner's bounds do not say whether an event took more than a
    day: we take it that one did if its ends are bounded differently, or if it is a state."""
    begins, ends = _point(placement.start), _point(placement.end)
    if begins == ends and (begins[:1].isdigit() or "STATE" not in event.event_class):
        return begins
    if not (begins and ends):
        return begins or ends
    return f"beginPoint={begins}endPoint={ends}"


def linked(gold: Document) -> Document:
    """Our analysis, given the gold events as the task prescribes."""
    draft, timexes = draft_of(gold.text, (gold.date or "")[:10])
    ranges = {token_range(draft.parse.tokens, event): event.event_class for event in gold.events}
    spans = [EventSpan(at.start, at.stop, name, 1.0) for at, name in ranges.items() if at]
    document = link_events(draft.parse, timexes, draft.created, spans)
    if any(link.origin == "classifier" for link in document.links):
        return document
    return add_classified_links(draft.parse, document)


def values(documents: Iterable[Document]) -> Iterator[tuple[str, str]]:
    """The gold value and ours, for each event that the corpus dates."""
    labels = event_times()
    for gold in documents:
        if wanted := labels.get(gold.id or ""):
            system = linked(gold)
            placements = reason(map_document(system)).placements
            ours = {
                event.eid: value(found, placements[found.id])
                for event, found in aligned(gold.events, system.events)
                if event and found
            }
            yield from ((label, ours.get(eid, "")) for eid, label in wanted.items())


def _ends(text: str) -> tuple[str, ...]:
    found = re.fullmatch("beginPoint=(.*)endPoint=(.*)", text)
    return found.groups() if found else (text, text)


def score_event_times(documents: Iterable[Document]) -> tuple[Score, Score]:
    """Exact match; and the match of bounds alone, whether or not an event is said to take a day."""
    pairs = list(values(documents))
    exact = sum(gold == ours for gold, ours in pairs)
    bounds = sum(_ends(gold) == _ends(ours) for gold, ours in pairs)
    return Score(exact, len(pairs), len(pairs)), Score(bounds, len(pairs), len(pairs))
