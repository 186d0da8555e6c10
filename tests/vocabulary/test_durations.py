import pytest
from hypothesis import given
from hypothesis import strategies as st

from timegraph.vocabulary.calendar import DAY_SECONDS, CalendarTime, Unit
from timegraph.vocabulary.durations import Duration, nominal_length, nominal_shift

parse = CalendarTime.parse
units = st.sampled_from([Unit.HOUR, Unit.DAY, Unit.WEEK, Unit.MONTH, Unit.QUARTER, Unit.YEAR])


@pytest.mark.parametrize(
    "value", "P3D P2W PT5M P5M P1Q P1DE P2CE P1L PXY P1.5Y P0D P100Y P1Y2M3DT4H5M6S".split()
)
def test_durations_are_written_as_read(value):
    assert str(Duration.parse(value)) == value


@pytest.mark.parametrize("value", ["", "P", "PT", "3D", "P3", "PT3D", "P3H", "PAST_REF", "P-3D"])
def test_what_is_no_duration(value):
    assert Duration.parse(value) is None


@given(st.integers(-(10**6), 10**6), units, st.integers(0, 500))
def test_a_shift_is_undone_and_measured_exactly(day, unit, count):
    time, duration = CalendarTime.at(day * DAY_SECONDS, unit), Duration.of(count, unit)
    moved = nominal_shift(time, duration)
    assert nominal_shift(moved, duration, -1) == time
    assert nominal_length(time, moved) == duration


@pytest.mark.parametrize(
    ("time", "duration", "expected"),
    [
        ("1998-05-03T14:30", "PT2H", "1998-05-03T16"),
        ("1998-05-03T23:30", "P1D", "1998-05-04"),
        ("1998-05-03TMO", "P2D", "1998-05-05"),
        ("1998-05-03", "PT48H", "1998-05-05"),
        ("1998-05-03", "PT12H", "None"),
        ("1998-05-03", "P2W", "1998-05-17"),
        ("1998-05-03", "P1Y6M", "1999-11"),
        ("1998-Q4", "P3M", "1999-Q1"),
        ("1998-SU", "P1Y", "1999"),
        ("1998", "P1.5Y", "None"),
        ("1998", "PXY", "None"),
        ("XXXX-05", "P1M", "None"),
    ],
)
def test_nominal_shifts(time, duration, expected):
    assert str(nominal_shift(parse(time), Duration.parse(duration))) == expected


@pytest.mark.parametrize(
    ("first", "last", "expected"),
    [
        ("BC0264", "BC0241", "P23Y"),
        ("BC0027", "0014", "P40Y"),
        ("1998-12-31", "1999", "P1Y"),
        ("1998-SP", "1998-FA", "P6M"),
        ("1998-05-03T09:00", "1998-05-03T11", "PT2H"),
        ("1999", "1998", "None"),
    ],
)
def test_nominal_lengths(first, last, expected):
    assert str(nominal_length(parse(first), parse(last))) == expected
