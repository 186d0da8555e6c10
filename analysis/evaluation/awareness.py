"""Temporal awareness, the TempEval-3 measure for TLINKs (UzZaman and Allen 2011)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass

from analysis.evaluation.entities import Entity, aligned
from timegraph.vocabulary.document import Document
from timegraph.vocabulary.relations import RELATIONS, TLINK_TYPES

Triple = tuple[str, str, str]  # source, TLINK type, target
_EQUAL = dict.fromkeys(("DURING", "DURING_INV", "IDENTITY"), "SIMULTANEOUS")
DISTINCT_TYPES = tuple(name for name in TLINK_TYPES if name not in _EQUAL)


def turned(triple: Triple) -> Triple:
    source, name, target = triple
    inverse = RELATIONS[name].inverse()
    assert inverse is not None
    return target, inverse.name, source


class PointGraph:
    """Links added in order, with the strict reading. `kept` are those that said something new."""

    def __init__(self, triples: Iterable[Triple]) -> None:
        self._starts: dict[str, int] = {}
        # For each point, bit sets of the points that are no earlier, and that are later.
        self._reached: list[int] = []
        self._later: list[int] = []
        self.stated = dict.fromkeys(triples)
        self.kept: list[Triple] = []
        for triple in self.stated:
            if not self.entails(triple):
                self.kept.append(triple)
                self._add(triple)

    def entails(self, triple: Triple) -> bool:
        return all(
            (self._later if strict else self._reached)[first] >> second & 1
            for first, second, strict in self._edges(triple)
        )

    def states(self, triple: Triple) -> bool:
        return triple in self.stated or turned(triple) in self.stated

    def verifies(self, triple: Triple) -> bool:
        return self.entails(triple) or self.states(triple)

    def _start(self, name: str) -> int:
        if name not in self._starts:
            start = self._starts[name] = len(self._reached)
            self._reached += [0b11 << start, 0b10 << start]
            self._later += [0b10 << start, 0]
        return self._starts[name]

    def _edges(self, triple: Triple) -> Iterator[tuple[int, int, bool]]:
        x, y = self._start(triple[0]), self._start(triple[2])
        points = {"xs": x, "xe": x + 1, "ys": y, "ye": y + 1}
        for first, sign, second in RELATIONS[triple[1]].strict:
            yield points[first], points[second], sign == "<"
            if sign == "=":
                yield points[second], points[first], False

    def _add(self, triple: Triple) -> None:
        """A link that contradicts the graph stays out of it."""
        edges = list(self._edges(triple))
        reached, later = self._reached.copy(), self._later.copy()
        for first, second, strict in edges:
            if (reached if strict else later)[second] >> first & 1:
                return
            onward, beyond, bit = reached[second], later[second], 1 << first
            for point in [point for point, bits in enumerate(reached) if bits & bit]:
                reached[point] |= onward
                later[point] |= onward if strict or later[point] & bit else beyond
        self._reached, self._later = reached, later


@dataclass(frozen=True)
class Awareness:
    """Links that each side kept, and how many of those the other side verifies."""

    system_verified: int = 0
    system: int = 0
    gold_verified: int = 0
    gold: int = 0

    @property
    def precision(self) -> float:
        return 100 * self.system_verified / max(self.system, 1)

    @property
    def recall(self) -> float:
        return 100 * self.gold_verified / max(self.gold, 1)

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)

    def __str__(self) -> str:
        precision = f"P {self.precision:.1f}: {self.system_verified}/{self.system}"
        return (
            f"F1 {self.f1:.1f} ({precision}, R {self.recall:.1f}: {self.gold_verified}/{self.gold})"
        )


def names(document: Document) -> dict[str, str]:
    """What each id is scored as: the instances of one EVENT are one thing."""
    found = {timex.id: timex.id for timex in document.timexes}
    found |= {event.id: event.eid for event in document.events}
    return found | ({document.creation_time.id: "creation"} if document.creation_time else {})


def triples(document: Document, named: Mapping[str, str]) -> list[Triple]:
    return [
        (named[link.source], _EQUAL.get(link.relation, link.relation), named[link.target])
        for link in document.links
        if link.kind == "TLINK" and link.relation in TLINK_TYPES
    ]


def _partners(gold: Sequence[Entity], system: Sequence[Entity]) -> list[tuple[str, str]]:
    return [(wanted.id, found.id) for wanted, found in aligned(gold, system) if wanted and found]


def _shared_names(gold: Document, system: Document) -> dict[str, str]:
    """The system's things take the names of the gold ones that they overlap."""
    theirs, ours = names(gold), names(system)
    partners = _partners(gold.events, system.events) + _partners(gold.timexes, system.timexes)
    shared = {ours[found]: theirs[wanted] for wanted, found in partners} | {"creation": "creation"}
    return {id: shared.get(name, f"system {name}") for id, name in ours.items()}


def _score(gold: Document, system: Document) -> Awareness:
    wanted = PointGraph(triples(gold, names(gold)))
    found = PointGraph(triples(system, _shared_names(gold, system)))
    return Awareness(
        sum(map(wanted.verifies, found.kept)),
        len(found.kept),
        sum(map(found.verifies, wanted.kept)),
        len(wanted.kept),
    )


def score_awareness(documents: Iterable[tuple[Document, Document]]) -> Awareness:
    """Over (gold, system) pairs. Counts are summed before dividing."""
    counts = [astuple(_score(gold, system)) for gold, system in documents]
    return Awareness(*map(sum, zip(*counts, strict=True)))
