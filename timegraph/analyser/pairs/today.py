"""Where each event of a news story lies from the day it was written: over, on it, across, to come.

Only "on it" gives a date. The other three say no more than a tense would, and have that origin.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from timegraph.analyser.learning.hashed import Codes, HashedModel, code
from timegraph.analyser.learning.rrm import distribution
from timegraph.analyser.pairs.candidates import Pairs
from timegraph.analyser.pairs.model import TODAY, scores
from timegraph.analyser.pairs.table import Table, lie, span_of
from timegraph.vocabulary.document import Document, Link, Timex

ON_THE_DAY = "IS_INCLUDED"
_LIKELY = 0.5
_CEILING = 0.8  # below the rules
_SHORTEST_STORY = 3  # sentences
_GUESSED = ("tense", "context")
# What may be added to the link that the rule for tense has made, if it has made one.
_REFINES = {
    None: TODAY.labels,
    "STARTS_BY": ("ENDS_BY", "HOLDS_AT", ON_THE_DAY),
    "ENDS_BY": (ON_THE_DAY,),
    "STARTS_AFTER": (),
}
TimeLinks = dict[tuple[str, str], Link]


def time_links(document: Document) -> TimeLinks:
    """For each event, its first link to a time by "tense", by "context" and by any other "rule"."""
    times = {id for id, thing in document.by_id.items() if isinstance(thing, Timex)}
    return {
        (link.source, link.origin if link.origin in _GUESSED else "rule"): link
        for link in reversed(document.links)
        if link.target in times
    }


def today_codes(table: Table, document: Document, linked: TimeLinks, rows: list[int]) -> Codes:
    """A column an event: its words and syntax, what the rules made of it, and its neighbours."""
    today, events = span_of((document.date or "").partition("T")[0]), document.events
    under = {link.target: link.relation for link in document.links if link.kind == "SLINK"}
    cells = []
    for row in rows:
        event, last, following = events[row], events[row - 1], events[(row + 1) % len(events)]
        id, tense, status = event.id, event.tense, event.factuality
        by_tense, context = linked.get((id, "tense")), linked.get((id, "context"))
        link = linked.get((id, "rule")) or context
        time = document.by_id[link.target] if link else None
        dated = (link.sense, link.widen, link is context) if link else None
        side = lie(time, today) if isinstance(time, Timex) else None
        cells.append(
            _of_form(status, tense, event.pos, event.modality, under.get(id))
            + _of_links(by_tense.sense if by_tense else None, event.event_class, dated, side, tense)
            + _of_neighbours(last.tense, last.factuality, tense, status, following.tense)
        )
    own = TODAY.features.codes(table, Pairs(np.array(rows), np.array(rows)))
    return np.vstack([own, np.array(cells, np.uint32).T])


@lru_cache(maxsize=1 << 12)
def _of_form(status: str, tense: str, pos: str, modal: str, under: str) -> tuple[int, ...]:
    return _coded("form", status, (status, tense, pos), (status, modal), (under, tense))


@lru_cache(maxsize=1 << 12)
def _of_links(sense: str, kind: str, dated: object, side: str, tense: str) -> tuple[int, ...]:
    return _coded("links", sense, (sense, kind), (dated, side), (dated, side, tense))


@lru_cache(maxsize=1 << 12)
def _of_neighbours(last: str, was: str, tense: str, status: str, following: str) -> tuple[int, ...]:
    return _coded("neighbours", (last, was, tense), (was, status), (following, tense))


def _coded(group: str, *features: object) -> tuple[int, ...]:
    return tuple(code(f"{group} {number} {feature}") for number, feature in enumerate(features))


def today_guesses(
    table: Table, document: Document, linked: TimeLinks, model: HashedModel
) -> Iterator[tuple[float, str, str, str]]:
    """Confidence, event, row of the relations table, and the creation time's id.

    A text is taken for news if its context has dated some event by the day of writing.
    """
    created = document.creation_time
    if created is None or len(document.sentences) < _SHORTEST_STORY:
        return
    if not any(link.origin == "context" and link.target == created.id for link in document.links):
        return
    rows = [
        row
        for row, event in enumerate(document.events)
        if (event.id, "rule") not in linked
        if (link := linked.get((event.id, "context"))) is None or _is_around(link, created)
    ]
    if not rows:
        return
    found = distribution(scores(model, today_codes(table, document, linked, rows))).tolist()
    for row, (*sides, on_the_day) in zip(rows, found, strict=True):
        event = document.events[row]
        context, tense = linked.get((event.id, "context")), linked.get((event.id, "tense"))
        # A date only narrows what the context has found. What was denied shows no date.
        if on_the_day >= _LIKELY and (context or event.factuality == "denied"):
            meaning, sure = ON_THE_DAY, on_the_day
        else:
            # Each of the other three is also true of what happened on the day.
            meaning, sure = TODAY.labels[sides.index(max(sides))], max(sides) + on_the_day
        if sure >= _LIKELY and meaning in _REFINES.get(tense.sense if tense else None, ()):
            yield round(min(sure, _CEILING), 3), event.id, meaning, created.id


def _is_around(context: Link, created: Timex) -> bool:
    """Whether the context says only "that month" or "that year" of the day of writing."""
    return context.target == created.id and context.widen is not None
