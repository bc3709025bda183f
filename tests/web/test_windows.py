"""What goes wrong only on Windows, with stand-ins for it."""

import errno
import mimetypes
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, nullcontext
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from tests.support.client import Client
from tests.support.command import run
from tests.support.running import ROOT, serving, zonkcam_after
from web import limits
from web.serving.server import listen

NO_USUAL_LOOP = """
import asyncio, uvicorn
asyncio.new_event_loop = asyncio.events.new_event_loop = uvicorn.Config.get_loop_factory = None
"""
# Windows calls the handler on a thread of its own, and ends the process when that returns.
WINDOW_IS_CLOSED = """
import ctypes, os, sys, threading, time, types
from web.cli.stopping import until_stopped

def x_is_clicked(handler, add):
    assert not handler(0), "Ctrl-C is left to Python"
    threading.Timer(0.2, lambda: os._exit(0 if handler(2) else 1)).start()

sys.platform, ctypes.WINFUNCTYPE = "win32", ctypes.CFUNCTYPE
ctypes.windll = types.SimpleNamespace(kernel32=types.SimpleNamespace(SetConsoleCtrlHandler=x_is_clicked))
with until_stopped():
    try:
        while True:
            time.sleep(0.02)
    finally:
        time.sleep(0.2)
        print("closed", flush=True)
"""


def test_the_windows_x_waits_until_everything_is_closed():
    ran = subprocess.run(
        [sys.executable, "-c", WINDOW_IS_CLOSED], cwd=ROOT, capture_output=True, text=True, timeout=60
    )
    assert (ran.stdout, ran.stderr, ran.returncode) == ("closed\n", "", 0)


def test_the_server_does_not_run_on_the_systems_usual_event_loop(tmp_path):
    command = zonkcam_after(NO_USUAL_LOOP)
    with serving(tmp_path, command=command) as server:
        assert server.call("/api/games") == (200, {"games": []})


def test_no_more_sockets_are_open_than_the_loop_can_watch():
    """Windows' `select` takes 512 sockets, and the loop has a few of its own."""
    with closing(listen("127.0.0.1", 0)) as listener, ExitStack() as opened:

        def connect():
            with socket.create_connection(listener.getsockname()):
                return opened.enter_context(listener.accept()[0])

        accepted = []
        with pytest.raises(ConnectionAbortedError):
            accepted.extend(connect() for _ in range(500))
        assert len(accepted) > limits.CONNECTIONS  # or no screen would be told that too many are open
        accepted[0].close()
        assert connect().fileno() >= 0


@pytest.mark.parametrize("number", [errno.ECONNRESET, errno.ENOTCONN])
def test_a_connection_that_is_dropped_as_it_is_accepted_is_passed_over(monkeypatch, number):
    monkeypatch.setattr(socket.socket, "accept", Mock(side_effect=OSError(number, "dropped")))
    with closing(listen("127.0.0.1", 0)) as listener, pytest.raises(ConnectionAbortedError):
        listener.accept()


@pytest.mark.parametrize(
    ("file", "file_type"),
    [("page.js", "text/javascript"), ("base.css", "text/css"), ("icon.svg", "image/svg+xml")],
)
def test_the_registry_does_not_decide_a_files_type(dashboard, file, file_type):
    mimetypes.add_type("text/plain", f".{file.rpartition('.')[2]}")
    with Client(dashboard).get(f"/static/shared/{file}") as response:
        assert response.mimetype == file_type


@pytest.mark.parametrize(("platform", "waits_in_milliseconds"), [("win32", True), ("linux", False)])
def test_the_server_switches_threads_sooner_but_never_spins(
    monkeypatch, tmp_path, platform, waits_in_milliseconds
):
    """Python on Windows rounds the interval down to whole milliseconds, and waits for 0 by spinning."""
    intervals = []
    monkeypatch.setattr(sys, "setswitchinterval", intervals.append)
    monkeypatch.setattr("web.cli.dashboard.sys", SimpleNamespace(**vars(sys) | {"platform": platform}))
    monkeypatch.setattr("web.cli.dashboard.until_stopped", nullcontext)  # the signals stay pytest's
    monkeypatch.setattr("web.serving.memory._glibc", None)
    (tmp_path / "a file").touch()
    assert "Cannot write to" in run("serve", "--data", tmp_path / "a file" / "data", status=1).stderr
    [interval] = intervals
    assert interval < sys.getswitchinterval()
    assert (int(1000 * interval) > 0) == waits_in_milliseconds
