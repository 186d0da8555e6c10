"""What "and", "but" and "or" join: clauses, verbs or phrases."""

from __future__ import annotations

import re

from timegraph.analyser.syntax import words
from timegraph.analyser.syntax.frames import SIMPLE_CLAUSE, Frame, Reader
from timegraph.analyser.syntax.nouns import is_gap
from timegraph.analyser.syntax.phrases import attach, verb_code
from timegraph.analyser.syntax.structure import Chunk

_FRONTED = re.compile(r"[RTQP,]*+")
_FRONTED_CLAUSE = re.compile(r"[SW][^VSW]*+V[^VSWC]*+V")
_PHRASE = re.compile(r"R*+([NPTQA])")


def read_conjunction(reader: Reader, conjunction: Chunk) -> None:
    word, codes = reader.word(conjunction), reader.codes
    if reader.last is None or word in ("both", "either", "neither"):
        return
    fronted = _FRONTED.match(codes, reader.at + 1)
    assert fronted is not None
    at = fronted.end()
    code = codes[at : at + 1]
    if reader.top.verb is not None and code:
        if code in "VDGIB" and _join_verbs(reader, word, at):
            return
        if code in "SW" and reader.word(reader.phrases[at]) in ("that", "which", "who"):
            repeated = _innermost(reader, "that" if code == "S" else "relative")
            if repeated is not None:
                reader.return_to(repeated)
                reader.close()
                reader.last = repeated.governor or reader.last
                return
        if _FRONTED_CLAUSE.match(codes, at) or _joins_clauses(reader, word, at):
            frame = _first_conjunct(reader, word, None)
            reader.open("conjunct", word, frame.verb)
            return
    _join_phrases(reader, word)


def _innermost(reader: Reader, role: str) -> Frame | None:
    return next((frame for frame in reversed(reader.stack[1:]) if frame.role == role), None)


def _joins_clauses(reader: Reader, word: str, at: int) -> bool:
    codes = reader.codes
    if codes.startswith("NDN", at) or (reader.before == "," and codes.startswith("ND", at)):
        return "V" not in codes[at:]  # a past tense taken for a participle
    found = reader.clause_at(at)
    if found is None or not reader.can_spare_verb(at):
        return False
    if reader.before == "," or word == "but" or reader.before not in "NP":
        return True
    lacking = reader.lacking_verb()
    if lacking is not None and reader.free_verbs(at) < 2 and "," not in codes[at:]:
        return False
    return SIMPLE_CLAUSE.match(codes, at) is not None or "," not in found[0]


def _first_conjunct(reader: Reader, word: str, verb: Chunk | None) -> Frame:
    """Return to the finite clause that the next one is joined to."""
    candidates = []
    for frame in reversed(reader.stack):
        if frame.verb is None:
            break
        if verb_code(frame.verb) == "V":
            candidates.append(frame)
    if len(candidates) > 1 and (reader.before == "," or word == "but"):
        outer = [f for f in candidates if f.role not in ("relative", "adverbial", "report")]
        candidates = outer or candidates
    if verb is not None:
        if reader.lemma(verb) in ("say", "add"):
            candidates = [f for f in candidates if f.role != "that"] or candidates
        alike = [f for f in candidates if f.verb and f.verb.tense == verb.tense]
        candidates = alike or candidates
    reader.return_to(candidates[0] if candidates else reader.top)
    return reader.top


def _join_verbs(reader: Reader, word: str, at: int) -> bool:
    verb, code = reader.phrases[at], reader.codes[at]
    if verb.marker and code == "G" and reader.top.role != "gerund":
        return False
    is_plain_past = code in "VD" and reader.tags[verb.first] in ("VBD", "VBN")
    has_object = reader.codes.startswith("N", at + 1)
    for frame in reversed(reader.stack):
        first = frame.verb
        if first is None:
            break
        if code == "G":
            fits = reader.tags[first.head] == "VBG"
        elif code in "IB":
            fits = first.tense == "INFINITIVE" or reader.tags[first.head] == "VB"
        else:
            fits = first.tense == "PASTPART" and code == "D" and not has_object
        if fits:
            reader.return_to(frame)
            break
    else:
        first = None
    if first is None:
        if code in "GI":
            return False
        first = _first_conjunct(reader, word, verb).verb
    assert first is not None
    if verb.first == verb.head and (code != "V" or is_plain_past):
        _share_auxiliaries(reader, first, verb, has_object, at)
    reader.open("conjunct", word, first).shares = first
    return True


def _share_auxiliaries(
    reader: Reader, first: Chunk, verb: Chunk, has_object: bool, at: int
) -> None:
    """ "Was captured and executed", but "was captured and died"."""
    tag, first_tag = reader.tags[verb.head], reader.tags[first.head]
    if tag in ("VBD", "VBN"):
        lemma = reader.lemmas[verb.head]
        if first.passive:
            by_agent = at + 1 < len(reader.phrases) and reader.phrases[at + 1].marker == "by"
            adjacent = reader.last is first
            is_passive = tag == "VBN" or by_agent or adjacent
            shares = is_passive and lemma not in words.INTRANSITIVE
            shares = shares and (not has_object or lemma in words.NAMING)
        else:
            shares = first.aspect == "PERFECTIVE" and (tag == "VBN" or first.tense == "PAST")
            shares = shares and lemma not in ("be", "have", "say")
        if not shares:
            verb.tense, verb.passive = "PAST", False
            return
    elif tag != first_tag:
        return
    verb.tense, verb.aspect, verb.modality = first.tense, first.aspect, first.modality
    verb.passive = first.passive and tag in ("VBD", "VBN")
    if reader.lower[reader.phrases[reader.at].head] in ("or", "nor"):
        verb.polarity = first.polarity


def _join_phrases(reader: Reader, word: str) -> None:
    found, last = _PHRASE.match(reader.codes, reader.at + 1), reader.last
    if found is None or last is None:
        return
    at, code = found.start(1), found[1]
    phrase = reader.phrases[at]
    if code == "N" and is_gap(reader, at):
        reader.top.gapped = phrase
        reader.top.add(phrase, "gapped")
    elif (
        code in "TQ" and (time := _first_time(reader, last)) and phrase.marker in ("", time.marker)
    ):
        phrase.marker = word
        attach(phrase, time, "conjunct")
    elif code == "N" and (first := _first_noun(reader, last, phrase)):
        phrase.marker = word
        attach(phrase, first, "conjunct")
    else:
        return
    for adverb in reader.phrases[reader.at + 1 : at]:
        attach(adverb, phrase, "adjunct")
    reader.at, reader.last = at, phrase


def _first_time(reader: Reader, last: Chunk) -> Chunk | None:
    time = last if last.kind == "TIME" else reader.chunk_at[reader.phrases[reader.at].first - 1]
    if time.kind != "TIME":
        return None
    return time.parent if time.role == "conjunct" else time


def _first_noun(reader: Reader, last: Chunk, noun: Chunk) -> Chunk | None:
    """Like goes with like: "the fall of Lyon and Metz", "the fall of Lyon and the truce"."""
    near = reader.noun_before()
    if near is None:
        is_dated_noun = last.parent is not None and last.parent.kind == "NP"
        return last.parent if is_dated_noun else None
    if last.kind == "NP" and near.entity != noun.entity and last.entity == noun.entity:
        near = last
    while near.role in ("conjunct", "appositive") and near.parent and near.parent.kind == "NP":
        near = near.parent
    return near
