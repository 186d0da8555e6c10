"""What a bare noun phrase is: subject, object, complement, appositive or gapped."""

from __future__ import annotations

import re

from timegraph.analyser import lexicon
from timegraph.analyser.syntax import words
from timegraph.analyser.syntax.frames import CLAUSE, SIMPLE_CLAUSE, Frame, Reader
from timegraph.analyser.syntax.phrases import attach
from timegraph.analyser.syntax.structure import Chunk

_ATTRIBUTION = re.compile(r"N[PR]*+(?:,N[P]*+,)?[TQ]?(V)(?:N?[PQTR]*+)(?:,|$)")
_GAP = re.compile(r"N[PR]*+[TQ][PQTR]*+(?:[,C]|$)")
_LIST = re.compile(r"N[PQ]*+(?:,N[PQ]*+){0,12},?CN")
_MODIFIERS = re.compile(r"[PQT]++,")
_MISTAGGED_CLAUSE = re.compile(r"NR*+DN")


def read_noun(reader: Reader, noun: Chunk) -> None:
    frame = reader.top
    if frame.verb is None:
        _before_verb(reader, frame, noun)
    elif not _starts_clause(reader, frame, noun):
        _after_verb(reader, frame, noun)


def set_subject(frame: Frame, noun: Chunk) -> None:
    if frame.subject is not None:
        frame.subject.role = "adjunct"
    frame.subject, frame.shares = noun, None
    frame.add(noun, "subject")


def _before_verb(reader: Reader, frame: Frame, noun: Chunk) -> None:
    host, codes, at = reader.noun_before(), reader.codes, reader.at
    if frame.subject is None:
        if _is_place(reader, noun) and CLAUSE.match(codes, _skip_modifiers(codes, at + 2)):
            attach(noun, host, "appositive")  # "In Lyon, France, troops left"
        else:
            set_subject(frame, noun)
    elif reader.before == "," and _is_attribution(reader) and reader.can_spare_verb(at):
        set_subject(reader.open("report"), noun)
    elif host is None:
        set_subject(frame, noun)
    elif reader.before == ",":
        renames = noun.entity == "name" and host.entity == "name" or _LIST.match(codes, at)
        if SIMPLE_CLAUSE.match(codes, at) and (noun.entity == "pronoun" or not renames):
            set_subject(frame, noun)
        else:
            _follow(reader, host, noun)
    elif SIMPLE_CLAUSE.match(codes, at) and reader.can_spare_verb(at) and noun.entity != "name":
        set_subject(reader.open("relative", governor=host), noun)  # "the ship they built sank"
    elif noun.entity == "pronoun" or host.entity == "amount":
        set_subject(frame, noun)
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
    codes, at, before = reader.codes, reader.at, reader.before
    lacking = reader.lacking_verb()
    outer = lacking if lacking is not None and lacking.subject is None else None
    if before == "," and outer is not None and not outer.shares:
        # The fronted clause is over, unless this only names its last noun again.
        renames = codes.startswith(",N", at + 1) and SIMPLE_CLAUSE.match(codes, at + 2)
        renames = renames or (_is_place(reader, noun) and codes[at + 2 : at + 3] in ("P", "Q", "C"))
        if not renames and (CLAUSE.match(codes, at) or not _LIST.match(codes, at)):
            reader.return_to(outer)
            set_subject(outer, noun)
            return True
    if reader.lower[noun.head] in words.OBJECT_PRONOUNS and noun.entity == "pronoun":
        return False
    must_follow = before != "," and reader.lemma(frame.verb) == "say"
    found = CLAUSE.match(codes, at) if must_follow else reader.clause_at(at)
    if found is None and not (before in "VTQ" and _MISTAGGED_CLAUSE.match(codes, at)):
        return False
    is_simple = found is not None and SIMPLE_CLAUSE.match(codes, at) is not None
    if before == ",":
        if not reader.can_spare_verb(at) or (
            not is_simple and reader.noun_before() and _renames(reader, noun)
        ):
            return False
        if _is_attribution(reader):
            set_subject(reader.open("report"), noun)
        elif _takes_clause(reader, frame):
            set_subject(reader.open("that"), noun)
        else:
            reader.return_to(lacking or reader.stack[0])
            set_subject(reader.open("conjunct", ","), noun)
    elif _takes_clause(reader, frame) and reader.can_spare_verb(at):
        set_subject(reader.open("that"), noun)
    elif not is_simple or (before in "VIGDB" and (outer is None or "C" in codes[at : at + 3])):
        return False
    elif outer is not None and reader.free_verbs(at) < 2:
        reader.return_to(outer)
        set_subject(outer, noun)
    elif reader.can_spare_verb(at) and not _LIST.match(codes, at):
        host = reader.noun_before()
        set_subject(reader.open("relative" if host else "that", governor=host), noun)
    else:
        return False
    return True


def _renames(reader: Reader, noun: Chunk) -> bool:
    """In "took Lyon, a port, and it burned" no clause starts at the comma."""
    return not _is_attribution(reader) and _LIST.match(reader.codes, reader.at) is not None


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


def _after_verb(reader: Reader, frame: Frame, noun: Chunk) -> None:
    verb, host, before = frame.verb, reader.noun_before(), reader.before
    assert verb is not None
    lemma = reader.lemmas[verb.head]
    if before == "," and is_gap(reader, reader.at):
        frame.gapped = noun
        frame.add(noun, "gapped")
    elif before == "," and host is not None:
        _follow(reader, host, noun)
    elif _follows_its_verb(reader, frame, verb):
        if verb.subject is not None:
            verb.subject.role = "none"
        verb.subject = noun
        frame.add(noun, "subject")
    elif host is not None and before in "NP":
        if host.role != "pp" and reader.last is verb.object and lemma in words.NAMING:
            frame.add(noun, "complement")
        elif reader.last is verb.object and (lemma in words.GIVING or host.entity == "pronoun"):
            verb.object = noun  # the thing given, not the one who gets it
            frame.add(noun, "object")
        elif verb.object is None and noun.entity != "name" and not verb.passive and lemma != "be":
            verb.object = noun
            frame.add(noun, "object")
        else:
            attach(noun, host, "appositive")
    elif (
        before == ","
        and reader.last is not verb
        and reader.last
        and reader.last.kind == "TIME"
        and reader.codes[reader.at - 3] != ","
    ):
        attach(noun, reader.last, "appositive")  # "in May, the worst month"
    elif lemma in words.LINKING or (verb.passive and lemma not in words.GIVING):
        frame.add(noun, "complement")
    elif verb.object is None and (before != "," or not frame.pending or reader.last is verb):
        verb.object = noun
        frame.add(noun, "object")
    else:
        frame.add(noun, "adjunct")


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
