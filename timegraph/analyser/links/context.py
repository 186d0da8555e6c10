"""Dates for events that have none of their own, from the dates around them.

Most sentences of a story take their date from those before, and a news story tells of the day it
was written. Such a date is likelier right about the year than about the day, so an RRM model gives
the chance at each of three widths, and each that is likely enough becomes a link.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from timegraph.analyser import phases
from timegraph.analyser.learning.rrm import MODELS, Classifier, probability
from timegraph.analyser.lexicon import noun_class, verb_class
from timegraph.analyser.links.clauses import comes_later
from timegraph.analyser.links.dating import holds, is_vague
from timegraph.analyser.links.draft import Draft, Mention
from timegraph.analyser.links.story import Place, Station, Story, on_main_line
from timegraph.analyser.syntax.structure import Chunk
from timegraph.vocabulary.calendar import DAY_SECONDS, Unit

CONTEXT_FILE = MODELS / "context.npz"
WIDTHS = (Unit.DAY, Unit.MONTH, Unit.YEAR)
_LIKELY = 0.5
_CEILING = 0.85  # below any date that the text states
_SHORTEST_STORY = 3  # sentences; fewer are a statement, which says all that it means to
_AT_ONCE = phases.words("hour hours minute minutes moments seconds immediately")
_LEAD = 2  # sentences
_FARTHEST = 25  # sentences
Guess = tuple[Mention, Station, list[str]]


@cache
def _model() -> Classifier:
    return Classifier.load(CONTEXT_FILE)


def link_context(draft: Draft, story: Story) -> None:
    """Mentions of one event share the likeliest guess, so they cannot contradict each other."""
    found = list(guesses(draft, story))
    if not found:
        return
    chances = probability(_model().scores([features for _, _, features in found])).tolist()
    best: dict[Mention, tuple[float, Mention, Station, list[tuple[Unit, float]]]] = {}
    for (event, station, _), row in zip(found, chances, strict=True):
        likely = [
            (unit, chance)
            for unit, chance in zip(WIDTHS, row, strict=True)
            if chance >= _LIKELY and station.time.unit <= unit
        ]
        worth = sum(chance - _LIKELY / 2 for _, chance in likely)
        if worth > best.get(event.tied(), (0,))[0]:
            best[event.tied()] = worth, event, station, likely
    for _, event, station, likely in best.values():
        if not is_vague(draft, event):
            sense, surest = "HOLDS_AT" if holds(draft, event) else "IS_INCLUDED", 0.0
            for unit, chance in likely:
                widen = None if station.time.unit == unit else unit.name
                if chance > surest + 0.05:
                    confidence, surest = min(chance, _CEILING), chance
                    draft.link(event, sense, station.timex, "context", confidence, widen=widen)


def guesses(draft: Draft, story: Story) -> Iterator[Guess]:
    """Each undated event with each date that it may take, and the features of the pair."""
    if len(draft.parse.sentences) < _SHORTEST_STORY - (story.section_of[:1] == [1]):
        return
    for place in story.places:
        event = place.event
        if event.is_dated() or event.factuality not in ("happened", "hedged"):
            continue
        if event.length and event.length.value.endswith("Y"):
            continue  # what lasts for years falls within no one date
        sources = list(_sources(draft, story, place))
        own = _of_event(draft, event) if sources else []
        for kind, station, features in sources:
            shared = [f"news {story.is_news}", f"unit {station.time.unit}", *own[:8], *features]
            yield event, station, [kind, *own, *(f"{kind} {feature}" for feature in shared)]


def _sources(draft: Draft, story: Story, place: Place) -> Iterator[tuple[str, Station, list[str]]]:
    event, behind, written = place.event, place.behind, story.written
    at = event.chunk.sentence
    if place.beside:
        start = draft.parse.tokens.starts[event.first]
        station = min(place.beside, key=lambda one: abs(one.timex.start - start) - 60 * one.main)
        yield "beside", station, _beside(event, station, start, len(place.beside))
    if behind and at - behind.sentence <= _FARTHEST:
        yield "behind", behind, _behind(story, place, behind)
    if story.is_news and at < _LEAD and not place.beside and place.ahead:
        if (distance := place.ahead.sentence - at) <= _LEAD:
            features = [f"at {at} {distance}", f"sense {place.ahead.sense}"]
            features.append(f"age {written and _age(place.ahead, written)}")
            yield "lead", place.ahead, features  # a headline tells of what the lead will date
    if story.is_news and at >= _LEAD and story.lead and story.lead is not behind:
        told = behind and _apart(story.lead, behind)
        features = [f"at {_bucket(at)}", f"told {told}", f"here {bool(place.beside)}"]
        yield "news", story.lead, [*features, f"age {written and _age(story.lead, written)}"]
    if written and story.is_news:
        told = behind and _age(behind, written)
        here = place.beside and _age(place.beside[0], written)
        form, number = _form(event), _bucket(at)
        reports = event.lemma in phases.REPORTING
        features = [f"at {number}", f"at {number} {form}", f"told {told}", f"here {here or None}"]
        yield "written", written, [*features, f"told {told} {reports}", f"at {number} {told}"]


def _kind(event: Mention) -> str:
    return f"{verb_class(event.lemma)} verb" if event.verb else f"{noun_class(event.lemma)} noun"


def _setting(draft: Draft, event: Mention) -> str:
    """How its clause ties it to the scene: "in the rout", "hours after the crash"."""
    lower = draft.parse.tokens.lower
    for chunk in (event.verb or event.chunk).children:
        if chunk.marker in ("after", "before", "following", "within"):
            if not _AT_ONCE.isdisjoint(lower[max(chunk.first - 3, 0) : chunk.stop]):
                return "at once"
        elif chunk.kind == "NP" and chunk.marker in ("in", "during", "at", "on"):
            if lower[chunk.first] in ("the", "that", "this", "its") and not chunk.entity:
                return f"in {noun_class(draft.lemma(chunk))}"
        elif chunk.kind == "VG" and chunk.marker in ("as", "while", "when"):
            return chunk.marker
    return "none"


def _form(event: Mention) -> str:
    verb = event.verb
    return f"{verb.tense} {verb.aspect}" if verb else "noun"


def _of_event(draft: Draft, event: Mention) -> list[str]:
    """The first eight are also crossed with the kind of date."""
    lower, verb, chunk = draft.parse.tokens.lower, event.verb, event.chunk
    unit = verb or chunk
    first, _ = draft.parse.tokens.sentences[chunk.sentence]
    opener = (verb.subject if verb else chunk) or chunk
    above = unit.parent and draft.lemma(unit.parent)
    main = on_main_line(event)
    return [
        _form(event),
        f"{unit.role} {unit.marker} {verb is None}",
        f"class {event.event_class} {main}",
        f"later {verb is not None and comes_later(draft, verb)}",
        f"holds {holds(draft, event)} reports {event.lemma in phases.REPORTING}",
        f"main {main} {_form(event)}",
        f"setting {_setting(draft, event)}",
        f"passive {verb is not None and verb.passive} {opener.entity} {main}",
        f"lemma {event.lemma}",
        f"kind {_kind(event)}",
        f"opens {lower[first]}",
        f"leads {verb is None} {opener.entity or lower[opener.first]}",
        f"tag {draft.parse.tags[event.stop - 1]}",
        f"under {above} {verb is None}",
        f"tied {event.leader is not None} {event.factuality}",
    ]


def _beside(event: Mention, station: Station, start: int, count: int) -> list[str]:
    owner, before = station.owner, station.timex.start < start
    path = _path(event.verb or event.chunk, owner.verb or owner.chunk) if owner else "free"
    return [
        f"before {before} {_bucket(abs(station.timex.start - start) // 20)}",
        f"sense {station.sense} {station.main}",
        f"path {path}",
        f"path {path} {_form(event)}",
        f"owner {owner and _form(owner)} {before}",
        f"owner {owner and owner.lemma}",
        f"count {min(count, 3)}",
    ]


def _path(own: Chunk, other: Chunk) -> str:
    if own.parent is other:
        return f"under {own.role} {own.marker}"
    if other.parent is own:
        return f"over {other.role} {other.marker}"
    if own.parent is not None and own.parent.parent is other:
        return f"under {own.parent.role} {own.role}"
    return "sibling" if own.parent is other.parent else "far"


def _behind(story: Story, place: Place, behind: Station) -> list[str]:
    at, ahead = place.event.chunk.sentence, place.ahead
    distance = _bucket(at - behind.sentence)
    paragraphs = min(story.paragraph_of[at] - story.paragraph_of[behind.sentence], 3)
    sections = min(story.section_of[at] - story.section_of[behind.sentence], 2)
    coming = ahead and _apart(behind, ahead)
    nearer = ahead is not None and ahead.sentence - at <= at - behind.sentence
    return [
        f"distance {distance}",
        f"distance {distance} {story.is_news}",
        f"paragraphs {paragraphs} {sections}",
        f"ahead {coming}",
        f"ahead {coming} {nearer}",
        f"ahead {coming} {paragraphs}",
        f"here {_apart(behind, place.beside[0]) if place.beside else None}",
        f"sense {behind.sense} {behind.main}",
        f"age {story.written and story.is_news and _age(behind, story.written)}",
        f"owner {behind.owner and behind.owner.event_class}",
        f"owner {behind.owner and _kind(behind.owner)} {distance}",
        f"kind {_kind(place.event)} {distance}",
    ]


def _apart(one: Station, other: Station) -> str:
    """The finest unit that two dates share, or which way the second lies."""
    for unit in WIDTHS:
        if max(one.time.unit, other.time.unit) <= unit:
            if one.time.within(unit) == other.time.within(unit):
                return unit.name
    years = (other.span[0] - one.span[0]) // (365 * DAY_SECONDS)
    return "earlier" if years < 0 else "next" if years <= 1 else "later"


def _age(station: Station, written: Station) -> str:
    days = written.span[0] // DAY_SECONDS - station.span[0] // DAY_SECONDS
    return "ahead" if days < 0 else "today" if days == 0 else "days" if days < 8 else "old"


def _bucket(number: int) -> int:
    return number if number < 4 else 2 + number.bit_length() - 1
