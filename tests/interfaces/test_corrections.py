import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from timegraph import InputError, TimeGraph

STORY = "The mill closed on 3 May 1998. The owner resigned two days after the closure."


@pytest.fixture
def graph():
    graph = TimeGraph()
    graph.add(STORY, id="mill")
    return graph


def event(graph, word):
    return next(event for event in graph.events(word) if event.text == word)


def resigned(graph):
    return graph.ask("When did the owner resign?").value


def test_a_date_flows_on_survives_reanalysis_and_can_be_undone(graph):
    stated = graph.state_date(event(graph, "closed"), "1998-06-10")
    graph.reanalyse()
    assert resigned(graph) == "1998-06-12"
    assert graph.corrections() == [stated] and str(stated) == '"closed" happened in 1998-06-10'
    graph.undo(stated)
    assert resigned(graph) == "1998-05-05" and not graph.corrections()
    with pytest.raises(InputError):
        graph.undo(stated)


def test_a_relation_outranks_the_text(graph):
    graph.state_relation(event(graph, "resigned"), "before", event(graph, "closed"))
    assert graph.relation(event(graph, "resigned"), event(graph, "closed")).before
    graph.add("The bank opened in 1990.")
    with pytest.raises(InputError, match="state a date"):
        graph.state_relation(event(graph, "opened"), "before", event(graph, "closed"))


def test_a_rejected_link_dates_nothing(graph):
    closed = event(graph, "closed")
    graph.reject_link("mill", graph.when(closed).steps[0].link)
    assert graph.when(closed).value is None


OTHERS = ["The bank closed in 1970.", "Rain fell.", "Trade was slow.\n\n"]


@settings(max_examples=15)
@given(st.lists(st.sampled_from(OTHERS), max_size=3), st.sampled_from([" ", "\n", "\r\n", "\xa0"]))
def test_a_correction_moves_with_its_sentence(before, space):
    graph = TimeGraph()
    graph.add(STORY, id="mill")
    graph.state_date(event(graph, "closed"), "1998-06-10")
    text = " ".join([*before, STORY.replace(" ", space)])
    graph.add(text, id="mill")
    closings = [each for each in graph.events() if each.text == "closed"]
    dated = [each.start for each in closings if graph.when(each).value == "1998-06-10"]
    assert dated == [text.rindex("closed")]


def test_a_correction_is_not_applied_to_other_words_in_the_same_place(graph):
    closed = event(graph, "closed")
    graph.state_date(closed, "1998-06-10")
    with pytest.warns(UserWarning, match="no longer applies"):
        graph.add(STORY.replace("mill", "bank"), id="mill")
    assert graph.ask("When did the bank close?").value == "1998-05-03"
    assert [stated.detached for stated in graph.corrections()] == [True]
    with pytest.raises(InputError, match="look the event up again"):
        graph.state_date(closed, "1999")


@pytest.mark.parametrize(
    ("date", "value"), [("476", "0476"), (1803, "1803"), ("44 BC", "BC0044"), ("185X", "185")]
)
def test_a_year_needs_no_leading_zeros(graph, date, value):
    closed = event(graph, "closed")
    graph.state_date(closed, date)
    assert graph.when(closed).value == value
    assert closed in [item.event for item in graph.timeline().cut(start=date, end=date)]
    assert closed.iri in [str(row.event) for row in graph.sparql("during", period=date)]


def test_a_date_says_that_a_denied_event_happened_and_leaves_a_plan_a_plan(graph):
    graph.add("The board did not meet. The bank will open in 2030.", date="2000-01-01")
    graph.state_date(event(graph, "meet"), "1996")
    graph.state_date(event(graph, "open"), "2031")
    assert graph.when(event(graph, "meet")).summary == "1996"
    assert graph.when(event(graph, "open")).summary == "2031 (planned)"


def test_exported_corrections_can_be_added_to_and_rejected():
    first, second = TimeGraph(), TimeGraph()
    first.add("The mill closed. The bank opened.", id="town")
    first.state_date(event(first, "opened"), "1990")
    first.export("town.tml")
    second.ingest("town.tml")
    second.state_date(event(second, "closed"), "1980")
    opened = second.when(event(second, "opened"))
    assert (second.when(event(second, "closed")).value, opened.value) == ("1980", "1990")
    second.reject_link("town", opened.steps[0].link)
    assert second.when(event(second, "opened")).value is None


def test_a_conflict_quotes_each_sentence_once(graph):
    graph.state_date(event(graph, "resigned"), "1990")
    assert graph.conflicts()[0].to_dict()["sentences"] == [STORY]
