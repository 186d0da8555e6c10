"""Trains RRM weights over feature codes, and rounds them to ship."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, hstack

from analysis.training.rrm import fit_classes
from timegraph.analyser.learning.hashed import (
    Codes,
    HashedModel,
    find_rows,
    slot_table,
)
from timegraph.analyser.learning.rrm import Floats

MAX_SLOT_BITS = 20  # a larger table is slow to load and falls out of the processor's cache


def _keys(codes: Codes, min_count: int) -> Codes:
    """The codes worth a weight, after a 0 for unknown ones. Of two in a slot, the commoner."""
    keys, counts = np.unique(codes, return_counts=True)
    common = counts >= min_count
    keys = keys[common][np.argsort(-counts[common], kind="stable")]
    bits = min(len(keys).bit_length() + 3, MAX_SLOT_BITS)
    slots, firsts = np.unique(keys >> (32 - bits), return_index=True)
    return np.append(np.uint32(0), keys[firsts[slots > 0]])


def train_hashed(
    codes: Codes,
    classes: ArrayLike,
    count: int,
    sample_weights: ArrayLike | None = None,
    *,
    regularisation: float,
    min_count: int = 2,
    min_weight: float = 0.02,
    extra: Any = None,
) -> tuple[HashedModel, Floats]:
    """The model, and the weights of any `extra` matrix. `codes` has a column an example.

    A feature is dropped if none of its weights reaches `min_weight`.
    """
    keys = _keys(codes, min_count)
    rows = np.ascontiguousarray(find_rows(keys, slot_table(keys), codes).T)
    # Column 0 is the bias, and the unknown codes that point to it are left out.
    present = np.column_stack([np.ones(len(rows), bool), rows > 0])
    columns = np.column_stack([np.zeros(len(rows), np.int32), rows])[present]
    edges = np.append(0, present.sum(axis=1).cumsum()).astype(np.int32)
    matrix = csr_array((np.ones(len(columns), np.float32), columns, edges), (len(rows), len(keys)))
    if extra is not None:
        matrix = hstack([matrix, extra], format="csr")
    weights = fit_classes(matrix, classes, count, sample_weights, regularisation, 0.01)
    bias, sparse = weights[0].copy(), weights[: len(keys)]
    sparse[0] = 0
    step = max(float(np.abs(sparse).max()) / 127, min_weight / 2)
    kept = np.abs(sparse).max(axis=1) >= min_weight
    kept[0] = True
    rounded = np.round(sparse[kept] / step).astype(np.int8)
    model = HashedModel(keys[kept], slot_table(keys[kept]), rounded, step, bias)
    return model, weights[len(keys) :]
