"""Ties each duration to the event that lasts so long."""

from __future__ import annotations

from dataclasses import replace

from timegraph.analyser import phases
from timegraph.analyser.links.draft import Draft, child, governing_verb, undergoer
from timegraph.analyser.phases import words
from timegraph.analyser.syntax.structure import Chunk
from timegraph.vocabulary.calendar import CalendarTime
from timegraph.vocabulary.document import Timex
from timegraph.vocabulary.durations import Duration

_PHASE_WORDS = phases.OPENERS | phases.CLOSERS | words("come bring put mark sign reach issue file")
_IMPOSES = words("ban suspend jail sentence imprison appoint elect extend hire sign renew bar")
_TAKES_TIME = words("take spend require")


def link_length(draft: Draft, time: Chunk, host: Chunk, timex: Timex) -> None:
    if timex.offset:
        return  # a gap between two events, which the rules for order use
    following = draft.parse.tokens.lower[time.stop : time.stop + 1]
    # "Ten days of fighting", "after ten years in office".
    in_state = time.marker == "after" and following in (["in"], ["as"])
    is_of_a_thing = following == ["of"] or in_state
    if is_of_a_thing and time.stop + 1 < len(draft.parse.chunk_at):
        named = draft.parse.chunk_at[time.stop + 1]
        is_post = in_state and named.kind == "NP" and not named.entity
        thing = draft.event(named) if is_post else draft.eventive(named)
        draft.date(thing, "DURING", timex, "length", 0.9)
        if time.marker == "after":
            draft.link(thing, "ENDS_IN", draft.known(host), "length", 0.75)
    find = draft.eventive if time.marker in ("for", "of", "") else draft.known
    event = find(host) or find(governing_verb(host))
    if event is None:
        return
    if time.marker == "after":
        if host.role == "conjunct" and "X" not in timex.value and not is_of_a_thing:
            # "Was besieged in May and fell after two months."
            draft.link(event, "STARTS_AFTER", draft.known(host.parent), "offset", 0.9, timex.value)
        ends = event.lemma in phases.CLOSERS or event.lemma == "come" or host.particle == "out"
        if ends and host.kind == "VG":
            thing = draft.eventive(draft.referent(undergoer(host)))
            draft.date(thing, "DURING", timex, "length", 0.8)
    elif event.lemma in _TAKES_TIME and host.kind == "VG":
        work = child(host, "infinitive") or child(time, "infinitive") or child(host, "participle")
        subject = draft.eventive(draft.referent(host.subject))
        for took in (event, draft.event(work), subject):
            draft.date(took, "DURING", timex, "length", 0.9)
    elif time.marker in ("for", "", "over", "in", "during", "of", "throughout"):
        sure = time.marker in ("for", "of") or event.lemma in phases.HAPPEN
        if event.lemma in phases.REPORTING or not sure and event.dates:
            return
        draft.date(event, "DURING", timex, "length", 0.93 if sure else 0.6)
        verb = event.verb
        until_now = verb and verb.tense == "PRESENT" and "PERFECTIVE" in verb.aspect
        until_now = until_now and event.lemma not in _IMPOSES  # "has been banned for two years"
        if until_now and time.marker == "for" and timex.mod is None and "X" not in timex.value:
            draft.link(event, "STARTS_BEFORE", draft.created, "length", 0.85, timex.value)


def start_long_events(draft: Draft) -> None:
    """What "came on 18 October and lasted sixteen days" only began on that day."""
    lengths = {event.tied(): event.length for event in draft.mentions if event.length}
    starts = {
        (event.id, timex.id)
        for event in draft.mentions
        if event.dates and event.tied() in lengths and event.lemma not in _PHASE_WORDS
        for sense, timex in event.dates
        if sense == "IS_INCLUDED" and _is_shorter(timex, lengths[event.tied()])
    }
    for number, link in enumerate(draft.links if starts else ()):
        if (link.source, link.target) in starts:
            draft.links[number] = replace(link, relation="BEGUN_BY", sense="STARTS_IN")


def _is_shorter(date: Timex, length: Timex) -> bool:
    time, duration = CalendarTime.parse(date.value), Duration.parse(length.value)
    span = time.span() if time else None
    return bool(span and duration and 1.1 * (span[1] - span[0]) < duration.mean_seconds())
