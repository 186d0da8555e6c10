import datetime
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.evaluation.entities import score_entities
from timegraph.analyser.times import Point, find_times, label, rule
from timegraph.analyser.times.grammar import RULES
from timegraph.analyser.tokens import tokenise
from timegraph.errors import InputError
from timegraph.vocabulary.calendar import CalendarTime, Unit
from timegraph.vocabulary.document import Timex
from timegraph.vocabulary.durations import Duration

EXAMPLES = sorted(text for each in RULES for text in (*each.accepts, *each.rejects))
PIECES = sorted({word for text in EXAMPLES for word in tokenise(text).words})
PIECES += ["0", "00", "9999", "9999999", "0.001", "٣", "²", "\n\n", "millennia", "0th", "BC"]
DATES = st.sampled_from([None, "1998-03-06", "0001-01-01", "9999-12-31T24:00", "2000", "2000-W01"])
TEXTS = st.text() | st.lists(
    st.tuples(st.sampled_from(PIECES) | st.sampled_from(EXAMPLES), st.sampled_from("   -.")),
    max_size=12,
).map(lambda pairs: "".join(word + gap for word, gap in pairs))


@settings(max_examples=500)
@given(TEXTS, DATES)
def test_any_text_gives_ordered_spans_and_well_formed_values(text, date):
    times, tokens = find_times(text, date), tokenise(text)
    ids = {None, *(time.id for time in times), *(["t0"] if date else [])}
    end = 0
    for time in times:
        assert text[time.start : time.end] == time.text
        assert end <= time.start and time.start in tokens.starts and time.end in tokens.ends
        assert (
            CalendarTime.parse(time.value) or Duration.parse(time.value) or "_REF" in time.value
        ), time
        assert {time.anchor_id, time.begin_point, time.end_point} <= ids - {time.id}
        end = time.end


@given(
    st.dates(datetime.date(1000, 1, 1), datetime.date(2199, 12, 31)),
    st.sampled_from(["%d %B %Y", "%B %d, %Y", "%A, %d %b %Y", "%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y"]),
)
def test_any_written_day_reads_back(day, form):
    assert [time.value for time in find_times(f"It fell on {day:{form}}.")] == [day.isoformat()]


@given(st.dates(datetime.date(1700, 1, 1), datetime.date(2100, 1, 1)), st.integers(2, 900))
def test_counting_days_agrees_with_datetime(day, count):
    [time] = find_times(f"{count} days ago", day)
    assert time.value == (day - datetime.timedelta(count)).isoformat()


@pytest.mark.parametrize("day", ["1818-03-22", "1943-04-25", "1954-04-18", "1981-04-19"])
def test_the_awkward_easters(day):
    assert find_times(f"Easter {day[:4]}")[0].value == day


@rule("founders '|'s day")
def founders_day():
    return Point(CalendarTime(Unit.DAY, month=10, day=12))


def test_an_own_rule_composes_with_the_others():
    text = "It rained on the morning of Founders' Day last year."
    assert [time.value for time in find_times(text, "2017-02-15", [founders_day])] == [
        "2016-10-12TMO"
    ]
    assert [time.value for time in find_times(text, "2017-02-15")] == ["2016"]


def test_an_own_rule_goes_before_a_built_in_one():
    @rule("fiscal" + label("YEAR")("year"))
    def fiscal(year):
        return Point(CalendarTime(Unit.YEAR, int(year) - 1))

    assert find_times("in fiscal 2001", rules=[fiscal])[0].value == "2000"


@pytest.mark.parametrize("bad", ["founders day", rule("today")(lambda: 3)])
def test_a_bad_rule_is_refused(bad):
    with pytest.raises(InputError, match="rule"):
        find_times("today", rules=[bad])


@pytest.mark.parametrize(("text", "date"), [(b"today", None), ("today", "6 March")])
def test_bad_input_is_refused(text, date):
    with pytest.raises(InputError):
        find_times(text, date)


def test_the_parse_can_be_read_and_sent_to_another_process():
    [time] = pickle.loads(pickle.dumps(find_times("early last Easter", "2017-02-15")))
    assert str(time.parse) == "(part_of_point early (adjacent_point last (holiday easter)))"
    assert time.parse.meaning.direction == -1


def test_the_scorer_pairs_overlapping_spans_once():
    def timex(start, end, value):
        return Timex("t", start, end, "abcdefghijklmnop"[start:end], "DATE", value)

    gold = [timex(0, 4, "1990"), timex(5, 7, "199"), timex(8, 9, "1992")]
    system = [timex(0, 2, "1990"), timex(2, 4, "1990"), timex(5, 7, "199X"), timex(10, 12, "1")]
    scores = score_entities([(gold, system)], ["value"])
    assert [scores[name].right for name in ("strict", "relaxed", "value")] == [1, 2, 1]
    assert scores["value"].f1 == pytest.approx(200 / 7)
