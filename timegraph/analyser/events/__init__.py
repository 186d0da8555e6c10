"""EVENT and SIGNAL recognition as I/E/O tagging (section 5.1 of the paper)."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np

from timegraph.analyser.events.decoding import decode_spans
from timegraph.analyser.events.features import view
from timegraph.analyser.events.model import EventSpan, EventTagger, Scorer
from timegraph.analyser.events.signals import SignalSpan, signal_examples
from timegraph.analyser.learning.rrm import MODELS, Classifier
from timegraph.analyser.memo import memoised
from timegraph.analyser.syntax.structure import Parse
from timegraph.vocabulary.document import Timex

__all__ = ["EventSpan", "SignalSpan", "find_events", "find_signals"]

EVENTS_FILE = MODELS / "events.npz"
SIGNALS_FILE = MODELS / "signals.npz"


@cache
def _event_tagger() -> EventTagger:
    with np.load(EVENTS_FILE) as arrays:
        extents, classes = (Scorer.from_arrays(arrays, name) for name in ("extents", "classes"))
        return EventTagger(extents, classes)


@cache
def _signal_classifier() -> Classifier:
    return Classifier.load(SIGNALS_FILE)


@memoised
def _signal_chances(features: tuple[str, ...]) -> bytes:
    """Of O, I and E. There are few connectives, so each is scored once."""
    return _signal_classifier().probabilities([features]).tobytes()


def find_events(parse: Parse, timexes: Sequence[Timex]) -> list[EventSpan]:
    """In text order. No event overlaps another, or a time expression."""
    return _event_tagger().find(view(parse, timexes)) if parse.tags else []


def find_signals(parse: Parse) -> list[SignalSpan]:
    """Temporal prepositions and subordinators, in text order."""
    tokens, examples = signal_examples(parse)
    chances = np.frombuffer(b"".join(map(_signal_chances, examples)), np.float32).reshape(-1, 3)
    sentences = np.array([parse.chunk_at[token].sentence for token in tokens], np.intp)
    return list(map(SignalSpan._make, decode_spans(np.array(tokens, np.intp), sentences, chances)))
