"""Decides which claims to set aside, the most trusted being admitted first.

With every claim in, a contradiction shows as a cycle or as bounds that cross. Only the claims that
touch such places can be at fault, so only they are tried one at a time.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from itertools import pairwise

from timegraph.mapper.network import UNBOUNDED, Edge, Limit, Point, Tick
from timegraph.reasoner.gaps import earliest_after, in_dates, in_months, in_seconds, latest_before
from timegraph.reasoner.points import PointGraph
from timegraph.reasoner.propagation import MOST_VISITS
from timegraph.reasoner.trails import NO_CLAIM

Chain = tuple[int, "Chain"] | None  # a claim and those before it
Witness = dict[Point, int]
Bound = tuple[Tick, Chain]
_OPEN: Bound = (UNBOUNDED, None)
_NEARBY_POINTS = 32
_CLEAR_LEAD = 100  # of steps back in time over steps forward


def set_aside(graph: PointGraph, overdrawn: set[Point]) -> dict[int, list[int]]:
    """The claims that contradict more trusted ones, each with a cycle that starts with itself."""
    loops = graph.loops()
    looped = [(edge, claim) for edge, claim in graph.edges if loops[edge[0]] == loops[edge[1]]]
    starts = {edge[0] & ~1 for edge, _ in looped}
    # A loop of "no later than" alone only says that its points coincide.
    tight = {loops[edge[0]] for edge, _ in looped if edge.strict or edge.gap}
    tight |= {loops[start] for start in starts if loops[start] == loops[start + 1]}
    if not tight and not overdrawn:
        return {}
    gaps = [edge.gap for edge, _ in looped if edge.gap]
    scales = [_Cycles(in_seconds)]
    scales += [_Cycles(in_dates)] if any(gap.whole_days for gap in gaps) else []
    scales += [_Cycles(in_months)] if any(gap.months for gap in gaps) else []
    calendar = _Calendar(graph, overdrawn)
    rejected = {}
    for number, claim in enumerate(graph.network.claims):
        edges = [it for it in claim.edges if loops[it[0]] == loops[it[1]] in tight]
        chain, tried = None, []
        for scale in scales if edges else ():
            tried.append(scale)
            if chain := scale.admit(edges, number):
                break
        if overdrawn and not chain:
            chain = calendar.admit(claim.limits, claim.edges, number)
        if chain:
            for scale in tried:
                scale.withdraw()
            rejected[number] = list(dict.fromkeys([number, *_unrolled(chain)]))
    return rejected


def _unrolled(chain: Chain) -> list[int]:
    claims = []
    while chain:
        claim, chain = chain
        if claim != NO_CLAIM:
            claims.append(claim)
    return claims[::-1]


def _reversed(chain: Chain) -> Chain:
    other: Chain = None
    while chain:
        claim, chain = chain
        other = (claim, other)
    return other


class _Cycles:
    """Keeps one placing of the points that satisfies every edge so far.

    A new edge that does not fit is made to, by pushing later points on or pulling earlier ones
    back, whichever ends sooner. If that moves the edge's own other end, the edges form a cycle.
    """

    def __init__(self, scale: Callable[[Edge], int | None]) -> None:
        self.scale = scale
        self.own_weight = scale(Edge(0, 1, True)) or 0
        self.latest: list[Edge] = []  # the edges of the claim that was last tried
        self.witness: Witness = {}
        self.steps: dict[int, defaultdict[Point, list[tuple[Point, int, int]]]] = {
            1: defaultdict(list),
            -1: defaultdict(list),
        }

    def admit(self, edges: list[Edge], claim: int) -> Chain:
        self.latest = []
        for edge in edges:
            if (weight := self.scale(edge)) is None:
                continue
            earlier, later = edge.earlier, edge.later
            for start in (earlier & ~1, later & ~1):
                if start not in self.witness:
                    self.witness[start], self.witness[start + 1] = 0, self.own_weight
                    self._insert(start, start + 1, self.own_weight, NO_CLAIM)
            if self.witness[earlier] + weight > self.witness[later]:
                outcome = self._repair(earlier, later, weight, claim)
                if isinstance(outcome, tuple):
                    return outcome
                self.witness.update(outcome)
            self._insert(earlier, later, weight, claim)
            self.latest.append(edge)
        return None

    def withdraw(self) -> None:
        for edge in self.latest:
            self.steps[1][edge.earlier].pop()
            self.steps[-1][edge.later].pop()

    def _insert(self, earlier: Point, later: Point, weight: int, claim: int) -> None:
        self.steps[1][earlier].append((later, weight, claim))
        self.steps[-1][later].append((earlier, weight, claim))

    def _repair(
        self, earlier: Point, later: Point, weight: int, claim: int
    ) -> Witness | tuple[int, Chain]:
        searches = (
            self._move(earlier, later, weight, claim, 1),
            self._move(later, earlier, weight, claim, -1),
        )
        while True:
            for search in searches:
                if (outcome := next(search)) is not None:
                    return outcome

    def _move(
        self, fixed: Point, first: Point, weight: int, claim: int, sign: int
    ) -> Iterator[Witness | tuple[int, Chain] | None]:
        """Yields None after each step, and at last the new places or the shortest cycle."""
        moved: Witness = {}
        witness, steps = self.witness, self.steps[sign]
        queue: deque[tuple[Point, int, tuple[int, Chain]]] = deque()
        queue.append((first, witness[fixed] + sign * weight, (claim, None)))
        while queue:
            point, place, chain = queue.popleft()
            if sign * (place - moved.get(point, witness[point])) <= 0:
                continue
            if point == fixed:
                yield chain
            moved[point] = place
            for other, weight, claim in steps[point]:
                if claim in (NO_CLAIM, chain[0]):
                    queue.appendleft((other, place + sign * weight, chain))
                else:
                    queue.append((other, place + sign * weight, (claim, chain)))
                yield None
        yield moved


def _runs_backward(graph: PointGraph, suspects: set[Point]) -> bool:
    limits = (it for claim in graph.network.claims for it in claim.limits if it.point in suspects)
    highs = (limit.high for limit in limits if limit.high != UNBOUNDED and limit.point & 1)
    return sum((new < old) - (new > old) for old, new in pairwise(highs)) >= _CLEAR_LEAD


def _turned(edge: Edge) -> Edge:
    return Edge(edge.later, edge.earlier, edge.strict, edge.gap)


def _mirrored_latest(high: Tick, edge: Edge) -> Tick:
    return -earliest_after(-high, _turned(edge))


class _Calendar:
    """Keeps upper bounds up to date, and checks them against the stated lower ones.

    Texts mostly run forward in time, so a new upper bound seldom travels far. One that runs
    backward is seen in a mirror, where ticks are negated and edges turned round.
    """

    def __init__(self, graph: PointGraph, suspects: set[Point]) -> None:
        self.suspects = suspects
        self.mirrored = _runs_backward(graph, suspects)
        self.passed = _mirrored_latest if self.mirrored else latest_before
        self.lows: dict[Point, Bound] = dict.fromkeys(suspects, (-UNBOUNDED, None))
        self.stated_highs: dict[Point, Bound] = {}
        self.earlier: dict[Point, list[tuple[Edge, int]]] = {point: [] for point in suspects}
        self.later: dict[Point, list[Point]] = {point: [] for point in suspects}
        for point in suspects:
            if span := graph.network.intervals[point >> 1].ticks:
                tick = -span[point & 1] if self.mirrored else span[point & 1]
                self.lows[point] = self.stated_highs[point] = (tick, None)
            elif point & 1 and point - 1 in suspects:
                own = Edge(point - 1, point, True)
                self._insert(_turned(own) if self.mirrored else own, NO_CLAIM)
        self.highs = dict(self.stated_highs)

    def admit(self, limits: list[Limit], edges: list[Edge], claim: int) -> Chain:
        suspects, lows, highs = self.suspects, self.lows, self.highs
        limits = [limit for limit in limits if limit.point in suspects]
        edges = [edge for edge in edges if edge.earlier in suspects and edge.later in suspects]
        if not limits and not edges:
            return None
        if self.mirrored:
            limits = [limit._replace(low=-limit.high, high=-limit.low) for limit in limits]
            edges = list(map(_turned, edges))
        old_lows = {limit.point: lows[limit.point] for limit in limits}
        old_stated = {point: self.stated_highs.get(point, _OPEN) for point in old_lows}
        queue: deque[tuple[Point, Tick, Chain]] = deque()
        for point, low, high, _ in limits:
            if low > lows[point][0]:
                lows[point] = (low, (claim, None))
            if high < self.stated_highs.get(point, _OPEN)[0]:
                self.stated_highs[point] = (high, (claim, None))
                queue.append((point, high, (claim, None)))
        for edge in edges:
            self._insert(edge, claim)
            high, chain = highs.get(edge.later, _OPEN)
            if high != UNBOUNDED:
                queue.append((edge.earlier, self.passed(high, edge), (claim, chain)))
        old_highs: dict[Point, Bound] = {}
        crossed = [point for point in old_lows if lows[point][0] > highs.get(point, _OPEN)[0]]
        if crossed:
            cycle = self._cycle(crossed[0], highs)
        elif not (cycle := self._spread(queue, highs, old_highs)):
            return None
        cycle = self._shortened(cycle, [*old_lows, *(edge.later for edge in edges)])
        lows.update(old_lows)
        highs.update(old_highs)
        self.stated_highs.update(old_stated)
        for edge in edges:
            self.earlier[edge.later].pop()
            self.later[edge.earlier].pop()
        return _reversed(cycle) if self.mirrored else cycle

    def _insert(self, edge: Edge, claim: int) -> None:
        self.earlier[edge.later].append((edge, claim))
        self.later[edge.earlier].append(edge.later)

    def _cycle(self, point: Point, highs: dict[Point, Bound]) -> Chain:
        stated = self.lows[point][1]
        return stated[0] if stated else NO_CLAIM, highs[point][1]

    def _shortened(self, cycle: Chain, touched: list[Point]) -> Chain:
        """The tightest date need not be the nearest, so search again from all the dates nearby."""
        length = len(set(_unrolled(cycle)))
        if length <= 2:
            return cycle
        near, seen = touched, set(touched)
        for point in near:
            for other in self.later[point][:_NEARBY_POINTS]:
                if other not in seen and len(near) < _NEARBY_POINTS:
                    seen.add(other)
                    near.append(other)
        seeds = deque((point, *self.stated_highs.get(point, _OPEN)) for point in near)
        other_cycle = self._spread(seeds, {}, {}, length * _NEARBY_POINTS)
        return other_cycle if 0 < len(set(_unrolled(other_cycle))) < length else cycle

    def _spread(
        self,
        queue: deque[tuple[Point, Tick, Chain]],
        highs: dict[Point, Bound],
        old: dict[Point, Bound],
        steps: int = -1,
    ) -> Chain:
        """Lowers upper bounds, nearest first, and stops at one that passes its lower bound."""
        visits: defaultdict[Point, int] = defaultdict(int)
        while queue and steps:
            steps -= 1
            point, high, chain = queue.popleft()
            bound = highs.get(point, _OPEN)
            if high >= bound[0]:
                continue
            old.setdefault(point, bound)
            highs[point] = (high, chain)
            if high < self.lows[point][0]:
                return self._cycle(point, highs)
            visits[point] += 1
            for edge, claim in self.earlier[point]:
                if claim == NO_CLAIM:
                    queue.appendleft((edge.earlier, self.passed(high, edge), chain))
                elif edge.gap is None or visits[point] <= MOST_VISITS:
                    queue.append((edge.earlier, self.passed(high, edge), (claim, chain)))
        return None
