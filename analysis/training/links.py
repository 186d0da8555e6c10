"""Trains the link classifiers. No TimeBank-Dense test document takes part."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from analysis.corpora.orderings import DENSE_TEST, Labelled, matres
from analysis.corpora.texts import timeml
from analysis.evaluation.awareness import PointGraph, names, triples
from analysis.training.hashed import train_hashed
from analysis.training.today import today_examples
from timegraph.analyser.learning.hashed import Codes, HashedModel, Indices
from timegraph.analyser.pairs.candidates import Pairs
from timegraph.analyser.pairs.model import (
    CREATION,
    LINKS_FILE,
    START_ORDER,
    TASKS,
    TODAY,
    Models,
    Task,
)
from timegraph.analyser.pairs.table import Table, table_of
from timegraph.vocabulary.document import Document

SILVER_WEIGHT = 0.01  # machine labels are plentiful, and link in a style of their own
REGULARISATION = {"time": 40, "event": 100, "creation": 40, "start": 80, "today": 60}
MIN_WEIGHT = 0.004


@dataclass(frozen=True)
class Annotated:
    document: Document
    table: Table
    weight: float = 1.0


@dataclass(frozen=True)
class Examples:
    """A document's pairs. A class is a place among the task's labels, or one past them."""

    codes: Codes
    classes: Indices
    weight: float


def annotated(documents: Iterable[Document], weight: float = 1.0) -> list[Annotated]:
    return [Annotated(one, table_of(one), weight) for one in documents if one.events]


def gold_documents() -> list[Document]:
    documents = timeml("tempeval3/timebank") + timeml("tempeval3/aquaint")
    return [document for document in documents if document.id not in DENSE_TEST]


def link_examples(task: Task, corpus: Iterable[Annotated]) -> Iterator[Examples]:
    """A pair has the label that the annotators' links state or entail."""
    for one in corpus:
        pairs, named = task.candidates(one.table), names(one.document)
        if not len(pairs.x):
            continue
        graph = PointGraph(triples(one.document, named))
        ids = [named[thing.id] for thing in one.table.things]
        classes = [
            _class(graph, ids[x], task.labels, "creation" if task is CREATION else ids[y])
            for x, y in zip(pairs.x.tolist(), pairs.y.tolist(), strict=True)
        ]
        yield Examples(task.features.codes(one.table, pairs), np.array(classes), one.weight)


def _class(graph: PointGraph, x: str, labels: Sequence[str], y: str) -> int:
    found = (number for number, label in enumerate(labels) if graph.verifies((x, label, y)))
    return next(found, len(labels))


def labelled_pairs(table: Table, rows: Iterable[Labelled]) -> tuple[Pairs, list[str]]:
    """The rows whose two ids are in the table."""
    numbers = {thing.id: number for number, thing in enumerate(table.things)}
    known = [(x, label, y) for x, label, y in rows if x in numbers and y in numbers]
    ends = np.array([(numbers[x], numbers[y]) for x, _, y in known], np.intp).reshape(-1, 2)
    return Pairs(*ends.T), [label for _, label, _ in known]


def start_examples(corpus: Iterable[Annotated]) -> Iterator[Examples]:
    rows = matres("timebank", "aquaint")
    for one in corpus:
        pairs, labels = labelled_pairs(one.table, rows.get(one.document.id or "", []))
        if labels:
            classes = np.array([{"BEFORE": 0, "AFTER": 1}.get(label, 2) for label in labels])
            yield Examples(START_ORDER.features.codes(one.table, pairs), classes, one.weight)


def fit(examples: Sequence[Examples], labels: int, regularisation: float) -> HashedModel:
    """Each label against the rest. A pair that has none needs no score for that."""
    model, _ = train_hashed(
        np.hstack([one.codes for one in examples]),
        np.concatenate([one.classes for one in examples]),
        labels + 1,
        np.concatenate([np.full(len(one.classes), one.weight) for one in examples]),
        regularisation=regularisation,
        min_weight=MIN_WEIGHT,
    )
    return replace(model, weights=model.weights[:, :labels].copy(), bias=model.bias[:labels])


def examples_for(task: Task, corpus: Iterable[Annotated]) -> Iterator[Examples]:
    if task is TODAY:
        gold = (one.document for one in corpus if one.weight == 1)
        return (Examples(*parts) for parts in today_examples(gold))
    return start_examples(corpus) if task is START_ORDER else link_examples(task, corpus)


def train_models(gold: Sequence[Annotated], silver: Sequence[Annotated]) -> Models:
    corpus = [*gold, *silver]
    return {
        task: fit(list(examples_for(task, corpus)), len(task.labels), REGULARISATION[task.name])
        for task in TASKS
    }


def silver_corpus() -> list[Annotated]:
    return annotated(timeml("tempeval3/silver.tar.xz"), SILVER_WEIGHT)


def main() -> None:
    models = train_models(annotated(gold_documents()), silver_corpus())
    parts = [model.to_arrays(task.name) for task, model in models.items()]
    arrays = {name: array for part in parts for name, array in part.items()}
    np.savez(LINKS_FILE, allow_pickle=False, **arrays)


if __name__ == "__main__":
    main()
