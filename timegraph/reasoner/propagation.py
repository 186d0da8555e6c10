"""Bounds for every point: sweeps in topological order, forward for lows and back for highs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from heapq import heapify, heappop, heappush

from timegraph.mapper.network import UNBOUNDED, UNREAL, Edge, Limit, Network, Point, Tick
from timegraph.mapper.times import ticks
from timegraph.reasoner.gaps import earliest_after, latest_before
from timegraph.reasoner.trails import NO_CLAIM, NO_TRAIL, Trails

# Lengths run both ways, so a sweep can come back to a point. It settles in a few visits, unless
# lengths contradict each other by less than the calendar's unevenness. Stopping is always sound.
_MOST_VISITS = 64

Step = tuple[Point, Edge, int]  # the point at the other end, the edge, its claim


class PointGraph:
    """The edges of some claims, by point, with a topological rank for each point."""

    def __init__(self, network: Network, claims: Iterable[int]) -> None:
        import networkx as nx  # it loads slowly, and stored reasonings do not need it

        self.network = network
        self.size = 2 * len(network.intervals)
        self.unreal = [it.factuality in UNREAL for it in network.intervals for _ in "se"]
        self.later: list[list[Step]] = [[] for _ in range(self.size)]
        self.earlier: list[list[Step]] = [[] for _ in range(self.size)]
        self.limits: list[tuple[Limit, int]] = []
        self.edges: list[tuple[Edge, int]] = []
        for number in claims:
            claim = network.claims[number]
            for limit in claim.limits:
                self.limits.append((limit, number))
            for edge in claim.edges:
                self.edges.append((edge, number))
                self.later[edge[0]].append((edge[1], edge, number))
                self.earlier[edge[1]].append((edge[0], edge, number))
        for start in range(0, self.size, 2):
            edge = Edge(start, start + 1, True)
            self.later[start].append((start + 1, edge, NO_CLAIM))
            self.earlier[start + 1].append((start, edge, NO_CLAIM))

        order = [(edge[0], edge[1]) for edge, _ in self.edges if edge.gap is None]
        linked = {point & ~1 for pair in order for point in pair}
        graph: nx.DiGraph[Point] = nx.DiGraph()
        graph.add_edges_from([*((start, start + 1) for start in sorted(linked)), *order])
        # An interval with no links needs only its start ranked below its end.
        self.ranks = [0, 1] * len(network.intervals)
        # Tarjan's algorithm finishes each component after all those that it leads to.
        components = list(nx.strongly_connected_components(graph)) if order else []
        for rank, component in enumerate(reversed(components)):
            for point in component:
                self.ranks[point] = rank

    def loops(self) -> Sequence[int]:
        """A number for each point, shared by those that a cycle may join, lengths included."""
        import networkx as nx

        ranks = self.ranks
        if all(edge.gap is None for edge, _ in self.edges):
            return ranks
        involved = sorted({point & ~1 for edge, _ in self.edges for point in edge[:2]})
        graph: nx.DiGraph[Point] = nx.DiGraph()
        graph.add_edges_from([(start, start + 1) for start in involved])
        graph.add_edges_from([edge[:2] for edge, _ in self.edges])
        numbers = [0] * self.size
        for number, component in enumerate(nx.strongly_connected_components(graph)):
            for point in component:
                numbers[point] = number
        return numbers


class Side:
    """The lower or the upper bounds of all points, with their trails.

    Upper bounds are kept negated, so that on either side a greater tick is a tighter one.
    """

    def __init__(self, graph: PointGraph, trails: Trails, sign: int, guarded: bool) -> None:
        self.graph, self.trails, self.sign, self.guarded = graph, trails, sign, guarded
        self.ticks = [-UNBOUNDED] * graph.size
        self.proofs = [NO_TRAIL] * graph.size
        self.pending: set[Point] = set()
        self.leaked = False  # whether something unreal has bounded something real

    def tighten(self, point: Point, tick: Tick, trail: int) -> None:
        self.ticks[point], self.proofs[point] = tick, trail
        self.pending.add(point)

    def sweep(
        self,
        opposite: Sequence[Tick] | None = None,
        on_visit: Callable[[Point], None] | None = None,
    ) -> None:
        """Passes pending bounds along the edges.

        With `opposite`, the bounds are nominal: they go by order alone, and never past those.
        """
        graph, sign, trails = self.graph, self.sign, self.trails
        ticks, proofs, pending, ranks = self.ticks, self.proofs, self.pending, graph.ranks
        steps = graph.later if sign > 0 else graph.earlier
        unreal = graph.unreal
        visits: dict[Point, int] = {}
        # Among equal points the tightest goes first, so that the others are visited once.
        heap = [(sign * ranks[point], -ticks[point], point) for point in pending]
        heapify(heap)
        pending.clear()
        settled: dict[Point, tuple[Tick, int]] = {}
        while heap:
            point = heappop(heap)[2]
            if settled.get(point) == (ticks[point], proofs[point]):
                continue
            if on_visit:
                on_visit(point)
                while pending:
                    other = pending.pop()
                    heappush(heap, (sign * ranks[other], -ticks[other], other))
            tick, trail = settled[point] = ticks[point], proofs[point]
            count = visits[point] = visits.get(point, 0) + 1
            if count > _MOST_VISITS and not opposite:
                if self.guarded:
                    continue
                tick = ticks[point] = UNBOUNDED  # marks all that follows for a closer look
            for other, edge, claim in steps[point]:
                if edge[3] is None:
                    passed = tick | edge[2]
                elif opposite:
                    continue
                elif tick >= UNBOUNDED:
                    passed = tick
                else:
                    passed = earliest_after(tick, edge) if sign > 0 else -latest_before(-tick, edge)
                if passed < ticks[other]:
                    continue
                if passed == ticks[other] and not trails.is_better(trail, claim, proofs[other]):
                    continue
                if unreal[point] and not unreal[other]:
                    if self.guarded:
                        continue
                    self.leaked = True
                if opposite and passed + opposite[other] > 0:
                    continue
                ticks[other], proofs[other] = passed, trails.extend(trail, claim)
                heappush(heap, (sign * ranks[other], -passed, other))


class Solution:
    """The tightest bounds that a graph gives. If `guarded`, the unreal does not bound the real."""

    def __init__(self, graph: PointGraph, guarded: bool) -> None:
        self.graph = graph
        self.trails = trails = Trails(graph.network.claims)
        self.low, self.high = Side(graph, trails, 1, guarded), Side(graph, trails, -1, guarded)
        for number, interval in enumerate(graph.network.intervals):
            if interval.time:
                start, end = ticks(interval.time)
                self.low.ticks[2 * number : 2 * number + 2] = start, end
                self.high.ticks[2 * number : 2 * number + 2] = -start, -end
        for (point, low, high, stated), claim in graph.limits:
            for side, tick in ((self.low, low), (self.high, -high)):
                if tick > side.ticks[point] or (
                    tick == side.ticks[point] != -UNBOUNDED
                    and trails.is_better(NO_TRAIL, claim, side.proofs[point])
                ):
                    side.tighten(point, tick, trails.begin(claim, stated))
        self.low.sweep()
        self.high.sweep()

    def overdrawn(self) -> set[Point]:
        """The points whose bounds cross."""
        pairs = enumerate(zip(self.low.ticks, self.high.ticks, strict=True))
        return {
            point for point, (low, high) in pairs if low + high > 0 or max(low, high) >= UNBOUNDED
        }
