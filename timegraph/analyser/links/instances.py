"""From a draft to TimeML event instances."""

from __future__ import annotations

from timegraph.analyser import phases
from timegraph.analyser.lexicon import event_share
from timegraph.analyser.links.draft import Draft, Mention
from timegraph.analyser.links.participants import describe
from timegraph.vocabulary.document import Event

_POS = {"VB": "VERB", "NN": "NOUN", "JJ": "ADJECTIVE", "IN": "PREPOSITION"}


def add_plain_events(draft: Draft) -> None:
    """Past-tense verbs and names such as "Battle of Hastings" are events in any genre."""
    for chunk in draft.parse.chunks:
        if chunk.head in draft.at_token:
            continue
        lemma = draft.parse.lemmas[chunk.head]
        if chunk.kind == "VG":
            if (
                chunk.tense == "PAST"
                and lemma not in phases.STATIVE
                and lemma not in ("have", "do")
            ):
                draft.event(chunk)
        elif chunk.entity == "name" and chunk.stop - chunk.first > 1:
            named = draft.parse.lemmas[chunk.first] == "operation" or event_share(lemma) >= 0.8
            if named:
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
