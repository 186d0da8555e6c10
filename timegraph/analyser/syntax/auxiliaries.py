"""Joins an auxiliary to a main verb that stands apart, and undoes a question's inversion."""

from __future__ import annotations

import re

from timegraph.analyser.syntax import words
from timegraph.analyser.syntax.phrases import Row, verb_code
from timegraph.analyser.syntax.structure import Parse
from timegraph.analyser.syntax.verbs import describe, is_auxiliary

_INTERRUPTED = re.compile(r"[VI](?=(R*+[TQ][TQR]*+|R*+,[PQTR]++,R*+|R++)[DGBV])")
_QUESTION = re.compile(r"(?:^|(?<=,))[CR]?(?P<asked>W[NTAR]?[PQ]*|P)?(?P<verb>[VB])")
_STATED_INVERSION = re.compile(r"(?:^|^[RPQT]++|C)(V)N[PQ]*+R?[BDV]")
_SUBJECT_THEN_VERB = re.compile(r"[NT][^VBDGS]*+[VBDG]")
_SUBJECT_THEN_BASE = re.compile(r"[NT][^B]*+B")


def join_interrupted(row: Row, codes: str, parse: Parse) -> None:
    """As in "has recently won", "was, in 1990, sold"."""
    for match in reversed(list(_INTERRUPTED.finditer(codes))):
        auxiliary, main = match.start(), match.end(1)
        word = parse.tokens.lower[row.phrases[auxiliary].head]
        if is_auxiliary(word) and _can_follow(word, row, main, parse):
            _join(row, auxiliary, main, parse)


def undo_stated_inversion(row: Row, parse: Parse) -> None:
    """As in "nor did it pay", "not until May did it fall", "had the dam failed"."""
    found = _STATED_INVERSION.search("".join(row.codes))
    if found is None:
        return
    at, main = found.start(1), found.end() - 1
    helper = row.phrases[at]
    word = parse.tokens.lower[helper.first]
    if not is_auxiliary(parse.tokens.lower[helper.head]) or not _can_follow(word, row, main, parse):
        return
    if at == 0 and word in words.CONDITIONAL_AUXILIARIES:
        _join(row, at, main, parse)
        helper.kind = "SUB"
        row.phrases.insert(0, helper)
        row.codes.insert(0, "S")
    elif word not in words.BE and word not in words.HAVE:
        _join(row, at, main, parse)


def undo_inversion(row: Row, parse: Parse) -> None:
    """Leave "When did Belmont sue Arden" as the phrases of "Belmont sued Arden"."""
    codes = "".join(row.codes)
    match = _QUESTION.search(codes)
    if match is None:
        return
    at, lower = match.start("verb"), parse.tokens.lower
    word = lower[row.phrases[at].head]
    asked = range(*match.span("asked"))
    inverted = False
    if is_auxiliary(word):
        found = _SUBJECT_THEN_VERB.match(codes, at + 1)
        if word not in words.BE and word not in words.HAVE:
            found = _SUBJECT_THEN_BASE.match(codes, at + 1) or found
        if found and _is_main_verb(word, row, at, found.end() - 1, parse):
            _join(row, at, found.end() - 1, parse)
            inverted = True
        elif codes.startswith("N", at + 1) and not (
            asked and lower[row.phrases[asked[0]].head] == "who"
        ):
            row.phrases[at : at + 2] = row.phrases[at + 1], row.phrases[at]
            row.codes[at : at + 2] = "N", "V"
            inverted = True
    for index in reversed(asked):
        if codes[index] == "W":
            if codes[index + 1] in "NT" and index + 1 in asked:
                row.phrases[index + 1].marker = row.phrases[index].marker
            row.remove(index)
        elif codes[index] == "N" and inverted:
            row.codes[index] = "X"


def _is_main_verb(word: str, row: Row, auxiliary: int, main: int, parse: Parse) -> bool:
    """In "Was the vote before the war ended?" the second verb has a clause of its own."""
    if word not in words.BE and word not in words.HAVE:
        return True
    between = range(auxiliary + 1, main)
    opens_clause = any(
        row.codes[at] == "W" or row.phrases[at].marker in words.CLAUSE_PREPOSITIONS
        for at in between
    )
    return not opens_clause and _can_follow(word, row, main, parse)


def _can_follow(auxiliary: str, row: Row, main: int, parse: Parse) -> bool:
    verb = row.phrases[main]
    tag = parse.tags[verb.first]
    if parse.tokens.lower[verb.first] in ("was", "were", "had", "did"):
        return False
    if auxiliary in words.BE or auxiliary == "'s":
        return not verb.marker and tag in ("VBN", "VBG", "VBD")
    if auxiliary in words.HAVE:
        return tag in ("VBN", "VBD")
    return tag in ("VB", "VBP")


def _join(row: Row, auxiliary: int, main: int, parse: Parse) -> None:
    helper, verb, lower = row.phrases[auxiliary], row.phrases[main], parse.tokens.lower
    others = lower[helper.first : helper.stop] + lower[verb.first : verb.head]
    is_bare = lower[helper.head] in words.DO and verb.first == verb.head
    describe(verb, others, "VB" if is_bare else parse.tags[verb.head])
    helper.kind = "OTHER"
    row.codes[main] = verb_code(verb)
    row.remove(auxiliary)
