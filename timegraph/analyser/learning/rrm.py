"""Robust Risk Minimisation (Zhang, Damerau and Johnson 2002): one linear score a class.

Under its loss, a score cut to [-1, 1] estimates 2P - 1, so confidences need no second model.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, repeat
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
# An example: the names of the features that hold, or each feature's name with its value.
Features = Sequence[str] | Mapping[str, float]
MODELS = Path(__file__).parents[2] / "models"
BIAS = ""  # the feature that every example has
_FLOOR = 0.005  # no class is ever impossible


def probability(scores: Floats) -> Floats:
    """The chance of each class against all the others.

    >>> probability(np.float32([-3, 0, 0.5])).astype(float).round(3).tolist()
    [0.005, 0.5, 0.75]
    """
    return np.minimum(np.maximum(scores * 0.5 + 0.5, _FLOOR), 1 - _FLOOR)


def distribution(scores: Floats) -> Floats:
    """Probabilities that sum to one along each row, in the order of the scores."""
    # The small slope keeps that order among the scores that are cut.
    chances = probability(scores) + np.tanh(scores * 0.25) * (_FLOOR / 2)
    shares: Floats = chances / chances.sum(axis=-1, keepdims=True)
    return shares


def pack_words(words: Iterable[str]) -> NDArray[np.uint8]:
    """Strings as one array, which loads much faster than an array of strings."""
    return np.frombuffer("\0".join(words).encode(), np.uint8)


def unpack_words(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\0")


def encode(
    examples: Sequence[Features], rows: Mapping[str, int]
) -> tuple[Floats, NDArray[np.intp], list[int]]:
    """Values, feature numbers and where each example starts, as in a compressed sparse matrix.

    An unknown feature gets the number after the last.
    """
    names = chain.from_iterable((BIAS, *example) for example in examples)
    edges = [0, *accumulate(len(example) + 1 for example in examples)]
    numbers = np.fromiter(map(rows.get, names, repeat(len(rows))), np.intp, edges[-1])
    values = np.ones(edges[-1], np.float32)
    for example, start, stop in zip(examples, edges, edges[1:], strict=False):
        if not isinstance(example, list) and isinstance(example, Mapping):
            values[start + 1 : stop] = list(example.values())
    return values, numbers, edges


@dataclass(frozen=True, eq=False)
class Classifier:
    """A model over named features. Give it all of a document's examples in one call."""

    labels: list[str]
    features: list[str]
    weights: Floats  # a row a feature, a column a label

    @cached_property
    def _rows(self) -> dict[str, int]:
        return dict(zip(self.features, range(len(self.features)), strict=True))

    @cached_property
    def _padded(self) -> Floats:
        return np.vstack([self.weights, np.zeros_like(self.weights[:1])])

    def scores(self, examples: Sequence[Features]) -> Floats:
        """A row an example, a column a label."""
        values, numbers, edges = encode(examples, self._rows)
        terms = self._padded.take(numbers, axis=0) * values[:, None]
        return np.add.reduceat(terms, edges[:-1]) if examples else terms

    def probabilities(self, examples: Sequence[Features]) -> Floats:
        return distribution(self.scores(examples))

    def predict(self, examples: Sequence[Features]) -> list[tuple[str, float]]:
        """The best label of each example, and the chance that it is right."""
        chances = self.probabilities(examples)
        labels = [self.labels[best] for best in chances.argmax(axis=1).tolist()]
        return list(zip(labels, chances.max(axis=1).tolist(), strict=True))

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            labels=pack_words(self.labels),
            features=pack_words(self.features),
            weights=self.weights.astype(np.float16),
        )

    @classmethod
    def load(cls, path: Path) -> Classifier:
        with np.load(path) as arrays:
            labels, features = unpack_words(arrays["labels"]), unpack_words(arrays["features"])
            return cls(labels, features, arrays["weights"].astype(np.float32))
