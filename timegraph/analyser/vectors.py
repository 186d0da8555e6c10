"""Static word vectors: one fixed, unit-length vector for each common word."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

VECTORS_FILE = Path(__file__).parents[1] / "models" / "vectors.npz"


@cache
def _table() -> tuple[dict[str, int], NDArray[np.int8]]:
    with np.load(VECTORS_FILE) as file:
        words = file["words"].tobytes().decode().split("\n")
        return dict(zip(words, range(len(words)), strict=True)), file["vectors"]


def word_vectors(words: Iterable[str]) -> NDArray[np.float32]:
    """One row for each lower-case word. Words are listed by frequency; unknown ones give zeros."""
    rows, table = _table()
    found = table[[rows.get(word, 0) for word in words]].astype(np.float32)
    found /= np.maximum(np.sqrt(np.einsum("ij,ij->i", found, found)), 1)[:, None]
    return found


def frequency_rank(word: str) -> int:
    """1 for the commonest word of English; one past the rarest for an unknown word."""
    rows = _table()[0]
    return rows.get(word, len(rows))
