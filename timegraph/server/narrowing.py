"""A timeline loads whole documents. On a large store, SQL first picks those worth loading."""

from __future__ import annotations

from timegraph.answers.timeline import Timeline, edge, timeline
from timegraph.store import Store
from timegraph.views.overview import extents
from timegraph.views.timeline import known_span

MOST_EVENTS = 20_000
_IN_PERIOD = """
SELECT documents.id, count(*) FROM events JOIN documents ON documents.key = document
WHERE (:first IS NULL OR coalesce(end_latest, start_latest) > :first)
  AND (:last IS NULL OR coalesce(start_earliest, end_earliest) < :last)
GROUP BY document
"""


def timeline_within(
    store: Store, start: str | None, end: str | None, words: str | None
) -> tuple[Timeline, int, int]:
    """The uncut timeline of the likeliest documents, how many they are, and out of how many."""
    with store.reading() as connection:
        sizes = {it.doc: it.events for it in store.derived(extents)}
        if sum(sizes.values()) <= MOST_EVENTS:
            return store.derived(timeline), len(sizes), len(sizes)
        ids = list({row.doc: None for row in store.events(matching=words)} if words else sizes)
        if start or end:
            limits = {"first": edge(start, 0), "last": edge(end, 1)}
            hits = dict(connection.execute(_IN_PERIOD, limits).fetchall())
            ids.sort(key=lambda id: -hits.get(id, 0))
        chosen, events = [], 0
        for id in ids:
            if events < MOST_EVENTS:
                chosen.append(id)
                events += sizes[id]
        items = [item for id in chosen for item in timeline(store, id)]
    return Timeline(sorted(items, key=lambda item: known_span(item)[0])), len(chosen), len(ids)
