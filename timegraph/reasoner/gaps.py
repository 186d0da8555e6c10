"""What a bound on one end of an edge means for the other, by the calendar.

The directions agree exactly: `earliest_after(low) <= high` just if `low <= latest_before(high)`.
"""

from __future__ import annotations

from timegraph.mapper.network import Edge, Gap, Tick
from timegraph.vocabulary.calendar import DAY_SECONDS, civil_date, day_number, days_in_month

_DAY_TICKS = 2 * DAY_SECONDS
_WHOLE = 1 << 32  # a unit, in steps so small that no number of strict edges adds up to one
_MEAN_MONTH_DAYS = 30.436875
_MOST_DRIFT_DAYS = 5  # how far any run of months can be from as many mean months


def earliest_after(low: Tick, edge: Edge) -> Tick:
    """The lower bound of an edge's later point, given that of its earlier one."""
    earlier, later, strict, gap = edge
    if gap is None:
        return low | strict
    if gap.whole_days:
        day = (low - (earlier & 1)) // _DAY_TICKS
        return day * _DAY_TICKS + 2 * gap.seconds + (later & 1)
    if gap.months >= 0:
        return (_months_on(low, gap.months)[0] + 2 * gap.seconds) | strict
    # The first tick from which as many months lead this far.
    goal = (low | strict) + 2 * gap.seconds
    short, overflows = _months_on(goal - 1, gap.months)
    return short + 1 - overflows


def latest_before(high: Tick, edge: Edge) -> Tick:
    """The upper bound of an edge's earlier point, given that of its later one."""
    earlier, later, strict, gap = edge
    if gap is None:
        return _below(high, strict)
    if gap.whole_days:
        day = (high - (later & 1)) // _DAY_TICKS
        return (day + 1) * _DAY_TICKS - 2 * gap.seconds - 1 + (earlier & 1)
    if gap.months < 0:
        return _below(_months_on(high, -gap.months)[0] - 2 * gap.seconds, strict)
    tick, overflows = _months_on(_below(high, strict) - 2 * gap.seconds, -gap.months)
    return tick - overflows


def least_seconds(gap: Gap) -> int:
    """The shortest that a gap can be, wherever in the calendar it falls."""
    if gap.whole_days:
        return gap.seconds - DAY_SECONDS
    days = int(gap.months * _MEAN_MONTH_DAYS) - _MOST_DRIFT_DAYS if gap.months else 0
    return days * DAY_SECONDS + gap.seconds


# Seconds, dates and months do not convert exactly, so a cycle is looked for on each scale. A scale
# gives the least that an edge is sure to advance by, or None if it cannot tell.


def in_seconds(edge: Edge) -> int:
    return edge.strict + (least_seconds(edge.gap) * _WHOLE if edge.gap else 0)


def in_dates(edge: Edge) -> int:
    earlier, later, strict, gap = edge
    if gap and gap.whole_days:
        return gap.seconds // DAY_SECONDS
    # An end at midnight has the date before that of a start at the same moment.
    slips = later & 1 and not earlier & 1 and not strict
    return ((least_seconds(gap) if gap else 0) - slips) // DAY_SECONDS


def in_months(edge: Edge) -> int | None:
    gap = edge.gap or Gap(0, 0)
    return None if gap.seconds < 0 or gap.whole_days else gap.months * _WHOLE + edge.strict


def _below(high: Tick, strict: bool) -> Tick:
    return (high - 1) | 1 if strict else high


def _months_on(tick: Tick, months: int) -> tuple[Tick, bool]:
    """Whole months later, and whether the new month lacks the day.

    Such days all go to the moment when that month ends. Unlike going to the same hour of its last
    day, that never turns two moments round.
    """
    if not months:
        return tick, False
    days, rest = divmod(tick, _DAY_TICKS)
    year, month, day = civil_date(days)
    year, month = divmod(year * 12 + month - 1 + months, 12)
    last = days_in_month(year, month + 1)
    if day > last:
        return (day_number(year, month + 1, last) + 1) * _DAY_TICKS, True
    return day_number(year, month + 1, day) * _DAY_TICKS + rest, False
