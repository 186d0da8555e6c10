"""Word profiles (section 4.5 of the paper): how each word behaves in unannotated text."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from timegraph.analyser.learning.rrm import MODELS, unpack_words

PROFILES_FILE = MODELS / "profiles.npz"
# The forms that WordNet allows a word; how often it has a capital; a coarse and a fine cluster of
# its profile; a cluster of its static vector; its WordNet class as a noun and as a verb.
TRAITS = ("forms", "capital", "kind", "cluster", "meaning", "noun", "verb")


@dataclass(frozen=True, eq=False)
class Profiles:
    """Row 0 is for unknown words."""

    rows: dict[str, int]
    traits: NDArray[np.uint16]


@cache
def profiles() -> Profiles:
    """The file's vectors are left unread: training folds them into each word's scores."""
    with np.load(PROFILES_FILE) as arrays:
        words = unpack_words(arrays["words"])
        rows = dict(zip(words, range(len(words)), strict=True))
        return Profiles(rows, arrays["traits"])
