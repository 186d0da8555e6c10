"""The event tagger: one classifier finds the extents, and a second gives each its class."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from timegraph.analyser.events.decoding import decode_spans
from timegraph.analyser.events.features import COLUMNS, View
from timegraph.analyser.learning.hashed import Arrays, HashedModel, Indices, Templates
from timegraph.analyser.learning.rrm import Floats, distribution

CLASSES = ("OCCURRENCE", "REPORTING", "I_ACTION", "I_STATE", "STATE", "ASPECTUAL", "PERCEPTION")
WORD_STEP = 1 / 50  # a word's own scores are whole multiples of this

# The features of section 5.1 of the paper, what its word profiles add, and our own.
BASIC = """
    word, word-1, word+1, tag, tag-1, tag+1, shape-1 shape shape+1, tag shape ending
    word-2 word-1, word-1 word, word word+1, word+1 word+2, tag-1 tag tag+1, tag-2 tag-1 tag
    chunk place tag, head place, first place, left pos, right pos, head word, left word, word right
    subject word, word object, parent role, parent word, marker chunk place, marker word
"""
PROFILED = "kind pos, cluster pos, cluster place, cluster-1 pos, cluster+1 pos"
EXTRA = """
    lemma pos, lemma tag, lemma pos place, sense place, sense tag, meaning pos, meaning pos place
    lemma role, lemma form, lemma child, lemma tag+1, lemma tag-1, lemma first_tag
    role form place, role tag place, child pos place, child sense, sense role marker, sense first
    sense parent, sense parent_sense role, lemma object_sense, lemma subject_sense, lemma head_sense
    sense head_sense place, sense-1 sense, sense sense+1, lemma parent_sense, tag tag+1 tag+2
    parent marker pos, subject_sense form, tag word-1, tag word+1
"""
ALL_FEATURES = Templates(COLUMNS, f"{BASIC}, {PROFILED}, {EXTRA}")


class EventSpan(NamedTuple):
    """A half-open range of tokens. `confidence` is the chance that it is an event at all."""

    first: int
    stop: int
    event_class: str
    confidence: float


@dataclass(frozen=True, eq=False)
class Scorer:
    """Feature weights, and for each word the sum of what its vectors and senses contribute."""

    features: HashedModel
    words: NDArray[np.int8]  # by profile row, group and class

    def scores(self, templates: Templates, view: View, tokens: Indices) -> Floats:
        scores = self.features.scores(templates, view.grid, tokens)
        own = self.words[view.rows.take(tokens), view.groups.take(tokens)]
        scores += own * np.float32(WORD_STEP)
        return scores

    def to_arrays(self, prefix: str) -> Arrays:
        return {**self.features.to_arrays(prefix), f"{prefix}_words": self.words}

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str) -> Scorer:
        return cls(HashedModel.from_arrays(arrays, prefix), arrays[f"{prefix}_words"])


@dataclass(frozen=True, eq=False)
class EventTagger:
    extents: Scorer  # O, I, E
    classes: Scorer
    templates: Templates = ALL_FEATURES

    def find(self, view: View) -> list[EventSpan]:
        chances = distribution(self.extents.scores(self.templates, view, view.candidates))
        spans = decode_spans(view.candidates, view.sentences.take(view.candidates), chances)
        lasts = np.array([stop - 1 for _, stop, _ in spans], np.intp)
        classes = self.classes.scores(self.templates, view, lasts).argmax(axis=1).tolist()
        return [
            EventSpan(first, stop, CLASSES[number], confidence)
            for (first, stop, confidence), number in zip(spans, classes, strict=True)
        ]
