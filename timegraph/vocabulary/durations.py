"""Lengths of time, as TIMEX3 writes them."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

from timegraph.vocabulary.calendar import (
    MONTHS_IN,
    SECONDS_IN,
    CalendarTime,
    Moment,
    Unit,
    add_units,
)

_DATE_CODES = {
    "L": Unit.MILLENNIUM,
    "ML": Unit.MILLENNIUM,
    "C": Unit.CENTURY,
    "CE": Unit.CENTURY,
    "E": Unit.DECADE,
    "DE": Unit.DECADE,
    "Y": Unit.YEAR,
    "Q": Unit.QUARTER,
    "M": Unit.MONTH,
    "W": Unit.WEEK,
    "D": Unit.DAY,
}
_CLOCK_CODES = {"H": Unit.HOUR, "M": Unit.MINUTE, "S": Unit.SECOND}
_CODE_OF = {unit: code for code, unit in (*_DATE_CODES.items(), *_CLOCK_CODES.items())}
_CODE_OF[Unit.MILLENNIUM] = "L"
_AMOUNT = re.compile(r"([0-9]{1,12}(?:\.[0-9]{1,6})?|X+)([A-WYZ]{1,2})")
MEAN_MONTH_SECONDS = 2_629_746
# The share of a unit by which a length may miss a whole count of it, and still give a date.
_TOLERATED_SPILL = 1 / 8


@dataclass(frozen=True, slots=True)
class Duration:
    """Amounts of units, coarsest first. An amount of None is unknown, as in `PXY`.

    >>> Duration.parse("P2Y6M").unit.name, str(Duration.of(90, Unit.MINUTE))
    ('MONTH', 'PT90M')
    """

    amounts: tuple[tuple[float | None, Unit], ...]

    @staticmethod
    def of(count: float | None, unit: Unit) -> Duration:
        return Duration(((count, unit),))

    @staticmethod
    def parse(value: str) -> Duration | None:
        return _parse(value)

    @property
    def unit(self) -> Unit:
        """The finest unit stated: how exact the length is."""
        return self.amounts[-1][1]

    @property
    def known(self) -> bool:
        return all(count is not None for count, _ in self.amounts)

    def months_and_seconds(self) -> tuple[int, int]:
        """The length in the two units that do not convert exactly. Unknown amounts count as 0."""
        months = sum((count or 0) * MONTHS_IN.get(unit, 0) for count, unit in self.amounts)
        seconds = sum((count or 0) * SECONDS_IN.get(unit, 0) for count, unit in self.amounts)
        return int(months), round(seconds + months % 1 * MEAN_MONTH_SECONDS)

    def mean_seconds(self) -> int:
        months, seconds = self.months_and_seconds()
        return months * MEAN_MONTH_SECONDS + seconds

    def added_to(self, moment: Moment, sign: int = 1) -> Moment:
        months, seconds = self.months_and_seconds()
        return (add_units(moment, sign * months, Unit.MONTH) if months else moment) + sign * seconds

    def __str__(self) -> str:
        date = clock = ""
        for count, unit in self.amounts:
            number = "X" if count is None else f"{count:f}".rstrip("0").rstrip(".")
            if unit < Unit.DAY:
                clock += number + _CODE_OF[unit]
            else:
                date += number + _CODE_OF[unit]
        return f"P{date}T{clock}" if clock else f"P{date}"


@lru_cache(maxsize=1 << 12)
def _parse(value: str) -> Duration | None:
    date, _, clock = value[1:].partition("T")
    if not value.startswith("P") or _AMOUNT.sub("", date + clock):
        return None
    amounts = []
    for text, codes in ((date, _DATE_CODES), (clock, _CLOCK_CODES)):
        for count, code in _AMOUNT.findall(text):
            if code not in codes:
                return None
            amounts.append((None if "X" in count else float(count), codes[code]))
    return Duration(tuple(amounts)) if amounts else None


def nominal_shift(time: CalendarTime, duration: Duration, sign: int = 1) -> CalendarTime | None:
    """A date plus or minus a length, in the coarser of their units.

    None if the date is too coarse to tell: half a year after 1998 may be in either year.

    >>> str(nominal_shift(CalendarTime.parse("1998-05-03"), Duration.parse("P3Y")))
    '2001'
    """
    if time.span() is None or not duration.known:
        return None
    unit = max(_countable(time.unit), _countable(duration.unit), key=_mean_seconds)
    if unit == Unit.WEEK and time.unit <= Unit.DAY:
        unit = Unit.DAY  # people count weeks from a day, not by the calendar's numbered weeks
    if _mean_seconds(time.unit) >= _mean_seconds(duration.unit):
        units = duration.mean_seconds() / _mean_seconds(time.unit)
        if abs(units - round(units)) > _TOLERATED_SPILL:
            return None
        if not round(units):
            return time
        if time.unit not in (Unit.DAY_PART, Unit.WEEKEND):
            unit = time.unit
    return CalendarTime.at(duration.added_to(_middle(time, unit), sign), unit)


def nominal_length(first: CalendarTime, last: CalendarTime) -> Duration | None:
    """The length from one date to another, counted in the coarser of their units.

    None if either is unknown or they are out of order. Within one unit, the count is 0.

    >>> str(nominal_length(CalendarTime.parse("1923-10-29"), CalendarTime.parse("1932")))
    'P9Y'
    """
    if first.span() is None or last.span() is None:
        return None
    unit = max(_countable(first.unit), _countable(last.unit), key=_mean_seconds)
    earlier, later = (
        _middle(CalendarTime.at(_middle(it, unit), unit), unit) for it in (first, last)
    )
    count = round((later - earlier) / _mean_seconds(unit))
    if count < 0:
        return None
    if unit in (Unit.SEASON, Unit.HALF):  # TIMEX3 has no code for a count of these
        return Duration.of(count * MONTHS_IN[unit], Unit.MONTH)
    return Duration.of(count, unit)


def _middle(time: CalendarTime, unit: Unit) -> Moment:
    """A moment that stands for a known time when counting in `unit`."""
    start, end = time.span() or (0, 0)
    return start - 1 if time.hour == 24 and unit >= Unit.DAY else (start + end) // 2


def _countable(unit: Unit) -> Unit:
    return {Unit.DAY_PART: Unit.DAY, Unit.WEEKEND: Unit.WEEK}.get(unit, unit)


def _mean_seconds(unit: Unit) -> int:
    unit = _countable(unit)
    return SECONDS_IN.get(unit) or MONTHS_IN[unit] * MEAN_MONTH_SECONDS
