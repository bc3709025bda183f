import http.client
import json
import re
import socket
import ssl
import sys
import urllib.request
from contextlib import ExitStack, closing, suppress

import psutil
import pytest

from tests.support.mjpeg import MjpegServer
from tests.support.running import Running, eventually
from web import limits


def page(server, path="/"):
    with urllib.request.urlopen(server.url + path, timeout=30) as response:
        return response.read().decode()


def waiting_screen(server, path, count, **headers):
    screen = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    screen.request("GET", path, headers={"X-After": count, **headers})
    return closing(screen)


def change_count_of(server, path):
    return re.search(r'data-change-count="(.*?)"', page(server, path))[1]


@pytest.fixture
def server(tmp_path):
    with Running("serve", "--data", tmp_path, "--camera", "none") as running:
        yield running


def test_only_loopback_is_listened_on_by_default(server):
    assert [
        c.laddr.ip for c in psutil.Process(server.process.pid).net_connections() if c.status == "LISTEN"
    ] == ["127.0.0.1"]


def test_a_waiting_screen_is_answered_by_the_next_move_and_does_not_hold_up_ctrl_c(server):
    id = server.new_game()
    with waiting_screen(server, f"/games/{id}", change_count_of(server, f"/games/{id}")) as screen:
        server.act(id, "12346")
        assert b"Ann threw 1-2-3-4-6" in screen.getresponse().read()
    with waiting_screen(server, f"/games/{id}", change_count_of(server, f"/games/{id}")):
        server.state(id)
        server.stop()
    assert server.process.returncode == 0


def test_chunked_bodies_are_read_and_a_huge_one_gets_its_refusal(server):
    id = server.new_game()
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request("POST", f"/api/games/{id}/actions", iter([b'{"type":', b'"skip"}']))
        assert connection.getresponse().status == 200
    status, answer = server.call(f"/api/games/{id}/photo", bytes(limits.UPLOAD_BYTES + 10**7))
    assert (status, f"{limits.UPLOAD_BYTES // 10**6} MB" in answer["error"]) == (413, True)


def test_uploads_that_stall_or_break_off_hold_up_nobody_and_change_nothing(server):
    id = server.new_game()
    head = f"POST /api/games/{id}/actions HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n"
    with ExitStack() as stalled:
        for _ in range(30):
            upload = stalled.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            upload.sendall(head.encode() + b'{"type": "skip"}')
        assert server.act(id, "12346")["version"] == 1
    assert server.act(id, "bank")["version"] == 2


def test_screens_that_vanish_leave_nothing_behind(server):
    path = f"/games/{server.new_game()}"
    count, process = change_count_of(server, path), psutil.Process(server.process.pid)
    threads = process.num_threads()
    for _ in range(5):
        with ExitStack() as screens:
            for _ in range(100):
                screens.enter_context(waiting_screen(server, path, count))
        eventually(lambda: len(process.net_connections()) == 1)
    assert process.num_threads() <= threads


def test_too_many_open_requests_are_refused_clearly(server):
    path = f"/games/{server.new_game()}"
    count = change_count_of(server, path)
    with ExitStack() as screens:
        for _ in range(limits.CONNECTIONS + 5):
            screens.enter_context(waiting_screen(server, path, count))
        eventually(lambda: "Close some screens" in server.call("/api/games")[1].get("error", ""))
    eventually(lambda: server.call("/api/games")[0] == 200)


def test_https_keeps_its_certificate_and_serves_beside_idle_connections(tmp_path):
    certificates = []
    for _ in range(2):
        with Running("serve", "--data", tmp_path, "--lan") as server, ExitStack() as idle:
            port = int(re.search(r'id="screen-link">https://[\d.]+:(\d+)', page(server, "/phones"))[1])
            for _ in range(20):
                idle.enter_context(socket.create_connection(("127.0.0.1", port)))
            trust = ssl.create_default_context(cafile=tmp_path / "certificate.pem")
            with urllib.request.urlopen(f"https://127.0.0.1:{port}/", context=trust, timeout=30) as response:
                assert response.status == 200
            certificates.append(ssl.get_server_certificate(("127.0.0.1", port)))
    assert certificates[0] == certificates[1]


def test_a_failing_stream_blocks_nothing_and_never_shows_its_password(tmp_path):
    with MjpegServer() as stream:
        url = stream.url.replace("//", "//me:hunter2@")
        with Running("serve", "--data", tmp_path, "--camera", url) as server:
            id, shown = server.new_game(), []

            def says(words):
                shown.extend(page(server, path) for path in ("/", "/camera", f"/games/{id}"))
                return words in shown[-1]

            eventually(lambda: says("Waiting for 5 dice"))
            for failure in ("stall", "drop"):
                stream.mode = failure
                eventually(lambda: says("Camera disconnected"))
                server.act(id, "22346")
                stream.mode = "send"
                eventually(lambda: says("Waiting for 5 dice"))
    assert "hunter2" not in "".join(shown) + server.said


def test_a_script_can_wait_for_a_later_version(server):
    id, other = server.new_game(), server.new_game()
    server.act(id, "12346")
    assert server.call(f"/api/games/{id}?after=0")[1]["version"] == 1
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)) as light:
        light.request("GET", f"/api/games/{id}?after=1")
        server.act(other, "12346", "bank")
        server.post("/settings", b"show_odds=off")
        server.act(id, "bank")
        assert json.load(light.getresponse())["version"] == 2
        light.request("GET", f"/api/games/{id}?after=2")
        server.post(f"/games/{id}/delete", b"")
        assert light.getresponse().status == 404
    status, answer = server.call(f"/api/games/{other}?after=soon")
    assert (status, "after must be a whole number" in answer["error"]) == (400, True)


def test_a_wait_that_runs_out_gives_the_game_as_it_is(tmp_path):
    impatient = "import web.serving.long_poll as door, web.cli; door._POLL_SECONDS = 0.1; web.cli.zonkcam()"
    command = [sys.executable, "-c", impatient]
    with Running("serve", "--data", tmp_path, "--camera", "none", command=command) as server:
        id = server.new_game()
        assert server.call(f"/api/games/{id}?after=0") == (200, server.state(id))


def test_an_answer_is_shared_only_among_those_who_may_have_it(server):
    path = f"/games/{server.new_game()}"
    count, strangers = (
        change_count_of(server, path),
        [{}, {"Host": "other.example"}, {"Origin": "http://other.example"}, {"Sec-Fetch-Site": "cross-site"}],
    )
    with ExitStack() as opened:
        screens = [
            opened.enter_context(waiting_screen(server, path, count, **more)) for more in strangers * 2
        ]
        server.post("/settings", b"show_odds=off")
        assert [screen.getresponse().status for screen in screens] == [200, 403, 403, 403] * 2


def listening_after_a_free_port():
    """The port before a free one may belong to any other connection."""
    with socket.create_server(("127.0.0.1", 0)) as free, suppress(OSError):
        return socket.create_server(("127.0.0.1", free.getsockname()[1] + 1))
    return None


def test_phones_are_let_in_from_the_page_even_if_the_next_port_is_taken(tmp_path):
    with eventually(listening_after_a_free_port) as taken:
        port = taken.getsockname()[1]
        with Running("serve", "--data", tmp_path, "--camera", "none", port=port - 1) as server:
            assert [server.post("/phones/open", b"camera=on") for _ in range(2)] == [200, 200]
            shared = int(re.search(r'id="camera-link">https://[\d.]+:(\d+)', page(server, "/phones"))[1])
            trust = ssl.create_default_context(cafile=tmp_path / "certificate.pem")
            with urllib.request.urlopen(f"https://127.0.0.1:{shared}/camera", context=trust) as response:
                assert (shared != port, b"Waiting for the phone" in response.read()) == (True, True)
