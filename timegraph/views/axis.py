"""A calendar axis with round ticks, from minutes to millennia and on both sides of year 1."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from timegraph.vocabulary.calendar import (
    DAY_SECONDS,
    MONTHS_IN,
    SECONDS_IN,
    CalendarTime,
    Moment,
    Unit,
    civil_date,
    day_number,
)
from timegraph.vocabulary.durations import MEAN_MONTH_SECONDS

_MOST_TICKS = {Unit.MINUTE: 6, Unit.DAY: 5, Unit.MONTH: 6, Unit.YEAR: 7}  # by a label's width
_STEPS = (
    *((size, Unit.MINUTE) for size in (1, 5, 15, 30, 60, 180, 360)),
    *((size, Unit.DAY) for size in (1, 2, 7, 14)),
    *((size, Unit.MONTH) for size in (1, 2, 3, 6)),
    *((size * 10**power, Unit.YEAR) for power in range(12) for size in (1, 2, 5)),
)
_STRAYS = 10  # up to one date in this many, at either end, may fall off the axis


@dataclass(frozen=True, slots=True)
class Axis:
    first: Moment
    last: Moment

    @staticmethod
    def around(moments: Sequence[Moment]) -> Axis:
        """A few far dates are left off if they would squeeze the rest into a corner."""
        ordered = sorted(moments)
        first, last = ordered[0], ordered[-1]
        strays = len(ordered) // _STRAYS
        low, high = ordered[strays], ordered[-1 - strays]
        if 0 < 5 * (high - low) < last - first:
            reach = (high - low) // 2
            near = [moment for moment in ordered if low - reach <= moment <= high + reach]
            first, last = near[0], near[-1]
        margin = max((last - first) // 25, 60) if last > first else DAY_SECONDS
        return Axis(first - margin, last + margin)

    def percent(self, moment: Moment) -> float:
        """How far along a moment lies, held to the ends."""
        return min(max(100 * (moment - self.first) / (self.last - self.first), 0.0), 100.0)

    def ticks(self) -> list[tuple[Moment, str]]:
        """
        >>> first, last = (CalendarTime.parse(year).span()[0] for year in ("BC0510", "0350"))
        >>> [label for _, label in Axis(first, last).ticks()]
        ['400 BC', '200 BC', 'AD 1', 'AD 200']
        """
        length = self.last - self.first
        roomy = (step for step in _STEPS if _seconds(*step) * _MOST_TICKS[step[1]] >= length)
        size, unit = next(roomy, _STEPS[-1])
        ticks = []
        for moment in _round_moments(self.first, size, unit):
            if moment > self.last:
                break
            if moment >= self.first:
                ticks.append((moment, self._label(moment, unit)))
        return ticks

    def _label(self, moment: Moment, unit: Unit) -> str:
        if unit == Unit.YEAR:
            year = civil_date(moment // DAY_SECONDS)[0]
            return f"{1 - year} BC" if year < 1 else f"AD {year}" if self.first < 0 else str(year)
        text = str(CalendarTime.at(moment, unit))
        day, _, clock = text.partition("T")
        return day if clock in ("", "00:00") else clock


def _seconds(size: int, unit: Unit) -> int:
    return size * (SECONDS_IN.get(unit) or MONTHS_IN[unit] * MEAN_MONTH_SECONDS)


def _round_moments(start: Moment, size: int, unit: Unit) -> Iterator[Moment]:
    """Every `size` units, from the last such moment before `start`."""
    year, month, _ = civil_date(start // DAY_SECONDS)
    if unit in SECONDS_IN:
        step = _seconds(size, unit)
        yield from count(start - start % step, step)
    elif unit == Unit.MONTH:
        for months in count((12 * year + month - 1) // size * size, size):
            yield day_number(months // 12, months % 12 + 1, 1) * DAY_SECONDS
    else:
        # Years are round as they are written: 500 BC is the year -499, and there is no year 0.
        for written in count(year - year % size - size, size):
            if written != 0 or size > 1:
                yield day_number(written + (written <= 0), 1, 1) * DAY_SECONDS
