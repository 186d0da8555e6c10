"""Where times, prepositional phrases, adjectives and adverbs hang."""

from __future__ import annotations

import re

from timegraph.analyser import lexicon
from timegraph.analyser.syntax import words
from timegraph.analyser.syntax.frames import CLAUSE, SIMPLE_CLAUSE, Reader
from timegraph.analyser.syntax.phrases import attach
from timegraph.analyser.syntax.structure import Chunk

_EVENT_SHARE = 0.5
_FRONTED_THEN_CLAUSE = re.compile(r"[TQ][PQTR]*+,?N[PQTR]*+V")
_INTERRUPTED_CLAUSE = re.compile(r"P[PQ]*+(?:,R?[GDW][^,]*+,|[GDI][NPQTR]*+|WV[NPQTR]*+)V.*V")
_MISTAGGED_CLAUSE = re.compile(r"P[R]*+D(?:N|[PQTR]*+(?:,|$))")


def is_event(reader: Reader, noun: Chunk) -> bool:
    if noun.kind != "NP" or noun.entity in ("pronoun", "amount"):
        return False
    lemma = reader.lemmas[noun.head].lower()
    if noun.entity == "name":  # "the Battle of Sedan", but not "Bush"
        return lexicon.noun_class(lemma) in ("act", "event") and (
            reader.lower[noun.first] == "the" and lexicon.event_share(lemma) >= _EVENT_SHARE
        )
    return lexicon.event_share(lemma) >= _EVENT_SHARE or reader.tags[noun.head] == "VBG"


def _event_before(reader: Reader) -> Chunk | None:
    """The event noun that the last phrase is about: "the attack" of "the attack on the port"."""
    noun, found = reader.noun_before(), None
    while noun is not None and noun.kind == "NP":
        if is_event(reader, noun):
            found = noun
        if noun.role not in ("pp", "appositive") or (found and noun.marker != "of"):
            break
        noun = noun.parent
    return found


def _event_before_place(reader: Reader) -> Chunk | None:
    """The "attack" of "the attack in Lyon", where the place went to the verb."""
    at = reader.at - 1
    while at > 0 and reader.codes[at] == "P" and reader.phrases[at].marker in ("in", "at", "near"):
        at -= 1
    noun = reader.phrases[at]
    return noun if reader.codes[at] in "NP" and is_event(reader, noun) else None


def _leave_insertion(reader: Reader) -> None:
    """After a comma, a modifier no longer belongs to a clause that was only put in."""
    lacking = reader.lacking_verb()
    if lacking is not None:
        reader.return_to(lacking)
    elif reader.top.set_off and reader.top.role in ("relative", "participle"):
        reader.close()


def read_time(reader: Reader, time: Chunk) -> None:
    role = "pp" if time.marker else "adjunct"
    if reader.before == ",":
        _leave_insertion(reader)
    frame, codes = reader.top, reader.codes
    if frame.gapped is not None:
        attach(time, frame.gapped, role)
    elif reader.before in "NP" and (noun := _dated_noun(reader, time)):
        attach(time, noun, role)
    elif not time.marker and _is_argument(reader, time):
        frame.subject = time
        frame.add(time, "subject")
    elif (
        frame.verb is not None
        and frame.dated
        and reader.lemma(frame.verb) in words.CLAUSE_TAKING
        and reader.before in "TQ"
        and _FRONTED_THEN_CLAUSE.match(codes, reader.at)
    ):  # "said on Monday in 1990 it had..."
        reader.open("that").add(time, role)
    else:
        frame.add(time, role)
        frame.dated = frame.dated or time.times[0].type != "DURATION"


def _is_argument(reader: Reader, time: Chunk) -> bool:
    """ "1816 was cold", "two years of war followed"."""
    frame = reader.top
    if frame.verb or frame.subject or frame.shares or frame.role == "relative":
        return False
    return reader.codes.startswith(("V", "RV"), reader.at + 1)


def _dated_noun(reader: Reader, time: Chunk) -> Chunk | None:
    """The noun before a time, if it takes the time from the verb."""
    frame, last = reader.top, reader.last
    if last is None:
        return None
    is_length = time.times[0].type == "DURATION"
    if frame.verb is None:
        if last.role in ("appositive", "conjunct") and reader.codes.startswith(",", reader.at + 1):
            return last  # "Moreau, president from 1990, said"
        return _event_before(reader)
    if last.entity == "amount" and last.marker in words.COMPARING:
        return last
    if last.role == "appositive" and reader.codes[reader.at - 2] == "," and last.entity != "name":
        return last
    if time.marker == "for" and not is_length:
        return None if reader.lemma(frame.verb) in words.SCHEDULING else reader.noun_before()
    event = _event_before(reader) or _event_before_place(reader)
    if event is None:
        return None
    introduced = event
    while introduced.parent and introduced.parent.kind == "NP":
        introduced = introduced.parent
    if introduced.marker in words.ORDERING or introduced.marker in ("about", "over"):
        return None if is_length else event
    if is_length or time.marker not in ("", "in", "on"):
        return None
    # "Is charged with the theft on 3 May": a present tense cannot take that date.
    is_known = reader.lower[event.first] == "the" or "POS" in reader.tags[event.first : event.stop]
    looks_back = frame.verb.tense == "PRESENT" and reader.lemma(frame.verb) in words.JUDGING
    return event if frame.dated or (is_known and looks_back) else None


def opens_clause(reader: Reader, noun: Chunk) -> bool:
    """Tell "after the war ended" from "after the war"."""
    codes, at = reader.codes, reader.at
    if noun.marker not in words.CLAUSE_PREPOSITIONS:
        return False
    if reader.top.verb is None and reader.top.subject is None:
        is_clause = bool(SIMPLE_CLAUSE.match(codes, at) or _INTERRUPTED_CLAUSE.match(codes, at))
        # "And after the war returned home" has no verb to spare.
        is_clause = is_clause and (reader.top.shares is None or codes.count("V", at) > 1)
    else:
        found = CLAUSE.match(codes, at)
        is_clause = found is not None and ("," not in found[0] or codes[found.end() - 2] == ",")
        is_clause = is_clause and reader.can_spare_verb(at + 1)
    if is_clause or noun.marker == "as" or not _MISTAGGED_CLAUSE.match(codes, at):
        return is_clause
    verb = codes.index("D", at)
    return verb + 1 == len(codes) or reader.phrases[verb + 1].marker != "by"


def read_prepositional(reader: Reader, noun: Chunk) -> None:
    if reader.before == ",":
        _leave_insertion(reader)
    frame, marker = reader.top, noun.marker
    host = reader.noun_before() if reader.before in "NP" else None
    if frame.gapped is not None:
        attach(noun, frame.gapped, "pp")
    elif host is None or host.entity == "pronoun":
        frame.add(noun, "pp")
    elif marker in words.ORDERING:
        event = _event_before(reader) if frame.verb is None and frame.subject else None
        if event is None:
            frame.add(noun, "pp")
        else:
            attach(noun, event, "pp")
    elif frame.verb is None or _takes_phrase(reader, host, marker):
        attach(noun, host, "pp")
    else:
        frame.add(noun, "pp")


def _takes_phrase(reader: Reader, host: Chunk, marker: str) -> bool:
    if marker in ("such as", "including", "like", "per"):
        return True
    phrase = host
    while phrase.parent and phrase.parent.kind == "NP":
        phrase = phrase.parent
    if phrase.marker in words.ORDERING and marker in ("in", "at", "on", "near", "to", "from"):
        return True  # "after the crash in Ohio"
    return marker in words.NOUN_PREPOSITIONS and is_event(reader, host)


def read_adjective(reader: Reader, adjective: Chunk) -> None:
    frame = reader.top
    if frame.verb is not None and not adjective.marker and reader.before not in ",P":
        frame.add(adjective, "complement")
    else:
        frame.add(adjective, "pp" if adjective.marker else "adjunct")


def read_adverb(reader: Reader, adverb: Chunk) -> None:
    verb = reader.top.verb
    if verb is not None and reader.tags[adverb.head] == "RP" and not verb.particle:
        verb.particle = reader.lower[adverb.head]
    if reader.before == "," or reader.codes.startswith("V", reader.at + 1):
        lacking = reader.lacking_verb()
        if lacking is not None:
            reader.return_to(lacking)
    reader.top.add(adverb, "adjunct")
