"""A read-only HTTP face for one store.

Each module of routes has a list `ROUTES`, and finds the graph and the query runner in
`request.app.state.graph` and `request.app.state.queries`.
"""

from __future__ import annotations

import socket
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, closing

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from timegraph.errors import InputError, TimegraphError
from timegraph.graph import TimeGraph
from timegraph.server import answers, page, protocol
from timegraph.server.guards import Guard, status_of
from timegraph.server.queries import Queries

_ROUTES = [*protocol.ROUTES, *answers.ROUTES, *page.ROUTES]


def application(graph: TimeGraph, hosts: Iterable[str] = (), timeout: float = 30) -> Starlette:
    """An ASGI application. It answers to loopback names and to `hosts`."""
    if graph.store.path is None:
        raise InputError("only a store on disk can be served")
    queries = Queries(graph.store.path, timeout)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        with closing(queries):
            yield

    app = Starlette(
        routes=_ROUTES,
        middleware=[Middleware(Guard, hosts=hosts)],
        exception_handlers={TimegraphError: _refusal, HTTPException: _refusal},
        lifespan=lifespan,
    )
    app.state.graph, app.state.queries = graph, queries
    return app


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise InputError(f"cannot listen on {host}, port {port}: {error.strerror}") from error


def run(app: Starlette, listener: socket.socket) -> None:
    # No access log: it would print users' questions, and whatever characters they hold.
    config = uvicorn.Config(app, log_level="warning", access_log=False, timeout_graceful_shutdown=2)
    uvicorn.Server(config).run([listener])


def _refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    return JSONResponse({"error": str(error)}, status_of(error))
