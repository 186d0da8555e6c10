"""One expression inside another: a month in a year, an hour on a day."""

from dataclasses import replace

from timegraph.analyser.automata import label, one_of, optional
from timegraph.analyser.times.grammar.durations import PERIOD
from timegraph.analyser.times.meanings import Period, Point, Shift, step
from timegraph.analyser.times.quantities import ends_phrase
from timegraph.analyser.times.rules import Around, Level, rule
from timegraph.analyser.times.words import DASH
from timegraph.vocabulary.calendar import Unit

_OPEN = label("@OPEN", without=["@CLOCK", "@DAY_PART"])
_A_DAY = label("@DAY")


def _inside(point: Point, outer: Point | Shift) -> Point:
    return replace(point, within=replace(outer, fragment=False), fragment=False)


@rule(
    _OPEN("point") + optional("of|in|,")("link") + label("@YEAR", "@WEEK", "@MONTH")("outer")
    | label("@YEAR")("outer") + "'s" + _OPEN("point"),
    Level.COMPOUNDS,
    accepts={
        "in June last year": "1997-06",
        "Tuesday of next week": "1998-03-10",
        "the first half of this year": "1998-H1",
        "the 3rd of last month": "1998-02-03",
    },
    rejects=["Tuesday last year"],
)
def point_within(point: Point, outer: Point | Shift, link: str = "") -> Point | None:
    time = point.time
    in_month = time.day and not time.month
    needed = Unit.WEEK if time.weekday else Unit.MONTH if in_month else Unit.YEAR
    if outer.unit != needed or point.unit == Unit.WEEKEND or (link == "," and needed != Unit.YEAR):
        return None
    if isinstance(outer, Point) and (outer.doubtful or link not in ("of", "in", "")):
        return None
    return _inside(point, outer)


@rule(
    _A_DAY("day") + label("@DAY_PART")("part")
    | label("@DAY_PART")("part") + optional("of|on") + _A_DAY("day"),
    Level.DAY_PARTS,
    accepts={"Thursday night": "1998-03-05TNI", "the morning of 6 June 1944": "1944-06-06TMO"},
    rejects=["Thursday, night"],
)
def part_of_a_day(day: Point | Shift, part: Point, around: Around) -> Point | None:
    apart = " the " in around.text and " of " not in around.text and around.before() != "at"
    return None if part.within or apart else _inside(part, day)


@rule(
    label("@DAY_PART")("part") + optional(",") + label("@DAY", without=["@SHIFT"])("day"),
    Level.CLOCKS,
    accepts={"Wednesday evening, November 23, 1859": "1859-11-23TEV"},
    rejects=["Wednesday evening, Thursday and Friday"],
)
def weekday_part_on_day(part: Point, day: Point) -> Point | None:
    if not (isinstance(part.within, Point) and part.within.time.weekday and day.time.day):
        return None
    return _inside(part, replace(day, weekday=part.within.time.weekday))


@rule(
    label("@DAY_PART")("night") + (DASH | "/|to") + label("@DAY", without=["@SHIFT"])("end"),
    Level.CLOCKS,
    accepts={"the night of August 8-9, 1944": "1944-08-08TNI"},
    rejects=["from the night of 8 August to 12 August"],
)
def night_between_days(night: Point, end: Point, around: Around) -> Point | None:
    start = night.within
    if night.time.part != "NI" or not isinstance(start, Point) or around.before() == "from":
        return None
    if not start.time.day or end.time.day not in (start.time.day + 1, 1):
        return None
    if start.time.year is None and end.time.year is not None:
        year = end.time.year - ((start.time.month or 0) > (end.time.month or 0))
        start = replace(start, time=replace(start.time, year=year), lacks=end.lacks)
    return replace(night, within=start)


@rule(
    PERIOD("period") + "before|after" + _A_DAY("origin"),
    Level.COMPOUNDS,
    accepts={"two days before Christmas 1990": "1990-12-23"},
    rejects=["a day after Monday's vote"],
)
def units_from_day(period: Period, origin: Point | Shift, around: Around) -> Shift | None:
    if (
        not (period.offset and period.duration.known and ends_phrase(around))
        or around.after() == "'s"
    ):
        return None
    unit = period.duration.unit if period.duration.unit > Unit.WEEK else Unit.DAY
    if period.duration.unit < Unit.DAY:
        return None
    return Shift(period.duration, period.offset, "story", unit, origin)


@rule(
    label("@WEEK", "@WEEKEND")("week") + "of" + _A_DAY("day"),
    Level.COMPOUNDS,
    accepts={"the week of 5 May 1997": "1997-W19"},
    rejects=["the week of the fair"],
)
def week_of_day(week: Point | Shift, day: Point | Shift) -> Shift:
    return replace(step(0, week.unit, "story"), origin=day)


_CLOCK = label("@CLOCK", without=["@SHIFT"])("clock")
_DAY_OR_PART = label("@DAY", "@DAY_PART")("day")


@rule(
    one_of(
        _CLOCK + optional(",") + optional("on") + _DAY_OR_PART,
        _DAY_OR_PART + optional(",") + optional("at") + _CLOCK,
    ),
    Level.CLOCKS,
    accepts={
        "11:00 on 11 November 1918": "1918-11-11T11:00",
        "yesterday at 5 pm": "1998-03-05T17:00",
        "at 9 o'clock last night": "1998-03-05T21:00",
    },
    rejects=["5 pm and Monday"],
)
def clock_on_day(clock: Point, day: Point | Shift) -> Point | None:
    if clock.time.year is not None or clock.within:
        return None
    if isinstance(day, Point) and day.unit == Unit.DAY_PART:
        hour = clock.time.hour or 0
        if day.time.part != "MO" and (day.time.part != "NI" or hour > 4) and 0 < hour < 12:
            clock = replace(clock, time=replace(clock.time, hour=hour + 12))
        if day.within is None:
            return replace(clock, fragment=False)
        day = day.within
    return _inside(clock, day)
