"""The link classifiers on gold events: the paper's Figure 2, MATRES, and their calibration."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

import numpy as np

from analysis.corpora.orderings import Labelled
from analysis.corpora.texts import timeml
from analysis.evaluation.awareness import names
from analysis.evaluation.entities import Score
from analysis.evaluation.events import FOLDS
from analysis.training.links import (
    Annotated,
    Examples,
    annotated,
    examples_for,
    fit,
    gold_documents,
    labelled_pairs,
    silver_corpus,
    train_models,
)
from timegraph.analyser.learning.hashed import HashedModel, Indices
from timegraph.analyser.pairs import features
from timegraph.analyser.pairs.candidates import Pairs, event_time_pairs, gaps
from timegraph.analyser.pairs.features import ATTRIBUTES, PARTITIONS, SEGMENTS, Features
from timegraph.analyser.pairs.model import START_ORDER, Models, chances, scores
from timegraph.vocabulary.relations import RELATIONS, TLINK_TYPES

Item = TypeVar("Item")
Result = tuple[Indices, Indices, Indices]  # classes of pairs: gold, ours typed, ours untyped
NONE = len(TLINK_TYPES)
_REGULARISATION = 80
_LINKED, _TYPED = 0.4, 0.35  # the least chances for which a link is posted
_BAGS = (features.middle_words, features.middle_segments)
_ROWS = {
    "basic": Features.of(PARTITIONS, features.middle_words),
    "basic + FS": Features.of(PARTITIONS + SEGMENTS, *_BAGS),
    "+ class, value": Features.of(PARTITIONS + SEGMENTS + ATTRIBUTES, *_BAGS),
}
_PAPER = {
    64: (1370, "21.8 / 34.9", "52.1 / 74.1", "53.1 / 74.8", ""),
    16: (1269, "38.7 / 61.3", "52.8 / 75.8", "54.3 / 76.5", ""),
    4: (789, "49.8 / 76.1", "57.0 / 80.1", "58.8 / 81.8", ""),
}


def split(items: Sequence[Item], fold: int) -> tuple[list[Item], list[Item]]:
    """What to learn from, and what to test on."""
    return [one for at, one in enumerate(items) if at % FOLDS != fold], list(items[fold::FOLDS])


def _stated(one: Annotated, distance: int) -> tuple[Pairs, Indices]:
    """Each EVENT and TIMEX3 within a distance, and their TLINK's type from the event's side."""
    named, types = names(one.document), dict[tuple[str, str], int]()
    for link in one.document.links:
        if link.kind == "TLINK" and (inverse := RELATIONS[link.relation].inverse()):
            x, y = named[link.source], named[link.target]
            types.setdefault((x, y), TLINK_TYPES.index(link.relation))
            types.setdefault((y, x), TLINK_TYPES.index(inverse.name))
    ids = [named[thing.id] for thing in one.table.things]
    pairs = event_time_pairs(one.table, distance)
    once = {(ids[x], ids[y]): at for at, (x, y) in enumerate(zip(*pairs, strict=True))}
    kept = list(once.values())
    classes = np.array([types.get(pair, NONE) for pair in once], np.intp)
    return Pairs(pairs.x[kept], pairs.y[kept]), classes


def _closest(one: Annotated, pairs: Pairs) -> Indices:
    """The baseline: IS_INCLUDED where each of the two is the other's closest."""
    distances = gaps(one.table, pairs)
    close = np.ones(len(distances), bool)
    for side in pairs:
        for at, row in enumerate(side):
            close[at] &= at == np.where(side == row, distances, np.inf).argmin()
    return np.where(close, TLINK_TYPES.index("IS_INCLUDED"), NONE)


def _cross_validated(examples: Sequence[Examples]) -> Iterator[Result]:
    """As in the paper, typed and untyped links each have a classifier of their own."""
    for fold in range(FOLDS):
        learnt, tested = split(examples, fold)
        binary = [replace(one, classes=(one.classes == NONE).astype(np.intp)) for one in learnt]
        exists, types = fit(binary, 1, _REGULARISATION), fit(learnt, NONE, _REGULARISATION)
        for one in tested:
            found = chances(types, one.codes)
            typed = np.where(found.max(axis=1) >= _TYPED, found.argmax(axis=1), NONE)
            yield one.classes, typed, np.where(chances(exists, one.codes)[:, 0] >= _LINKED, 0, NONE)


def _baseline(one: Annotated, pairs: Pairs, gold: Indices) -> Result:
    closest = _closest(one, pairs)
    return gold, closest, closest


def _typed_and_untyped(results: Sequence[Result]) -> str:
    gold, typed, untyped = map(np.concatenate, zip(*results, strict=True))
    linked = gold != NONE
    rights = ((typed == gold, typed), (untyped != NONE, untyped))
    found = (Score(sum(right & linked), sum(ours != NONE), sum(linked)) for right, ours in rights)
    return " / ".join(f"{score.f1:.1f}" for score in found)


def print_figure_two() -> None:
    """Gold events and times; a fold's models learn from the other four folds and nothing else."""
    corpus = annotated(timeml("timebank-1.1"))
    print(f"{'Figure 2: typed / untyped F':28}{'paper':14}ours")
    for distance, (count, *published) in _PAPER.items():
        found = [(one, *_stated(one, distance)) for one in corpus]
        found = [(one, pairs, classes) for one, pairs, classes in found if len(classes)]
        rows = {"baseline": [_baseline(*each) for each in found]}
        for name, seen in _ROWS.items():
            examples = [Examples(seen.codes(one.table, at), gold, 1) for one, at, gold in found]
            rows[name] = list(_cross_validated(examples))
        links = sum(int((classes != NONE).sum()) for _, _, classes in found)
        print(f"{f'within {distance} tokens: links':28}{count:<14}{links}")
        for (name, results), paper in zip(rows.items(), published, strict=True):
            print(f"  {name:26}{paper:14}{_typed_and_untyped(results)}", flush=True)


def score_matres(
    corpus: Sequence[Annotated], rows: dict[str, list[Labelled]], model: HashedModel
) -> Score:
    """As published: VAGUE is no relation, so it counts against precision only."""
    right = system = gold = 0
    for one in corpus:
        given = rows.get(one.document.id or "", [])
        gold += sum(label != "VAGUE" for _, label, _ in given)
        pairs, labels = labelled_pairs(one.table, given)
        if labels:
            best = scores(model, START_ORDER.features.codes(one.table, pairs)).argmax(axis=1)
            right += int((np.array(["BEFORE", "AFTER"])[best] == labels).sum())
            system += len(labels)
    return Score(right, system, gold)


def development_fold() -> tuple[list[Annotated], Models]:
    """A fifth of TimeBank and AQUAINT, and models that have not seen it."""
    learnt, tested = split(annotated(gold_documents()), 0)
    return tested, train_models(learnt, silver_corpus())


def main() -> None:
    tested, models = development_fold()
    edges = (0.2, 0.3, 0.5, 0.75, 1.0)
    print("Mean confidence: share that the annotation bears out (pairs), on unseen documents")
    for task, model in models.items():
        examples = list(examples_for(task, tested))
        found = chances(model, np.hstack([one.codes for one in examples]))
        right = found.argmax(axis=1) == np.concatenate([one.classes for one in examples])
        best = found.max(axis=1)
        bins = [(low <= best) & (best < high) for low, high in pairwise(edges)]
        cells = [
            f"{best[at].mean():.2f}: {right[at].mean():.2f} ({at.sum()})" for at in bins if any(at)
        ]
        print(f"{task.name:10}", "   ".join(cells))


if __name__ == "__main__":
    main()
