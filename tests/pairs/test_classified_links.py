from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from timegraph.analyser.pairs import add_classified_links, sparse_links
from timegraph.analyser.pairs.candidates import event_pairs
from timegraph.analyser.pairs.table import table_of
from timegraph.analyser.pipeline import analyse, draft_of
from timegraph.mapper.mapping import MIN_CONFIDENCE
from timegraph.vocabulary.document import Link
from timegraph.vocabulary.timeml import parse_timeml

TEXT = (
    "The ferry sank on Monday. The owner said that the crew had repaired the hull. "
    "Officials said the company will raise the wreck after the storm ends."
)


def classified(text=TEXT, date="2011-05-04", links=None):
    document = analyse(text, date)
    if links is None:
        links = [link for link in document.links if link.origin != "classifier"]
    return add_classified_links(draft_of(text, date)[0].parse, replace(document, links=links))


def told(document):
    things = document.by_id
    return {(things[x.source].text, x.relation, things[x.target].text): x for x in document.links}


@pytest.mark.parametrize(
    "link",
    [
        ("sank", "IS_INCLUDED", "Monday"),
        ("said", "AFTER", "repaired"),
        ("sank", "BEFORE", "2011-05-04"),
    ],
)
def test_classifiers_alone_find_plain_links(link):
    assert told(classified(links=[]))[link].origin == "classifier"


def test_a_pair_that_a_rule_linked_gets_no_other_link():
    found = told(classified(links=[]))["sank", "IS_INCLUDED", "Monday"]
    ruled = Link("l2", "TLINK", "BEFORE", found.target, found.source, origin="rule")
    links = classified(links=[ruled]).links
    assert [x.id for x in links if {x.source, x.target} == {found.source, found.target}] == ["l2"]
    assert len({link.id for link in links}) == len(links)


def test_start_order_is_stated_as_a_sense():
    document = classified(links=[])
    assert told(document)["repaired", "BEFORE", "raise"].sense == "STARTS_BEFORE"
    senses = {(link.relation, link.sense) for link in document.links if link.sense}
    assert senses and senses <= {("BEFORE", "STARTS_BEFORE"), ("AFTER", "STARTS_AFTER")}


def test_a_guess_about_a_time_in_the_text_never_dates_an_event():
    guesses = [link for link in classified(links=[]).links if link.target.startswith("t")]
    assert guesses and all(link.confidence < MIN_CONFIDENCE for link in guesses)


def test_the_signal_between_two_ends_is_named():
    document = classified()
    signals = {signal.id: signal.text for signal in document.signals}
    assert signals[told(document)["sank", "IS_INCLUDED", "Monday"].signal] == "on"
    assert all(link.signal is None for link in document.links if link.target == "t0")


def test_pairs_grow_in_step_with_the_text():
    short, long = (len(event_pairs(table_of(analyse(f"{TEXT} " * n))).x) for n in (10, 40))
    assert long < 4.3 * short


WORDS = "the ferry sank said will on Monday after 1998 for two days and , . \n\n strike".split(" ")


@given(st.lists(st.sampled_from(WORDS), max_size=25), st.sampled_from([None, "2011-05-04"]))
def test_any_text_gives_links_that_read_back_and_a_sparse_subset(words, date):
    document = classified(" ".join(words), date)
    assert parse_timeml(document.to_timeml().encode()).links == document.links
    sparse = sparse_links(document).links
    pairs = [frozenset((x.source, x.target)) for x in sparse if x.kind == "TLINK"]
    assert set(sparse) <= set(document.links) and len(set(pairs)) == len(pairs)
