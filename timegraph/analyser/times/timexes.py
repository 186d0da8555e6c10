"""Write anchored mentions as TIMEX3."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from timegraph.analyser.times.meanings import Period, Point, Recurrence, Reference, Shift
from timegraph.analyser.times.mentions import Mention, stated
from timegraph.vocabulary.calendar import CalendarTime, Unit
from timegraph.vocabulary.document import Timex
from timegraph.vocabulary.durations import Duration

_REFERENCES = {-1: "PAST_REF", 0: "PRESENT_REF", 1: "FUTURE_REF"}
_LEAP_YEAR = 2000


def as_timex(mention: Mention) -> Timex:
    around, meaning = mention.around, mention.meaning
    start, end = around.tokens.starts[around.first], around.tokens.ends[around.stop - 1]
    fields: dict[str, Any] = {"anchor_id": mention.anchor_id}
    if isinstance(meaning, Period):
        kind, value = "DURATION", str(meaning.duration)
        fields = _period_fields(meaning, mention.anchor_id)
    elif isinstance(meaning, Recurrence):
        kind, value = "SET", str(meaning.every)
        fields = {"quant": meaning.quant, "freq": meaning.freq}
    elif isinstance(meaning, Reference):
        kind, value = "DATE", _REFERENCES[meaning.direction]
        fields["temporal_function"] = True
    else:
        assert mention.time is not None
        kind, value = "TIME" if mention.time.unit < Unit.DAY else "DATE", str(mention.time)
        fields |= {"temporal_function": not stated(meaning), "invalid": _impossible(mention.time)}
        shift = meaning.within if isinstance(meaning, Point) else meaning
        if isinstance(shift, Shift) and shift.origin is None and _measures(meaning, shift):
            fields["offset"] = _signed(shift.distance, shift.direction)
            if not shift.distance.known:
                kind, value = "DATE", _REFERENCES[shift.direction]
    return Timex(
        mention.id,
        start,
        end,
        around.text,
        kind,
        value,
        meaning.mod,
        guessed=mention.guessed,
        parse=mention.phrase,
        **fields,
    )


def _measures(meaning: object, shift: Shift) -> bool:
    """Whether the shift is the distance of the whole: not so in "June of the next year"."""
    return meaning is shift or shift.unit == Unit.DAY


def _period_fields(period: Period, anchor_id: str | None) -> dict[str, Any]:
    if period.offset:
        return {"offset": _signed(period.duration, period.offset), "temporal_function": True}
    if period.direction:
        end = "begin_point" if period.direction > 0 else "end_point"
        return {end: anchor_id, "temporal_function": True}
    return {}


def _signed(distance: Duration, direction: int) -> str:
    return f"-{distance}" if direction < 0 else str(distance)


def _impossible(time: CalendarTime) -> bool:
    if not (time.month and time.day):
        return False
    return replace(time, year=_LEAP_YEAR if time.year is None else time.year).span() is None
