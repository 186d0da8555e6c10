"""The least and the most that a stated length can be.

Writers round, and count both ends, so "nine years" is more than eight and less than ten.
"""

from __future__ import annotations

from functools import lru_cache

from timegraph.mapper.network import Edge, Gap, Point
from timegraph.vocabulary.calendar import DAY_SECONDS, Unit
from timegraph.vocabulary.durations import Duration

AT_LEAST = ("MORE_THAN", "EQUAL_OR_MORE")
AT_MOST = ("LESS_THAN", "EQUAL_OR_LESS")
_APPROXIMATION = 0.25  # "about forty days" may be ten more or fewer
_LONGEST = Duration.of(100, Unit.MILLENNIUM).mean_seconds()  # past any date that can be written


def usable(value: str | None) -> Duration | None:
    """The duration that a value states, if one can count with it."""
    duration = Duration.parse(value.lstrip("+-")) if value else None
    return duration if duration and duration.known and duration.mean_seconds() <= _LONGEST else None


def length_edges(start: Point, duration: Duration, mod: str | None) -> list[Edge]:
    least, most = _range(duration, mod)
    return _edges(start, start + 1, least, most, strict=mod not in (AT_LEAST[1], AT_MOST[1]))


def offset_edges(earlier: Point, later: Point, duration: Duration) -> list[Edge]:
    """First the upper limit on the distance, then the lower. A count of days is between dates."""
    months, seconds = duration.months_and_seconds()
    if duration.unit == Unit.DAY and not months and not seconds % DAY_SECONDS:
        exact = Gap(0, seconds, whole_days=True)
        return _edges(earlier, later, exact, exact, strict=False)
    return _edges(earlier, later, *_range(duration, None), strict=True)


def _edges(
    earlier: Point, later: Point, least: Gap | None, most: Gap | None, strict: bool
) -> list[Edge]:
    edges = []
    if most:
        edges.append(
            Edge(later, earlier, strict, Gap(-most.months, -most.seconds, most.whole_days))
        )
    if least:
        edges.append(Edge(earlier, later, strict, least))
    return edges


@lru_cache(maxsize=1 << 10)
def _range(duration: Duration, mod: str | None) -> tuple[Gap | None, Gap | None]:
    stated = Gap(*duration.months_and_seconds())
    if mod in AT_LEAST:
        return stated, None
    if mod in AT_MOST:
        return None, stated
    units = 1
    if mod == "APPROX":
        count = duration.mean_seconds() / Duration.of(1, duration.unit).mean_seconds()
        units = max(1, round(count * _APPROXIMATION))
    slack = Duration.of(units, duration.unit)
    months, seconds = slack.months_and_seconds()
    least = Gap(stated.months - months, stated.seconds - seconds)
    most = Gap(stated.months + months, stated.seconds + seconds)
    return least if duration.mean_seconds() > slack.mean_seconds() else None, most
