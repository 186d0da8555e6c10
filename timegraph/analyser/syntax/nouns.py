"""What a bare noun phrase is: subject, object, complement, appositive or gapped."""

from __future__ import annotations

import re

from timegraph.analyser import lexicon
from timegraph.analyser.syntax import words
from timegraph.analyser.syntax.frames import CLAUSE, SIMPLE_CLAUSE, Frame, Reader
from timegraph.analyser.syntax.phrases import attach
from timegraph.analyser.syntax.structure import Chunk

_ATTRIBUTION = re.compile(r"N[PR]*+(?:,N[P]*+,)?[TQ]?(V)(?:N?[PQTR]*+)(?:,|$)")
_GAP = re.compile(r"[NP][PR]*+[TQ][PQTR]*+(?:[,C]|$)")
_LIST = re.compile(r"N[PQ]*+(?:,N[PQ]*+){0,12},?CN")
_MODIFIERS = re.compile(r"[PQT]++,")
_LATER_SUBJECT = re.compile(r"N(?:,[^,VW]*+)*?,N[PQTR]*+V|N,[PQC]")
_VERB_NEXT = re.compile(r"N[RT]*+[VDB]")
_MISTAGGED_CLAUSE = re.compile(r"NR*+DN")


def read_noun(reader: Reader, noun: Chunk) -> None:
    frame = reader.top
    if frame.verb is None:
        _before_verb(reader, frame, noun)
    elif not _starts_clause(reader, frame, noun):
        _after_verb(reader, frame, frame.verb, noun)


def _before_verb(reader: Reader, frame: Frame, noun: Chunk) -> None:
    host, codes, at = reader.noun_before(), reader.codes, reader.at
    if frame.subject is None:
        if _is_place(reader, noun) and CLAUSE.match(codes, _skip_modifiers(codes, at + 2)):
            attach(noun, host, "appositive")  # "In Lyon, France, troops left"
        else:
            frame.set_subject(noun)
    elif reader.before == "," and _is_attribution(reader) and reader.can_spare_verb(at):
        reader.open("report").set_subject(noun)
    elif host is None:
        frame.set_subject(noun)
    elif reader.before == ",":
        renames = noun.entity == host.entity == "name" or _LIST.match(codes, at)
        if SIMPLE_CLAUSE.match(codes, at) and (noun.entity == "pronoun" or not renames):
            frame.set_subject(noun)
        else:
            _follow(reader, host, noun)
    elif (
        host is frame.subject
        and reader.lemma(host) in words.UNITS
        and SIMPLE_CLAUSE.match(codes, at)
    ):
        host.role, frame.subject = "adjunct", None  # "the day the war ended"
        reader.open("adverbial", "when").set_subject(noun)
    elif SIMPLE_CLAUSE.match(codes, at) and reader.can_spare_verb(at) and noun.entity != "name":
        reader.open("relative", governor=host).set_subject(noun)  # "the ship they built sank"
    elif noun.entity == "pronoun" or host.entity == "amount":
        frame.set_subject(noun)
    else:
        attach(noun, host, "appositive")


def _is_place(reader: Reader, noun: Chunk) -> bool:
    """Whether a name between commas may only say where the name before it lies."""
    host = reader.noun_before()
    between_commas = reader.before == "," and reader.codes.startswith(",", reader.at + 1)
    return between_commas and host is not None and host.entity == noun.entity == "name"


def _skip_modifiers(codes: str, at: int) -> int:
    found = _MODIFIERS.match(codes, at)
    return found.end() if found else at


def _follow(reader: Reader, host: Chunk, noun: Chunk) -> None:
    """After a comma: the next of a list, or another name for the same thing."""
    if host.role in ("conjunct", "appositive") and host.parent and host.parent.kind == "NP":
        host = host.parent
    elif host.entity == "name" != noun.entity and reader.last and reader.last.kind == "NP":
        host = reader.last  # "the Battle of Sedan, the worst of the war"
    if _LIST.match(reader.codes, reader.at) and host.entity == noun.entity:
        noun.marker = ","
        attach(noun, host, "conjunct")
    else:
        attach(noun, host, "appositive")


def _is_attribution(reader: Reader) -> bool:
    found = _ATTRIBUTION.match(reader.codes, reader.at)
    if found is None:
        return False
    verb = found.start(1)
    lemma = reader.lemma(reader.phrases[verb])
    has_object = reader.codes.startswith("N", verb + 1)
    is_reporting = lemma in words.REPORTING and not reader.phrases[verb].passive
    return is_reporting and (not has_object or lemma in words.ADDRESSING)


def _starts_clause(reader: Reader, frame: Frame, noun: Chunk) -> bool:
    """Whether a noun after a verb is the subject of another one. If so, it is placed."""
    outer = reader.lacking_verb()
    if outer is not None and outer.subject is not None:
        outer = None
    if outer is not None and reader.before == "," and _ends_fronted_clause(reader, outer, noun):
        reader.return_to(outer)
    elif reader.before in "VGID" and _is_subject_only(reader, noun) and outer is None:
        reader.open("that")
    elif not _has_verb_ahead(reader, frame, noun):
        return False
    elif reader.before == ",":
        if not _open_after_comma(reader, frame):
            return False
    elif not _open_unmarked(reader, frame, outer):
        return False
    reader.top.set_subject(noun)
    return True


def _ends_fronted_clause(reader: Reader, outer: Frame, noun: Chunk) -> bool:
    """It does, unless the noun only names the last one again or goes on with a list."""
    codes, at = reader.codes, reader.at
    if outer.shares or (reader.stack[0].verb is not None and _is_attribution(reader)):
        return False
    if codes.startswith(",N", at + 1) and SIMPLE_CLAUSE.match(codes, at + 2):
        return False
    if _is_place(reader, noun) and _LATER_SUBJECT.match(codes, at):
        return False
    return CLAUSE.match(codes, at) is not None or _LIST.match(codes, at) is None


def _is_subject_only(reader: Reader, noun: Chunk) -> bool:
    is_pronoun = noun.entity == "pronoun" and reader.lower[noun.head] in words.SUBJECT_PRONOUNS
    return is_pronoun and _VERB_NEXT.match(reader.codes, reader.at) is not None


def _has_verb_ahead(reader: Reader, frame: Frame, noun: Chunk) -> bool:
    if noun.entity == "pronoun" and reader.lower[noun.head] in words.OBJECT_PRONOUNS:
        return False
    if reader.before in "VTQ" and reader.lemma(frame.verb) == "say":  # a clause all but must follow
        return any(ahead.match(reader.codes, reader.at) for ahead in (CLAUSE, _MISTAGGED_CLAUSE))
    return reader.clause_at(reader.at) is not None


def _open_after_comma(reader: Reader, frame: Frame) -> bool:
    if not reader.can_spare_verb(reader.at):
        return False
    if _is_attribution(reader):
        reader.open("report")
    elif reader.noun_before() and _LIST.match(reader.codes, reader.at):
        return False  # "took Lyon, Metz and Paris fell"
    elif _takes_clause(reader, frame):
        reader.open("that")
    else:
        reader.return_to(reader.lacking_verb() or reader.stack[0])
        reader.open("conjunct", ",")
    return True


def _open_unmarked(reader: Reader, frame: Frame, outer: Frame | None) -> bool:
    """With nothing to show it: "said it fell", "when it fell she left", "a ship we built"."""
    codes, at = reader.codes, reader.at
    if _takes_clause(reader, frame) and reader.can_spare_verb(at):
        reader.open("that")
    elif not SIMPLE_CLAUSE.match(codes, at):
        return False
    elif outer is not None and reader.free_verbs(at) < 2:
        is_gerund_subject = reader.before == "G" and frame.role == "participle"
        if is_gerund_subject or (reader.before in "VIGDB" and _LIST.match(codes, at)):
            return False
        reader.return_to(outer)
    elif reader.before in "VIGDB" or _LIST.match(codes, at) or not reader.can_spare_verb(at):
        return False
    else:
        host = reader.noun_before()
        reader.open("relative" if host else "that", governor=host)
    return True


def _takes_clause(reader: Reader, frame: Frame) -> bool:
    verb, lemma = frame.verb, reader.lemma(frame.verb)
    if verb is None or lemma not in words.CLAUSE_TAKING or frame.role == "report":
        return False
    if lemma in words.ADDRESSING and lemma not in ("warn", "promise"):
        return verb.object is not None or verb.passive
    return verb.object is None or lemma in words.ADDRESSING


def is_gap(reader: Reader, at: int) -> bool:
    """A noun and a time with the verb left out: "..., and Bolivia in 1996"."""
    last, frame = reader.last, reader.top
    if frame.verb is None or last is None or not _GAP.match(reader.codes, at):
        return False
    return frame.gapped is not None or (last.kind == "TIME" and last.parent is frame.verb)


def _after_verb(reader: Reader, frame: Frame, verb: Chunk, noun: Chunk) -> None:
    host, last, lemma = reader.noun_before(), reader.last, reader.lemma(verb)
    after_comma = reader.before == ","
    if after_comma and is_gap(reader, reader.at):
        frame.gapped = noun
        frame.add(noun, "gapped")
    elif after_comma and host is not None:
        _follow(reader, host, noun)
    elif _follows_its_verb(reader, frame, verb):
        if verb.subject is not None:
            verb.subject.role = "none"
        verb.subject = noun
        frame.add(noun, "subject")
    elif host is not None and reader.before in "NP":
        _after_noun(reader, verb, host, noun)
    elif after_comma and last and last.kind == "TIME" and reader.codes[reader.at - 3] != ",":
        attach(noun, last, "appositive")  # "in May, the worst month"
    elif lemma in words.LINKING or (verb.passive and lemma not in words.GIVING):
        frame.add(noun, "complement")
    elif verb.object is None:
        verb.object = noun
        frame.add(noun, "object")
    else:
        frame.add(noun, "adjunct")


def _after_noun(reader: Reader, verb: Chunk, host: Chunk, noun: Chunk) -> None:
    lemma, after_object = reader.lemma(verb), reader.last is verb.object
    is_given = after_object and (lemma in words.GIVING or host.entity == "pronoun")
    is_late = verb.object is None and noun.entity != "name" and not verb.passive and lemma != "be"
    if after_object and lemma in words.NAMING:
        attach(noun, verb, "complement")
    elif is_given or is_late:  # "gave her a ship", "sent to Lyon a ship"
        verb.object = noun
        attach(noun, verb, "object")
    else:
        attach(noun, host, "appositive")


def _follows_its_verb(reader: Reader, frame: Frame, verb: Chunk) -> bool:
    """Whether the subject is yet to come: "said Moreau", "there was a war", "then came peace"."""
    if verb.subject is None and frame.role == "report":
        return True
    if reader.lemmas[verb.head] not in words.PRESENTING:
        return False
    if verb.subject is None:
        return frame.role == "main" and bool(frame.pending)
    return reader.lower[verb.subject.head] == "there"


def antecedent(reader: Reader, pronoun: str = "") -> Chunk | None:
    """The noun that a relative clause or participle describes, of those in "X of Y"."""
    far = reader.last
    at = reader.at - 1 - (reader.before == ",")
    # Look past a time, and past a place that a clause without a comma could not describe.
    while pronoun and at > 0 and far is reader.phrases[at] and reader.codes[at - 1] in "NPQT":
        is_place = far.entity == "name" and far.marker in ("in", "at") and reader.before != ","
        if far.kind != "TIME" and not (is_place and pronoun != "where"):
            break
        at -= 1
        far = reader.phrases[at]
    if far is None or (near := reader.row.tails.get(far, far)).kind != "NP":
        return None
    if far.role == "appositive" and far.parent is not None and far.parent.kind == "NP":
        return far.parent if far.parent.entity == "name" or far.entity != "name" else far
    if near is far or far.kind != "NP" or far.entity in ("amount", "pronoun"):
        return near
    if pronoun in ("who", "whom"):
        is_person = lexicon.noun_class(reader.lemma(far).lower()) == "person"
        return far if is_person or (far.entity == "name" and near.entity == "name") else near
    return far if near.entity == "name" or reader.before == "," else near
