"""Serves the app with uvicorn: plain HTTP for this machine, and HTTPS for the home network."""

import asyncio
import errno
import socket
import threading
import weakref
from pathlib import Path
from typing import Any

import uvicorn
from flask import Flask

from web import limits
from web.live.dashboard import Dashboard
from web.serving.long_poll import LongPollMiddleware

_BACKLOG = 1024  # connections not yet accepted. After a restart every screen comes back at once
_opening = threading.Lock()


class _Listener(socket.socket):
    """Drops connections past the limit. One too many for Windows would end the event loop."""

    def __init__(self, listening: socket.socket) -> None:
        super().__init__(listening.family, listening.type, listening.proto, listening.detach())
        self._accepted = weakref.WeakSet[socket.socket]()

    def accept(self) -> tuple[socket.socket, Any]:
        try:
            connection, address = super().accept()
        except OSError as error:
            if error.errno in (errno.ECONNRESET, errno.ENOTCONN):  # the loop would print each as a failure
                raise ConnectionAbortedError from None
            raise
        if sum(each.fileno() >= 0 for each in self._accepted) >= limits.SOCKETS:
            connection.close()
            raise ConnectionAbortedError
        self._accepted.add(connection)
        return connection, address


def listen(address: str, port: int) -> socket.socket:
    """Returns a listening socket, or raises an `OSError` that says what to do."""
    try:
        listener = socket.create_server((address, port), backlog=_BACKLOG)
    except (OSError, OverflowError) as error:
        cause = "is in use" if getattr(error, "errno", 0) == errno.EADDRINUSE else f"cannot be used ({error})"
        raise OSError(f"Port {port} {cause}. Choose another with --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return _Listener(listener)


def serve_on(listener: socket.socket, app: Flask, dashboard: Dashboard, pem: Path | None = None) -> None:
    """Serves on a thread of its own until the process ends. With a certificate, it speaks HTTPS."""
    config = uvicorn.Config(
        lambda: LongPollMiddleware(app, dashboard),
        factory=True,
        ssl_certfile=pem,
        lifespan="off",
        ws="none",
        log_level="critical",
        access_log=False,  # an address may hold the key
        proxy_headers=False,
        server_header=False,
    )

    def run() -> None:
        # Windows' usual loop stops listening for good if a connection is dropped as it is being accepted.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(uvicorn.Server(config).serve([listener]))

    threading.Thread(target=run, name="server", daemon=True).start()


def open_to_phones(app: Flask, dashboard: Dashboard, any_port: bool = False) -> None:
    """Serves HTTPS on the port after the dashboard's or, with `any_port`, on another if that is taken."""
    with _opening:
        if dashboard.lan_port:
            return
        if not (folder := dashboard.table.database.folder):
            raise OSError("Phones cannot join the demo. Start Zonkcam itself for that.")
        try:
            from web.serving.certificate import certificate  # its library does not load everywhere
        except ImportError as error:
            raise OSError(f"Phones cannot join, because no certificate can be made here ({error}).") from None
        pem = certificate(folder)
        try:
            listener = listen("0.0.0.0", dashboard.port + 1 if dashboard.port else 0)
        except OSError:
            if not any_port:
                raise
            listener = listen("0.0.0.0", 0)
        dashboard.lan_port = listener.getsockname()[1]
        serve_on(listener, app, dashboard, pem)
    dashboard.changes.bump()
