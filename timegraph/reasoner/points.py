"""The graph of points that a network's claims make, in topological order."""

from __future__ import annotations

from collections.abc import Collection
from itertools import accumulate

from timegraph.mapper.network import UNREAL, Edge, Network, Point

Step = tuple[Point, Edge, int]  # the point at the other end, the edge, its claim


class PointGraph:
    """Edges by point. That an interval starts before it ends goes without saying.

    Ranks never fall along an edge of plain order, and only points on a cycle of them share one.
    """

    def __init__(self, network: Network) -> None:
        self.network = network
        self.size = 2 * len(network.intervals)
        self.unreal = [interval.factuality in UNREAL for interval in network.intervals]
        claims = enumerate(network.claims)
        self._set_edges([(edge, number) for number, claim in claims for edge in claim.edges])
        self.ranks = self._ranked()

    def remove(self, claims: Collection[int]) -> None:
        ranks = self.ranks
        removed = [edge for edge, claim in self.edges if claim in claims]
        if removed:
            self._set_edges([pair for pair in self.edges if pair[1] not in claims])
        if any(ranks[edge.earlier] == ranks[edge.later] for edge in removed):
            self.ranks = self._ranked()

    def loops(self) -> list[int]:
        """A number for each point, shared by all that one cycle could join, lengths included.

        Only a length leads back to a lower rank, so a cycle stays within the ranks that they span.
        """
        ranks = self.ranks
        spans = [(ranks[edge[1]], ranks[edge[0]]) for edge, _ in self.edges if edge[3]]
        if not spans:
            return ranks
        changes = [0] * (self.size + 1)
        for first, last in spans:
            if first < last:
                changes[first + 1] += 1
                changes[last + 1] -= 1
        numbers = list(accumulate(not spanned for spanned in accumulate(changes)))
        return [numbers[rank] for rank in ranks]

    def _set_edges(self, edges: list[tuple[Edge, int]]) -> None:
        self.edges = edges
        self.later: dict[Point, list[Step]] = {}
        self.earlier: dict[Point, list[Step]] = {}
        for edge, claim in edges:
            self.later.setdefault(edge[0], []).append((edge[1], edge, claim))
            self.earlier.setdefault(edge[1], []).append((edge[0], edge, claim))

    def _ranked(self) -> list[int]:
        """Peels off the points with nothing before or after them, and condenses the rest."""
        order = [edge for edge, _ in self.edges if edge[3] is None]
        ranks = [-1] * self.size
        first = self._peeled(order, 1, ranks)
        for rank, point in enumerate(first):
            ranks[point] = rank
        if len(first) < self.size:
            order = [edge for edge in order if ranks[edge[0]] < 0]
            for rank, point in enumerate(self._peeled(order, 0, ranks), 1):
                ranks[point] = self.size - rank
            for rank, component in enumerate(_condensed(order, ranks), len(first)):
                for point in component:
                    ranks[point] = rank
        return ranks

    def _peeled(self, order: list[Edge], side: int, ranks: list[int]) -> list[Point]:
        """The unranked points that no cycle precedes (side 1) or follows (side 0), in order."""
        steps = self.later if side else self.earlier
        waiting = [1 - side, side] * (self.size // 2)
        for edge in order:
            waiting[edge.later if side else edge.earlier] += 1
        # Depth first, so that an interval's two ends get ranks close together.
        stack = [point for point, count in enumerate(waiting) if not count and ranks[point] < 0]
        peeled = []
        while stack:
            point = stack.pop()
            peeled.append(point)
            for other, edge, _ in steps.get(point, ()):
                if edge[3] is None and ranks[other] < 0:
                    waiting[other] -= 1
                    if not waiting[other]:
                        stack.append(other)
            if point & 1 != side and ranks[other := point ^ 1] < 0:
                waiting[other] -= 1
                if not waiting[other]:
                    stack.append(other)
        return peeled


def _condensed(order: list[Edge], ranks: list[int]) -> list[set[Point]]:
    """The strongly connected components of the unranked points, earliest first."""
    import networkx as nx  # it loads slowly, and stored reasonings do not need it

    pairs = [(start, start + 1) for start in range(0, len(ranks), 2) if ranks[start] < 0]
    pairs += [(edge[0], edge[1]) for edge in order]
    graph: nx.DiGraph[Point] = nx.DiGraph()
    graph.add_edges_from([pair for pair in pairs if ranks[pair[0]] < 0 and ranks[pair[1]] < 0])
    # Tarjan's algorithm finishes each component after all those that it leads to.
    return list(nx.strongly_connected_components(graph))[::-1]
