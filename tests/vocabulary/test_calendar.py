import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from timegraph.errors import InputError
from timegraph.vocabulary.calendar import (
    DAY_SECONDS,
    CalendarTime,
    Unit,
    add_units,
    civil_date,
    day_number,
    document_date,
)

parse = CalendarTime.parse
moments = st.integers(-3000 * 365, 9000 * 365).flatmap(
    lambda day: st.integers(day * DAY_SECONDS, (day + 1) * DAY_SECONDS - 1)
) | st.integers(-800 * DAY_SECONDS, 800 * DAY_SECONDS)
units = st.sampled_from([unit for unit in Unit if unit not in (Unit.DAY_PART, Unit.WEEKEND)])


@given(st.dates())
def test_days_and_weeks_agree_with_the_standard_library(date):
    number = day_number(date.year, date.month, date.day)
    assert number == date.toordinal() - 1
    assert civil_date(number) == (date.year, date.month, date.day)
    week = CalendarTime.at(number * DAY_SECONDS, Unit.WEEK)
    assert (week.year, week.week) == date.isocalendar()[:2]


@given(moments, units)
def test_a_unit_holds_its_moment_meets_the_next_and_reads_back(moment, unit):
    time = CalendarTime.at(moment, unit)
    start, end = time.span()
    assert start <= moment < end
    assert CalendarTime.at(end, unit).span()[0] == end
    assert parse(str(time)) == time


@given(moments, units.filter(lambda unit: unit <= Unit.YEAR), st.integers(-50, 50))
def test_shifts_by_a_times_own_unit_can_be_undone(moment, unit, count):
    time = CalendarTime.at(moment, unit)
    assert time.shift(count, unit).shift(-count, unit) == time
    assert time.shift(1, unit).span()[0] == time.span()[1]


@given(st.text("0123456789X-TWQHBC:SPMOE", max_size=16) | st.text(max_size=8))
def test_any_text_is_read_or_refused_without_raising(text):
    time = parse(text)
    span = time and time.span()
    assert not span or span[0] < span[1]


@pytest.mark.parametrize(
    ("value", "first", "last"),
    [
        ("199", "1990-01-01", "1999-12-31"),
        ("199X", "1990-01-01", "1999-12-31"),
        ("20", "2000-01-01", "2099-12-31"),
        ("BC047", "BC0479-01-01", "BC0470-12-31"),
        ("BC03", "BC0399-01-01", "BC0300-12-31"),
        ("1998-WI", "1997-12-01", "1998-02-28"),
        ("1998-H2", "1998-07-01", "1998-12-31"),
        ("2000-W7", "2000-02-14", "2000-02-20"),
        ("1998-W10-WE", "1998-03-07", "1998-03-08"),
        ("1998-W10-5", "1998-03-06", "1998-03-06"),
        ("1998-03-06TNI", "1998-03-06", "1998-03-06"),
    ],
)
def test_spans(value, first, last):
    start, end = parse(value).span()
    assert [str(CalendarTime.at(it, Unit.DAY)) for it in (start, end - 1)] == [first, last]


@pytest.mark.parametrize(
    "value", "1900-02-29 1998-13 1998-00 1998-W54 1998-03-06T25 XXXX-08-11 1998-QX T11".split()
)
def test_unknown_and_impossible_values_have_no_span(value):
    assert parse(value).span() is None


def test_month_ends_and_the_missing_year():
    january = parse("2000-01-31").span()[0]
    assert add_units(january, 1, Unit.MONTH) == parse("2000-02-29").span()[0]
    assert str(parse("BC0001").shift(1, Unit.YEAR)) == "0001"
    assert parse("1998-W14").within(Unit.MONTH) is None
    assert str(parse("1998-12-31T24:00").within(Unit.YEAR)) == "1998"


def test_document_dates():
    assert str(document_date(datetime.date(1998, 8, 9))) == "1998-08-09"
    assert str(document_date(datetime.datetime(1998, 8, 9, 14, 30))) == "1998-08-09T14:30:00"
    for bad in ("yesterday", "1998-02-30", "98", "", 1998):
        with pytest.raises(InputError, match="bad date"):
            document_date(bad)
