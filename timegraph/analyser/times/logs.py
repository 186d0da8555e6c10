"""Clock times that follow one another, as in a log: which of them start a new day."""

from __future__ import annotations

from dataclasses import replace

from timegraph.analyser.times.arithmetic import coarsened, placed, shifted
from timegraph.analyser.times.meanings import Meaning, Point, step
from timegraph.analyser.times.rules import Around
from timegraph.analyser.times.story import Anchor
from timegraph.vocabulary.calendar import CalendarTime, Unit

_OUT_OF_ORDER = 6  # hours by which an entry may go back and be on the same day


def _hours(time: CalendarTime) -> float:
    return (time.hour or 0) + (time.minute or 0) / 60


def passes_midnight(last: Anchor, point: Point) -> bool:
    """Whether the small hours follow a late evening."""
    return _hours(last.time) - _hours(point.time) > 15


def next_entry(
    last: Anchor, point: Point, around: Around, following: Meaning | None
) -> CalendarTime:
    """The time of an entry, given the one before. The one after shows a log that runs backward."""
    back = _hours(last.time) - _hours(point.time)
    day = coarsened(replace(last.time, hour=0), Unit.DAY)
    plain = around.text[1:2] == ":" and around.stop - around.first == 1
    if plain and _OUT_OF_ORDER < back <= 12:  # "11:30", then "1:15"
        point = replace(point, time=replace(point.time, hour=(point.time.hour or 0) + 12))
        return placed(point, day)
    falls = (
        isinstance(following, Point)
        and following.unit <= Unit.HOUR
        and 0 < _hours(point.time) - _hours(following.time) < 12
    )
    if back > _OUT_OF_ORDER and not falls:
        day = shifted(step(1, Unit.DAY, "story"), day)
    elif back < -12 and falls:
        day = shifted(step(-1, Unit.DAY, "story"), day)
    return placed(point, day)
