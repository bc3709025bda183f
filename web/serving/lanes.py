"""Requests that take long or take memory queue in lanes of their own, so that a move never waits for one."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Any, cast
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from a2wsgi import WSGIMiddleware
from flask import Flask
from werkzeug.exceptions import HTTPException

from web import limits
from web.serving.memory import make_room

_USUAL_WORKERS = 12
# Whole files, in or out. One at a time, since each may take much memory.
_FILES = (
    "api.photo", "table.photo", "api.import_game", "home.import_game", "house_rules.upload",
    "api.export",
)  # fmt: skip
# The views that share each further lane, and the largest body that they take.
_SLOW = (
    (("filming.frame",), limits.FRAME_BYTES),
    (("films.download",), limits.BODY_BYTES),
    (("table.ask_coach",), limits.BODY_BYTES),
    (("story.show", "records.show"), limits.BODY_BYTES),
)


class Busy(Exception):
    """The message says what to do."""


class Lane:
    """It has its own threads, and room for so many `bodies` of the largest size, or for more small ones."""

    def __init__(
        self,
        app: WSGIApplication,
        body_bytes: int,
        workers: int = 1,
        bodies: int = 1,
        most_open: int = limits.QUEUED,
    ) -> None:
        self.flask: Any = WSGIMiddleware(cast(Any, app), workers)
        self.body_bytes, self._most_open = body_bytes, most_open
        self._free_bytes, self._open = bodies * body_bytes, 0
        self._freed = asyncio.Event()

    @asynccontextmanager
    async def room_for(self, length: int | None) -> AsyncIterator[None]:
        """Waits until a body of this length may be read."""
        if self._open >= self._most_open:
            raise Busy("Zonkcam is busy with many requests like this one. Try again in a moment.")
        needed = self.body_bytes if length is None else min(length, self.body_bytes)
        self._open += 1
        try:
            while self._free_bytes < needed:
                self._freed.clear()
                await self._freed.wait()
            self._free_bytes -= needed
            try:
                yield
            finally:
                self._free_bytes += needed
                self._freed.set()
        finally:
            self._open -= 1


class Lanes:
    def __init__(self, app: Flask) -> None:
        self._routes = app.url_map.bind("")
        self.usual = Lane(app, limits.BODY_BYTES, _USUAL_WORKERS, limits.CONNECTIONS, limits.CONNECTIONS)

        def with_room(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            make_room()
            return app(environ, start_response)

        self._slow = dict.fromkeys(_FILES, Lane(with_room, limits.UPLOAD_BYTES))
        for views, body_bytes in _SLOW:
            self._slow |= dict.fromkeys(views, Lane(app, body_bytes))

    def of(self, method: str, path: str) -> Lane:
        try:
            return self._slow.get(self._routes.match(path, method)[0], self.usual)
        except HTTPException:
            return self.usual
