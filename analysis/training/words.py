"""What is known of each profiled word apart from any sentence, as a row of real-valued features."""

from collections import Counter
from functools import cache
from typing import Any

import numpy as np
from scipy.sparse import coo_array, csr_array, hstack

from analysis.training.lexicon import Key, read_senses, read_synsets
from timegraph.analyser.lexicon import event_share
from timegraph.analyser.profiles import PROFILES_FILE, profiles
from timegraph.analyser.vectors import word_vectors

MIN_WORDS_UNDER = 8  # a WordNet concept that covers fewer words teaches little


def profile_features() -> Any:
    with np.load(PROFILES_FILE) as arrays:
        vectors = arrays["vectors"] / np.float32(127)
    return csr_array(np.pad(vectors, ((0, len(profiles().rows) - len(vectors)), (0, 0))))


def concept_features(pos: str) -> Any:
    """For each WordNet concept, the share of a word's uses that fall under it."""
    synsets, senses = read_synsets(), read_senses()

    @cache
    def concepts(key: Key) -> frozenset[Key]:
        return frozenset({key, (pos, synsets[key].word_class)}).union(
            *(
                concepts(up)
                for symbol, up, *_ in synsets[key].pointers
                if symbol == "@" and pos == "n"
            )
        ) | {up for symbol, up, *_ in synsets[key].pointers if symbol == "@"}

    cells = [
        (row, concept, share)
        for word, row in profiles().rows.items()
        for key, share in senses.get(word, {}).items()
        if key[0] == pos and share > 0.05
        for concept in concepts(key)
    ]
    counts = Counter(concept for _, concept, _ in cells)
    common = sorted(concept for concept, count in counts.items() if count >= MIN_WORDS_UNDER)
    numbers = {concept: number for number, concept in enumerate(common)}
    kept = [(row, numbers[concept], share) for row, concept, share in cells if concept in numbers]
    rows, columns, shares = zip(*kept, strict=True)
    return coo_array((shares, (rows, columns)), (len(profiles().rows), len(common)))


@cache
def all_features() -> tuple[Any, Any]:
    """For a word that is not a verb, and for one that is: profile, static vector and senses."""
    words = list(profiles().rows)
    shares = csr_array([[event_share(word)] for word in words])
    shared = [profile_features() * 2, csr_array(word_vectors(words)) * 3, shares]
    noun, verb = (hstack([*shared, concept_features(pos)], "csr", np.float32) for pos in "nv")
    return noun, verb
