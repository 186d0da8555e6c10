"""Ties each time expression to the event that it dates, and says in what sense."""

from __future__ import annotations

import re

from timegraph.analyser import phases
from timegraph.analyser.links.aspect import is_under_way
from timegraph.analyser.links.draft import Draft, Mention, child, governing_verb, undergoer
from timegraph.analyser.links.lengths import link_length, start_long_events
from timegraph.analyser.phases import words
from timegraph.analyser.syntax.modifiers import is_dateline
from timegraph.analyser.syntax.structure import Chunk
from timegraph.vocabulary.calendar import Unit
from timegraph.vocabulary.document import Timex

_SENSES = {
    **dict.fromkeys(words("since from as_from starting beginning effective"), "STARTS_IN"),
    **dict.fromkeys(words("until till through to up_to up_until into"), "ENDS_IN"),
    **dict.fromkeys(words("before prior_to ahead_of"), "BEFORE"),
    **dict.fromkeys(words("after following"), "AFTER"),
    **dict.fromkeys(words("throughout as_of"), "HOLDS_AT"),
    "no later than": "ENDS_BY",
    "no earlier than": "STARTS_AFTER",
    "until after": "HOLDS_AT",
}
_NOT_DATING = words("than with against like versus unlike about")
# "At the end of March" is March, as far as its event goes.
_PARTS = words("""
    end start beginning middle close half part night morning evening afternoon eve dawn course
    rest time period day date hour week month year point
""")
_MOVED = words("postpone delay defer put_off reschedule schedule set slate plan due adjourn")
_VAGUE = re.compile(
    r"\bsome ?(?:time|point|stage)\b|\bun(?:known|recorded|certain|specified|clear)"
)
_SIDE_OF_TODAY = re.compile(r"(?i)(?:(earlier)|later)\s+this\s+(?:week|month|year)")
_ALSO_ACTS = words("rule operate serve teach command work stand")
_REACH_BACK = words("date stretch extend go reach")
_RANGE = ("to", "-", "until", "till", "through")


def link_times(draft: Draft) -> None:
    for chunk in draft.parse.chunks:
        if not chunk.times:
            continue
        if chunk.kind != "TIME":
            _in_noun_phrase(draft, chunk)
        elif not (chunk.role == "conjunct" and chunk.parent and chunk.parent.kind == "TIME"):
            if not is_dateline(draft.parse.tokens, chunk):
                _standing_alone(draft, chunk)
    start_long_events(draft)


def _is_date(timex: Timex) -> bool:
    return timex.type in ("DATE", "TIME")


def _in_noun_phrase(draft: Draft, noun: Chunk) -> None:
    """ "The 1998 crash", "an eight-year war", "the 1914-18 war"."""
    first, last = noun.times[0], noun.times[-1]
    if first.value.endswith("REF") or first.type == "SET":
        return
    if draft.lemma(noun) in _PARTS and (verb := governing_verb(noun)):
        _attach(draft, draft.event(verb), noun.marker, noun.times[:1], 0.8)
        return
    named = first.value[:4].isdigit() and first.text[-1].isdigit()
    is_setting = noun.marker in ("in", "at", "during") and _is_date(first)  # "in a Monday report"
    event = draft.event(noun) if named or is_setting else draft.eventive(noun)
    if first.type == "DURATION":
        draft.date(event or draft.event(noun), "DURING", first, "modifier", 0.9)
    elif first is not last and _is_date(last):
        _attach(draft, event, "", [first, last], 0.9)
    else:
        draft.date(event, "IS_INCLUDED", first, "modifier", 0.92)


def _standing_alone(draft: Draft, time: Chunk) -> None:
    phrase = time
    while phrase.marker == "of" and phrase.parent and draft.lemma(phrase.parent) in _PARTS:
        phrase = phrase.parent
    host = phrase.parent
    while host is not None and host.kind == "TIME":  # "at 3 p.m. on Monday"
        phrase, host = phrase if phrase.marker in _SENSES else host, host.parent
    if host is not None and host.kind == "NP" and draft.lemma(host) in _PARTS:
        host = host.parent or host  # "some time after March"
    if host is None or phrase.marker in _NOT_DATING:
        return
    while host.kind == "NP" and host.marker == "of" and host.parent and host.parent.kind == "NP":
        if draft.known(host) or phrase.role != "bracket" and not draft.known(host.parent):
            break
        host = host.parent  # "the Battle of Hastings (1066)"
    timex = time.times[0]
    if timex.type == "DURATION":
        link_length(draft, phrase, host, timex)
    elif timex.type == "SET":
        draft.date(draft.known(host), "HOLDS_AT", timex, "adjunct", 0.8)
    elif timex.value.endswith("REF"):
        if timex.value == "PRESENT_REF" and phrase.marker not in _SENSES:
            draft.date(draft.known(host), "HOLDS_AT", timex, "adjunct", 0.7)
    else:
        event, confidence = _dated_event(draft, phrase, host)
        for number, timexes in enumerate(_occasions(time, phrase.marker)):
            if event and number:  # "taught on Monday and Tuesday"
                event = another_instance(draft, event)
            _attach(draft, event, phrase.marker, timexes, confidence)


def _occasions(time: Chunk, marker: str) -> list[list[Timex]]:
    """A list of times, as one date or one range for each occasion."""
    occasions = [list(time.times)]
    for other in time.children:
        if other.kind != "TIME" or other.role != "conjunct" or not _is_date(other.times[0]):
            continue
        ends_range = other.marker in _RANGE or marker == "between" and other.marker == "and"
        if ends_range and len(occasions[-1]) == 1:
            occasions[-1] += other.times
        elif other.marker != "or":
            occasions += _occasions(other, "")
    return occasions


def _dated_event(draft: Draft, time: Chunk, host: Chunk) -> tuple[Mention | None, float]:
    if host.role == "gapped" and (verb := draft.event(host.parent)):
        again = another_instance(draft, verb)
        again.chunk = host
        return again, 0.9
    if host.kind == "VG":
        lemma = draft.lemma(host)
        state = draft.known(host)
        moved = (state.lemma if state else lemma) in _MOVED and time.marker in (
            "for",
            "until",
            "to",
        )
        if moved or lemma == "be" and not (child(host, "complement") or _is_state(draft, host)):
            subject = draft.referent(undergoer(host))
            if thing := draft.event(subject) if moved else draft.eventive(subject):
                if moved:
                    thing.factuality = "planned"
                return thing, 0.9
        if time.marker in ("since", "from", "until") and (post := _state_before(draft, time)):
            return draft.event(post), 0.9
        return draft.event(host), 0.95
    if (
        time.role == "bracket"
        or time.marker == "of"
        and time.times[:1]
        and time.stop - time.first < 5
    ):
        return draft.event(host), 0.9
    if event := draft.eventive(host):
        return event, 0.9
    above = draft.event(governing_verb(host))
    return (None if above is None or above.dates else above), 0.75


def _state_before(draft: Draft, time: Chunk) -> Chunk | None:
    """The "post" of "Streff, in the post since May, said"; also "and in force from May"."""
    noun = draft.parse.chunk_at[max(time.first - 2, 0)]
    if noun.kind != "NP" or noun.marker not in ("in", "under", "on") or noun.first < 2:
        return None
    return noun if draft.parse.tokens.lower[noun.first - 2] in (",", "(", "and") else None


def _is_state(draft: Draft, verb: Chunk) -> bool:
    """ "The vote was in May" dates the vote. "The war was at its height in May" does not."""
    placed = any(found.kind == "NP" and found.first == verb.stop + 1 for found in verb.children)
    return placed or is_under_way(draft, verb)


def another_instance(draft: Draft, event: Mention) -> Mention:
    return draft.add(event.first, event.stop, event.event_class, event.confidence)


def _attach(
    draft: Draft, event: Mention | None, marker: str, timexes: list[Timex], confidence: float
) -> None:
    """Give an event one date, or the two ends of a range."""
    if event is None:
        return
    first, last = timexes[0], timexes[-1]
    if not _is_date(first):
        draft.date(event, "DURING", first, "length", confidence)
    elif first is not last:
        doubt = marker == "between" and event.lemma in phases.INSTANT or is_vague(draft, event)
        opens, closes = ("STARTS_AFTER", "ENDS_BY") if doubt else ("STARTS_IN", "ENDS_IN")
        draft.date(event, opens, first, "range", confidence)
        draft.date(event, closes, last, "range", confidence)
    else:
        sense = _limit(first) or _sense(draft, event, marker)
        if sense == "HOLDS_AT" and event.lemma in _ALSO_ACTS and marker in ("on", ""):
            sense = "IS_INCLUDED"  # a king ruled in 1500, but a judge ruled on Monday
        if any(sense == had and _differ(first, other) for had, other in event.dates):
            if confidence < 0.9:
                return
            event = another_instance(draft, event)
        if first.offset and first.anchor_id != "t0":
            confidence = min(confidence, 0.9)  # it yields to the event that it counts from
        if sense in ("BEFORE", "AFTER") and first.type == "TIME" and _is_on_its_day(event, first):
            draft.link(event, "IS_INCLUDED", first, "adjunct", 0.88, widen=Unit.DAY.name)
            event.tied().dated = True
            if first.value[-1].isalpha():
                return  # "dawn" has the whole morning for its value, which is no limit
        draft.date(event, sense, first, "by" if marker == "by" else "adjunct", confidence)
        if sense == "IS_INCLUDED" and (side := _SIDE_OF_TODAY.match(first.text)):
            draft.link(event, "BEFORE" if side[1] else "AFTER", draft.created, "adjunct", 0.85)


def _is_on_its_day(event: Mention, time: Timex) -> bool:
    """ "Before dawn on Saturday" is on Saturday. "After midnight on Saturday" may not be."""
    is_told = event.verb is not None and event.verb.aspect == "NONE"
    return is_told and "midnight" not in time.text.lower()


def _limit(timex: Timex) -> str | None:
    """ "More than ten years later" is no date, only a bound."""
    if timex.offset is None or timex.mod not in ("MORE_THAN", "LESS_THAN"):
        return None
    later = (timex.mod == "MORE_THAN") != timex.offset.startswith("-")
    return "STARTS_AFTER" if later else "ENDS_BY"


def is_vague(draft: Draft, event: Mention) -> bool:
    """Whether its sentence owns that the date is not known: "at some point", "sometime"."""
    first, stop = draft.parse.tokens.sentences[event.chunk.sentence]
    sentence = " ".join(draft.parse.tokens.lower[first:stop])
    return _VAGUE.search(sentence) is not None


def _differ(one: Timex, other: Timex) -> bool:
    day, other_day = one.value.partition("T")[0], other.value.partition("T")[0]
    return not (day.startswith(other_day) or other_day.startswith(day))


def _has_adverb(draft: Draft, event: Mention, *adverbs: str) -> bool:
    verb = event.verb or event.chunk
    near = draft.parse.tokens.lower[max(verb.first - 1, 0) : verb.stop + 1]
    return any(adverb in near for adverb in adverbs)


def holds(draft: Draft, event: Mention) -> bool:
    """Whether it is a state or under way, so that a date bounds it and dates neither end."""
    verb = event.verb
    if verb is None:
        return False
    if "PROGRESSIVE" in verb.aspect or _has_adverb(draft, event, "still"):
        return True
    if verb.passive:
        return False
    is_predicate = event.chunk.parent is verb and event.chunk.role in ("complement", "pp")
    return is_predicate or event.lemma in phases.STATIVE


def _sense(draft: Draft, event: Mention, marker: str) -> str:
    verb = event.verb
    if marker in ("until", "till") and verb is not None and verb.polarity == "NEG":
        return "STARTS_IN" if holds(draft, event) else "IS_INCLUDED"  # "did not arrive until May"
    if event.factuality == "planned" and marker in ("for", "until", "to"):
        return "IS_INCLUDED"
    if marker in ("to", "back to") and event.lemma.split()[0] in _REACH_BACK:
        if event.lemma.endswith(" back") or _has_adverb(draft, event, "back"):
            return "STARTS_IN"
    is_phase = event.lemma in phases.BEGIN or event.lemma in phases.END
    if marker in _SENSES and not (is_phase and marker == "from"):
        return _SENSES[marker]
    if holds(draft, event):
        # "Will be on sale in May" is a promise about when that starts.
        promised = verb is not None and (verb.tense == "FUTURE" or verb.role == "infinitive")
        return "STARTS_IN" if promised and not _has_adverb(draft, event, "still") else "HOLDS_AT"
    if marker == "by":
        # "Had fallen by March" is only a limit. "By March it fell" tells when the story got there.
        return "ENDS_BY" if verb is None or "PERFECTIVE" in verb.aspect else "ENDS_IN"
    return "IS_INCLUDED"
