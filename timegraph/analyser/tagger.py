"""Penn Treebank tags for a whole document at once.

A first classifier tags every token from the words around it. A second looks again at the doubtful
ones, now knowing the tags around them and the verbs of their sentence.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from operator import eq

import numpy as np
from numpy.typing import NDArray

from timegraph.analyser.learning.hashed import (
    Grid,
    HashedModel,
    Indices,
    Templates,
    code,
    sentence_numbers,
)
from timegraph.analyser.learning.rrm import MODELS, Floats, unpack_words
from timegraph.analyser.memo import memoised
from timegraph.analyser.profiles import TRAITS, profiles
from timegraph.analyser.tokens import Tokens

TAGGER_FILE = MODELS / "tagger.npz"
TAGS = """
    VBD VBZ VBP MD VB VBN VBG TO , : . WDT WP WRB CC IN DT NN NNS NNP NNPS PRP PRP$ JJ JJR JJS RB
    RBR RBS RP CD POS PDT EX WP$ UH FW SYM HYPH $ ( ) `` ''
""".split()
_TAG_NAMES = np.array(TAGS, object)
# The order of the tags puts each of these groups below a number.
_FINITE, _VERBAL, _CLAUSAL = (TAGS.index(tag) for tag in ("VB", "TO", "CC"))
SURE = 1.5  # a lead this large over the runner-up needs no second look

_OF_WORD = ("word", "usual", "end1", "end2", "end3", "end4", "start", "plain", "shape", *TRAITS[:4])
_OF_PLACE = ("space", "opener", "closer")
_OF_GUESS = ("tag", "rival", "lead", "verb", "verb_tag", "stop", "stop_tag", "next_stop", "finite")
COLUMNS = (*_OF_WORD, *_OF_PLACE, *_OF_GUESS)
_PLAIN, _SHAPE = COLUMNS.index("plain"), COLUMNS.index("shape")
_PACK = struct.Struct(f"={len(_OF_WORD)}I").pack

FIRST_PASS = Templates(
    COLUMNS,
    """
    word, word-1, word+1, word-2, word+2, word-1 word, word word+1, word space
    usual shape, usual-1, usual+1, usual-2 usual-1, usual+1 usual+2, usual-1 usual, usual usual+1
    end2 shape, end3, end4, start shape, forms end1 shape, cluster, kind forms, cluster-1, cluster+1
    shape-1 shape shape+1, shape capital space, word-1 forms, forms word+1
    """,
)
SECOND_PASS = Templates(
    COLUMNS,
    """
    tag rival lead, word, word tag, usual tag, cluster rival, end3 tag, forms capital shape
    tag-1 word, word tag+1, tag-1 tag tag+1, tag-2 tag-1 tag, tag tag+1 tag+2, tag-3 tag-2 tag-1
    tag-1 usual, usual tag+1, tag-1 rival tag+1, word-1 tag, tag word+1, word-2 tag-1 tag
    tag word+1 tag+2, tag tag+1 word+2, word-1 word, word word+1, tag+1 rival+1 tag
    verb tag, verb_tag tag-1 tag, stop tag, stop tag-1 tag, stop_tag next_stop tag, stop next_stop
    stop_tag tag-1 usual, finite tag rival, finite tag-1 tag, finite stop_tag tag, finite tag tag+1
    opener tag, opener closer tag, closer finite tag, closer verb next_stop, stop word, verb word
    cluster-1 tag, cluster+1 tag, shape-1 shape tag, space tag, tag-1 rival-1 tag
    """,
)


def _shape(word: str) -> str:
    if word.isalpha():
        return "a" if word.islower() else "A" if word.isupper() else "Aa"
    return re.sub(r"(\D)\1+", r"\1", re.sub(r"[^\W\d]", "a", re.sub(r"\d", "0", word[:8])))


def word_coder(usual_tags: dict[str, int]) -> Callable[[str], bytes]:
    """A function from a word to its columns, packed so that a document's are one join."""
    known = profiles()

    @memoised
    def columns(word: str) -> bytes:
        shape = _shape(word)
        lower = shape if word[0].isdigit() and word[-1].isdigit() else word.lower()
        if not lower.isascii():
            lower = lower.translate(_QUOTES)
        usual = usual_tags.get(lower, 0)
        traits = known.traits[known.row(lower), :4].tolist()
        ends = (lower[-1:], lower[-2:], lower[-3:], lower[-4:], lower[:2])
        plain = "letters" if word.isalpha() else shape
        usual = usual or 1 + traits[0]
        return _PACK(code(lower), usual, *map(code, (*ends, plain, shape)), *traits)

    return columns


_QUOTES = str.maketrans({"’": "'", "‘": "'", "“": "``", "”": "''", "–": "-", "—": "--"})
_LOWER, _CAPITAL = code("a"), code("Aa")


def word_grid(tokens: Tokens, columns: Callable[[str], bytes], sentence: Indices) -> Grid:
    values = np.frombuffer(bytearray().join(map(columns, tokens.words)), np.uint32)
    values = values.reshape(len(tokens), -1)
    firsts, stops = np.array(tokens.sentences).T
    # Capitals say nothing in a sentence that has none, or little else, as a headline may.
    lower = np.add.reduceat(values[:, _SHAPE] == _LOWER, firsts, dtype=np.intp)
    letters = np.add.reduceat(values[:, _PLAIN] == code("letters"), firsts, dtype=np.intp)
    caseless = (lower == letters) | (lower * 4 < letters)
    np.copyto(values[:, _SHAPE], values[:, _PLAIN], where=caseless.take(sentence))
    place = np.zeros((len(tokens), len(_OF_PLACE)), np.uint32)
    joined = np.frombuffer(bytes(map(eq, tokens.starts[1:], tokens.ends)), np.bool_)
    place[1:, 0] = joined
    place[:-1, 0] += joined * np.uint32(2)
    place[firsts, 0] += 4
    place[:, 1] = values[firsts, 0].take(sentence)
    last = values[stops - 1, 0]
    place[:, 2] = ((last == code("?")) + 2 * (last == code("."))).take(sentence)
    grid = Grid(len(COLUMNS), sentence)
    grid.fill(0, values)
    grid.fill(len(_OF_WORD), place)
    return grid


def add_guesses(grid: Grid, scores: Floats, sentence: Indices) -> tuple[Indices, Indices]:
    """Write what the first pass found into the grid. Returns its tags and the doubtful tokens."""
    index = np.arange(len(scores))
    tags = scores.argmax(axis=1)
    best = scores[index, tags]
    scores[index, tags] = -np.inf
    rivals = scores.argmax(axis=1)
    lead = best - scores[index, rivals]
    doubtful = (lead < SURE).nonzero()[0]
    words = grid.cells[:, 0].take(grid.places)
    values = np.zeros((len(scores), len(_OF_GUESS)), np.uint32)
    values[:, 0] = tags + 1
    values[:, 1] = (rivals + 1) * (lead < SURE)
    values[:, 2] = np.minimum(lead, SURE) * 4
    home = sentence.take(doubtful)

    def nearest(marked: NDArray[np.bool_], side: int) -> tuple[Indices, NDArray[np.bool_]]:
        """The marked token next before (-1) or after (0) each doubtful one, if in its sentence."""
        places = marked.nonzero()[0]
        if not len(places):
            return doubtful, home < 0
        found = places.take(places.searchsorted(doubtful + 1 + side) + side, mode="clip")
        beside = found < doubtful if side else found > doubtful
        return found, beside & (sentence.take(found) == home)

    finite, clausal = tags < _FINITE, tags < _CLAUSAL
    verb, has_verb = nearest(tags < _VERBAL, -1)
    stop, has_stop = nearest(clausal, -1)
    following, has_next = nearest(clausal, 0)
    guesses = values[:, 0]
    values[doubtful, 3:] = np.array(
        [
            words.take(verb) * has_verb,
            guesses.take(verb) * has_verb,
            words.take(stop) * has_stop,
            guesses.take(stop) * has_stop,
            guesses.take(following) * has_next,
            nearest(finite, -1)[1] + 2 * nearest(finite, 0)[1],
        ]
    ).T
    grid.fill(len(COLUMNS) - len(_OF_GUESS), values)
    return tags, doubtful


@dataclass(frozen=True)
class Tagger:
    columns: Callable[[str], bytes]
    first: HashedModel
    second: HashedModel

    def tag(self, tokens: Tokens) -> list[str]:
        if not tokens.words:
            return []
        sentence = sentence_numbers(tokens.sentences)
        grid = word_grid(tokens, self.columns, sentence)
        scores = self.first.scores(FIRST_PASS, grid, np.arange(len(tokens)))
        tags, doubtful = add_guesses(grid, scores, sentence)
        tags[doubtful] = self.second.scores(SECOND_PASS, grid, doubtful).argmax(axis=1)
        names: list[str] = _TAG_NAMES.take(tags).tolist()
        return names


@cache
def _tagger() -> Tagger:
    with np.load(TAGGER_FILE) as arrays:
        usual = dict(zip(unpack_words(arrays["words"]), arrays["usual"].tolist(), strict=True))
        passes = (HashedModel.from_arrays(arrays, name) for name in ("first", "second"))
        return Tagger(word_coder(usual), *passes)


def tag(tokens: Tokens) -> list[str]:
    """One tag a token. A hyphen within a word is HYPH, and "to" is always TO.

    >>> from timegraph.analyser.tokens import tokenise
    >>> tag(tokenise("When did the strike end?"))
    ['WRB', 'VBD', 'DT', 'NN', 'VB', '.']
    """
    return _tagger().tag(tokens)
