"""What goes wrong only on Windows, with stand-ins for it."""

import errno
import mimetypes
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from unittest.mock import Mock

import pytest

from tests.support.client import Client
from tests.support.running import ROOT, Running
from web import limits
from web.cli.dashboard import switch_seconds
from web.serving.server import listen

NO_USUAL_LOOP = """
import asyncio, uvicorn, web.cli
asyncio.new_event_loop = asyncio.events.new_event_loop = uvicorn.Config.get_loop_factory = None
web.cli.zonkcam()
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
    command = [sys.executable, "-c", NO_USUAL_LOOP]
    with Running("serve", "--data", tmp_path, "--camera", "none", command=command) as server:
        assert server.call("/api/games") == (200, {"games": []})


def test_no_more_sockets_are_open_than_the_loop_can_watch(monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS", 2)
    with closing(listen("127.0.0.1", 0)) as listener, ExitStack() as opened:
        for _ in range(4):
            opened.enter_context(socket.create_connection(listener.getsockname()))
        first, _ = (opened.enter_context(listener.accept()[0]) for _ in range(2))
        with pytest.raises(ConnectionAbortedError):
            listener.accept()
        first.close()
        assert opened.enter_context(listener.accept()[0]).fileno() >= 0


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


def test_threads_switch_after_a_whole_millisecond_on_windows_and_sooner_elsewhere():
    assert (int(1000 * switch_seconds("win32")), switch_seconds("linux") < 0.001) == (1, True)
