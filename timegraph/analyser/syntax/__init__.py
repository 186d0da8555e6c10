"""The shallow parser: a finite-state cascade from tagged tokens to chunks, phrases and clauses."""

from __future__ import annotations

from collections.abc import Sequence

from timegraph.analyser.lexicon import lemmatise
from timegraph.analyser.memo import memoised
from timegraph.analyser.syntax.chunker import chunk_sentences
from timegraph.analyser.syntax.labels import find_labels
from timegraph.analyser.syntax.repairs import repair_tags
from timegraph.analyser.syntax.sentences import build_tree
from timegraph.analyser.syntax.structure import Chunk, Parse
from timegraph.analyser.syntax.units import find_units
from timegraph.analyser.tokens import Tokens
from timegraph.vocabulary.document import Timex

__all__ = ["Chunk", "Parse", "parse"]


@memoised
def _lemma(tagged: tuple[str, str]) -> str:
    return lemmatise(*tagged)


def parse(tokens: Tokens, tags: list[str], timexes: Sequence[Timex]) -> Parse:
    """The result's tags are a copy, with the slips that the parser noticed put right."""
    labels = find_labels(tokens, tags, timexes)
    tags = repair_tags(tokens, tags, labels)
    sentences = list(chunk_sentences(tokens, tags, find_units(tokens, tags, timexes, labels)))
    chunks = [chunk for sentence in sentences for chunk in sentence]
    chunk_at: list[Chunk] = []
    for chunk in chunks:
        chunk_at += (chunk,) * (chunk.stop - chunk.first)
    lemmas = list(map(_lemma, zip(tokens.lower, tags, strict=True)))
    result = Parse(tokens, tags, lemmas, chunks, chunk_at, sentences)
    for sentence in sentences:
        build_tree(sentence, result, labels.get(sentence[0].first))
    return result
