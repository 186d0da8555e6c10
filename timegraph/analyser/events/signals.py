"""What the signal classifier sees of each word that could be a temporal connective."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from timegraph.analyser.memo import memoised
from timegraph.analyser.syntax.structure import Chunk, Parse
from timegraph.analyser.syntax.words import ORDERING

_CONNECTIVES = frozenset(("PREP", "SUB", "WH"))


class SignalSpan(NamedTuple):
    """A half-open range of tokens."""

    first: int
    stop: int
    confidence: float


def connectives(parse: Parse) -> Iterator[tuple[Chunk, Chunk, str]]:
    """Each preposition or subordinator, with the chunk after it and its own words."""
    lower = parse.tokens.lower
    for chunk, following in pairwise(parse.chunks):
        if chunk.kind in _CONNECTIVES and following.sentence == chunk.sentence:
            yield chunk, following, " ".join(lower[chunk.first : chunk.stop])


@memoised
def _features(facts: tuple[str, str, str, str]) -> tuple[str, ...]:
    place, words, kind, name = facts
    return f"{place} {words}", f"{place} {words} {kind}", f"{place}{name} {kind}", place + name


def signal_examples(parse: Parse) -> tuple[list[int], list[tuple[str, ...]]]:
    """The tokens of the connectives, and the features of each."""
    tokens, examples = [], []
    for chunk, following, words in connectives(parse):
        kind = "dated" if following.times and following.kind != "TIME" else following.kind
        name = "orders" if words in ORDERING else chunk.kind
        for token in range(chunk.first, chunk.stop):
            place = "E" if token + 1 == chunk.stop else "I"
            tokens.append(token)
            examples.append(_features((place, words, kind, name)))
    return tokens, examples
