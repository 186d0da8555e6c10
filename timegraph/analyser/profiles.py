"""Word profiles (section 4.5 of the paper): how each word behaves in unannotated text."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from timegraph.analyser.learning.rrm import MODELS, unpack_words

PROFILES_FILE = MODELS / "profiles.npz"
# The forms that WordNet allows it, how often it has a capital, and two clusters of its profile.
TRAITS = ("forms", "capital", "kind", "cluster")


@dataclass(frozen=True, eq=False)
class Profiles:
    """Row 0 is for unknown words. The commonest words come first, and only they have vectors."""

    rows: dict[str, int]
    traits: NDArray[np.uint16]
    vectors: NDArray[np.int8]


@cache
def profiles() -> Profiles:
    with np.load(PROFILES_FILE) as arrays:
        words = unpack_words(arrays["words"])
        rows = dict(zip(words, range(len(words)), strict=True))
        return Profiles(rows, arrays["traits"], arrays["vectors"])
