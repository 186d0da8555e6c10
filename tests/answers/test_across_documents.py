from itertools import permutations

from timegraph import TimeGraph

QUESTION = "When did the Varn dam collapse?"
DATED = "The Varn dam collapsed on 4 May 1998."
AGREEING = "Engineers recalled that the Varn dam collapsed on May 4, 1998, after heavy rain."
DISAGREEING = "The ministry said that the Varn dam collapsed on 6 May 1998."
NAMING = "The Varn dam collapsed because of poor concrete."


def graph_of(**texts):
    graph = TimeGraph()
    for id, text in texts.items():
        graph.add(text, id=id)
    return graph


def test_one_article_dates_what_another_names():
    graph = graph_of(a=NAMING, b=DATED)
    assert graph.ask(QUESTION).value == "1998-05-04"
    assert graph.ask(QUESTION, doc="a").status == "undated"
    graph.remove("b")
    assert graph.ask(QUESTION).status == "undated"


def test_agreement_counts_and_a_reprint_does_not():
    alone = graph_of(a=DATED).ask(QUESTION)
    reprinted = graph_of(a=DATED, b=DATED).ask(QUESTION)
    confirmed = graph_of(a=DATED, b=AGREEING).ask(QUESTION)
    assert reprinted.confidence == alone.confidence and len(reprinted.events) == 1
    assert {event.doc for event in confirmed.events} == {"a", "b"}
    assert confirmed.confidence >= alone.confidence


def test_sources_that_disagree_stand_side_by_side():
    answer = graph_of(a=DATED, b=DISAGREEING).ask(QUESTION)
    (other,) = answer.alternatives
    assert {answer.value, other.value} == {"1998-05-04", "1998-05-06"}
    assert other.kind == "disagrees"
    assert "The ministry" in (answer.claimed_by, other.claimed_by)


def test_twice_is_not_a_disagreement():
    graph = TimeGraph()
    graph.add("The river Ash flooded Denby on 2 March 1990.", "1990-03-03", "a")
    graph.add("The river Ash flooded Denby on 9 June 1994.", "1994-06-10", "b")
    answer = graph.ask("When did the river Ash flood Denby?")
    assert [other.kind for other in answer.alternatives] == ["another occurrence"]


def test_an_outcome_in_one_article_beats_a_plan_in_another():
    graph = TimeGraph()
    graph.add("The Holm bridge will open on 1 May 2001.", "2001-01-10", "plan")
    assert graph.ask("When does the Holm bridge open?").factuality == "planned"
    graph.add("The Holm bridge opened on 9 July 2001.", "2001-07-10", "outcome")
    answer = graph.ask("When did the Holm bridge open?")
    assert (answer.value, answer.factuality) == ("2001-07-09", "happened")


def test_the_order_of_ingestion_changes_nothing():
    texts = {"a": DATED, "b": DISAGREEING, "c": NAMING}
    answers = [graph_of(**dict(order)).ask(QUESTION) for order in permutations(texts.items())]
    assert all(answer.to_dict() == answers[0].to_dict() for answer in answers)


def test_a_correction_outranks_the_text_and_flows_on():
    graph = graph_of(a=f"{DATED} Two days later the minister resigned.", b=AGREEING)
    (collapse,) = [event for event in graph.events(doc="a") if event.text == "collapsed"]
    graph.state_date(collapse, "1998-05-10")
    assert graph.ask(QUESTION).value == "1998-05-10"
    assert graph.ask("When did the minister resign?").value == "1998-05-12"


def test_an_empty_store_finds_nothing():
    assert TimeGraph().ask(QUESTION).status == "not-found"
