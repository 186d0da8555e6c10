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
_FRONTED_GERUND = re.compile(r"G[NPQTR]*+,?(?=R?V|N[PQTR]*+V)")
_REPEATED = ("that", "which", "who", "whom", "whose")
_PHRASE = re.compile(r"R*+([NPTQA])")


def read_conjunction(reader: Reader, conjunction: Chunk) -> None:
    word, codes = reader.word(conjunction), reader.codes
    if reader.last is None or word in ("both", "either", "neither"):
        return
    fronted = _FRONTED.match(codes, reader.at + 1)
    assert fronted is not None
    at = fronted.end()
    gerund = _FRONTED_GERUND.match(codes, at)
    if gerund and reader.phrases[at].marker in words.ORDERING:
        at = gerund.end()  # "but after losing the port, withdrew"
    code = codes[at : at + 1]
    if reader.top.verb is not None and code:
        if code in "VDGIB" and _join_verbs(reader, word, at):
            return
        if code in "SW" and reader.word(reader.phrases[at]) in _REPEATED:
            repeated = _innermost(reader, ("that", "relative") if code == "S" else ("relative",))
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


def _innermost(reader: Reader, roles: tuple[str, ...]) -> Frame | None:
    """The innermost open clause in the first of these roles that any has."""
    frames = reader.stack[:0:-1]
    return next((frame for role in roles for frame in frames if frame.role == role), None)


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
    open_conjunct(reader, word, first, at)
    return True


def open_conjunct(reader: Reader, word: str, first: Chunk, at: int) -> None:
    """Open a clause for the verb at `at`, with the subject of `first`."""
    verb = reader.phrases[at]
    if (
        reader.stands_alone(verb)
        and verb.tense not in ("PRESENT", "INFINITIVE")
        and not verb.modality
    ):
        _share_auxiliaries(reader, first, verb, at)
        if word in ("or", "nor") and verb.tense == first.tense:
            verb.polarity = first.polarity
    reader.open("conjunct", word, first).shares = first


def _share_auxiliaries(reader: Reader, first: Chunk, verb: Chunk, at: int) -> None:
    """As in "was captured and executed", but "was captured and died"."""
    tag, first_tag = reader.tags[verb.head], reader.tags[first.head]
    if tag in ("VBD", "VBN"):
        lemma = reader.lemmas[verb.head]
        has_object = reader.codes.startswith("N", at + 1)
        if first.passive:
            is_listed = reader.last is first or reader.stands_alone(first)
            is_passive = tag == "VBN" or reader.has_agent(at) or is_listed
            shares = is_passive and lemma not in words.INTRANSITIVE
            shares = shares and (not has_object or lemma in words.NAMING)
        else:
            shares = first.aspect == "PERFECTIVE" and (tag == "VBN" or first.tense == "PAST")
            shares = shares and lemma not in ("be", "have", "say", "do")
        if not shares:
            verb.tense, verb.passive = "PAST", False
            return
    elif tag != first_tag:
        return
    verb.tense, verb.aspect, verb.modality = first.tense, first.aspect, first.modality
    verb.passive = first.passive and tag in ("VBD", "VBN")


def _join_phrases(reader: Reader, word: str) -> None:
    found, last = _PHRASE.match(reader.codes, reader.at + 1), reader.last
    if found is None or last is None:
        return
    at, code = found.start(1), found[1]
    phrase = reader.phrases[at]
    if code in "NP" and phrase.marker not in words.ORDERING and is_gap(reader, at):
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
    if reader.codes.endswith(("QP", "TP"), 0, reader.at):
        time = reader.phrases[reader.at - 2]  # "in 1950 in Lyon and in 1960 in Metz"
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
