"""The page: the notebook's views, joined by links and forms. It has no script."""

from __future__ import annotations

import base64
import hashlib
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.routing import Route

from timegraph.answers.conflicts import Conflicts
from timegraph.answers.results import event_ref
from timegraph.errors import InputError, TimegraphError
from timegraph.graph import TimeGraph
from timegraph.rdf import named_queries
from timegraph.server import forms
from timegraph.server.forms import Given, address
from timegraph.server.guards import status_of
from timegraph.server.narrowing import timeline_within
from timegraph.server.queries import Queries
from timegraph.views import MOST_SHOWN, frames
from timegraph.views.answer import answer_view
from timegraph.views.chains import CONFLICTS, conflicts_view
from timegraph.views.document import document_view
from timegraph.views.markup import Content, Html, clipped, join, left_out, note, tag
from timegraph.views.ordering import ordering, ordering_view
from timegraph.views.overview import Extent, extents, overview
from timegraph.views.timeline import timeline_view

MOST_CONFLICTS = 200
_MARK = re.compile(r"(\d{1,9})-(\d{1,9})", re.ASCII)
# Each view yields its form first, so that the form stays on the page if what it asked for fails.
Parts = Iterator[Content]


def explore(request: Request) -> HTMLResponse:
    given = {name: value for name, value in request.query_params.items() if value.strip()}
    view, state = given.get("view", "ask"), request.app.state
    views: dict[str, Callable[[TimeGraph, Given], Parts]] = {
        "ask": _ask,
        "event": _event,
        "documents": _documents,
        "document": _document,
        "order": _order,
        "timeline": _timeline,
        "conflicts": _conflicts,
        "sparql": partial(_sparql, state.queries),
    }
    parts: list[Content] = []
    status = 200
    try:
        if view not in views:
            raise InputError(f"there is no view named {view!r}")
        for part in views[view](state.graph, given):
            parts.append(part)
    except TimegraphError as error:
        status = status_of(error)
        parts.append(tag("p.error", clipped(str(error), 600), role="alert"))
    doc = given.get("doc") if status == 200 else None
    title = clipped(given.get("q") or doc or forms.TABS.get(view, "Ask"), 80)
    body = forms.navigation(view, doc), tag("main", parts, id="content", tabindex=-1)
    headers = {"Content-Security-Policy": _policy(), "Cache-Control": "no-cache"}
    return HTMLResponse(frames.page(f"{title} · timegraph", body, _styles()), status, headers)


def _ask(graph: TimeGraph, given: Given) -> Parts:
    yield forms.ask_form(given, graph.documents())
    if "q" in given:
        yield answer_view(graph.ask(given["q"], given.get("doc")), address, _limit(given, 200))
    else:
        yield _overview(graph, graph.store.derived(extents), 10)


def _event(graph: TimeGraph, given: Given) -> Parts:
    event = event_ref(graph.store.load(_doc(graph, given)), given.get("id", ""))
    yield answer_view(graph.when(event), address)


def _documents(graph: TimeGraph, given: Given) -> Parts:
    yield forms.documents_form(given)
    named = given.get("named", "").casefold()
    found = [it for it in graph.store.derived(extents) if named in it.doc.casefold()]
    yield _overview(graph, found, _limit(given, 200))


def _document(graph: TimeGraph, given: Given) -> Parts:
    entry = graph.store.load(_doc(graph, given))
    marks = [(int(start), int(end)) for start, end in _MARK.findall(given.get("marks", ""))[:50]]
    set_aside = {conflict.link for conflict in entry.reasoning.conflicts}
    start = _number(given, "start", 0)
    yield document_view(entry.document, address, start, marks=marks, set_aside=set_aside)


def _order(graph: TimeGraph, given: Given) -> Parts:
    entry = graph.store.load(_doc(graph, given))
    end = _number(given, "end", 0) if "end" in given else None
    yield ordering_view(ordering(entry, _number(given, "start", 0), end), address)


def _timeline(graph: TimeGraph, given: Given) -> Parts:
    yield forms.timeline_form(given, graph.documents())
    names = {"start": "first", "end": "last", "matching": "words", "kind": "kind"}
    cut: dict[str, Any] = {option: given.get(name) for option, name in names.items()}
    if "doc" in given:
        whole = graph.timeline(given["doc"])
    else:
        whole, loaded, total = timeline_within(
            graph.store, cut["start"], cut["end"], cut["matching"]
        )
        advice = "The store is large: give a document, a period or words to reach the others."
        yield left_out(total, loaded, "document", advice)
    kept = {name: given.get(name) for name in ("doc", "words", "kind", "limit")}

    def locate(view: str, **fields: object) -> str:
        return address(view, **(kept if view == "timeline" else {}) | fields)

    yield timeline_view(whole.cut(**cut), locate, _limit(given, 60))


def _conflicts(graph: TimeGraph, given: Given) -> Parts:
    ids = graph.store.ids_with_conflicts()
    yield forms.conflicts_form(given, ids)
    limit = min(_limit(given, CONFLICTS), MOST_CONFLICTS)
    if "doc" in given:
        yield conflicts_view(graph.conflicts(given["doc"]), address, limit)
        return
    # Each of these documents has a conflict, so no later one can be among those shown.
    found = Conflicts(conflict for id in ids[:limit] for conflict in graph.conflicts(id))
    yield left_out(len(ids), limit, "document", "Choose one to see its conflicts.")
    yield conflicts_view(found, address, limit)


def _sparql(queries: Queries, graph: TimeGraph, given: Given) -> Parts:
    from timegraph.views.solutions import solutions_view

    yield forms.sparql_form(given)
    if "query" not in given:
        yield note("The prefixes tg:, cal:, time:, rdf:, rdfs: and xsd: are bound in every query.")
        return
    query = given["query"]
    bindings = {name[1:]: value for name, value in given.items() if name.startswith("$")}
    named = named_queries().get(given.get("name", ""))
    if named and named.text.split() == query.split():
        named.check(bindings)
        if "doc" in bindings:
            bindings["doc"] = graph.resolve(bindings["doc"])
    render = partial(solutions_view, locate=address, limit=_limit(given, 200))
    yield queries.run(query, render, bindings)


def _overview(graph: TimeGraph, found: list[Extent], limit: int) -> Html:
    return overview(Path(graph.store.path or "").name, found, address, limit)


def _doc(graph: TimeGraph, given: Given) -> str:
    if "doc" not in given:
        raise InputError("this view needs a document: choose one under Documents")
    return graph.resolve(given["doc"])


def _number(given: Given, name: str, default: int) -> int:
    text = given.get(name, str(default)).strip()
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise InputError(f"bad {name} {text!r}: give a whole number")
    return int(text)


def _limit(given: Given, default: int) -> int:
    limit = _number(given, "limit", default)
    if not 1 <= limit <= MOST_SHOWN:
        raise InputError(f"cannot show {limit:,}: give a number from 1 to {MOST_SHOWN:,}")
    return limit


@cache
def _styles() -> Html:
    return join(
        frames.page_styles(), Html(Path(__file__).with_name("forms.css").read_text("utf-8"))
    )


@cache
def _policy() -> str:
    digest = base64.b64encode(hashlib.sha256(_styles().encode()).digest()).decode()
    return (
        f"default-src 'none'; style-src 'sha256-{digest}'; img-src data:; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    )


ROUTES = [Route("/", explore)]
