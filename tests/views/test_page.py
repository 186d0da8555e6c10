"""The page over plain HTTP."""

import httpx
import lxml.html
import pytest

from timegraph import TimeGraph
from timegraph.rdf import named_queries
from timegraph.server import narrowing


@pytest.fixture(scope="module")
def get(url):
    with httpx.Client(timeout=120, trust_env=False) as client:
        yield lambda **fields: client.get(url, params=fields)


@pytest.mark.parametrize(
    ("fields", "status", "message"),
    [
        ({"view": "nothing"}, 400, "no view named"),
        ({"view": "document"}, 400, "needs a document"),
        ({"view": "document", "doc": "absent"}, 404, "no document"),
        ({"view": "document", "doc": "harbour", "start": "-1"}, 400, "bad start"),
        ({"view": "event", "doc": "harbour", "id": "ei99"}, 400, "no event"),
        ({"view": "timeline", "first": "soon"}, 400, "bad date"),
        ({"view": "timeline", "kind": "odd"}, 400, "unknown kind"),
        ({"view": "timeline", "limit": "99999"}, 400, "from 1 to 2,000"),
        (
            {"view": "sparql", "name": "during", "query": named_queries()["during"].text},
            400,
            "needs period",
        ),
    ],
)
def test_bad_input_is_explained(get, fields, status, message):
    response = get(**fields)
    (alert,) = lxml.html.fromstring(response.text).xpath("//*[@role='alert']/text()")
    assert response.status_code == status and message in alert


def test_a_bad_query_stays_in_its_form(get):
    response = get(view="sparql", query="SELECT oops")
    assert response.status_code == 400
    assert lxml.html.fromstring(response.text).xpath("//textarea")[0].text.strip() == "SELECT oops"


def test_markup_in_any_field_stays_text(get, markup):
    views = "ask event documents document order timeline conflicts sparql".split()
    fields = "q doc id named words first kind limit marks name query".split()
    for view in (*views, markup):
        for given in (
            {"doc": markup},
            {"q": markup},
            {"query": markup},
            dict.fromkeys(fields, markup),
        ):
            response = get(view=view, **given)
            page = lxml.html.fromstring(response.text)
            assert response.status_code < 500
            assert not page.xpath("//script | //img | //@onerror")
            assert all(href[0] in "?#" for href in page.xpath("//a/@href"))
            assert "default-src 'none'" in response.headers["content-security-policy"]


def test_marks_beyond_the_text_show_its_end(get):
    assert "Gulls" in get(view="document", doc="harbour", marks="9000-9001,x").text


def test_a_link_that_was_set_aside_is_marked(get):
    page = lxml.html.fromstring(get(view="document", doc="harbour").text)
    assert page.xpath("//li[starts-with(., 'l4')]/span/text()") == ["set aside"]


def test_a_large_store_loads_the_likeliest_documents(store, monkeypatch):
    monkeypatch.setattr(narrowing, "MOST_EVENTS", 1)
    with TimeGraph(store) as graph:
        for cut, doc in (("1650", "1660", None), "locks"), ((None, None, "rebuilt"), "harbour"):
            timeline, loaded, _ = narrowing.timeline_within(graph.store, *cut)
            assert loaded == 1 and {item.event.doc for item in timeline} == {doc}
