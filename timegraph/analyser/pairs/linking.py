"""Turns the classifiers' chances into links, for the pairs that no rule has linked."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

from timegraph.analyser.pairs.guesses import Judged, judge
from timegraph.analyser.pairs.model import (
    CREATION,
    EVENT_EVENT,
    EVENT_TIME,
    START_ORDER,
    Models,
    shipped_models,
)
from timegraph.analyser.pairs.signals import signal_finder
from timegraph.analyser.pairs.table import Table, table
from timegraph.analyser.syntax.structure import Parse
from timegraph.vocabulary.document import Document, Link
from timegraph.vocabulary.relations import RELATIONS

ORIGIN = "classifier"
# The least chance for which a link is written.
THRESHOLDS = {EVENT_TIME: 0.2, EVENT_EVENT: 0.2, CREATION: 0.2, START_ORDER: 0.75}
_LIKELY = 0.5  # the reasoner admits no link that is less sure
# Links to times stay below that, for they would make dates wrong. Annotators write IS_INCLUDED for
# what only held at a date, and a guess from tense must not pass for a stated bound.
_CEILINGS = {EVENT_TIME: 0.49, CREATION: 0.49}
Guess = tuple[float, str, str, str]  # confidence, source, row of the relations table, target


def _guesses(things: Table, judged: Judged) -> Iterator[Guess]:
    task, pairs, chances, targets = judged
    best = chances.max(axis=1)
    sure = (best >= THRESHOLDS[task]).nonzero()[0]
    confidences = best[sure].astype(float).clip(max=_CEILINGS.get(task, 1)).round(3)
    columns = (confidences, pairs.x[sure], chances[sure].argmax(axis=1), pairs.y[sure])
    for confidence, x, label, y in zip(*(column.tolist() for column in columns), strict=True):
        yield confidence, things.things[x].id, task.labels[label], targets[y]


def _chosen(things: Table, document: Document, models: Models) -> Iterable[Guess]:
    """One guess a pair. An order of starts stands in for a doubtful link that it agrees with."""
    linked = {(link.source, link.target) for link in document.links if link.kind != "SLINK"}
    chosen: dict[tuple[str, str], Guess] = {}
    for judged in judge(things, document, models):
        for guess in _guesses(things, judged):
            _, x, meaning, y = guess
            if (x, y) not in linked and (y, x) not in linked:
                sure, _, first, _ = chosen.setdefault((x, y), guess)
                if sure < _LIKELY and first == RELATIONS[meaning].timeml:
                    chosen[x, y] = guess
    return chosen.values()


def add_classified_links(
    parse: Parse, document: Document, models: Models | None = None
) -> Document:
    """The document with the classifiers' TLINKs after its own, and with signals on its links."""
    if not document.events:
        return document
    things = table(parse, document)
    signal = signal_finder(parse, document, things)
    links = [
        replace(link, signal=found)
        if link.kind == "TLINK" and not link.signal and (found := signal(link.source, link.target))
        else link
        for link in document.links
    ]
    taken = {link.id for link in links}
    ids = (id for number in count(len(links) + 1) if (id := f"l{number}") not in taken)
    for sure, x, meaning, y in _chosen(things, document, models or shipped_models()):
        kind = RELATIONS[meaning].timeml or meaning
        sense = None if kind == meaning else meaning
        links.append(
            Link(next(ids), "TLINK", kind, x, y, signal(x, y), sense, None, None, ORIGIN, sure)
        )
    return replace(document, links=links)
