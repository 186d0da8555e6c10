"""Finds each finite verb its clause. A past tense and a participle are told apart by structure."""

from __future__ import annotations

import re

from timegraph.analyser.syntax import words
from timegraph.analyser.syntax.coordination import open_conjunct
from timegraph.analyser.syntax.frames import Frame, Reader
from timegraph.analyser.syntax.nonfinite import read_nonfinite
from timegraph.analyser.syntax.phrases import verb_code
from timegraph.analyser.syntax.structure import Chunk

# "Took", "gave", "drew": pasts that are not participles too.
_PAST_ONLY_ENDINGS = tuple("ew aw ook ave ote oke ose ove ore ode ame an ang ank ell".split())
_MODIFIER = re.compile(r"R*+(?:[PQTI]|$)")
_LISTED_VERB = re.compile(r"[VD]N?[PQTR]*+(?:,R?[VD]N?[PQTR]*+)*+,?CR?[VD]")
_INVERTED_REPORT = re.compile(r"V[TQ]?N[PQTR]*+(?:,|$|W)")
_BEFORE_MAIN_VERB = re.compile(r"N?[PQTR]*+V")
_SET_OFF_BEFORE_MAIN_VERB = re.compile(r"[^VSW,]*+,R?V(?![^V,]*+,?CR?V)")


def read_finite(reader: Reader, verb: Chunk) -> None:
    frame = reader.lacking_verb()
    if frame is not None and reader.before == "," and _stays_verbless(reader, frame):
        reader.return_to(frame)
        reader.close()
        frame = reader.lacking_verb()
    if _is_reduced_relative(reader, frame, verb):
        verb.tense, verb.passive = "PASTPART", True
        read_nonfinite(reader, verb)
        return
    if reader.before == "," and _is_inverted_report(reader, frame, verb):
        reader.open("report")
    elif frame is not None:
        reader.return_to(frame)
    else:  # the next of a list of verbs, or one whose clause went unnoticed
        while len(reader.stack) > 1 and not _can_continue(reader.top):
            reader.close()
        assert reader.top.verb is not None
        open_conjunct(reader, "," if reader.before == "," else "", reader.top.verb, reader.at)
    reader.set_verb(verb)


def _stays_verbless(reader: Reader, frame: Frame) -> bool:
    """As in "Moreau, though free to leave, stayed"."""
    return frame.role == "adverbial" and frame.subject is None and reader.stack[0].verb is None


def _can_continue(frame: Frame) -> bool:
    is_finite = frame.verb is not None and verb_code(frame.verb) == "V"
    return is_finite and frame.role not in ("relative", "adverbial", "report")


def _is_inverted_report(reader: Reader, lacking: Frame | None, verb: Chunk) -> bool:
    """As in "It fell, said Moreau"."""
    if reader.lemma(verb) not in words.REPORTING or not reader.stands_alone(verb):
        return False
    is_free = lacking is None or reader.can_spare_verb(reader.at)
    return is_free and _INVERTED_REPORT.match(reader.codes, reader.at) is not None


def _is_reduced_relative(reader: Reader, lacking: Frame | None, verb: Chunk) -> bool:
    """As in "The troops sent to Lyon returned", where a later verb needs the subject."""
    if reader.tags[verb.head] != "VBD":
        return False
    if lacking is None:
        return reader.before in "NP" and _could_be_participle(reader, verb)
    if lacking is not reader.top or lacking.subject is None or lacking.subject.entity == "pronoun":
        return False
    codes, at = reader.codes, reader.at
    if reader.before == ",":
        opens_insertion = codes.count(",N", 0, at) % 2 == 0 and reader.stands_alone(verb)
        return opens_insertion and _SET_OFF_BEFORE_MAIN_VERB.match(codes, at + 1) is not None
    rest = _BEFORE_MAIN_VERB.match(codes, at + 1)
    if rest is None or any(outer.verb is None for outer in reader.stack[:-1]):
        return False
    is_claimed = any(map(reader.may_open_clause, range(at + 1, rest.end())))
    return not is_claimed and _could_be_participle(reader, verb)


def _could_be_participle(reader: Reader, verb: Chunk) -> bool:
    lemma = reader.lemma(verb)
    if lemma in words.INTRANSITIVE or not reader.stands_alone(verb):
        return False
    if lemma in ("call", "name", "title", "entitle"):
        return True
    is_only_past = reader.lower[verb.head].endswith(_PAST_ONLY_ENDINGS)
    return not is_only_past and _MODIFIER.match(reader.codes, reader.at + 1) is not None


def read_past_participle(reader: Reader, verb: Chunk) -> None:
    frame, first = reader.lacking_verb(), reader.top.verb
    if frame is not None and _is_past_tense(reader, frame, verb):
        reader.return_to(frame)
        verb.tense, verb.passive = "PAST", reader.has_agent(reader.at)  # "Mayor ousted by council"
        reader.set_verb(verb)
    elif frame is None and first is not None and _is_listed(reader):
        open_conjunct(reader, ",", first, reader.at)
        reader.set_verb(verb)
    elif frame is None and reader.before == "," and _has_object(reader, verb):
        verb.tense, verb.passive = "PAST", False
        read_finite(reader, verb)
    else:
        read_nonfinite(reader, verb)


def _is_past_tense(reader: Reader, frame: Frame, verb: Chunk) -> bool:
    """It is one if it is plainly active, or a subject waits that no other verb will take."""
    if (frame.subject is None and frame.role != "relative") or not reader.stands_alone(verb):
        return False
    codes, at, lemma = reader.codes, reader.at, reader.lemma(verb)
    if frame is reader.top:
        if reader.before != ",":
            after_pronoun = (
                reader.lemma(frame.subject) in words.SUBJECT_PRONOUNS or reader.before == "W"
            )
            if after_pronoun or lemma in words.INTRANSITIVE or _has_object(reader, verb):
                return True
        elif ",D" in codes[at:]:  # "The ship, built in 1900, sunk"
            return False
    is_inner = frame is reader.top and frame.role == "relative" and reader.before != ","
    return reader.free_verbs(at) < (max(reader.waiting_subjects(), 1) if is_inner else 1)


def _has_object(reader: Reader, verb: Chunk) -> bool:
    """Naming and giving verbs keep a noun in the passive: "named mayor", "given a prize"."""
    lemma = reader.lemma(verb)
    keeps_noun = lemma in words.NAMING or lemma in ("give", "award", "grant", "bear")
    return not keeps_noun and reader.codes.startswith("N", reader.at + 1)


def _is_listed(reader: Reader) -> bool:
    """As in "was signed in May, ratified in June and annulled in July"."""
    after_time = reader.before == "," and reader.last is not None and reader.last.kind == "TIME"
    return after_time and _LISTED_VERB.match(reader.codes, reader.at) is not None


def read_bare_verb(reader: Reader, verb: Chunk) -> None:
    """An infinitive without "to", an imperative, or a present tense that the tagger missed."""
    governor, lacking = reader.top.verb, reader.lacking_verb()
    if lacking is None or reader.lemma(governor) in words.OBJECT_CONTROL:
        read_nonfinite(reader, verb)
        return
    if lacking.subject is not None:
        verb.tense = "PRESENT"
    read_finite(reader, verb)
