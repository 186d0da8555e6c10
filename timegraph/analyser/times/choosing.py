"""Choose which March, or which Tuesday, an expression means."""

from __future__ import annotations

import math
from operator import itemgetter
from typing import NamedTuple

from timegraph.analyser.times import clauses
from timegraph.analyser.times.arithmetic import cycle_of, middle, occurrences
from timegraph.analyser.times.clauses import Tense
from timegraph.analyser.times.direction import forwardness
from timegraph.analyser.times.meanings import Point
from timegraph.analyser.times.rules import Around
from timegraph.vocabulary.calendar import DAY_SECONDS, CalendarTime, Unit


class Leaning(NamedTuple):
    """What it costs to go a day back from the anchor, a day on, and into the year before.

    For a bare day, the last is the cost of going into the month before.
    """

    back: float
    on: float
    year_back: float = 0


BACKWARD, FORWARD = Leaning(1, 1000), Leaning(1000, 1)
_NEAREST, _RATHER_BACK, _RATHER_ON = Leaning(1, 1), Leaning(1, 3), Leaning(3, 1)
# A story moves on more readily than it goes back, and names the year if it goes back past one.
ONWARD = Leaning(1.5, 1, 250)
_NEXT_STEP = Leaning(2.7, 1, 250)  # within a paragraph it seldom goes back more than a season
_TRUST = 1.7  # the weight of the classifier's score, in log odds
_NEARNESS = 0.8
_AGREES, _SURE_ODDS = 0.6, 20.0  # without this score behind it, a tense gives at most these odds
_SAME_YEAR, _OTHER_YEAR = 60.0, 500.0  # from an anchor that is a whole year


def leaning_in_story(around: Around, tense: Tense) -> Leaning:
    before = around.before()
    if before == "since":
        return BACKWARD
    if before in ("until", "till") and tense != Tense.PLUPERFECT:
        return Leaning(4, 1, 250)
    looks_back = tense == Tense.PLUPERFECT and before != "by"
    if looks_back or clauses.is_attribute(around):
        return Leaning(1, 1.5)
    if not {"compared", "earlier", "already", "previously"}.isdisjoint(around.words_before(6)):
        return Leaning(1, 2.5)
    led = around.tokens.lower[around.sentence[0]] in ("in", "on", "by", "then")
    next_step = led and clauses.is_fronted(around) and not clauses.opens_paragraph(around)
    return _NEXT_STEP if next_step else ONWARD


def leaning_from_speech(point: Point, around: Around, tense: Tense) -> Leaning:
    """What the tense says, weighed with what the classifier makes of the other words."""
    back, on, _ = _leaning_by_tense(point, around, tense)
    if around.before() == "since" or point.unit == Unit.QUARTER:
        return Leaning(back, on)
    odds, score = back / on, forwardness(around, tense)
    if score * math.copysign(1, odds - 1) < _AGREES:
        odds = min(max(odds, 1 / _SURE_ODDS), _SURE_ODDS)
    odds *= math.exp(_TRUST * score)
    # For a day almost a year off, writers add "last", "next" or the year: nearness counts for more.
    return Leaning(odds if cycle_of(point) == Unit.WEEK else odds**_NEARNESS, 1)


def _leaning_by_tense(point: Point, around: Around, tense: Tense) -> Leaning:
    """The tense of a verb decides for a date that plainly goes with it; otherwise it only leans."""
    before, weekly = around.before(), cycle_of(point) == Unit.WEEK
    past = tense in (Tense.PAST, Tense.PLUPERFECT, Tense.PERFECT)
    if before == "since":
        return BACKWARD
    if tense == Tense.ABANDONED and weekly:
        return Leaning(1, 12)
    if around.words_before(2) == ["ahead", "of"] and tense != Tense.PAST:
        return FORWARD
    if not {"starting", "beginning", "effective"}.isdisjoint(around.words_before(2)):
        return _NEAREST if past else _RATHER_ON
    if point.unit == Unit.QUARTER:  # results are told after their quarter, in any tense
        return _NEAREST if tense == Tense.FUTURE else Leaning(1, 5)
    if not weekly and clauses.is_of_something_planned(around):
        return _RATHER_ON
    if clauses.is_attribute(around):
        return (
            _RATHER_ON
            if weekly and tense == Tense.FUTURE
            else Leaning(1, 6 if weekly and past else 2.5)
        )
    if before in ("until", "till", "by", "through", "to", "for", "before"):
        allowed = tense == Tense.PERFECT and before == "until"  # "has been given until Monday"
        if tense == Tense.FUTURE or (weekly and (allowed or clauses.is_plan(around))):
            return FORWARD
        over = before == "until" and tense == Tense.PAST and not clauses.is_plan(around)
        return (BACKWARD if weekly else Leaning(1, 8 if over else 1.5)) if past else _RATHER_ON
    if past:
        return BACKWARD if weekly or clauses.follows_verb(around) else Leaning(1, 6)
    if tense == Tense.FUTURE:
        return FORWARD if weekly or clauses.follows_verb(around) else Leaning(5, 1)
    if tense == Tense.PRESENT:
        return Leaning(2, 1)
    return _NEAREST if tense == Tense.INTENDED else Leaning(1, 2)


def days_apart(time: CalendarTime, anchor: CalendarTime) -> float:
    """Signed days from an anchor to a time; 0 if they overlap."""
    span, other = time.span(), anchor.span()
    if span and other and span[0] < other[1] and other[0] < span[1]:
        return 0
    if span and other:
        return (sum(span) // 2 - sum(other) // 2) / DAY_SECONDS
    return ((middle(time) or 0) - (middle(anchor) or 0)) / DAY_SECONDS


def chosen(point: Point, anchor: CalendarTime, leaning: Leaning) -> CalendarTime | None:
    """The cheapest occurrence. None if the anchor is too coarse to have one."""
    return min(priced(point, anchor, leaning), key=itemgetter(0), default=(0, None))[1]


def priced(
    point: Point, anchor: CalendarTime, leaning: Leaning
) -> list[tuple[float, CalendarTime]]:
    """The occurrences near an anchor that the words allow, each with its cost in days."""
    times = list(occurrences(point, anchor))
    year = anchor.year or 0
    if anchor.unit == Unit.YEAR:
        # The winter that follows a year's events is that of the next January.
        wanted = year + (point.direction or point.time.part == "WI")
        later = () if point.direction is not None else (wanted - 1, wanted + 1)
        costs = dict.fromkeys(later, _OTHER_YEAR) | {wanted: _SAME_YEAR}
        return [(costs[time.year], time) for time in times if time.year in costs]
    if point.direction:
        times = [time for time in times if days_apart(time, anchor) * point.direction > 0]
        leaning = _NEAREST
    elif point.direction == 0 and cycle_of(point) == Unit.YEAR:
        if point.time.part != "WI" and not (
            leaning.on > 10 * leaning.back and (anchor.month or 12) <= 2
        ):
            times = [time for time in times if time.year == year] or times
        leaning = _NEAREST
    if point.weekday:
        matching = [time for time in times if _weekday(time) == point.weekday]
        times = [time for time in matching if abs(days_apart(time, anchor)) < 366] or times

    def cost(time: CalendarTime) -> float:
        days = days_apart(time, anchor)
        if days >= 0:
            return days * leaning.on
        crosses = (time.year or 0) < year and cycle_of(point) == Unit.YEAR
        crosses |= time.month != anchor.month and cycle_of(point) == Unit.MONTH
        return leaning.year_back * crosses - days * leaning.back

    return [(cost(time), time) for time in times]


def _weekday(time: CalendarTime) -> int | None:
    span = time.span()
    return span[0] // DAY_SECONDS % 7 + 1 if span else None
