"""The result of a SPARQL query as a table."""

from __future__ import annotations

from itertools import islice

from rdflib import Literal
from rdflib.query import Result

from timegraph.rdf.terms import PREFIXES
from timegraph.store.names import segments
from timegraph.views.markup import (
    Html,
    Locate,
    clipped,
    counted,
    heading,
    join,
    left_out,
    link,
    table,
    tag,
)
from timegraph.views.quotes import document_name

ROWS = 50
_MOST_COLUMNS = 30


def solutions_view(result: Result, locate: Locate, limit: int = ROWS) -> Html:
    if result.type == "ASK":
        return heading(tag("span.answer", "yes" if result.askAnswer else "no"))
    if result.graph is None:
        variables = result.vars or []
        names, noun = list(map(str, variables[:_MOST_COLUMNS])), "row"
        rows = [tuple(map(it.get, variables[:_MOST_COLUMNS])) for it in result.bindings[:limit]]
        narrowed = left_out(len(variables), _MOST_COLUMNS, "column")
    else:
        names, noun, narrowed = ["subject", "predicate", "object"], "triple", None
        rows = list(islice(result.graph, limit))  # type: ignore[arg-type]
    return join(
        heading(counted(len(result), noun)),
        left_out(len(result), limit, noun),
        narrowed,
        table(names, ([_term(term, locate) for term in row] for row in rows)),
    )


def _term(term: object, locate: Locate) -> Html:
    """Only our own events become links: any other IRI may lead anywhere."""
    text = "" if term is None else str(term)
    if term is None or isinstance(term, Literal):
        return join(clipped(text, 300))
    match segments(text):
        case [doc, "event", id]:
            name = join(document_name(doc), f" {clipped(id, 40)}")
            return tag("code", link(locate("event", doc=doc, id=id), name), title=text[:500])
    for prefix, namespace in PREFIXES.items():
        if text.startswith(str(namespace)):
            return tag("code", clipped(f"{prefix}:{text.removeprefix(str(namespace))}", 300))
    return tag("code", clipped(text, 300))
