"""Features as integers, so that a few array operations score every token of a document.

A *column* gives one number for each token, such as a code of its word or its tag. A *template*
joins columns at offsets from a token: `tag-1 word` is the tag before it with its own word.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from timegraph.analyser.learning.rrm import Floats

Codes = NDArray[np.uint32]
Indices = NDArray[np.intp]
Arrays = Mapping[str, NDArray[Any]]
REACH = 3  # the longest offset, and so the empty places between sentences
_BLOCK = 1024  # tokens scored at once: few enough to stay in the processor's cache


def code(text: str) -> int:
    """A number for a string that is the same in every process."""
    return crc32(text.encode("utf-8", "replace"))


def sentence_numbers(sentences: Sequence[tuple[int, int]]) -> Indices:
    return np.arange(len(sentences)).repeat([stop - first for first, stop in sentences])


class Grid:
    """Columns laid side by side, with empty places around each sentence."""

    def __init__(self, columns: int, sentence: Indices) -> None:
        self.places = np.arange(len(sentence)) + (sentence + 1) * REACH
        self.cells: Codes = np.zeros((int(self.places[-1]) + REACH + 1, columns), np.uint32)

    def fill(self, first_column: int, values: NDArray[Any]) -> None:
        """Write a row of values for each token."""
        self.cells[self.places, first_column : first_column + values.shape[1]] = values


class Templates:
    """Templates over named columns, written one after another with commas or new lines between."""

    def __init__(self, columns: Sequence[str], templates: str) -> None:
        self.names = [name.strip() for name in re.split("[,\n]", templates) if name.strip()]
        parts = [re.findall(r"([a-z_0-9]+)([+-]\d)?", name) for name in self.names]
        shape = (max(map(len, parts)), len(parts))
        cells, self._factors = np.zeros(shape, np.intp), np.zeros((*shape, 1), np.uint32)
        for number, (name, template) in enumerate(zip(self.names, parts, strict=True)):
            for part, (column, offset) in enumerate(template):
                cells[part, number] = int(offset or 0) * len(columns) + columns.index(column)
                self._factors[part, number] = code(f"{name} {part}") ** 2 % 0xFFFFFFFB | 1
        distinct = sorted(set(cells.ravel().tolist()))
        self._cells = np.array(distinct)[:, None]
        self._parts = np.searchsorted(distinct, cells)
        self._salts = np.array([[code(name)] for name in self.names], np.uint32)

    def codes(self, grid: Grid, tokens: Indices) -> Codes:
        """A row a template, a column a token."""
        window = grid.cells.take(self._cells + grid.places.take(tokens) * grid.cells.shape[1])
        terms = window.take(self._parts, axis=0, mode="clip")
        terms *= self._factors
        codes: Codes = np.add.reduce(terms, axis=0, dtype=np.uint32)
        codes += self._salts
        return codes


def slot_table(keys: Codes) -> NDArray[np.int32]:
    """The row of each sorted key, under as few of its top bits as tell the keys apart."""
    shift = int((keys[1:] ^ keys[:-1]).min(initial=1 << 31)).bit_length() - 1
    slots = np.zeros(1 << (32 - shift), np.int32)
    slots[keys >> shift] = np.arange(len(keys), dtype=np.int32)
    return slots


def find_rows(keys: Codes, slots: NDArray[np.int32], codes: Codes) -> NDArray[np.int32]:
    """Where each code stands among the keys. Row 0 stands for all unknown codes."""
    rows = slots.take(codes >> (33 - len(slots).bit_length()), mode="clip")
    rows *= keys.take(rows, mode="clip") == codes
    return rows


@dataclass(frozen=True, eq=False)
class HashedModel:
    """RRM weights by feature code, rounded to whole multiples of `step`."""

    keys: Codes
    slots: NDArray[np.int32]
    weights: NDArray[np.int8]
    step: float
    bias: Floats

    @cached_property
    def _aligned(self) -> NDArray[np.int8]:
        """NumPy fetches rows of 4 or 8 bytes several times faster than rows of 3 or 7."""
        spare = -self.weights.shape[1] % 4
        return np.pad(self.weights, ((0, 0), (0, spare))) if spare else self.weights

    def scores(self, templates: Templates, grid: Grid, tokens: Indices) -> Floats:
        """A row a token, a column a class."""
        weights = self._aligned
        sums = np.empty((len(tokens), weights.shape[1]), np.int16)
        for first in range(0, len(tokens), _BLOCK):
            block = slice(first, first + _BLOCK)
            rows = find_rows(self.keys, self.slots, templates.codes(grid, tokens[block]))
            np.add.reduce(weights.take(rows, axis=0, mode="clip"), 0, np.int16, out=sums[block])
        scores: Floats = sums[:, : len(self.bias)] * np.float32(self.step)
        scores += self.bias
        return scores

    def to_arrays(self, prefix: str) -> Arrays:
        """Only the weights that are not zero, which are few."""
        rows, classes = self.weights.nonzero()
        return {
            f"{prefix}_keys": self.keys,
            f"{prefix}_counts": np.count_nonzero(self.weights, axis=1).astype(np.uint8),
            f"{prefix}_weights": np.stack([classes.astype(np.int8), self.weights[rows, classes]]),
            f"{prefix}_scale": np.append(self.bias, self.step).astype(np.float32),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str) -> HashedModel:
        keys, scale = arrays[f"{prefix}_keys"], arrays[f"{prefix}_scale"]
        classes, values = arrays[f"{prefix}_weights"]
        width = len(scale) - 1
        weights = np.zeros(len(keys) * width, np.int8)
        cells = np.arange(0, len(weights), width, dtype=np.int32).repeat(arrays[f"{prefix}_counts"])
        cells += classes
        weights[cells] = values
        return cls(keys, slot_table(keys), weights.reshape(-1, width), float(scale[-1]), scale[:-1])
