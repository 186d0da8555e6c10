"""The short end of a range, which is a time only because of the other end."""

from dataclasses import replace

from timegraph.analyser.automata import label, many, optional
from timegraph.analyser.times.grammar.clocks import clock_time
from timegraph.analyser.times.grammar.eras import in_year, nth_span
from timegraph.analyser.times.meanings import Point
from timegraph.analyser.times.quantities import counted_noun, ends_phrase, is_measure
from timegraph.analyser.times.rules import Around, Level, rule
from timegraph.analyser.times.words import DASH, DAY, ORDINAL, whole
from timegraph.vocabulary.calendar import CalendarTime, Unit

_TO = DASH | "to|and|or|until|till|through|&|/"
_A_DAY = label("@DAY", without=["@SHIFT"])
_A_YEAR = label("@YEAR", without=["@SHIFT"])


@rule(
    (optional("the") + DAY("day"))("only") + many("," + DAY) + (_TO | ", and") + _A_DAY("end"),
    Level.RANGES,
    accepts={
        "from 1 to 3 July 1863": "1863-07-01 1863-07-03",
        "4, 5 and 6 May 1990": "1990-05-04 1990-05-05 1990-05-06",
    },
    rejects=["Apollo 11 and Monday"],
)
def first_day(day: str, end: Point, around: Around) -> Point | None:
    if end.order != "day first" or end.numeric or whole(day) >= (end.time.day or 0):
        return None
    if around.name_before and not around.touches_after:  # "Apollo 11 and 20 July"
        return None
    return replace(end, time=replace(end.time, day=whole(day)), weekday=None)


@rule(
    _A_DAY("start")
    + (_TO | ",")
    + (DAY("day") + optional(optional(",") + _A_YEAR("year")))("only"),
    Level.RANGES,
    accepts={"July 1-3, 1863": "1863-07-01 1863-07-03"},
    rejects=["on May 2 and 14 people died"],
)
def last_day(start: Point, day: str, around: Around, year: Point | None = None) -> Point | None:
    if start.order != "month first" or start.time.year or whole(day) <= (start.time.day or 31):
        return None
    if day.isalpha() or (around.before() == "," and around.after() not in ("and", "or")):
        return None
    dashed = around.before() == "-" and around.touches_before
    if is_measure(around) or not (year or dashed or ends_phrase(around)) or around.after() == "of":
        return None
    time = replace(start.time, day=whole(day), year=year.time.year if year else None)
    return replace(start, time=time, lacks=year.lacks if year else None, weekday=None)


@rule(
    _A_YEAR("start") + DASH + label("TWO_DIGITS", "DAY")("only"),
    Level.RANGES,
    accepts={"(1939–45)": "1939 1945", "the 1999-00 season": "1999 2000", "1756-9": "1756 1759"},
    rejects=["in 1990 - 45 people"],
)
def short_last_year(start: Point, only: str, around: Around) -> Point | None:
    if start.time.year is None or start.time.year < 100:
        return None
    size = 10 ** len(only)
    gap = (int(only) - start.time.year) % size
    wraps = start.time.year % size + gap >= size
    if not gap or (wraps and gap > 20) or is_measure(around):
        return None
    if not around.touches_before and (counted_noun(around) or not ends_phrase(around)):
        return None
    return replace(start, time=CalendarTime(Unit.YEAR, start.time.year + gap))


@rule(
    label("@DECADE", without=["@SHIFT"])("start") + _TO + label("SHORT_DECADE")("only"),
    Level.RANGES,
    accepts={"the 1950s and 60s": "195 196"},
    rejects=["the 1950s and 20s"],
)
def short_last_decade(start: Point, only: str) -> Point | None:
    year = start.time.year or 0
    last = year - year % 100 + whole(only)
    return replace(start, time=replace(start.time, year=last), mod=None) if last > year else None


@rule(
    label("WHOLE")("only") + _TO + _A_YEAR("end"),
    Level.RANGES,
    accepts={"58-50 BC": "BC0058 BC0050", "from 14 to 37 AD": "0014 0037"},
    rejects=["3 to 1990"],
)
def first_year(only: str, end: Point) -> Point | None:
    if end.lacks or end.time.year is None:
        return None
    year = 1 - whole(only) if end.time.year <= 0 else whole(only)
    return Point(CalendarTime(Unit.YEAR, year)) if 0 < end.time.year - year < 1000 else None


@rule(
    (optional("the" + optional("early|mid|late")) + ORDINAL("count"))("only")
    + optional("-")
    + _TO
    + optional("early|mid|late")
    + label("@CENTURY", without=["@SHIFT"])("end"),
    Level.RANGES,
    accepts={"the 16th and 17th centuries": "15 16", "the 5th to 3rd centuries BC": "BC04 BC02"},
    rejects=["the 16th and 17th floors"],
)
def first_century(count: str, end: Point) -> Point | None:
    era = "bc" if (end.time.year or 0) < 0 else ""
    return nth_span(whole(count), Unit.CENTURY, era) if 0 < whole(count) <= 30 else None


@rule(
    label("HOUR", "DOTTED_CLOCK")("only") + _TO + label("@CLOCK", without=["@SHIFT"])("end"),
    Level.RANGES,
    accepts={"from 2 to 4 p.m.": "1998-03-06T14:00 1998-03-06T16:00"},
    rejects=["2 to 4"],
)
def first_hour(only: str, end: Point, around: Around) -> Point | None:
    if around.before() not in ("from", "between") and around.after() != "-":
        return None
    afternoon = whole(only) % 12 + 12 <= (end.time.hour or 0)
    return clock_time(only, "pm" if afternoon else "am")


@rule(
    _A_YEAR("start") + DASH + _A_YEAR("only"),
    Level.RANGES,
    accepts={"in 480-79 BC": "BC0480 BC0479"},
    rejects=["106-43 BC"],
)
def short_last_year_bc(start: Point, only: Point) -> Point | None:
    first, last = start.time.year or 0, 1 - (only.time.year or 0)
    if first < 200 or not 0 < last < first % 100:
        return None
    return in_year(only.time, f"{first - first % 100 + last} bc")
