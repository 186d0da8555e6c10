"""Runs the classifiers over a document's candidate pairs."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from timegraph.analyser.learning.rrm import Floats
from timegraph.analyser.pairs.candidates import Pairs
from timegraph.analyser.pairs.model import (
    CREATION,
    EVENT_EVENT,
    EVENT_TIME,
    START_ORDER,
    Models,
    Task,
    chances,
)
from timegraph.analyser.pairs.table import Table
from timegraph.vocabulary.document import Document


class Judged(NamedTuple):
    """The chance of each of a task's labels, a row a pair. `targets` names the rows in `y`."""

    task: Task
    pairs: Pairs
    chances: Floats
    targets: list[str]


def judge(
    table: Table, document: Document, models: Models, with_creation: bool = True
) -> Iterator[Judged]:
    ids = [thing.id for thing in table.things]
    created = document.creation_time if with_creation else None
    for task in (EVENT_TIME, EVENT_EVENT, CREATION):
        pairs = task.candidates(table)
        targets = ids if task is not CREATION else [created.id] * len(ids) if created else []
        if not (len(pairs.x) and targets):
            continue
        codes = task.features.codes(table, pairs)
        yield Judged(task, pairs, chances(models[task], codes), targets)
        if task is EVENT_EVENT:
            # Start order was annotated for verbs only, and is worth stating for the main line.
            told = table.is_verb[: table.events] & (table.ranks > 0)
            verbs = told[pairs.x] & told[pairs.y]
            pairs = Pairs(pairs.x[verbs], pairs.y[verbs])
            yield Judged(START_ORDER, pairs, chances(models[START_ORDER], codes[:, verbs]), ids)
