"""The reasoner against slow methods that share none of its code."""

from itertools import combinations, product

import networkx as nx
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from timegraph.mapper.network import Edge, Gap
from timegraph.reasoner import Reasoning, closure, network, relation_across
from timegraph.reasoner.gaps import earliest_after, latest_before, least_seconds
from timegraph.reasoner.reasoning import BOUNDS, VALUES
from timegraph.vocabulary.calendar import CalendarTime, Unit, day_number
from timegraph.vocabulary.relations import ALINK_TYPES, ALLEN, RELATIONS

DAY = 86_400
COMPARE = {"<": np.less, "<=": np.less_equal, "=": np.equal}
DATES = ["2000-02-28", "2000-02-29", "2000-03-01", "2000-02", "2000-03"]
EVENTS = list("abcde")
# These mean the same against a date as against an event.
PLAIN = "BEFORE AFTER IS_INCLUDED INCLUDES HOLDS_AT STARTS_IN ENDS_IN STARTS_BY ENDS_BY".split()
TLINKS = [name for name in RELATIONS if name not in ALINK_TYPES]


def satisfies(constraints, x, y):
    points = {"xs": x[0], "xe": x[1], "ys": y[0], "ye": y[1]}
    holds = True
    for first, sign, second in constraints:
        holds = holds & COMPARE[sign](points[first], points[second])
    return holds


def allen(x, y):
    return next(name for name, relation in ALLEN.items() if satisfies(relation.strict, x, y))


SPANS = list(combinations(range(6), 2))
BETWEEN = {(x, y): allen(x, y) for x, y in product(SPANS, SPANS)}
CONVERSE = {name: BETWEEN[y, x] for (x, y), name in BETWEEN.items()}
COMPOSED = {}
for x, y, z in product(SPANS, repeat=3):
    COMPOSED.setdefault((BETWEEN[x, y], BETWEEN[y, z]), set()).add(BETWEEN[x, z])
ALLOWED = {
    name: {found for pair, found in BETWEEN.items() if satisfies(relation.loose, *pair)}
    for name, relation in RELATIONS.items()
}


def narrowed(table, names, x, y, allowed):
    """Allen's path consistency after one more constraint. None if some pair has no relation."""
    table, queue = dict(table), [(x, y, allowed)]
    while queue:
        x, y, allowed = queue.pop()
        left = table[x, y] & allowed
        if not left:
            return None
        if left != table[x, y]:
            table[x, y], table[y, x] = left, {CONVERSE[name] for name in left}
            for z, (a, b) in product(names, ((x, y), (y, x))):
                pairs = product(table[a, b], table[b, z])
                queue.append((a, z, set().union(*(COMPOSED[pair] for pair in pairs))))
    return table


def path_consistency(statements):
    names = list(dict.fromkeys(name for words in statements for name in words.split()[::2]))
    spans = {name: CalendarTime.parse(name).span() for name in names if name in DATES}
    table = {(x, y): {"equals"} if x == y else set(ALLEN) for x, y in product(names, names)}
    table |= {(x, y): {allen(spans[x], spans[y])} for x, y in product(spans, spans)}
    rejected = []
    for number, words in enumerate(statements, 1):
        x, name, y = words.split()
        following = narrowed(table, names, x, y, ALLOWED[name])
        table = following or table
        rejected += [] if following else [f"l{number}"]
    return table, rejected


def statement(sources, names, targets):
    return st.tuples(*map(st.sampled_from, (sources, names, targets))).map(" ".join)


networks = st.lists(
    statement(EVENTS, TLINKS, EVENTS) | statement(EVENTS, PLAIN, DATES), min_size=1, max_size=10
)
offsets = st.sampled_from(["P1D", "P2D", "P1W", "P1M", "PT3H"]).map(lambda it: {"offset": it})
metric_networks = st.lists(
    st.tuples(
        statement(EVENTS, TLINKS, EVENTS + DATES)
        | statement(EVENTS, ["DURING"], ["P1D", "P3D", "P1M", "P2M"]),
        st.fixed_dictionaries({"confidence": st.sampled_from([0.6, 0.8, 1.0])}),
    )
    | st.tuples(statement(EVENTS, ["BEFORE", "AFTER", "STARTS_AFTER"], EVENTS + DATES), offsets),
    min_size=1,
    max_size=10,
)


@settings(max_examples=250)
@given(networks)
def test_agrees_with_path_consistency(solve, statements):
    table, rejected = path_consistency(statements)
    reasoning = Reasoning.from_bytes(solve(*statements).to_bytes())
    assert [conflict.link for conflict in reasoning.conflicts] == rejected
    for (x, y), names in table.items():
        assert reasoning.relation(x, y).relations == names
        for name, covered in (
            ("before", {"before", "meets"}),
            ("during", {"starts", "during", "finishes", "equals"}),
            ("costarts", {"starts", "equals", "startedBy"}),
        ):
            holds = x != y and names <= covered
            assert getattr(reasoning, name)(x, y) == holds
            assert (y in reasoning.related(x, name)) == holds
            assert (x in reasoning.related(y, name, inverse=True)) == holds
            assert (reasoning.why(x, name, y) is not None) == holds


@settings(max_examples=200)
@given(networks, st.sets(st.sampled_from(EVENTS)))
def test_every_way_of_asking_gives_the_same_pairs(solve, statements, plans):
    reasoning = solve(*statements, **{name: {"factuality": "planned"} for name in plans})
    for name, pairs in closure(reasoning).items():
        for x in reasoning.placements:
            proved = [y for y in reasoning.placements if reasoning.why(x, name, y) is not None]
            assert pairs.get(x, []) == reasoning.related(x, name) == proved
            for y in proved:
                assert x in reasoning.related(y, name, inverse=True)


@given(networks)
def test_a_path_in_the_graph_of_points_is_a_proof(solve, statements):
    reasoning = solve(*statements)
    graph = network(reasoning)
    for x, y in product(reasoning.placements, repeat=2):
        if x != y:
            assert nx.has_path(graph, (x, "end"), (y, "start")) == reasoning.before(x, y)


@given(st.lists(statement("ab", PLAIN, DATES), min_size=1, max_size=5))
def test_two_documents_relate_as_one_would_without_links_between_them(solve, statements):
    statements += ["a STARTS_BY 2001", "b STARTS_BY 2001"]
    first, second = (solve(*(it for it in statements if it[0] == name)) for name in "ab")
    together = solve(*statements).relation("a", "b").relations
    assert relation_across(first, "a", second, "b")[0] == together


@given(
    st.lists(statement("ab", TLINKS, "ab") | statement("ab", PLAIN, DATES[:3]), max_size=6),
)
def test_bounds_agree_with_brute_force(solve, statements):
    """Tries every placing of two events on five days, in steps so fine that any order fits."""
    statements = ["a SIMULTANEOUS a", "b SIMULTANEOUS b", *statements]
    first = day_number(2000, 2, 27)
    grid = np.array(list(combinations(range(1, 25), 2))) * (DAY // 5) + first * DAY
    places = {"a": grid.T[:, :, None], "b": grid.T[:, None, :]}
    places |= {date: CalendarTime.parse(date).span() for date in DATES}
    possible = np.ones((len(grid), len(grid)), bool)
    for x, name, y in map(str.split, statements):
        following = possible & satisfies(RELATIONS[name].loose, places[x], places[y])
        possible = following if following.any() else possible
    reasoning = solve(*statements)
    for name in "ab":
        placement = reasoning.placements[name]
        for bounds, place in zip((placement.start, placement.end), places[name], strict=True):
            moments = np.broadcast_to(place, possible.shape)[possible]
            low, high = moments.min() // DAY, -(-moments.max() // DAY)
            assert bounds.earliest == (None if low == first else low * DAY)
            assert bounds.latest == (None if high == first + 5 else high * DAY)


@settings(max_examples=200)
@given(st.data())
def test_true_statements_never_conflict_and_the_truth_stays_within_bounds(solve, data):
    origin = data.draw(st.sampled_from([day_number(2000, 1, 28), day_number(-1, 12, 29)])) * DAY
    hours = st.integers(0, 24 * 70) | st.integers(0, 24 * 1500)
    spans = st.lists(hours, min_size=2, max_size=2, unique=True).map(sorted)
    truth = {name: [origin + 3600 * hour for hour in data.draw(spans)] for name in "abcd"}
    units = {"D": DAY, "W": 7 * DAY, "M": 30.436875 * DAY, "Y": 365.2425 * DAY}
    statements = []
    for _ in range(data.draw(st.integers(1, 10))):
        x, y = data.draw(st.permutations("abcd"))[:2]
        (xs, xe), (_, ye) = truth[x], truth[y]
        code = data.draw(st.sampled_from(sorted(units)))
        unit = data.draw(st.sampled_from([Unit.DAY, Unit.WEEK, Unit.MONTH, Unit.YEAR]))
        gap = xs // DAY - (ye - 1) // DAY if code == "D" else round((xs - ye) / units[code])
        true = [
            f"{x} STARTS_IN {CalendarTime.at(xs, unit)}",
            f"{x} ENDS_IN {CalendarTime.at(xe - 1, unit)}",
            f"{x} DURING P{round((xe - xs) / units[code])}{code}#{len(statements)}",
            f"{x} {ALLEN[allen(truth[x], truth[y])].name} {y}",
            *[(f"{x} AFTER {y}", {"offset": f"P{gap}{code}"})] * (xs >= ye),
        ]
        statements.append(data.draw(st.sampled_from(true)))
    reasoning = solve(*statements, **{name: {"event_class": "STATE"} for name in truth})
    assert reasoning.conflicts == []
    for name in truth.keys() & reasoning.placements.keys():
        placement = reasoning.placements[name]
        for bounds, moment in zip((placement.start, placement.end), truth[name], strict=True):
            assert bounds.earliest is None or bounds.earliest <= moment
            assert bounds.latest is None or moment <= bounds.latest


@settings(max_examples=400)
@given(
    st.integers(-3, 62),
    st.sampled_from([-1, 0, 1, 7200]),
    st.sampled_from([-13, -12, -1, 0, 1, 11, 12]),
    st.booleans(),
    st.integers(-3, 3),
    st.sampled_from([-7200, -1, 0, 1]),
)
def test_a_gap_reads_the_same_in_both_directions(day, tick, months, strict, days_off, ticks_off):
    low = 2 * DAY * (day_number(2000, 1, 28) + day) + tick
    edge = Edge(1, 2, strict, Gap(months, 0))
    earliest = earliest_after(low, edge)
    high = earliest + 2 * DAY * days_off + ticks_off
    assert (earliest <= high) == (low <= latest_before(high, edge))
    assert earliest - low >= 2 * least_seconds(edge.gap)


def keeping(statements, links):
    """The same network with every other link too unsure to be admitted."""
    return [
        (words, extra if f"l{number}" in links else {**extra, "confidence": 0.0})
        for number, (words, extra) in enumerate(statements, 1)
    ]


# Links that are left out must not change which events count as brief.
STATES = {name: {"event_class": "STATE"} for name in EVENTS}


@settings(max_examples=200)
@given(metric_networks)
def test_the_links_of_a_proof_are_enough(solve, statements):
    reasoning = solve(*statements, **STATES)
    set_aside = {conflict.link for conflict in reasoning.conflicts}
    for name in reasoning.placements.keys() & set(EVENTS):
        for what in BOUNDS:
            point, side = what.split(".")
            proof = reasoning.proof(name, what)
            alone = solve(*keeping(statements, proof), **STATES)
            bounds = (getattr(it.placements[name], point) for it in (reasoning, alone))
            assert len({getattr(it, side) for it in bounds}) == 1
            assert not set_aside & set(proof)
        for what in VALUES:
            assert bool(reasoning.proof(name, what)) == bool(
                getattr(reasoning.placements[name], what)
            )


@settings(max_examples=300)
@given(metric_networks)
def test_a_conflict_names_links_that_cannot_all_hold_and_spoils_nothing_else(solve, statements):
    reasoning = solve(*statements, **STATES)
    set_aside = {conflict.link for conflict in reasoning.conflicts}
    for conflict in reasoning.conflicts:
        assert solve(*keeping(statements, conflict.cycle), **STATES).conflicts
        assert set_aside & set(conflict.cycle) == {conflict.link}
    others = {f"l{number + 1}" for number in range(len(statements))} - set_aside
    rest = solve(*keeping(statements, others), **STATES)
    assert rest.conflicts == []
    for name in reasoning.placements.keys() & set(EVENTS):
        placement = reasoning.placements[name]
        assert (placement.start, placement.end) == (
            rest.placements[name].start,
            rest.placements[name].end,
        )
        for bounds in (placement.start, placement.end):
            assert None in (bounds.earliest, bounds.latest) or bounds.earliest <= bounds.latest
