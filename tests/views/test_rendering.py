from dataclasses import replace
from itertools import combinations, pairwise

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from timegraph import Answer, Document, InputError, TimeGraph, views
from timegraph.answers.proofs import steps
from timegraph.answers.timeline import Timeline
from timegraph.views.axis import Axis
from timegraph.views.drawing import lanes
from timegraph.vocabulary.document import Signal
from timegraph.vocabulary.relations import TLINK_TYPES


def texts(view, name):
    return [" ".join(it.text_content().split()) for it in view.find_class(f"tg-{name}")]


def edges(view):
    return [it.get("class").removeprefix("tg-edge tg-") for it in view.find_class("tg-edge")]


def test_results_show_themselves(graph):
    a, b, *_ = graph.events()
    results = (graph, graph.document("harbour"), graph.when(a), graph.relation(a, b))
    results += (graph.timeline(), graph.conflicts(), views.order(graph, "harbour"))
    for result in (*results, views.show(graph.timeline(), limit=1)):
        assert "harbour" in result._repr_html_() and "<script" not in result._repr_html_()
        assert len(repr(result)) < 100


def test_empty_results(drawn):
    with TimeGraph() as graph:
        assert "0 documents" in drawn(graph).text_content()
        assert "No event" in drawn(graph.timeline()).text_content()
        assert "No conflicts" in drawn(graph.conflicts()).text_content()
        assert "unsupported" in drawn(graph.ask("Who won?")).text_content()
        assert "Order of" in drawn(views.order(graph, graph.add("Blue."))).text_content()
    assert "0 events" in drawn(Document("")).text_content()


@pytest.mark.parametrize("options", [{"limit": 0}, {"limit": "5"}, {"start": -1}])
def test_bad_options(harbour, options):
    with pytest.raises(InputError, match="bad"):
        views.render(harbour, **options)


def test_what_has_no_view():
    with pytest.raises(InputError, match="no view of a list"):
        views.render([])


def test_document(harbour, drawn):
    view = drawn(replace(harbour, signals=[Signal("s1", 16, 18, "in")]))
    first = view.find_class("tg-words")[0]
    assert first.text_content() == "The pier opened in May 1901 1901-05."
    assert [texts(first, name) for name in ("event", "signal", "value")] == [
        ["opened"],
        ["in"],
        ["1901-05"],
    ]
    assert texts(view, "relation") == ["is included", "is included", "before"]
    assert "3 of the 4 links" in view.text_content()
    assert view.xpath("//li/text()") == ["l4: rebuilt — before → opened (annotation, 0.60)"]


def test_guesses_are_listed_and_not_drawn(build, drawn):
    links = [("sank", "IS_INCLUDED", "May", it) for it in ({"origin": "story"}, {"widen": "YEAR"})]
    view = drawn(build("It [sank] in [May=>1901-05].", links))
    assert not texts(view, "arc") and "2 links not drawn" in view.text_content()


def test_a_tangled_sentence_keeps_its_surest_arcs(build, drawn):
    words = [f"w{n}" for n in range(30)]
    links = [(a, "BEFORE", b, {"confidence": 0.6}) for a, b in combinations(words, 2)]
    view = drawn(build(" ".join(f"[{w}]" for w in words), [*links, ("w29", "AFTER", "w28")]))
    assert len(texts(view, "arc")) < 10 and "after" in texts(view, "relation")
    assert f"of the {len(links) + 1} links" in view.text_content()


@pytest.mark.parametrize("separator", ["\n", " ", ""])
def test_a_book_comes_in_parts_that_lose_nothing(build, drawn, separator):
    book = build(separator.join(f"Lock {n} was [w{n}]." for n in range(600)))
    seen, start = "", 0
    while start is not None:
        view = drawn(book, start=start, limit=150 if separator == "\n" else 2)
        seen += "".join(texts(view, "words"))
        later = view.text_content().partition("Later: views.show(document, start=")[2]
        start = int(later.partition(")")[0]) if later else None
        assert len(texts(view, "event")) < 200
    assert "".join(seen.split()) == "".join(book.text.split())


def test_a_document_without_sentences(harbour, drawn):
    assert len(texts(drawn(replace(harbour, sentences=[])), "arc")) == 4


def test_answer(graph, drawn):
    view = drawn(graph.when(graph.events("opened")[0]))
    assert texts(view, "answer") == ["1901-05"] and texts(view, "answered") == ["answered"]
    assert view.xpath("(//blockquote)[1]/mark/text()") == ["opened", "May 1901"]
    assert texts(view, "node") == ["May 1901 (1901-05)", "opened"]


def test_relation(graph, drawn):
    view = drawn(graph.relation(*graph.events("opened"), *graph.events("rebuilt")))
    assert texts(view, "node") == ["opened", "May 1901 (1901-05)", "1950", "burned", "rebuilt"]
    assert edges(view) == ["asserted"] * 3 + ["inferred"] * 2
    assert "In the calendar, 1901-05 comes before 1950." in view.text_content()
    targets = [view.get_element_by_id(href[1:]) for href in view.xpath("//svg//@href")]
    assert [bool(it.xpath(".//mark")) for it in targets] == [True] * 3 + [False] * 2


@pytest.mark.parametrize("relation", TLINK_TYPES)
@pytest.mark.parametrize("ends", [("fell", "rose"), ("May", "rose"), ("rose", "May")])
def test_every_kind_of_link_becomes_an_arrow(build, drawn, relation, ends):
    with TimeGraph() as graph:
        graph.add(build("It [fell] and [rose] in [May=>1901-05].", [(ends[0], relation, ends[1])]))
        view = drawn(Answer("?", "undated", steps=steps(graph.store.load("story"), ["l1"])))
    assert edges(view) == ["asserted"]
    assert {name.split()[0] for name in texts(view, "node")} == set(ends)


def test_conflict(graph, drawn):
    view = drawn(graph.conflicts())
    assert sorted(edges(view)) == ["asserted"] * 3 + ["inferred", "rejected"]
    assert len(texts(view, "node")) == 5
    assert 'Set aside: "rebuilt" comes before "opened"' in view.text_content()


def test_order(graph, drawn):
    view = drawn(views.order(graph, "harbour"))
    assert [name.split()[-1] for name in texts(view, "node")] == ["opened", "burned", "rebuilt"]
    assert edges(view) == ["inferred", "asserted"]
    assert "Not ordered against any of these: nested." in view.text_content()


@given(st.sets(st.tuples(st.integers(0, 6), st.integers(0, 6)).filter(lambda it: it[0] < it[1])))
def test_order_is_the_transitive_reduction(build, pairs):
    links = [(f"w{a}", "BEFORE", f"w{b}") for a, b in sorted(pairs)]
    with TimeGraph() as graph:
        order = views.order(graph, graph.add(build(" ".join(f"[w{n}]" for n in range(7)), links)))
    assert {
        (a.text, b.text)
        for it in order.precedences
        for a in order.groups[it.earlier]
        for b in order.groups[it.later]
    } == set(nx.transitive_reduction(nx.DiGraph([(a, b) for a, _, b in links])).edges)


def test_a_long_order_is_sampled(store, drawn):
    with TimeGraph(store) as graph:
        order = views.order(graph, "locks", limit=10)
        parts = [views.order(graph, "locks", start=a, end=b) for a, b in order.parts]
    assert f"10 of {order.total} events shown" in drawn(order).text_content()
    assert sum(part.total for part in parts) == order.total > 100


def test_timeline_kinds_and_bc(build, drawn):
    story = build(
        "In [500 BC=>BC0500] it [rose], [fell] before [AD 20=>0020], to [return] in [400=>0400].",
        [("rose", "IS_INCLUDED", "500 BC"), ("fell", "BEFORE", "AD 20")]
        + [("rose", "BEFORE", "fell"), ("return", "IS_INCLUDED", "400")],
    )
    story.events[2] = replace(story.events[2], factuality="planned")
    with TimeGraph() as graph:
        view = drawn(graph.timeline(graph.add(story)))
    bars = [row.find_class("tg-bar")[0] for row in view.find_class("tg-entry")]
    assert [bar.get("class").split("-")[-1] for bar in bars] == ["exact", "bounded", "planned"]
    ticks = {it.text: float(it.get("x")[:-1]) for it in view.xpath("//svg/text")}
    rose, _, planned = (float(bar.get("x")[:-1]) for bar in bars)
    assert rose < ticks["400 BC"] < ticks["AD 1"] < planned == ticks["AD 400"]


def test_a_long_timeline_says_what_it_leaves_out(graph, drawn):
    timeline = Timeline(item for item in graph.timeline() for _ in range(2000))
    view = drawn(timeline)
    assert len(texts(view, "entry")) == 50
    assert f"{len(timeline) - 50:,} left out" in view.text_content()
    counts = [title.split(": ")[1].split()[0] for title in texts(view, "count")]
    assert sum(int(count.replace(",", "")) for count in counts) == len(timeline)


def test_a_far_date_does_not_squeeze_the_rest(build, drawn):
    years = [1066, *range(1900, 1912)]
    source = " ".join(f"[w{year}] [{year}=>{year}]" for year in years)
    with TimeGraph() as graph:
        graph.add(build(source, [(f"w{year}", "IS_INCLUDED", str(year)) for year in years]))
        view = drawn(graph.timeline())
    assert texts(view, "stray") == ["«"] and "1904" in texts(view, "axis")[0]
    assert "Off the axis, marked « or »: 1 event" in view.text_content()


@given(st.integers(-(3 * 10**11), 3 * 10**11), st.integers(0, 11), st.integers(1, 99))
def test_an_axis_has_a_few_ticks_in_order(first, power, digits):
    axis = Axis.around([first, first + digits * 10**power])
    ticks = axis.ticks()
    assert 1 <= len(ticks) <= 8
    assert all(a[0] < b[0] and a[1] != b[1] for a, b in pairwise(ticks))
    assert axis.first <= ticks[0][0] and ticks[-1][0] <= axis.last


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=12))
def test_arcs_in_one_lane_do_not_overlap(spans):
    for (a, one), (b, other) in combinations(zip(spans, lanes(spans), strict=True), 2):
        assert one != other or min(max(a), max(b)) <= max(min(a), min(b))


def test_overview_follows_the_graph(graph, drawn):
    assert " ".join(drawn(graph).xpath("//td//text()")) == "harbour 4 2 1 1901-05-01 to 1950-12-31"
    graph.remove("harbour")
    assert "0 documents" in drawn(graph).text_content()


def test_sparql_results(graph, drawn):
    view = drawn(
        graph.sparql("SELECT ?w ?none { ?e a tg:Event ; rdfs:label ?w } ORDER BY ?w"), limit=2
    )
    assert view.xpath("//td/text()") == ["burned", "nested"] and len(view.xpath("//td")) == 4
    assert "2 of 4 rows shown" in view.text_content()
    assert texts(drawn(graph.sparql("ASK { ?e tg:during cal:1950 }")), "answer") == ["yes"]


def test_saving_never_replaces_a_store(store, graph):
    with pytest.raises(InputError, match="is a database"):
        views.save(graph.timeline(), store)
