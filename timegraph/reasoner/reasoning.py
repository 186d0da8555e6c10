"""Everything that follows from one document, in a form that is linear in its size."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from math import prod
from typing import Any, Literal, NamedTuple

from timegraph.errors import InputError
from timegraph.mapper.network import UNBOUNDED, UNREAL, Point, Tick
from timegraph.reasoner.paths import Paths, sequence
from timegraph.reasoner.placements import Bounds, Conflict, Dated, Lasting, Placement, Possible
from timegraph.reasoner.trails import NO_TRAIL, claims_behind
from timegraph.vocabulary.calendar import CalendarTime
from timegraph.vocabulary.document import Factuality
from timegraph.vocabulary.durations import Duration
from timegraph.vocabulary.relations import ALLEN

Inferred = Literal["before", "during", "costarts"]
# Each property as pairs of points, the first no later than the second.
PROPERTIES: dict[Inferred, tuple[tuple[str, str], ...]] = {
    "before": (("xe", "ys"),),
    "during": (("ys", "xs"), ("xe", "ye")),
    "costarts": (("xs", "ys"), ("ys", "xs")),
}
VALUES = ("begins", "ends", "when", "length")
BOUNDS = ("start.earliest", "start.latest", "end.earliest", "end.latest")
_LAYOUT = b"2"  # changes whenever the tables, or what is concluded, do
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Tables(NamedTuple):
    """Plain lists, so that storing them is one call. Claims and trails go by their numbers."""

    ids: list[str | None]  # by interval
    factuality: list[Factuality]
    reporters: list[str | None]
    values: list[Any]  # rows of VALUES, each None or (text, confidence, *trails)
    lows: list[Tick | None]  # by point
    highs: list[Tick | None]
    low_trails: list[int]
    high_trails: list[int]
    ranks: list[int]  # never falls along an edge
    links: list[str | None]  # by claim
    confidences: list[float]
    edges: list[int]  # earlier, later, strict, claim; earlier, later...
    trails: list[Any]
    conflicts: list[Any]


class Reasoning:
    """Placements, order and conflicts, each with its proof. Intervals go by their ids."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.index = {id: number for number, id in enumerate(tables.ids) if id is not None}
        self.conflicts = [Conflict(cycle[0], tuple(cycle)) for cycle in tables.conflicts]

    def to_bytes(self) -> bytes:
        return _LAYOUT + _encode(self.tables).encode()

    @staticmethod
    def from_bytes(data: bytes) -> Reasoning:
        """Raises ValueError for bytes that another layout wrote."""
        if not data.startswith(_LAYOUT):
            raise ValueError("not a reasoning in this layout")
        return Reasoning(Tables(*json.loads(data[len(_LAYOUT) :])))

    def __repr__(self) -> str:
        return f"<Reasoning: {len(self.index)} intervals, {len(self.conflicts)} conflicts>"

    @cached_property
    def placements(self) -> Mapping[str, Placement]:
        return _Placements(self.tables, self.index)

    @cached_property
    def paths(self) -> Paths:
        tables = self.tables
        unreal = [status in UNREAL for status in tables.factuality for _ in "se"]
        return Paths(tables.edges, tables.ranks, unreal)

    def before(self, a: str, b: str) -> bool:
        """Whether `a` provably ends no later than `b` begins."""
        return self._holds("before", a, b)

    def during(self, a: str, b: str) -> bool:
        """Whether `a` provably lies within another interval `b`. Their ends may coincide."""
        return self._holds("during", a, b)

    def costarts(self, a: str, b: str) -> bool:
        """Whether two different intervals provably begin together."""
        return self._holds("costarts", a, b)

    def related(self, id: str, name: Inferred, inverse: bool = False) -> list[str]:
        """Every `y` for which `id name y` is provable; with `inverse`, `y name id`.

        One call is linear in the document. Factuality is left for the caller to filter by.
        """
        start = self._start(id)
        known = "y" if inverse else "x"
        found: set[int] | None = None
        for first, second in PROPERTIES[name]:
            forward = first[0] == known
            mine, theirs = (first, second) if forward else (second, first)
            points = self._beyond(start + (mine[1] == "e"), forward, theirs[1] == "e")
            found = points if found is None else found & points
        ids = self.tables.ids
        return [other for n in sorted(found or ()) if (other := ids[n]) not in (None, id) and other]

    def relation(self, a: str, b: str) -> Possible:
        """The Allen relations that `a` may still bear to `b`."""
        relations, proof = frozenset(ALLEN), []
        for (p, first), (q, second) in _crossings(self._start(a), self._start(b)):
            # A fact that rules out nothing more would only lengthen the proof.
            if relations <= allen_relations([(first, second, True)]):
                continue
            strict, links = self._order(p, q)
            if strict is not None and (left := _narrowed(relations, first, second, strict)):
                relations = left
                proof += links
        return Possible(relations, tuple(dict.fromkeys(proof)))

    def why(self, a: str, name: Inferred, b: str) -> list[str] | None:
        """The links that prove `a name b`, or None if it cannot be proved."""
        if not self._holds(name, a, b):
            return None
        proofs = (self._order(p, q, weak=True)[1] for p, q in self._pairs(name, a, b))
        return list(dict.fromkeys(link for proof in proofs for link in proof))

    def proof(self, id: str, what: str) -> list[str]:
        """The links behind one of `VALUES` or `BOUNDS`, from the timex to the event."""
        start, tables = self._start(id), self.tables
        if what in VALUES:
            value = _unpacked(tables.values[start // 2])[VALUES.index(what)]
            trails = value[2:] if value else ()
        elif what in BOUNDS:
            is_end, is_high = divmod(BOUNDS.index(what), 2)
            trails = [(tables.high_trails if is_high else tables.low_trails)[start + is_end]]
        else:
            raise InputError(f"cannot prove {what!r}: choose from {', '.join(VALUES + BOUNDS)}")
        return self._links(claims_behind(tables.trails, trails))

    def confidence(self, links: Iterable[str]) -> float:
        """How far a proof can be trusted: the product over its links."""
        return prod((self._confidences[link] for link in dict.fromkeys(links)), start=1.0)

    def sequence(self) -> dict[str, int]:
        """A place for each interval, by its start: as in the text, but for what links say."""
        places = sequence(self.tables.edges, len(self.tables.ranks))
        return {id: places[2 * number] for id, number in self.index.items()}

    def written_values(self, id: str) -> list[str | None]:
        """The `VALUES` of an interval in TIMEX3, without the cost of its placement."""
        return [value and value[0] for value in _unpacked(self.tables.values[self.index[id]])]

    def ticks(self, point: Point) -> tuple[Tick, Tick]:
        low, high = self.tables.lows[point], self.tables.highs[point]
        return -UNBOUNDED if low is None else low, UNBOUNDED if high is None else high

    @cached_property
    def _confidences(self) -> dict[str | None, float]:
        return dict(zip(self.tables.links, self.tables.confidences, strict=True))

    def _start(self, id: str) -> Point:
        if id not in self.index:
            raise InputError(f"no event or time has the id {id!r}")
        return 2 * self.index[id]

    def _links(self, claims: Iterable[int]) -> list[str]:
        links = dict.fromkeys(self.tables.links[claim] for claim in claims)
        return [link for link in links if link is not None]

    def _pairs(self, name: Inferred, a: str, b: str) -> list[tuple[Point, Point]]:
        points = _named(self._start(a), self._start(b))
        return [(points[first], points[second]) for first, second in PROPERTIES[name]]

    def _holds(self, name: Inferred, a: str, b: str) -> bool:
        pairs = self._pairs(name, a, b)
        return a != b and all(
            _by_calendar(self.ticks(p)[1], self.ticks(q)[0]) is not None or self.paths.leads(p, q)
            for p, q in pairs
        )

    def _beyond(self, point: Point, forward: bool, ends: bool) -> set[int]:
        """The intervals whose start (or end) is no earlier (or no later) than a point."""
        found = {other >> 1 for other in self.paths.reach(point, forward) if other & 1 == ends}
        low, high = self.ticks(point)
        if forward and high != UNBOUNDED:
            least = high + (high & 1)
            ticks = enumerate(self.tables.lows[ends::2])
            found.update([n for n, tick in ticks if tick is not None and tick >= least])
        elif not forward and low != -UNBOUNDED:
            most = low - (low & 1)
            ticks = enumerate(self.tables.highs[ends::2])
            found.update([n for n, tick in ticks if tick is not None and tick <= most])
        return found

    def _order(self, p: Point, q: Point, weak: bool = False) -> tuple[bool | None, list[str]]:
        """True if p < q, False if only p <= q, None if neither follows; and the best proof.

        With `weak`, a proof of p <= q is enough.
        """
        tables = self.tables
        options = []
        if path := self.paths.strongest(p, q, tables.confidences, weak):
            options.append((path[0], self._links(path[1])))
        strict = _by_calendar(self.ticks(p)[1], self.ticks(q)[0])
        if strict is not None:
            trails = (tables.high_trails[p], tables.low_trails[q])
            options.append((strict, self._links(claims_behind(tables.trails, trails))))
        if not options:
            return None, []
        return max(options, key=lambda it: (weak or it[0], self.confidence(it[1]), -len(it[1])))


def relation_across(
    first: Reasoning, a: str, second: Reasoning, b: str
) -> tuple[frozenset[str], list[str], list[str]]:
    """How intervals of two documents may relate, by the calendar, and each document's proof."""
    sides = {"x": (first, a), "y": (second, b)}
    proofs: dict[str, list[str]] = {"x": [], "y": []}
    relations = frozenset(ALLEN)
    for (p, early), (q, late) in _crossings(first._start(a), second._start(b)):
        high, low = sides[early[0]][0].ticks(p)[1], sides[late[0]][0].ticks(q)[0]
        strict = _by_calendar(high, low)
        if strict is not None and (left := _narrowed(relations, early, late, strict)):
            relations = left
            for point, bound in ((early, "latest"), (late, "earliest")):
                reasoning, id = sides[point[0]]
                end = "end" if point[1] == "e" else "start"
                proofs[point[0]] += reasoning.proof(id, f"{end}.{bound}")
    x, y = (list(dict.fromkeys(proof)) for proof in proofs.values())
    return relations, x, y


def _narrowed(relations: frozenset[str], first: str, second: str, strict: bool) -> frozenset[str]:
    """The relations that a fact leaves, or none if it leaves them all."""
    left = relations & allen_relations([(first, second, strict)])
    return frozenset() if left == relations else left


def allen_relations(proven: Iterable[tuple[str, str, bool]]) -> frozenset[str]:
    """The relations that fit facts such as `("xe", "ys", True)`, which says that xe < ys."""
    facts = list(proven)
    return frozenset(
        name
        for name, place in _PICTURES.items()
        if all(place[first] + strict <= place[second] for first, second, strict in facts)
    )


def _picture(constraints: Iterable[tuple[str, str, str]]) -> dict[str, int]:
    """Places for the four points that satisfy a relation."""
    steps = [("xs", "<", "xe"), ("ys", "<", "ye"), *constraints]
    steps += [(second, sign, first) for first, sign, second in steps if sign == "="]
    place = dict.fromkeys(("xs", "xe", "ys", "ye"), 0)
    for first, sign, second in steps * len(place):
        place[second] = max(place[second], place[first] + (sign == "<"))
    return place


_PICTURES = {name: _picture(relation.strict) for name, relation in ALLEN.items()}


def _named(x: Point, y: Point) -> dict[str, Point]:
    return {"xs": x, "xe": x + 1, "ys": y, "ye": y + 1}


def _crossings(x: Point, y: Point) -> Iterator[tuple[tuple[Point, str], tuple[Point, str]]]:
    """Each point of one interval against each of the other, the most telling pairs first."""
    points = _named(x, y)
    for ends in ("es", "ss", "ee", "se"):
        for one, other in ("x", "y"), ("y", "x"):
            a, b = one + ends[0], other + ends[1]
            yield (points[a], a), (points[b], b)


def _by_calendar(high: Tick, low: Tick) -> bool | None:
    """Whether a point up to `high` is before (True) or no later than (False) one from `low`."""
    if high < low:
        return True
    return False if high == low and not high & 1 else None


class _Placements(Mapping[str, Placement]):
    """Built on demand, since a question looks at few of a book's events."""

    def __init__(self, tables: Tables, index: dict[str, int]) -> None:
        self._tables = tables
        self._index = index
        self._built: dict[str, Placement] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._index)

    def __len__(self) -> int:
        return len(self._index)

    def __getitem__(self, id: str) -> Placement:
        placement = self._built.get(id)
        if placement is None:
            number, tables = self._index[id], self._tables
            begins, ends, when, length = _unpacked(tables.values[number])
            duration = length and Duration.parse(length[0])
            placement = self._built[id] = Placement(
                self._bounds(2 * number),
                self._bounds(2 * number + 1),
                begins and _dated(begins[0], begins[1]),
                ends and _dated(ends[0], ends[1]),
                when and _dated(when[0], when[1]),
                Lasting(duration, length[1]) if duration else None,
                tables.factuality[number],
                tables.reporters[number],
            )
        return placement

    def _bounds(self, point: Point) -> Bounds:
        tables = self._tables
        low, high = tables.lows[point], tables.highs[point]
        low_trail, high_trail = tables.low_trails[point], tables.high_trails[point]
        return _shared_bounds(
            None if low is None else low >> 1,
            None if high is None else (high + 1) >> 1,
            low_trail != NO_TRAIL and bool(tables.trails[low_trail][3]),
            high_trail != NO_TRAIL and bool(tables.trails[high_trail][3]),
        )


def _unpacked(row: Any) -> Any:
    return (None,) * len(VALUES) if row is None else (row[0], row[0], *row)[-len(VALUES) :]


@lru_cache(maxsize=1 << 14)
def _dated(value: str, confidence: float) -> Dated | None:
    time = CalendarTime.parse(value)
    return Dated(time, confidence) if time else None


_shared_bounds = lru_cache(maxsize=1 << 14)(Bounds)  # most events of a day have the same
