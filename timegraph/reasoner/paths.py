"""Order between the points of one document, found by search when it is asked for.

A path may begin or end among things that did not happen, but never passes through them on its way
from one thing that happened to another. So a search carries a *stage*: 0 before it has met anything
real, 1 among real things, and 2 once it has left them.
"""

from __future__ import annotations

from collections.abc import Sequence
from heapq import heappop, heappush

from timegraph.mapper.network import Point
from timegraph.reasoner.trails import NO_CLAIM

_REMEMBERED_POINTS = 1 << 20
_NEXT_STAGE = ((1, 0), (1, 2), (None, 2))  # by stage, then by whether the next point is unreal


def sequence(edges: Sequence[int], size: int) -> list[int]:
    """A place for each point: in order of number, but each after all that it must follow."""
    preceding = [[point - 1] if point & 1 else [] for point in range(size)]
    for earlier, later in zip(edges[::4], edges[1::4], strict=True):
        preceding[later].append(earlier)
    places, met = [-1] * size, [False] * size
    count = 0
    stack = list(reversed(range(size)))
    while stack:
        point = stack.pop()
        if point < 0:
            places[~point] = count
            count += 1
        elif not met[point]:
            met[point] = True
            stack += (~point, *sorted(preceding[point], reverse=True))
    return places


class Paths:
    def __init__(self, edges: Sequence[int], ranks: Sequence[int], unreal: Sequence[bool]) -> None:
        self._ranks = ranks
        self._unreal = unreal
        self._all_real = not any(unreal)
        points = range(len(ranks))
        self.edges = [[] if p & 1 else [(p + 1, 1, NO_CLAIM)] for p in points]
        self._later = [[] if p & 1 else [p + 1] for p in points]
        self._earlier = [[p - 1] if p & 1 else [] for p in points]
        fields = iter(edges)
        for earlier, later, strict, claim in zip(fields, fields, fields, fields, strict=True):
            self.edges[earlier].append((later, strict, claim))
            self._later[earlier].append(later)
            self._earlier[later].append(earlier)
        self._reached: dict[tuple[Point, bool], set[Point]] = {}
        self._remembered = 0

    def reach(self, point: Point, forward: bool) -> set[Point]:
        """The points that are no earlier (or no later) than this one, itself included."""
        found = self._reached.get((point, forward))
        if found is None:
            neighbours = self._later if forward else self._earlier
            found = {point}
            # One flood for each stage that is left.
            stages = (True, False, True) if self._unreal[point] else (False, True)
            for unreal in stages[:1] if self._all_real else stages:
                stack = list(found)
                while stack:
                    for other in neighbours[stack.pop()]:
                        if other not in found and self._unreal[other] == unreal:
                            found.add(other)
                            stack.append(other)
            self._remembered += len(found)
            if self._remembered > _REMEMBERED_POINTS:
                self._reached, self._remembered = {}, len(found)
            self._reached[point, forward] = found
        return found

    def leads(self, source: Point, target: Point) -> bool:
        if self._ranks[source] > self._ranks[target]:
            return False
        if (earlier := self._reached.get((target, False))) is not None:
            return source in earlier
        return target in self.reach(source, True)

    def strongest(
        self, source: Point, target: Point, confidences: Sequence[float], weak: bool
    ) -> tuple[bool, list[int]] | None:
        """Whether `source` is strictly earlier, and the claims on the most confident path.

        A strict path is preferred to any other, unless `weak`. None if there is no path.
        """
        last_rank = self._ranks[target]
        first = (source, 0 if self._unreal[source] else 1, 0)
        heap = [(-1.0, 0, first, first, NO_CLAIM)]
        came_by: dict[tuple[int, int, int], tuple[tuple[int, int, int], int]] = {}
        best = None
        while heap:
            score, steps, state, previous, claim = heappop(heap)
            if state in came_by:
                continue
            came_by[state] = (previous, claim)
            point, stage, strict = state
            if point == target and (strict or best is None):
                best = state
                if strict or weak:
                    break
            for later, is_strict, claim in self.edges[point]:
                next_stage = _NEXT_STAGE[stage][self._unreal[later]]
                if next_stage is not None and self._ranks[later] <= last_rank:
                    is_link = claim != NO_CLAIM
                    trust = score * confidences[claim] if is_link else score
                    following = (later, next_stage, strict | is_strict)
                    heappush(heap, (trust, steps + is_link, following, state, claim))
        if best is None:
            return None
        state, claims = best, []
        while state != first:
            state, claim = came_by[state]
            claims.append(claim)
        return bool(best[2]), [claim for claim in reversed(claims) if claim != NO_CLAIM]
