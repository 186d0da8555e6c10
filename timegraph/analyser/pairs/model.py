"""The link classifiers. Each gives a pair one of its l labels, or none: l + 1 classes."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from timegraph.analyser.learning.hashed import Codes, HashedModel, find_rows
from timegraph.analyser.learning.rrm import MODELS, Floats, probability
from timegraph.analyser.pairs import candidates, features
from timegraph.analyser.pairs.candidates import Pairs
from timegraph.analyser.pairs.table import Table

LINKS_FILE = MODELS / "links.npz"
_COMMON = ("BEFORE", "AFTER", "IS_INCLUDED", "INCLUDES", "SIMULTANEOUS")
_BLOCK = 2048  # pairs scored at once


@dataclass(frozen=True, eq=False)
class Task:
    """`labels` are rows of the relations table."""

    name: str
    labels: tuple[str, ...]
    features: features.Features
    candidates: Callable[[Table], Pairs]


EVENT_TIME = Task(
    "time", (*_COMMON, "BEGUN_BY", "ENDED_BY"), features.EVENT_TIME, candidates.event_time_pairs
)
EVENT_EVENT = Task("event", _COMMON, features.EVENT_EVENT, candidates.event_pairs)
CREATION = Task("creation", _COMMON[:4], features.EVENT_CREATION, candidates.creation_pairs)
START_ORDER = Task(
    "start", ("STARTS_BEFORE", "STARTS_AFTER"), features.EVENT_EVENT, candidates.event_pairs
)
TODAY = Task(
    "today",
    ("ENDS_BY", "HOLDS_AT", "STARTS_AFTER", "IS_INCLUDED"),
    features.EVENT_CREATION,
    candidates.creation_pairs,
)
TASKS = (EVENT_TIME, EVENT_EVENT, CREATION, START_ORDER, TODAY)
Models = Mapping[Task, HashedModel]


@cache
def shipped_models() -> Models:
    with np.load(LINKS_FILE) as arrays:
        return {task: HashedModel.from_arrays(arrays, task.name) for task in TASKS}


def scores(model: HashedModel, codes: Codes) -> Floats:
    """A row a pair, a column a label."""
    sums = np.empty((codes.shape[1], len(model.bias)), np.int16)
    for first in range(0, len(sums), _BLOCK):
        block = slice(first, first + _BLOCK)
        rows = find_rows(model.keys, model.slots, codes[:, block])
        sums[block] = model.weights.take(rows, axis=0).sum(axis=0, dtype=np.int16)
    found: Floats = sums * np.float32(model.step) + model.bias
    return found


def chances(model: HashedModel, codes: Codes) -> Floats:
    return probability(scores(model, codes))
