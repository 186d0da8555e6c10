"""What a timex says about its own interval."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from timegraph.mapper.network import UNBOUNDED, Interval, Limit, Point, Tick
from timegraph.vocabulary.calendar import CalendarTime, Unit
from timegraph.vocabulary.document import Event, Timex

_OPEN_MODS = ("BEFORE", "AFTER", "ON_OR_BEFORE", "ON_OR_AFTER")


def is_date(thing: Event | Timex) -> bool:
    """Whether it is a timex that stands for a place in the calendar, known or not."""
    return isinstance(thing, Timex) and (thing.value[:1] != "P" or thing.value.endswith("_REF"))


def stated_time(timex: Timex) -> CalendarTime | None:
    """The unit of the calendar that a timex names, if it exists and is wholly known."""
    return None if timex.invalid or timex.type == "SET" else _known(timex.value)


def exact_time(timex: Timex) -> CalendarTime | None:
    """The unit that a timex is, as against one that it is merely near, before or after."""
    return None if timex.mod in _OPEN_MODS or timex.mod == "APPROX" else stated_time(timex)


@lru_cache(maxsize=1 << 12)
def _known(value: str) -> CalendarTime | None:
    time = CalendarTime.parse(value)
    return time if time and time.span() else None


def ticks(time: CalendarTime) -> tuple[Tick, Tick]:
    """Where a known unit starts and ends."""
    start, end = time.span() or (0, 0)
    if time.hour == 24:  # midnight belongs to the day that it ends
        start, end = 2 * start - end, start
    return 2 * start, 2 * end


def unit_interval(id: str | None, time: CalendarTime | None) -> Interval:
    return Interval(id, "happened", None, time, ticks(time) if time else None)


@lru_cache(maxsize=1 << 12)
def wider(time: CalendarTime, unit: Unit) -> Interval:
    """The whole month or year of a time, or all of those that it straddles."""
    first, last = ticks(time)
    ends = [CalendarTime.at(tick // 2, unit) for tick in (first, last - 1)]
    if time.unit >= Unit.YEAR:
        return unit_interval(None, time)
    return Interval(None, "happened", None, ends[0], (ticks(ends[0])[0], ticks(ends[1])[1]))


def inside(point: Point, time: CalendarTime) -> Limit:
    """A start may fall on a unit's first moment, and an end on the moment after its last."""
    start, end = ticks(time)
    is_end = point & 1
    return Limit(point, start + is_end, end - 1 + is_end, time)


def own_limits(timex: Timex, start: Point) -> tuple[list[Limit], tuple[Limit, ...]]:
    """Sound and nominal limits for a timex that is not exactly one unit of the calendar."""
    time = stated_time(timex)
    if time is None:
        masked = None if timex.invalid or timex.type == "SET" else CalendarTime.parse(timex.value)
        known = _known_part(masked) if masked and "X" in timex.value else None
        return [inside(start, known), inside(start + 1, known)] if known else [], ()
    first, last = ticks(time)
    if timex.mod == "APPROX":
        margin = last - first
        before, after = (
            CalendarTime.at(moment // 2, time.unit) if time.unit > Unit.WEEK else None
            for moment in (first - 1, last)
        )
        low = ticks(before)[0] if before else first - margin
        high = ticks(after)[1] if after else last + margin
        limits = [Limit(start, low, UNBOUNDED, time), Limit(start + 1, -UNBOUNDED, high, time)]
        return limits, (inside(start, time), inside(start + 1, time))
    if timex.mod in ("BEFORE", "ON_OR_BEFORE"):
        return [Limit(start + 1, -UNBOUNDED, first if timex.mod == "BEFORE" else last, time)], ()
    return [Limit(start, last if timex.mod == "AFTER" else first, UNBOUNDED, time)], ()


def _known_part(masked: CalendarTime) -> CalendarTime | None:
    """The finest unit that is sure to hold a masked value: 1998-03 for `1998-03-XX`."""
    if masked.unit == Unit.SEASON or (masked.unit <= Unit.WEEK and masked.month is None):
        # An unnamed season or week may begin in the year before.
        return None if masked.unit > Unit.DAY or masked.weekday else _whole_year(masked)
    day = replace(masked, unit=Unit.DAY, hour=None, minute=None, second=None, part=None)
    month = CalendarTime(Unit.MONTH, masked.year, masked.month)
    return next((time for time in (day, month) if time.span()), _whole_year(masked))


def _whole_year(time: CalendarTime) -> CalendarTime | None:
    return None if time.year is None else CalendarTime(Unit.YEAR, time.year)
