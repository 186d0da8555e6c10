"""The last level of the cascade: one pass over a row of phrases, with a stack of open clauses."""

from __future__ import annotations

from collections.abc import Callable

from timegraph.analyser.syntax import (
    coordination,
    finite,
    modifiers,
    nonfinite,
    nouns,
    subordinates,
)
from timegraph.analyser.syntax.frames import Frame, Reader
from timegraph.analyser.syntax.phrases import Row, attach
from timegraph.analyser.syntax.structure import Chunk, Parse

_READERS: dict[str, Callable[[Reader, Chunk], None]] = {
    "N": nouns.read_noun,
    "P": subordinates.read_marked_noun,
    "X": modifiers.read_asked_noun,
    "T": modifiers.read_time,
    "Q": modifiers.read_time,
    "A": modifiers.read_adjective,
    "R": modifiers.read_adverb,
    "V": finite.read_finite,
    "D": finite.read_past_participle,
    "B": finite.read_bare_verb,
    "G": nonfinite.read_nonfinite,
    "I": nonfinite.read_nonfinite,
    "S": subordinates.read_subordinator,
    "W": subordinates.read_wh,
    "C": coordination.read_conjunction,
}


def attach_row(row: Row, parse: Parse) -> Chunk | None:
    """Give every phrase of a row its governor, and return the one that has none."""
    reader = Reader(row, parse)
    codes, phrases = reader.codes, row.phrases
    while reader.at < len(codes):
        code, phrase = codes[reader.at], phrases[reader.at]
        if code != ",":
            _READERS[code](reader, phrase)
        elif reader.top.verb is None and reader.top.role == "adverbial":
            subordinates.end_verbless_clause(reader)
        if code not in "R," or not _is_transparent(reader, code):
            reader.before = codes[reader.at]  # a conjunction may have read on
            if code not in ",CSW":
                reader.last = phrase
        reader.at += 1
    reader.return_to(reader.stack[0])
    root = reader.top.verb or _verbless_root(reader.top)
    if root is not None and reader.report is not None:
        attach(root, reader.report, "that" if root.kind == "VG" else "object")
    return reader.report or root


def _is_transparent(reader: Reader, code: str) -> bool:
    """Whether an adverb or comma leaves the phrases on either side of it as neighbours."""
    following, last = reader.codes[reader.at + 1 : reader.at + 2], reader.last
    if code == "R":  # "troops lately sent"
        return reader.before == "," or (reader.before in "NP" and following in ("D", "G"))
    # The second comma of "born in Lyon, France, in 1900".
    ends_place = last is not None and last.role == "appositive" and last.entity == "name"
    return ends_place and following == "Q" and reader.top.verb is not None


def _verbless_root(frame: Frame) -> Chunk | None:
    """A heading or fragment hangs from its noun phrase, or else its verb or first phrase."""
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
