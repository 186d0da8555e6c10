"""Spans from I/E/O tags: O is outside a span, I is inside one, and E is its last token."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from timegraph.analyser.learning.hashed import Indices
from timegraph.analyser.learning.rrm import Floats

OUTSIDE, INSIDE, END = range(3)
Span = tuple[int, int, float]  # first token, stop, confidence


def encode_spans(spans: Iterable[tuple[int, int]], length: int) -> Indices:
    """
    >>> encode_spans([(1, 3), (3, 4)], 5).tolist()
    [0, 1, 2, 2, 0]
    """
    tags = np.full(length, OUTSIDE)
    for first, stop in spans:
        tags[first:stop] = INSIDE
        tags[stop - 1] = END
    return tags


def decode_spans(tokens: Indices, sentences: Indices, chances: Floats) -> list[Span]:
    """The likeliest valid tagging, from each listed token's sentence and chances of O, I and E.

    Tokens that are not listed are O. Only an I binds its neighbour, so Viterbi's algorithm need
    run only from a token whose best tag is I to the next for which E is as good as I.
    """
    best = chances.argmax(axis=1)
    confidences = chances[:, INSIDE] + chances[:, END]
    spans, stop = [], 0
    for first in (best == INSIDE).nonzero()[0].tolist():
        if first < stop:
            continue
        stop = first + 1
        while (
            stop < len(best)
            and chances[stop - 1, INSIDE] > chances[stop - 1, END]
            and tokens[stop] == tokens[stop - 1] + 1
            and sentences[stop] == sentences[first]
        ):
            stop += 1
        best[first:stop] = OUTSIDE
        offset = int(tokens[first])
        for start, last in _viterbi(chances[first:stop].tolist()):
            spans.append((offset + start, offset + last + 1, float(confidences[first + last])))
    single = best == END
    places = tokens[single]
    spans += zip(places.tolist(), (places + 1).tolist(), confidences[single].tolist(), strict=True)
    return sorted(spans)


def _viterbi(run: list[list[float]]) -> list[tuple[int, int]]:
    """The first and last token of each span. There are two states: a span is open, or none is."""
    opened, start = 0.0, 0  # the best path with an open span, as a multiple of the best without
    starts = []  # of the span that best ends at each token; None if the token is best left O
    for at, (outside, inside, end) in enumerate(run):
        if opened <= 1:
            opened, start = 1.0, at
        starts.append(start if opened * end > outside else None)
        opened *= inside / max(opened * end, outside)
    spans, last = [], len(run) - 1
    while last >= 0:
        if (first := starts[last]) is not None:
            spans.append((first, last))
            last = first
        last -= 1
    return spans
