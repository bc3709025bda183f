"""Where a request waits, without a thread, until Flask can answer it at once."""

import asyncio
import json
from contextlib import nullcontext, suppress
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from flask import Flask
from werkzeug.http import parse_cookie

from web import limits
from web.live.dashboard import Dashboard
from web.serving.access import KEY_COOKIE, is_key, is_loopback

_POLL_SECONDS = 25  # shorter than browsers' and routers' patience with a silent connection
_STALL_SECONDS = 15
_MOVER_FIRST_SECONDS = 0.01  # whoever moved is answered first, and the other screens a moment later
_WORKERS = 12
_LARGE_BYTES = 1_000_000
_LARGE_AT_ONCE = 2
_BUSY = {"error": f"More than {limits.CONNECTIONS} requests are open. Close some screens."}


async def _whole_body(receive: Any) -> bytes:
    """Past the limit it is read but not kept: a client that is still sending would miss its refusal."""
    body, more = bytearray(), True
    while more:
        async with asyncio.timeout(_STALL_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        body += message["body"][: limits.UPLOAD_BYTES + 1 - len(body)]
        more = message["more_body"]
    return bytes(body)


class FrontDoor:
    """An ASGI app, for the event loop that makes it.

    It reads a request's body, and holds one that says `X-After: PULSE` until the pulse has moved on.
    """

    def __init__(self, app: Flask, dashboard: Dashboard) -> None:
        self._dashboard, self._loop = dashboard, asyncio.get_running_loop()
        self._flask: Any = WSGIMiddleware(cast(Any, app), _WORKERS)
        self._large = asyncio.Semaphore(_LARGE_AT_ONCE)
        self._changed = self._loop.create_future()
        self._open = 0
        dashboard.pulse.listeners.append(self._wake_soon)

    def _wake_soon(self) -> None:
        self._loop.call_soon_threadsafe(self._loop.call_later, _MOVER_FIRST_SECONDS, self._wake)

    def _wake(self) -> None:
        self._changed.set_result(None)
        self._changed = self._loop.create_future()

    def _is_up_to_date(self, scope: Any, headers: dict[bytes, bytes]) -> bool:
        if scope["method"] != "GET" or headers.get(b"x-after") != self._dashboard.pulse.now.encode():
            return False
        key = parse_cookie(headers.get(b"cookie", b"").decode("latin-1")).get(KEY_COOKIE)
        return is_loopback((scope["client"] or [""])[0]) or is_key(self._dashboard, key)

    async def _wait_for_change(self, receive: Any) -> None:
        departure = asyncio.create_task(receive())  # after the body, only a disconnection can come
        done, _ = await asyncio.wait(
            [self._changed, departure], timeout=_POLL_SECONDS, return_when=asyncio.FIRST_COMPLETED
        )
        departure.cancel()
        if departure in done:
            raise ConnectionError

    async def _answer(self, scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        large = b"transfer-encoding" in headers or int(headers.get(b"content-length", 0)) > _LARGE_BYTES
        async with self._large if large else nullcontext():
            body = await _whole_body(receive)
            if self._is_up_to_date(scope, headers):
                await self._wait_for_change(receive)
            kept = [
                pair for pair in scope["headers"] if pair[0] not in (b"transfer-encoding", b"content-length")
            ]
            sized = scope | {"headers": [*kept, (b"content-length", b"%d" % len(body))]}

            async def receive_again() -> dict[str, object]:
                return {"type": "http.request", "body": body}

            await self._flask(sized, receive_again, send)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if self._open >= limits.CONNECTIONS:
            json_type = b"content-type", b"application/json"
            await send({"type": "http.response.start", "status": 503, "headers": [json_type]})
            await send({"type": "http.response.body", "body": json.dumps(_BUSY).encode()})
            return
        self._open += 1
        try:
            with suppress(ConnectionError, TimeoutError):  # the client left or stalled
                await self._answer(scope, receive, send)
        finally:
            self._open -= 1
