"""The last level of the cascade: one pass over a row of phrases, with a stack of open clauses."""

from __future__ import annotations

import re
from collections.abc import Callable

from timegraph.analyser.syntax import modifiers, words
from timegraph.analyser.syntax.coordination import read_conjunction
from timegraph.analyser.syntax.frames import Frame, Reader
from timegraph.analyser.syntax.nouns import antecedent, read_noun, set_subject
from timegraph.analyser.syntax.phrases import Row, attach, verb_code
from timegraph.analyser.syntax.structure import Chunk, Parse

_TEMPORAL_WH = ("when", "whenever")
_INVERTED_REPORT = re.compile(r"V[TQ]?N[PQTR]*+(?:,|$|W)")


def attach_row(row: Row, parse: Parse) -> Chunk | None:
    """Give every phrase of a row its governor, and return the one that has none."""
    reader = Reader(row, parse)
    codes, phrases = reader.codes, row.phrases
    while reader.at < len(codes):
        code = codes[reader.at]
        if code != ",":
            phrase = phrases[reader.at]
            _READERS[code](reader, phrase)
            if code not in "CSW":
                reader.last = phrase
        elif reader.top.verb is None and reader.top.role == "adverbial":
            _end_verbless(reader)
        reader.before = codes[reader.at]
        reader.at += 1
    reader.return_to(reader.stack[0])
    root = reader.top.verb or _verbless_root(reader.top)
    if reader.report is None:
        return root
    if root is not None:
        attach(root, reader.report, "that" if root.kind == "VG" else "object")
    return reader.report


def _end_verbless(reader: Reader) -> None:
    """A comma ends "if possible" and "while in Paris"."""
    is_fronted = reader.stack[-2].verb is None and reader.top.subject is None
    if reader.before == "A" or (is_fronted and reader.before in "PQT"):
        reader.close()


def _verbless_root(frame: Frame) -> Chunk | None:
    """A heading or fragment hangs from its first noun phrase, or else its first phrase."""
    if not frame.pending:
        return None
    verbs = [chunk for chunk in frame.pending if chunk.kind == "VG"]
    root = frame.subject or (verbs or frame.pending)[0]
    for chunk in frame.pending:
        chunk.parent = root
    root.parent = None
    if root.role in ("subject", "adjunct"):
        root.role = "none"
    return root


def _set_verb(reader: Reader, verb: Chunk) -> None:
    """Make a verb the head of the innermost clause."""
    frame = reader.top
    frame.verb = verb
    verb.role, verb.subject = frame.role, frame.subject
    verb.marker = verb.marker or frame.marker
    for chunk in frame.pending:
        chunk.parent = verb
    if frame.shares is not None and verb.subject is None:
        verb.subject = frame.shares.subject
    if frame.role == "relative" and verb.subject is None:
        verb.subject = frame.governor
    if frame.role == "report" and reader.report is None:
        reader.report, verb.role = verb, "main"
    elif frame.role == "report":
        attach(verb, reader.report, "conjunct")
    elif frame.governor is not None:
        verb.parent = frame.governor
    elif len(reader.stack) > 1:
        reader.stack[-2].add(verb, frame.role)
    denies = frame.subject is not None and _is_negative(reader, frame.subject)
    if denies or verb.marker in ("without", "nor", "instead of", "rather than"):
        verb.polarity = "NEG"


def _is_negative(reader: Reader, subject: Chunk) -> bool:
    return reader.lower[subject.first] in words.NEGATIVE_SUBJECTS and subject.entity != "amount"


def _read_finite(reader: Reader, verb: Chunk) -> None:
    frame = reader.lacking_verb()
    if frame is not None and frame.shares is None and _is_reduced_relative(reader, frame, verb):
        verb.tense, verb.passive = "PASTPART", True
        _read_nonfinite(reader, verb)
        return
    if reader.before == "," and _is_inverted_report(reader, frame, verb):
        reader.open("report")
    elif frame is not None:
        reader.return_to(frame)
    elif reader.before in "NP" and _could_be_participle(reader, verb):
        verb.tense, verb.passive = "PASTPART", True
        _read_nonfinite(reader, verb)
        return
    else:  # the next of a list of verbs, or one whose clause went unnoticed
        while len(reader.stack) > 1 and not _can_continue(reader.top):
            reader.close()
        first = reader.top.verb
        reader.open("conjunct", "," if reader.before == "," else "", first).shares = first
    _set_verb(reader, verb)


def _can_continue(frame: Frame) -> bool:
    is_finite = frame.verb is not None and verb_code(frame.verb) == "V"
    return is_finite and frame.role not in ("relative", "adverbial", "report")


def _is_inverted_report(reader: Reader, lacking: Frame | None, verb: Chunk) -> bool:
    """ "It fell, said Moreau"."""
    if reader.lemma(verb) not in words.REPORTING or verb.first != verb.head:
        return False
    is_free = lacking is None or reader.can_spare_verb(reader.at)
    return is_free and _INVERTED_REPORT.match(reader.codes, reader.at) is not None


def _could_be_participle(reader: Reader, verb: Chunk) -> bool:
    lemma = reader.lemmas[verb.head]
    if verb.first != verb.head or reader.tags[verb.head] != "VBD" or lemma in words.INTRANSITIVE:
        return False
    if lemma in ("call", "name", "title", "entitle"):
        return True
    is_regular = reader.lower[verb.head].endswith(("d", "t"))
    return is_regular and reader.codes.startswith(("P", "Q", "T"), reader.at + 1)


def _is_reduced_relative(reader: Reader, frame: Frame, verb: Chunk) -> bool:
    """ "The troops sent to Lyon returned": a later verb needs this one's subject."""
    if frame is not reader.top or frame.subject is None or frame.subject.entity == "pronoun":
        return False
    if reader.before == ",":
        is_participle = verb.first == verb.head and reader.tags[verb.head] == "VBD"
        is_participle = is_participle and reader.codes[: reader.at].count(",N") % 2 == 0
    else:
        is_only_one = all(outer.verb is not None for outer in reader.stack[:-1])
        is_participle = is_only_one and _could_be_participle(reader, verb)
    if not is_participle:
        return False
    rest = _BEFORE_MAIN_VERB[reader.before == ","].match(reader.codes, reader.at + 1)
    if rest is None:
        return False
    crossed = reader.phrases[reader.at + 1 : rest.end()]
    return all(phrase.marker not in words.CLAUSE_PREPOSITIONS for phrase in crossed)


_BEFORE_MAIN_VERB = (re.compile(r"N?[PQTR]*+V"), re.compile(r"[^VSW,]*+,R?V(?![^V,]*+,?CR?V)"))


def _read_past_participle(reader: Reader, verb: Chunk) -> None:
    """It is a past tense if a subject waits and no other verb will come for it."""
    frame, at = reader.lacking_verb(), reader.at
    if frame is not None and frame.shares is None and verb.first == verb.head:
        has_subject = frame.subject is not None or frame.role == "relative"
        has_object = reader.codes.startswith("N", at + 1) and reader.lemma(verb) not in words.NAMING
        adjacent = frame is reader.top and reader.before != ","
        by_agent = at + 1 < len(reader.codes) and reader.phrases[at + 1].marker == "by"
        is_active = has_object or reader.lemma(verb) in words.INTRANSITIVE or reader.before == "W"
        if has_subject and (
            (adjacent and is_active) or (reader.free_verbs(at) < 1 and not _later_past(reader))
        ):
            reader.return_to(frame)
            verb.tense, verb.passive = "PAST", by_agent  # a headline's "Mayor ousted by council"
            _set_verb(reader, verb)
            return
    _read_nonfinite(reader, verb)


def _later_past(reader: Reader) -> bool:
    """Whether another participle is the better candidate: "The ship, built in 1900, sunk"."""
    return reader.before == "," and reader.top.verb is None and ",D" in reader.codes[reader.at :]


def _read_bare_verb(reader: Reader, verb: Chunk) -> None:
    frame = reader.top
    if frame.verb is not None and (
        reader.lemma(frame.verb) in words.OBJECT_CONTROL or reader.lacking_verb() is None
    ):
        _read_nonfinite(reader, verb)
        return
    lacking = reader.lacking_verb()
    if lacking is not None and lacking.subject is not None and lacking.shares is None:
        verb.tense = "PRESENT"
    _read_finite(reader, verb)


def _read_nonfinite(reader: Reader, verb: Chunk) -> None:
    frame, code = reader.top, verb_code(verb)
    awaited = frame.verb is None and frame.subject is None and frame.marker
    if awaited and (frame.shares is not None or not verb.marker and code != "I"):
        _set_verb(reader, verb)  # a conjunct, or "while leading", "when asked"
        return
    if reader.before == "," and (lacking := reader.lacking_verb()) is not None:
        reader.return_to(lacking)
    elif reader.before == "," and code == "G" and not verb.marker:
        # ", killing ten" tells the outcome of the whole clause.
        while len(reader.stack) > 1 and reader.top.role in ("participle", "infinitive", "gerund"):
            reader.close()
    elif reader.before == "," and frame.set_off and frame.role in ("relative", "participle"):
        reader.close()
    noun = antecedent(reader) if reader.before in "NP," else None
    subject = None
    if code in "IB":
        role, verb.marker = "infinitive", "to" if code == "I" else ""
        verb.tense = "INFINITIVE"
        subject = _controller(reader)
        noun = reader.noun_before() if reader.before in "NP" else None
        in_subject = reader.top.verb is None and reader.top.subject is not None
        if reader.lemma(noun) not in words.INFINITIVE_NOUNS and not in_subject:
            noun = None
    elif verb.marker:
        role = "gerund"
        in_subject = reader.top.verb is None and verb.marker not in words.ORDERING
        noun = noun if reader.before != "," and (verb.marker == "of" or in_subject) else None
    else:
        role = "participle"
        is_free = reader.before == "," and code == "G" and reader.top.verb is not None
        is_fronted = reader.before == "," and reader.top.verb is reader.top.subject is None
        if (
            is_free
            or is_fronted
            or (noun is not None and noun.entity == "pronoun" and reader.top.verb)
        ):
            subject, noun = (None if reader.before == "," else noun), None
        else:
            subject = noun
    reader.open(role, governor=noun)
    _set_verb(reader, verb)
    verb.subject = subject


def _controller(reader: Reader) -> Chunk | None:
    """Who does it in "ordered the army to leave" and "for the army to leave"."""
    verb, last = reader.top.verb, reader.last
    if last is not None and last.kind == "NP" and last.marker == "for":
        return last
    if verb is not None and reader.lemma(verb) in words.OBJECT_CONTROL:
        return verb.object
    if reader.lemma(verb) == "call" and last is not None and last.marker in ("on", "upon"):
        return last
    return None


def _open_adverbial(reader: Reader, marker: str) -> Frame:
    if reader.before == ",":
        lacking = reader.lacking_verb()
        if lacking is not None:
            reader.return_to(lacking)
        while reader.top.set_off and reader.top.role == "relative" and reader.top.verb:
            reader.close()
    return reader.open("adverbial", marker)


def _read_marked_noun(reader: Reader, noun: Chunk) -> None:
    if not modifiers.opens_clause(reader, noun):
        modifiers.read_prepositional(reader, noun)
        return
    frame = _open_adverbial(reader, noun.marker)
    reader.row.prepositions[noun].kind = "SUB"
    noun.marker = ""
    if noun in reader.row.offsets:
        frame.add(reader.row.offsets[noun], "adjunct")
    set_subject(frame, noun)


def _read_subordinator(reader: Reader, subordinator: Chunk) -> None:
    word = reader.word(subordinator)
    if word == "that":
        _read_that(reader)
    elif word == "whether" or (word == "if" and reader.lemma(reader.last) in words.CLAUSE_TAKING):
        reader.open("that", word)
    else:
        frame = _open_adverbial(reader, word)
        if subordinator in reader.row.offsets:
            frame.add(reader.row.offsets[subordinator], "adjunct")


def _read_that(reader: Reader) -> None:
    """A complement of the verb, of a noun such as "news", or else a relative clause."""
    noun = reader.noun_before() if reader.before in "NP" else None
    if reader.lemma(noun) in words.CLAUSE_NOUNS and reader.lemma(reader.top.verb) != "say":
        is_verbs = noun is not None and noun.marker == "in" and reader.top.verb is not None
        reader.open("that", "that", None if is_verbs else noun)
        return
    # Look past "in a letter sent on Monday" for the verb that reports.
    for frame in reversed(reader.stack):
        verb = frame.verb
        if verb is None:
            break
        lemma = reader.lemma(verb)
        has_room = verb.object is None or lemma in words.ADDRESSING
        if lemma in words.CLAUSE_TAKING | words.REPORTING and has_room:
            reader.return_to(frame)
            reader.open("that", "that")
            return
        if frame.role not in ("participle", "gerund", "infinitive"):
            break
    is_clause = (
        noun is None
        or reader.lemma(reader.top.verb) == "be"
        and reader.top.verb
        and reader.lemma(reader.top.verb.subject) == "it"
    )
    reader.open(
        "that" if is_clause else "relative", "that", None if is_clause else antecedent(reader)
    )


def _read_wh(reader: Reader, wh: Chunk) -> None:
    word, last = reader.word(wh), reader.last
    marker = f"{wh.marker} {word}".strip()
    wh.marker = ""
    if word in _TEMPORAL_WH:
        # "Until 1990, when he died" tells what happened at that time.
        dates_it = last is not None and last.kind == "TIME" and last.times[0].type != "DURATION"
        if dates_it and word == "when" and reader.before != "C":
            reader.open("relative", marker, last)
        else:
            _open_adverbial(reader, marker)
        return
    noun = antecedent(reader, word) if word not in ("what", "how", "why") else None
    if (
        noun is not None
        and marker.startswith("of ")
        and reader.codes[reader.at - 2 : reader.at] == ",N"
    ):
        noun = last.parent if last and last.parent and last.parent.kind == "NP" else noun
    if marker in ("after which", "before which") or (noun is None and reader.before == ","):
        _open_adverbial(reader, marker)
    elif noun is not None:
        reader.open("relative", marker, noun)
    else:
        reader.open("adverbial" if word in ("where", "wherever") else "that", marker)


def _read_fronted(reader: Reader, noun: Chunk) -> None:
    reader.top.add(noun, "pp" if noun.marker else "adjunct")


_READERS: dict[str, Callable[[Reader, Chunk], None]] = {
    "N": read_noun,
    "P": _read_marked_noun,
    "X": _read_fronted,
    "T": modifiers.read_time,
    "Q": modifiers.read_time,
    "A": modifiers.read_adjective,
    "R": modifiers.read_adverb,
    "V": _read_finite,
    "D": _read_past_participle,
    "B": _read_bare_verb,
    "G": _read_nonfinite,
    "I": _read_nonfinite,
    "S": _read_subordinator,
    "W": _read_wh,
    "C": read_conjunction,
}
