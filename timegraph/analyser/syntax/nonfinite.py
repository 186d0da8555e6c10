"""Infinitives, participles and gerunds: what they hang on, and whom they are about."""

from __future__ import annotations

from timegraph.analyser.syntax import words
from timegraph.analyser.syntax.frames import Frame, Reader
from timegraph.analyser.syntax.nouns import antecedent
from timegraph.analyser.syntax.structure import Chunk

NONFINITE_ROLES = ("participle", "infinitive", "gerund")
_INFINITIVES = ("INFINITIVE", "NONE")  # with "to" and without


def read_nonfinite(reader: Reader, verb: Chunk) -> None:
    if _is_awaited(reader.top, verb):
        reader.set_verb(verb)
        return
    if reader.before == ",":
        if verb.tense == "PRESPART" and not verb.marker and reader.lacking_verb() is None:
            # ", killing ten" tells the outcome of the whole clause.
            while reader.top.role in NONFINITE_ROLES:
                reader.close()
        else:
            reader.leave_insertion()
    if verb.tense in _INFINITIVES:
        _open_infinitive(reader, verb)
    elif verb.marker:
        _open_gerund(reader, verb)
    else:
        _open_participle(reader, verb)


def _is_awaited(frame: Frame, verb: Chunk) -> bool:
    """Whether a conjunction has opened a clause for it: "while leading", "and to leave"."""
    if frame.verb is not None or frame.subject is not None or not frame.marker:
        return False
    if frame.shares is not None:
        return not verb.marker or frame.shares.role == "gerund"
    return not verb.marker and verb.tense != "INFINITIVE" and frame.role != "conjunct"


def _open_infinitive(reader: Reader, verb: Chunk) -> None:
    noun = reader.noun_before() if reader.before in "NP" else None
    in_subject = reader.top.verb is None and reader.top.subject is not None
    subject = _controller(reader)
    if verb.passive and noun and subject is None and noun.entity == "":
        subject = noun = antecedent(reader)  # "announced a vote to be held in May"
    elif not in_subject and reader.lemma(noun) not in words.INFINITIVE_NOUNS:
        noun = None
    verb.marker = "to" if verb.tense == "INFINITIVE" else ""
    verb.tense = "INFINITIVE"
    reader.open("infinitive", governor=noun)
    reader.set_verb(verb)
    verb.subject = subject


def _controller(reader: Reader) -> Chunk | None:
    """Who does it in "ordered the army to leave" and "called for the army to leave"."""
    verb, last = reader.top.verb, reader.last
    if verb is None or last is None:
        return None
    markers = ("for", "on", "upon") if reader.lemma(verb) == "call" else ("for",)
    if last.kind == "NP" and last.marker in markers:
        return last
    return verb.object if reader.lemma(verb) in words.OBJECT_CONTROL else None


def _open_gerund(reader: Reader, verb: Chunk) -> None:
    in_subject = reader.top.verb is None and verb.marker not in words.ORDERING
    follows_noun = reader.before in "NP" and (verb.marker == "of" or in_subject)
    reader.open("gerund", governor=antecedent(reader) if follows_noun else None)
    reader.set_verb(verb)


def _open_participle(reader: Reader, verb: Chunk) -> None:
    frame = reader.top
    noun = subject = antecedent(reader) if reader.before in "NP," else None
    if reader.before in "TQ" and reader.lower[verb.head] in ("ended", "ending"):
        noun = subject = reader.last  # "the quarter ended 30 June"
    elif noun is not None and reader.before == ",":
        is_fronted = frame.verb is None and frame.subject is None
        if verb.tense == "PRESPART":
            describes_noun = frame.verb is None and not is_fronted
        else:
            describes_noun = not (is_fronted and noun.entity) and noun.entity != "pronoun"
            describes_noun = describes_noun or noun is frame.subject
        if not describes_noun:
            noun = subject = None
    elif noun is not None and noun.entity == "pronoun" and frame.verb is not None:
        noun = None  # "saw them leaving"
    elif reader.lemma(frame.verb) == "spend" and verb.tense == "PRESPART":
        noun = subject = None
    reader.open("participle", governor=noun)
    reader.set_verb(verb)
    verb.subject = subject
