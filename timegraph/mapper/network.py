"""A document as points in time and claims about them, with no English and no RDF.

Interval `n` has two points: its start is `2n` and its end is `2n + 1`.

A limit on a point is a *tick*: twice a moment, so that odd ticks can stand for what lies
between two moments. "After m" is at least `2m + 1`, and "before m" is at most `2m - 1`.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from timegraph.vocabulary.calendar import CalendarTime
from timegraph.vocabulary.document import Factuality
from timegraph.vocabulary.durations import Duration

Point = int
Tick = int
UNBOUNDED: Tick = 1 << 62
UNREAL = frozenset({"planned", "denied", "counterfactual"})


class Interval(NamedTuple):
    id: str | None  # None for one that only helps to state a claim
    factuality: Factuality = "happened"
    reporter: str | None = None
    time: CalendarTime | None = None  # set if the interval is exactly this unit of the calendar
    ticks: tuple[Tick, Tick] | None = None  # where that unit starts and ends


class Gap(NamedTuple):
    """A distance, which may be negative. With `whole_days`, it is counted between dates."""

    months: int
    seconds: int
    whole_days: bool = False


class Edge(NamedTuple):
    """`later` is no earlier than `earlier` plus the gap; if strict, it is later than that."""

    earlier: Point
    later: Point
    strict: bool = False
    gap: Gap | None = None


class Limit(NamedTuple):
    """A point lies between two ticks, because of a stated unit of the calendar."""

    point: Point
    low: Tick
    high: Tick
    stated: CalendarTime


class Shift(NamedTuple):
    """Nominal arithmetic: each target has the date of `source`, plus or minus a length."""

    source: Point
    targets: tuple[Point, ...]
    duration: Duration
    sign: int


@dataclass(slots=True)
class Claim:
    """All that one link says. It is admitted or set aside whole.

    What a timex says of itself, such as its length, is a claim too, and has the timex's id.
    """

    id: str
    confidence: float = 1.0
    is_link: bool = True
    by_tense: bool = False  # it only says past, present or future
    edges: list[Edge] = field(default_factory=list)
    limits: list[Limit] = field(default_factory=list)
    # The rest gives values, and never bounds or conflicts.
    nominal_limits: tuple[Limit, ...] = ()
    shifts: tuple[Shift, ...] = ()
    length: tuple[int, Duration] | None = None  # an interval and its stated length
    same: tuple[int, int] | None = None  # two intervals that share both ends
    holds: tuple[int, CalendarTime] | None = None  # an interval and a date when it was under way


@dataclass(frozen=True, slots=True)
class Network:
    intervals: list[Interval]
    claims: list[Claim]  # in the order of admission: the most trusted first
