"""The long-poll middleware: a request waits here, without a thread, until Flask can answer it at once.

Each request is given its pool, and its body is read. A long poll is then held until there is something new,
or until its time is up. A page sends `X-After: COUNT`, and waits for the change counter to move on. A script
sends `?after=`, and waits for a later version of its game or a further event in the feed. Flask answers a
long poll like any other request, and knows nothing of the wait.
"""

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
from web.serving.access import has_key
from web.serving.bodies import buffered
from web.serving.pools import Busy, Pools
from web.serving.request_info import RequestInfo
from web.serving.response_cache import ResponseCache
from web.storage.database import StorageError
from web.storage.logs import NoSuchGame

_POLL_SECONDS = 25  # shorter than browsers' and routers' patience with a silent connection
_MOVER_FIRST_SECONDS = 0.01  # whoever moved is answered first, and the other screens a moment later


class LongPollMiddleware:
    """An ASGI app round the Flask app. It must be made on the event loop that is to run it."""

    def __init__(self, app: Flask, dashboard: Dashboard) -> None:
        self._dashboard, self._loop = dashboard, asyncio.get_running_loop()
        self._pools = Pools(app)
        self._changed = self._loop.create_future()  # done at the next change, and then replaced
        self._cache = ResponseCache()
        self._open = 0  # requests
        dashboard.changes.listeners.append(self._wake_soon)

    def _wake_soon(self) -> None:
        """Ends the waits in a moment. Any thread may call it."""
        self._loop.call_soon_threadsafe(self._loop.call_later, _MOVER_FIRST_SECONDS, self._wake)

    def _wake(self) -> None:
        self._changed.set_result(None)
        self._changed = self._loop.create_future()

    def _is_let_in(self, request: RequestInfo) -> bool:
        """Says whether a request may wait, or use a slow pool. `access.guard` still checks it later."""
        return request.on_host or has_key(self._dashboard, *request.keys)

    async def _wait(self, change: "asyncio.Future[None]", receive: Any) -> None:
        """Waits for the change. Raises `ConnectionError` if the client leaves first."""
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
        change = self._changed  # taken before each check, so that no change slips in between
        while await asyncio.to_thread(is_unchanged):
            await self._wait(change, receive)
            change = self._changed

    async def _wait_for_change(self, request: RequestInfo, receive: Any) -> None:
        if request.after_count == self._dashboard.changes.now:
            await self._wait(self._changed, receive)
        elif request.after_version:
            await self._wait_while(partial(self._is_still_at, *request.after_version), receive)
        elif request.after_cursor:
            await self._wait_while(partial(self._has_no_event_after, request.after_cursor), receive)

    async def _answer(self, scope: Any, receive: Any, send: Any) -> None:
        request = RequestInfo.of(scope)
        is_let_in = self._is_let_in(request)
        pool, most_bytes = self._pools.of(scope["method"], scope["path"], is_let_in)
        async with pool.entered():
            answer = partial(pool.flask, *await buffered(scope, receive, most_bytes))
            if scope["method"] == "GET" and is_let_in:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_POLL_SECONDS):
                        await self._wait_for_change(request, receive)
                if request.is_cacheable:
                    key = self._dashboard.changes.now, request.cache_key
                    answer = partial(self._cache.send, key, answer)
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
