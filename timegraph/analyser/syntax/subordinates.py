"""The words that open a clause: subordinators, relative words and prepositions such as "after"."""

from __future__ import annotations

import re

from timegraph.analyser.syntax import words
from timegraph.analyser.syntax.frames import CLAUSE, SIMPLE_CLAUSE, Frame, Reader
from timegraph.analyser.syntax.modifiers import read_prepositional
from timegraph.analyser.syntax.nonfinite import NONFINITE_ROLES
from timegraph.analyser.syntax.nouns import antecedent
from timegraph.analyser.syntax.structure import Chunk

_INTERRUPTED_CLAUSE = re.compile(r"P[PQ]*+(?:,R?[GDW][^,]*+,|[GDI][NPQTR]*+|WV[NPQTR]*+)V.*V")
_MISTAGGED_CLAUSE = re.compile(r"PR*+(D)(?:N|[PQTR]*+(?:,|$))")


def read_marked_noun(reader: Reader, noun: Chunk) -> None:
    if noun.marker in words.CLAUSE_PREPOSITIONS and _opens_clause(reader, noun):
        reader.row.prepositions[noun].kind = "SUB"
        marker, noun.marker = noun.marker, ""
        _open_adverbial(reader, marker, noun).set_subject(noun)
    else:
        read_prepositional(reader, noun)


def _opens_clause(reader: Reader, noun: Chunk) -> bool:
    """Tell "after the war ended" from "after the war"."""
    codes, at, frame = reader.codes, reader.at, reader.top
    if frame.verb is None and frame.subject is None:
        if SIMPLE_CLAUSE.match(codes, at) or _INTERRUPTED_CLAUSE.match(codes, at):
            # "And after the war returned home" has no verb to spare.
            if frame.role == "relative":
                return reader.free_verbs(at + 1) > 1 + reader.waiting_subjects()
            return frame.role == "main" or codes.count("V", at) > 1
    elif found := CLAUSE.match(codes, at):
        is_unbroken = "," not in found[0] or found[0].endswith(",V")
        if is_unbroken and reader.can_spare_verb(at + 1):
            return True
    found = _MISTAGGED_CLAUSE.match(codes, at)
    return found is not None and noun.marker != "as" and not reader.has_agent(found.start(1))


def _open_adverbial(reader: Reader, marker: str, opener: Chunk) -> Frame:
    if reader.before == "," and (reader.top.role == "relative" or reader.lacking_verb()):
        reader.leave_insertion()
    frame = reader.open("adverbial", marker)
    if opener in reader.row.offsets:
        frame.add(reader.row.offsets[opener], "adjunct")
    return frame


def end_verbless_clause(reader: Reader) -> None:
    """A comma ends "if possible" and "while in Paris"."""
    is_fronted = reader.stack[-2].verb is None and reader.top.subject is None
    if reader.before == "A" or (is_fronted and reader.before in "PQT"):
        reader.close()


def read_subordinator(reader: Reader, subordinator: Chunk) -> None:
    word = reader.word(subordinator)
    if word == "that":
        _read_that(reader)
    elif word == "whether" or (word == "if" and reader.lemma(reader.last) in words.CLAUSE_TAKING):
        reader.open("that", word)
    else:
        is_inverted = reader.lower[subordinator.first] in words.CONDITIONAL_AUXILIARIES
        _open_adverbial(reader, "if" if is_inverted else word, subordinator)


def _read_that(reader: Reader) -> None:
    """A complement of the verb or of a noun such as "news", or else a relative clause."""
    noun = reader.noun_before() if reader.before in "NP" else None
    if focus := _cleft_time(reader):
        reader.open("that", "that").add(focus, focus.role)
    elif reader.lemma(noun) in words.CLAUSE_NOUNS and not _reports_in(reader, noun):
        reader.open("that", "that", noun)
    elif frame := _reporting_clause(reader):
        reader.return_to(frame)
        reader.open("that", "that")
    elif noun is None or _is_it_be(reader):
        reader.open("that", "that")
    else:
        reader.open("relative", "that", antecedent(reader, "that"))


def _reports_in(reader: Reader, noun: Chunk | None) -> bool:
    """As in "said in a statement that"."""
    is_place = noun is not None and noun.marker == "in"
    return is_place and reader.lemma(reader.top.verb) in words.CLAUSE_TAKING


def _reporting_clause(reader: Reader) -> Frame | None:
    """Looks past "in a letter sent on Monday" for a verb that can take a clause."""
    for frame in reversed(reader.stack):
        if frame.verb is None:
            break
        lemma = reader.lemma(frame.verb)
        has_room = frame.verb.object is None or lemma in words.ADDRESSING
        if has_room and (lemma in words.CLAUSE_TAKING or lemma == "write"):
            return frame
        if frame.role not in NONFINITE_ROLES:
            break
    return None


def _is_it_be(reader: Reader) -> bool:
    verb = reader.top.verb
    return verb is not None and reader.lemma(verb) == "be" and reader.lemma(verb.subject) == "it"


def _cleft_time(reader: Reader) -> Chunk | None:
    """In "It was in 1921 that she left", the time is that of the leaving."""
    verb, focus = reader.top.verb, reader.last
    if verb is None or focus is None or focus.parent is not verb or not _is_it_be(reader):
        return None
    is_time = focus.kind == "TIME" or focus.marker in words.ORDERING
    if not is_time or reader.codes[reader.at - 2] not in "VR":
        return None
    if verb.polarity == "NEG":
        if focus.marker not in ("until", "till", "until after"):
            return None
        focus.marker = "in" if focus.kind == "TIME" and focus.marker != "until after" else "after"
    return focus


def read_wh(reader: Reader, wh: Chunk) -> None:
    word, last = reader.word(wh), reader.last
    marker, wh.marker = f"{wh.marker} {word}".strip(), ""
    if word in ("when", "whenever"):
        is_date = last is not None and last.kind == "TIME" and last.times[0].type != "DURATION"
        if is_date and word == "when" and reader.before != "C":
            reader.open("relative", marker, last)  # "until 1990, when he died"
        else:
            _open_adverbial(reader, marker, wh)
        return
    noun = antecedent(reader, word) if word in words.RELATIVE_WORDS else None
    if noun is not None and marker not in ("after which", "before which"):
        reader.open("relative", marker, noun)
    elif noun is not None or reader.before == "," or word == "where" or word.endswith("ever"):
        _open_adverbial(reader, marker, wh)
    else:
        reader.open("that", marker)
