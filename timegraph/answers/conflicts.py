"""The links that were set aside, each with the links and sentences that contradict it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from timegraph.answers.proofs import Step, steps
from timegraph.answers.results import Listing, Quote, data_frame, quote
from timegraph.vocabulary.document import Link

if TYPE_CHECKING:
    from timegraph.store import Entry, Store


@dataclass(frozen=True, slots=True, repr=False)
class Contradiction:
    """`set_aside` cannot hold together with the calendar and the steps `against` it.

    It has no `step`, and so no `link`, when it is a duration that contradicts its own end points.
    """

    doc: str
    step: Step | None
    set_aside: str
    against: tuple[Step, ...]
    cycle: tuple[str, ...]  # the ids of the links, starting with the one set aside
    quotes: tuple[Quote, ...]

    @property
    def link(self) -> Link | None:
        return self.step.link if self.step else None

    @property
    def sentences(self) -> list[str]:
        """The quotes, less those that stand within another."""
        texts = dict.fromkeys(quote.text for quote in self.quotes)
        return [text for text in texts if sum(text in other for other in texts) == 1]

    def explain(self) -> str:
        reasons = [f"  {step.text}" for step in self.against] or ["  The calendar."]
        return "\n".join(
            [
                f"{self.doc}: set aside: {self.set_aside}",
                "It contradicts:",
                *reasons,
                *(f"> {' '.join(sentence.split())}" for sentence in self.sentences),
            ]
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "doc": self.doc,
            "set_aside": self.set_aside,
            "confidence": self.link.confidence if self.link else None,
            "against": [step.text for step in self.against],
            "cycle": list(self.cycle),
            "sentences": self.sentences,
        }

    def __repr__(self) -> str:
        return f"<Contradiction in {self.doc}: {self.set_aside}>"


class Conflicts(Listing[Contradiction]):
    def explain(self) -> str:
        return "\n\n".join(conflict.explain() for conflict in self) or "No conflicts."

    def to_pandas(self) -> Any:
        columns = ("doc", "set_aside", "confidence", "against", "cycle", "sentences")
        return data_frame((conflict.to_dict().values() for conflict in self), columns)

    def __repr__(self) -> str:
        documents = len({conflict.doc for conflict in self})
        return f"<Conflicts: {len(self)} set aside, documents: {documents}>"


def conflicts(store: Store, doc: str | None = None) -> Conflicts:
    with store.reading():
        ids = store.ids_with_conflicts() if doc is None else [doc]
        return Conflicts(conflict for id in ids for conflict in contradictions(store.load(id)))


def contradictions(entry: Entry) -> Iterator[Contradiction]:
    for conflict in entry.reasoning.conflicts:
        found = steps(entry, conflict.cycle)
        quotes = [step.quote for step in found if step.quote]
        own = found.pop(0) if found and found[0].link.id == conflict.link else None
        if own:
            text = own.text
        else:
            timex = entry.document.by_id[conflict.link]
            text = f'"{timex.text}" runs between the times that it is anchored to.'
            quotes.insert(0, quote(entry, [(timex.start, timex.end)]))
        yield Contradiction(entry.id, own, text, tuple(found), conflict.cycle, tuple(quotes))
