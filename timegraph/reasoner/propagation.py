"""Bounds for every point: sweeps in topological order, forward for lows and back for highs."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from heapq import heapify, heappop, heappush

from timegraph.mapper.network import UNBOUNDED, Point, Tick
from timegraph.reasoner.gaps import earliest_after, latest_before
from timegraph.reasoner.points import PointGraph
from timegraph.reasoner.trails import NO_CLAIM, NO_TRAIL, Trails

# Lengths run both ways, so a sweep can come back to a point. It settles in a few visits, unless
# lengths contradict each other by less than the calendar's unevenness. Stopping is always sound.
MOST_VISITS = 64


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
        steps, last = (graph.later, 1) if sign > 0 else (graph.earlier, 0)
        unreal, is_better, extend = graph.unreal, trails.is_better, trails.extend
        visits: dict[Point, int] = {}
        # Among equal points the tightest goes first, so that the others are visited once.
        heap = [(sign * ranks[point], -ticks[point], proofs[point], point) for point in pending]
        heapify(heap)
        pending.clear()
        while heap:
            _, tick, trail, point = heappop(heap)
            if on_visit:
                on_visit(point)
                while pending:
                    other = pending.pop()
                    heappush(heap, (sign * ranks[other], -ticks[other], proofs[other], other))
            tick = -tick
            if tick != ticks[point] or trail != proofs[point]:
                continue
            if point & 1 != last:  # on to the interval's other end
                other, passed = point ^ 1, tick | 1
                if (
                    passed > ticks[other]
                    or (passed == ticks[other] and is_better(trail, NO_CLAIM, proofs[other]))
                ) and not (opposite and passed + opposite[other] > 0):
                    ticks[other], proofs[other] = passed, trail
                    if on_visit or other in steps:
                        heappush(heap, (sign * ranks[other], -passed, trail, other))
            for other, edge, claim in steps.get(point, ()):
                if edge[3] is None:
                    passed = tick | edge[2]
                elif opposite:
                    continue
                elif tick >= UNBOUNDED:
                    passed = tick
                else:
                    passed = earliest_after(tick, edge) if sign > 0 else -latest_before(-tick, edge)
                    if passed > ticks[other]:
                        visits[other] = visits.get(other, 0) + 1
                        if visits[other] > MOST_VISITS + len(graph.later.get(other, ())):
                            if self.guarded:
                                continue
                            passed = UNBOUNDED  # marks all that follows for a closer look
                if passed < ticks[other]:
                    continue
                if passed == ticks[other] and not is_better(trail, claim, proofs[other]):
                    continue
                if unreal[point >> 1] and not unreal[other >> 1]:
                    if self.guarded:
                        continue
                    self.leaked = True
                if not opposite or passed + opposite[other] <= 0:
                    ticks[other] = passed
                    proofs[other] = extended = extend(trail, claim)
                    heappush(heap, (sign * ranks[other], -passed, extended, other))


class Solution:
    """The tightest bounds that a graph gives. If `guarded`, the unreal does not bound the real."""

    def __init__(self, graph: PointGraph, rejected: Container[int], guarded: bool) -> None:
        self.graph = graph
        network = graph.network
        self.trails = trails = Trails(network.claims)
        self.low, self.high = Side(graph, trails, 1, guarded), Side(graph, trails, -1, guarded)
        for number, interval in enumerate(network.intervals):
            if interval.ticks:
                start, end = interval.ticks
                self.low.ticks[2 * number : 2 * number + 2] = start, end
                self.high.ticks[2 * number : 2 * number + 2] = -start, -end
        for number, claim in enumerate(network.claims):
            if not claim.limits or number in rejected:
                continue
            trail = NO_TRAIL
            for point, low, high, stated in claim.limits:
                for side, tick in ((self.low, low), (self.high, -high)):
                    if tick > side.ticks[point] or (
                        tick == side.ticks[point] != -UNBOUNDED
                        and trails.is_better(NO_TRAIL, number, side.proofs[point])
                    ):
                        if trails.stated[trail] is not stated:
                            trail = trails.begin(number, stated)
                        side.tighten(point, tick, trail)
        self.low.sweep()
        self.high.sweep()

    def overdrawn(self) -> set[Point]:
        """The points whose bounds cross, or have run away."""
        pairs = enumerate(zip(self.low.ticks, self.high.ticks, strict=True))
        return {
            point
            for point, (low, high) in pairs
            if low + high > 0 or low >= UNBOUNDED or high >= UNBOUNDED
        }
