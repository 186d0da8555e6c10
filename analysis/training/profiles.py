"""Builds the word profiles (section 4.5; Ando 2004) from Reuters, Brown, ABC and the silver text.

A word's profile counts the words that stand one and two places to each side of it. The counts are
weighted by mutual information, compressed by SVD and clustered. No label is read.
"""

from collections import Counter
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.vq import kmeans2, vq
from scipy.sparse import coo_array, hstack
from scipy.sparse.linalg import svds

from analysis.corpora.texts import brown, reuters, timeml
from analysis.corpora.treebanks import abc
from analysis.training.lexicon import CLASSES, read_senses
from timegraph.analyser.learning.rrm import Floats, pack_words
from timegraph.analyser.lexicon import event_share, lemmatise, noun_class, verb_class
from timegraph.analyser.profiles import PROFILES_FILE, TRAITS
from timegraph.analyser.tokens import tokenise
from timegraph.analyser.vectors import word_vectors

MIN_COUNT = 4  # for a word to have a vector
CONTEXT_WORDS = 1500
DIMENSIONS = 32


def read_words() -> tuple[list[str], Counter[str], Counter[str]]:
    """The running words, and how often each has and lacks a capital after a lower-case word."""
    texts = [text.text for text in chain(reuters(), brown())] + abc()
    texts += [document.text for document in timeml("tempeval3/silver.tar.xz")]
    words: list[str] = []
    inner: Counter[str] = Counter()
    for text in texts:
        tokens = tokenise(text)
        for first, stop in tokens.sentences:
            words += ["0" if word[0].isdigit() else word for word in tokens.lower[first:stop]]
            words.append("\n")
            written = tokens.words[first:stop]
            if not "".join(written).isupper():
                inner.update(written[1:])
    capitals: Counter[str] = Counter()
    for word, count in inner.items():
        capitals[word.lower()] += count * word[0].isupper()
    return words, capitals, inner


def profile_vectors(running: NDArray[np.intp], size: int) -> Floats:
    """`running` holds ranks from 1; those from `size` up are too rare to profile."""
    blocks = []
    for offset, weight in ((-1, 1), (1, 1), (-2, 0.5), (2, 0.5)):
        context = np.roll(running, -offset)
        kept = (running < size) & (context < CONTEXT_WORDS)
        pairs = coo_array((np.ones(kept.sum()), (running[kept], context[kept])), (size, size))
        pairs.sum_duplicates()
        expected = pairs.sum(1)[pairs.row] * pairs.sum(0)[pairs.col] / pairs.sum()
        # The root of each context's share keeps the grammatical ones, which are common, in view.
        share = np.sqrt(pairs.data / pairs.sum(1)[pairs.row])
        pairs.data = weight * share * np.log1p(pairs.data / expected) ** 0.5
        blocks.append(pairs)
    left, values, _ = svds(hstack(blocks).tocsr(), DIMENSIONS, rng=0)
    vectors = left[:, ::-1] * np.sqrt(values[::-1])
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    vectors[0] = 0
    return np.asarray(vectors, np.float32)


def clusters(vectors: Floats, count: int) -> NDArray[np.intp]:
    """Numbers from 1, and 0 for a word with no vector. The commoner words choose the centres."""
    present = vectors.any(axis=1)
    centres = kmeans2(vectors[present][:20_000], count, 15, minit="points", rng=0)[0]
    return np.asarray((1 + vq(vectors, centres)[0]) * present, np.intp)


def forms(word: str, adjectives: set[str]) -> int:
    """One bit for each thing that WordNet allows the word to be."""
    verb, noun = lemmatise(word, "VBD"), lemmatise(word, "NNS")
    inflected = verb != word and bool(verb_class(verb))
    allowed = (
        bool(verb_class(word)),
        inflected and word.endswith("s"),
        inflected and word.endswith("ing"),
        inflected and not word.endswith(("s", "ing")),
        bool(noun_class(word)),
        noun != word,
        word in adjectives,
    )
    return sum(1 << bit for bit, holds in enumerate(allowed) if holds)


def inflections(verb: str) -> list[str]:
    """Its regular forms: base, third person, past and -ing."""
    stem = verb[:-1] + "i" if verb[-1] == "y" and verb[-2:-1] not in "aeiou" else verb
    plural = stem + ("es" if stem.endswith(("s", "x", "z", "ch", "sh", "i", "o")) else "s")
    return [verb, plural, stem.removesuffix("e") + "ed", verb.removesuffix("e") + "ing"]


def main() -> None:
    running, capitals, lower_case = read_words()
    counts, senses = Counter(running), read_senses()
    adjectives = {word for word, keys in senses.items() if any(pos == "a" for pos, _ in keys)}
    common = ["", *(word for word, count in counts.most_common() if count >= MIN_COUNT)]
    lemmas = [word for word in senses if word.isalpha()]
    rare = chain(
        (word for word in counts if forms(word, adjectives)),
        (form for word in lemmas if verb_class(word) for form in inflections(word)),
        (word for word in lemmas if event_share(word) >= 0.5),
    )
    words = list(dict.fromkeys(chain(common, rare)))
    rows = {word: row for row, word in enumerate(common)}
    vectors = profile_vectors(np.array([rows.get(word, len(rows)) for word in running]), len(rows))
    traits = np.zeros((len(words), len(TRAITS)), np.uint16)
    for row, word in enumerate(words[1:], 1):
        seen = capitals[word] + lower_case[word] * word.islower()
        habit = 1 + round(4 * capitals[word] / seen) if seen > 1 else 0
        traits[row, :2] = forms(word, adjectives), habit
        noun, verb = (["", *CLASSES].index(kind(word)) for kind in (noun_class, verb_class))
        traits[row, 5:] = 4 * noun + round(3 * event_share(word)), verb
    traits[: len(rows), 2] = clusters(vectors, 48)
    traits[: len(rows), 3] = clusters(vectors, 400)
    traits[:, 4] = clusters(word_vectors(words), 400)
    rounded = np.round(vectors * 127).astype(np.int8)
    np.savez(PROFILES_FILE, words=pack_words(words), traits=traits, vectors=rounded)
    print(f"{len(running):,} tokens; {len(words):,} words, {len(rows):,} with vectors")


if __name__ == "__main__":
    main()
