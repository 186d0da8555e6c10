"""Dates, lengths and bounds, rule by rule."""

import pytest

from timegraph.answers.proofs import bound_text


def values(reasoning, id):
    """The beginning, end, date and length, with `-` for none."""
    placement = reasoning.placements[id]
    dates = [dated and dated.time for dated in (placement.begins, placement.ends, placement.when)]
    length = placement.length and placement.length.duration
    return " ".join(str(value or "-") for value in (*dates, length))


def limits(reasoning, id):
    placement = reasoning.placements[id]
    return bound_text(placement.start.earliest, "earliest"), bound_text(
        placement.end.latest, "latest"
    )


def later(words, offset):
    return words, {"offset": offset}


def thrice(value):
    return f"{value} {value} {value} -"


@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        *(
            ([f"x IS_INCLUDED {value}"], thrice(value))
            for value in "1998-08-09 1998-08 2008-Q3 1998-WI 1998-W10 199 19 BC0490 BC047".split()
        ),
        (["x IS_INCLUDED 1998-03-06T14:30"], thrice("1998-03-06T14:30")),
        (
            ["x IS_INCLUDED 1998-03-06T24:00", "x IS_INCLUDED 1998-03-06"],
            thrice("1998-03-06T24:00"),
        ),
        ([later("x AFTER 1998-03-06T24:00", "P1D")], thrice("1998-03-07")),
        (["x IS_INCLUDED 1998-03-06TMO"], thrice("1998-03-06TMO")),
        (["x IS_INCLUDED 1998", "x IS_INCLUDED 1998-05"], thrice("1998-05")),
        (["x IS_INCLUDED 1998-XX-XX"], thrice("1998")),
        (["x IS_INCLUDED 1998-03-XX"], thrice("1998-03")),
        (["x AFTER 1989", "x BEFORE 1991"], thrice("1990")),
        (["x AFTER 1989", "x BEFORE 1992"], "- - - -"),
        (["x INCLUDES 1990", "x IS_INCLUDED 1990"], thrice("1990")),
        *(
            ([f"x {name} 1914"], thrice("1914"))
            for name in "DURING SIMULTANEOUS IDENTITY BEGINS ENDS".split()
        ),
        (["1914 INCLUDES x"], thrice("1914")),
        *(([f"x {name} 1914"], "1914 - - -") for name in ("BEGUN_BY", "STARTS_IN", "STARTS_WITH")),
        (["1914 BEGINS x"], "1914 - - -"),
        *(([f"x {name} 1918"], "- 1918 - -") for name in ("ENDED_BY", "ENDS_IN", "ENDS_WITH")),
        (["x IAFTER 1990"], "- - - -"),
        (["x HOLDS_AT 1990"], "- - 1990 -"),
        (["y IS_INCLUDED 1998-08-09", "x STARTS_WITH y"], "1998-08-09 - - -"),
        (["y IS_INCLUDED 1998-12-31", "x ENDS_WITH y"], "- 1998-12-31 - -"),
        (["y ENDS_IN 1990", "x IAFTER y"], "1990 - - -"),
        (["y IS_INCLUDED 1915", "y INITIATES x"], "1915 - - -"),
        (["y IS_INCLUDED 1915", "y INITIATES x", "y BEFORE x"], "1915 - - -"),
        (["y IS_INCLUDED 1915", "y TERMINATES x"], "- 1915 - -"),
        (["y IS_INCLUDED 1915", "y CULMINATES x"], "- 1915 - -"),
        (["y IS_INCLUDED 1915", "y REINITIATES x"], "- - - -"),
        (["y IS_INCLUDED 1915", "y CONTINUES x"], "- - - -"),
        (["y STARTS_IN 1863-07-01", "y ENDS_IN 1863-07-03", "x IS_INCLUDED y"], thrice("1863-07")),
        ([("x IS_INCLUDED 1812-04-06", {"widen": "YEAR"})], thrice("1812")),
        ([("x IS_INCLUDED 1812-04-06", {"widen": "MONTH"})], thrice("1812-04")),
        ([("x IS_INCLUDED 1998-W14", {"widen": "MONTH"})], thrice("1998")),
        ([("x IS_INCLUDED 1998-WI", {"widen": "YEAR"})], "- - - -"),
        ([("x IS_INCLUDED 199", {"widen": "YEAR"})], thrice("199")),
        # Lengths
        (["x DURING P3D"], "- - - P3D"),
        (["P2W DURING_INV x"], "- - - P2W"),
        (["y DURING P3D", "x IDENTITY y"], "- - - P3D"),
        (["x STARTS_IN 1915", "x DURING P19Y"], "1915 1934 - P19Y"),
        (["x ENDS_IN 1988", "x DURING P8Y"], "1980 1988 - P8Y"),
        (["x STARTS_IN BC0264", "x DURING P23Y"], "BC0264 BC0241 - P23Y"),
        (["x STARTS_IN BC0002", "x DURING P3Y"], "BC0002 0002 - P3Y"),
        (["x STARTS_IN 1923", "x ENDS_IN 1932"], "1923 1932 - P9Y"),
        (["x STARTS_IN 1923-11-30", "x ENDS_IN 1924-02"], "1923-11-30 1924-02 - P3M"),
        (["x STARTS_IN 2004-02-03", "x ENDS_IN 2004-04-21"], "2004-02-03 2004-04-21 2004 P78D"),
        (["x STARTS_IN 1923", "x ENDS_IN 1932", "x DURING P100M"], "1923 1932 - P100M"),
        (["x STARTS_IN 1923", "x ENDS_IN 1932", "x DURING P10Y"], "1923 1932 - P10Y"),
        (["x STARTS_IN 1915", "x DURING PXY"], "1915 - - -"),
        (["y STARTS_IN 1915", "y DURING P19Y", "x ENDS_WITH y"], "- 1934 - -"),
        # Offsets
        (["y IS_INCLUDED 2000-02-28", later("x AFTER y", "P3D")], thrice("2000-03-02")),
        (["y IS_INCLUDED 1900-02-28", later("x AFTER y", "P3D")], thrice("1900-03-03")),
        (["y IS_INCLUDED 2009-05-15", later("x BEFORE y", "P2D")], thrice("2009-05-13")),
        (["y IS_INCLUDED 2009-05-15", later("y AFTER x", "P2D")], thrice("2009-05-13")),
        (["y IS_INCLUDED 2009-05-15", later("x AFTER y", "P0D")], thrice("2009-05-15")),
        (["y IS_INCLUDED 1998-05-03", later("x AFTER y", "P3Y")], thrice("2001")),
        (["y IS_INCLUDED 1998-01-31", later("x AFTER y", "P1M")], thrice("1998-02")),
        (["y IS_INCLUDED 1998", later("x AFTER y", "P3D")], thrice("1998")),
        (["y IS_INCLUDED 1998", later("x AFTER y", "P6M")], "- - - -"),
        (["y IS_INCLUDED 1998", later("x AFTER y", "P24M")], thrice("2000")),
        (["y HOLDS_AT 1998", later("x AFTER y", "P3Y")], "- - - -"),
        ([later("x AFTER 1998-05-03", "P3D")], thrice("1998-05-06")),
        (["y STARTS_IN 1914", "y ENDS_IN 1918", later("x AFTER y", "P2Y")], thrice("1920")),
        (["y STARTS_IN 1914", "y ENDS_IN 1918", later("x STARTS_AFTER y", "P2Y")], thrice("1916")),
        (["y STARTS_IN 1914", later("x STARTS_BEFORE y", "P2Y")], thrice("1912")),
        (
            [later("x AFTER y", "P2Y"), later("y AFTER z", "P3Y"), "z IS_INCLUDED 1990"],
            thrice("1995"),
        ),
        (["z IS_INCLUDED 1990", later("y AFTER z", "P3Y"), "y INITIATES x"], "1993 - - -"),
        (["z IS_INCLUDED 1990", later("x AFTER z", "P3Y"), "x DURING P5Y"], "1993 1998 - P5Y"),
        (["z IS_INCLUDED 1990", later("x AFTER z", "P3Y"), "x IS_INCLUDED 1994"], thrice("1994")),
    ],
)
def test_values(solve, statements, expected):
    reasoning = solve(*statements)
    assert values(reasoning, "x") == expected
    assert reasoning.conflicts == []


def test_an_offset_dates_only_the_near_end_of_a_state(solve):
    reasoning = solve("y IS_INCLUDED 1990", later("x AFTER y", "P3Y"), x={"event_class": "STATE"})
    assert values(reasoning, "x") == "1993 - - -"


def test_bounds_stay_sound_where_values_are_nominal(solve):
    reasoning = solve("y IS_INCLUDED 1998-05-03", later("x AFTER y", "P3Y"))
    assert limits(reasoning, "x") == ("2000-05-03", "2002-05-03")


def test_days_are_counted_exactly(solve):
    reasoning = solve("y IS_INCLUDED 2000-02-28", later("x AFTER y", "P3D"))
    assert limits(reasoning, "x") == ("2000-03-02", "2000-03-02")


def test_a_shared_date_or_length_ties_nothing_together(solve):
    for link in ("BEGUN_BY 1914", "DURING 1914", "SIMULTANEOUS XXXX-WXX-1", "DURING P3D"):
        assert len(solve(f"x {link}", f"y {link}").relation("x", "y").relations) == 13


def test_holding_at_a_date_bounds_both_ends(solve):
    placement = solve("x HOLDS_AT 1990").placements["x"]
    assert bound_text(placement.start.latest, "latest") == "1990-12-31"
    assert bound_text(placement.end.earliest, "earliest") == "1990-01-01"
    assert (placement.start.earliest, placement.end.latest) == (None, None)


@pytest.mark.parametrize(
    ("mod", "value", "bounds"),
    [
        ("START", thrice("1990"), ("1990-01-01", "1990-12-31")),
        ("APPROX", thrice("1990"), ("1989-01-01", "1991-12-31")),
        ("BEFORE", "- - - -", (None, "1989-12-31")),
        ("ON_OR_BEFORE", "- - - -", (None, "1990-12-31")),
        ("AFTER", "- - - -", ("1991-01-01", None)),
        ("ON_OR_AFTER", "- - - -", ("1990-01-01", None)),
    ],
)
def test_modified_dates(solve, mod, value, bounds):
    reasoning = solve("x IS_INCLUDED t", t={"value": "1990", "mod": mod})
    assert (values(reasoning, "x"), limits(reasoning, "x")) == (value, bounds)


def test_more_and_less_than_give_only_a_bound(solve):
    statements = ("x STARTS_IN 1915", "x DURING P19Y")
    more, less = (solve(*statements, P19Y={"mod": mod}) for mod in ("MORE_THAN", "LESS_THAN"))
    assert values(more, "x") == values(less, "x") == "1915 - - -"
    assert bound_text(more.placements["x"].end.earliest, "earliest") == "1934-01-01"
    assert (limits(more, "x")[1], limits(less, "x")[1]) == (None, "1934-12-31")


def test_an_anchored_duration_places_what_lasts_for_it(solve):
    reasoning = solve(
        "x DURING P5Y", "y IS_INCLUDED P5Y", date="1998-03-06", P5Y={"end_point": "t0"}
    )
    assert values(reasoning, "x") == "1993 1998-03-06 - P5Y"
    assert limits(reasoning, "y") == ("1992-03-06", "1998-03-06")


@pytest.mark.parametrize(
    "timex",
    [
        *(
            {"value": it}
            for it in ("", "null", "XXXX-08-11", "1998-02-31", "T11", "P", "PRESENT_REF")
        ),
        *({"value": it} for it in ("1998-W60", "1998-13", "P999999999999L", "1998-03-06T25:00")),
        {"value": "1998-03-03", "invalid": True},
        {"value": "1998-10", "type": "SET"},
        {"value": "P1W", "type": "SET"},
    ],
)
@pytest.mark.parametrize("name", ["IS_INCLUDED", "DURING", "BEFORE"])
def test_what_names_no_date_gives_none(solve, timex, name):
    reasoning = solve(f"x {name} t", date="1998-03-06", t=timex)
    assert values(reasoning, "x") == "- - - -"
    assert not reasoning.placements["x"].bounded


def test_tense_bounds_but_does_not_date(solve):
    past = ("y BEFORE t0", {"origin": "tense"})
    reasoning = solve(past, "x BEFORE y", "z IS_INCLUDED PAST_REF", date="1998-03-06")
    for id in "xyz":
        assert limits(reasoning, id) == (None, "1998-03-06")
        assert not reasoning.placements[id].bounded
    assert solve(past, "y AFTER 1990", date="1998-03-06").placements["y"].bounded
    assert solve(past, "y IS_INCLUDED 1998-03-06", date="1998-03-06").conflicts == []


def test_confidence_is_that_of_the_most_confident_of_equal_chains(solve):
    reasoning = solve(
        ("x IS_INCLUDED 1990", {"confidence": 0.6}),
        ("y IS_INCLUDED 1990", {"confidence": 0.9}),
        ("x IS_INCLUDED y", {"confidence": 0.8}),
    )
    assert reasoning.placements["x"].when.confidence == pytest.approx(0.72)
    assert reasoning.proof("x", "when") == ["l2", "l3"]


def test_a_proof_runs_from_the_timex_to_the_event(solve):
    sure = {"confidence": 0.9}
    reasoning = solve(
        ("x DURING P19Y", sure), ("y INITIATES x", sure), ("y IS_INCLUDED 1915", sure)
    )
    assert reasoning.proof("x", "ends") == ["l3", "l2", "l1"]
    assert reasoning.placements["x"].ends.confidence == pytest.approx(0.9**3)


def test_an_unsure_link_is_not_admitted(solve):
    reasoning = solve(("x IS_INCLUDED 1990", {"confidence": 0.49}))
    assert (values(reasoning, "x"), reasoning.conflicts) == ("- - - -", [])


def test_a_long_chain_of_offsets_holds_in_both_directions(solve):
    chain = [later(f"e{n + 1} AFTER e{n}", "P1Y") for n in range(300)]
    reasoning = solve(*chain, "e150 IS_INCLUDED 1500")
    assert (values(reasoning, "e0"), values(reasoning, "e300")) == (thrice("1350"), thrice("1650"))
    assert len(reasoning.proof("e300", "when")) == 151
