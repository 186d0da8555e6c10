"""The event tagger: one classifier finds the extents, and a second gives each its class."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from timegraph.analyser.events.decoding import OUTSIDE, decode_spans
from timegraph.analyser.events.features import COLUMNS, View
from timegraph.analyser.learning.hashed import Arrays, HashedModel, Indices, Templates
from timegraph.analyser.learning.rrm import Floats, distribution

CLASSES = ("OCCURRENCE", "REPORTING", "I_ACTION", "I_STATE", "STATE", "ASPECTUAL", "PERCEPTION")
# F1 is highest when whatever has a chance above half of that F1 is taken: about 0.44.
_OUTSIDE_DISCOUNT = 0.8
WORD_STEP = 1 / 50  # a word's own scores are whole multiples of this

# The features of section 5.1 of the paper, what its word profiles add, and our own.
BASIC = """
    word, word-1, word+1, tag, tag-1, tag+1, shape-1 shape shape+1, tag shape ending
    word-2 word-1, word-1 word, word word+1, word+1 word+2, tag-1 tag tag+1, tag-2 tag-1 tag
    chunk place tag, head place, first place, left pos, right pos, head word, left word, word right
    subject word, word object, parent role, parent word, marker chunk place, marker word
"""
PROFILED = "kind pos, cluster pos, cluster place, cluster+1 pos"
EXTRA = """
    lemma pos, lemma pos place, sense place, meaning pos place, lemma role, lemma tag+1
    lemma first_tag, role tag place, sense role marker, sense first, sense parent, lemma head_sense
    sense parent_sense role, tag tag+1 tag+2, tag word+1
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
        chances[:, OUTSIDE] *= _OUTSIDE_DISCOUNT
        spans = decode_spans(view.candidates, view.sentences.take(view.candidates), chances)
        lasts = np.array([stop - 1 for _, stop, _ in spans], np.intp)
        classes = self.classes.scores(self.templates, view, lasts).argmax(axis=1).tolist()
        return [
            EventSpan(first, stop, CLASSES[number], confidence)
            for (first, stop, confidence), number in zip(spans, classes, strict=True)
        ]
