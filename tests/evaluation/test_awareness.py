from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.evaluation.awareness import DISTINCT_TYPES, PointGraph, score_awareness, turned
from analysis.evaluation.timeml import read_pairs
from timegraph.errors import InputError
from timegraph.vocabulary.document import Document, Event, Link
from timegraph.vocabulary.relations import RELATIONS


def story(prefix, *links):
    events = [Event(f"{prefix}i{n}", f"{prefix}{n}", 4 * n, 4 * n + 3, "ran") for n in range(3)]
    made = [
        Link(f"l{n}", "TLINK", name, events[x].id, events[y].id)
        for n, (x, name, y) in enumerate(links)
    ]
    return Document("ran ran ran", events=events, links=made)


def test_an_entailed_link_is_verified_whatever_the_ids():
    gold = story("e", (0, "BEFORE", 1), (1, "BEFORE", 2))
    result = score_awareness([(gold, story("x", (2, "AFTER", 0)))])
    assert (result.precision, result.recall) == (100, 0)


def test_a_contradiction_is_counted_and_kept_out_of_the_graph():
    graph = PointGraph([("a", "BEFORE", "b"), ("b", "BEFORE", "c"), ("c", "BEFORE", "a")])
    assert len(graph.kept) == 3
    assert not graph.entails(("c", "BEFORE", "b"))


def true_type(x, y):
    at = dict(zip(("xs", "xe", "ys", "ye"), (*x, *y), strict=True))
    for name in DISTINCT_TYPES:
        rules = RELATIONS[name].strict
        if all(at[a] < at[b] if sign == "<" else at[a] == at[b] for a, sign, b in rules):
            return name
    return None


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(1, 4)), min_size=2, max_size=5))
def test_true_links_entail_only_true_links(drawn):
    spans = {str(n): (start, start + length) for n, (start, length) in enumerate(drawn)}
    truths = [(x, true_type(spans[x], spans[y]), y) for x, y in product(spans, spans)]
    given_links = [triple for triple in truths[1::3] if triple[1]]
    graph = PointGraph(given_links)
    assert all(graph.entails(turned(triple)) for triple in given_links)
    assert set(filter(graph.entails, product(spans, DISTINCT_TYPES, spans))) <= set(truths)


def test_folders_must_hold_the_same_text(tmp_path):
    for name, document in (("gold", story("e")), ("system", Document("walked"))):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.tml").write_text(document.to_timeml())
    with pytest.raises(InputError, match="text differs"):
        read_pairs(tmp_path / "gold", tmp_path / "system")
