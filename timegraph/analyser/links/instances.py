"""From a draft to TimeML event instances."""

from __future__ import annotations

from timegraph.analyser import phases
from timegraph.analyser.lexicon import derivations, names_event
from timegraph.analyser.links.draft import Draft, Mention
from timegraph.analyser.links.participants import describe
from timegraph.vocabulary.document import Event

_STATES = phases.STATIVE | {"have", "do"}
_NAMED = phases.LASTING | phases.words("battle crisis massacre expedition mutiny coup incident")
_POS = {"VB": "VERB", "NN": "NOUN", "JJ": "ADJECTIVE", "IN": "PREPOSITION"}


def add_plain_events(draft: Draft) -> None:
    """Events in any genre: past-tense verbs, "the Battle of Hastings", and "that accusation"
    just after "accused"."""
    told: dict[str, int] = {}  # a noun: the last sentence with its verb
    for chunk in draft.parse.chunks:
        lemma = draft.parse.lemmas[chunk.head]
        if chunk.kind == "VG":
            told.update(dict.fromkeys(derivations(lemma), chunk.sentence))
        if chunk.head in draft.at_token:
            continue
        if chunk.kind == "VG":
            is_event = chunk.tense == "PAST" and lemma not in _STATES
        elif chunk.entity == "name":
            is_event = chunk.stop - chunk.first > 1 and lemma in _NAMED
            is_event = is_event or draft.parse.lemmas[chunk.first] == "operation"
        else:
            is_event = told.get(lemma, -9) >= chunk.sentence - 2 and names_event(lemma)
            is_event = is_event and draft.words(chunk)[0] in ("the", "that", "this")
        if is_event:
            draft.event(chunk)


def instances(draft: Draft) -> list[Event]:
    in_order = sorted(draft.mentions, key=lambda mention: mention.first)
    return [_instance(draft, mention) for mention in in_order]


def _instance(draft: Draft, mention: Mention) -> Event:
    tokens, verb = draft.parse.tokens, mention.verb
    start, end = tokens.starts[mention.first], tokens.ends[mention.stop - 1]
    phrase, agent, patient = describe(draft, mention)
    return Event(
        mention.id,
        "e" + draft.at_token[mention.first].id.removeprefix("ei"),
        start,
        end,
        tokens.text[start:end],
        mention.event_class,
        verb.tense if verb else "NONE",
        verb.aspect if verb else "NONE",
        verb.polarity if verb else "POS",
        verb.modality if verb else None,
        _POS.get(draft.parse.tags[mention.stop - 1][:2], "OTHER"),
        mention.lemma,
        phrase,
        agent,
        patient,
        mention.factuality,
        round(mention.confidence, 3),
    )
