"""How two events relate, in one document or in two."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from timegraph.answers.proofs import Step, steps
from timegraph.answers.results import EventRef, data_frame
from timegraph.mapper.network import UNREAL
from timegraph.reasoner import relation_across
from timegraph.vocabulary.relations import ALLEN
from timegraph.vocabulary.viewable import Viewable

if TYPE_CHECKING:
    from timegraph.store import Store

# Allen's relations, as the first event slides from wholly before the second to wholly after it.
SEQUENCE = tuple(
    "before meets overlaps finishedBy contains starts equals "
    "startedBy during finishes overlappedBy metBy after".split()
)
# What a set of relations comes to in plain words. The first that covers them all is said.
_VERDICTS = (
    ("is at the same time as", {"equals"}),
    ("comes before", {"before", "meets"}),
    ("comes after", {"after", "metBy"}),
    ("begins with", {"starts", "equals", "startedBy"}),
    ("ends with", {"finishes", "equals", "finishedBy"}),
    ("falls within", {"starts", "during", "finishes", "equals"}),
    ("spans", {"startedBy", "contains", "finishedBy", "equals"}),
    ("begins before", set(SEQUENCE[:5])),
    ("begins after", set(SEQUENCE[-5:])),
    ("overlaps in time with", set(SEQUENCE[2:-2])),
    ("begins no later than", set(SEQUENCE[:8])),
    ("begins no earlier than", set(SEQUENCE[-8:])),
)


@dataclass(frozen=True, repr=False)
class Order(Viewable):
    """The Allen relations that `a` may bear to `b`. Iterating gives their names."""

    a: EventRef
    b: EventRef
    relations: tuple[str, ...]
    steps: tuple[Step, ...]
    confidence: float

    @property
    def verdict(self) -> str | None:
        """Such as "comes before". None if the relations left have nothing plain in common."""
        return next((words for words, names in _VERDICTS if names.issuperset(self.relations)), None)

    @property
    def before(self) -> bool:
        """Whether `a` provably ends no later than `b` begins."""
        return self.verdict == "comes before"

    @property
    def after(self) -> bool:
        return self.verdict == "comes after"

    def explain(self) -> str:
        lines = [f"{number}. {step.text}" for number, step in enumerate(self.steps, 1)]
        for event in dict.fromkeys((self.a, self.b)):
            if event.factuality in UNREAL:
                lines.append(f'"{event.text}" is {event.factuality}: it is ordered all the same.')
        return "\n".join([f"{self._summary()}.", *lines])

    def to_pandas(self) -> Any:
        """A row for each relation that is still possible."""
        columns = ("relation", "timeml", "owl_time")
        rows = ((name, ALLEN[name].timeml, ALLEN[name].owl_time) for name in self)
        return data_frame(rows, columns)

    def __iter__(self) -> Iterator[str]:
        return iter(self.relations)

    def __len__(self) -> int:
        return len(self.relations)

    def __repr__(self) -> str:
        names = "any" if len(self) == len(SEQUENCE) else ", ".join(self)
        return f"<Order {self._summary()}: {names}>"

    def _summary(self) -> str:
        a, b = f'"{self.a.text}"', f'"{self.b.text}"'
        return f"{a} {self.verdict} {b}" if self.verdict else f"{a} and {b} are not ordered"


def relation(store: Store, a: EventRef, b: EventRef) -> Order:
    """Events of different documents are ordered by the calendar alone."""
    with store.reading():
        first, second = store.load(a.doc), store.load(b.doc)
    if a.doc == b.doc:
        possible = first.reasoning.relation(a.id, b.id)
        names, proofs = possible.relations, [(first, list(possible.proof))]
    else:
        names, mine, theirs = relation_across(first.reasoning, a.id, second.reasoning, b.id)
        proofs = [(first, mine), (second, theirs)]
    confidence = 1.0
    found: list[Step] = []
    for entry, links in proofs:
        confidence *= entry.reasoning.confidence(links)
        found += steps(entry, links)
    return Order(a, b, tuple(name for name in SEQUENCE if name in names), tuple(found), confidence)
