"""Kinds of expression that taggers are known to get wrong. Brackets mark what must be found."""

import re

import pytest

from timegraph.analyser.times import find_times

WEDNESDAY = "2017-02-15"

KINDS = {
    "weekday in the past": [
        ("Police raided the bakery on [Friday].", "2017-02-10"),
        ("On [Thursday], the council shut the pool.", "2017-02-09"),
        ("The minister quit [Wednesday].", "2017-02-15"),
        ("A storm hit the coast on [Saturday].", "2017-02-11"),
        ("Engineers cut the power on [Thursday].", "2017-02-09"),
        ("The crew put out to sea on [Friday].", "2017-02-10"),
        ("Rescuers managed to reach the cave on [Friday].", "2017-02-10"),
        ("The gang returned to court on [Thursday].", "2017-02-09"),
    ],
    "weekday to come": [
        ("The ferry will sail again on [Tuesday].", "2017-02-21"),
        ("Talks are due to resume on [Monday].", "2017-02-20"),
        ("On [Sunday] the bridge will be closed.", "2017-02-19"),
        ("The board is going to vote on [Tuesday].", "2017-02-21"),
        ("He said [Monday] that he would leave on [Friday].", "2017-02-13 2017-02-17"),
        ("The court will hear the accused men on [Monday].", "2017-02-20"),
        ("The trial starts [Tuesday].", "2017-02-21"),
    ],
    "day and month with no year": [
        ("The dam burst on [8 December], flooding two farms.", "2016-12-08"),
        ("She died on [March 2].", "2016-03-02"),
        ("The fair will open on [10 January].", "2018-01-10"),
        ("The permit lapsed on [29 February].", "2016-02-29"),
        ("It was signed on [February 29].", "2016-02-29"),
        ("The next payment will fall on [29 February].", "2020-02-29"),
    ],
    "range of days": [
        ("The fair ran [3]–[7 May 2004].", "2004-05-03 2004-05-07"),
        ("It met on [May 3]-[7, 2004].", "2004-05-03 2004-05-07"),
        ("It met between [3] and [7 May 2004].", "2004-05-03 2004-05-07"),
        ("It ran from [the 3rd] to [the 7th of May 2004].", "2004-05-03 2004-05-07"),
        ("They met in Oslo [3]-[7 May 2004].", "2004-05-03 2004-05-07"),
        ("It ran [28 April] – [2 May 2004].", "2004-04-28 2004-05-02"),
        ("It ran [28 April]-[2 May 2004].", "2004-04-28 2004-05-02"),
    ],
    "range across a new year": [
        ("Snow lay from [30 November] until [2 February 1963].", "1962-11-30 1963-02-02"),
        ("It shut from [December 20] to [January 3, 2009].", "2008-12-20 2009-01-03"),
        ("It shut from [20 December 2008] to [3 January].", "2008-12-20 2009-01-03"),
        ("It froze between [November] and [March 1947].", "1946-11 1947-03"),
    ],
    "range of years": [
        ("The wall went up in [1902]–[1911].", "1902 1911"),
        ("The war ([1914]–[18]) ruined it.", "1914 1918"),
        ("The revolt ([499]-[493 BC]) failed.", "BC0499 BC0493"),
        ("He reigned [1509]—[1547].", "1509 1547"),
        ("Between [1941] and [1945] soldiers lived here.", "1941 1945"),
        ("He ruled from [27 BC] to [AD 14].", "BC0027 0014"),
    ],
    "eras": [
        ("It was settled in [1200 BCE] and burnt in [70 CE].", "BC1200 0070"),
        ("It fell in [146 B.C.] and rose in [A.D. 29].", "BC0146 0029"),
        ("In [490 BC] they landed, and in [480] they came back.", "BC0490 BC0480"),
        ("The last emperor was deposed in [476].", "0476"),
        ("By [1215] the barons had had enough.", "1215"),
    ],
    "decades and centuries": [
        ("A barn of [the twelfth century] fell in [the 1970s].", "11 197"),
        ("It grew in [the 21st century] and [the 2010s].", "20 201"),
        ("Built in [the 1950's], it shut in [the '60s].", "195 196"),
    ],
    "short year": [
        ("We moved in [July ’87].", "1987-07"),
        ("It opened in [Sept. '05].", "2005-09"),
        ("The bill is dated [05-Jan-16].", "2016-01-05"),
        ("Sent [7-SEP-99].", "1999-09-07"),
    ],
    "quarters": [
        ("It dipped in [Q2 2011] and rose in [the fourth quarter of 2012].", "2011-Q2 2012-Q4"),
        ("It dipped in [the 3rd quarter of 2011] and [2012 Q1].", "2011-Q3 2012-Q1"),
    ],
    "clock times": [
        ("The lights failed at [21:05 UTC Monday].", "2017-02-13T21:05"),
        ("It landed at [6:40 p.m. EST on Sunday].", "2017-02-12T18:40"),
        ("It landed at [0915 GMT Tuesday].", "2017-02-14T09:15"),
        ("Polls will open at [noon on Friday].", "2017-02-17T12:00"),
        (
            "It will start at [midnight Thursday] and stop at [midday Saturday].",
            "2017-02-16T24:00 2017-02-18T12:00",
        ),
        ("The ban ended [Monday at midnight].", "2017-02-13T24:00"),
    ],
    "dates in figures": [
        ("It left on [31/01/2015].", "2015-01-31"),
        ("Visits: [1/17/2015] [11/30/2015]", "2015-01-17 2015-11-30"),
        ("Signed [14.02.2011]. Filed later.", "2011-02-14"),
        ("Signed on [9.11.1989].", "1989-11-09"),
        ("It tripped at [2011-03-11T14:46:23] and stayed off.", "2011-03-11T14:46:23"),
        ("Logged [2011-03-11 14:46:23].", "2011-03-11T14:46:23"),
        ("Logged [2011-03-11T14:46:23.120+09:00].", "2011-03-11T14:46:23"),
        ("Born [17-04-1980].", "1980-04-17"),
    ],
    "day in words": [
        ("It was read on [the thirty-first of October 1517].", "1517-10-31"),
        ("It was read on [the twenty-second of June, 1911].", "1911-06-22"),
        ("It was read on [the first day of May 1707].", "1707-05-01"),
        ("It was read on [the second of May 1707].", "1707-05-02"),
    ],
    "abbreviations": [
        ("It ran from [Oct. 2, 2001], to [Feb. 19, 2002].", "2001-10-02 2002-02-19"),
        ("It came on [Mon., 4 Aug. 2003].", "2003-08-04"),
    ],
    "case and spacing": [
        ("SHUT ON [4 MARCH 2011]. open from [9 may 2011].", "2011-03-04 2011-05-09"),
        ("what happened in [may 1998]", "1998-05"),
        ("what happened on [3 march]?", "2016-03-03"),
        ("It shut on [2\u00a0June\u202f2009].", "2009-06-02"),
        ("It shut on [June\u00a02,\u00a02009].", "2009-06-02"),
        ("It was handed over on [12 October\r\n2009] at the gate.", "2009-10-12"),
    ],
    "lengths": [
        ("It took [three and a half hours], then [2.5 hours].", "PT3H30M PT2H30M"),
        ("It took [an hour and a half], then [half an hour].", "PT1H30M PT30M"),
        ("It took [one and a half years].", "P1Y6M"),
        ("It took [3 days and 4 hours].", "P3DT4H"),
        ("It took [two hours, ten minutes].", "PT2H10M"),
        ("It shut for [a fortnight], then for [two fortnights].", "P2W P4W"),
        ("She signed a [27-year] contract.", "P27Y"),
    ],
    "sets": [
        ("Feed it [three times a week] and weigh it [every Friday].", "P1W XXXX-WXX-5"),
        ("It is checked [once a month] and [each Sunday].", "P1M XXXX-WXX-7"),
    ],
    "two days off": [
        (
            "It left [the day before yesterday] and lands [the day after tomorrow].",
            "2017-02-13 2017-02-17",
        ),
    ],
    "holidays": [
        ("It burnt on [New Year’s Eve 1999] and [Easter Sunday 2011].", "1999-12-31 2011-04-24"),
        ("It shut on [Labor Day 2015] and [Christmas Day, 2015].", "2015-09-07 2015-12-25"),
        ("It shut on [Good Friday 2008] and [Memorial Day 2010].", "2008-03-21 2010-05-31"),
    ],
    "counted from the text": [
        ("They left on [31 December 1850]. [The next day] it snowed.", "1850-12-31 1851-01-01"),
        ("It fell on [1 March 1900]. [The previous day] it had stood.", "1900-03-01 1900-02-28"),
        ("It began in [264 BC] and ended [twenty-three years later].", "BC0264 BC0241"),
    ],
}
NOT_TIMES = [
    "May I suggest that you may want to wait?",
    "May the best side win.",
    "Theresa May met April Jones and Brian May.",
    "We sat in the sun, then began to march before prices fall.",
    "They will march in step and spring the trap when the leaves fall.",
    "The spring in the lock snapped.",
    "The king raised 1750 archers and 2012 horses.",
    "The club sold 1999 tickets and collected 2016 signatures.",
    "It weighs 1850 kg and costs $1995.",
    "The farm keeps 1900 sheep.",
    "The firm hired 2014 new workers.",
    "Update from version 4.11.12 to 5.1.20, or build 10.12.14.",
    "Install Python 3.10.12 or v2.3.2019.",
    "United lost 2-0, then won 12-10 and 6-4 6-3.",
    "The second witness gave a second account of the second half.",
    "He came second, and a second runner fell.",
    "Call 0161-496-2010 or (555) 010-1999, ext. 2004.",
    "Dial 555-2016 and ask for room 1999.",
    "Cite file 32/15/2011 or case 2016-45-88.",
    "Quote reference 00/00/2016.",
    "A 45-year-old man read about the Thirty Years' War.",
]


@pytest.mark.parametrize(
    ("marked", "values"), [case for cases in KINDS.values() for case in cases], ids=repr
)
def test_extents_and_values(marked, values):
    times = find_times(re.sub(r"[\[\]]", "", marked), WEDNESDAY)
    assert [time.text for time in times] == re.findall(r"\[([^\]]*)\]", marked)
    assert [time.value for time in times] == values.split()


@pytest.mark.parametrize("text", NOT_TIMES)
def test_what_only_looks_like_a_time(text):
    assert [time.text for time in find_times(text, WEDNESDAY)] == []


@pytest.mark.parametrize(
    ("text", "date", "value"),
    [
        ("It shut last week.", "2016-01-05", "2015-W53"),
        ("It opens next week.", "2019-12-27", "2020-W01"),
        ("It shut this week.", "2010-01-01", "2009-W53"),
        ("It was lifted on 29 February.", "2023-12-01", "2020-02-29"),
        ("It was drained on 2 October.", None, "XXXX-10-02"),
        ("It was drained yesterday.", None, "XXXX-XX-XX"),
        ("It will open in two days.", "9999-12-31", "XXXX-XX-XX"),
        ("They have been given until Friday.", "2017-02-15", "2017-02-17"),
        ("It was drained last year.", None, "XXXX"),
        ("It was drained on Monday.", None, "XXXX-WXX-1"),
        ("It was drained yesterday.", "2010-05", "2010-05-XX"),
    ],
)
def test_the_document_date(text, date, value):
    assert [time.value for time in find_times(text, date)] == [value]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("in early 1944", {"mod": "START", "type": "DATE", "temporal_function": False}),
        ("by mid-June", {"mod": "MID", "anchor_id": "t0", "temporal_function": True}),
        ("at the end of 1944", {"mod": "END"}),
        ("c. 1450", {"mod": "APPROX"}),
        ("on 11 February 1731/32", {"mod": "APPROX", "value": "1731-02-11"}),
        ("for more than two years", {"mod": "MORE_THAN", "type": "DURATION"}),
        ("for at least a week", {"mod": "EQUAL_OR_MORE"}),
        ("no later than 2020", {"mod": "ON_OR_BEFORE"}),
        ("twice a day", {"type": "SET", "freq": "2X"}),
        ("every Monday", {"type": "SET", "quant": "EVERY"}),
        ("in the past three years", {"end_point": "t0", "begin_point": None}),
        ("over the next six months", {"begin_point": "t0"}),
        ("at 5 pm", {"type": "TIME"}),
        ("on 31 February 2001", {"value": "2001-02-31", "invalid": True}),
        ("on 29 February 1900", {"value": "1900-02-29", "invalid": True}),
        ("on 29 February 2000", {"invalid": False}),
        ("on 03/04/2018", {"value": "2018-03-04", "guessed": True}),
        ("on 03/04/2018, not 25/04/2018", {"value": "2018-04-03", "guessed": False}),
        ("on 03/04/2018, not 9 May", {"value": "2018-04-03", "guessed": True}),
        (
            "Three days after the battle",
            {"text": "Three days", "type": "DURATION", "offset": "P3D"},
        ),
        ("a year before Marathon", {"value": "P1Y", "offset": "-P1Y"}),
        ("the day before the vote", {"offset": "-P1D"}),
        ("in the two years after the war", {"offset": None}),
        (
            "Twelve days later it fell.",
            {"value": "XXXX-XX-XX", "offset": "P12D", "anchor_id": None},
        ),
        ("It fell that year.", {"value": "XXXX", "offset": "P0Y"}),
        ("It fell the next morning.", {"offset": "P1D", "type": "TIME"}),
        ("It fell a few days later.", {"value": "FUTURE_REF", "offset": "PXD"}),
    ],
)
def test_attributes(text, expected):
    time = find_times(text, WEDNESDAY)[0]
    assert {name: getattr(time, name) for name in expected} == expected
