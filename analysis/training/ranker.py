"""Trains the two models behind `ask`: the ranker of events, and the judge of its choice.

The ranker learns from pairs: the right event against each likely wrong one. The judge learns from
the ranker's choices on documents that it was not trained on, so its chances are calibrated.
"""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from analysis.questions import Labelled, own_questions, own_texts, source_texts
from analysis.questions.shared import SETS, evidence_spans, is_right, shared_questions
from analysis.training.rrm import fit
from timegraph import analyse
from timegraph.analyser.learning.rrm import BIAS, Classifier, encode
from timegraph.answers.descriptions import describe
from timegraph.answers.judging import JUDGE_FILE, Finding, value_of, weigh
from timegraph.answers.questions import read_question
from timegraph.answers.ranking import MODES, RANKER_FILE, Pool, Wanted, gather, rank
from timegraph.store import Store, prepare

FOLDS = 5
POOL_SIZE = 60  # the likeliest events of each search are kept
RIVALS = 15
RANKER_REGULARISATION = 1.0
JUDGE_REGULARISATION = 6.0
MODE_SCALE = 0.5  # a mode's own weights cost more than the shared ones


@dataclass(frozen=True)
class Search:
    """One search for an event, with what the labels say of each event that it reached."""

    labelled: Labelled
    wanted: Wanted
    in_collection: bool
    pool: Pool
    good: NDArray[np.bool_]  # the labelled event, or one beside it with the right value
    fine: NDArray[np.bool_]  # no mistake: good, or with the right value anywhere

    @property
    def fold(self) -> int:
        return zlib.crc32(self.labelled.doc.encode()) % FOLDS


def training_questions() -> list[Labelled]:
    return own_questions() + [one for name in SETS for one in shared_questions(name, test=False)]


def build_store(questions: Sequence[Labelled]) -> Store:
    texts = source_texts() | own_texts()[0]
    store = Store()
    ids = sorted({one.doc for one in questions})
    store.put(prepare(id, analyse(texts[id].text, texts[id].date)) for id in ids)
    return store


def searches(store: Store, questions: Sequence[Labelled]) -> Iterator[Search]:
    for number, labelled in enumerate(questions):
        for target, wanted in _wanted(labelled):
            # A text of a line or two, or a question with no names, means nothing in a collection.
            widely = target.answer and not (labelled.status or labelled.needs == "squad")
            for doc in (labelled.doc, None) if widely and number % 2 else (labelled.doc,):
                if pool := gather(store, wanted, doc):
                    yield _labelled_search(store, target, wanted, pool, doc is None)


def _wanted(labelled: Labelled) -> Iterator[tuple[Labelled, Wanted]]:
    question = read_question(labelled.question)
    if question is not None and question.kind in ("date", "length"):
        description = describe(question.parts[0], question.side, question.context)
        if question.kind == "length":
            yield labelled, Wanted(replace(description, side=None), length=True)
        else:
            yield labelled, Wanted(description, question.unit)


def _labelled_search(
    store: Store, labelled: Labelled, wanted: Wanted, pool: Pool, in_collection: bool
) -> Search:
    document = store.load(labelled.doc).document
    spans = evidence_spans(labelled, document.text)
    sentences = [document.sentence_around(offset) for a, b in spans for offset in (a, b - 1)]
    here = np.array([entry.id == labelled.doc for entry, _ in pool.events])
    starts = np.array([event.start for _, event in pool.events])
    named, beside = (
        here & sum((a <= starts) & (starts < b) for a, b in [(0, 0), *ranges]).astype(bool)
        for ranges in (labelled.events, sentences)
    )
    promise = sum(
        pool.matrix[:, pool.names.index(name)] * weight
        for name, weight in (("predicate", 0.6), ("cover sentence", 1), ("cover phrase", 0.6))
    )
    kept = np.sort(np.argsort(-(promise + 9 * named + beside), kind="stable")[:POOL_SIZE])
    events = [pool.events[row] for row in kept]
    pool = Pool(events, pool.names, pool.matrix[kept], pool.facets[kept])
    values = [value_of(pool.candidate(row, 0), wanted.unit) for row in range(len(kept))]
    right = np.array([value is not None and is_right(value, labelled) for value in values])
    good = named[kept] | (right & (beside[kept] if spans else here[kept]))
    denied = pool.matrix[:, pool.names.index("denied")] > 0
    if labelled.status == "did-not-happen":
        good = denied
    elif labelled.status in ("bounded", "undated"):
        good = np.array([value is None for value in values]) & ~denied
    if (good & right).any():
        good &= right | named[kept] & (labelled.answer is None)
    return Search(labelled, wanted, in_collection, pool, good, good | right)


def train_ranker(examples: Sequence[Search]) -> Classifier:
    """Which of several good events to learn from is left to the model, so it trains in rounds."""
    names = examples[0].pool.names
    weights = np.zeros((len(names), len(MODES)), np.float32)
    weights[[names.index("predicate"), names.index("cover sentence")], 0] = 1
    for _ in range(3):
        blocks, costs = [], []
        for search in examples:
            if not search.good.any() or search.fine.all():
                continue
            mode, matrix = MODES.index(search.wanted.mode), search.pool.matrix
            scores = matrix @ (weights[:, 0] + weights[:, mode])
            best = np.where(search.good, scores, -np.inf).argmax()
            rivals = [row for row in np.argsort(-scores) if not search.fine[row]][:RIVALS]
            block = np.zeros((len(rivals), len(MODES), len(names)), np.float32)
            block[:, 0] = matrix[best] - matrix[rivals]
            block[:, mode] = MODE_SCALE * block[:, 0]
            blocks.append(block.reshape(len(rivals), -1))
            costs += [1 / RIVALS] * len(rivals)
        pairs = np.concatenate(blocks)
        flat = fit(pairs, np.ones(len(pairs)), costs, RANKER_REGULARISATION)
        weights = flat.reshape(len(MODES), -1).T.copy()
        weights[:, 1:] *= MODE_SCALE
    return Classifier(list(MODES), names, weights)


def held_out_findings(examples: Sequence[Search]) -> list[Finding]:
    models = [train_ranker([one for one in examples if one.fold != k]) for k in range(FOLDS)]
    return [
        weigh(rank(one.pool, one.wanted, models[one.fold]), one.wanted, one.in_collection)
        for one in examples
    ]


def _is_match(search: Search, finding: Finding) -> bool | None:
    """None where the labels do not say whether an undated event is in the text."""
    labelled = search.labelled
    if labelled.status:
        return labelled.status != "not-found"
    if labelled.needs == "unanswerable":
        return None
    events = [event for _, event in search.pool.events]
    row = next(row for row, event in enumerate(events) if event is finding.best.event)
    return bool(search.fine[row])


def train_judge(examples: Sequence[Search], findings: Sequence[Finding]) -> Classifier:
    names = sorted({BIAS, *(name for finding in findings for name in finding.features)})
    rows = {name: row for row, name in enumerate(names)}
    encoded = encode([finding.features for finding in findings], rows)
    matrix = csr_array(encoded, (len(findings), len(names)))
    pairs = list(zip(examples, findings, strict=True))
    right = [is_right(f.value, s.labelled) if f.value else None for s, f in pairs]
    columns = [
        fit(
            matrix,
            [bool(label) for label in labels],
            [label is not None for label in labels],
            JUDGE_REGULARISATION,
        )
        for labels in (right, [_is_match(*pair) for pair in pairs])
    ]
    return Classifier(["right", "matched"], names, np.stack(columns, 1))


def main() -> None:
    questions = training_questions()
    examples = list(searches(build_store(questions), questions))
    train_judge(examples, held_out_findings(examples)).save(JUDGE_FILE)
    train_ranker(examples).save(RANKER_FILE)


if __name__ == "__main__":
    main()
