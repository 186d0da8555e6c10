import pytest

from analysis.training.today import meaning


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("2011-05-04", "IS_INCLUDED"),
        ("2011-05-02", "ENDS_BY"),
        ("after2011-01-01before2011-05-04", "ENDS_BY"),
        ("beginPoint=after2011-05-04endPoint=after2011-05-04", "STARTS_AFTER"),
        ("beginPoint=before2011-05-04endPoint=after2011-05-04", "HOLDS_AT"),
        ("beginPoint=2011-05-04endPoint=after2011-05-04", "HOLDS_AT"),
        ("n/a", None),
    ],
)
def test_an_event_time_is_read_against_the_day(value, expected):
    assert meaning(value, "2011-05-04") == expected
