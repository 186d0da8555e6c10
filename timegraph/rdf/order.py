"""Which points the links of a document put before or after a given one."""

from __future__ import annotations

from collections import Counter
from functools import cached_property

from timegraph.mapper.network import UNREAL, Point
from timegraph.reasoner import Reasoning

_REMEMBERED = 8


class Order:
    """One search from a point serves all its pairs. Only for things that happened."""

    def __init__(self, reasoning: Reasoning) -> None:
        self.reasoning = reasoning
        self._strict: dict[tuple[Point, bool], set[Point]] = {}

    def reach(self, point: Point, forward: bool, strict: bool) -> set[Point]:
        if not strict:
            return self.reasoning.paths.reach(point, forward)
        if (point, forward) not in self._strict:
            if len(self._strict) == _REMEMBERED:
                self._strict.clear()
            self._strict[point, forward] = self._strictly_reached(point, forward)
        return self._strict[point, forward]

    def is_alone(self, point: Point) -> bool:
        """Whether links make no other point equal to this one."""
        return self._sharing[self.reasoning.tables.ranks[point]] == 1

    @cached_property
    def _sharing(self) -> Counter[int]:
        return Counter(self.reasoning.tables.ranks)

    def _strictly_reached(self, point: Point, forward: bool) -> set[Point]:
        steps = self._steps[forward]
        loosely = self.reasoning.paths.reach(point, forward)
        found = {other for it in loosely for other, strict in steps[it] if strict}
        stack = list(found)
        while stack:
            for other, _ in steps[stack.pop()]:
                if other not in found:
                    found.add(other)
                    stack.append(other)
        return found

    @cached_property
    def _steps(self) -> dict[bool, list[list[tuple[Point, int]]]]:
        """The edges between things that happened, by direction and then by point."""
        edges, status = self.reasoning.paths.edges, self.reasoning.tables.factuality
        steps: dict[bool, list[list[tuple[Point, int]]]] = {
            forward: [[] for _ in edges] for forward in (False, True)
        }
        for earlier, following in enumerate(edges):
            for later, strict, _ in following:
                if status[earlier >> 1] not in UNREAL and status[later >> 1] not in UNREAL:
                    steps[True][earlier].append((later, strict))
                    steps[False][later].append((earlier, strict))
        return steps
