"""Finds the events that a description may mean: retrieve widely, then rank with an RRM model."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from timegraph.analyser.learning.rrm import MODELS
from timegraph.analyser.lexicon import irregular_forms
from timegraph.answers.descriptions import Description
from timegraph.answers.features import FACETS, features
from timegraph.answers.index import PART_CHARACTERS, EventIndex, Floats, event_index
from timegraph.answers.network import Model
from timegraph.answers.words import likeness
from timegraph.reasoner import Dated, Placement
from timegraph.store import Entry, Store
from timegraph.vocabulary.calendar import Unit
from timegraph.vocabulary.document import Event

RANKER_FILE = MODELS / "ranker.npz"
# Each kind of question adds its own weights to those that all share.
MODES = ("all", "verb", "noun", "begin", "end", "length")
_PASSAGES = 20
_NEAR_ENOUGH = 0.65  # of the best passage's score
_PARTS = 10  # the best documents, or parts of them, are ranked...
_CHARACTERS = 200_000  # ...until this much text has been reached
_SHORTLIST = 12
RERANKED = 24
_LINEAR_SHARE = 1.5


@dataclass(frozen=True, slots=True)
class Wanted:
    """A search for one event."""

    description: Description
    unit: Unit | None = None
    length: bool = False
    besides: Event | None = None  # an event that it cannot be

    @property
    def mode(self) -> str:
        asked = self.description
        return "length" if self.length else asked.side or ("verb" if asked.verb else "noun")


@dataclass(frozen=True, slots=True)
class Candidate:
    entry: Entry
    event: Event
    facet: str  # the part of its placement that answers the question
    score: float
    features: dict[str, float]

    @property
    def placement(self) -> Placement:
        return self.entry.reasoning.placements[self.event.id]

    @property
    def dated(self) -> Dated | None:
        return None if self.facet == "length" else getattr(self.placement, self.facet)

    @property
    def sentence(self) -> str:
        document = self.entry.document
        return document.text[slice(*document.sentence_around(self.event.start))]


@dataclass(frozen=True, slots=True)
class Pool:
    """Every event that a search reached, with a row of features each."""

    events: list[tuple[Entry, Event]]
    names: list[str]
    matrix: Floats
    facets: NDArray[np.intp]

    def only(self, rows: NDArray[np.intp]) -> Pool:
        events = [self.events[row] for row in rows.tolist()]
        return Pool(events, self.names, self.matrix[rows], self.facets[rows])

    def candidate(self, row: int, score: float) -> Candidate:
        entry, event = self.events[row]
        facet, placement = FACETS[self.facets[row]], entry.reasoning.placements[event.id]
        if facet == "when" and placement.when is None:  # "closed since March": when did it close?
            facet = "begins" if placement.begins else "ends" if placement.ends else facet
        values = dict(zip(self.names, self.matrix[row].tolist(), strict=True))
        return Candidate(entry, event, facet, score, values)


def gather(store: Store, wanted: Wanted, doc: str | None) -> Pool | None:
    indexes = [index for index in _retrieve(store, wanted.description, doc) if index.events]
    if not indexes or not wanted.description.terms:
        return None
    columns, facets = features(indexes, wanted.description, wanted.unit, wanted.length)
    events = [(index.entry, event) for index in indexes for event in index.events]
    possible = columns.pop("ruled out") == 0
    if wanted.besides:
        possible &= [event is not wanted.besides for _, event in events]
    pool = Pool(events, list(columns), np.array(list(columns.values()), np.float32).T, facets)
    return pool if possible.all() or not possible.any() else pool.only(np.flatnonzero(possible))


def _retrieve(store: Store, asked: Description, doc: str | None) -> list[EventIndex]:
    if doc is not None:
        entry = store.load(doc)
        if len(entry.document.text) <= PART_CHARACTERS:
            return [event_index(entry, 0)]
    groups = [[term, *_alternatives(term)] for term in asked.terms]
    hits = store.search(groups, _PASSAGES, doc)
    hits = [hit for hit in hits if hit.score >= _NEAR_ENOUGH * hits[0].score]
    parts = dict.fromkeys(
        (hit.doc, offset // PART_CHARACTERS) for hit in hits for offset in (hit.start, hit.end - 1)
    )
    chosen, characters = [], 0
    for id, part in list(parts)[:_PARTS]:
        if characters < _CHARACTERS:
            chosen.append((id, part))
            characters += min(len(store.load(id).document.text), PART_CHARACTERS)
    return [event_index(store.load(id), part) for id, part in sorted(chosen)]


def _alternatives(term: str) -> list[str]:
    alike = sorted(likeness(term).items(), key=lambda item: (-item[1], item[0]))
    others = [word for word, fit in alike if fit >= 0.8 and word != term and word.isalpha()][:4]
    # The index's stemmer does not take "sank" to "sink", nor "boycotted" to "boycott".
    return [*others, *irregular_forms(term), *[f"{term}ed"] * (term[-1:] == term[-2:-1])]


@cache
def ranker() -> Model:
    """Its linear part has a column for each of the MODES."""
    return Model.load(RANKER_FILE)


def shortlist(
    pool: Pool, wanted: Wanted, linear: Floats
) -> tuple[NDArray[np.intp], Floats, Floats]:
    """The rows that the RRM weights put first, their scores, and their inputs to the network."""
    mode = MODES.index(wanted.mode)
    scores = pool.matrix @ (linear[:, 0] + linear[:, mode])
    rows = np.argsort(-scores.round(4), kind="stable")[:RERANKED]
    modes = np.tile(np.eye(len(MODES), dtype=np.float32)[mode], (len(rows), 1))
    return rows, np.multiply(scores[rows], _LINEAR_SHARE), np.hstack([pool.matrix[rows], modes])


def rank(pool: Pool, wanted: Wanted, model: Model) -> list[Candidate]:
    """The best events, best first, scored in log odds.

    Ties go by document id and place, never by order of ingest.
    """
    if model.features != pool.names:
        raise RuntimeError("the ranker was trained on other features: run `make models`")
    rows, scores, inputs = shortlist(pool, wanted, model.linear)
    scores = (scores + model.network.scores(inputs)[:, 0]).round(3)
    best = np.lexsort((rows, -scores))[:_SHORTLIST].tolist()
    return [pool.candidate(int(rows[at]), float(scores[at])) for at in best]
