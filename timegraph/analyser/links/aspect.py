"""Beginnings and ends: ALINKs, "began with", and verbs that only stand for an event noun."""

from __future__ import annotations

from timegraph.analyser import phases
from timegraph.analyser.lexicon import noun_class
from timegraph.analyser.links.draft import Draft, Mention, child, undergoer
from timegraph.analyser.syntax.structure import Chunk

_ALINKS = {
    **dict.fromkeys(phases.BEGIN | phases.BEGIN_OF_EVENT, "INITIATES"),
    **dict.fromkeys(phases.END | phases.END_OF_EVENT, "TERMINATES"),
    **dict.fromkeys(phases.CULMINATE, "CULMINATES"),
    **dict.fromkeys(phases.CONTINUE, "CONTINUES"),
    **dict.fromkeys(phases.RESUME, "REINITIATES"),
}
_NOUN_ALINKS = {
    **dict.fromkeys(phases.BEGIN_NOUNS, "INITIATES"),
    **dict.fromkeys(phases.END_NOUNS, "TERMINATES"),
}
_SHARED_POINT = {"INITIATES": "STARTS_WITH", "TERMINATES": "ENDS_WITH", "CULMINATES": "ENDS_WITH"}


def link_phases(draft: Draft) -> None:
    for chunk in draft.parse.chunks:
        if chunk.kind == "VG":
            lemma = draft.lemma(chunk)
            if lemma in _ALINKS:
                _phase_verb(draft, chunk, lemma)
            elif lemma in phases.HAPPEN or lemma in phases.PERFORM:
                _light_verb(draft, chunk, lemma)
        elif chunk.kind == "NP":
            if relation := _NOUN_ALINKS.get(draft.parse.lemmas[chunk.head]):
                _phase_noun(draft, chunk, relation)


def _phase_verb(draft: Draft, verb: Chunk, lemma: str) -> None:
    relation = _ALINKS[lemma]
    argument = _argument(draft, verb, lemma)
    if argument is None:
        return
    word = draft.event(verb)
    draft.link(word, relation, argument, "aspect", 0.97)
    if (shared := _SHARED_POINT.get(relation)) and verb.polarity == "POS":
        marks = child(verb, "pp", "with") or child(verb, "adverbial", "when")
        if mark := draft.eventive(draft.referent(marks)):
            draft.link(argument, shared, mark, "began with", 0.93)
            draft.link(word, "IS_INCLUDED", mark, "began with", 0.93)


def _argument(draft: Draft, verb: Chunk, lemma: str) -> Mention | None:
    for clause in verb.children:
        follows = clause.kind == "VG" and 0 <= clause.first - verb.stop <= 1 and not verb.passive
        if follows and clause.role in ("infinitive", "gerund", "participle"):
            if clause.first == verb.stop or clause.marker == "to":
                return draft.event(clause)
    thing = draft.referent(
        child(verb, "pp", "on", "upon") if lemma == "embark" else undergoer(verb)
    )
    if thing is None or thing.kind != "NP":
        return None
    if lemma in phases.BEGIN or lemma in phases.END:
        is_agent = noun_class(draft.lemma(thing)) in ("person", "group", "location")
        return draft.known(thing) if is_agent else draft.event(thing)
    return draft.eventive(thing)


def _light_verb(draft: Draft, verb: Chunk, lemma: str) -> None:
    if lemma in phases.HAPPEN:
        if verb.object is not None and verb.object.kind == "NP" and lemma != "take place":
            return
        thing = draft.referent(verb.subject)
        names_event = lemma in ("occur", "happen", "take place", "last")
        event = draft.event(thing) if names_event else draft.eventive(thing)
    elif verb.passive or verb.object is not None:
        thing = draft.referent(undergoer(verb))
        is_held = lemma in ("hold", "stage") and verb.passive and thing is not None
        if is_held and thing and noun_class(draft.lemma(thing)) in ("group", "communication"):
            event = draft.event(thing)  # a conference or a summit, which WordNet calls groups
        else:
            event = draft.eventive(thing)
    else:
        return
    if event is not None:
        draft.link(draft.event(verb), "SIMULTANEOUS", event, "light verb", 0.95)


def _phase_noun(draft: Draft, noun: Chunk, relation: str) -> None:
    """ "The outbreak of war", "put an end to the siege", "the siege came to an end"."""
    verb = noun.parent if noun.parent is not None and noun.parent.kind == "VG" else None
    lemma = draft.lemma(verb) if verb else ""
    thing = child(noun, "pp", "of", "to")
    idiom = noun.marker == "to" and lemma in ("come", "bring", "draw")
    if verb and idiom:
        thing = undergoer(verb)
    elif verb and thing is None and noun.role == "object":
        thing = child(verb, "pp", "to")
    if thing is None or thing.kind != "NP" or (event := draft.event(draft.referent(thing))) is None:
        return
    if verb and (idiom or noun.role == "object" and lemma in ("put", "bring", "mark", "see")):
        draft.link(draft.event(verb), relation, event, "aspect", 0.95)
    else:
        draft.link(draft.event(noun), relation, event, "aspect", 0.95)
