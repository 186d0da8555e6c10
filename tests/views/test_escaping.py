"""Markup in a text, an id or a question stays text."""

from dataclasses import replace

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from timegraph import TimeGraph, views
from timegraph.answers.answer import Alternative
from timegraph.store import prepare
from timegraph.views.markup import tag

OURS = set(
    """a b bdi blockquote circle cite code details div g li line mark ol p path rect span strong
    summary svg table tbody td text th thead title tr ul""".split()
)


def full_answer(graph, markup):
    answer = graph.when(graph.events()[0])
    other = Alternative(markup, "disagrees", answer.events[0], answer.evidence[0], markup)
    return replace(answer, question=markup, claimed_by=markup, notes=[markup], alternatives=[other])


RESULTS = {
    "document": lambda graph, markup: graph.document(markup),
    "answer": full_answer,
    "question": lambda graph, markup: graph.ask(markup),
    "list": lambda graph, _: graph.ask("What happened in 1999?"),
    "timeline": lambda graph, _: graph.timeline(),
    "relation": lambda graph, _: graph.relation(*graph.events()),
    "conflicts": lambda graph, _: graph.conflicts(),
    "order": views.order,
    "graph": lambda graph, _: graph,
    "select": lambda graph, _: graph.sparql("SELECT * { ?e tg:phrase ?p ; tg:document ?d }"),
    "construct": lambda graph, _: graph.sparql("CONSTRUCT WHERE { ?e tg:phrase ?p }"),
}


@pytest.mark.parametrize("name", RESULTS)
def test_markup_stays_text(name, marked_up, markup, drawn):
    with TimeGraph() as graph:
        graph.store.put([prepare(markup, marked_up)])  # `add` would write its own phrases
        view = drawn(RESULTS[name](graph, markup))
    assert {element.tag for element in view.iter()} <= OURS
    assert not view.xpath("//@*[starts-with(name(), 'on') or name() = 'src']")
    assert all(href.startswith("#tg-") for href in view.xpath("//@href"))
    assert "script>&amp;" in view.text_content()
    assert "\x1b" not in view.text_content()


def test_an_iri_is_never_a_link(graph, drawn):
    view = drawn(graph.sparql("SELECT ?x { BIND (<javascript:alert(1)> AS ?x) }"))
    assert "javascript:alert(1)" in view.text_content() and not view.xpath("//a")


def test_any_character_can_be_saved(build, tmp_path):
    views.save(build("a \ud800 \x00 \u202e 渡 [b]"), tmp_path / "page.html")
    assert "a \ufffd \ufffd \ufffd 渡" in (tmp_path / "page.html").read_text("utf-8")


@given(st.text("<>&\"'/=;#a1 ").map(lambda text: f"x{text}x"))
def test_text_and_attributes_read_back(text):
    element = lxml.html.fromstring(tag("p", text, title=text))
    assert (element.text, dict(element.attrib), len(element)) == (text, {"title": text}, 0)
