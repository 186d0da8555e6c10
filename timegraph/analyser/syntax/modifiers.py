"""Where times, prepositional phrases, adjectives and adverbs hang."""

from __future__ import annotations

import re

from timegraph.analyser import lexicon
from timegraph.analyser.syntax import words
from timegraph.analyser.syntax.frames import Frame, Reader
from timegraph.analyser.syntax.phrases import attach, verb_code
from timegraph.analyser.syntax.structure import Chunk
from timegraph.analyser.tokens import Tokens

_EVENT_SHARE = 0.5
_OF_EVENTS_ONLY = ("since", "until", "during")
_STRESSED = ("as early as", "as late as", "as recently as", "as far back as")
_PLACING = ("in", "at", "on", "near", "with", "from")
_FRONTED_THEN_CLAUSE = re.compile(r"[TQ][PQTR]*+,?N[PQTR]*+V")
_AFTER_DATELINE = re.compile(r"\s*(?:\([^()]{1,40}\)\s*)?[-–—_]")
_BEFORE_VERB = re.compile(r"[PR]*+V")


def _is_event(reader: Reader, noun: Chunk) -> bool:
    if noun.kind != "NP" or noun.entity in ("pronoun", "amount"):
        return False
    lemma = reader.lemmas[noun.head]
    if noun.marker in _OF_EVENTS_ONLY:
        return True
    if noun.entity == "name":  # "the Battle of Sedan", but not "Bush"
        return lexicon.noun_class(lemma) in ("act", "event") and (
            reader.lower[noun.first] == "the" and lexicon.event_share(lemma) >= _EVENT_SHARE
        )
    return lexicon.event_share(lemma) >= _EVENT_SHARE


def _event_before(reader: Reader) -> Chunk | None:
    """The event noun that the last phrase is about: "the attack" of "the attack on the port"."""
    noun, found = reader.noun_before(), None
    while noun is not None and noun.kind == "NP":
        if _is_event(reader, noun):
            found = noun
        if noun.role not in ("pp", "appositive"):
            break
        noun = noun.parent
    return found


def _event_before_place(reader: Reader) -> Chunk | None:
    """The "attack" of "the attack in Lyon", where the place went to the verb."""
    at = reader.at - 1
    while at > 0 and reader.codes[at] == "P" and reader.phrases[at].marker in ("in", "at", "near"):
        at -= 1
    noun = reader.phrases[at]
    return noun if reader.codes[at] in "NP" and _is_event(reader, noun) else None


def read_time(reader: Reader, time: Chunk) -> None:
    role = "pp" if time.marker else "adjunct"
    # "While she was mayor, from 1990 to 1994, the city grew" dates her time as mayor.
    if reader.before == "," and (reader.top.marker != "while" or reader.top.dated):
        reader.leave_insertion()
    frame, codes = reader.top, reader.codes
    if frame.gapped is not None:
        attach(time, frame.gapped, role)
    elif reader.before == "," and _is_span_of_subject(reader, time):
        attach(time, frame.subject, role)
    elif reader.before in "TQ" and (outer := _undated_outer_clause(reader, time)):
        reader.return_to(outer)
        outer.add(time, role)
        outer.dated = True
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
        frame.dated |= time.times[0].type != "DURATION" and not is_dateline(reader.tokens, time)
        if frame.role == "participle" and frame.governor and frame.governor.kind == "TIME":
            reader.close()  # "the quarter ended 30 June" takes nothing more


def is_dateline(tokens: Tokens, time: Chunk) -> bool:
    """ "PARIS, March 14 (Agency) - " says when the story was filed, not when it happened."""
    first = tokens.sentences[time.sentence][0]
    if time.marker or not 0 < time.first - first < 10 or not tokens.words[first].isupper():
        return False
    return _AFTER_DATELINE.match(tokens.text, tokens.ends[time.stop - 1]) is not None


def _is_span_of_subject(reader: Reader, time: Chunk) -> bool:
    """As in "her presidency, from 1990 to 1998, was calm"."""
    frame = reader.top
    if frame.verb or not reader.last or reader.last is not frame.subject:
        return False
    is_enclosed = reader.codes.startswith(",", reader.at + 1)
    return (
        is_enclosed
        and reader.last.entity == ""
        and (time.marker in ("from", "between") or _is_event(reader, reader.last))
    )


def _undated_outer_clause(reader: Reader, time: Chunk) -> Frame | None:
    """A second date is for the clause outside: "held the man who stole it in 1990 on Monday"."""
    if not reader.top.dated or reader.last is None or reader.last.marker != "in":
        return None
    if time.marker not in ("", "on") or time.times[0].type != "DATE":
        return None
    for inner, outer in zip(reader.stack[:0:-1], reader.stack[-2::-1], strict=True):
        if inner.role in ("conjunct", "report") or outer.verb is None:
            break
        if not outer.dated and verb_code(outer.verb) == "V":
            return outer
    return None


def _is_argument(reader: Reader, time: Chunk) -> bool:
    """As in "1816 was cold", "two years of war followed"."""
    frame = reader.top
    if frame.verb or frame.subject or frame.shares or frame.role == "relative":
        return False
    return _BEFORE_VERB.match(reader.codes, reader.at + 1) is not None


def _dated_noun(reader: Reader, time: Chunk) -> Chunk | None:
    """The noun before a time, if it takes the time from the verb."""
    frame, last = reader.top, reader.last
    if last is None:
        return None
    if last.role == "appositive" and last.entity != "name" and reader.codes[reader.at - 2] == ",":
        return last  # "Moreau, president from 1990, said"
    if frame.verb is None:
        event = _event_before(reader)
        # "At a meeting on Monday, the board agreed" dates the agreeing.
        return None if event is None or _outermost(event).marker in ("at", "in") else event
    if last.entity == "amount" and last.marker in words.COMPARING:
        return last
    if time.times[0].type == "DURATION" or time.marker in _STRESSED:
        return None
    if time.marker == "for":
        return None if reader.lemma(frame.verb) in words.SCHEDULING else reader.noun_before()
    event = _event_before(reader) or _event_before_place(reader)
    return event if event and _takes_date(reader, frame.verb, event, time) else None


def _takes_date(reader: Reader, verb: Chunk, event: Chunk, time: Chunk) -> bool:
    marker, dated = _outermost(event).marker, reader.top.dated
    if marker in _OF_EVENTS_ONLY:
        return True
    is_known = (
        event.entity == "name"
        or reader.lower[event.first] in ("the", "that")
        or not {"PRP$", "POS"}.isdisjoint(reader.tags[event.first : event.stop])
    )
    if marker in words.ORDERING or marker in ("about", "over"):
        return is_known or dated  # "after the crash on 3 May", but "after a fall on 3 May"
    # "Is charged with the theft on 3 May": a present tense cannot take that date.
    looks_back = is_known and verb.tense == "PRESENT" and reader.lemma(verb) in words.JUDGING
    return time.marker in ("", "in", "on") and (dated or looks_back)


def _outermost(noun: Chunk) -> Chunk:
    while noun.parent is not None and noun.parent.kind == "NP":
        noun = noun.parent
    return noun


def read_prepositional(reader: Reader, noun: Chunk) -> None:
    if reader.before == ",":
        reader.leave_insertion()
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
    if marker in _PLACING and _outermost(host).marker in words.ORDERING:
        return True  # "after the crash in Ohio"
    return marker in words.NOUN_PREPOSITIONS and _is_event(reader, host)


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
    reader.top.add(adverb, "pp" if adverb.marker else "adjunct")


def read_asked_noun(reader: Reader, noun: Chunk) -> None:
    """The "year" of "In what year did it end?"."""
    reader.top.add(noun, "pp" if noun.marker else "adjunct")
