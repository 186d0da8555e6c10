"""What holds for every request, whatever its route."""

from __future__ import annotations

import re
from collections.abc import Iterable

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from timegraph.errors import StoreError, UnknownDocument
from timegraph.server.queries import OutOfTime

MAX_BODY_BYTES = 1_000_000
_STATUSES: dict[type, int] = {UnknownDocument: 404, OutOfTime: 503, StoreError: 500}
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_SAFE_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
}


class Guard:
    """Checks the Host header, or any web page could rebind its own name to loopback and read the
    store. Adds safe headers, unless a route has set its own."""

    def __init__(self, app: ASGIApp, hosts: Iterable[str]) -> None:
        self._app = app
        self._hosts = {host.strip("[]").lower() for host in (*_LOOPBACK, *hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _SAFE_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app
        if scope["type"] == "http":
            host = re.sub(r":\d+$", "", Headers(scope=scope).get("host", "")).strip("[]").lower()
            if host not in self._hosts:
                app = JSONResponse({"error": "unknown Host: serve with --allow-host NAME"}, 400)
        await app(scope, receive, send_safely)


def status_of(error: Exception) -> int:
    return _STATUSES.get(type(error), 400)


async def body_text(request: Request) -> str:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise HTTPException(413, f"the request is over the limit of {MAX_BODY_BYTES:,} bytes")
    try:
        return body.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise HTTPException(400, "the request is not UTF-8") from error
