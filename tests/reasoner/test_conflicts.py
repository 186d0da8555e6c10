"""What is set aside, and what did not happen."""

import subprocess
import sys

import pytest

from analysis.corpora.texts import timeml
from timegraph.errors import InputError
from timegraph.mapper import map_document
from timegraph.reasoner import Conflict, Reasoning, reason


def test_the_least_confident_link_of_a_cycle_is_set_aside(solve):
    reasoning = solve(("a BEFORE b", {"confidence": 0.6}), "b BEFORE c", "c BEFORE a")
    assert [(it.link, set(it.cycle)) for it in reasoning.conflicts] == [("l1", {"l1", "l2", "l3"})]
    assert reasoning.before("b", "a")


def test_the_shortest_cycle_is_shown(solve):
    reasoning = solve("a BEFORE b", "b BEFORE c", "c BEFORE d", "a BEFORE d", "d BEFORE a")
    assert reasoning.conflicts == [Conflict("l5", ("l5", "l4"))]


def test_the_shortest_cycle_through_the_calendar_is_shown(solve):
    chain = ("a BEFORE b", "b BEFORE c", "c IS_INCLUDED 1980", "a BEFORE 1990", "z AFTER 1995")
    assert solve(*chain, "z BEFORE a").conflicts == [Conflict("l6", ("l6", "l4", "l5"))]


def test_a_correction_comes_first_but_not_before_the_calendar(solve):
    correction = {"origin": "correction", "confidence": 0.1}
    reasoning = solve(
        "a IS_INCLUDED 1990", ("a IS_INCLUDED 1991", correction), ("1991 BEFORE 1990", correction)
    )
    assert reasoning.conflicts == [Conflict("l3", ("l3",)), Conflict("l1", ("l1", "l2"))]
    assert str(reasoning.placements["a"].when.time) == "1991"


def test_a_link_is_set_aside_whole(solve):
    reasoning = solve("a ENDS_IN 1995", "a IS_INCLUDED 1990")
    assert reasoning.placements["a"].start.earliest is None


@pytest.mark.parametrize("dates", [[], ["a STARTS_IN 1990"], ["a IS_INCLUDED 199"]])
def test_lengths_conflict_with_or_without_dates(solve, dates):
    reasoning = solve("a DURING P3D", "b DURING P2Y", "b IS_INCLUDED a", *dates)
    assert [set(it.cycle) for it in reasoning.conflicts] == [{"l1", "l2", "l3"}]


@pytest.mark.parametrize("offsets", [("P3D", "P4D"), ("P3Y", "P5Y"), ("PT3H", "PT5H")])
def test_offsets_that_barely_disagree_conflict(solve, offsets):
    reasoning = solve(*(("b AFTER a", {"offset": it}) for it in offsets), "a AFTER 1990")
    assert reasoning.conflicts == [Conflict("l2", ("l2", "l1"))]


def test_a_duration_that_contradicts_its_own_end_points_is_listed(solve):
    anchored = {"begin_point": "1990", "end_point": "1999"}
    reasoning = solve("a DURING P2Y", "1990 BEFORE 1999", P2Y=anchored)
    assert reasoning.conflicts == [Conflict("P2Y", ("P2Y",))]


@pytest.mark.parametrize(
    ("attributes", "slink", "expected"),
    [
        ({"tense": "PAST"}, "FACTIVE", "happened"),
        ({"polarity": "NEG"}, "FACTIVE", "denied"),
        ({"tense": "FUTURE"}, "EVIDENTIAL", "planned"),
        ({"modality": "might"}, "EVIDENTIAL", "hedged"),
        ({"modality": "would", "aspect": "PERFECTIVE"}, "EVIDENTIAL", "counterfactual"),
        ({"tense": "INFINITIVE"}, "MODAL", "planned"),
        ({"tense": "PAST"}, "MODAL", "hedged"),
        ({}, "COUNTER_FACTIVE", "counterfactual"),
        ({}, "NEG_EVIDENTIAL", "denied"),
        ({"polarity": "NEG", "factuality": "happened"}, "MODAL", "happened"),
    ],
)
def test_factuality(solve, attributes, slink, expected):
    placement = solve(f"said {slink} x", x=attributes).placements["x"]
    assert placement.factuality == expected
    assert placement.reporter == ("said" if "EVIDENTIAL" in slink else None)


@pytest.mark.parametrize("status", ["planned", "denied", "counterfactual", "hedged"])
def test_only_what_may_have_happened_passes_order_on(solve, status):
    reasoning = solve(
        "a IS_INCLUDED 1990",
        ("x AFTER a", {"offset": "P2Y"}),
        ("b AFTER x", {"offset": "P1Y"}),
        x={"factuality": status},
    )
    passes = status == "hedged"
    assert str(reasoning.placements["x"].when.time) == "1992"
    assert reasoning.before("a", "x")
    assert reasoning.before("x", "b")
    assert reasoning.before("a", "b") == ("b" in reasoning.related("a", "before")) == passes
    assert (len(reasoning.relation("a", "b").relations) == 1) == passes
    assert reasoning.placements["b"].bounded == bool(reasoning.placements["b"].when) == passes


def test_a_plan_does_not_crowd_out_what_happened(solve):
    unsure = {"confidence": 0.6}
    reasoning = solve("a BEFORE x", "x BEFORE b", ("b BEFORE a", unsure), x={"tense": "FUTURE"})
    assert [conflict.link for conflict in reasoning.conflicts] == ["l2"]


def test_a_plan_is_not_its_outcome(solve):
    reasoning = solve(
        "plan IS_INCLUDED 1993-05",
        "opening IS_INCLUDED 1994-05-06",
        "plan IDENTITY opening",
        plan={"factuality": "planned"},
    )
    assert reasoning.conflicts == []
    assert str(reasoning.placements["plan"].when.time) == "1993-05"


def test_bad_questions_raise_our_errors(solve):
    reasoning = solve("a BEFORE b")
    with pytest.raises(InputError, match="'z'"):
        reasoning.before("a", "z")
    with pytest.raises(InputError, match="'why'"):
        reasoning.proof("a", "why")
    with pytest.raises(ValueError, match="layout"):
        Reasoning.from_bytes(b"[]")


def test_stored_size_is_linear(solve):
    def size(count):
        chain = [f"e{n} BEFORE e{n + 1}" for n in range(count)]
        return len(solve("e0 IS_INCLUDED 1990", *chain).to_bytes()) / count

    assert size(3000) < 1.5 * size(300)


def test_a_loaded_reasoning_needs_no_networkx(solve):
    script = (
        "import sys; from timegraph.reasoner import Reasoning\n"
        "it = Reasoning.from_bytes(sys.stdin.buffer.read())\n"
        "print(it.why('a', 'before', 'b'), it.placements['a'].when.time, 'networkx' in sys.modules)"
    )
    data = solve("a BEFORE b", "a IS_INCLUDED 1990").to_bytes()
    done = subprocess.run([sys.executable, "-c", script], input=data, capture_output=True)
    assert done.stdout.decode().strip() == "['l1'] 1990 False"


@pytest.mark.parametrize("corpus", ["tempeval3/timebank", "tempeval3/aquaint", "timebank-1.1"])
def test_gold_documents_load_and_report_their_contradictions(corpora, corpus):
    conflicts = 0
    for document in timeml(corpus):
        reasoning = reason(map_document(document))
        conflicts += len(reasoning.conflicts)
        assert reasoning.placements.keys() == document.by_id.keys()
        for placement in reasoning.placements.values():
            first, last = placement.start.earliest, placement.end.latest
            assert first is None or last is None or first < last
    assert conflicts
