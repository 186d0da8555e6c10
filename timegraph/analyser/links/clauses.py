"""Order within a sentence (before, after, during, until), and dates that clauses share."""

from __future__ import annotations

from timegraph.analyser import phases
from timegraph.analyser.links.dating import holds
from timegraph.analyser.links.draft import Draft, Mention, child, governing_verb
from timegraph.analyser.phases import words
from timegraph.analyser.syntax.structure import Chunk
from timegraph.vocabulary.document import Timex

# What the main event is to the one that a word introduces.
_ORDER = {
    **dict.fromkeys(words("after following once upon in_the_wake_of as_soon_as since"), "AFTER"),
    **dict.fromkeys(words("before prior_to ahead_of"), "BEFORE"),
    **dict.fromkeys(words("during while whilst amid in_the_course_of"), "IS_INCLUDED"),
    **dict.fromkeys(words("until till"), "ENDS_IN"),
    **dict.fromkeys(words("when as throughout by_the_time"), "HOLDS_AT"),
}
_PRECEDES = {"follow": "AFTER", "precede": "BEFORE"}
# Verbs whose infinitive came about, there and then.
IMPLICATIVE = words("manage force compel able proceed happen oblige get help go come become be")
_LOOKS_AHEAD = words("""
    plan schedule expect intend hope suppose mean due set slate promise pledge vow want aim propose
    threaten begin start continue cease
""")
# "A year after the war" counts from its end, and "a year after the invasion" from its start.
_COUNTED_FROM_START = words("invasion closure marriage suspension ban revolt uprising revolution")
_JOURNEYS = words("tour trip visit voyage journey expedition mission flight")
_ACTS = words("""
    act law edict decree bull statute ordinance order ruling judgment treaty amendment report study
    paper article vote referendum coup fire flood storm earthquake explosion raid attack
""")
_PART_WAY = words("midway halfway partway")
_ONE_UNIT = {"the day": "P1D", "the week": "P1W", "the month": "P1M", "the year": "P1Y"}
_SELF_PLACED = words("""
    yesterday today tonight tomorrow overnight ago last this that next following previous later
    earlier same
""")
_STRIKES = words("strike hit rock")
_LATER = words("later subsequently eventually afterwards afterward finally ultimately soon")


def link_clauses(draft: Draft) -> None:
    for chunk in draft.parse.chunks:
        if chunk.parent is None or chunk.kind not in ("VG", "NP"):
            continue
        if chunk.parent.kind == "TIME" and chunk.role == "relative":  # "until 1990, when he died"
            _at_that_time(draft, chunk, chunk.parent.times[-1])
        elif chunk.marker == "through" and draft.parse.tokens.lower[chunk.first - 2] in _PART_WAY:
            main = draft.known(governing_verb(chunk))
            draft.link(main, "IS_INCLUDED", draft.event(chunk), "during", 0.9)
        elif chunk.marker in _ORDER and chunk.role != "relative":
            _ordered(draft, chunk)
        elif chunk.kind == "VG":
            _same_occasion(draft, chunk, chunk.parent)
        elif _may_be_setting(draft, chunk) and chunk.parent.kind == "VG":
            _setting(draft, chunk, chunk.parent)
        elif chunk.role == "subject" and draft.lemma(chunk.parent) in _PRECEDES:
            _follows(draft, chunk.parent)
        elif chunk.role == "subject":
            _cause(draft, chunk, chunk.parent)


def _at_that_time(draft: Draft, verb: Chunk, timex: Timex) -> None:
    event = draft.event(verb)
    if event and not event.dates and timex.type in ("DATE", "TIME"):
        draft.date(event, "HOLDS_AT" if holds(draft, event) else "IS_INCLUDED", timex, "when", 0.92)


def _gap(draft: Draft, chunk: Chunk) -> tuple[str | None, bool]:
    """The "three days" of "three days after the battle", if exact, and whether there is any."""
    before = draft.parse.chunk_at[max(chunk.first - 1 - len(chunk.marker.split()), 0)]
    for time in (*chunk.children, before):
        if time.kind == "TIME" and time.stop <= chunk.first:
            timex = time.times[0]
            # In "left yesterday after the vote", the day is not counted from the vote.
            measures = time is before and _SELF_PLACED.isdisjoint(draft.words(time))
            if timex.offset and (timex.type == "DURATION" or measures):
                exact = timex.mod in (None, "APPROX") and "X" not in timex.offset
                return timex.offset.lstrip("-") if exact else None, True
    opening = draft.parse.tokens.lower[before.first : before.stop]
    offset = _ONE_UNIT.get(" ".join(opening))
    return offset, offset is not None


def _ordered(draft: Draft, chunk: Chunk) -> None:
    assert chunk.parent is not None
    meaning, (offset, gap) = _ORDER[chunk.marker], _gap(draft, chunk)
    if chunk.kind == "NP" and chunk.marker == "as":
        return
    thing = draft.referent(chunk)
    above = chunk.parent if chunk.parent.kind == "VG" else governing_verb(chunk.parent)
    main, other = draft.known(chunk.parent) or draft.known(above), draft.known(thing)
    # The classifier is overruled only where a date or a gap can be passed on.
    if gap or chunk.marker in ("during", "in the course of"):
        other = draft.event(thing)
    elif chunk.marker in ("after", "before", "following", "until", "since") and main:
        other = draft.eventive(thing) if chunk.kind == "NP" else other
    if other is None:
        return
    if gap or other.dates:
        main = main or draft.event(above)
    if main is None:
        return
    if meaning == "BEFORE" and main.length and not gap and chunk.kind == "VG":
        meaning = "ENDS_IN"  # "held out for a week before surrendering"
    if gap and meaning in ("BEFORE", "AFTER"):
        if meaning == "AFTER" and other.verb is None and other.lemma in _COUNTED_FROM_START:
            meaning = "STARTS_AFTER"
        draft.link(main, meaning, other, "offset", 0.94, offset)
        return
    verb = main.verb
    if chunk.marker in ("when", "by the time") and verb and verb.aspect == "PERFECTIVE":
        if verb.tense == "PAST" and not holds(draft, main):  # "had left when she came"
            draft.link(main, "BEFORE", other, chunk.marker, 0.85)
            return
    if meaning == "ENDS_IN" and main.verb is not None and main.verb.polarity == "NEG":
        meaning = "STARTS_AFTER"
    elif chunk.marker == "since" and main.verb is not None and "PERFECTIVE" in main.verb.aspect:
        lasts = holds(draft, main) or main.verb.passive
        meaning = "STARTS_IN" if lasts else meaning
    elif meaning == "IS_INCLUDED" and holds(draft, main):
        meaning = "HOLDS_AT"
    confidence = 0.6 if chunk.marker in ("as", "since") else 0.9
    draft.link(main, meaning, other, chunk.marker, confidence)
    if chunk.marker in ("when", "as", "upon", "while"):
        _share(draft, other, main, chunk.marker, 0.92 if chunk.marker == "when" else 0.8)
    if chunk.marker in ("when", "as", "while"):
        _share(draft, main, other, chunk.marker, 0.92 if chunk.marker == "when" else 0.75)
    elif chunk.marker == "during":
        _share(draft, main, other, "during", 0.85, "HOLDS_AT")


def _share(
    draft: Draft, giver: Mention, taker: Mention, origin: str, confidence: float, sense: str = ""
) -> None:
    if taker.dates or not giver.dates:
        return
    had, timex = giver.dates[-1]
    if had == "IS_INCLUDED" or had in ("HOLDS_AT", "ENDS_IN") and origin != "during":
        if had == "ENDS_IN" and len(giver.dates) > 1:
            return  # a range
        sense = sense or ("HOLDS_AT" if holds(draft, taker) else "IS_INCLUDED")
        draft.date(taker, sense, timex, origin, confidence)


def comes_later(draft: Draft, verb: Chunk) -> bool:
    """Whether an adverb moves the clause on from the date before it."""
    lower = draft.parse.tokens.lower
    start = min(verb.first - 1, verb.clause[0] if verb.role == "main" else verb.first)
    return not _LATER.isdisjoint(lower[max(start, 0) : verb.stop + 1])


def _same_occasion(draft: Draft, verb: Chunk, above: Chunk) -> None:
    """Coordinated verbs, trailing participles and what was managed all share one date."""
    event = draft.known(verb)
    host = above if above.kind == "VG" else governing_verb(above)
    if event is None or (main := draft.known(host)) is None or host is None:
        return
    if verb.role == "conjunct":
        if verb.tense == host.tense and verb.aspect == host.aspect and verb.marker != "or":
            _coordinated(draft, main, event, verb, host)
    elif verb.role == "infinitive" and event.dates and _is_done_then(draft, main, event):
        _share(draft, event, main, "purpose", 0.75)
    elif verb.aspect == "PERFECTIVE" and verb.role in ("participle", "relative"):
        if verb.tense != "PRESENT" and host.aspect == "NONE" and not holds(draft, main):
            ends_it = event.length and main.lemma in phases.CLOSERS  # "quit, having led for years"
            draft.link(event, "ENDS_IN" if ends_it else "STARTS_BEFORE", main, "perfect", 0.8)
    elif comes_later(draft, verb) or event.dates or verb.aspect.startswith("PERFECTIVE"):
        return
    elif verb.role == "participle" and above is host and main.lemma not in phases.BEGIN:
        if not verb.passive or verb.first - host.stop == 1:  # also "besieged, captured and burnt"
            draft.link(event, "IS_INCLUDED", main, "participle", 0.85)
    elif verb.role == "gerund" and verb.marker in ("by", "in") and above is host:
        draft.link(event, "SIMULTANEOUS", main, "means", 0.75)
    elif verb.role == "infinitive" and main.lemma in IMPLICATIVE:
        draft.link(main, "SIMULTANEOUS", event, "implicative", 0.85)
    elif verb.role == "that" and main.lemma in phases.REPORTING:
        if verb.tense == "PAST" or verb.aspect.startswith("PERFECTIVE"):
            draft.link(event, "STARTS_BEFORE", main, "reported", 0.75)


def _is_done_then(draft: Draft, main: Mention, aim: Mention) -> bool:
    """ "Agreed to sell it on Monday" dates the agreeing, unless Monday is still to come."""
    if main.verb is None or main.verb.tense != "PAST" or main.lemma in IMPLICATIVE | _LOOKS_AHEAD:
        return False
    written = draft.created.value[:10] if draft.created else "X"
    return aim.dates[-1][1].value[:10] <= written and not holds(draft, main)


def _coordinated(draft: Draft, first: Mention, second: Mention, verb: Chunk, host: Chunk) -> None:
    if verb.tense == "PAST" and not (holds(draft, first) or holds(draft, second) or second.dates):
        draft.link(second, "STARTS_AFTER", first, "sequence", 0.65)
    if comes_later(draft, verb) or second.is_dated():
        return
    starts = draft.parse.tokens.starts
    if first.dates:
        fronted = first.dates[-1][1].start < starts[host.first]
        between = draft.parse.chunk_at[host.stop : verb.first]
        if fronted and any(chunk.times and chunk.marker in ("on", "in") for chunk in between):
            return  # the story has moved on
        _share(draft, first, second, "conjunct", 0.9 if fronted else 0.65)
    elif verb.subject is host.subject and verb.first - host.stop <= 2:
        _share(draft, second, first, "conjunct", 0.8)  # "was tried and executed in May"


def _may_be_setting(draft: Draft, noun: Chunk) -> bool:
    return noun.marker in ("in", "at") or noun.marker == "on" and draft.lemma(noun) in _JOURNEYS


def _setting(draft: Draft, noun: Chunk, verb: Chunk) -> None:
    """ "Was killed in the explosion", "won at the Battle of Hastings"."""
    setting, main = draft.known(noun), draft.known(verb)
    if draft.lemma(noun) in ("middle", "midst", "height"):
        setting = draft.eventive(child(noun, "pp", "of"))
    if setting is None or main is None or setting.event_class != "OCCURRENCE":
        return
    if not holds(draft, main):
        draft.link(main, "IS_INCLUDED", setting, "setting", 0.85)


def _follows(draft: Draft, verb: Chunk) -> None:
    subject = draft.eventive(draft.referent(verb.subject))
    agent = next((found for found in verb.children if found.marker == "by"), None)
    other = draft.eventive(agent if verb.passive else verb.object)
    doer, done_to = (other, subject) if verb.passive else (subject, other)
    draft.link(doer, _PRECEDES[draft.lemma(verb)], done_to, "follows", 0.88)
    if doer and done_to and (word := draft.known(verb)):
        _share(draft, word, doer, "follows", 0.88)


def _cause(draft: Draft, noun: Chunk, verb: Chunk) -> None:
    """In "a flood destroyed the locks in May", May dates the flood too."""
    effect = draft.known(verb)
    if effect is None:
        return
    if not effect.dates:  # the other way round: "an edict of 1241 forbade it"
        act, is_told = draft.known(noun), (verb.tense, verb.aspect) == ("PAST", "NONE")
        if act and act.lemma in _ACTS and is_told and not holds(draft, effect):
            _share(draft, act, effect, "cause", 0.75)
        return
    is_new = draft.parse.tokens.lower[noun.first] in ("a", "an") and verb.object is not None
    if verb.passive or not (is_new or effect.lemma in _STRIKES):
        return
    if (cause := draft.eventive(noun)) and not cause.is_dated() and not holds(draft, effect):
        lasts = cause.lemma in phases.LASTING
        if effect.lemma in _STRIKES and not lasts:
            draft.link(effect, "SIMULTANEOUS", cause, "cause", 0.85)
        else:
            _share(draft, effect, cause, "cause", 0.6 if lasts else 0.8)
