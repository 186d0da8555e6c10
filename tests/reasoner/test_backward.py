"""A text that runs backward in time is checked in a mirror, with the same outcome."""

from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from timegraph.reasoner import admission

events = st.sampled_from("abcd")
dates = st.sampled_from(["2000-01-30", "2000-01-31", "2000-02-01", "2000-02-29", "2000-03", "2000"])
datings = st.tuples(events, st.sampled_from(["IS_INCLUDED", "STARTS_IN", "ENDS_IN"]), dates)
orders = st.tuples(events, st.sampled_from(["BEFORE", "AFTER"]), events).map(" ".join)
gaps = st.fixed_dictionaries({"offset": st.sampled_from([None, "P1D", "P2D", "P1M"])})


@settings(max_examples=300)
@given(st.lists(datings.map(" ".join) | st.tuples(orders, gaps), min_size=3, max_size=9))
def test_the_mirror_sets_aside_the_same_links(solve, statements):
    plain = solve(*statements)
    with patch.object(admission, "_runs_backward", return_value=True):
        mirrored = solve(*statements)
    assert [it.link for it in mirrored.conflicts] == [it.link for it in plain.conflicts]
    assert dict(mirrored.placements) == dict(plain.placements)


def test_a_log_dated_latest_first_passes_each_bound_only_a_few_steps(solve):
    count = 300
    chain = [f"e{n} BEFORE e{n + 1}" for n in range(count - 1)]
    dated = [f"e{n} IS_INCLUDED {1000 + n}" for n in reversed(range(count))]
    wrong = ["e0 IS_INCLUDED 2000", f"e{count - 1} IS_INCLUDED 0500"]
    with (
        patch.object(admission, "latest_before", wraps=admission.latest_before) as back,
        patch.object(admission, "earliest_after", wraps=admission.earliest_after) as forth,
    ):
        reasoning = solve(*chain, *dated, *wrong)
    assert [it.cycle for it in reasoning.conflicts] == [("l600", "l599"), ("l601", "l300")]
    assert back.call_count + forth.call_count < 10 * count
