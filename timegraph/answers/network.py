"""An RRM model with a small hidden layer beside it, for the features that only count together."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from timegraph.analyser.learning.rrm import Floats, pack_words, unpack_words


@dataclass(frozen=True, eq=False)
class Network:
    first: Floats
    bias: Floats
    second: Floats

    def scores(self, rows: Floats) -> Floats:
        scores: Floats = np.maximum(rows @ self.first + self.bias, 0) @ self.second
        return scores


@dataclass(frozen=True, eq=False)
class Model:
    features: list[str]
    linear: Floats  # a row a feature
    network: Network

    def save(self, path: Path) -> None:
        arrays = {"linear": self.linear, **vars(self.network)}
        np.savez(path, features=pack_words(self.features), **arrays)

    @staticmethod
    def load(path: Path) -> Model:
        with np.load(path) as file:
            network = Network(file["first"], file["bias"], file["second"])
            return Model(unpack_words(file["features"]), file["linear"], network)
