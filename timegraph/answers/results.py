"""How a result points back into a text."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from timegraph.errors import InputError
from timegraph.extras import require
from timegraph.store import event_iri
from timegraph.vocabulary.document import Event, Factuality
from timegraph.vocabulary.viewable import Viewable

if TYPE_CHECKING:
    from timegraph.store import Entry, EventRow

Span = tuple[int, int]
Item = TypeVar("Item")


class Listing(Viewable, tuple[Item, ...]):
    """A sequence of results that can show itself."""

    __slots__ = ()


@dataclass(frozen=True, slots=True, repr=False)
class EventRef:
    """One event of one document. `start` and `end` are offsets into the document's text."""

    doc: str
    id: str
    text: str
    start: int
    end: int
    iri: str
    phrase: str
    lemma: str
    factuality: Factuality

    def __repr__(self) -> str:
        status = "" if self.factuality == "happened" else f" ({self.factuality})"
        return f"<Event {self.phrase!r}{status} in {self.doc} at {self.start}>"


@dataclass(frozen=True, slots=True)
class Quote:
    """A passage. Its `marks` are the words that matter, as offsets into the document's text."""

    doc: str
    start: int
    end: int
    text: str
    marks: tuple[Span, ...] = ()


def event_ref(entry: Entry, id: str) -> EventRef:
    event = entry.document.by_id.get(id)
    if not isinstance(event, Event):
        raise InputError(f"document {entry.id!r} has no event {id!r}")
    return EventRef(
        entry.id,
        id,
        event.text,
        event.start,
        event.end,
        event_iri(entry.id, id),
        event.phrase or event.text,
        event.lemma or event.text.lower(),
        entry.reasoning.placements[id].factuality,
    )


def row_ref(row: EventRow) -> EventRef:
    """The same as `event_ref`, without loading the document."""
    doc, id, start, end, text, lemma, phrase, factuality = row[:8]
    return EventRef(doc, id, text, start, end, event_iri(doc, id), phrase, lemma, factuality)


def quote(entry: Entry, marks: Iterable[Span]) -> Quote:
    """The whole sentences from the first mark to the last."""
    document = entry.document
    spans = tuple(sorted(set(marks)))
    last = max(end for _, end in spans)
    start = min(document.sentence_around(spans[0][0])[0], spans[0][0])
    end = max(document.sentence_around(last - 1)[1], last)
    return Quote(entry.id, start, end, document.text[start:end], spans)


def data_frame(rows: Iterable[Iterable[object]], columns: Iterable[str]) -> Any:
    pandas = require("pandas", "pandas", "to_pandas()")
    return pandas.DataFrame(map(tuple, rows), columns=list(columns))
