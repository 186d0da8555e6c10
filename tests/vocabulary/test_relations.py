import operator
from itertools import combinations, product

from timegraph.vocabulary.relations import ALLEN, RELATIONS, TLINK_TYPES

SIGNS = {"<": operator.lt, "<=": operator.le, "=": operator.eq}
PAIRS = list(product(combinations(range(4), 2), repeat=2))


def cases(constraints):
    """The placings of two intervals that satisfy some constraints."""
    places = (
        (pair, dict(zip(("xs", "xe", "ys", "ye"), sum(pair, ()), strict=True))) for pair in PAIRS
    )
    return {pair for pair, at in places if all(SIGNS[op](at[a], at[b]) for a, op, b in constraints)}


def test_exactly_one_of_allens_thirteen_holds():
    assert len(ALLEN) == 13
    assert sorted(pair for it in ALLEN.values() for pair in cases(it.strict)) == sorted(PAIRS)


def test_the_loose_reading_allows_the_strict_one():
    for relation in RELATIONS.values():
        assert set() < cases(relation.strict) <= cases(relation.loose)


def test_an_inverse_says_the_same_from_the_other_side():
    for relation in RELATIONS.values():
        if inverse := relation.inverse():
            assert cases(inverse.strict) == {(y, x) for x, y in cases(relation.strict)}
    assert all(RELATIONS[name].inverse().name in TLINK_TYPES for name in TLINK_TYPES)


def test_rdf_names():
    assert (ALLEN["metBy"].owl_time, ALLEN["metBy"].daml_time) == ("intervalMetBy", "intMetBy")
    assert RELATIONS["HOLDS_AT"].owl_time is None
