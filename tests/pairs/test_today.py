import pytest

from timegraph.analyser.pipeline import analyse
from timegraph.mapper import map_document
from timegraph.reasoner import reason

NEWS = (
    "A ferry sank off the coast on Monday, officials said. The owner told reporters that the crew "
    "is safe. The company wants to raise the wreck. Police believe that the hull was weak."
)
HISTORY = " ".join(
    f"In {year} the duke invaded the valley. He wanted to seize the mines. Scholars believe this."
    for year in range(1701, 1708)
)


def of_the_day(document, word):
    return {
        (link.sense or link.relation, link.origin)
        for link in document.links
        if link.target == "t0" and link.confidence >= 0.5
        if document.by_id[link.source].text == word
    }


@pytest.mark.parametrize(("word", "sense"), [("raise", "STARTS_AFTER"), ("wants", "HOLDS_AT")])
def test_news_events_take_a_side_of_the_day(word, sense):
    assert (sense, "tense") in of_the_day(analyse(NEWS, "2011-05-04"), word)


def test_a_side_of_the_day_is_no_date():
    document = analyse(NEWS, "2011-05-04")
    raised = next(event for event in document.events if event.text == "raise")
    placement = reason(map_document(document)).placements[raised.id]
    assert placement.start.earliest is not None
    assert not placement.bounded and placement.when is None


def test_an_event_with_its_own_date_is_left_alone():
    assert not of_the_day(analyse(NEWS, "2011-05-04"), "sank")


@pytest.mark.parametrize("text", [HISTORY, "The duke wanted to seize the mines. He said so."])
def test_histories_and_short_texts_are_left_alone(text):
    document = analyse(text, "2011-05-04")
    assert any(event.text == "seize" for event in document.events)
    assert not of_the_day(document, "seize")
    assert ("IS_INCLUDED", "classifier") not in of_the_day(document, "said")
