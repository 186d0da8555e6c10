"""Events in calendar order."""

from __future__ import annotations

import datetime
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, Any, Literal

from timegraph.answers.proofs import bound_text
from timegraph.answers.results import EventRef, Listing, data_frame, row_ref
from timegraph.errors import InputError
from timegraph.reading.files import id_named
from timegraph.reasoner import Dated, Placement
from timegraph.store.matching import words_of
from timegraph.vocabulary.calendar import Moment, Unit, named_period
from timegraph.vocabulary.memory import without_cycle_collection

if TYPE_CHECKING:
    from timegraph.store import Store

Kind = Literal["exact", "bounded", "planned"]
Period = str | int | datetime.date
KINDS = ("exact", "bounded", "planned")
_COLUMNS = (
    *("doc", "id", "text", "phrase", "kind", "factuality", "date"),
    *("when", "begins", "ends", "earliest", "latest", "length", "confidence"),
)


@dataclass(frozen=True, slots=True, repr=False)
class Placed:
    """An event on a timeline.

    It is `exact` if it has a date, a beginning or an end, `bounded` if it only has limits, and
    `planned`, with either, if it has not happened. `span` is where to draw it; None is an open end.
    """

    event: EventRef
    kind: Kind
    span: tuple[Moment | None, Moment | None]
    placement: Placement

    @property
    def date(self) -> str:
        """Such as `1998-08-09`, `1914 to 1918`, `from 2015-03` or `not before 1998-05-03`."""
        placement = self.placement
        begins, ends, when = map(_written, (placement.begins, placement.ends, placement.when))
        if begins and ends:
            return begins if begins == ends else f"{begins} to {ends}"
        if begins:
            return f"from {begins}"
        if ends:
            return f"until {ends}"
        if when:
            return f"under way in {when}"
        first, last = bound_text(self.span[0], "earliest"), bound_text(self.span[1], "latest")
        if first and last:
            return f"between {first} and {last}"
        if first or last:
            return f"not before {first}" if first else f"not after {last}"
        if placement.start.stated:
            return f"begun by {bound_text(placement.start.latest, 'latest')}"
        return f"not over before {bound_text(placement.end.earliest, 'earliest')}"

    def to_dict(self) -> dict[str, Any]:
        event, placement = self.event, self.placement
        dates = (placement.when, placement.begins, placement.ends)
        values = (
            *(event.doc, event.id, event.text, event.phrase, self.kind, event.factuality),
            self.date,
            *(dated and str(dated.time) for dated in dates),
            bound_text(placement.start.earliest, "earliest"),
            bound_text(placement.end.latest, "latest"),
            placement.length and str(placement.length.duration),
            min((dated.confidence for dated in dates if dated), default=None),
        )
        return dict(zip(_COLUMNS, values, strict=True))

    def __str__(self) -> str:
        status = "" if self.event.factuality == "happened" else f" ({self.event.factuality})"
        return f"{self.date}: {self.event.phrase}{status}"

    def __repr__(self) -> str:
        return f"<{self} in {self.event.doc}>"


class Timeline(Listing[Placed]):
    """The events that more than their tense dates, but not the denied or counterfactual ones."""

    def cut(
        self,
        *,
        doc: str | None = None,
        start: Period | None = None,
        end: Period | None = None,
        matching: str | None = None,
        kind: Kind | None = None,
    ) -> Timeline:
        """The events that meet every condition given.

        `start` and `end` are dates of any granularity, both included: `start="1914", end="1918"`.
        An event is in the period if its known dates, or its limits, reach into it.
        """
        if kind not in (None, *KINDS):
            raise InputError(f"unknown kind {kind!r}: give one of {', '.join(KINDS)}")
        first = edge(start, 0)
        last = edge(end, 1)
        if first is not None and last is not None and first >= last:
            raise InputError(f"the period ends ({end}) before it starts ({start})")
        if doc is not None:
            doc = id_named(doc, {item.event.doc for item in self}) or doc
        words = words_of(matching or "")

        def wanted(item: Placed) -> bool:
            event, (early, late) = item.event, _reach(item)
            return (
                doc in (None, event.doc)
                and kind in (None, item.kind)
                and (first is None or late > first)
                and (last is None or early < last)
                and (not words or words <= words_of(f"{event.phrase} {event.text} {event.lemma}"))
            )

        return Timeline(filter(wanted, self))

    def to_pandas(self) -> Any:
        return data_frame((item.to_dict().values() for item in self), _COLUMNS)

    def __str__(self) -> str:
        return "\n".join(map(str, self))

    def __repr__(self) -> str:
        counts = ", ".join(f"{sum(item.kind == kind for item in self)} {kind}" for kind in KINDS)
        return f"<Timeline: {counts}>"


@without_cycle_collection()
def timeline(store: Store, doc: str | None = None) -> Timeline:
    keyed = []
    with store.reading():
        for id, rows in groupby(store.events(doc), attrgetter("doc")):
            reasoning = store.reasoning(id) if doc is None else store.load(id).reasoning
            placements, ranks = reasoning.placements, None
            for row in rows:
                if kind := _kind(placement := placements[row.id]):
                    item = Placed(row_ref(row), kind, _span(placement), placement)
                    ranks = ranks or reasoning.sequence()
                    keyed.append(((_reach(item)[0], id, ranks[row.id]), item))
    return Timeline(item for _, item in sorted(keyed, key=itemgetter(0)))


def _written(dated: Dated | None) -> str | None:
    """A decade is `185X`, since TIMEX3's `185` looks like a year."""
    return None if dated is None else f"{dated.time}{'X' * (dated.time.unit - Unit.YEAR)}"


def _kind(placement: Placement) -> Kind | None:
    exact = placement.when or placement.begins or placement.ends
    if placement.factuality in ("denied", "counterfactual") or not (exact or placement.bounded):
        return None
    return "planned" if placement.factuality == "planned" else "exact" if exact else "bounded"


def _span(placement: Placement) -> tuple[Moment | None, Moment | None]:
    first, last = placement.begins, placement.ends
    if not (first or last):
        first = last = placement.when
    if not (first or last):
        return placement.start.earliest, placement.end.latest
    opening, closing = (dated and dated.time.span() for dated in (first, last))
    return opening[0] if opening else None, closing[1] if closing else None


def _reach(item: Placed) -> tuple[Moment, Moment]:
    """The stretch of calendar that is known of an event. An open end adds nothing to it."""
    placement = item.placement
    dates = (placement.begins, placement.ends, placement.when)
    if spans := [span for dated in dates[:2] if dated and (span := dated.time.span())]:
        return spans[0][0], spans[-1][1]
    first, last = item.span
    if first is None and last is None:
        first, last = placement.end.earliest, placement.start.latest
        if first is not None and last is not None:
            first, last = sorted((first, last))
    if first is None:
        first = (last or 0) - 1
    return first, first + 1 if last is None else last


def edge(date: Period | None, side: int) -> Moment | None:
    """Where a period starts (0) or ends (1)."""
    span = None if date is None else named_period(date).span()
    return span[side] if span else None
