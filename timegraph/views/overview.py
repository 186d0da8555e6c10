"""A whole graph at a glance. It is counted in SQL, so that no document has to be loaded."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from timegraph.answers.proofs import bound_text
from timegraph.store.records import BOUNDARY
from timegraph.views.markup import Content, Html, Locate, heading, join, left_out, link, table, tag
from timegraph.views.quotes import document_name
from timegraph.vocabulary.calendar import Moment

if TYPE_CHECKING:
    from timegraph.store import Store

DOCUMENTS = 20
_DATED = 'coalesce("when", begins, ends) IS NOT NULL'
_EXTENTS = f"""
SELECT documents.id, count(events.key), count(*) FILTER (WHERE {_DATED}), conflicts,
       min(coalesce(start_earliest, end_earliest)) FILTER (WHERE {_DATED}),
       max(coalesce(end_latest, start_latest)) FILTER (WHERE {_DATED})
FROM documents LEFT JOIN events ON document = documents.key AND shape != {BOUNDARY}
GROUP BY documents.id ORDER BY documents.id
"""


@dataclass(frozen=True, slots=True)
class Extent:
    """What one document holds. `first` and `last` limit the events that have a date."""

    doc: str
    events: int
    dated: int
    conflicts: int
    first: Moment | None
    last: Moment | None


def extents(store: Store) -> list[Extent]:
    with store.reading() as connection:
        return [Extent(*row) for row in connection.execute(_EXTENTS)]


def overview(title: str, found: list[Extent], locate: Locate, limit: int = DOCUMENTS) -> Html:
    first = min((it.first for it in found if it.first is not None), default=None)
    last = max((it.last for it in found if it.last is not None), default=None)
    figures: list[tuple[str, Content]] = [
        _figure(len(found), "document"),
        _figure(sum(it.events for it in found), "event"),
        ("with a date", sum(it.dated for it in found)),
        _figure(sum(it.conflicts for it in found), "conflict"),
        ("period covered", _period(first, last)),
    ]
    rows = (
        (
            link(locate("document", doc=it.doc), document_name(it.doc)),
            it.events,
            link(locate("timeline", doc=it.doc), it.dated),
            link(locate("conflicts", doc=it.doc) if it.conflicts else None, it.conflicts),
            _period(it.first, it.last),
        )
        for it in found[:limit]
    )
    return join(
        heading(title),
        tag("div.figures", (tag("div", tag("b", it), f" {name}") for name, it in figures)),
        table(("document", "events", "with a date", "conflicts", "period"), rows)
        if found
        else None,
        left_out(len(found), limit, "document"),
    )


def _figure(number: int, noun: str) -> tuple[str, int]:
    return noun + "s" * (number != 1), number


def _period(first: Moment | None, last: Moment | None) -> str:
    days = dict.fromkeys(filter(None, (bound_text(first, "earliest"), bound_text(last, "latest"))))
    return " to ".join(days) or "none"
