"""Dates for sentences that have none, from where the story stands.

A narrative moves forward from its last date towards its next. A news story tells of the day it was
written. Both are likelier right about the year than about the day, so each inference is made at
several widths, with less confidence for the narrower.
"""

from __future__ import annotations

from dataclasses import dataclass

from timegraph.analyser import phases
from timegraph.analyser.links.clauses import comes_later
from timegraph.analyser.links.dating import holds
from timegraph.analyser.links.draft import Draft, Mention
from timegraph.vocabulary.calendar import DAY_SECONDS, CalendarTime, Unit
from timegraph.vocabulary.document import Timex

_TOLD = ("IS_INCLUDED", "STARTS_IN", "ENDS_IN", "HOLDS_AT", "ENDS_BY")
_SHORTEST_STORY = 3  # sentences; fewer are a statement, which its date does not place


@dataclass(frozen=True, slots=True)
class Station:
    """A date that the main line of the story has reached."""

    timex: Timex
    time: CalendarTime
    span: tuple[int, int]
    sentence: int


def link_story(draft: Draft, has_headline: bool) -> None:
    events = sorted(draft.mentions, key=lambda mention: mention.first)
    paragraph_of = _paragraphs(draft)
    written = draft.created and _station(draft.created, 0)
    stations = [_reached(event) for event in events]
    is_news = written is not None and _is_news(draft, written, stations, has_headline)
    ahead: list[Station | None] = [None] * len(events)
    for index in range(len(events) - 2, -1, -1):
        ahead[index] = stations[index + 1] or ahead[index + 1]
    behind = spoken = None
    for event, station, coming in zip(events, stations, ahead, strict=True):
        if station is not None:
            if is_news and event.lemma in phases.REPORTING:
                spoken = spoken or station
            else:
                behind = station
        elif event.is_dated() or event.factuality not in ("happened", "hedged"):
            pass
        elif is_news and written and _in_news(draft, event, spoken or written, has_headline):
            pass
        elif behind is not None and _is_told(draft, event):
            _in_narrative(draft, event, behind, coming, paragraph_of, is_news)
        if written:
            _by_tense(draft, event, written.timex)


def _paragraphs(draft: Draft) -> list[int]:
    tokens, count, numbers = draft.parse.tokens, 0, []
    for first, _ in tokens.sentences:
        count += first in tokens.paragraph_starts
        numbers.append(count)
    return numbers


def _station(timex: Timex, sentence: int) -> Station | None:
    time = CalendarTime.parse(timex.value)
    span = time.span() if time else None
    return Station(timex, time, span, sentence) if time and span else None


def _on_main_line(event: Mention) -> bool:
    clause = event.verb or event.chunk.parent
    while clause is not None and clause.role in ("conjunct", "participle", "infinitive"):
        clause = clause.parent
    return clause is not None and clause.role in ("main", "that")


def _reached(event: Mention) -> Station | None:
    if not event.dates or event.factuality == "planned" or not _on_main_line(event):
        return None
    sense, timex = event.dates[-1]
    verb = event.verb
    flashback = verb is not None and "PERFECTIVE" in verb.aspect and sense != "ENDS_BY"
    return _station(timex, event.chunk.sentence) if sense in _TOLD and not flashback else None


def _is_news(
    draft: Draft, written: Station, stations: list[Station | None], has_headline: bool
) -> bool:
    """News keeps near the day it was written. A history may be written at any time."""
    if len(draft.parse.sentences) < _SHORTEST_STORY and not has_headline:
        return False
    ages = [written.span[0] - station.span[1] for station in stations if station]
    recent = sum(age < 400 * DAY_SECONDS for age in ages)
    return written.time.unit <= Unit.DAY and (len(ages) < 4 or 4 * recent >= len(ages))


def _in_news(draft: Draft, event: Mention, today: Station, has_headline: bool) -> bool:
    verb = event.verb
    if verb is None or holds(draft, event) or not _on_main_line(event):
        return False
    if verb.tense == "PAST" and "PERFECTIVE" in verb.aspect:
        return False
    if event.lemma in phases.REPORTING and verb.role != "that":
        _within(draft, event, today, "news", (0.7, 0.85, 0.9))
    elif event.chunk.sentence <= has_headline and verb.tense in ("PAST", "PRESENT"):
        _within(draft, event, today, "news", (0.62, 0.8, 0.88))
    elif verb.tense == "PRESENT" and "PERFECTIVE" in verb.aspect and event.chunk.sentence < 5:
        _within(draft, event, today, "news", (0, 0.55, 0.65))
    else:
        return False
    return True


def _is_told(draft: Draft, event: Mention) -> bool:
    """Whether a story tells it as the next thing that happened."""
    verb = event.verb
    if verb is None or holds(draft, event) or "PERFECTIVE" in verb.aspect:
        return False
    return (
        verb.tense == "PAST"
        and verb.role != "relative"
        or verb.role == "participle"
        and not verb.passive
    )


def _in_narrative(
    draft: Draft,
    event: Mention,
    behind: Station,
    ahead: Station | None,
    paragraph_of: list[int],
    is_news: bool,
) -> None:
    assert event.verb is not None
    sentence = event.chunk.sentence
    distance = sentence - behind.sentence
    same_paragraph = paragraph_of[sentence] == paragraph_of[behind.sentence]
    if distance > (8 if same_paragraph else 3):
        return
    later = comes_later(draft, event.verb)
    looks_back = event.verb.marker in ("after", "since", "because")
    sure = (0.85 if same_paragraph else 0.72) - 0.025 * distance - 0.1 * looks_back
    if not looks_back:
        draft.link(event, "STARTS_AFTER", behind.timex, "story", sure)
    if ahead is not None and ahead.sentence - sentence <= 4 and ahead.span[1] > behind.span[0]:
        if not later and not is_news and paragraph_of[ahead.sentence] - paragraph_of[sentence] < 2:
            draft.link(event, "ENDS_BY", ahead.timex, "story", sure - 0.1)
            if ahead.time.year != behind.time.year:
                sure -= 0.1
    if not later:
        day = (
            sure - 0.12 - 0.06 * distance if behind.time.unit <= Unit.DAY and not looks_back else 0
        )
        _within(draft, event, behind, "story", (day, sure - 0.1 - 0.04 * distance, sure - 0.05))


def _within(
    draft: Draft, event: Mention, at: Station, origin: str, confidences: tuple[float, float, float]
) -> None:
    """Place an event in the day, the month and the year of a date, as far as each is likely."""
    for unit, confidence in zip((Unit.DAY, Unit.MONTH, Unit.YEAR), confidences, strict=True):
        if confidence >= 0.5 and at.time.unit <= unit:
            widen = None if at.time.unit == unit else unit.name
            draft.link(event, "IS_INCLUDED", at.timex, origin, confidence, widen=widen)


def _by_tense(draft: Draft, event: Mention, created: Timex) -> None:
    verb = event.verb
    if verb is None or event.dates:
        return
    if verb.tense == "FUTURE":
        draft.link(event, "STARTS_AFTER", created, "tense", 0.8)
    elif event.factuality == "happened" and (verb.tense == "PAST" or verb.aspect == "PERFECTIVE"):
        draft.link(event, "STARTS_BY" if holds(draft, event) else "ENDS_BY", created, "tense", 0.9)
