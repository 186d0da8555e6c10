"""Fill in a partial time, or count from a known one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from timegraph.analyser.times.meanings import Point, Shift
from timegraph.vocabulary.calendar import DAY_SECONDS, CalendarTime, Moment, Unit

_BORROWED_YEAR = 2001  # lets days be counted within a year that is not known


def middle(time: CalendarTime) -> Moment | None:
    """Roughly where a time lies, even if its finer fields are unknown or impossible."""
    if time.year is None:
        return None
    span = time.span() or CalendarTime(Unit.MONTH, time.year, time.month).span()
    span = span or CalendarTime(Unit.YEAR, time.year).span()
    return (span[0] + span[1]) // 2 if span else None


def coarsened(time: CalendarTime, unit: Unit) -> CalendarTime:
    """What a time tells of the `unit` that holds it, or lies in it. The rest is unknown."""
    if time.span() and time.unit <= unit:
        if time.unit == unit:
            return time
        moment = middle(time) or 0
        found = CalendarTime.at(moment - 3600 * (time.hour == 24), unit)
        return replace(found, unit=unit) if unit == Unit.WEEKEND else found
    year = time.year if time.unit <= Unit.YEAR else None
    if unit > Unit.YEAR:
        return CalendarTime(unit, time.year if time.unit < unit else None)
    month = time.month if unit <= Unit.DAY or unit == Unit.MONTH else None
    return CalendarTime(unit, year, month, time.day if unit <= Unit.DAY else None)


def placed(point: Point, outer: CalendarTime) -> CalendarTime:
    """A point inside the year, month, week or day that supplies its leading fields."""
    time = point.time
    if time.unit < Unit.DAY:
        known = {name: getattr(outer, name) for name in ("year", "month", "day", "weekday")}
        return replace(time, **known)
    if time.weekday or time.unit == Unit.WEEKEND:
        if not (span := outer.span()):
            return time
        if time.weekday:
            return CalendarTime.at(span[0] + (time.weekday - 1) * DAY_SECONDS, Unit.DAY)
        return replace(outer, unit=Unit.WEEKEND)
    if point.day_in:
        return time if outer.year is None else point.day_in(outer.year)
    return replace(time, year=outer.year, month=time.month or (outer.month if time.day else None))


def cycle_of(point: Point) -> Unit:
    """The unit in which a partial point comes round once."""
    time = point.time
    if time.unit < Unit.DAY:
        return Unit.DAY
    if time.weekday or time.unit == Unit.WEEKEND:
        return Unit.WEEK
    return Unit.MONTH if time.day and not time.month else Unit.YEAR


def occurrences(point: Point, anchor: CalendarTime) -> tuple[CalendarTime, ...]:
    """The times near an anchor that a partial point may name. None if the anchor is too coarse."""
    return _occurrences(point.time, point.day_in, coarsened(anchor, cycle_of(point)))


@lru_cache(maxsize=256)  # a text names the same days and months again and again
def _occurrences(
    partial: CalendarTime, day_in: Callable[[int], CalendarTime] | None, outer: CalendarTime
) -> tuple[CalendarTime, ...]:
    if not outer.span():
        return ()
    point = Point(partial, day_in=day_in)
    cycle = cycle_of(point)
    leap_day = (point.time.month, point.time.day) == (2, 29)
    reach = 4 if leap_day else 1
    outers = (outer.shift(count, cycle) for count in range(-reach, reach + 1))
    found = [placed(point, each) for each in outers if each]
    return tuple([time for time in found if time.span()] or found)


def shifted(shift: Shift, anchor: CalendarTime | None) -> CalendarTime:
    """Count from an anchor. What the anchor is too coarse to tell stays unknown."""
    unit, distance = shift.unit, shift.distance
    if anchor is None or not distance.known:
        return CalendarTime(unit)
    if anchor.unit > Unit.YEAR and unit <= Unit.YEAR:
        return CalendarTime(unit)
    if anchor.year is None:
        if not anchor.month or unit > Unit.MONTH or unit in (Unit.WEEK, Unit.WEEKEND):
            return CalendarTime(unit)
        return replace(shifted(shift, replace(anchor, year=_BORROWED_YEAR)), year=None)
    if not shift.direction:
        return coarsened(anchor, unit)
    start, span = middle(anchor) or 0, anchor.span()
    if span and anchor.unit <= Unit.HOUR:
        start = span[0] - (anchor.hour == 24 and unit >= Unit.DAY)
    moment = distance.added_to(start, shift.direction)
    if unit <= Unit.HOUR and span and anchor.unit <= Unit.HOUR:
        return CalendarTime.at(moment, Unit.MINUTE)
    unit = max(unit, Unit.DAY)  # some hours from a time that is only known to the day
    known = anchor.unit if span else Unit.MONTH if anchor.month else Unit.YEAR
    if known > Unit.DAY and distance.unit == Unit.WEEK:
        unit = max(unit, Unit.WEEK)  # weeks from an unknown day may leave its month
    if known <= unit or (known == Unit.WEEKEND and unit == Unit.WEEK):
        return coarsened(CalendarTime.at(moment, Unit.DAY), unit)
    return coarsened(CalendarTime.at(moment, known), unit)
