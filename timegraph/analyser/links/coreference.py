"""IDENTITY between mentions of one event: "accuses ... that accusation"."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import lru_cache

from timegraph.analyser import phases
from timegraph.analyser.lexicon import broader, derivations, synonym_strengths
from timegraph.analyser.links.draft import Draft, Mention, child, governing_verb
from timegraph.analyser.phases import words
from timegraph.analyser.syntax.structure import Chunk

_POINTING = words("this that these those")
_DEFINITE = _POINTING | words("the his her its their")
_OTHER = words("another other similar previous earlier next new subsequent later further")
_ANY_EVENT = words("incident accident event disaster tragedy move decision episode act action")
_LATER_PHASES = phases.END | phases.CONTINUE | phases.RESUME  # "work began... work ended"
_COMPOUND = re.compile("(.{3,})(over|out|down|up|off)")
_LOOKBACK = 6  # earlier mentions of each related word
_REACH = 8  # sentences, for a mention with no name in it


def link_mentions(draft: Draft, has_headline: bool) -> None:
    by_lemma: dict[str, list[Mention]] = defaultdict(list)
    by_name: dict[str, Mention] = {}
    mains: list[Mention] = []
    in_order = sorted(draft.mentions, key=lambda mention: mention.first)
    for event in in_order:
        if event.verb is None and event.stop - 1 == event.chunk.head:
            earlier = (one for one in reversed(mains) if one.chunk.sentence < event.chunk.sentence)
            last_main = next(earlier, None)
            found = _antecedent(draft, event, by_lemma) or _fallback(
                draft, event, last_main, by_name
            )
        elif has_headline and 0 < event.chunk.sentence <= 2:
            found = _headline(event, by_lemma)
        else:
            found = None
        if found is None and event.verb is not None:
            found = _retold(draft, event, event.verb, by_lemma) or _foretold(draft, event, by_lemma)
        if found and _compatible(draft, event, found[0]):
            if found[0].factuality == "planned":
                event.factuality = "planned"
            outlasts = event.lemma in phases.LASTING and found[0].verb is not None
            meaning = "STARTS_WITH" if outlasts and event.verb is None else "IDENTITY"
            draft.link(event, meaning, found[0], "coreference", found[1])
        by_lemma[event.lemma].append(event)
        if event.dates and event.lemma not in phases.REPORTING:
            by_name.update(dict.fromkeys(_names(draft, event), event))
        if event.verb and event.verb.role == "main" and event.lemma not in phases.REPORTING:
            mains.append(event)


def _compatible(draft: Draft, one: Mention, other: Mention) -> bool:
    """A plan is never its outcome, and two different dates are two events."""
    if (one.factuality == "planned") != (other.factuality == "planned"):
        # A noun has no tense of its own: "will close after the move" speaks of the planned move.
        above = draft.known(governing_verb(one.chunk)) if one.verb is None else None
        if not (above and above.factuality == other.factuality == "planned"):
            return False
    if "denied" in (one.factuality, other.factuality):
        return False
    return not any(
        sense == other_sense and not (a.value.startswith(b.value) or b.value.startswith(a.value))
        for sense, a in one.dates
        for other_sense, b in other.dates
    )


@lru_cache(maxsize=1 << 13)
def _related(lemma: str) -> tuple[tuple[str, float], ...]:
    same = {lemma, *derivations(lemma)}
    if compound := _COMPOUND.fullmatch(lemma):  # "takeover", "walkout"
        same.add(" ".join(compound.groups()))
    if lemma.endswith("ing"):
        same |= {lemma[:-3], lemma[:-3] + "e", lemma[:-4]}
    alike = {word for word, strength in synonym_strengths(lemma).items() if strength >= 0.3}
    alike |= {derived for word in alike for derived in derivations(word)}
    return tuple(sorted((dict.fromkeys(alike, 0.75) | dict.fromkeys(same, 1.0)).items()))


def _names(draft: Draft, event: Mention) -> set[str]:
    """The proper names and ordinals in and around a mention, which tell like events apart."""
    chunks: list[Chunk] = [event.chunk, *(event.verb or event.chunk).children]
    if event.verb and event.verb.subject:
        chunks.append(draft.referent(event.verb.subject) or event.verb.subject)
    chunks += [of for chunk in chunks[1:] if (of := child(chunk, "pp", "of"))]
    tags, lower = draft.parse.tags, draft.parse.tokens.lower
    return {
        lower[token][:5]  # so that "Iranian" meets "Irani", roughly
        for chunk in chunks
        if chunk.kind == "NP"
        for token in range(chunk.first, chunk.stop)
        if token != event.first and token not in draft.timex_tokens
        if tags[token].startswith("NNP") or lower[token] in phases.ORDINALS
    }


def _antecedent(
    draft: Draft, event: Mention, by_lemma: dict[str, list[Mention]]
) -> tuple[Mention, float] | None:
    noun = event.chunk
    before = draft.parse.tokens.lower[noun.first : event.first]
    named = draft.parse.tags[event.first].startswith("NNP")
    goes_on = noun.parent is not None and draft.lemma(noun.parent) in _LATER_PHASES
    goes_on |= noun.marker in ("before", "after") and draft.parse.tags[noun.head] == "NN"
    if not (named or (before[0] in _DEFINITE if before else goes_on) or "'s" in before):
        return None
    if not _OTHER.isdisjoint(before):
        return None
    names: set[str] | None = None
    best: tuple[Mention, float] | None = None
    for lemma, likeness in _related(event.lemma):
        for other in reversed(by_lemma.get(lemma, [])[-_LOOKBACK:]):
            names = _names(draft, event) if names is None else names
            distance = noun.sentence - other.chunk.sentence
            theirs = _names(draft, other) if names else set()
            if names and names <= theirs and not (theirs - names) & _ORDINAL_STEMS:
                score = 0.88
            elif not names and distance <= _REACH and _same_number(draft, event, other):
                score = (0.92 if before[0:1] and before[0] in _POINTING else 0.87) - 0.03 * distance
            else:
                continue
            score *= likeness
            if _compatible(draft, event, other) and (best is None or score > best[1]):
                best = other, score
    return best if best and best[1] >= 0.55 else None


_ORDINAL_STEMS = {ordinal[:5] for ordinal in phases.ORDINALS}


def _same_number(draft: Draft, one: Mention, other: Mention) -> bool:
    tags = draft.parse.tags
    return other.verb is not None or tags[one.first].endswith("S") == tags[other.first].endswith(
        "S"
    )


def _fallback(
    draft: Draft, event: Mention, last_main: Mention | None, by_name: dict[str, Mention]
) -> tuple[Mention, float] | None:
    """ "That move" is what was just told, and "a year after Marathon" what happened there."""
    noun = event.chunk
    opener = draft.parse.tokens.lower[noun.first]
    if noun.entity == "name" and noun.marker in ("after", "before") and not noun.children[1:]:
        found = by_name.get(draft.parse.tokens.lower[noun.head][:5])
        return (found, 0.7) if found else None
    if last_main is None or not 0 < noun.sentence - last_main.chunk.sentence <= 2:
        return None
    is_bare = noun.stop - noun.first <= 3 and not child(noun, "pp", "of")
    general = event.lemma in _ANY_EVENT or event.lemma in broader(last_main.lemma)
    if last_main.verb and (doer := last_main.verb.subject):  # "voters approved it... the vote"
        general = general or event.lemma in derivations(draft.lemma(doer))
    if is_bare and (opener in _POINTING or opener == "the" and general):
        return last_main, 0.7
    return None


def _headline(event: Mention, by_lemma: dict[str, list[Mention]]) -> tuple[Mention, float] | None:
    """The first sentences of a story tell its headline again."""
    for lemma, likeness in _related(event.lemma):
        for other in by_lemma.get(lemma, [])[:1]:
            if other.chunk.sentence == 0 and other.leader is None and other.tied() is other:
                return other, 0.85 * likeness
    return None


def _retold(
    draft: Draft, event: Mention, verb: Chunk, by_lemma: dict[str, list[Mention]]
) -> tuple[Mention, float] | None:
    """A clause that tells an earlier one again: "...the guards arrived. After they arrived..."."""
    if (
        event.lemma in phases.REPORTING
        or event.lemma in phases.STATIVE
        or "again" in _near(draft, verb)
    ):
        return None
    own = None
    for lemma, likeness in _related(event.lemma):
        for other in reversed(by_lemma.get(lemma, [])[-_LOOKBACK:]):
            if other.verb is None or not 0 < verb.sentence - other.verb.sentence <= _REACH:
                continue
            own = own or _participants(draft, verb)
            theirs = _participants(draft, other.verb)
            recalls = "adverbial" in (verb.role, other.verb.role) or verb.role == "gerund"
            recalls |= likeness == 1 and all(map(_is_placed, (verb, other.verb)))
            shared = sum(bool(mine & others) for mine, others in zip(own, theirs, strict=True))
            clash = any(a and b and not a & b for a, b in zip(own, theirs, strict=True))
            if not clash and shared >= 2 - recalls and _compatible(draft, event, other):
                return other, 0.85 * likeness
    return None


def _foretold(
    draft: Draft, event: Mention, by_lemma: dict[str, list[Mention]]
) -> tuple[Mention, float] | None:
    """ "It began with the discovery of silver. Miners discovered silver in 1879"."""
    if event.verb is None or not event.dates or event.lemma in phases.LASTING:
        return None
    parties = set().union(*_participants(draft, event.verb))
    for lemma in sorted(derivations(event.lemma) | {event.lemma}):
        for noun in by_lemma.get(lemma, [])[-1:]:
            is_open = not (noun.verb or noun.is_dated() or noun.lemma in phases.LASTING)
            if is_open and 0 < event.chunk.sentence - noun.chunk.sentence <= 2:
                whose = child(noun.chunk, "pp", "of") or noun.chunk
                if not parties.isdisjoint(draft.parse.lemmas[whose.first : whose.stop]):
                    return noun, 0.8
    return None


def _is_placed(verb: Chunk) -> bool:
    """Told only to put it in order: "The lights failed after X. The lights failed before Y"."""
    return verb.object is None and any(one.marker in ("before", "after") for one in verb.children)


def _near(draft: Draft, verb: Chunk) -> list[str]:
    return draft.parse.tokens.lower[max(verb.first - 1, 0) : verb.stop + 4]


def _participants(draft: Draft, verb: Chunk) -> tuple[set[str], set[str]]:
    """The head words of the doer and of the thing done to."""
    doer, done_to = (
        (child(verb, "pp", "by"), verb.subject) if verb.passive else (verb.subject, verb.object)
    )
    one, other = (
        {draft.lemma(found)} if (found := draft.referent(chunk)) else set()
        for chunk in (doer, done_to)
    )
    return one, other
