"""What is known of each profiled word apart from any sentence, as real-valued features."""

import numpy as np

from timegraph.analyser.learning.rrm import Floats
from timegraph.analyser.lexicon import event_share
from timegraph.analyser.profiles import PROFILES_FILE, profiles
from timegraph.analyser.vectors import word_vectors


def profile_features() -> Floats:
    with np.load(PROFILES_FILE) as arrays:
        vectors = arrays["vectors"] * np.float32(2 / 127)
    return np.pad(vectors, ((0, len(profiles().rows) - len(vectors)), (0, 0)))


def all_features() -> Floats:
    """Its profile, its static vector, and how often it names an event by WordNet."""
    words = list(profiles().rows)
    shares = np.array([[event_share(word)] for word in words], np.float32)
    return np.hstack([profile_features(), 2 * word_vectors(words), 2 * shares])
