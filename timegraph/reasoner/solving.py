"""From a network to all that follows from it."""

from __future__ import annotations

from timegraph.mapper.network import UNBOUNDED, Network
from timegraph.reasoner.admission import set_aside
from timegraph.reasoner.nominal import values
from timegraph.reasoner.points import PointGraph
from timegraph.reasoner.propagation import Solution
from timegraph.reasoner.reasoning import Reasoning, Tables
from timegraph.vocabulary.memory import without_cycle_collection


@without_cycle_collection()
def reason(network: Network) -> Reasoning:
    """Sets aside the claims that contradict more trusted ones, and propagates the rest."""
    claims, intervals = network.claims, network.intervals
    graph = PointGraph(network)
    solution = Solution(graph, (), guarded=False)
    overdrawn = solution.overdrawn()
    rejected = set_aside(graph, overdrawn)
    admitted = [number for number in range(len(claims)) if number not in rejected]
    if rejected:
        graph.remove(rejected)
    if rejected or overdrawn or solution.low.leaked or solution.high.leaked:
        solution = Solution(graph, rejected, guarded=True)

    # Working out values narrows the solution, so the sound bounds are copied first.
    lows = [None if tick == -UNBOUNDED else tick for tick in solution.low.ticks]
    highs = [None if tick == -UNBOUNDED else -tick for tick in solution.high.ticks]
    low_trails, high_trails = solution.low.proofs[:], solution.high.proofs[:]
    solution.low.guarded = solution.high.guarded = True
    links = [claim.id if claim.is_link else None for claim in claims]
    return Reasoning(
        Tables(
            ids=[interval.id for interval in intervals],
            factuality=[interval.factuality for interval in intervals],
            reporters=[interval.reporter for interval in intervals],
            values=values(solution, admitted),
            lows=lows,
            highs=highs,
            low_trails=low_trails,
            high_trails=high_trails,
            ranks=graph.ranks,
            links=links,
            confidences=[claim.confidence for claim in claims],
            edges=[
                field
                for (earlier, later, strict, gap), claim in graph.edges
                if gap is None
                for field in (earlier, later, int(strict), claim)
            ],
            trails=solution.trails.rows,
            conflicts=[
                [claims[first].id, *filter(None, (links[number] for number in rest))]
                for first, *rest in rejected.values()
            ],
        )
    )
