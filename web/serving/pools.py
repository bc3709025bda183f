"""Requests that take long or take memory queue in pools of their own, so that a move never waits for one."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from typing import Any, Literal, TypeVar, cast
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from a2wsgi import WSGIMiddleware
from flask import Flask
from werkzeug.exceptions import HTTPException

from web import limits
from web.serving.memory import make_room

_View = TypeVar("_View", bound=Callable[..., object])
_USUAL_WORKERS = 12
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
    """The message says what to do."""


class Pool:
    """It has its own threads, and reads only so many bodies of its largest size at once."""

    def __init__(self, app: WSGIApplication, most_bytes: int, workers: int, most_open: int) -> None:
        self.flask: Any = WSGIMiddleware(cast(Any, app), workers)
        self._room, self._open, self._most_open = asyncio.Semaphore(_HELD_BYTES // most_bytes), 0, most_open

    @asynccontextmanager
    async def entered(self) -> AsyncIterator[None]:
        """Waits until a further body may be read."""
        if self._open >= self._most_open:
            raise Busy("Zonkcam is busy with many requests like this one. Try again in a moment.")
        self._open += 1
        try:
            async with self._room:
                yield
        finally:
            self._open -= 1


class Pools:
    def __init__(self, app: Flask) -> None:
        def with_room(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            make_room()
            return app(environ, start_response)

        self._app, self._routes = app, app.url_map.bind("")
        largest = dict(sorted(pool_of(app, endpoint) for endpoint in app.view_functions))
        self._pools = {name: Pool(app, most_bytes, 1, limits.QUEUED) for name, most_bytes in largest.items()}
        self._pools["files"] = Pool(with_room, largest["files"], 1, limits.QUEUED)
        self._pools["usual"] = Pool(app, limits.BODY_BYTES, _USUAL_WORKERS, limits.CONNECTIONS)

    def of(self, method: str, path: str, is_let_in: bool = True) -> tuple[Pool, int]:
        """Returns a request's pool and its largest body. A stranger gets only the usual ones."""
        try:
            endpoint = self._routes.match(path, method)[0] if is_let_in else None
        except HTTPException:
            endpoint = None
        name, most_bytes = pool_of(self._app, endpoint)
        return self._pools[name], most_bytes
