"""What the event classifiers see of a token: its word, its neighbours, its place in the parse."""

from __future__ import annotations

import struct
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter

import numpy as np

from timegraph.analyser.learning.hashed import Grid, Indices, code, sentence_numbers
from timegraph.analyser.memo import memoised
from timegraph.analyser.profiles import profiles
from timegraph.analyser.syntax.structure import Chunk, Parse
from timegraph.analyser.tokens import Tokens
from timegraph.vocabulary.document import Timex

_OF_WORD = ("word", "lemma", "tag", "pos", "shape", "ending", "kind", "cluster", "meaning", "sense")
_OF_CHUNK = ("chunk", "role", "marker")
# Tokens that a chunk points to. Each gives its lemma, and some their class as well.
_RELATIVES = ("head", "first", "parent", "subject", "object", "left", "right")
_CLASSED = ("head_sense", "first_tag", "parent_sense")
COLUMNS = (*_OF_WORD, *_OF_CHUNK, *_RELATIVES, *_CLASSED, "place")
_LEMMA = COLUMNS.index("lemma")
_CLASS_COLUMNS = np.array([COLUMNS.index(name.partition("_")[2]) for name in _CLASSED])

NEVER, NOMINAL, VERBAL = range(3)  # how a token may be an event
_CLOSED_TAGS = frozenset(", . : `` '' ( ) DT PDT PRP PRP$ CC MD TO POS EX WDT WP WP$ WRB".split())
_PACK_WORD = struct.Struct(f"={len(_OF_WORD) + 2}I").pack
_PACK_NAMES = struct.Struct(f"={len(_OF_CHUNK)}I").pack


@dataclass(frozen=True, slots=True)
class View:
    """A document as columns. `rows` and `groups` find each token's own scores in a word table."""

    grid: Grid
    sentences: Indices
    candidates: Indices  # the tokens that may be part of an event
    rows: Indices  # of its lemma's profile
    groups: Indices  # 0 for a noun or adjective, 1 for a verb


def token_span(tokens: Tokens, start: int, end: int) -> tuple[int, int]:
    """The tokens that a span of characters touches."""
    return bisect_right(tokens.ends, start), bisect_left(tokens.starts, end)


@memoised
def _word(token: tuple[str, str, str]) -> bytes:
    word, lemma, tag = token
    known = profiles()
    lower = lemma = "0" if tag == "CD" else lemma
    if tag != "CD":
        lower = word.lower()
    own = known.row(lower)
    row = known.row(lemma) or own
    _, _, kind, cluster, meaning, noun, verb = known.traits[row].tolist()
    if own != row:
        kind, cluster = known.traits[own, 2:4].tolist()
    group = VERBAL if tag[0] == "V" else NEVER if tag in _CLOSED_TAGS else NOMINAL
    sense = 1000 + verb if group == VERBAL else noun if tag in ("NN", "NNS") else code(tag) + noun
    names = map(code, (lower, lemma, tag, tag[:2], "A" if word[0].isupper() else "a", lemma[-3:]))
    return _PACK_WORD(*names, kind, cluster, meaning, sense % (1 << 32), row, group)


@memoised
def _names(names: tuple[str, str, str]) -> bytes:
    kind, role, marker = names
    return _PACK_NAMES(code(kind), code(kind + role), code(marker))


def _pointers(chunks: Iterable[Chunk]) -> list[int]:
    """For each chunk its head, its first token and the heads of its parent, subject and object."""
    pointers: list[int] = []
    for chunk in chunks:
        parent, subject, thing = chunk.parent, chunk.subject, chunk.object
        pointers += (
            chunk.head,
            chunk.first,
            parent.head if parent else -1,
            subject.head if subject else -1,
            thing.head if thing else -1,
        )
    return pointers


def view(parse: Parse, timexes: Sequence[Timex]) -> View:
    tokens, chunks, count = parse.tokens, parse.chunks, len(parse.tags)
    packed = bytearray().join(map(_word, zip(tokens.words, parse.lemmas, parse.tags, strict=True)))
    packed += bytes(len(packed) // count)  # an empty row for the pointer -1 to find
    words = np.frombuffer(packed, np.uint32).reshape(count + 1, -1)
    for timex in timexes:
        first, stop = token_span(tokens, timex.start, timex.end)
        words[first:stop] = _TIME_WORD
    pointers = np.fromiter(_pointers(chunks), np.intp).reshape(len(chunks), -1)
    heads, firsts = pointers[:, 0], pointers[:, 1]
    lemmas = words[:, _LEMMA]
    beside = np.zeros((len(chunks), 2), np.uint32)
    beside[1:, 0], beside[:-1, 1] = lemmas[heads[:-1]], lemmas[heads[1:]]
    names = np.frombuffer(
        b"".join(map(_names, map(attrgetter("kind", "role", "marker"), chunks))), np.uint32
    ).reshape(len(chunks), -1)
    of_chunks = (names, lemmas.take(pointers), beside, words[pointers[:, :3], _CLASS_COLUMNS])
    index = np.arange(count)
    chunk = firsts.searchsorted(index, "right") - 1
    place = np.minimum(heads.take(chunk) - index, 2) + 5
    sentences = sentence_numbers(tokens.sentences)
    grid = Grid(len(COLUMNS), sentences)
    grid.fill(0, words[:-1, :-2])
    grid.fill(len(_OF_WORD), np.concatenate(of_chunks, axis=1).take(chunk, axis=0))
    grid.fill(len(COLUMNS) - 1, np.maximum(place, 4)[:, None])
    rows, groups = words[:-1, -2:].T.astype(np.intp)
    return View(grid, sentences, groups.nonzero()[0], rows, groups - NOMINAL)


# Every word of a time expression looks the same, and none can be an event.
_TIME_WORD = np.array([code("<time>")] * len(_OF_WORD) + [0, NEVER], np.uint32)
