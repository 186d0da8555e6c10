"""The event that a question names: its verb, what it is about, and which end is wanted."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from timegraph.analyser import phases
from timegraph.analyser.lexicon import event_share, lemmatise, noun_class, verb_class
from timegraph.analyser.phases import words
from timegraph.analyser.tagger import tag
from timegraph.analyser.tokens import tokenise
from timegraph.analyser.vectors import frequency_rank
from timegraph.answers.questions import Side
from timegraph.answers.words import STOP_WORDS, WORD, plain

MAX_TERMS = 24
_DO = words("did does do will would can could might may should shall must")
_BE_OR_HAVE = words("was were is are has have had")
_PLANS = words("due expected scheduled planned supposed set slated meant going plan expect intend")
_PLANNED = words("due expected scheduled planned originally")
_DOERS = ("agent", "subject")
_DETERMINERS = words("the a an 's ' its his her their this that of first last")
_OPENS_PHRASE = words("""
    of in on at to for from by with into over against between that which who as near during after
    before about under within across along toward towards through above below without beside , (
""")
_OPENS_CLAUSE = words("after before when while because following once")
_PHASE: dict[str, Side] = {
    **dict.fromkeys(phases.BEGIN | {"beginning", "outbreak", "onset"}, "begin"),
    **dict.fromkeys(phases.END | {"stop", "conclusion", "run out"}, "end"),
}
_STATE = "(?:bankruptcy|receivership|administration|recession|hiding|retirement)"
# Idioms, each with the plain word for it.
_IDIOMS = (
    (r"(?:comes?|came|draws?|drew|brought) to (?:an end|a close|a halt)|cease to exist", "end"),
    (r"(?:be )?(?<!hand )(?<!take )(?<!taken )over$|be complete$", "end"),
    (
        r"(?:get|got|gets) (?:under ?way|started|going)|take effect|start (?:out|off)"
        r"|(?:come|go|enter) into (?:being|existence|force|effect)",
        "begin",
    ),
    (r"(?:go|drag|carry) on(?: for)?$", "last"),
    (rf"(?:come|get) out of(?= {_STATE})|(?:emerge from|exit|leave)(?= {_STATE})", "end"),
    (r"made (?:public|known)", "announced"),
    (r"taken (?:prisoner|captive)", "captured"),
    (r"lay down (?:\w+ )?arms", "surrender"),
    (r"put to death", "executed"),
    (r"pass away", "die"),
    (r"give (?:him|her|it|them)sel(?:f|ves) up", "surrender"),
    (r"come to the throne", "accede"),
    (r"come to power", "take power"),
    (r"(?:stop|cease) being|cease to be", "end"),
)
# Verbs that say no more than that their subject happened.
_EMPTY = words("happen occur take_place last come be")
_EMPTY_IF_PASSIVE = words("hold fight stage")


@dataclass(frozen=True, slots=True)
class Description:
    terms: tuple[str, ...]  # its content words
    roles: tuple[str, ...]  # of each term: verb, agent, patient, subject or other
    verb: str  # the lemma of the main verb, if that says what happened
    topic: str  # the word for what begins, ends or takes place; else the verb's object
    subject: str  # the head of its subject
    side: Side | None  # the end that is asked for
    cue: str  # the phase word that asked for it
    leans: Side | None  # the end that the verb implies: "founded", "resigned"
    planned: bool  # asks about a plan
    pairs: tuple[tuple[str, str], ...]  # content words that stand side by side


def describe(text: str, side: Side | None = None, context: str = "") -> Description:
    """Case is dropped first, so that it can never change an answer.

    >>> found = describe("did the Iranian-Taliban crisis begin")
    >>> found.topic, found.side, found.terms
    ('crisis', 'begin', ('iranian', 'taliban', 'crisis'))
    """
    text = text.lower()
    for idiom, word in _IDIOMS:
        text = re.sub(rf"\b(?:{idiom})\b", word, text)
    asked = text.split()[:1]
    inverted = bool(asked) and (asked[0] in _DO or asked[0] in _BE_OR_HAVE)
    tokens = tokenise(f"{'when ' * inverted}{text}{'?' if inverted else '.'}")
    items, tags = tokens.lower[2 * inverted : -1], tag(tokens)[2 * inverted : -1]
    auxiliary = asked[0] if inverted else ""
    clause = next(
        (i for i, word in enumerate(items) if i > 1 and word in _OPENS_CLAUSE), len(items)
    )
    silent = {
        index
        for index, (word, after) in enumerate(pairwise(items))
        if word in _PLANS and after == "to" and items[index - 1] not in _DETERMINERS
    }
    planned = bool(silent) or auxiliary in _DO - {"did"} or not _PLANNED.isdisjoint(items)
    at = _phase_word(items[:clause], tags)
    if at is None:
        at = _main_verb(items[:clause], tags, auxiliary, silent)
    verb, stop = _verb_at(items, at, auxiliary)
    passive = (
        at is not None
        and tags[at] != "VBG"
        and (
            auxiliary in _BE_OR_HAVE - {"has", "have", "had"}
            and items[at - 1] != "to"
            or not {"be", "been", "was", "were"}.isdisjoint(items[max(at - 2, 0) : at])
        )
    )
    subject = _head(items, 0, clause if at is None else at, silent)
    thing = None if at is None else _head(items, stop, clause, silent)
    cue = ""
    if at is not None and (verb in _PHASE or _is_empty(verb, passive, stop == clause)):
        silent |= set(range(at, stop))
        cue, side, verb = verb, _PHASE.get(verb, side), ""
        if (later := _complement(items, stop)) is not None:
            at, passive = later, False
            verb, stop = _verb_at(items, at, "was")
            thing = _head(items, stop, clause, silent)
        elif items[stop : stop + 1] == ["of"]:
            thing = _head(items, stop + 1, clause, silent)
    topic = thing if thing is not None and not passive else subject
    roles = _roles(items, at, stop, passive, thing is not None, clause)
    found = [
        (plain(word), roles[index])
        for index, item in enumerate(items)
        if index not in silent
        for word in WORD.findall(item)
    ]
    pairs = [(a, b) for (a, _), (b, _) in pairwise(found) if not {a, b} & STOP_WORDS]
    found += [(plain(word), "other") for word in WORD.findall(context)]
    terms = dict(reversed([pair for pair in found if pair[0] not in STOP_WORDS][:MAX_TERMS]))
    return Description(
        tuple(reversed(terms)),
        tuple(reversed(terms.values())),
        verb,
        _word_at(items, topic),
        _word_at(items, subject),
        side,
        cue,
        leaning(verb),
        planned,
        tuple(pairs),
    )


def leaning(verb: str) -> Side | None:
    return "end" if verb in phases.CLOSERS else "begin" if verb in phases.OPENERS else None


def _word_at(items: list[str], at: int | None) -> str:
    return "" if at is None else plain("".join(WORD.findall(items[at])[-1:]))


def _is_empty(verb: str, passive: bool, is_last: bool) -> bool:
    alone = is_last and verb in ("take", "run", "go on", "continue", "strike", "hit")
    return alone or verb in _EMPTY or passive and verb in _EMPTY_IF_PASSIVE


def _phase_word(items: list[str], tags: list[str]) -> int | None:
    for index in range(len(items) - 1, -1, -1):
        lemma, stop = _verb_at(items, index, "was")
        if lemma not in _PHASE and items[index] not in _PHASE:
            continue
        before, after = items[max(index - 1, 0)], items[stop : stop + 1]
        if index and before not in _DETERMINERS and before != "-" and tags[index] != "JJ":
            if not {"that", "which", "who"} & set(items[max(index - 2, 0) : index]):
                return index
        elif after == ["of"] and index <= 2 or before == "an" and items[index] == "end":
            return index
    return None


def _main_verb(items: list[str], tags: list[str], auxiliary: str, silent: set[int]) -> int | None:
    """The tagger's word is taken where the auxiliary allows it; else the lexicon decides."""
    start = max(silent) + 2 if silent else 1
    scored = []
    for index in range(start, len(items)):
        word, before = items[index], items[index - 1]
        lemma = lemmatise(word, "VBD")
        bare = auxiliary in _DO or index == start and bool(silent)
        if bare and {"be", "have"} & set(items[max(index - 2, 0) : index]):
            bare = False
        if word in STOP_WORDS or not (verb_class(word) if bare else verb_class(lemma)):
            if not (bare and tags[index] in ("VBD", "VBN") and word not in STOP_WORDS):
                continue
            scored.append((0.5 - 0.2 * index, index))  # "when did it received"
            continue
        if before in _DETERMINERS - {"first", "last"} or "-" in (before, *items[index + 1 :][:1]):
            continue
        if before in _OPENS_PHRASE and index != start:
            continue
        if not bare and lemma == word and not tags[index].startswith("VB"):
            continue
        if not bare and auxiliary and word.endswith("s"):
            continue
        is_verb = tags[index].startswith("VB")
        if is_verb or bare or word.endswith("ed") or not noun_class(word):
            opens_object = items[index + 1 :][:1] in (["the"], ["a"], ["its"], ["his"], ["her"], [])
            score = 2 * is_verb + opens_object + (not noun_class(word)) - 0.2 * index
            scored.append((score - 0.8 * _rarity_as_verb(word if bare else lemma), index))
    if not scored and auxiliary and items[1:] and tags[-1] in ("VBD", "VBN"):
        return len(items) - 1 if items[-1] not in STOP_WORDS else None  # one the lexicon lacks
    return max(scored)[1] if scored else None


def _rarity_as_verb(lemma: str) -> float:
    """From 0 to 3, by its -ing form: "flooding" is common, and "ashing" is unknown."""
    rank = min(frequency_rank(f"{stem}ing") for stem in (lemma, lemma[:-1], lemma + lemma[-1]))
    return min(rank / 10_000, 3)


def _verb_at(items: list[str], at: int | None, auxiliary: str) -> tuple[str, int]:
    """A verb's lemma, with its particle, and where the two stop."""
    if at is None:
        return "", len(items)
    word = items[at]
    bare = auxiliary in _DO and items[at - 1] != "be"
    lemma = lemmatise(word, "VB" if bare else "VBD")
    phrasal = " ".join([lemma, *items[at + 1 : at + 2]])
    if phrasal != lemma and items[at + 1] not in ("in", "on", "to", "for", "at", "with", "by"):
        if verb_class(phrasal) or phrasal in phases.OPENERS:
            return phrasal, at + 2
    return word if word in _PHASE else lemma, at + 1


def _complement(items: list[str], at: int) -> int | None:
    """The "building" of "began building", the "build" of "began to build"."""
    word, after = (*items[at : at + 2], "", "")[:2]
    if word.endswith("ing") and verb_class(lemmatise(word, "VBG")):
        return at
    return at + 1 if word == "to" and verb_class(after) and after != "exist" else None


def _head(items: list[str], start: int, stop: int, silent: set[int]) -> int | None:
    """The last content word of the noun phrase that starts here."""
    head = None
    for index in range(start, stop):
        word = items[index]
        if word in _OPENS_PHRASE or word in _OPENS_CLAUSE or index in silent:
            break
        if word in STOP_WORDS or word in phases.ORDINALS or not WORD.match(word):
            continue
        is_noun = word.isalpha() and (noun_class(word) or not word.endswith("ly"))
        if head is None or is_noun and word.strip("ivx"):  # not the "II" of "World War II"
            head = index
    return head


def _roles(
    items: list[str], at: int | None, stop: int, passive: bool, has_object: bool, clause: int
) -> list[str]:
    if at is None:
        return ["other"] * len(items)
    roles = ["patient" if passive else "agent" if has_object else "subject"] * at
    roles += ["verb"] * (stop - at)
    role = "other" if passive else "patient"
    for index in range(stop, len(items)):
        if items[index] in _OPENS_PHRASE - {"of"} or index >= clause:
            role = "agent" if passive and items[index] == "by" else "other"
        roles.append(role)
    return roles


def following(first: Description, text: str) -> Description:
    """The second event of a comparison, which may lean on the first for its verb or subject.

    >>> following(describe("did Ames resign"), "Bell").terms
    ('bell', 'resign')
    """
    subject = [term for term, role in zip(first.terms, first.roles, strict=True) if role in _DOERS]
    opening, _, rest = text.partition(" ")
    if opening.lower() in ("he", "she", "it", "they") and subject:
        return describe(f"{' '.join(subject)} {rest}")
    second = describe(text)
    if (
        second.verb
        or second.cue
        or not first.verb
        or event_share(lemmatise(second.topic, "NNS")) >= 0.3
    ):
        return second
    replaced = first.roles[0]
    kept = [pair for pair in zip(first.terms, first.roles, strict=True) if pair[1] != replaced]
    terms = dict.fromkeys(second.terms, replaced) | dict(kept)
    topic = second.topic if first.topic == first.subject else first.topic
    return replace(
        first,
        terms=tuple(terms),
        roles=tuple(terms.values()),
        topic=topic,
        subject=second.topic,
        pairs=second.pairs,
    )
