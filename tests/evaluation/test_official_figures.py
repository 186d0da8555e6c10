"""The official scorer's output on damaged copies of the platinum corpus."""

from dataclasses import replace

import pytest

from analysis.corpora.texts import timeml
from analysis.evaluation.awareness import Awareness, score_awareness
from analysis.evaluation.timeml import measures


@pytest.fixture(scope="module")
def platinum(corpora):
    return timeml("tempeval3/platinum")


def score(documents, links):
    return score_awareness((gold, replace(gold, links=links(gold))) for gold in documents)


def test_odd_links_dropped(platinum):
    result = score(platinum, lambda gold: [x for x in gold.links if int(x.id[1:]) % 2 == 0])
    assert result == Awareness(473, 473, 475, 904)
    assert result.f1 == pytest.approx(68.8905, abs=1e-4)


def test_links_to_times_dropped(platinum):
    def between_events(gold):
        events = {event.id for event in gold.events}
        return [link for link in gold.links if {link.source, link.target} <= events]

    assert score(platinum, between_events) == Awareness(572, 572, 562, 904)


def test_a_system_that_contradicts_itself_is_near_the_official_figure(platinum):
    result = score(platinum, lambda gold: [replace(x, relation="BEFORE") for x in gold.links])
    assert result.f1 == pytest.approx(35.6, abs=0.6)


def test_the_reduction_depends_on_order(platinum):
    assert score(platinum, lambda gold: gold.links[::-1]).system == 872


def test_odd_values_masked(platinum):
    def masked(gold):
        timexes = [replace(x, value="XXXX") if int(x.id[1:]) % 2 else x for x in gold.timexes]
        return replace(gold, timexes=timexes)

    scores = measures([(gold, masked(gold)) for gold in platinum])
    names = ("strict", "relaxed", "value", "type")
    assert [scores[f"TIMEX3 {name}"].f1 for name in names] == [100, 100, 50, 100]
