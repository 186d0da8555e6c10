"""What a bound on one end of an edge means for the other, by the calendar."""

from __future__ import annotations

from timegraph.mapper.network import Edge, Gap, Tick
from timegraph.vocabulary.calendar import DAY_SECONDS, Moment, Unit, add_units, civil_date

_DAY_TICKS = 2 * DAY_SECONDS
_SHORTEST_MONTH = 28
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
    moment = low >> 1
    if gap.months < 0:
        moment = _first_to_reach(moment + gap.seconds, -gap.months)
    else:
        moment = _months_on(moment, gap.months) + gap.seconds
    return 2 * moment + (low & 1 | strict)


def latest_before(high: Tick, edge: Edge) -> Tick:
    """The upper bound of an edge's earlier point, given that of its later one."""
    earlier, later, strict, gap = edge
    if gap is None:
        return (high - 1) | 1 if strict else high
    if gap.whole_days:
        day = (high - (later & 1)) // _DAY_TICKS
        return (day + 1) * _DAY_TICKS - 2 * gap.seconds - 1 + (earlier & 1)
    moment = (high + 1) >> 1
    if gap.months > 0:
        moment = _last_to_reach(moment - gap.seconds, gap.months)
    else:
        moment = _months_on(moment, -gap.months) - gap.seconds
    return 2 * moment - (high & 1 | strict)


def least_seconds(gap: Gap) -> int:
    """The shortest that a gap can be, wherever in the calendar it falls."""
    if gap.whole_days:
        return gap.seconds - DAY_SECONDS
    days = int(gap.months * _MEAN_MONTH_DAYS) - _MOST_DRIFT_DAYS if gap.months else 0
    return days * DAY_SECONDS + gap.seconds


def _months_on(moment: Moment, months: int) -> Moment:
    """Whole months later. Days that the new month lacks all go to the moment when it ends.

    Unlike going to its last day, that never turns two moments round.
    """
    if not months:
        return moment
    moved = add_units(moment, months, Unit.MONTH)
    day = civil_date(moment // DAY_SECONDS)[2]
    if day > _SHORTEST_MONTH and civil_date(moved // DAY_SECONDS)[2] != day:
        return (moved // DAY_SECONDS + 1) * DAY_SECONDS
    return moved


def _last_to_reach(moment: Moment, months: int) -> Moment:
    """The last moment from which `months` lead no further than this one."""
    return _months_on(moment, -months)


def _first_to_reach(moment: Moment, months: int) -> Moment:
    """The first moment from which `months` lead at least to this one."""
    before = _months_on(moment - 1, -months)
    return min(before + 1, _months_on(moment, -months))
