"""The query operation of the SPARQL 1.1 Protocol."""

from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from timegraph.exports import result_bytes
from timegraph.server.guards import body_text
from timegraph.store.names import DOCUMENTS

if TYPE_CHECKING:
    from rdflib.query import Result

# Media type: format. The first is for a client that takes anything.
_TABLES = {
    "application/sparql-results+json": "json",
    "application/sparql-results+xml": "xml",
    "text/csv": "csv",
    "text/tab-separated-values": "tsv",
    "application/json": "json",
    "application/xml": "xml",
}
_GRAPHS = {
    "text/turtle": "turtle",
    "application/rdf+xml": "xml",
    "application/ld+json": "json",
    "application/n-triples": "nt",
    "text/n3": "turtle",
    "application/json": "json",
}


async def sparql(request: Request) -> Response:
    fields = request.query_params.multi_items()
    if request.method == "POST":
        kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        if kind == "application/x-www-form-urlencoded":
            fields += QueryParams(await body_text(request)).multi_items()
        elif kind in ("application/sparql-query", "application/sparql-update"):
            fields.append((kind.rpartition("-")[2], await body_text(request)))
        else:
            raise HTTPException(415, "send a form, or the query as application/sparql-query")
    given = QueryParams(fields)
    if "update" in given:
        raise HTTPException(403, "this endpoint is read-only")
    if len(given.getlist("query")) != 1:
        raise HTTPException(400, "give exactly one query")
    # Clients send their own name for the one graph; only a document's name would mean less.
    if any(name.endswith("-graph-uri") and iri.startswith(DOCUMENTS) for name, iri in fields):
        raise HTTPException(400, "there is one graph: select a document with tg:document")
    render = partial(_negotiated, request.headers.get("accept") or "*/*")
    media_type, body = await run_in_threadpool(
        request.app.state.queries.run, given["query"], render
    )
    if not media_type:
        raise HTTPException(406, f"this result comes as {body.decode()}")
    return Response(body, media_type=media_type, headers={"Vary": "Accept"})


def _negotiated(accept: str, result: Result) -> tuple[str, bytes]:
    """A media type and the result in it; or none, and what could be had."""
    offered = _TABLES if result.type in ("SELECT", "ASK") else _GRAPHS
    best = max(offered, key=partial(_preference, accept))
    if not _preference(accept, best)[0]:
        return "", ", ".join(offered).encode()
    return best, result_bytes(result, offered[best])


def _preference(accept: str, media_type: str) -> tuple[float, int]:
    """The weight of the most exact range that covers a type, and how exact that range is.

    >>> _preference("text/*;q=0.5, */*;q=0.1", "text/csv")
    (0.5, 1)
    """
    ranges = ("*/*", f"{media_type.partition('/')[0]}/*", media_type)
    found = []
    for clause in accept.lower().replace(" ", "").split(","):
        if (name := clause.partition(";")[0]) in ranges:
            weight = re.search(r";q=(\d*\.?\d+)", clause)
            found.append((ranges.index(name), float(weight[1]) if weight else 1.0))
    exactness, quality = max(found, default=(0, 0.0))
    return quality, exactness


ROUTES = [Route("/sparql", sparql, methods=["GET", "POST"])]
