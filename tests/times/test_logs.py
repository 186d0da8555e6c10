import pytest

from timegraph.analyser.times import find_times
from timegraph.analyser.tokens import tokenise

OPENING = "On 2 March the boiler failed.\n\n"
FILLER = "Nobody knew why, and the crew could not tell. " * 10


def values(text):
    return [time.value.removeprefix("2021-") for time in find_times(text, "2021-04-20")]


@pytest.mark.parametrize(
    "line",
    ["{} - Alarm sounds", "- {} - Alarm sounds.", "{} UTC: Alarm sounds", "[{}] Alarm sounds",
     "{} alarm sounds", "**{}** Alarm sounds", "| {} | Alarm sounds |", "{} UTC - 3 alarms sound"],
)  # fmt: skip
def test_a_log_stands_at_the_day_told_and_rolls_over_midnight(line):
    log = "\n".join(map(line.format, ("21:10", "23:40", "00:15", "11:05")))
    assert values(OPENING + FILLER + "\n\n" + log)[1:] == [
        "03-02T21:10",
        "03-02T23:40",
        "03-03T00:15",
        "03-03T11:05",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("21:10 Fixed\n13:00 Found\n09:30 Broke", "03-02T21:10 03-02T13:00 03-02T09:30"),
        ("00:10 Fixed\n23:00 Found\n22:30 Broke", "03-02T00:10 03-01T23:00 03-01T22:30"),
        ("11:30 Crew called\n1:15 Crew arrives", "03-02T11:30 03-02T13:15"),
        ("10:00 Alarm\n\n4 March\n09:00 Repair", "03-02T10:00 03-04 03-04T09:00"),
        ("14:00 - Order moved to 9 March\n15:00 - Done", "03-02T14:00 03-09 03-02T15:00"),
        (FILLER + "The crew left at 14:05.", "03-02T14:05"),
        ("At 23:40 the crew left. At 00:15 it burnt.", "03-02T23:40 03-03T00:15"),
        ("It was last checked in June 2019.\n\nWe shut it the following day.", "2019-06 03-03"),
    ],
)
def test_hours_and_days_go_on_from_the_day_told(text, expected):
    assert values(OPENING + text)[1:] == expected.split()


def test_news_gives_the_hours_of_its_own_day():
    text = f"The mill shut on 2 March, its owner said. {FILLER} Trading stopped at 14:05."
    assert values(text)[-1] == "04-20T14:05"


def test_a_year_as_subject_sets_the_story():
    assert values("The year 1931 ended well. In May the mill shut.") == ["1931", "1931-05"]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Date: 2 March 2021\nWritten by: Ada Ames\nStatus: draft\nThe boiler failed.", 4),
        ("1702: Fleet sails\n3 May - Fleet lands\n- Town falls\n10:15 Truce", 4),
        ("The boiler failed at\n10:15 GMT and the crew left in\n1990 - Ames says so.", 1),
        ("He had one aim: to win the\nrace. Note: he lost.", 2),
    ],
)
def test_items_are_sentences_and_wrapped_lines_are_not(text, count):
    assert len(tokenise(text).sentences) == count
