"""The TempEval-3 entity scorer, for TIMEX3 and EVENT."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from timegraph.vocabulary.document import Event, Timex

Entity = TypeVar("Entity", Timex, Event)


@dataclass(frozen=True)
class Score:
    right: int
    system: int
    gold: int

    @property
    def precision(self) -> float:
        return 100 * self.right / self.system if self.system else 0.0

    @property
    def recall(self) -> float:
        return 100 * self.right / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        return 200 * self.right / (self.system + self.gold) if self.right else 0.0

    def __str__(self) -> str:
        return f"F1 {self.f1:.1f} (P {self.precision:.1f}, R {self.recall:.1f})"


def aligned(
    gold: Sequence[Entity], system: Sequence[Entity]
) -> Iterator[tuple[Entity | None, Entity | None]]:
    """Pair overlapping spans one to one, in text order. What has no partner is paired with None."""
    wanted, found = _by_span(gold), _by_span(system)
    while wanted or found:
        if not found or (wanted and wanted[-1].end <= found[-1].start):
            yield wanted.pop(), None
        elif not wanted or found[-1].end <= wanted[-1].start:
            yield None, found.pop()
        else:
            yield wanted.pop(), found.pop()


def _by_span(entities: Sequence[Entity]) -> list[Entity]:
    """Last first, and one a span: the instances of one EVENT count once."""
    unique = {(entity.start, entity.end): entity for entity in reversed(entities)}
    return [unique[span] for span in sorted(unique, reverse=True)]


def score_entities(
    documents: Iterable[tuple[Sequence[Entity], Sequence[Entity]]], attributes: Sequence[str] = ()
) -> dict[str, Score]:
    """Scores named `strict`, `relaxed` and after each attribute, over (gold, system) pairs."""
    counts: Counter[str] = Counter()
    for gold, system in documents:
        for wanted, found in aligned(gold, system):
            counts["gold"] += wanted is not None
            counts["system"] += found is not None
            if wanted and found:
                counts["relaxed"] += 1
                counts["strict"] += wanted.text == found.text
                for name in attributes:
                    counts[name] += getattr(wanted, name) == getattr(found, name)
    return {
        name: Score(counts[name], counts["system"], counts["gold"])
        for name in ("strict", "relaxed", *attributes)
    }
