import re
import socket
import subprocess
from contextlib import suppress
from functools import partial
from unittest.mock import Mock

import pytest

from tests.support.command import run
from tests.support.mjpeg import MjpegServer
from tests.support.running import ROOT, ZONKCAM, Running, eventually
from vision.sources.camera import CameraError
from vision.sources.none import NoCamera


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [*ZONKCAM, "--port", str(taken.getsockname()[1]), "--data", tmp_path, "--no-browser"]
        result = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, timeout=60, check=False)
    assert (result.returncode, "is in use" in result.stderr, "Traceback" in result.stderr) == (1, True, False)


def test_a_failing_stream_blocks_nothing_and_never_shows_its_password(tmp_path):
    with MjpegServer() as stream:
        url = stream.url.replace("//", "//me:hunter2@")
        with Running("serve", "--data", tmp_path, "--camera", url) as server:
            id, shown = server.new_game(), []

            def says(words):
                shown.extend(server.page(path) for path in ("/", "/camera", f"/games/{id}"))
                return words in shown[-1]

            eventually(lambda: says("Waiting for 5 dice"))
            for failure in ("stall", "drop"):
                stream.mode = failure
                eventually(lambda: says("Camera disconnected"))
                server.act(id, "22346")
                stream.mode = "send"
                eventually(lambda: says("Waiting for 5 dice"))
    assert "hunter2" not in "".join(shown) + server.said


@pytest.fixture
def started(dashboard, monkeypatch):
    """Runs a command that stops as soon as it has started, with no socket, camera or browser.

    Returns what it said, and the mocks that were to open the camera and the browser.
    """
    camera, browser = Mock(side_effect=CameraError("It will not open.")), Mock()
    for name, stand_in in {
        "web.live.dashboard.Dashboard": lambda _: dashboard,
        "web.app.create_app": Mock(),
        "web.serving.server.listen": lambda *address: Mock(getsockname=lambda: address),
        "web.serving.server.serve_on": Mock(),
        "web.serving.server.open_to_phones": lambda *_: setattr(dashboard, "lan_port", dashboard.port + 1),
        "web.serving.lan.own_addresses": lambda: ["192.0.2.1"],
        "web.serving.memory.release_large_blocks_at_once": Mock(),
        "web.live.demo.Video": NoCamera,
        "vision.sources.kinds.open_camera": camera,
        "vision.sources.main_thread.run_errands": Mock(side_effect=KeyboardInterrupt),
        "web.cli.dashboard.until_stopped": lambda: suppress(KeyboardInterrupt),
        "web.cli.dashboard.threading": Mock(
            Thread=lambda target, args, **_: Mock(start=partial(target, *args))
        ),
        "web.cli.dashboard.webbrowser": Mock(open=browser),
        **{f"web.cli.dashboard.{module}": Mock() for module in ("gc", "os", "sys")},
    }.items():
        monkeypatch.setattr(name, stand_in)
    return lambda *arguments: (run(*arguments).stderr, camera, browser)


@pytest.mark.in_memory
@pytest.mark.parametrize(
    ("options", "remembered", "source"),
    [([], "", "0"), (["--lan"], "", "browser"), (["--lan"], "2", "2"), (["--camera", "1"], "2", "1")],
)
def test_the_camera_is_the_one_named_or_remembered_or_usual(started, dashboard, options, remembered, source):
    dashboard.table.preferences.change(camera=remembered)
    said, camera, browser = started("serve", "--no-browser", *options)
    camera.assert_called_once_with(source)
    assert "It will not open. Starting without a camera." in said
    assert re.findall(r"https?://\S+", said) == ["http://127.0.0.1:8350/"] + ["https://192.0.2.1:8351/"] * (
        "--lan" in options
    )
    assert ("damaged" in said, browser.called) == (False, False)


@pytest.mark.in_memory
def test_a_start_that_saved_a_damaged_database_says_where_the_old_file_is(started, dashboard):
    dashboard.table.database.set_aside = "zonkcam.sqlite3.damaged"
    assert "the damaged file is zonkcam.sqlite3.damaged" in started("serve")[0]


@pytest.mark.in_memory
def test_the_demo_opens_its_game_in_a_browser(started, dashboard):
    _, _, browser = started("demo")
    browser.assert_called_once_with("http://127.0.0.1:8350/games/demo")
    assert dashboard.demo
