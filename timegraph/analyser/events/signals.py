"""What the signal classifier sees of each word that could be a temporal connective."""

from __future__ import annotations

from typing import NamedTuple

from timegraph.analyser.syntax.structure import Parse

_CONNECTIVES = frozenset(("PREP", "SUB", "WH"))


class SignalSpan(NamedTuple):
    """A half-open range of tokens."""

    first: int
    stop: int
    confidence: float


def signal_examples(parse: Parse) -> tuple[list[int], list[list[str]]]:
    """The tokens of prepositions and subordinators, and the features of each."""
    lower, lemmas, chunks = parse.tokens.lower, parse.lemmas, parse.chunks
    tokens, examples = [], []
    for chunk, following in zip(chunks, chunks[1:], strict=False):
        if chunk.kind in _CONNECTIVES and following.sentence == chunk.sentence:
            words = " ".join(lower[chunk.first : chunk.stop])
            kind = following.kind + "+time" if following.times else following.kind
            shared = [words, f"{words}>{kind}", f">{lemmas[following.head]}"]
            for token in range(chunk.first, chunk.stop):
                tokens.append(token)
                examples.append([*shared, f"{token + 1 == chunk.stop} {chunk.kind}>{kind}"])
    return tokens, examples
