"""Where a story stands at each event, and the order that its telling implies."""

from __future__ import annotations

import re
from dataclasses import dataclass

from timegraph.analyser import phases
from timegraph.analyser.links.dating import holds
from timegraph.analyser.links.draft import Draft, Mention
from timegraph.analyser.phases import words
from timegraph.vocabulary.calendar import DAY_SECONDS, CalendarTime, Unit
from timegraph.vocabulary.document import Timex
from timegraph.vocabulary.durations import Duration

_TOLD = ("IS_INCLUDED", "STARTS_IN", "ENDS_IN", "HOLDS_AT", "ENDS_BY")
_NEXT = words("then next later afterwards afterward subsequently thereafter finally eventually")
_FROM_TODAY = re.compile(r"(?i)\bago|\blast|yesterday|tomorrow|^next|\bin ")
_LONG = 60  # dates
_STORY_REACH = 6  # sentences for which a date still bounds what follows


@dataclass(frozen=True, slots=True)
class Station:
    """A date in the text, or the document's own."""

    timex: Timex
    time: CalendarTime
    span: tuple[int, int]
    sentence: int
    owner: Mention | None = None  # the event that it dates
    sense: str = ""
    main: bool = False  # on the main line of the story, not in an aside or a flashback


@dataclass(frozen=True, slots=True)
class Place:
    """An event with the dates around it."""

    event: Mention
    beside: list[Station]  # in its own sentence
    behind: Station | None
    ahead: Station | None


@dataclass(frozen=True, slots=True)
class Story:
    places: list[Place]
    written: Station | None
    is_news: bool
    lead: Station | None  # the first date on the main line, if it comes early
    paragraph_of: list[int]  # by sentence
    section_of: list[int]


def read_story(draft: Draft) -> Story:
    events = sorted(draft.mentions, key=lambda mention: mention.first)
    written = _station(draft.created, 0) if draft.created else None
    by_sentence = _stations(draft, events)
    is_news = written is not None and _is_news(written, by_sentence)
    behind: list[Station | None] = [None]
    spoken: list[Station | None] = [None]  # in news, what is said has a time line of its own
    for number, stations in enumerate(by_sentence):
        last = behind[-1]
        stale = last is None or not last.main or number - last.sentence > 3
        told = [station for station in stations if station.main] or stations * stale
        said = [one for one in told if one.owner and one.owner.lemma in phases.REPORTING]
        behind.append(told[-1] if told else last)
        spoken.append(said[-1] if said else spoken[-1])
    ahead: list[Station | None] = [None]
    for stations in reversed(by_sentence):
        ahead.append(next((station for station in stations if station.main), ahead[-1]))
    places = []
    for event in events:
        at = event.chunk.sentence
        last = is_news and event.lemma in phases.REPORTING and spoken[at] or behind[at]
        places.append(Place(event, by_sentence[at], last, ahead[len(by_sentence) - at - 1]))
    lead = ahead[-1] if ahead[-1] and ahead[-1].sentence < 4 else None
    return Story(places, written, is_news, lead, *_layout(draft))


def _layout(draft: Draft) -> tuple[list[int], list[int]]:
    tokens = draft.parse.tokens
    paragraphs, sections = [0], [0]
    for first, stop in tokens.sentences:
        paragraphs.append(paragraphs[-1] + (first in tokens.paragraph_starts))
        sections.append(sections[-1] + is_heading(draft, first, stop))
    return paragraphs[1:], sections[1:]


def is_heading(draft: Draft, first: int, stop: int) -> bool:
    """Whether a sentence stands alone and has no full stop."""
    tokens = draft.parse.tokens
    alone = first in tokens.paragraph_starts and stop in tokens.paragraph_starts
    return alone and tokens.lower[stop - 1] not in (".", '"', "''")


def _station(
    timex: Timex, sentence: int, owner: Mention | None = None, sense: str = "", main: bool = False
) -> Station | None:
    time = CalendarTime.parse(timex.value) if timex.type in ("DATE", "TIME") else None
    span = time.span() if time else None
    return Station(timex, time, span, sentence, owner, sense, main) if time and span else None


def _stations(draft: Draft, events: list[Mention]) -> list[list[Station]]:
    owners: dict[str, tuple[Mention, str]] = {}
    for event in events:
        for sense, timex in event.dates:
            if timex.id not in owners or _moves_story(event, sense):
                owners[timex.id] = event, sense
    tokens = draft.parse.tokens
    by_sentence: list[list[Station]] = [[] for _ in tokens.sentences]
    for chunk in draft.parse.chunks:
        for timex in chunk.times:
            owner, sense = owners.get(timex.id, (None, ""))
            main = owner is not None and _moves_story(owner, sense)
            main = main or is_heading(draft, *tokens.sentences[chunk.sentence])
            if station := _station(timex, chunk.sentence, owner, sense, main):
                by_sentence[chunk.sentence].append(station)
    return by_sentence


def on_main_line(event: Mention) -> bool:
    clause = event.verb or event.chunk.parent
    while clause is not None and clause.role in ("conjunct", "participle", "infinitive"):
        clause = clause.parent
    return clause is not None and clause.role in ("main", "that")


def _moves_story(event: Mention, sense: str) -> bool:
    verb = event.verb
    flashback = verb is not None and "PERFECTIVE" in verb.aspect and sense != "ENDS_BY"
    return (
        sense in _TOLD and not flashback and event.factuality != "planned" and on_main_line(event)
    )


def _is_news(written: Station, by_sentence: list[list[Station]]) -> bool:
    """News keeps near the day it was written. A history may be written at any time."""
    ages = [written.span[0] - one.span[1] for stations in by_sentence for one in stations]
    recent = sum(age < 400 * DAY_SECONDS for age in ages)
    share = 1 / 5 if len(ages) < _LONG else 1 / 2  # a long history may run up to the present
    return written.time.unit <= Unit.DAY and (len(ages) < 6 or recent >= share * len(ages))


def link_story(draft: Draft, story: Story) -> None:
    """A narrative moves forward: from its last date, and from one sentence to "then" the next."""
    previous: Mention | None = None
    owners = {
        timex.id: place.event
        for place in reversed(story.places)
        for sense, timex in place.event.dates
        if sense == "IS_INCLUDED" and place.event.factuality == "happened"
    }
    for place in story.places:
        event, behind = place.event, place.behind
        verb, sentence = event.verb, event.chunk.sentence
        if story.written:
            _by_tense(draft, event, story.written.timex)
        _count_from(draft, event, owners, previous)
        if behind and not place.beside and _labels_entry(draft, story, behind, event):
            draft.date(event, "IS_INCLUDED", behind.timex, "label", 0.8)
        if verb is None or not _is_step(draft, event):
            continue
        first = draft.parse.tokens.sentences[sentence][0]
        is_next = not _NEXT.isdisjoint(draft.parse.tokens.lower[first : verb.stop])
        follows = previous is not None and previous.chunk.sentence == sentence - 1
        if is_next and follows and not event.dates:
            draft.link(event, "AFTER", previous, "sequence", 0.8)
        elif behind and behind.main and not (story.is_news or place.beside or event.is_dated()):
            distance = sentence - behind.sentence
            same_section = story.section_of[sentence] == story.section_of[behind.sentence]
            if same_section and distance <= _STORY_REACH and behind.sense != "ENDS_BY":
                draft.link(event, "STARTS_AFTER", behind.timex, "story", 0.75 - 0.03 * distance)
        previous = event


def _labels_entry(draft: Draft, story: Story, label: Station, event: Mention) -> bool:
    """In a log, the clock time that opens an entry dates all its sentences."""
    verb, tokens = event.verb, draft.parse.tokens
    if label.timex.type != "TIME" or verb is None or verb.role != "main" or event.is_dated():
        return False
    opens = tokens.starts[tokens.sentences[label.sentence][0]] >= label.timex.start - 1
    same_entry = story.paragraph_of[label.sentence] == story.paragraph_of[verb.sentence]
    return opens and same_entry and label.timex.text[0].isdigit() and not holds(draft, event)


def _count_from(
    draft: Draft, event: Mention, owners: dict[str, Mention], previous: Mention | None
) -> None:
    """ "Two days later" counts from an event, so it follows if that event's date is corrected."""
    for sense, timex in event.dates:
        gap = Duration.parse((timex.offset or "").lstrip("-"))
        if sense == "IS_INCLUDED" and gap and gap.mean_seconds() and timex.anchor_id != "t0":
            unanchored = "X" in timex.value and not _FROM_TODAY.search(timex.text)
            anchor = previous if unanchored else owners.get(timex.anchor_id or "")
            order = "BEFORE" if (timex.offset or "").startswith("-") else "AFTER"
            draft.link(event, order, anchor, "offset", 0.92, str(gap))


def _is_step(draft: Draft, event: Mention) -> bool:
    """Whether a story tells it as the next thing that happened."""
    verb = event.verb
    if verb is None or (verb.tense, verb.aspect) != ("PAST", "NONE") or holds(draft, event):
        return False
    return event.factuality == "happened" and verb.role in ("main", "conjunct")


def _by_tense(draft: Draft, event: Mention, created: Timex) -> None:
    verb = event.verb
    if verb is None or event.dates:
        return
    if verb.tense == "FUTURE":
        draft.link(event, "STARTS_AFTER", created, "tense", 0.8)
    elif event.factuality == "happened" and (verb.tense == "PAST" or verb.aspect == "PERFECTIVE"):
        draft.link(event, "STARTS_BY" if holds(draft, event) else "ENDS_BY", created, "tense", 0.9)
