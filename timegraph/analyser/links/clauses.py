"""Order within a sentence (before, after, during, until), and dates that clauses share."""

from __future__ import annotations

from timegraph.analyser import phases
from timegraph.analyser.links.dating import holds
from timegraph.analyser.links.draft import Draft, Mention, governing_verb
from timegraph.analyser.phases import words
from timegraph.analyser.syntax.structure import Chunk
from timegraph.vocabulary.document import Timex

# What the main event is to the one that a word introduces.
_ORDER = {
    **dict.fromkeys(words("after following once upon in_the_wake_of as_soon_as since"), "AFTER"),
    **dict.fromkeys(words("before prior_to ahead_of"), "BEFORE"),
    **dict.fromkeys(words("during while whilst amid"), "IS_INCLUDED"),
    **dict.fromkeys(words("until till"), "ENDS_IN"),
    **dict.fromkeys(words("when as throughout"), "HOLDS_AT"),
}
_PRECEDES = {"follow": "AFTER", "precede": "BEFORE"}
# Verbs whose infinitive came about, there and then.
IMPLICATIVE = words("manage force compel able proceed happen oblige get help go come become be")
_LATER = words("later subsequently eventually afterwards afterward finally ultimately soon")
_SHARED = ("IS_INCLUDED", "ENDS_IN")


def link_clauses(draft: Draft) -> None:
    for chunk in draft.parse.chunks:
        if chunk.parent is None or chunk.kind not in ("VG", "NP"):
            continue
        if chunk.marker in _ORDER and chunk.role != "relative":
            _ordered(draft, chunk)
        elif chunk.kind == "VG":
            _same_occasion(draft, chunk, chunk.parent)
        elif chunk.marker in ("in", "at", "with") and chunk.parent.kind == "VG":
            _setting(draft, chunk, chunk.parent)
        elif chunk.role == "subject" and draft.lemma(chunk.parent) in _PRECEDES:
            _follows(draft, chunk.parent)


def _gap(chunk: Chunk) -> Timex | None:
    """The "three days" of "three days after the battle"."""
    for time in chunk.children:
        if time.kind == "TIME" and time.stop <= chunk.first and time.times[0].offset:
            if 0 < chunk.clause[0] - time.stop <= 2 or chunk.first - time.stop <= 2:
                return time.times[0]
            return time.times[0] if time.times[0].type == "DURATION" else None
    return None


def _ordered(draft: Draft, chunk: Chunk) -> None:
    assert chunk.parent is not None
    meaning, gap = _ORDER[chunk.marker], _gap(chunk)
    if chunk.kind == "NP" and chunk.marker == "as":
        return
    thing = draft.referent(chunk)
    other = draft.event(thing) if gap or chunk.marker == "during" else draft.eventive(thing)
    if other is None:
        return
    main = draft.known(chunk.parent) or draft.event(
        chunk.parent if chunk.parent.kind == "VG" else governing_verb(chunk.parent)
    )
    if main is None:
        return
    if gap and gap.offset:
        exact = gap.mod in (None, "APPROX") and "X" not in gap.offset
        draft.link(main, meaning, other, "offset", 0.94, gap.offset.lstrip("-") if exact else None)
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
    if chunk.marker in ("when", "as", "upon"):
        _share(draft, other, main, chunk.marker, 0.85)
    if chunk.marker in ("when", "as", "while"):
        _share(draft, main, other, chunk.marker, 0.85 if chunk.marker == "when" else 0.7)
    elif chunk.marker == "during":
        _share(draft, main, other, "during", 0.85, "HOLDS_AT")


def _share(
    draft: Draft, giver: Mention, taker: Mention, origin: str, confidence: float, sense: str = ""
) -> None:
    if taker.dates or not giver.dates:
        return
    had, timex = giver.dates[-1]
    if had in _SHARED or had == "HOLDS_AT" and origin != "during":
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
    elif comes_later(draft, verb) or event.dates or verb.aspect.startswith("PERFECTIVE"):
        return
    elif verb.role == "participle" and above is host and not verb.passive:
        draft.link(event, "IS_INCLUDED", main, "participle", 0.8)
        _share(draft, main, event, "participle", 0.75)
    elif verb.role == "gerund" and verb.marker in ("by", "in") and above is host:
        draft.link(event, "SIMULTANEOUS", main, "means", 0.75)
    elif verb.role == "infinitive" and main.lemma in IMPLICATIVE:
        draft.link(main, "SIMULTANEOUS", event, "implicative", 0.85)
    elif verb.role == "that" and main.lemma in phases.REPORTING:
        if verb.tense == "PAST" or verb.aspect.startswith("PERFECTIVE"):
            draft.link(event, "STARTS_BEFORE", main, "reported", 0.75)


def _coordinated(draft: Draft, first: Mention, second: Mention, verb: Chunk, host: Chunk) -> None:
    if verb.tense == "PAST" and not (holds(draft, first) or holds(draft, second) or second.dates):
        draft.link(second, "STARTS_AFTER", first, "sequence", 0.65)
    if comes_later(draft, verb):
        return
    starts = draft.parse.tokens.starts
    if first.dates:
        fronted = first.dates[-1][1].start < starts[host.first]
        _share(draft, first, second, "conjunct", 0.85 if fronted else 0.65)
    elif verb.subject is host.subject and verb.first - host.stop <= 2:
        _share(draft, second, first, "conjunct", 0.8)  # "was tried and executed in May"


def _setting(draft: Draft, noun: Chunk, verb: Chunk) -> None:
    """ "Was killed in the explosion", "won at the Battle of Hastings"."""
    setting, main = draft.known(noun), draft.known(verb)
    if setting is None or main is None or setting.event_class != "OCCURRENCE":
        return
    if noun.marker != "with" and not holds(draft, main):
        draft.link(main, "IS_INCLUDED", setting, "setting", 0.75)
    _share(draft, main, setting, "setting", 0.7, "" if noun.marker == "with" else "HOLDS_AT")


def _follows(draft: Draft, verb: Chunk) -> None:
    subject = draft.eventive(draft.referent(verb.subject))
    agent = next((found for found in verb.children if found.marker == "by"), None)
    other = draft.eventive(agent if verb.passive else verb.object)
    doer, done_to = (other, subject) if verb.passive else (subject, other)
    draft.link(doer, _PRECEDES[draft.lemma(verb)], done_to, "follows", 0.88)
    if doer and (word := draft.known(verb)):
        _share(draft, word, doer, "follows", 0.88)
