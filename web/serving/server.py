"""Serves the app with uvicorn: plain HTTP for this machine, and HTTPS for the home network."""

import asyncio
import errno
import json
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import uvicorn
from a2wsgi import WSGIMiddleware
from werkzeug.http import parse_cookie

from web import limits
from web.app import create_app
from web.live.dashboard import House
from web.serving.access import KEY_COOKIE, is_key, is_loopback

Listener = tuple[socket.socket, Path | None]  # with a certificate, it speaks HTTPS
_WAIT_SECONDS = 25
_WORKERS = 12


class PortError(OSError):
    pass


def listen(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port), backlog=1024)
    except (OSError, OverflowError) as error:
        cause = "is in use" if getattr(error, "errno", 0) == errno.EADDRINUSE else f"cannot be used ({error})"
        raise PortError(f"Port {port} {cause}. Choose another with --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class WaitingRoom:
    """Holds a request that says `X-After: PULSE` until the pulse has moved on, then hands it to Flask.

    Waiting here takes no thread, and ends as soon as a screen goes away.
    """

    def __init__(self, house: House) -> None:
        app = _taking_chunked_bodies(create_app(house))
        self._house, self._flask = house, WSGIMiddleware(app, workers=_WORKERS)
        self._loop = asyncio.get_running_loop()
        self._changed = self._loop.create_future()
        self._open = 0

    def wake(self) -> None:
        self._changed.set_result(None)
        self._changed = self._loop.create_future()

    def wake_soon(self) -> None:
        """From any thread. Whoever moved is answered first, and the other screens a moment later."""
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self._loop.call_later, 0.01, self.wake)

    def _is_current(self, scope: Any) -> bool:
        headers = dict(scope["headers"])
        if scope["method"] != "GET" or headers.get(b"x-after") != self._house.pulse.now.encode():
            return False
        key = parse_cookie(headers.get(b"cookie", b"").decode("latin-1")).get(KEY_COOKIE)
        return is_loopback((scope["client"] or [""])[0]) or is_key(self._house, key)

    async def _wait(self, receive: Any) -> bool:
        """False if the screen left."""

        async def departure() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass

        changed, left = self._changed, asyncio.create_task(departure())
        done, _ = await asyncio.wait(
            [changed, left], timeout=_WAIT_SECONDS, return_when=asyncio.FIRST_COMPLETED
        )
        left.cancel()
        return left not in done

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if self._open >= limits.CONNECTIONS:
            refusal = {"error": f"More than {limits.CONNECTIONS} requests are open. Close some screens."}
            await send(
                {
                    "type": "http.response.start",
                    "status": 503,
                    "headers": [(b"content-type", b"application/json")],
                }
            )
            await send({"type": "http.response.body", "body": json.dumps(refusal).encode()})
            return
        self._open += 1
        try:
            if not self._is_current(scope) or await self._wait(receive):
                exchange = _Exchange(scope, receive, send)
                await self._flask(scope, exchange.receive, exchange.send)
        finally:
            self._open -= 1


class _Exchange:
    """One request's body coming in, and its answer going out."""

    def __init__(self, scope: Any, receive: Any, send: Any) -> None:
        self._receive, self._send = receive, send
        self._uploading = scope["method"] == "POST" and b"expect" not in dict(scope["headers"])

    async def receive(self) -> Any:
        """An upload that stalls would otherwise keep one of Flask's threads for ever."""
        try:
            message = await asyncio.wait_for(self._receive(), 15)
        except TimeoutError:
            message = {"type": "http.disconnect"}
        self._uploading = message.get("more_body", False)
        return message

    async def send(self, message: Any) -> None:
        """A client that is still uploading would see a broken connection instead of the refusal."""
        with suppress(TimeoutError):
            async with asyncio.timeout(3):
                while self._uploading:
                    await self.receive()
        self._uploading = False
        await self._send(message)


def _taking_chunked_bodies(app: Any) -> Any:
    def marked(environ: dict[str, Any], start_response: Any) -> Any:
        if "HTTP_TRANSFER_ENCODING" in environ:
            environ["wsgi.input_terminated"] = True
        return app(environ, start_response)

    return marked


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # two servers share one Ctrl-C


async def _serve(house: House, listeners: list[Listener], ready: Callable[[], None]) -> None:
    app = WaitingRoom(house)
    house.pulse.listeners.append(app.wake_soon)
    options: dict[str, Any] = {
        "lifespan": "off",
        "ws": "none",
        "log_level": "critical",
        "access_log": False,  # an address may hold the key
        "proxy_headers": False,
        "server_header": False,
        "limit_concurrency": 4 * limits.CONNECTIONS,
        "timeout_graceful_shutdown": 1,
    }
    servers = [_Server(uvicorn.Config(app, ssl_certfile=pem, **options)) for _, pem in listeners]
    loop = asyncio.get_running_loop()

    def stop(*_: object) -> None:
        for server in servers:
            server.should_exit = True
        loop.call_soon_threadsafe(hang_up)

    def hang_up() -> None:
        for server in servers:
            for connection in list(server.server_state.connections):
                connection.transport.abort()

    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, stop)
    ready()
    await asyncio.gather(
        *(server.serve([listener]) for server, (listener, _) in zip(servers, listeners, strict=True))
    )


def serve(house: House, listeners: list[Listener], ready: Callable[[], None]) -> None:
    """Runs until Ctrl-C."""
    sys.setswitchinterval(0.0003)  # so that a move is not kept waiting by the camera or the coach
    asyncio.run(_serve(house, listeners, ready))
