"""Where a request waits, without a thread, until Flask can answer it at once."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from flask import Flask

from scorer.errors import Refused
from scorer.text import parse_number
from web import limits
from web.live.dashboard import Dashboard
from web.serving.access import is_key
from web.serving.asked import Asked
from web.serving.pools import Busy, Pools
from web.serving.shared_answers import SharedAnswers
from web.storage.database import StorageError
from web.storage.logs import NoSuchGame

_POLL_SECONDS = 25  # shorter than browsers' and routers' patience with a silent connection
_STALL_SECONDS = 15
_MOVER_FIRST_SECONDS = 0.01  # whoever moved is answered first, and the other screens a moment later


async def _whole_body(receive: Any, most_bytes: int) -> tuple[bytearray, int]:
    """With its length. Past the limit it is read but not kept: one who is still sending misses a refusal."""
    body, length, more = bytearray(), 0, True
    while more:
        async with asyncio.timeout(_STALL_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        body += message["body"][: most_bytes - len(body)]
        length, more = length + len(message["body"]), message["more_body"]
    return body, length


async def _as_read(scope: Any, receive: Any, most_bytes: int) -> tuple[Any, Any]:
    """The request, and a `receive` that gives its whole body at once and keeps no copy of it."""
    body, length = await _whole_body(receive, most_bytes)
    unread = [body]

    async def receive_again() -> dict[str, object]:
        return {"type": "http.request", "body": unread.pop()}

    kept = [pair for pair in scope["headers"] if pair[0] not in (b"transfer-encoding", b"content-length")]
    return scope | {"headers": [*kept, (b"content-length", b"%d" % length)]}, receive_again


class FrontDoor:
    """An ASGI app, for the event loop that makes it.

    It finds a request its pool, reads its body, and holds back one that waits for news: a page's, with
    `X-After: COUNT`, until the pulse has moved on, and a script's, with `?after=`, until its game or the
    table's feed has.
    """

    def __init__(self, app: Flask, dashboard: Dashboard) -> None:
        self._dashboard, self._loop = dashboard, asyncio.get_running_loop()
        self._pools = Pools(app)
        self._changed = self._loop.create_future()
        self._shared = SharedAnswers()
        self._open = 0
        dashboard.changes.listeners.append(self._wake_soon)

    def _wake_soon(self) -> None:
        self._loop.call_soon_threadsafe(self._loop.call_later, _MOVER_FIRST_SECONDS, self._wake)

    def _wake(self) -> None:
        self._changed.set_result(None)
        self._changed = self._loop.create_future()

    def _is_let_in(self, asked: Asked) -> bool:
        """Flask decides that. But only those whom it would let in may keep a request waiting."""
        return asked.on_host or any(is_key(self._dashboard, key) for key in asked.keys)

    async def _wait(self, change: "asyncio.Future[None]", receive: Any) -> None:
        departure = asyncio.create_task(receive())  # after the body, only a disconnection can come
        try:
            done, _ = await asyncio.wait([change, departure], return_when=asyncio.FIRST_COMPLETED)
        finally:
            departure.cancel()
        if departure in done:
            raise ConnectionError

    def _is_still_at(self, id: str, version: str) -> bool:
        try:
            return self._dashboard.table_of(id).games[id].version <= parse_number(version, "after")
        except (Refused, NoSuchGame, StorageError):
            return False  # Flask will say what is wrong

    def _has_no_event_after(self, cursor: str) -> bool:
        try:
            return not self._dashboard.table.feed.after(cursor)
        except (Refused, StorageError):
            return False  # Flask will say what is wrong

    async def _wait_while(self, is_unchanged: Callable[[], bool], receive: Any) -> None:
        change = self._changed
        while await asyncio.to_thread(is_unchanged):
            await self._wait(change, receive)
            change = self._changed

    async def _wait_for_news(self, asked: Asked, receive: Any) -> None:
        if asked.after_count == self._dashboard.changes.now:
            await self._wait(self._changed, receive)
        elif asked.after_version:
            await self._wait_while(partial(self._is_still_at, *asked.after_version), receive)
        elif asked.after_cursor:
            await self._wait_while(partial(self._has_no_event_after, asked.after_cursor), receive)

    async def _answer(self, scope: Any, receive: Any, send: Any) -> None:
        asked = Asked.of(scope)
        is_let_in = self._is_let_in(asked)
        pool, most_bytes = self._pools.of(scope["method"], scope["path"], is_let_in)
        async with pool.entered():
            answer = partial(pool.flask, *await _as_read(scope, receive, most_bytes))
            if scope["method"] == "GET" and is_let_in:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_POLL_SECONDS):
                        await self._wait_for_news(asked, receive)
                if asked.is_common:
                    answer = partial(self._shared.send, (self._dashboard.changes.now, asked.likeness), answer)
            await answer(send)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self._open += 1
        try:
            if self._open > limits.CONNECTIONS:
                raise Busy(f"More than {limits.CONNECTIONS} requests are open. Close some screens.")
            with suppress(ConnectionError, TimeoutError):  # the client left or stalled
                await self._answer(scope, receive, send)
        except Busy as busy:
            json_type = b"content-type", b"application/json"
            await send({"type": "http.response.start", "status": 503, "headers": [json_type]})
            await send({"type": "http.response.body", "body": json.dumps({"error": str(busy)}).encode()})
        finally:
            self._open -= 1
