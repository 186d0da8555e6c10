"""Word profiles (section 4.5 of the paper): how each word behaves in unannotated text."""

from __future__ import annotations

from functools import cache, cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray

from timegraph.analyser.learning.rrm import MODELS, unpack_words

PROFILES_FILE = MODELS / "profiles.npz"
# The forms that WordNet allows a word; how often it has a capital; a coarse and a fine cluster of
# its profile; a cluster of its static vector; its WordNet class as a noun and as a verb.
TRAITS = ("forms", "capital", "kind", "cluster", "meaning", "noun", "verb")
_FEW = 60


class Profiles:
    """Row 0 is for unknown words. The commonest words come first."""

    def __init__(self, words: NDArray[np.uint8], traits: NDArray[np.uint16]) -> None:
        self.traits = traits
        self._words = words
        self._listed = words.tobytes() + b"\0"
        self._searches = 0

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(unpack_words(self._words), count()))

    def row(self, word: str) -> int:
        """A question's few words are searched for, which is quicker than indexing them all."""
        if self._searches >= _FEW:
            return self.rows.get(word, 0)
        self._searches += 1
        at = self._listed.find(f"\0{word}\0".encode("utf-8", "surrogatepass"))
        return self._listed.count(0, 0, at + 1)


@cache
def profiles() -> Profiles:
    """The file's vectors are left unread: training folds them into each word's scores."""
    with np.load(PROFILES_FILE) as arrays:
        return Profiles(arrays["words"], arrays["traits"])
