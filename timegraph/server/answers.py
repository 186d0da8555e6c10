"""Questions and answers as JSON."""

from __future__ import annotations

import json

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from timegraph.server.guards import body_text


async def ask(request: Request) -> Response:
    given = dict(request.query_params)
    if request.method == "POST":
        try:
            given = json.loads(await body_text(request))
        except (ValueError, RecursionError) as error:
            raise HTTPException(400, f"malformed JSON: {error}") from error
    question = given.get("question", given.get("q")) if isinstance(given, dict) else None
    if not isinstance(question, str):
        raise HTTPException(400, 'give a "question", and a "doc" if only one should count')
    answer = await run_in_threadpool(
        request.app.state.graph.ask, question, given.get("doc") or None
    )
    return _json(answer.to_dict())


def documents(request: Request) -> Response:
    return _json(request.app.state.graph.documents())


def _json(value: object) -> Response:
    return Response(json.dumps(value), media_type="application/json")


ROUTES = [Route("/ask", ask, methods=["GET", "POST"]), Route("/documents", documents)]
