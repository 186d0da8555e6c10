import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from timegraph import InputError
from timegraph.reading.dates import dateline, read_date


@given(
    st.dates(datetime.date(1600, 1, 1), datetime.date(2200, 1, 1)),
    st.sampled_from(
        ["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d.%m.%Y", "%d %B %Y", "%b %d, %Y", "%d-%b-%Y"]
        + ["%A, %B %d, %Y", "%Y-%m-%d 00:00:00", " %Y-%m-%dT00:00:00.000Z "]
    ),
)
def test_every_unambiguous_spelling_gives_the_day(day, spelling):
    assert read_date(day.strftime(spelling)) == day.isoformat()


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (1998, "1998"),
        ("43163", "2018-03-04"),
        (1520172000, "2018-03-04T14:00:00"),
        (1520121600000, "2018-03-04"),
        ("2018-03-04T23:30:00-08:00", "2018-03-04T23:30:00"),
        ("3/25/2018 2:05 PM", "2018-03-25T14:05"),
        ("4. 3. 2018", "2018-03-04"),
        ("4/4/2018", "2018-04-04"),
        (None, None),
    ],
)
def test_other_spellings(written, value):
    assert read_date(written) == value


@pytest.mark.parametrize(
    "written", ["March 4", "yesterday", "2018-02-31", "25/4/18", "14:05", True]
)
def test_the_clock_never_fills_a_gap(written):
    with pytest.raises(InputError, match="bad date"):
        read_date(written)


@pytest.mark.parametrize("written", ["03/04/2018", "03 04 2018", "3 / 4 / 2018"])
def test_an_ambiguous_date_is_not_guessed(written):
    with pytest.raises(InputError, match="--day-first"):
        read_date(written)
    assert read_date(written, day_first=True) == "2018-04-03"
    assert read_date("03/04/2018", day_first=False) == "2018-03-04"


@pytest.mark.parametrize(
    "head",
    [
        "NEW YORK, March 4, 2018 (Wire) - It",
        "Port shut\n\nLEITH, Scotland, 4 March 2018 — It",
        "Port shut\nPublished: Sunday, March 4th, 2018\nIt",
        "Port shut\n\nSunday 4 March 2018\n\nIt",
        "Port shut\n\nBy A. Writer | Mar. 4, 2018 10:15 GMT\n\nIt",
        "DATE:\xa02018-03-04\n\nIt",
        "Leith, 4 March 2018\n\nIt",
    ],
)
def test_datelines(head):
    assert dateline(f"{head} rained yesterday.") == "2018-03-04"


@pytest.mark.parametrize(
    "text",
    [
        "On 4 March 2018 the port shut.",
        "Ann Lee (4 March 1918 – 2 May 1990) was a pilot.",
        "Ann Lee (March 4, 1918 – May 2, 1990) was a pilot.",
        "The port shut on\n4 March 2018\nand opened again.",
        "The will was\ndated 4 March 1918 and sealed.",
        "Published on 4 March 1918, the novel sold well.",
        "Date of birth: 4 March 1918",
        "Chronology\n\n4 March 1918: the port shut.",
        "Chronology\n\n4 March 1918\n\nThe port shut.\n\n9 May 1919\n\nIt opened.",
    ],
)
def test_a_date_in_the_story_is_not_its_dateline(text):
    assert dateline(text) is None
