"""The date of each gold event, from our times, links and reasoner (Reimers and others 2016)."""

from collections.abc import Iterable
from datetime import date

from analysis.corpora.orderings import begin_and_end, event_times
from analysis.evaluation.entities import Score, aligned
from analysis.training.today import by_rules, linked
from timegraph.analyser.pairs import add_classified_links
from timegraph.analyser.pairs.model import Models
from timegraph.analyser.pairs.table import parse_of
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
    if after.endswith("-01") and after[:8] == before[:8] and before[8:] > "28":
        before = f"{before[:8]}28"  # the corpus ends every whole month on the 28th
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


def analysed(gold: Document, models: Models) -> Document:
    """Our analysis with these link models, given the gold events as the task prescribes."""
    document = by_rules(linked(gold))
    return add_classified_links(parse_of(document), document, models)


def values(gold: Document, models: Models) -> list[tuple[str, str]]:
    """The gold value and ours, for each event that the corpus dates."""
    system = analysed(gold, models)
    placements = reason(map_document(system)).placements
    ours = {
        event.eid: value(found, placements[found.id])
        for event, found in aligned(gold.events, system.events)
        if event and found
    }
    return [(label, ours.get(eid, "")) for eid, label in event_times()[gold.id or ""].items()]


def score_event_times(documents: Iterable[tuple[Document, Models]]) -> tuple[Score, Score]:
    """Exact match; and the match of bounds alone, whether or not an event is said to take a day."""
    pairs = [pair for gold, models in documents for pair in values(gold, models)]
    exact = sum(gold == ours for gold, ours in pairs)
    bounds = sum(begin_and_end(gold) == begin_and_end(ours) for gold, ours in pairs)
    return Score(exact, len(pairs), len(pairs)), Score(bounds, len(pairs), len(pairs))
