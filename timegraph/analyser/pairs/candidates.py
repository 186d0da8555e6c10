"""The pairs that are worth asking about. Each thing is in a bounded number of them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from timegraph.analyser.learning.hashed import Indices
from timegraph.analyser.pairs.table import Table

_NEIGHBOURS = 3  # every event is paired with this many after it in its sentence
_REACH = 10  # events; the farthest that two verbs of the main line may be apart
_LEADING = 2  # the verbs of a sentence that are paired with those of the next


class Pairs(NamedTuple):
    """Rows of a table. `x` is an event; with the creation time, `y` is the same as `x`."""

    x: Indices
    y: Indices


def gaps(table: Table, pairs: Pairs) -> Indices:
    """How many tokens stand between the two."""
    x, y = pairs
    ahead: Indices = table.firsts[y] - table.stops[x]
    return ahead.clip(min=table.firsts[x] - table.stops[y])


def event_time_pairs(table: Table, distance: int = 24) -> Pairs:
    """In one sentence, with at most `distance` tokens between them."""
    times = np.arange(table.events, len(table.things))
    order = table.firsts[: table.events].argsort(kind="stable")
    sentences = table.sentences[order]
    low = sentences.searchsorted(table.sentences[times])
    counts = sentences.searchsorted(table.sentences[times], "right") - low
    x = order[np.arange(counts.sum()) + (low - counts.cumsum() + counts).repeat(counts)]
    y = times.repeat(counts)
    near = gaps(table, Pairs(x, y)) <= distance
    return Pairs(x[near], y[near])


def event_pairs(table: Table) -> Pairs:
    """Neighbours, a sentence's main line, and the leading verbs of consecutive sentences."""
    steps = np.arange(1, _REACH + 1)
    x = np.arange(table.events)[:, None]
    y = np.minimum(x + steps, table.events - 1)
    apart = table.sentences[y] - table.sentences[x]
    leading = (table.ranks > 0) & (table.ranks <= _LEADING)
    both = leading[x] & leading[y]
    wanted = (apart == 0) & ((steps <= _NEIGHBOURS) | both) | (apart == 1) & both
    wanted &= (x + steps < table.events) & (table.firsts[x] != table.firsts[y])
    return Pairs(wanted.nonzero()[0], y[wanted])


def creation_pairs(table: Table) -> Pairs:
    events = np.arange(table.events)
    return Pairs(events, events)
