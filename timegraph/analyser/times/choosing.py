"""Choose which March, or which Tuesday, an expression means."""

from __future__ import annotations

from timegraph.analyser.times.arithmetic import cycle_of, middle, occurrences
from timegraph.analyser.times.clauses import Tense
from timegraph.analyser.times.meanings import Point
from timegraph.vocabulary.calendar import DAY_SECONDS, CalendarTime, Unit

_NEVER = 1000.0
# What a day back and a day on from the day of writing cost, by the tense of the clause.
_FROM_SPEECH = {
    Tense.PLUPERFECT: (1.0, _NEVER),
    Tense.PAST: (1.0, _NEVER),
    Tense.PERFECT: (1.0, 3.0),
    Tense.UNKNOWN: (1.0, 2.0),
    Tense.PRESENT: (1.0, 1.0),
    Tense.INTENDED: (1.0, 1.0),
    Tense.FUTURE: (_NEVER, 1.0),
}
# A story moves on more readily than it goes back, unless it looks back on purpose.
_FROM_STORY = dict.fromkeys(Tense, (1.6, 1.0)) | {Tense.PLUPERFECT: (1.0, 3.0)}
BACKWARD, FORWARD = (1.0, _NEVER), (_NEVER, 1.0)


def costs(tense: Tense, from_story: bool) -> tuple[float, float]:
    return (_FROM_STORY if from_story else _FROM_SPEECH)[tense]


def days_apart(time: CalendarTime, anchor: CalendarTime) -> float:
    """Signed days from an anchor to a time; 0 if they overlap."""
    span, other = time.span(), anchor.span()
    if span and other and span[0] < other[1] and other[0] < span[1]:
        return 0
    return ((middle(time) or 0) - (middle(anchor) or 0)) / DAY_SECONDS


def chosen(
    point: Point,
    anchor: CalendarTime,
    day_costs: tuple[float, float],
    upcoming: CalendarTime | None = None,
) -> CalendarTime | None:
    """The cheapest occurrence. `upcoming` is the next full date in a story, which draws it."""
    times = occurrences(point, anchor)
    if not times:
        return None
    if anchor.unit == Unit.YEAR or point.unit < Unit.DAY:
        own = times[len(times) // 2]
        same = (
            [time for time in times if time.year == anchor.year] if point.unit >= Unit.DAY else []
        )
        if point.unit < Unit.DAY or not point.direction:
            return same[0] if same else own
        return next((t for t in times if t.year == (anchor.year or 0) + point.direction), None)
    if point.direction:
        beyond = [time for time in times if days_apart(time, anchor) * point.direction > 0]
        return min(beyond, key=lambda time: abs(days_apart(time, anchor)), default=None)
    if point.weekday:
        matching = [time for time in times if _weekday(time) == point.weekday]
        times = [time for time in matching if abs(days_apart(time, anchor)) < 366] or times
    if point.direction == 0 and cycle_of(point) == Unit.YEAR:
        this_year = [time for time in times if time.year == anchor.year]
        if point.time.part != "WI":
            times = this_year or times
        else:
            day_costs = (1.0, 1.0)

    def cost(time: CalendarTime) -> float:
        days = days_apart(time, anchor)
        total = abs(days) * day_costs[days > 0]
        if upcoming and days_apart(upcoming, anchor) >= 0 and days_apart(time, upcoming) > 60:
            total += 300  # the story would have to come back
        return total

    return min(times, key=cost)


def _weekday(time: CalendarTime) -> int | None:
    span = time.span()
    return span and span[0] // DAY_SECONDS % 7 + 1
