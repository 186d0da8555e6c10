"""The one calendar type: a TIMEX3 date or time, with its granularity and unknown fields.

The calendar is proleptic Gregorian and has no zones. Years are astronomical inside (1 BC is 0) and
historical in text (`BC0001`). A *moment* is a count of seconds from 0001-01-01T00:00, and spans are
half-open, so that neighbouring days meet.
"""

from __future__ import annotations

import datetime
import re
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache

from timegraph.errors import InputError

Moment = int
DAY_SECONDS = 86_400
_CYCLE_DAYS = 146_097  # the calendar repeats every 400 years, weekdays too


class Unit(IntEnum):
    """Granularities, from fine to coarse."""

    SECOND = 0
    MINUTE = 1
    HOUR = 2
    DAY_PART = 3
    DAY = 4
    WEEKEND = 5
    WEEK = 6
    MONTH = 7
    SEASON = 8
    QUARTER = 9
    HALF = 10
    YEAR = 11
    DECADE = 12
    CENTURY = 13
    MILLENNIUM = 14


SECONDS_IN = {
    Unit.SECOND: 1,
    Unit.MINUTE: 60,
    Unit.HOUR: 3600,
    Unit.DAY: DAY_SECONDS,
    Unit.WEEK: 7 * DAY_SECONDS,
}
MONTHS_IN = {
    Unit.MONTH: 1,
    Unit.SEASON: 3,
    Unit.QUARTER: 3,
    Unit.HALF: 6,
    Unit.YEAR: 12,
    Unit.DECADE: 120,
    Unit.CENTURY: 1200,
    Unit.MILLENNIUM: 12000,
}
# Northern, meteorological seasons by first month. A winter belongs to the year of its January.
SEASONS = {"WI": 0, "SP": 3, "SU": 6, "FA": 9}
# First and last hour. Night stops at midnight, so that it stays within the day that names it.
DAY_PARTS = {
    "MO": (0, 12),
    "MI": (11, 14),
    "AF": (12, 18),
    "EV": (17, 24),
    "NI": (18, 24),
    "DT": (6, 18),
}
_DIGITS_DROPPED = {Unit.DECADE: 1, Unit.CENTURY: 2, Unit.MILLENNIUM: 3}


def day_number(year: int, month: int, day: int) -> int:
    """Days from 0001-01-01, for any year. Raises ValueError for a day that does not exist."""
    cycles, rest = divmod(year - 1, 400)
    return cycles * _CYCLE_DAYS + datetime.date(rest + 1, month, day).toordinal() - 1


def civil_date(number: int) -> tuple[int, int, int]:
    """The year, month and day of a day number."""
    cycles, rest = divmod(number, _CYCLE_DAYS)
    date = datetime.date.fromordinal(rest + 1)
    return date.year + 400 * cycles, date.month, date.day


def days_in_month(year: int, month: int) -> int:
    if month == 2:
        return 29 if year % 4 == 0 and (year % 100 != 0 or year % 400 == 0) else 28
    return 30 if month in (4, 6, 9, 11) else 31


def add_units(moment: Moment, count: int, unit: Unit) -> Moment:
    """Move by whole units. A month after 31 January is the last day of February."""
    if unit in SECONDS_IN:
        return moment + count * SECONDS_IN[unit]
    days, seconds = divmod(moment, DAY_SECONDS)
    year, month, day = civil_date(days)
    year, month = divmod(year * 12 + month - 1 + count * MONTHS_IN[unit], 12)
    day = min(day, days_in_month(year, month + 1))
    return day_number(year, month + 1, day) * DAY_SECONDS + seconds


def _month_start(year: int, month: int) -> Moment:
    carry, month = divmod(month - 1, 12)
    return day_number(year + carry, month + 1, 1) * DAY_SECONDS


def _first_monday(year: int) -> int:
    fourth = day_number(year, 1, 4)
    return fourth - fourth % 7


@dataclass(frozen=True, slots=True)
class CalendarTime:
    """One unit of the calendar. A field that is None, and not finer than `unit`, is unknown.

    `part` is a season (`SU`), quarter (`Q3`), half (`H1`) or part of a day (`MO`). For a decade,
    century or millennium, `year` is any year in it.

    >>> str(CalendarTime.parse("BC0001-12-31").shift(1, Unit.DAY))
    '0001-01-01'
    >>> str(CalendarTime(Unit.DAY, month=8, day=11))
    'XXXX-08-11'
    """

    unit: Unit
    year: int | None = None
    month: int | None = None
    day: int | None = None
    hour: int | None = None
    minute: int | None = None
    second: int | None = None
    week: int | None = None
    weekday: int | None = None
    part: str | None = None

    @staticmethod
    def parse(value: str) -> CalendarTime | None:
        """Read a TIMEX3 value. None for what is no calendar value, such as `PAST_REF` or `P3D`."""
        return _parse(value)

    @staticmethod
    def at(moment: Moment, unit: Unit) -> CalendarTime:
        """The unit that holds a moment. Day parts and weekends give their day and their week."""
        days, seconds = divmod(moment, DAY_SECONDS)
        if unit in (Unit.WEEK, Unit.WEEKEND):
            year = civil_date(days - days % 7 + 3)[0]
            return CalendarTime(Unit.WEEK, year, week=(days - _first_monday(year)) // 7 + 1)
        year, month, day = civil_date(days)
        if unit <= Unit.HOUR:
            clock = (seconds // 3600, seconds // 60 % 60, seconds % 60)
            hour, minute, second = (*clock[: 3 - unit], None, None)[:3]
            return CalendarTime(unit, year, month, day, hour, minute, second)
        if unit <= Unit.DAY:
            return CalendarTime(Unit.DAY, year, month, day)
        if unit == Unit.MONTH:
            return CalendarTime(unit, year, month)
        if unit == Unit.SEASON:
            return CalendarTime(unit, year + month // 12, part=list(SEASONS)[month % 12 // 3])
        if unit in (Unit.QUARTER, Unit.HALF):
            number = (month - 1) // MONTHS_IN[unit] + 1
            return CalendarTime(unit, year, part=f"{unit.name[0]}{number}")
        return CalendarTime(unit, _year_range(year, unit)[0])

    def span(self) -> tuple[Moment, Moment] | None:
        """First moment and the moment after the last. None if unknown or impossible."""
        return _span(self)

    def shift(self, count: int, unit: Unit) -> CalendarTime | None:
        """This time moved by `count` units, at its own granularity."""
        span = self.span()
        if span is None:
            return None
        # A coarse unit moves by its middle, so that uneven months cannot tip it into a neighbour.
        moved = add_units((span[0] + span[1]) // 2, count, unit)
        shifted = CalendarTime.at(moved, self.unit)
        if self.unit in (Unit.DAY_PART, Unit.WEEKEND):
            return replace(shifted, unit=self.unit, part=self.part)
        return shifted

    def within(self, unit: Unit) -> CalendarTime | None:
        """The coarser unit that holds this time; itself if it is that coarse already.

        None if it straddles two, as a week can straddle months.
        """
        if self.unit >= unit:
            return self
        span = self.span()
        if span is None:
            return None
        if self.hour == 24:  # midnight belongs to the day that it ends
            span = (span[0] - 1, span[0])
        first = CalendarTime.at(span[0], unit)
        return first if first == CalendarTime.at(span[1] - 1, unit) else None

    def __str__(self) -> str:
        unit = self.unit
        text = "XXXX" if self.year is None else _year_text(self.year)
        if unit >= Unit.YEAR:
            return text[: len(text) - _DIGITS_DROPPED.get(unit, 0)]
        if unit >= Unit.SEASON:
            return f"{text}-{self.part or ('XX' if unit == Unit.SEASON else unit.name[0] + 'X')}"
        if unit in (Unit.WEEK, Unit.WEEKEND):
            return f"{text}-W{_two(self.week)}" + "-WE" * (unit == Unit.WEEKEND)
        if unit == Unit.MONTH:
            return f"{text}-{_two(self.month)}"
        if self.weekday is not None:
            text = f"{text}-W{_two(self.week)}-{self.weekday}"
        else:
            text = f"{text}-{_two(self.month)}-{_two(self.day)}"
        if unit == Unit.DAY:
            return text
        if unit == Unit.DAY_PART:
            return f"{text}T{self.part}"
        clock = (self.hour, self.minute, self.second)[: 3 - unit]
        return f"{text}T{':'.join(map(_two, clock))}"


def _two(number: int | None) -> str:
    return "XX" if number is None else f"{number:02}"


def _year_text(year: int) -> str:
    return f"{year:04}" if year > 0 else f"BC{1 - year:04}"


def _year_range(year: int, unit: Unit) -> tuple[int, int]:
    """The years that share their leading digits, as written, with this one."""
    size = MONTHS_IN[unit] // 12
    if year > 0:
        first = year - year % size
        return max(first, 1), first + size
    written = (1 - year) - (1 - year) % size
    return 2 - written - size, min(2 - written, 1)


@lru_cache(maxsize=1 << 14)
def _span(time: CalendarTime) -> tuple[Moment, Moment] | None:
    unit, year = time.unit, time.year
    if year is None:
        return None
    if unit >= Unit.YEAR:
        first, last = _year_range(year, unit)
        return _month_start(first, 1), _month_start(last, 1)
    if unit >= Unit.MONTH:
        month = _first_month(time)
        if month is None:
            return None
        return _month_start(year, month), _month_start(year, month + MONTHS_IN[unit])
    day = _first_day(time, year)
    if day is None:
        return None
    start = day * DAY_SECONDS
    if unit >= Unit.DAY:
        days = {Unit.DAY: 1, Unit.WEEKEND: 2, Unit.WEEK: 7}[unit]
        return start, start + days * DAY_SECONDS
    if unit == Unit.DAY_PART:
        first, last = DAY_PARTS[time.part or "DT"]
        return start + first * 3600, start + last * 3600
    minute, second = time.minute or 0, time.second or 0
    if time.hour is None or minute > 59 or second > 60 or (time.hour, minute) > (24, 0):
        return None
    start += time.hour * 3600 + minute * 60 + second
    return start, start + SECONDS_IN[unit]


def _first_month(time: CalendarTime) -> int | None:
    if time.unit == Unit.MONTH:
        return time.month if time.month and time.month <= 12 else None
    if time.part is None:
        return None
    return (
        SEASONS.get(time.part)
        if time.unit == Unit.SEASON
        else ((int(time.part[1]) - 1) * MONTHS_IN[time.unit] + 1)
    )


def _first_day(time: CalendarTime, year: int) -> int | None:
    if time.week is not None:
        monday = _first_monday(year) + 7 * (time.week - 1)
        if time.week < 1 or monday >= _first_monday(year + 1):
            return None
        return monday + (5 if time.unit == Unit.WEEKEND else (time.weekday or 1) - 1)
    if not (time.month and time.day) or time.month > 12:
        return None
    if time.day > days_in_month(year, time.month):
        return None
    return day_number(year, time.month, time.day)


_VALUE = re.compile(
    r"""(?: (?P<bc>BC)? (?P<year>[0-9X]{1,4})
          (?: - (?: (?P<part>SP|SU|FA|WI|Q[1-4X]|H[12X])
                  | W(?P<week>[0-9]{1,2}|XX) (?: - (?P<weekday>[1-7]|WE) )?
                  | (?P<month>[0-9]{2}|XX) (?: - (?P<day>[0-9]{2}|XX) )? ) )? )?
        (?: T (?: (?P<day_part>MO|MI|AF|EV|NI|DT)
                | (?P<hour>[0-9]{1,2}|XX) (?: : (?P<minute>[0-9]{2}|XX)
                  (?: : (?P<second>[0-9]{2}|XX) (?:\.[0-9]+)? )? )?
                  (?: Z | [+-][0-9]{1,2} (?::?[0-9]{2})? )? ) )?""",
    re.VERBOSE,
)


@lru_cache(maxsize=1 << 14)
def _parse(value: str) -> CalendarTime | None:
    match = _VALUE.fullmatch(value) if value else None
    if match is None:
        return None
    field = match.groupdict()
    known = {name: int(text) for name, text in field.items() if text and text.isdigit()}
    digits = (field["year"] or "").rstrip("X")
    year = int(digits.ljust(4, "0")) if digits.isdigit() else None
    year_unit = Unit(Unit.YEAR + 4 - len(digits)) if year is not None else Unit.YEAR
    if year is not None:
        year = 1 - max(year, 1) if field["bc"] else max(year, 1)
    unit = _finest(field)
    if unit is None:
        return CalendarTime(year_unit, None if year is None else _year_range(year, year_unit)[0])
    part = field["day_part"] or field["part"]
    numbers = ("month", "day", "hour", "minute", "second", "week", "weekday")
    return CalendarTime(
        unit,
        year if year_unit == Unit.YEAR else None,
        **{name: known.get(name) for name in numbers},
        part=None if part and "X" in part else part,
    )


def _finest(field: dict[str, str | None]) -> Unit | None:
    for name in ("second", "minute", "hour", "day_part", "day"):
        if field[name]:
            return Unit[name.upper()]
    if field["weekday"]:
        return Unit.WEEKEND if field["weekday"] == "WE" else Unit.DAY
    if part := field["part"]:
        return {"Q": Unit.QUARTER, "H": Unit.HALF}.get(part[0], Unit.SEASON)
    return Unit.WEEK if field["week"] else Unit.MONTH if field["month"] else None


DateLike = str | datetime.date | None


def document_date(date: DateLike) -> CalendarTime | None:
    """The day (or month, year or time) when a text was written, as a caller gives it."""
    if date is None:
        return None
    if isinstance(date, datetime.date):
        date = date.isoformat()
    text = date.strip().replace(" ", "T", 1) if isinstance(date, str) else ""
    time = _parse(text)
    if time is None or time.unit > Unit.YEAR or time.span() is None:
        raise InputError(f"bad date {date!r}: give an ISO date such as 1998-08-09")
    return time


_YEAR_ALONE = re.compile(r"(?:(BC)|AD)? ?([0-9]{1,4}) ?(?:(BC)E?|AD|CE)?", re.IGNORECASE)


def named_period(date: DateLike | int) -> CalendarTime:
    """A unit of the calendar as a person gives it. TIMEX3 would take `476` for the 4760s.

    >>> [str(named_period(date)) for date in ("476", 1998, "44 BC", "185X", "2008-Q3")]
    ['0476', '1998', 'BC0044', '185', '2008-Q3']
    """
    text = str(date).strip()
    if year := _YEAR_ALONE.fullmatch(text):
        text = f"{'BC' * bool(year[1] or year[3])}{int(year[2]):04}"
    time = _parse(text.replace(" ", "T", 1))
    if time is None or time.span() is None:
        raise InputError(f"bad date {date!r}: give an ISO date such as 1998-08-09")
    return time
