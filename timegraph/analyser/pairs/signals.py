"""Finds the SIGNAL that plainly joins the two ends of a link."""

from __future__ import annotations

from collections.abc import Callable

from timegraph.analyser.pairs.table import Table
from timegraph.analyser.syntax.structure import Chunk, Parse
from timegraph.vocabulary.document import Document

_CONNECTIVES = ("PREP", "SUB", "WH")
_LONGEST_SUBJECT = 12  # chunks between a subordinator and its verb


def _introducer(parse: Parse, number: int) -> Chunk | None:
    """The preposition or subordinator that is a chunk's marker."""
    chunk = parse.chunks[number]
    for before in reversed(parse.chunks[max(number - _LONGEST_SUBJECT, 0) : number]):
        words = parse.tokens.lower[before.first : before.stop]
        if before.kind in _CONNECTIVES and " ".join(words) == chunk.marker:
            return before if before.sentence == chunk.sentence else None
    return None


def signal_finder(
    parse: Parse, document: Document, table: Table
) -> Callable[[str, str], str | None]:
    """Gives, for two ids, the signal that introduces one of them as a dependant of the other."""
    at_end = {signal.end: signal.id for signal in document.signals}
    markers = {signal.text.lower().rpartition(" ")[2] for signal in document.signals}
    chunks, introduced = {}, {}
    for thing, number in zip(table.things, table.chains[:, 0].tolist(), strict=True):
        chunk = chunks[thing.id] = parse.chunks[number]
        if chunk.marker.rpartition(" ")[2] in markers and (word := _introducer(parse, number)):
            # In "after the 1998 crash" the word introduces the crash, not the year.
            is_head = thing.start <= parse.tokens.starts[chunk.head] < thing.end
            if (
                is_head
                and chunk.parent
                and (signal := at_end.get(parse.tokens.ends[word.stop - 1]))
            ):
                # "Was ill on Monday": the event is the complement of what the time hangs on.
                hosts = [child for child in chunk.parent.children if child.role == "complement"]
                introduced[thing.id] = (signal, [chunk.parent, *hosts])

    def find(one: str, other: str) -> str | None:
        if other in introduced and chunks.get(one) in introduced[other][1]:
            return introduced[other][0]
        if one in introduced and chunks.get(other) in introduced[one][1]:
            return introduced[one][0]
        return None

    return find
