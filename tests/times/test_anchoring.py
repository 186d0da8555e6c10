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
    "a bare day stays in its month": (
        "They took Dougou on 3 March 1786 and the fort on the 27th.",
        "1786-03-03 1786-03-27",
    ),
    "a bare day may open the next month": (
        "They took Dougou on 28 March 1786 and the fort on the 2nd.",
        "1786-03-28 1786-04-02",
    ),
    "it goes on from an aside that is told as past": (
        "They fought in December 1827. Urrutia, who was elected on 5 March 1831, wanted war. "
        "He broke off relations in July.",
        "1827-12 1831-03-05 1831-07",
    ),
    "a section may open by going back": (
        "They won in 1801, 1802 and on 30 April 1864.\n\nWar at sea\n\n"
        "They had begun laying mines in April 1862. In December a ship sank.",
        "1801 1802 1864-04-30 1862-04 1862-12",
    ),
    "that year is the one just named": (
        "They won in May 1836. The pact, signed in April 1835, allowed it. "
        "The legion landed in December of that year.",
        "1836-05 1835-04 1835-12",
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
    "weeks from a known day give a day": (
        "It sailed on 3 May 1702. Two weeks later it sank. The next day it was found.",
        "1702-05-03 1702-05-17 1702-05-18",
    ),
    "a flashback may have an adverb, or two verbs": (
        "On 5 May 1904 she met him. They had last sung in 1879 and quarrelled in 1881. "
        "The next day she left.",
        "1904-05-05 1879 1881 1904-05-06",
    ),
    "a relative clause does not move the story": (
        "In March 1804 Ames, who had joined in 1790, took command, and in June he attacked.",
        "1804-03 1790 1804-06",
    ),
    "the main clause resumes after one": (
        "Ames, who was born in 1702, landed on April 3, 1751, and hid. On May 7 he was found.",
        "1702 1751-04-03 1751-05-07",
    ),
    "a year dropped in passing does not break a story told by the day": (
        "On 5 May 1804 the fort fell. It was built in 1612. On 12 May the army left.",
        "1804-05-05 1612 1804-05-12",
    ),
    "but one that opens its sentence sets the scene": (
        "He died on 5 May 1850. In 1812 he went to war. On 12 May he was hit.",
        "1850-05-05 1812 1812-05-12",
    ),
    "a paragraph goes on into the next year": (
        "In September 1841 the fleet sailed. In May it sank.",
        "1841-09 1842-05",
    ),
    "naming the year again does not lose the month": (
        "It fell on 7 December 1841. It was the worst loss in 1841. In January they met.",
        "1841-12-07 1841 1842-01",
    ),
    "marked headings need no blank line": (
        "== 1855 ==\nOn March 8 it grew.\n## 1857\nOn June 9 it shut.\n1860\nOn May 2 it burnt.",
        "1855 1855-03-08 1857 1857-06-09 1860 1860-05-02",
    ),
    "news that quotes someone keeps to its own date": (
        "The firm said it will appeal. It sued in 2011, lost in 2012 and won in late 2014.\n\n"
        "In January the court refused to hear it.",
        "2011 2012 2014 2017-01",
    ),
    "last year's figures do not move news": (
        "Exports rose in January. They were $9 million, from $8 million in January 2016 and "
        "$7 million in December.",
        "2017-01 2016-01 2016-12",
    ),
    "a night in a history is the story's": (
        "It was built in 1402 and 1410, and besieged on 3 May 1533. It fell overnight.",
        "1402 1410 1533-05-03 1533-05-03TNI",
    ),
    "a year alone is no setting for an hour": (
        "It was built in 1402, burnt in 1510 and rebuilt in 1533. The monks rose at 4 a.m.",
        "1402 1510 1533 XXXX-XX-XXT04:00",
    ),
    "an hour takes the day of its sentence": (
        "At 5:30 am Lima time on 3 May 1990 it shook. Two hours later it shook again.",
        "1990-05-03T05:30 1990-05-03 1990-05-03T07:30",
    ),
}


@pytest.mark.parametrize(("text", "values"), STORIES.values(), ids=STORIES)
def test_stories(text, values):
    assert [time.value for time in find_times(text, "2017-02-15")] == values.split()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("It had been due to expire Friday.", "2017-02-10"),
        ("They spoke of the planned visit of the envoy in April.", "2017-04"),
        ("The board has set March 9 as the record date.", "2017-03-09"),
        ("She will plead when the case is heard in May.", "2017-05"),
        ("On Friday, when the mayor set out plans for a tour, the union struck.", "2017-02-10"),
        ("He was shot on the night of Feb. 20.", "2016-02-20TNI"),
        ("MAYOR TO ADDRESS COUNCIL FRIDAY\n\nShe has a cold.", "2017-02-17"),
    ],
)
def test_past_or_future(text, value):
    assert [time.value for time in find_times(text, "2017-02-15")] == [value]


@pytest.mark.parametrize(
    "head",
    [
        "Mill burns\n\nPublished April 11, 2013\n\n",
        "Mill burns\n\nThursday, 11 April 2013\n\n",
        "Last updated: April 11, 2013 4:59 PM\n\n",
        "LIMA, April 11, 2013 (Andes Wire) - ",
    ],
)
def test_an_undated_text_counts_from_its_own_dateline(head):
    printed, *_, told = find_times(f"{head}The mill burnt yesterday.")
    assert (told.value, told.anchor_id) == ("2013-04-10", printed.id)


def test_the_given_date_goes_before_a_dateline():
    times = find_times("Published April 11, 2013\n\nThe mill burnt yesterday.", "2013-04-13")
    assert times[-1].value == "2013-04-12"


def test_each_entry_of_a_diary_has_its_own_day():
    diary = "3 May 1902\n\nIt rained yesterday.\n\n9 June 1902\n\nWe sail tomorrow."
    assert [time.value for time in find_times(diary)][1::2] == ["1902-05-02", "1902-06-10"]


@pytest.mark.parametrize(
    "opening",
    [
        "Ada Ames (3 May 1850 - 2 June 1920) was a poet.",
        "Published on 2 May 1813, the book sold well.",
        "On 2 May 1813 the book came out.",
        "The treaty of 2 May 1813\n\nIt held.",
    ],
)
def test_a_date_that_is_told_is_no_dateline(opening):
    assert find_times(f"{opening} A copy was sold yesterday.")[-1].value == "XXXX-XX-XX"


def test_will_does_not_count_from_a_year_that_is_past():
    times = find_times("He won the title in 2008. He will defend it on Sept. 8 at 9 pm.")
    assert [time.value for time in times] == ["2008", "XXXX-09-08T21:00"]


def test_weeks_keep_their_exact_distance():
    later = find_times("It sailed on 3 May 1702. Two weeks later it sank.")[1]
    assert (later.anchor_id, later.offset) == ("t1", "P2W")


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


def test_a_history_that_goes_long_without_a_year_stays_in_its_time():
    opening = "He was born in 1790, married in 1815 and was crowned on 1 March 1848. "
    days = " ".join(f"On {day} April they marched." for day in range(1, 29))
    assert find_times(opening + days, "2009-12-19")[-1].value == "1848-04-28"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("He has been queuing since Tuesday.", "2007-11-13"),
        ("The result was not disclosed until January.", "2007-01"),
        ("Staff are barred from selling their shares until May 20.", "2008-05-20"),
        ("The water will be cut off and restored on Friday.", "2007-11-23"),
        ("It has taken orders at the show, which closes on Sunday.", "2007-11-25"),
    ],
)
def test_news_written_on_a_tuesday(text, value):
    assert find_times(text, "2007-11-20")[-1].value == value
