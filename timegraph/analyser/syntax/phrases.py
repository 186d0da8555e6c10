"""The third level of the cascade: markers, of-phrases, ranges and offsets join their chunks.

What is left is a row of phrases, each known by one letter, so that the clause level can look ahead
with a regular expression:

    N noun phrase       P the same after a preposition   T time    Q the same after a preposition
    V finite verb       I infinitive    B bare verb      G -ing form    D past participle
    A adjective         R adverb        S subordinator   W question or relative word
    C conjunction       , comma, dash or colon           X a noun phrase that a question has fronted
"""

from __future__ import annotations

from dataclasses import dataclass, field

from timegraph.analyser.syntax import words
from timegraph.analyser.syntax.structure import Chunk, Parse

_VERB_CODES = {"INFINITIVE": "I", "PRESPART": "G", "PASTPART": "D", "NONE": "B"}
_CODES = {"ADJ": "A", "ADV": "R", "SUB": "S", "WH": "W", "CC": "C"}
_PAUSES = frozenset((",", "-", "--", "---", "—", ":", "_", "...", "!", "?"))
_RANGE_WORDS = frozenset(("to", "until", "till", "through", "up to"))


@dataclass(slots=True)
class Row:
    """The phrases of one stretch of a sentence."""

    phrases: list[Chunk] = field(default_factory=list)
    codes: list[str] = field(default_factory=list)
    tails: dict[Chunk, Chunk] = field(default_factory=dict)  # the last noun of "X of Y of Z"
    offsets: dict[Chunk, Chunk] = field(default_factory=dict)  # battle: "three days" after it
    prepositions: dict[Chunk, Chunk] = field(default_factory=dict)

    def remove(self, index: int) -> None:
        del self.phrases[index], self.codes[index]


def attach(chunk: Chunk, parent: Chunk | None, role: str) -> None:
    chunk.parent = parent
    chunk.role = role


def verb_code(verb: Chunk) -> str:
    return "V" if verb.modality else _VERB_CODES.get(verb.tense, "V")


def build_row(chunks: list[Chunk], parse: Parse) -> Row:
    row, lower = Row(), parse.tokens.lower
    phrases, codes = row.phrases, row.codes
    preposition: Chunk | None = None
    for chunk in chunks:
        kind = chunk.kind
        if kind == "PREP":
            # Of two in a row, the first says more: "until after", "from behind", "for about".
            if preposition is None or not _keeps_first(lower[preposition.head], lower[chunk.head]):
                preposition = chunk
            continue
        if kind == "NP":
            code = "N"
            if chunk.entity == "pronoun":
                word = lower[chunk.head]
                if word in words.FLOATING and preposition is None and codes[-1:] in (["N"], ["P"]):
                    attach(chunk, phrases[-1], "appositive")
                    continue
                if word in words.SUBJECT_PRONOUNS and preposition is not None:
                    _add_subordinator(row, preposition, lower)
                    preposition = None
        elif kind == "VG":
            code = verb_code(chunk)
        elif kind == "TIME":
            code = "T"
        elif kind == "PUNCT":
            if lower[chunk.head] not in _PAUSES or codes[-1:] == [","] or chunk is chunks[-1]:
                continue
            code = ","
        elif kind == "OTHER":
            continue
        else:
            code = _CODES[kind]
        if preposition is not None:
            marker = " ".join(lower[preposition.first : preposition.stop])
            if code in "NTGWA" and (code != "A" or marker not in words.CLAUSE_PREPOSITIONS):
                chunk.marker = marker
                row.prepositions[chunk] = preposition
                code = "P" if code == "N" else "Q" if code == "T" else code
                preposition = None
                if codes and _joins_last(row, chunk, code, lower):
                    continue
            elif marker in words.CLAUSE_PREPOSITIONS and code in "DVA":
                _add_subordinator(row, preposition, lower)  # "as expected"
                preposition = None
            elif code != "R":
                preposition = None
            elif lower[chunk.head] in words.PRO_ADVERBS:
                chunk.marker, preposition = marker, None
        elif code == "T" and len(codes) > 1 and _closes_range(row, chunk, parse):
            continue
        phrases.append(chunk)
        codes.append(code)
    return row


def _add_subordinator(row: Row, preposition: Chunk, lower: list[str]) -> None:
    word = lower[preposition.head]
    if word not in words.CLAUSE_PREPOSITIONS and word != "for":
        return  # it was left over from the clause before: "the firm he worked at he sold"
    preposition.kind = "SUB"
    if word in words.MEASURED and row.codes[-1:] == ["T"] and _measures(row.phrases[-1], lower):
        row.offsets[preposition] = row.phrases[-1]
        row.remove(-1)
    row.phrases.append(preposition)
    row.codes.append("S")


def _keeps_first(first: str, second: str) -> bool:
    return first in words.ORDERING or (
        second in ("about", "around", "over", "under", "between") and first not in words.PARTICLES
    )


def _joins_last(row: Row, chunk: Chunk, code: str, lower: list[str]) -> bool:
    """Put a marked chunk under the phrase before it, or take that phrase as its offset."""
    last, last_code, marker = row.phrases[-1], row.codes[-1], chunk.marker
    if marker == "of" and code in "PQ" and last_code in "NPTQ":
        attach(chunk, row.tails.get(last, last), "pp")
        if code == "P":
            row.tails[last] = chunk
        return True
    if code == "Q" and last_code in "TQ" and marker in _RANGE_WORDS:
        is_length = last.times[0].type == "DURATION" and chunk.times[0].type != "DURATION"
        if (last.marker == "from" or marker in ("to", "through")) and not is_length:
            chunk.marker = "to"
            attach(chunk, last, "conjunct")
            return True
    if last_code == "T" and marker in words.MEASURED and code != "W" and _measures(last, lower):
        attach(last, chunk, "adjunct")
        row.offsets[chunk] = last
        row.remove(-1)
    return False


def _measures(time: Chunk, lower: list[str]) -> bool:
    """True of "the day" in "the day after the vote", but not of "last week"."""
    is_unit = lower[time.head] in words.UNITS and lower[time.first] in ("the", "a", "one")
    return is_unit or time.times[0].type == "DURATION"


def _closes_range(row: Row, time: Chunk, parse: Parse) -> bool:
    """As in "1881-1893", "between 1881 and 1893" and "the war of 1881-1893"."""
    opening, link = row.phrases[-2], parse.tokens.lower[row.phrases[-1].head]
    if row.codes[-2] not in "TQ":
        opening = parse.chunk_at[row.phrases[-1].first - 1]
        if opening.kind != "TIME" or opening.marker != "of":
            return False
    if link in ("-", "--", "—") or (link == "and" and opening.marker == "between"):
        time.marker = "and" if link == "and" else "-"
        attach(time, opening, "conjunct")
        row.remove(-1)
        return True
    return False
