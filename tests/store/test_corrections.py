import datetime
from dataclasses import replace

import pytest

from tests.store.samples import DOCUMENTS, annotated, filled
from timegraph import InputError
from timegraph.store import Store, prepare
from timegraph.store.corrections import reject_link, state_date, state_relation

FABLE, HARBOUR = DOCUMENTS["fable"], DOCUMENTS["harbour"]


def row(store, doc, word):
    (found,) = store.events(doc, word)
    return found


@pytest.mark.parametrize(
    ("aspect", "field"), [("when", "when"), ("begin", "begins"), ("end", "ends")]
)
def test_a_stated_date_becomes_the_value(aspect, field):
    store = filled()
    store.correct("fable", state_date(FABLE, "hunt", datetime.date(1990, 4, 2), aspect))
    assert getattr(row(store, "fable", "hunt"), field) == "1990-04-02"
    assert store.load("fable").analysis == replace(FABLE, id="fable")


def test_it_outranks_the_text_flows_on_and_can_be_withdrawn():
    store = filled()
    correction = state_date(HARBOUR, "strike", "1998-04", "begin")
    store.correct("harbour", correction)
    assert row(store, "harbour", "blockade").begins == "1998-04"
    assert [conflict.link for conflict in store.load("harbour").reasoning.conflicts] == ["l1"]
    store.withdraw("harbour", correction)
    assert row(store, "harbour", "blockade").begins == "1998-05-03"


def test_a_later_date_replaces_an_earlier_one():
    store = filled()
    for date in ("1990", "BC0044"):
        store.correct("fable", state_date(FABLE, "hunt", date))
    assert [it.value for it in store.load("fable").corrections] == ["BC0044"]


def test_relations_can_be_stated_and_rejected():
    store = filled()
    store.correct("fable", reject_link(FABLE, "l2"))
    assert not store.load("fable").reasoning.before("wake", "sleep")
    store.correct("fable", state_relation(FABLE, "sleep", "before", "wake"))
    assert store.load("fable").reasoning.before("sleep", "hunt")


def test_they_survive_an_analysis_with_other_ids_and_a_missed_event():
    store = filled()
    store.correct("fable", state_date(FABLE, "hunt", "1990"))
    store.correct("fable", reject_link(FABLE, "l1"))
    again = annotated("A fox [woke|a], [hunted|b] and slept.", "b AFTER a")
    store.put([prepare("fable", again)])
    assert row(store, "fable", "hunted").when == "1990"
    assert not store.load("fable").reasoning.before("a", "b")
    store.put([prepare("fable", annotated("A fox [woke|a], hunted and slept."))])
    assert row(store, "fable", "hunted").when == "1990"


def test_one_whose_words_have_gone_is_kept_and_has_no_effect():
    store = filled()
    store.correct("fable", state_date(FABLE, "hunt", "1990"))
    store.put([prepare("fable", annotated("A fox [woke|a], [danced|b] and slept."))])
    assert row(store, "fable", "danced").when is None
    assert len(store.load("fable").corrections) == 1


@pytest.mark.parametrize(
    ("make", "arguments", "cause"),
    [
        (state_date, ("hunt", "1990-02-30"), "bad date"),
        (state_date, ("none", "1990"), "no event"),
        (state_date, ("hunt", "1990", "middle"), "give when"),
        (state_relation, ("hunt", "near", "wake"), "unknown relation"),
        (state_relation, ("hunt", "before", "hunt"), "two different"),
        (reject_link, ("l9",), "no link"),
    ],
)
def test_bad_corrections_are_refused(make, arguments, cause):
    with pytest.raises(InputError, match=cause):
        make(FABLE, *arguments)


def test_corrections_and_reasoning_are_read_without_the_document():
    with Store() as store:
        store.put([prepare("fable", FABLE)])
        assert store.corrections("fable") == ()
        correction = state_date(FABLE, FABLE.events[0].id, "1802", "when")
        store.correct("fable", correction)
        assert store.corrections("fable") == (correction,)
        assert store.reasoning("fable").tables == store.load("fable").reasoning.tables


def test_events_between_dates_in_one_document():
    dated = [state_date(FABLE, FABLE.events[0].id, "1802", "when")]
    with Store() as store:
        store.put([prepare("one", FABLE, dated), prepare("two", FABLE, dated)])
        both = store.events_between(0, None)
        assert {row.doc for row in both} == {"one", "two"}
        assert store.events_between(0, None, "two") == [row for row in both if row.doc == "two"]
