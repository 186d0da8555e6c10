"""A document's events and times as rows of feature codes, with their places in the parse."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from timegraph.analyser.learning.hashed import Codes, Indices, code
from timegraph.analyser.lexicon import noun_class, verb_class
from timegraph.analyser.syntax import parse as parse_tokens
from timegraph.analyser.syntax.structure import Chunk, Parse
from timegraph.analyser.tagger import tag
from timegraph.analyser.tokens import tokenise
from timegraph.vocabulary.calendar import DAY_SECONDS, CalendarTime
from timegraph.vocabulary.document import Document, Event, Timex

DEPTH = 7  # the chunks above a thing that are looked at, with its own
# `sort` is a word's WordNet class or the shape of a time's value. `verb` is the governing verb's
# lemma, `main` that of the sentence. `when` is how its clause's date lies to the day of writing.
COLUMNS = """
    lemma class sort tense form role marker verb verbform verbrole main mainform subject object
    adverb when whenmarker near opening
    word tag first left left2 right right2 lefttag left2tag righttag right2tag
""".split()
_UNDATED = (0, 0)
_MAIN_LINE = ("main", "that", "conjunct")
_DIGIT = re.compile(r"\d")
Span = tuple[int, int]


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    """A row a thing: the events in the document's order, then the times."""

    things: list[Event | Timex]
    events: int
    cells: Codes
    firsts: Indices
    stops: Indices
    sentences: Indices
    spans: NDArray[np.int64]  # of the date of each thing's clause; zeros if it has none
    is_verb: NDArray[np.bool_]
    ranks: Indices  # 1 for the first verb on its sentence's main line, and so on; else 0
    chains: Indices  # the number of its chunk, and of those above it; -1 past the top
    words: Codes  # a token each, and zeros after the last
    tags: Codes
    segments: Codes  # a chunk each: its kind and role. A zero after the last
    markers: Codes


@lru_cache(maxsize=1 << 16)
def _code(text: str) -> int:
    return code(text)


@lru_cache(maxsize=1 << 12)
def _joined(*parts: object) -> int:
    return code(" ".join(map(str, parts)))


@lru_cache(maxsize=1 << 14)
def _sort(lemma: str, is_verb: bool) -> int:
    return code(verb_class(lemma) if is_verb else noun_class(lemma))


@lru_cache(maxsize=1 << 12)
def span_of(value: str) -> Span:
    time = CalendarTime.parse(value)
    return time and time.span() or _UNDATED


def lie(timex: Timex, today: Span) -> str:
    """Where a time lies, seen from the day of writing."""
    span = span_of(timex.value)
    if span == _UNDATED or today == _UNDATED:
        return timex.value if timex.value.endswith("REF") else timex.type
    if span[1] <= today[0]:
        return "past" if today[0] - span[1] > 7 * DAY_SECONDS else "recent"
    if span[0] >= today[1]:
        return "future"
    return "today" if span[1] - span[0] <= DAY_SECONDS else "current"


def _verb_above(chunk: Chunk) -> Chunk | None:
    above = chunk.parent
    while above is not None and above.kind != "VG":
        above = above.parent
    return above


def _form(verb: Chunk | None) -> int:
    return _joined(verb.tense, verb.aspect, verb.modality, verb.polarity) if verb else 0


class _Reader:
    """Reads the columns that come from the parse tree."""

    def __init__(self, parse: Parse, document: Document, time_chunks: Sequence[Chunk]) -> None:
        self.lemmas = parse.lemmas
        self.today = span_of((document.date or "").partition("T")[0])
        self.dates: dict[Chunk | None, tuple[int, int, Span]] = {}
        self.near: dict[int, int] = {}
        for timex, chunk in zip(document.timexes, time_chunks, strict=True):
            side, span = _code(lie(timex, self.today)), span_of(timex.value)
            self.near.setdefault(chunk.sentence, side)
            for host in (chunk, chunk.parent, _verb_above(chunk)):
                if host and (host not in self.dates or self.dates[host][2] == _UNDATED):
                    self.dates[host] = (side, _code(chunk.marker), span)
        mains = {chunk.sentence: chunk for chunk in reversed(parse.chunks) if chunk.role == "main"}
        self.mains = {number: (self.lemma(main), _form(main)) for number, main in mains.items()}

    def lemma(self, chunk: Chunk | None) -> int:
        return _code(self.lemmas[chunk.head]) if chunk else 0

    def date(self, chunk: Chunk, above: Chunk | None) -> tuple[int, int, Span]:
        """A clause without a tense of its own, or joined by "and", takes the date above it."""
        if chunk in self.dates:
            return self.dates[chunk]
        shares = chunk.tense not in ("PAST", "PRESENT", "FUTURE") or chunk.role == "conjunct"
        if shares and above in self.dates:
            return self.dates[above][0], 1, self.dates[above][2]
        return 0, 0, _UNDATED

    def row(self, thing: Event | Timex, chunk: Chunk, last: int) -> tuple[tuple[int, ...], Span]:
        above, lemma = _verb_above(chunk), self.lemmas[last]
        when, marker, span = self.date(chunk, above)
        if isinstance(thing, Timex):
            when, span = _code(lie(thing, self.today)), span_of(thing.value)
            kind, sort = thing.type, _code(_DIGIT.sub("9", thing.value))
        else:
            kind, sort = thing.event_class, _sort(lemma, chunk.kind == "VG")
        adverb = None
        for child in chunk.children:
            adverb = child if child.kind == "ADV" else adverb
        cells = (
            _code(lemma),
            _code(kind),
            sort,
            _code(chunk.tense),
            _form(chunk),
            _joined(chunk.kind, chunk.role, chunk.head == last, chunk.passive),
            _code(chunk.marker),
            self.lemma(above),
            _form(above),
            _code(above.role) if above else 0,
            *self.mains.get(chunk.sentence, (0, 0)),
            self.lemma(chunk.subject),
            self.lemma(chunk.object),
            self.lemma(adverb),
            when,
            marker,
            self.near.get(chunk.sentence, 0),
            min(chunk.sentence, 3),
        )
        return cells, span


def _ranks(chunks: Sequence[Chunk]) -> list[int]:
    counts: dict[int, int] = {}
    ranks = [0] * len(chunks)
    for row, chunk in enumerate(chunks):
        if chunk.role in _MAIN_LINE and chunk.kind == "VG" or chunk.role == "complement":
            ranks[row] = counts[chunk.sentence] = counts.get(chunk.sentence, 0) + 1
    return ranks


def _chains(parse: Parse, chunks: Sequence[Chunk]) -> Indices:
    numbers: dict[Chunk | None, int] = dict(
        zip(parse.chunks, range(len(parse.chunks)), strict=True)
    )
    numbers[None] = -1
    parents = np.array([*[numbers[chunk.parent] for chunk in parse.chunks], -1])
    chains = [np.array([numbers[chunk] for chunk in chunks])]
    while len(chains) < DEPTH:
        chains.append(parents.take(chains[-1]))
    return np.array(chains).T


def _codes(texts: Sequence[str]) -> Codes:
    return np.array([*map(_code, texts), 0, 0], np.uint32)


def table(parse: Parse, document: Document) -> Table:
    """The document must have an event."""
    tokens, events = parse.tokens, len(document.events)
    things: list[Event | Timex] = [*document.events, *document.timexes]
    lasts = [max(bisect_left(tokens.starts, thing.end) - 1, 0) for thing in things]
    chunks = [parse.chunk_at[last] for last in lasts]
    reader = _Reader(parse, document, chunks[events:])
    rows, spans = zip(*map(reader.row, things, chunks, lasts), strict=True)
    last = np.array(lasts)
    first = np.minimum([bisect_right(tokens.ends, thing.start) for thing in things], last)
    words, tags = _codes(tokens.lower), _codes(parse.tags)
    around = np.array([first - 1, first - 2, last + 1, last + 2]).T
    beside = [words[last, None], tags[last, None], words[first, None], words[around], tags[around]]
    segments = [_joined(chunk.kind, chunk.role) for chunk in parse.chunks]
    return Table(
        things,
        events,
        np.hstack([np.array(rows, np.uint32), *beside]),
        first,
        last + 1,
        np.array([chunk.sentence for chunk in chunks]),
        np.array(spans, np.int64),
        np.array([chunk.kind == "VG" for chunk in chunks]),
        np.array(_ranks(chunks[:events])),
        _chains(parse, chunks),
        words,
        tags,
        np.array([*segments, 0], np.uint32),
        _codes([chunk.marker for chunk in parse.chunks]),
    )


def parse_of(document: Document) -> Parse:
    """For a document whose parse is not at hand."""
    tokens = tokenise(document.text)
    return parse_tokens(tokens, tag(tokens), document.timexes)


def table_of(document: Document) -> Table:
    return table(parse_of(document), document)
