"""Days and months by name."""

from dataclasses import replace

from timegraph.analyser.automata import label, one_of, optional
from timegraph.analyser.times.grammar.eras import in_year
from timegraph.analyser.times.meanings import Point
from timegraph.analyser.times.quantities import counted_noun, ends_phrase, is_measure
from timegraph.analyser.times.rules import Around, rule
from timegraph.analyser.times.words import (
    DAY,
    FULL_MONTHS,
    FULL_WEEKDAYS,
    MONTH,
    MONTHS,
    TIME_PREPOSITIONS,
    WEEKDAY,
    WEEKDAYS,
    YEAR,
    whole,
    word_set,
)
from timegraph.vocabulary.calendar import CalendarTime, Unit

_ON_WEEKDAY = optional(WEEKDAY("weekday") + optional(","))
_IN_YEAR = optional(optional(",|of") + YEAR("year"))
_ORDINARY = word_set("may march mar august")  # in lower case, more often not months
_FORENAMES = word_set("may april june august march")
_LEADS = TIME_PREPOSITIONS | word_set("last next this early late mid every each following previous")
_WEAK_LEADS = word_set("of to and or for - , the that its until around a ( /")
_DAY_LEADS = word_set("on from by until till through")
_AFTER_COUNTS = word_set("of were was had have has are is did will would who out")
_PUBLICATIONS = word_set("times telegraph herald mail mirror express post independent")


def _is_verb(month: str, around: Around) -> bool:
    """As in "these 3 may fail"."""
    ordinary = month in _ORDINARY and month in around.text
    return ordinary and around.before() not in _LEADS | {"of"}


def _is_count(year: str | None, around: Around) -> bool:
    """Whether the last figure starts a new phrase, as in "on 3 May, 300 men landed"."""
    if year is None or " " in year or not year.isdigit():
        return False
    if len(year) == 3:
        if around.after() in ("of", "to"):
            return around.after() == "of" or around.after(2) not in MONTHS
        return is_measure(around) or bool(counted_noun(around) and not around.name_after)
    round_count = int(year) % 100 == 0 and year != "2000" and f", {year}" in around.text
    return round_count and bool(counted_noun(around))


def _day(month: str, day: str, year: str | None, weekday: str | None) -> Point:
    point = in_year(CalendarTime(Unit.DAY, month=MONTHS[month], day=whole(day)), year)
    return replace(point, weekday=WEEKDAYS.get(weekday or ""))


@rule(
    _ON_WEEKDAY
    + one_of(optional("the") + label("DAY_ORDINAL")("day") + optional("day"), label("DAY")("day"))
    + optional("of")
    + MONTH("month")
    + _IN_YEAR,
    accepts={
        "Friday, 8 May 1945": "1945-05-08",
        "the fourth of July, 1776": "1776-07-04",
        "15 March 44 BC": "BC0044-03-15",
        "On 3 February, 300 men landed": "1998-02-03",
    },
    rejects=["these 3 may fail", "the second march on the capital"],
)
def day_month(
    day: str, month: str, around: Around, year: str | None = None, weekday: str | None = None
) -> Point | None:
    if _is_count(year, around) or (year is None and _is_verb(month, around)):
        return None
    if day.isalpha() and " of " not in around.text.lower() and year is None:
        return None  # "the first May festival"
    return replace(_day(month, day, year, weekday), order="day first")


@rule(
    _ON_WEEKDAY
    + MONTH("month")
    + one_of(DAY("day") + _IN_YEAR, "the" + label("DAY_ORDINAL")("day") + _IN_YEAR),
    accepts={"Nov. 22, 1963": "1963-11-22", "on February the 3rd": "1998-02-03"},
    rejects=["they march 20 miles", "it may first rain"],
)
def month_day(
    day: str, month: str, around: Around, year: str | None = None, weekday: str | None = None
) -> Point | None:
    if _is_count(year, around):
        return None
    if year is None:
        spelled = day.isalpha() or " the " in around.text
        if _is_verb(month, around) or (spelled and not ends_phrase(around)):
            return None
        if is_measure(around) and around.after() != "-":
            return None
    return replace(_day(month, day, year, weekday), order="month first")


@rule(
    MONTH("month") + label("ONES", "TEENS", "twenty", "thirty")("day") + _IN_YEAR,
    accepts={"It is payable on April eight.": "1998-04-08"},
    rejects=["they march two abreast"],
)
def month_day_in_words(
    month: str, day: str, around: Around, year: str | None = None
) -> Point | None:
    """Not so "in April eight were killed"."""
    counts = around.before() in _LEADS - _DAY_LEADS or around.after() in _AFTER_COUNTS
    if _is_verb(month, around) or (year is None and (counts or not ends_phrase(around))):
        return None
    return replace(_day(month, day, year, None), order="month first")


@rule(
    one_of(MONTH("month") + label("SLASHED")("days"), label("SLASHED")("days") + MONTH("month")),
    accepts={"It will be delivered on October 5/7.": "1998-10-05"},
    rejects=["1/2 may"],
)
def month_days(month: str, days: str, around: Around) -> Point | None:
    """Two days in one token. The first is taken, as approximate."""
    first, second = map(int, days.split("/"))
    if _is_verb(month, around) or not 0 < first < second <= 31:
        return None
    return replace(_day(month, str(first), None, None), mod="APPROX")


@rule(
    MONTH("month") + label("DAY_AND_YEAR")("figures"),
    accepts={"June 6,1944": "1944-06-06"},
    rejects=["June 6,194"],
)
def month_day_unspaced(month: str, figures: str) -> Point:
    day, _, year = figures.partition(",")
    return _day(month, day, year, None)


_OLD_STYLE = "(|[" + label("o.s.", "n.s.") + (DAY + optional(MONTH) | MONTH + DAY) + ")|]"


@rule(
    one_of(
        DAY("day") + MONTH("month") + _OLD_STYLE,
        MONTH("month") + DAY("day") + _OLD_STYLE,
        label("SLASHED")("day") + MONTH("month"),
    )
    + optional(",")
    + YEAR("year"),
    accepts={"7 November [O.S. 25 October] 1917": "1917-11-07", "2/13 May 1740": "1740-05-02"},
    rejects=["1/2 may"],
)
def dual_date(day: str, month: str, year: str) -> Point:
    """A day in two calendars, or one of two days. The first is taken, as approximate."""
    return replace(_day(month, day.partition("/")[0], year, None), mod="APPROX")


@rule(
    MONTH("month") + optional(",|of|-") + YEAR("year"),
    accepts={"in may 1998": "1998-05", "August of 480 BC": "BC0480-08", "Oct. '87": "1987-10"},
    rejects=["they march 300 miles"],
)
def month_year(month: str, year: str, around: Around) -> Point | None:
    if _is_count(year, around) or (_is_verb(month, around) and is_measure(around)):
        return None
    return in_year(CalendarTime(Unit.MONTH, month=MONTHS[month]), year)


@rule(
    optional("the month of") + MONTH("month"),
    accepts={"It closed in May.": "1997-05", "January was wet": "1998-01"},
    rejects=["Theresa May said", "May I?", "June Carter sang", "this may hurt", "the Long March"],
)
def month(month: str, around: Around) -> Point | None:
    point = Point(CalendarTime(Unit.MONTH, month=MONTHS[month]))
    before, written = around.before(), around.text
    led = before in _LEADS or around.stop - around.first > 1
    if month not in FULL_MONTHS:
        return point if led and before not in ("by", "from") and ends_phrase(around) else None
    if month not in _FORENAMES:
        return point
    if written == month and month in _ORDINARY:
        return point if led and before != "this" and ends_phrase(around) else None
    if around.name_after and not ends_phrase(around):
        return point if led and before not in ("by", "from", "on") else None
    if led:
        return point
    if around.name_before or (written.isupper() and month in _ORDINARY):
        return None
    if before in ("the", "a", "his", '"') and ends_phrase(around) and around.after() != "of":
        return None  # "along the March"
    if around.after() in ("said", "says", "told", "who") or before.endswith("."):
        return None
    if month == "may" or (month == "march" and around.after() in ("on", "of", "for")):
        return point if before in _WEAK_LEADS or around.after() in ("-", "last") else None
    return point


@rule(
    WEEKDAY("weekday"),
    accepts={"He resigned on Tuesday.": "1998-03-03", "It will open on Sat.": "1998-03-07"},
    rejects=["they sat in the sun", "the Sunday Times", "to wed"],
)
def weekday(weekday: str, around: Around) -> Point | None:
    if weekday not in FULL_WEEKDAYS:
        led = around.before() in ("on", "last", "next", "this", "until", "every")
        if not led or (weekday in ("sun", "sat", "wed") and around.text.islower()):
            return None
        if around.name_after:
            return None
    if around.name_after and around.after() in _PUBLICATIONS:
        return None
    return Point(CalendarTime(Unit.DAY, weekday=WEEKDAYS[weekday]))


@rule(
    _ON_WEEKDAY + "the" + label("DAY_ORDINAL", without=["SPELLED"])("day"),
    accepts={"They left on 2 May 1940 and arrived on the 9th.": "1940-05-02 1940-05-09"},
    rejects=["on the 9th floor", "he finished in the 9th."],
)
def day_of_month(day: str, around: Around, weekday: str | None = None) -> Point | None:
    led = around.before() in ("on", "until", "by", "since") or weekday
    ranged = around.after(2) in ("the", "early", "late") or around.after(2)[:1].isdigit()
    named = not ends_phrase(around) or (ranged and around.after() in ("and", "or", "to", "until"))
    point = Point(CalendarTime(Unit.DAY, day=whole(day)), fragment=not led)
    return None if named else point
