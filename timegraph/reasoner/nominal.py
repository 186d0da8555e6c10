"""Values: the dates and lengths that a reader would give, as against the sound bounds.

"Nineteen years from 1915" ends in 1934, though 1933 and 1935 cannot be ruled out. Such values
narrow a working copy of the bounds, and spread from there by order alone.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from timegraph.mapper.network import UNBOUNDED, Limit, Point, Shift, Tick
from timegraph.mapper.times import inside, ticks
from timegraph.reasoner.propagation import Solution
from timegraph.reasoner.trails import NO_TRAIL
from timegraph.vocabulary.calendar import CalendarTime, Unit
from timegraph.vocabulary.durations import nominal_length, nominal_shift

Value = tuple[Any, ...]  # its text, its confidence, and the trails behind it
# The beginning, end, date and length; or only the last two, if the first three are the same.
Row = tuple[Value | None, ...] | None
Found = tuple[CalendarTime, str]


def values(solution: Solution, admitted: Iterable[int]) -> list[Row]:
    """The beginning, end, date and length of each interval. This uses up the solution."""
    return _Nominal(solution, list(admitted)).values()


_text = lru_cache(maxsize=1 << 12)(CalendarTime.__str__)


@lru_cache(maxsize=1 << 14)
def _holder(low: Tick, high: Tick, *stated: CalendarTime | None) -> Found | None:
    """The finest day, month, year or stated unit that holds all from one tick to another."""
    units = [time for time in stated if time]
    units += [CalendarTime.at(low >> 1, unit) for unit in (Unit.DAY, Unit.MONTH, Unit.YEAR)]
    spans = [(ticks(time), time) for time in units]
    fitting = [(end - start, time) for (start, end), time in spans if start <= low and high <= end]
    if not fitting:
        return None
    time = min(fitting, key=lambda pair: pair[0])[1]
    text = str(time)
    return (time, text) if CalendarTime.parse(text) else None  # no year has five digits


class _Nominal:
    def __init__(self, solution: Solution, admitted: list[int]) -> None:
        self.graph, self.trails = solution.graph, solution.trails
        self.low, self.high = solution.low, solution.high
        claims = self.graph.network.claims
        self.claims = [(number, claims[number]) for number in admitted]
        self.shifts: dict[Point, list[tuple[Shift, int]]] = {}
        self.shifted: dict[Point, CalendarTime] = {}

    def values(self) -> list[Row]:
        self.narrow()
        lengths = self.stated_lengths()
        holds: dict[int, Value] = {}
        for number, claim in self.claims:
            if claim.holds and claim.holds[0] not in holds:
                trail = self.trails.begin(number, None)
                holds[claim.holds[0]] = (str(claim.holds[1]), claim.confidence, trail)
        intervals = self.graph.network.intervals
        lows, highs = self.low.ticks, self.high.ticks
        rows: list[Row] = []
        for number, interval in enumerate(intervals):
            start, end = 2 * number, 2 * number + 1
            length = lengths.get(number)
            if interval.time:
                rows.append(((_text(interval.time), 1.0), None))
            elif lows[end] == -UNBOUNDED or highs[start] == -UNBOUNDED:
                when = holds.get(number)
                rows.append((None, None, when, length) if when or length else None)
            elif self.is_compact(start) and (whole := self.date(start, end)):
                rows.append((self.value(whole, start, end), length))
            else:
                rows.append(self.row(start, end, holds.get(number), length))
        return rows

    def is_compact(self, start: Point) -> bool:
        """Whether both ends of an interval have the same bounds, for the same reasons."""
        low, high, end = self.low, self.high, start + 1
        return (
            low.proofs[start] == low.proofs[end]
            and high.proofs[start] == high.proofs[end]
            and low.ticks[start] | 1 == low.ticks[end]
            and high.ticks[start] == high.ticks[end] | 1
        )

    def row(self, start: Point, end: Point, holds: Value | None, length: Value | None) -> Row:
        first, last = self.date(start, start), self.date(end, end)
        whole = self.date(start, end) if first and last else None
        begins, ends = self.value(first, start, start), self.value(last, end, end)
        if not length and first and last and begins and ends and first != last:
            length = self.length_between(first[0], last[0], begins, ends)
        row = (begins, ends, self.value(whole, start, end) or holds, length)
        return row if any(row) else None

    def date(self, first: Point, last: Point) -> Found | None:
        low, high = self.low.ticks[first], -self.high.ticks[last]
        if low == -UNBOUNDED or high == UNBOUNDED:
            return None
        lower, upper = self.low.proofs[first], self.high.proofs[last]
        rows, stated = self.trails.rows, self.trails.stated
        if rows[lower][3] and rows[upper][3]:
            return None  # tense alone dates nothing
        if low == high and not low & 1:
            # It is on the very edge of a stated unit, which is all that is known of it.
            edge = (
                it for it in (stated[lower], stated[upper]) if it and ticks(it)[last & 1] == low
            )
            time = min(edge, key=lambda time: time.unit, default=None)
            return (time, str(time)) if time else None
        return _holder(low, high, stated[lower], stated[upper])

    def value(self, found: Found | None, first: Point, last: Point) -> Value | None:
        if found is None:
            return None
        low, high = self.low.proofs[first], self.high.proofs[last]
        return found[1], self.trails.joint(low, high), low, high

    def length_between(
        self, first: CalendarTime, last: CalendarTime, begins: Value, ends: Value
    ) -> Value | None:
        duration = nominal_length(first, last)
        if duration is None or not duration.mean_seconds():
            return None
        return str(duration), begins[1] * ends[1], *begins[2:], *ends[2:]

    def narrow(self) -> None:
        for number, claim in self.claims:
            for limit in claim.nominal_limits:
                self.impose(limit, self.trails.begin(number, limit.stated))
            for shift in claim.shifts:
                self.shifts.setdefault(shift.source, []).append((shift, number))
        # The most trusted go first, since a value that clashes with an earlier one is passed over.
        for point in self.shifts:
            self.shift_from(point)
        while self.low.pending or self.high.pending:
            self.low.sweep(self.high.ticks, self.shift_from)
            self.high.sweep(self.low.ticks, self.shift_from)

    def shift_from(self, point: Point) -> None:
        found = self.date(point, point) if point in self.shifts else None
        if found is None or self.shifted.get(point) == found[0]:
            return
        time = self.shifted[point] = found[0]
        unreal = self.graph.unreal
        for shift, claim in self.shifts[point]:
            moved = nominal_shift(time, shift.duration, shift.sign)
            if moved and (unreal[shift.targets[0] >> 1] or not unreal[point >> 1]):
                low, high = self.low.proofs[point], self.high.proofs[point]
                trail = self.trails.begin(claim, moved, low, high)
                limits = [inside(target, moved) for target in shift.targets]
                if all(map(self.allows, limits)):
                    for limit in limits:
                        self.impose(limit, trail)

    def allows(self, limit: Limit) -> bool:
        point = limit.point
        return self.low.ticks[point] <= limit.high and limit.low <= -self.high.ticks[point]

    def impose(self, limit: Limit, trail: int) -> None:
        if self.allows(limit):
            for side, tick in ((self.low, limit.low), (self.high, -limit.high)):
                if tick > side.ticks[limit.point]:
                    side.tighten(limit.point, tick, trail)

    def stated_lengths(self) -> dict[int, Value]:
        """Lengths that a link states, passed on between intervals that share both ends."""
        trails, unreal = self.trails, self.graph.unreal
        lengths: dict[int, Value] = {}
        twins: dict[int, list[tuple[int, int]]] = {}
        for number, claim in self.claims:
            if claim.length and claim.length[0] not in lengths:
                trail = trails.begin(number, None, NO_TRAIL)
                lengths[claim.length[0]] = (str(claim.length[1]), claim.confidence, trail)
            if claim.same:
                for one, other in (claim.same, claim.same[::-1]):
                    twins.setdefault(one, []).append((other, number))
        queue = deque(lengths)
        while queue:
            one = queue.popleft()
            for other, number in twins.get(one, ()):
                if other not in lengths and (unreal[other] or not unreal[one]):
                    trail = trails.extend(lengths[one][2], number)
                    lengths[other] = (lengths[one][0], trails.confidence[trail], trail)
                    queue.append(other)
        return lengths
