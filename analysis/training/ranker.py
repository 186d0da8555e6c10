"""Trains the two models behind `ask`: the ranker of events, and the judge of its choice.

The ranker learns from pairs: the right event against each likely wrong one. The judge learns from
the ranker's choices on documents that it was not trained on, so its chances are calibrated.
"""

import random
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.questions import Labelled, own_questions, own_texts, source_texts
from analysis.questions.shared import SETS, evidence_spans, is_right, shared_questions
from analysis.training.network import train_network
from analysis.training.rrm import Vector, fit
from timegraph import analyse
from timegraph.analyser.learning.rrm import Floats
from timegraph.answers.descriptions import describe, leaning
from timegraph.answers.judging import JUDGE_FILE, Finding, inputs, value_of, weigh
from timegraph.answers.network import Model
from timegraph.answers.questions import read_question
from timegraph.answers.ranking import (
    MODES,
    RANKER_FILE,
    RERANKED,
    Pool,
    Wanted,
    gather,
    rank,
    shortlist,
)
from timegraph.answers.words import forms, likeness, looks_like_name, plain
from timegraph.store import Store, prepare

FOLDS = 5
POOL_SIZE = 60  # the likeliest events of each search are kept
RIVALS = 15
MISNAMED = 0.15
RANKER_REGULARISATION = 1.0
JUDGE_REGULARISATION = 6.0
_SLOTS = ("verb", "subject", "topic")
_NEVER = -99.0
_LOG_ODDS = 2.0  # for one unit of RRM score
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
    def weight(self) -> float:
        """A short case stands for a whole kind; the shared questions were checked twice."""
        if self.labelled.needs == "squad":
            return 4.0  # the only questions here that people wrote
        return 2.0 if self.labelled.doc.startswith("case") or self.labelled.needs else 1.0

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
    asked = [pair for labelled in questions for pair in _wanted(labelled)]
    for number, (labelled, wanted) in enumerate(
        [*asked, *_spoilt(asked), *_misnamed(store, asked)]
    ):
        # A text of a line or two, or a question with no names, means nothing in a collection.
        widely = not (labelled.status or labelled.needs == "squad")
        widely &= bool(labelled.answer) or number % 4 == 1
        for doc in (labelled.doc, None) if widely and number % 2 else (labelled.doc,):
            if pool := gather(store, wanted, doc):
                yield _labelled_search(store, labelled, wanted, pool, doc is None)


def _spoilt(asked: list[tuple[Labelled, Wanted]]) -> Iterator[tuple[Labelled, Wanted]]:
    """Each short case with a question that it cannot answer: one word is another question's."""
    chance = random.Random(0)
    for labelled, wanted in asked:
        if labelled.answer and labelled.status:
            slot = chance.choice(("verb", *_SLOTS))
            slot = slot if getattr(wanted.description, slot) else "subject"
            other = getattr(chance.choice(asked)[1].description, slot).partition(" ")[0]
            yield from _with_word(labelled, wanted, getattr(wanted.description, slot), other)


def _misnamed(
    store: Store, asked: list[tuple[Labelled, Wanted]]
) -> Iterator[tuple[Labelled, Wanted]]:
    """Some questions asked of the wrong person or place: another that is named close by."""
    chance = random.Random(1)
    for labelled, wanted in asked:
        own = wanted.description
        roles = zip(own.terms, own.roles, strict=True)
        names = [term for term, role in roles if role != "other" and looks_like_name(term)]
        if len(names) > 1 and f"{names[0]} {names[1]}" in labelled.question.lower():
            continue  # half of a full name would still name the person
        if labelled.answer and labelled.events and names and chance.random() < MISNAMED:
            at = labelled.events[0][0]
            near = store.load(labelled.doc).document.text[max(at - 600, 0) : at + 600]
            others = [
                plain(word) for word in re.findall(r"(?<=[a-z,] )[A-Z][a-z]+(?= [a-z])", near)
            ]
            others = [word for word in others if looks_like_name(word)]
            beside = re.findall(rf"(?i)\w+ {re.escape(names[0])}|{re.escape(names[0])} \w+", near)
            others = [word for word in others if word not in " ".join(beside).lower()]
            if others:
                yield from _with_word(labelled, wanted, names[0], chance.choice(others))


def _with_word(
    labelled: Labelled, wanted: Wanted, word: str, other: str
) -> Iterator[tuple[Labelled, Wanted]]:
    own = wanted.description
    old = [term for term in own.terms if word and word.partition(" ")[0] in forms(term)]
    if old and other and other not in likeness(word) and other not in own.terms:
        slots: dict[str, Any] = {name: other for name in _SLOTS if getattr(own, name) == word}
        changed = replace(
            own,
            terms=tuple(other if term in old else term for term in own.terms),
            pairs=tuple(pair for pair in own.pairs if old[0] not in pair),
            leans=leaning(slots.get("verb", own.verb)),
            **slots,
        )
        absent = replace(labelled, answer=None, events=(), status="not-found", kind="spoilt")
        yield absent, replace(wanted, description=changed)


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
        here & np.any([(a <= starts) & (starts < b) for a, b in [(0, 0), *ranges]], axis=0)
        for ranges in (labelled.events, sentences)
    )
    promise = sum(
        pool.matrix[:, pool.names.index(name)] * weight
        for name, weight in (("predicate", 0.6), ("cover sentence", 1), ("cover phrase", 0.6))
    )
    kept = np.sort(np.argsort(-(promise + 9 * named + beside), kind="stable")[:POOL_SIZE])
    pool = pool.only(kept)
    values = [value_of(pool.candidate(row, 0), wanted.unit) for row in range(len(kept))]
    right = np.array([value is not None and is_right(value, labelled) for value in values])
    good = named[kept] | (right & (beside[kept] if spans else here[kept]))
    denied = pool.matrix[:, pool.names.index("denied")] > 0
    if labelled.status == "did-not-happen":
        good = denied
    elif labelled.status in ("bounded", "undated"):
        good = np.array([value is None for value in values]) & ~denied
    elif labelled.status == "not-found":
        good = np.zeros_like(good)
    if (good & right).any():
        good &= right | named[kept] & (labelled.answer is None)
    return Search(labelled, wanted, in_collection, pool, good, good | right)


def _train_linear(examples: Sequence[Search]) -> Floats:
    """Which of several good events to learn from is left to the model, so it trains in rounds."""
    names = examples[0].pool.names
    weights = np.zeros((len(names), len(MODES)), np.float32)
    weights[[names.index("predicate"), names.index("cover sentence")], 0] = 1
    for _ in range(2):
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
            costs += [search.weight / RIVALS] * len(rivals)
        pairs = np.concatenate(blocks)
        flat = fit(pairs, np.ones(len(pairs)), costs, RANKER_REGULARISATION)
        weights = flat.reshape(len(MODES), -1).T.copy()
        weights[:, 1:] *= MODE_SCALE
    return weights


def _softmax(scores: Vector) -> Vector:
    powers = np.exp(scores - scores.max(1, keepdims=True))
    return np.asarray(powers / powers.sum(1, keepdims=True))


def train_ranker(examples: Sequence[Search], members: int = 6) -> Model:
    """RRM weights first; then a network learns what they get wrong among their best few."""
    examples = [search for search in examples if search.good.any()]
    linear = _train_linear(examples)
    given = np.zeros((len(examples), RERANKED, len(linear) + len(MODES)), np.float32)
    base = np.full(given.shape[:2], _NEVER, np.float32)
    fine = np.zeros(given.shape[:2], bool)
    for n, search in enumerate(examples):
        rows, scores, shown = shortlist(search.pool, search.wanted, linear)
        given[n, : len(rows)], base[n, : len(rows)] = shown, scores
        fine[n, : len(rows)] = search.fine[rows]
    weights = np.array([[search.weight] for search in examples]) * fine.any(1, keepdims=True)

    def slope(batch: NDArray[np.intp], scores: Floats) -> Floats:
        total = scores[..., 0] + base[batch]
        pull = _softmax(total) - _softmax(total + _NEVER * ~fine[batch])
        return np.asarray(pull * weights[batch])

    return Model(examples[0].pool.names, linear, train_network(given, slope, members=members))


def held_out_findings(examples: Sequence[Search]) -> list[list[Finding]]:
    models = [train_ranker([one for one in examples if one.fold != k], 2) for k in range(FOLDS)]
    return [weigh(rank(one.pool, one.wanted, models[one.fold]), one.wanted) for one in examples]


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


def train_judge(searched: Sequence[Search], found: Sequence[list[Finding]]) -> Model:
    examples = [search for search, some in zip(searched, found, strict=True) for _ in some]
    findings = [finding for some in found for finding in some]
    names = sorted({name for finding in findings for name in finding.features})
    rows = inputs(findings, names)
    labels = [
        (is_right(one.value, search.labelled) if one.value else None, _is_match(search, one))
        for search, one in zip(examples, findings, strict=True)
    ]
    truth = np.array(labels, bool)
    weights = np.not_equal(np.array(labels), np.array(None)) * [[one.weight] for one in examples]
    columns = [fit(rows, truth[:, n], weights[:, n], JUDGE_REGULARISATION) for n in range(2)]
    linear = _LOG_ODDS * np.stack(columns, 1)
    base = rows @ linear

    def slope(batch: NDArray[np.intp], scores: Floats) -> Floats:
        pull = 1 / (1 + np.exp(-base[batch] - scores)) - truth[batch]
        return np.asarray(pull * weights[batch])

    return Model(names, linear, train_network(rows, slope, outputs=2, members=6, epochs=12))


def main() -> None:
    questions = training_questions()
    examples = list(searches(build_store(questions), questions))
    train_judge(examples, held_out_findings(examples)).save(JUDGE_FILE)
    train_ranker(examples).save(RANKER_FILE)


if __name__ == "__main__":
    main()
