"""What a user says about a document. Keyed by character spans, so that it outlives an analysis."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from timegraph.errors import InputError
from timegraph.mapper.factuality import statuses
from timegraph.vocabulary.calendar import DateLike, named_period
from timegraph.vocabulary.document import Document, Event, Link, Timex
from timegraph.vocabulary.relations import ALINK_TYPES, ALLEN, RELATIONS

Aspect = Literal["when", "begin", "end"]
_DATE_RELATIONS = {"when": "IS_INCLUDED", "begin": "STARTS_IN", "end": "ENDS_IN"}


@dataclass(frozen=True, slots=True)
class Mention:
    """Words of the text that are an event or a time. The document's date is the span 0 to 0."""

    start: int
    end: int
    text: str
    is_event: bool = True
    instance: int = 0  # one word can stand for several events: "taught on Monday and Tuesday"

    @staticmethod
    def of(document: Document, id: str) -> Mention:
        thing = document.by_id.get(id)
        if thing is None:
            raise InputError(f"document {document.id!r} has no event or time {id!r}")
        start, end = thing.start, thing.end
        is_event = isinstance(thing, Event)
        things: Sequence[Event | Timex] = document.events if is_event else document.timexes
        twins = [it.id for it in things if (it.start, it.end) == (start, end)]
        instance = twins.index(id) if id in twins else 0
        return Mention(start, end, document.text[start:end], is_event, instance)

    def find(self, document: Document) -> str | None:
        """The id that an analysis gives these words, even if it draws their edges differently."""
        if not self.end and not self.is_event:
            return document.creation_time.id if document.creation_time else None
        things: Sequence[Event | Timex] = document.events if self.is_event else document.timexes
        found = [thing for thing in things if (thing.start, thing.end) == (self.start, self.end)]
        found = found or [t for t in things if t.start < self.end and self.start < t.end]
        return found[min(self.instance, len(found) - 1)].id if found else None


@dataclass(frozen=True, slots=True)
class Correction:
    """Make one with `state_date`, `state_relation` or `reject_link`."""

    kind: Aspect | Literal["relation", "reject"]
    value: str  # a TIMEX3 value, or the name of a relation
    source: Mention
    target: Mention | None = None

    def overrules(self, earlier: Correction) -> bool:
        """Whether this is the user's later word on the same matter."""
        if self.kind == "reject" or self.kind != earlier.kind:
            return self == earlier
        return {self.source, self.target} == {earlier.source, earlier.target}


def state_date(document: Document, id: str, date: DateLike, aspect: Aspect = "when") -> Correction:
    """The event happened within `date`, or began or ended within it."""
    if aspect not in _DATE_RELATIONS:
        raise InputError(f"cannot date the {aspect!r} of an event: give when, begin or end")
    return Correction(aspect, str(named_period(date)), Mention.of(document, id))


def state_relation(document: Document, source: str, relation: str, target: str) -> Correction:
    """`relation` is one of Allen's in lower case (`during`) or a row of the relations table."""
    meaning = ALLEN.get(relation) or RELATIONS.get(relation.upper())
    if meaning is None or meaning.name in ALINK_TYPES:
        raise InputError(f"unknown relation {relation!r}: give one of {', '.join(sorted(ALLEN))}")
    if source == target:
        raise InputError("a relation needs two different events")
    ends = Mention.of(document, source), Mention.of(document, target)
    return Correction("relation", meaning.name, *ends)


def reject_link(document: Document, link_id: str) -> Correction:
    link = next((link for link in document.links if link.id == link_id), None)
    if link is None:
        raise InputError(f"document {document.id!r} has no link {link_id!r}")
    if link.origin == "correction":
        raise InputError(f"link {link_id!r} is a correction: withdraw it instead")
    ends = Mention.of(document, link.source), Mention.of(document, link.target)
    return Correction("reject", link.relation, *ends)


def corrected(document: Document, corrections: Iterable[Correction]) -> Document:
    """Apply corrections. One whose words are no longer in their place lies dormant."""
    for number, correction in enumerate(corrections, 1):
        mentions = filter(None, (correction.source, correction.target))
        if all(document.text[m.start : m.end] == m.text for m in mentions):
            apply = _without_link if correction.kind == "reject" else _with_link
            document = apply(document, correction, number)
    return document


def _without_link(document: Document, correction: Correction, _: int) -> Document:
    source = correction.source.find(document)
    target = correction.target and correction.target.find(document)
    meaning = RELATIONS.get(correction.value)
    inverse = meaning and meaning.inverse()
    rejected = {(source, correction.value, target), (target, inverse and inverse.name, source)}
    kept = [
        link
        for link in document.links
        if link.origin == "correction" or (link.source, link.relation, link.target) not in rejected
    ]
    return replace(document, links=kept)


def _with_link(document: Document, correction: Correction, number: int) -> Document:
    # A document that was exported with its corrections has some of these ids already.
    while f"l_c{number}" in document.links_by_id or f"t_c{number}" in document.by_id:
        number += 1
    for side, mention in enumerate(filter(None, (correction.source, correction.target))):
        if mention.is_event and mention.find(document) is None:  # a later analysis missed it
            name, words = f"c{number}_{side}", mention.text
            event = Event(f"ei_{name}", f"e_{name}", mention.start, mention.end, words)
            events = sorted([*document.events, event], key=lambda event: event.start)
            document = replace(document, events=events)
    source, target = correction.source.find(document), None
    if correction.target:
        meaning, target = RELATIONS[correction.value], correction.target.find(document)
    else:
        meaning, target = RELATIONS[_DATE_RELATIONS[correction.kind]], f"t_c{number}"
        place, value = correction.source.end, correction.value
        timex = Timex(target, place, place, value, "TIME" if "T" in value else "DATE", value)
        document = _undenied(replace(document, timexes=[*document.timexes, timex]), source)
    if source is None or target is None:
        return document
    link = Link(
        f"l_c{number}",
        "TLINK",
        meaning.timeml or meaning.name,
        source,
        target,
        sense=None if meaning.timeml == meaning.name else meaning.name,
        origin="correction",
    )
    return replace(document, links=[link, *document.links])  # first: the latest word wins a tie


def _undenied(document: Document, id: str | None) -> Document:
    """To date an event is to say that it happened, unless it is a plan."""
    if id is None or statuses(document).get(id, (None,))[0] not in ("denied", "counterfactual"):
        return document
    events = [replace(it, factuality="happened") if it.id == id else it for it in document.events]
    return replace(document, events=events)
