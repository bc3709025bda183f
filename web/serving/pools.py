"""Thread pools. Slow or large requests queue in pools of their own, so that a move never waits for one.

A view names its pool and its largest body with `in_pool`. Each such pool has one thread and a short queue.
Every other view is in the "usual" pool, which has many threads and takes only small bodies.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from typing import Any, Literal, TypeVar, cast
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from a2wsgi import WSGIMiddleware
from flask import Flask
from werkzeug.exceptions import HTTPException

from web import limits
from web.serving.memory import release_free_memory

_View = TypeVar("_View", bound=Callable[..., object])
_USUAL_THREADS = 12  # enough that a move finds one free while a roomful of screens redraw
_HELD_BYTES = 300_000_000  # of bodies in one pool: two of the largest, so that one that stalls blocks nothing


def in_pool(
    name: Literal["files", "frames", "downloads", "advice", "figures"], most_bytes: int = limits.BODY_BYTES
) -> Callable[[_View], _View]:
    """Declares a slow view's pool, in which one request is answered at a time, and its largest body."""

    def declared(view: _View) -> _View:
        vars(view)["pool"] = name, most_bytes
        return view

    return declared


def pool_of(app: Flask, endpoint: str | None) -> tuple[str, int]:
    """Returns what a view has declared: its pool's name, and its largest body."""
    return getattr(app.view_functions.get(endpoint or ""), "pool", ("usual", limits.BODY_BYTES))


class Busy(Exception):
    """Too many requests are open, which is answered with 503. The message says what to do."""


class Pool:
    """Flask on threads of its own, with limits on open requests and on bodies in memory."""

    def __init__(self, app: WSGIApplication, most_bytes: int, threads: int, most_open: int) -> None:
        self.flask: Any = WSGIMiddleware(cast(Any, app), threads)
        self._body_slots = asyncio.Semaphore(_HELD_BYTES // most_bytes)
        self._open, self._most_open = 0, most_open

    @asynccontextmanager
    async def entered(self) -> AsyncIterator[None]:
        """Waits until a further body may be read. Raises `Busy` if the queue is full."""
        if self._open >= self._most_open:
            raise Busy("Zonkcam is busy with many requests like this one. Try again in a moment.")
        self._open += 1
        try:
            async with self._body_slots:
                yield
        finally:
            self._open -= 1


class Pools:
    def __init__(self, app: Flask) -> None:
        def after_releasing_memory(
            environ: WSGIEnvironment, start_response: StartResponse
        ) -> Iterable[bytes]:
            release_free_memory()
            return app(environ, start_response)

        self._app, self._routes = app, app.url_map.bind("")
        declared = sorted(pool_of(app, endpoint) for endpoint in app.view_functions)
        largest = dict(declared)  # each pool's largest body, which is sorted last
        self._pools = {name: Pool(app, most_bytes, 1, limits.QUEUED) for name, most_bytes in largest.items()}
        self._pools["files"] = Pool(after_releasing_memory, largest["files"], 1, limits.QUEUED)
        self._pools["usual"] = Pool(app, limits.BODY_BYTES, _USUAL_THREADS, limits.CONNECTIONS)

    def of(self, method: str, path: str, is_let_in: bool = True) -> tuple[Pool, int]:
        """Returns a request's pool and its largest body. A stranger gets only the usual ones."""
        try:
            endpoint = self._routes.match(path, method)[0] if is_let_in else None
        except HTTPException:
            endpoint = None
        name, most_bytes = pool_of(self._app, endpoint)
        return self._pools[name], most_bytes
