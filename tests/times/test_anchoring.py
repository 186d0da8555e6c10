import pytest

from timegraph.analyser.times import find_times

STORIES = {
    "a history counts from its own time": (
        "In January 1702 the fleet left. It reached Goa on 6 April. The next day it burnt.",
        "1702-01 1702-04-06 1702-04-07",
    ),
    "it crosses a new year": (
        "The siege began on 20 November 1805. The town gave in on 3 February.",
        "1805-11-20 1806-02-03",
    ),
    "late in a year leads into the next": (
        "The crops failed in late 1845. In January the riots began.",
        "1845 1846-01",
    ),
    "it may step back a little": (
        "The north fell in August 1702. The south fell in June.",
        "1702-08 1702-06",
    ),
    "a flashback does not move it": (
        "In March 1850 he took command. He had joined the army in 1821. In June he attacked.",
        "1850-03 1821 1850-06",
    ),
    "nor do brackets": (
        "In March 1850 they took the fort (built in 1604). In June they left.",
        "1850-03 1604 1850-06",
    ),
    "nor does a date that describes something": (
        "In March 1850 they tore up the 1815 treaty. In June they marched.",
        "1850-03 1815 1850-06",
    ),
    "nor does counting back": (
        "He died in 1850. Ten years earlier he was rich. The next year his house was sold.",
        "1850 1840 1851",
    ),
    "nor does a plan": (
        "In May 1850 they promised to leave by 1853. In July they took the port.",
        "1850-05 1853 1850-07",
    ),
    "a heading sets the year": (
        "It began in 1801.\n\nThe campaign of 1809\n\nIn April the army moved.",
        "1801 1809 1809-04",
    ),
    "it resumes after a glance ahead": (
        "The statue fell on 9 April 1803. A copy was raised in November 1850.\n\n"
        "On 15 April the war ended. The troops left in June 1803.",
        "1803-04-09 1850-11 1803-04-15 1803-06",
    ),
    "years before Christ run down": (
        "In October 480 BC the fleet left. In March it returned. Two years later it sank.",
        "BC0480-10 BC0479-03 BC0477",
    ),
    "there is no year nought": ("He came in 1 BC and left a year later.", "BC0001 0001"),
    "a month gives no day": ("In May 1702 it sailed. The next day it sank.", "1702-05 1702-05-XX"),
    "news returns from its background": (
        "The mill shut on Monday. It opened in 1931. Its owner died in November.",
        "2017-02-13 1931 2016-11",
    ),
    "news can tell a story": (
        "He was freed on Monday. He was arrested in May 2003. In September he was tried. "
        "He will speak on Friday.",
        "2017-02-13 2003-05 2003-09 2017-02-17",
    ),
    "an aside does not turn news into history": (
        "The firm, founded in 1990, closed on 19 November.",
        "1990 2016-11-19",
    ),
    "today is no one day in a history": (
        "It was built in 1402, burnt in 1510 and rebuilt in 1533. Today it is a school.",
        "1402 1510 1533 PRESENT_REF",
    ),
    "what happens every year is in no year": (
        "It was built in 1402, burnt in 1510 and rebuilt in 1533. It is shut in the winter.",
        "1402 1510 1533 XXXX-WI",
    ),
    "a day long left behind is no anchor for the next": (
        "It sailed on 3 May 1702. "
        + "The crew toiled and the wind blew. " * 25
        + "The next day it sank.",
        "1702-05-03 1702-05-XX",
    ),
    "weeks from an unknown day tell no month": (
        "It sailed in May 1702. Three weeks later it sank.",
        "1702-05 1702-WXX",
    ),
    "accounts compare like with like": (
        "Fourth-quarter profit rose to $5 million from $4 million a year earlier.",
        "2016-Q4 2015-Q4",
    ),
    "an hour takes the day of its sentence": (
        "At 5:30 am Lima time on 3 May 1990 it shook. Two hours later it shook again.",
        "1990-05-03T05:30 1990-05-03 1990-05-03T07:30",
    ),
}


@pytest.mark.parametrize(("text", "values"), STORIES.values(), ids=STORIES)
def test_stories(text, values):
    assert [time.value for time in find_times(text, "2017-02-15")] == values.split()


def test_a_story_needs_no_document_date():
    times = find_times("It sailed on 30 June 1702. Three days later it sank. That year was wet.")
    assert [(time.value, time.anchor_id, time.offset) for time in times] == [
        ("1702-06-30", None, None),
        ("1702-07-03", "t1", "P3D"),
        ("1702", "t2", "P0Y"),
    ]


def test_days_are_counted_within_an_unknown_year():
    times = find_times("It sailed on 30 June. The next day it sank.")
    assert [time.value for time in times] == ["XXXX-06-30", "XXXX-07-01"]


def test_now_in_a_history_is_the_time_of_the_story():
    assert find_times("It fell in 1702. The king was now alone.", "2017-02-15")[1].anchor_id == "t1"
