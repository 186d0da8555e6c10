"""The controls of the page. Every form is a GET, so every state has an address."""

from __future__ import annotations

from collections.abc import Mapping
from urllib.parse import urlencode

from timegraph.answers.timeline import KINDS
from timegraph.rdf import named_queries
from timegraph.views.markup import Content, Html, join, tag

Given = Mapping[str, str]
TABS = {
    "ask": "Ask",
    "documents": "Documents",
    "timeline": "Timeline",
    "conflicts": "Conflicts",
    "sparql": "SPARQL",
}
_OF_A_DOCUMENT = {"document": "Text", "order": "Order", "timeline": "Timeline"}
_OF_A_DOCUMENT |= {"conflicts": "Conflicts", "ask": "Ask about it"}
_MOST_SUGGESTED = 500


def address(view: str, **fields: object) -> str:
    """
    >>> address("document", doc="a&b.txt", marks="3-8", start=None)
    '?view=document&doc=a%26b.txt&marks=3-8#found'
    """
    given = {name: value for name, value in fields.items() if value not in (None, "")}
    query = urlencode({"view": view, **given}, errors="replace")
    return f"?{query}{'#found' * ('marks' in given)}"


def navigation(view: str, doc: str | None) -> Html:
    main = (_tab(address(name), label, name == view and not doc) for name, label in TABS.items())
    within = (_tab(address(it, doc=doc), name, it == view) for it, name in _OF_A_DOCUMENT.items())
    return tag(
        "header",
        tag("a.skip", "Skip to the content", href="#content"),
        tag("nav", tag("h1", "timegraph"), main, aria_label="Views"),
        tag("nav.within", tag("bdi", doc), within, aria_label="This document") if doc else None,
    )


def ask_form(given: Given, ids: list[str]) -> Html:
    hint = "When did…? How long did…? Did… before…? What happened in…?"
    question = _field(given, "q", "Question", "wide", placeholder=hint, autofocus="q" not in given)
    return _form("ask", "Ask", question, _document_field(given, ids))


def documents_form(given: Given) -> Html:
    return _form("documents", "Find", _field(given, "named", "Id contains", "wide"))


def timeline_form(given: Given, ids: list[str]) -> Html:
    kinds = (
        tag("option", kind or "all", value=kind, selected=kind == given.get("kind"))
        for kind in ("", *KINDS)
    )
    return _form(
        "timeline",
        "Show",
        _field(given, "words", "Words", "wide"),
        _field(given, "first", "From", placeholder="BC0490", size=10),
        _field(given, "last", "To", placeholder="1918-11", size=10),
        tag("label", "Kind", tag("select", kinds, name="kind")),
        _document_field(given, ids),
        _limit_field(given),
    )


def conflicts_form(given: Given, ids: list[str]) -> Html:
    return _form("conflicts", "Show", _document_field(given, ids), _limit_field(given))


def sparql_form(given: Given) -> Html:
    queries = named_queries()
    chosen = queries.get(given.get("name", ""))
    names = (
        tag(
            "a",
            it.name,
            href=address("sparql", name=it.name),
            title=it.description,
            aria_current="page" if it is chosen else None,
        )
        for it in queries.values()
    )
    text = given.get("query", chosen.text if chosen else "")
    # A browser drops the line break that opens a text area.
    editor = tag("textarea", "\n", text, name="query", rows=10, spellcheck="false", required=True)
    parameters = (
        _field(given, f"${name}", f"?{name}", "wide", placeholder=meaning)
        for name, meaning in (chosen.parameters.items() if chosen else ())
    )
    return join(
        tag("nav.within", "Start from", names, aria_label="Named queries"),
        _form(
            "sparql",
            "Run",
            tag("input", type="hidden", name="name", value=chosen.name) if chosen else None,
            tag("label.whole", "Query", editor),
            parameters,
            _limit_field(given),
        ),
    )


def _tab(href: str, label: str, is_current: bool) -> Html:
    return tag("a", label, href=href, aria_current="page" if is_current else None)


def _form(view: str, action: str, *fields: Content) -> Html:
    hidden = tag("input", type="hidden", name="view", value=view)
    return tag("form", hidden, fields, tag("button", action))


def _field(given: Given, name: str, label: str, style: str = "", **more: str | int) -> Html:
    return tag(f"label.{style}", label, tag("input", name=name, value=given.get(name), **more))


def _limit_field(given: Given) -> Html:
    return _field(given, "limit", "Most shown", inputmode="numeric", size=6)


def _document_field(given: Given, ids: list[str]) -> Html:
    options = (tag("option", value=id) for id in ids[:_MOST_SUGGESTED])
    field = _field(given, "doc", "Document", list="ids", placeholder="all", size=16)
    return join(field, tag("datalist", options, id="ids"))
