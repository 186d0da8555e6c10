import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from timegraph import InputError, TimeGraph, UnknownDocument

STORY = """The Arlen viaduct

Construction of the viaduct began on 3 March 1884. A gale wrecked the scaffolding on 9 October 1885.
The engineer resigned on 20 October 1885. Construction was completed on 14 June 1888.

The queen visited the town on 2 July 1890. The railway closed in 1963."""


@pytest.fixture(scope="module")
def graph():
    graph = TimeGraph()
    graph.add(STORY, id="viaduct")
    return graph


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("When did the engineer resign?", "1885-10-20"),
        ("WHEN DID THE ENGINEER RESIGN", "1885-10-20"),
        ("when did the engineer resign", "1885-10-20"),
        ("Could you tell me when the engineer resigned?", "1885-10-20"),
        ("In what year did the engineer resign?", "1885"),
        ("What month did the engineer resign?", "1885-10"),
        ("The engineer resigned in which year?", "1885"),
        ("In which decade did the railway close?", "196"),
        ("What was the date of the queen's visit?", "1890-07-02"),
        ("When did construction of the viaduct get under way?", "1884-03-03"),
        ("Until when did construction of the viaduct go on?", "1888-06-14"),
        ("How long after the gale wrecked the scaffolding did the engineer resign?", "P11D"),
        ("How many years passed between the queen's visit and the closing of the railway?", "P73Y"),
        ("Did the engineer resign before the queen visited?", "yes"),
        ("Did the engineer resign after the queen visited?", "no"),
        ("Did the engineer resign during construction of the viaduct?", "yes"),
        ("Did the queen visit during construction of the viaduct?", "no"),
        ("Did the engineer resign before or after the queen visited?", "before"),
        ("Did the queen's visit precede the engineer's resignation?", "no"),
        ("Did the engineer resign before 1886?", "yes"),
        ("Did the engineer resign after construction of the viaduct began?", "yes"),
        ("Which came first, the queen's visit or the resignation?", "the resignation"),
    ],
)
def test_value(graph, question, value):
    assert graph.ask(question).value == value


@pytest.mark.parametrize(
    ("question", "inside", "outside"),
    [
        ("What happened in 1885?", {"wrecked", "resigned"}, {"visited", "began"}),
        ("What happened before 1885?", {"began"}, {"resigned"}),
        ("What happened between 1888 and 1890?", {"completed", "visited"}, {"closed"}),
        ("What happened after the queen visited?", {"closed"}, {"resigned", "visited"}),
        ("What happened during construction of the viaduct?", {"resigned"}, {"visited"}),
    ],
)
def test_list(graph, question, inside, outside):
    answer = graph.ask(question)
    listed = {event.text for event in answer.events}
    assert answer.status == "answered"
    assert inside <= listed and not outside & listed


@pytest.mark.parametrize(
    "question", ["Who was engineer when the gale came?", "Why did the railway close?", "", "???"]
)
def test_other_questions_are_unsupported(graph, question):
    answer = graph.ask(question)
    assert (answer.status, answer.value) == ("unsupported", None)
    assert "Ask when" in answer.explain()


def test_yesterday_needs_a_date_to_count_from(graph):
    assert graph.ask("What happened yesterday?").status == "undated"


def test_the_time_is_given_only_when_asked():
    graph = TimeGraph()
    graph.add("The pump tripped at 03:17 on 8 October 2019.")
    assert graph.ask("When did the pump trip?").value == "2019-10-08"
    assert graph.ask("What time did the pump trip?").value == "2019-10-08T03:17"


def test_by_when_takes_a_limit():
    graph = TimeGraph()
    graph.add("By March 1917 the garrison had surrendered.")
    assert graph.ask("By when had the garrison surrendered?").value == "1917-03"
    assert graph.ask("When did the garrison surrender?").status == "bounded"


def test_bad_input(graph):
    with pytest.raises(UnknownDocument):
        graph.ask("When did it close?", doc="nothing")
    with pytest.raises(InputError, match="limit"):
        graph.ask("When did " + "very " * 500)


WORDS = """when did was the engineer viaduct begin end before after during how long what year
    happened between and or which came first resign since until by 1885 's , - ( of to due it é"""


@given(st.lists(st.sampled_from(WORDS.split()), max_size=9).map(" ".join) | st.text(max_size=30))
def test_no_question_raises(graph, words):
    for opening in ("", "When did ", "Did ", "How long ", "What happened "):
        answer = graph.ask(opening + words)
        assert answer.value is None or answer.status == "answered"
        assert json.loads(json.dumps(answer.to_dict()))["status"] == answer.status
