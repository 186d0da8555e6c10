"""The network of a user's own facts. Unlike a text, they mean exactly what they say."""

from __future__ import annotations

from dataclasses import replace

from timegraph.mapper import map_document
from timegraph.mapper.network import UNBOUNDED, Claim, Edge, Interval, Limit, Network, Point, Tick
from timegraph.mapper.times import inside, stated_time, ticks
from timegraph.store.records import Facts
from timegraph.vocabulary.calendar import CalendarTime, Unit
from timegraph.vocabulary.document import Document, Link

# The origins of links: OWL-Time's relations are strict, and ours let ends coincide.
STRICT, LOOSE, LENGTH = "owl-time", "fact", "length"


def map_facts(document: Document, facts: Facts) -> Network:
    """An instant is the start of an interval of its own, whose end nothing refers to."""
    lengths = [link for link in document.links if link.origin == LENGTH]
    mapped = map_document(replace(document, links=lengths))
    instants = set(facts.instants)
    intervals = [Interval(it.id) if it.id in instants else it for it in mapped.intervals]
    starts = {interval.id: 2 * number for number, interval in enumerate(intervals)}
    dates = {timex.id: time for timex in document.timexes if (time := stated_time(timex))}
    claims = [
        Claim(id, is_link=False, limits=_placed(starts[id], time, facts.exact.get(id)))
        for id, time in dates.items()
        if id in instants
    ]
    for link in document.links:
        x, y = starts[link.source], starts[link.target]
        if link.source in instants and link.sense == "STARTS_IN":
            limits = _placed(x, dates[link.target], facts.exact.get(link.target))
            claims.append(Claim(link.id, limits=limits))
        elif link.origin != LENGTH:
            ends = {
                "xe": x + (link.source not in instants),
                "ye": y + (link.target not in instants),
            }
            claims.append(_related(link, {"xs": x, "ys": y} | ends, intervals))
    return Network(intervals, claims + [claim for claim in mapped.claims if claim.is_link])


def _placed(point: Point, time: CalendarTime, exact: Tick | None) -> list[Limit]:
    if exact is None or exact & 1:
        return [inside(point, time)._replace(low=exact or ticks(time)[0]), inside(point + 1, time)]
    # What ends at a timestamp last touches the second before it.
    before = CalendarTime.at((exact >> 1) - 1, Unit.SECOND)
    limits = [Limit(point, exact, UNBOUNDED, time), Limit(point, -UNBOUNDED, exact, before)]
    return [*limits, inside(point + 1, time)]


def _related(link: Link, points: dict[str, Point], intervals: list[Interval]) -> Claim:
    claim = Claim(link.id)
    meaning = link.meaning
    assert meaning
    edges = []
    for first, sign, second in sorted(meaning.strict if link.origin == STRICT else meaning.loose):
        edges.append(Edge(points[first], points[second], sign == "<"))
        if sign == "=":
            edges.append(Edge(points[second], points[first]))
    for edge in edges:
        earlier, later, strict, _ = edge
        if time := intervals[later >> 1].time:
            claim.limits.append(Limit(earlier, -UNBOUNDED, ticks(time)[later & 1] - strict, time))
        elif time := intervals[earlier >> 1].time:
            claim.limits.append(Limit(later, ticks(time)[earlier & 1] + strict, UNBOUNDED, time))
        else:
            claim.edges.append(edge)
    return claim
