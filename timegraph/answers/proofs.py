"""Proofs for a person to read: a plain sentence and a quote for each link."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from timegraph.answers.results import Quote, quote
from timegraph.mapper.readings import EQUALITIES, reading
from timegraph.mapper.times import is_date
from timegraph.vocabulary.calendar import CalendarTime, Moment, Unit
from timegraph.vocabulary.document import Document, Event, Link, Timex
from timegraph.vocabulary.durations import Duration

if TYPE_CHECKING:
    from timegraph.store import Entry

_SENTENCES = {
    "BEFORE": "{x} comes {gap}before {y}",
    "AFTER": "{x} comes {gap}after {y}",
    "IBEFORE": "{x} ends as {y} begins",
    "IAFTER": "{x} begins as {y} ends",
    "BEGINS": "{x} is the first part of {y}",
    "BEGUN_BY": "{x} begins with {y}",
    "ENDS": "{x} is the last part of {y}",
    "ENDED_BY": "{x} ends with {y}",
    "IS_INCLUDED": "{x} falls within {y}",
    "INCLUDES": "{x} spans {y}",
    "SIMULTANEOUS": "{x} is at the same time as {y}",
    "IDENTITY": "{x} is the same event as {y}",
    "DURING": "{x} lasts throughout {y}",
    "DURING_INV": "{y} lasts throughout {x}",
    "OVERLAPS": "{x} begins before {y} and ends during it",
    "OVERLAPPED_BY": "{x} begins during {y} and ends after it",
    "HOLDS_AT": "{x} is under way at the time of {y}",
    "STARTS_IN": "{x} begins within {y}",
    "ENDS_IN": "{x} ends within {y}",
    "STARTS_WITH": "{x} begins with {y}",
    "ENDS_WITH": "{x} ends with {y}",
    "STARTS_BY": "{x} has begun by the end of {y}",
    "ENDS_BY": "{x} is over by the end of {y}",
    "STARTS_BEFORE": "{x} begins {gap}before {y} begins",
    "STARTS_AFTER": "{x} begins {gap}after {y} begins",
    "INITIATES": "{x} marks the beginning of {y}",
    "TERMINATES": "{x} marks the end of {y}",
    "CULMINATES": "{x} marks the completion of {y}",
    "CONTINUES": "{y} is still under way at {x}",
    "REINITIATES": "{x} marks a later stretch of {y}",
}
_NOTES = {"tense": ", by its tense", "correction": ", by a correction"}
_NOT_SPACE = re.compile(r"\S")
_PLURALS = {Unit.CENTURY: "centuries", Unit.MILLENNIUM: "millennia"}


@dataclass(frozen=True, slots=True)
class End:
    """An event or a time, as a step names it. Only a time has a `value`."""

    doc: str
    id: str
    name: str
    value: str | None = None


@dataclass(frozen=True, slots=True)
class Step:
    """One link of a proof. It has no quote if neither of its ends stands in the text.

    `ends` are in the order of the sentence, and `relation` is what it says of them.
    """

    text: str
    link: Link
    quote: Quote | None
    ends: tuple[End, End]
    relation: str

    def __str__(self) -> str:
        return self.text


def steps(entry: Entry, link_ids: Iterable[str]) -> list[Step]:
    """A step for each id that names a link."""
    links = entry.document.links_by_id
    return [step(entry, links[id]) for id in dict.fromkeys(link_ids) if id in links]


def step(entry: Entry, link: Link) -> Step:
    document = entry.document
    pattern, x, y = _worded(document, link)
    spans = [
        (it.start, it.end)
        for it in (document.by_id[link.source], document.by_id[link.target])
        if it.end > it.start
    ]
    ends = {"x": _end(entry, x), "y": _end(entry, y)}
    target = f"the {link.widen.lower()} of {ends['y'].name}" if link.widen else ends["y"].name
    text = pattern.format(x=ends["x"].name, y=target)
    note = _NOTES.get(link.origin, "") if link.meaning else ""
    _, first, between, second, after = re.split(r"\{([xy])\}", pattern)
    if link.widen and second == "y":
        between += f"the {link.widen.lower()} of"
    return Step(
        f"{text[0].upper()}{text[1:]}{note}.",
        link,
        _quote(entry, spans) if spans else None,
        (ends[first], ends[second]),
        between.strip() + (f" …{after}" if after else ""),
    )


def bound_text(moment: Moment | None, side: Literal["earliest", "latest"]) -> str | None:
    """The first or the last day that a bound allows.

    >>> bound_text(0, "earliest"), bound_text(0, "latest")
    ('0001-01-01', 'BC0001-12-31')
    """
    if moment is None:
        return None
    return str(CalendarTime.at(moment - (side == "latest"), Unit.DAY))


def duration_text(duration: Duration) -> str:
    """
    >>> duration_text(Duration.parse("P1Y6M"))
    '1 year and 6 months'
    """
    parts = []
    for count, unit in duration.amounts:
        name = unit.name.lower()
        plural = _PLURALS.get(unit, f"{name}s")
        parts.append(
            f"some {plural}" if count is None else f"{count:g} {name if count == 1 else plural}"
        )
    return " and ".join(parts)


def _quote(entry: Entry, spans: list[tuple[int, int]]) -> Quote:
    """Both ends if their sentences adjoin. Otherwise the source's, lest a quote run for pages."""
    first, last = (entry.document.sentence_around(span[0]) for span in (min(spans), max(spans)))
    apart = _NOT_SPACE.search(entry.document.text, first[1], last[0])
    return quote(entry, spans[:1] if apart else spans)


def _worded(document: Document, link: Link) -> tuple[str, Event | Timex, Event | Timex]:
    """A sentence with places for x and y, and what stands in each."""
    x, y = document.by_id[link.source], document.by_id[link.target]
    meaning = link.meaning
    if meaning is None:
        return "{x} introduces {y}", x, y
    name, swap = reading(meaning.name, is_date(x), is_date(y), link.origin == "tense")
    if swap or (name in EQUALITIES and isinstance(x, Timex)):
        x, y = y, x
    pattern = "{x} lasts {y}" if name in EQUALITIES and isinstance(y, Timex) else _SENTENCES[name]
    offset = Duration.parse(link.offset.lstrip("+-")) if link.offset else None
    return pattern.replace("{gap}", f"{duration_text(offset)} " if offset else ""), x, y


def _end(entry: Entry, thing: Event | Timex) -> End:
    value = thing.value if isinstance(thing, Timex) else None
    return End(entry.id, thing.id, _name(entry.document, thing), value)


def _name(document: Document, thing: Event | Timex) -> str:
    words = " ".join(thing.text.split())
    if isinstance(thing, Event):
        return f'"{words}"'
    if thing is document.creation_time:
        return f"the date of the document ({thing.value})"
    if thing.end == thing.start:
        return thing.value
    return f'"{words}"' if words == thing.value else f'"{words}" ({thing.value})'
