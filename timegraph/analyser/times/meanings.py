"""What a time expression says, before it is anchored to any date."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from timegraph.vocabulary.calendar import CalendarTime, Unit
from timegraph.vocabulary.durations import Duration

# What an expression counts from: when the text was written ("yesterday"), where its story stands
# ("the next day"), or whichever of the two the passage is about ("in March").
Basis = Literal["speech", "story", "either"]


@dataclass(frozen=True, kw_only=True)
class Meaning:
    mod: str | None = None
    # A fragment, such as a bare "morning", is a time only as part of a longer expression.
    fragment: bool = False


@dataclass(frozen=True)
class Point(Meaning):
    """A named unit of the calendar. Leading fields that the words leave out are None."""

    time: CalendarTime
    within: Point | Shift | None = None  # what supplies those fields: "March *last year*"
    direction: int | None = None  # -1 for "last", 0 for "this", 1 for "next"
    basis: Basis = "either"
    # What the written year leaves open: "490" its era, "'94" its century.
    lacks: Literal["era", "century"] | None = None
    doubtful: bool = False  # a year if the text is about those years, otherwise a plain number
    order: Literal["day first", "month first"] | None = None  # as its day and month were read
    numeric: bool = False  # written in figures alone, so that the order may be the other one
    weekday: int | None = None  # stated beside a date, which it helps to place
    day_in: Callable[[int], CalendarTime] | None = None  # a movable holiday, given the year

    @property
    def unit(self) -> Unit:
        return self.time.unit


@dataclass(frozen=True)
class Shift(Meaning):
    """The unit that lies some way from an anchor: "yesterday", "two years later", "that month"."""

    distance: Duration
    direction: int
    basis: Basis
    unit: Unit  # the granularity of the result
    origin: Point | Shift | None = None  # a stated anchor: "two days before *Christmas*"
    from_start: bool = False  # "on the third day" counts from a start, and so does the fourth
    compares: bool = False  # "a year earlier" may set a figure beside that of the same period


@dataclass(frozen=True)
class Period(Meaning):
    """A length of time."""

    duration: Duration
    direction: int = 0  # it runs back from its anchor ("the past week") or on from it
    offset: int = 0  # it measures back or on from an event: "*three days* after the battle"


@dataclass(frozen=True)
class Recurrence(Meaning):
    """A set of times: a period or a mask, and how often."""

    every: Duration | CalendarTime
    quant: str | None = None
    freq: str | None = None


@dataclass(frozen=True)
class Reference(Meaning):
    """The past (-1), the present (0) or the future (1), and no more than that."""

    direction: int
    basis: Basis = "either"  # one that counts from the story is a time only in a history


def step(count: int, unit: Unit, basis: Basis) -> Shift:
    """The unit that is `count` of its kind from the anchor's."""
    if unit == Unit.WEEKEND:
        return Shift(Duration.of(abs(count), Unit.WEEK), count, basis, unit)
    return Shift(Duration.of(abs(count), unit), (count > 0) - (count < 0), basis, unit)


def root(meaning: Meaning) -> Meaning:
    """The part that is placed first: "yesterday" in "noon yesterday"."""
    if isinstance(meaning, Point) and meaning.within:
        return root(meaning.within)
    if isinstance(meaning, Shift) and meaning.origin:
        return root(meaning.origin)
    return meaning
