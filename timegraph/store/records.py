"""What goes into the store and what comes out of it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from timegraph.mapper.network import UNBOUNDED, Tick
from timegraph.reasoner import Reasoning
from timegraph.store.corrections import Correction
from timegraph.store.names import event_iri
from timegraph.vocabulary.calendar import Moment
from timegraph.vocabulary.document import Document, Factuality

# What a row of `events` stands for. The last two come only from users' own facts.
INTERVAL, INSTANT, BOUNDARY = range(3)


@dataclass(frozen=True, slots=True)
class Facts:
    """What a user's own RDF says beyond the document that it was turned into."""

    triples: list[list[str]]  # subject, predicate, object; for a literal also datatype, language
    instants: list[str]  # ids of the events and times that stand for one point: their start
    exact: dict[str, Tick]  # the times that are timestamps, and so name a point, not a unit


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Entry:
    """One stored document. Entries are shared between callers: do not change their lists."""

    id: str
    document: Document  # with its corrections applied
    analysis: Document  # as analysed
    reasoning: Reasoning
    corrections: tuple[Correction, ...]
    facts: Facts | None  # set if the document was made from a user's RDF, not from a text

    def __repr__(self) -> str:
        return f"<Entry {self.id!r}: {len(self.document.events)} events>"


@dataclass(frozen=True, slots=True, repr=False)
class Prepared:
    """A document with all its rows worked out, so that writing it takes no thought."""

    id: str
    digest: str
    record: bytes
    reasoning: bytes
    inherits_corrections: bool  # from the document that it replaces
    is_facts: bool
    conflicts: int
    events: list[tuple[Any, ...]]
    passages: list[tuple[int, int, int, str]]  # end of the heading, start, end, indexed words

    def __repr__(self) -> str:
        return f"<Prepared {self.id!r}: {len(self.events)} events>"


class EventRow(NamedTuple):
    """An event and its placement, read without loading its document. Dates are TIMEX3 values."""

    doc: str
    id: str
    start: int
    end: int
    text: str
    lemma: str
    phrase: str
    factuality: Factuality
    start_earliest: Moment | None
    start_latest: Moment | None
    end_earliest: Moment | None
    end_latest: Moment | None
    begins: str | None
    ends: str | None
    when: str | None
    length: str | None
    shape: int
    strict: int  # a bit for each of the four bounds, set if the point cannot lie on it

    @property
    def iri(self) -> str:
        return event_iri(self.doc, self.id)

    @property
    def ticks(self) -> tuple[Tick, Tick, Tick, Tick]:
        """The four bounds as the reasoner keeps them."""
        a, b, c, d = self[8:12]
        strict = self.strict
        return (
            -UNBOUNDED if a is None else 2 * a + (strict & 1),
            UNBOUNDED if b is None else 2 * b - (strict >> 1 & 1),
            -UNBOUNDED if c is None else 2 * c + (strict >> 2 & 1),
            UNBOUNDED if d is None else 2 * d - (strict >> 3),
        )


class Hit(NamedTuple):
    """A passage that `search` found. A higher score is a better match."""

    doc: str
    start: int
    end: int
    score: float
