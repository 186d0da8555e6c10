"""Dates in figures, and other forms that machines write."""

import re
from dataclasses import replace

from timegraph.analyser.automata import label, one_of, optional
from timegraph.analyser.times.grammar.clocks import clock_time
from timegraph.analyser.times.grammar.eras import in_year
from timegraph.analyser.times.meanings import Point
from timegraph.analyser.times.quantities import ends_phrase, is_labelled
from timegraph.analyser.times.rules import Around, rule
from timegraph.analyser.times.words import DAY, MONTH, MONTHS, whole
from timegraph.vocabulary.calendar import CalendarTime, Unit

_FIGURE, _YEAR = label("DAY"), label("YEAR", "TWO_DIGITS")
_ISO_DAY = label("YEAR")("year") + "-" + _FIGURE("month") + "-" + _FIGURE("day")
_OFFSET = optional(one_of("z", "+|-" + label("CLOCK", "FOUR_DIGITS")))
_DATING = ("on", "dated", "date", "until", "since", "by", "due", "born", "died")


def _in_longer_code(around: Around) -> bool:
    before = around.touches_before and (around.before() == "-" or around.before().isalnum())
    return (
        before
        and around.before(2).isdigit()
        or (around.touches_after and around.after() == "-" and around.after(2).isdigit())
    )


def _date(year: str | None, month: int, day: int) -> Point | None:
    possible = 1 <= month <= 12 and 1 <= day <= 31
    return in_year(CalendarTime(Unit.DAY, month=month, day=day), year) if possible else None


def _either_order(first: int, second: int, year: str | None, dotted: bool) -> Point | None:
    """Month first unless it has dots or cannot be; the document may still say otherwise."""
    day_first = first > 12 or (dotted and second <= 12)
    point = _date(year, second, first) if day_first else _date(year, first, second)
    return point and replace(point, numeric=True, order="day first" if day_first else "month first")


@rule(
    label("FIGURE_DATE")("figures")
    | (label("YEAR", "DAY") + "-" + _FIGURE + "-" + label("YEAR", "DAY", "TWO_DIGITS"))("figures"),
    accepts={
        "25/12/1990": "1990-12-25",
        "12/25/90": "1990-12-25",
        "1990-12-25": "1990-12-25",
        "03.04.1990": "1990-04-03",
        "03/04/1990": "1990-03-04",
    },
    rejects=["13/45/1990", "release 3.4.12", "a 4-4-2 formation", "version 1.2.2010", "1-2-10"],
)
def date_in_figures(figures: str, around: Around) -> Point | None:
    first, second, last = re.findall("[0-9]+", figures)
    if is_labelled(around) and around.before() not in ("invoice", "order", "paid"):
        return None
    if _in_longer_code(around) or " " in around.text:
        return None
    if len(first) == 4:
        return _date(first, int(second), int(last)) if "1000" <= first < "2200" else None
    if len(first) > 2 or not (len(last) == 2 or (len(last) == 4 and "1000" <= last < "2200")):
        return None
    padded = len(first + second) == 4 and ("-" in figures or "0" in (first[0], second[0]))
    if len(last) == 2 and "/" not in figures and not (around.before() in _DATING or padded):
        return None
    return _either_order(int(first), int(second), last, "." in figures)


@rule(
    "on|until|due|dated" + label("SLASHED")("only"),
    accepts={"It shipped on 2/27.": "1998-02-27"},
    rejects=["on 1/2 of the land", "open 24/7", "on 9/11"],
)
def day_in_figures(only: str, around: Around) -> Point | None:
    first, second = map(int, only.split("/"))
    fraction = first < second <= 4 or around.after() == "of" or not ends_phrase(around)
    named = only == "9/11"  # an event of 2001, and not the last 11 September
    return None if fraction or named else _either_order(first, second, None, False)


@rule(
    label("MONTH_AND_YEAR")("figures"),
    accepts={"expires 08/2003": "2003-08"},
    rejects=["Regulation 1/2003"],
)
def month_in_figures(figures: str, around: Around) -> Point | None:
    month, year = map(int, figures.split("/"))
    if is_labelled(around) or around.name_before or around.before() == "regulation":
        return None
    return Point(CalendarTime(Unit.MONTH, year, month))


@rule(
    _ISO_DAY + label("ISO_HOUR")("hour") + ":" + label("ISO_MINUTE")("rest") + _OFFSET,
    accepts={"2001-09-09T01:46:40Z": "2001-09-09T01:46:40", "2001-09-09T01:46": "2001-09-09T01:46"},
    rejects=["2001-19-09T01:46"],
)
def timestamp(year: str, month: str, day: str, hour: str, rest: str) -> Point | None:
    clock, date = clock_time(f"{hour[1:]}:{rest}"), _date(year, int(month), int(day))
    return replace(clock, within=date) if clock and date else None


@rule(
    one_of(
        DAY("day") + "-|/" + MONTH("month") + optional("-|/" + _YEAR("year")),
        MONTH("month") + "-|/" + DAY("day") + "-|/" + _YEAR("year"),
        label("YEAR")("year") + "-|/" + MONTH("month") + "-|/" + DAY("day"),
    ),
    accepts={"09-Nov-89": "1989-11-09", "9/Nov/1989": "1989-11-09", "Nov-09-1989": "1989-11-09"},
    rejects=["3 - may"],
)
def joined_date(day: str, month: str, around: Around, year: str | None = None) -> Point | None:
    in_range = around.before() in MONTHS or (year is None and around.after()[:1].isdigit())
    return None if in_range or " " in around.text else _date(year, MONTHS[month], whole(day))


@rule(
    label("YEAR")("year") + "-" + label("ISO_WEEK")("week")
    | "week" + label("WHOLE")("week") + ",|of" + label("YEAR")("year"),
    accepts={"1997-W12": "1997-W12", "week 5 of 1997": "1997-W05"},
    rejects=["week 5"],
)
def numbered_week(year: str, week: str) -> Point | None:
    return Point(CalendarTime(Unit.WEEK, int(year), week=whole(week))) if whole(week) < 54 else None


@rule(
    label("YEAR")("year") + "-" + label("TWO_DIGITS")("month"),
    accepts={"as of 1997-08": "1997-08"},
    rejects=["the 2010-11 season", "1997-08-12", "1997–08"],
)
def iso_month(year: str, month: str, around: Around) -> Point | None:
    """Only where the figures make no forward range of years."""
    ranged = int(month) > int(year) % 100 or int(month) == (int(year) + 1) % 100
    if ranged or not 1 <= int(month) <= 12 or around.text != f"{year}-{month}":
        return None
    if _in_longer_code(around) or is_labelled(around):
        return None
    return Point(CalendarTime(Unit.MONTH, int(year), int(month)))
