"""The admitted order as a NetworkX graph, for users' own algorithms and drawings."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from timegraph.reasoner.reasoning import Reasoning
from timegraph.reasoner.trails import NO_CLAIM
from timegraph.vocabulary.calendar import CalendarTime, Moment, Unit

if TYPE_CHECKING:
    import networkx as nx

_SIDES = ("start", "end")


def network(reasonings: Reasoning | Mapping[str, Reasoning]) -> nx.DiGraph[Any]:
    """The points of one reasoning, or of several by document id.

    A point is `(id, "start")` or `(id, "end")`, with the document id in front if there is one.
    An edge says "no later than", or "earlier than" if it is `strict`, and has the `link` that
    states it, if any. Each bound is an edge from or to a node of the calendar, such as
    `("calendar", "1998-08-09T00:00:00")`. Those are chained, so documents meet through them.
    """
    import networkx as nx

    graph: nx.DiGraph[Any] = nx.DiGraph()
    moments: dict[Moment, tuple[str, str]] = {}
    if isinstance(reasonings, Reasoning):
        _add(graph, reasonings, (), moments)
    else:
        for doc, reasoning in reasonings.items():
            _add(graph, reasoning, (doc,), moments)
    for moment, node in moments.items():
        graph.add_node(node, earliest=moment, latest=moment, factuality="happened")
    chain = pairwise(moments[moment] for moment in sorted(moments))
    graph.add_edges_from(chain, strict=True, link=None, confidence=1.0)
    return graph


def _add(
    graph: nx.DiGraph[Any],
    reasoning: Reasoning,
    prefix: tuple[str, ...],
    moments: dict[Moment, tuple[str, str]],
) -> None:
    tables = reasoning.tables
    # An interval with no id is the moment within a date that an offset counts from.
    ids = [id or f"_{number}" for number, id in enumerate(tables.ids)]
    nodes = [(*prefix, id, side) for id in ids for side in _SIDES]

    def calendar(moment: Moment) -> tuple[str, str]:
        if moment not in moments:
            moments[moment] = ("calendar", str(CalendarTime.at(moment, Unit.SECOND)))
        return moments[moment]

    def join(earlier: object, later: object, strict: int, claim: int) -> None:
        link = None if claim == NO_CLAIM else tables.links[claim]
        confidence = 1.0 if claim == NO_CLAIM else tables.confidences[claim]
        graph.add_edge(earlier, later, strict=bool(strict), link=link, confidence=confidence)

    for point, node in enumerate(nodes):
        low, high = tables.lows[point], tables.highs[point]
        earliest = None if low is None else low >> 1
        latest = None if high is None else (high + 1) >> 1
        status = tables.factuality[point >> 1]
        graph.add_node(node, earliest=earliest, latest=latest, factuality=status)
        if low is not None:
            join(calendar(low >> 1), node, low & 1, tables.trails[tables.low_trails[point]][0])
        if high is not None:
            claim = tables.trails[tables.high_trails[point]][0]
            join(node, calendar((high + 1) >> 1), high & 1, claim)
    for point, edges in enumerate(reasoning.paths.edges):
        # Of two edges between the same points, a strict or more trusted one is written last.
        for later, strict, claim in sorted(edges, key=lambda edge: (edge[1], -edge[2])):
            join(nodes[point], nodes[later], strict, claim)
