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
    TODAY,
    Models,
    shipped_models,
)
from timegraph.analyser.pairs.signals import signal_finder
from timegraph.analyser.pairs.table import Table, table
from timegraph.analyser.pairs.today import ON_THE_DAY, time_links, today_guesses
from timegraph.analyser.syntax.structure import Parse
from timegraph.vocabulary.document import Document, Link
from timegraph.vocabulary.relations import RELATIONS

ORIGIN = "classifier"
# The least chance for which a link is written.
THRESHOLDS = {EVENT_TIME: 0.27, EVENT_EVENT: 0.27, CREATION: 0.27, START_ORDER: 0.75}
_LIKELY = 0.5  # the reasoner admits no link that is less sure
_UNADMITTED = 0.49
# These links to times stay below that, for they would make dates wrong. Annotators write
# IS_INCLUDED for what only held at a date, and link few events to the day of writing.
_CEILINGS = {EVENT_TIME: _UNADMITTED, CREATION: _UNADMITTED}
# The TimeML type of each. What holds on the day of writing is taken to outlast it.
_OF_THE_DAY = {name: RELATIONS[name].timeml or name for name in TODAY.labels}
_OF_THE_DAY["HOLDS_AT"] = "INCLUDES"
Guess = tuple[float, str, str, str]  # confidence, source, row of the relations table, target


def _guesses(things: Table, judged: Judged) -> Iterator[Guess]:
    task, pairs, chances, targets = judged
    best = chances.max(axis=1)
    sure = (best >= THRESHOLDS[task]).nonzero()[0]
    confidences = best[sure].astype(float).clip(max=_CEILINGS.get(task, 1)).round(3)
    columns = (confidences, pairs.x[sure], chances[sure].argmax(axis=1), pairs.y[sure])
    for confidence, x, label, y in zip(*(column.tolist() for column in columns), strict=True):
        yield confidence, things.things[x].id, task.labels[label], targets[y]


def _chosen(
    things: Table, document: Document, models: Models, with_creation: bool
) -> Iterable[Guess]:
    """One guess a pair. An order of starts stands in for a doubtful link that it agrees with."""
    linked = {(link.source, link.target) for link in document.links if link.kind != "SLINK"}
    chosen: dict[tuple[str, str], Guess] = {}
    for judged in judge(things, document, models, with_creation):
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
    models = models or shipped_models()
    dated = time_links(document)
    days = list(today_guesses(things, document, dated, models[TODAY]))
    for sure, x, meaning, y in _chosen(things, document, models, with_creation=not days):
        kind = RELATIONS[meaning].timeml or meaning
        sense = None if kind == meaning else meaning
        if (x, "rule") in dated and (y, "rule") in dated:
            sure = min(sure, _UNADMITTED)  # where two stated dates leave the order open, it is open
        links.append(
            Link(next(ids), "TLINK", kind, x, y, signal(x, y), sense, None, None, ORIGIN, sure)
        )
    for sure, x, meaning, y in days:
        kind, origin = _OF_THE_DAY[meaning], ORIGIN if meaning == ON_THE_DAY else "tense"
        sense = None if kind == meaning else meaning
        links.append(Link(next(ids), "TLINK", kind, x, y, None, sense, None, None, origin, sure))
    return replace(document, links=links)
