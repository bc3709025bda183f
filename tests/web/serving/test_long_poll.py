"""Requests that wait for a change, most of them on a real server."""

import asyncio
import http.client
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psutil
import pytest

from tests.support.running import change_count_in, eventually, serving, zonkcam_after
from web import limits
from web.serving.long_poll import LongPollMiddleware


def change_count_of(server, path):
    return change_count_in(server.page(path))


def waiting_screen(server, path, count, **headers):
    screen = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    screen.request("GET", path, headers={"X-After": count, **headers})
    return closing(screen)


def test_a_waiting_screen_is_answered_by_the_next_move_and_does_not_hold_up_ctrl_c(tmp_path):
    with serving(tmp_path) as server:
        path = f"/games/{(id := server.new_game())}"
        with waiting_screen(server, path, change_count_of(server, path)) as screen:
            server.act(id, "12346")
            assert b"Ann threw 1-2-3-4-6" in screen.getresponse().read()
        with waiting_screen(server, path, change_count_of(server, path)):
            server.state(id)
            server.stop()
    assert server.process.returncode == 0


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
    command = zonkcam_after("import web.serving.long_poll; web.serving.long_poll._POLL_SECONDS = 0.1")
    with serving(tmp_path, command=command) as server:
        id = server.new_game()
        assert server.call(f"/api/games/{id}?after=0") == (200, server.state(id))


def test_an_answer_is_shared_only_among_those_who_may_have_it(server):
    path = f"/games/{server.new_game()}"
    count, other = change_count_of(server, path), "other.example"
    strangers = [{}, {"Host": other}, {"Origin": f"http://{other}"}, {"Sec-Fetch-Site": "cross-site"}]
    with ExitStack() as opened:
        screens = [
            opened.enter_context(waiting_screen(server, path, count, **more)) for more in strangers * 2
        ]
        server.post("/settings", b"show_odds=off")
        assert [screen.getresponse().status for screen in screens] == [200, 403, 403, 403] * 2


@pytest.mark.in_memory
@pytest.mark.parametrize(("has_key", "status", "version"), [(True, 200, 1), (False, 403, 0)])
def test_another_machine_waits_for_a_move_only_if_it_has_the_key(client, dashboard, has_key, status, version):
    dashboard.lan_port, id, sent = 8351, client.new_game(), []
    key, unread = (
        dashboard.table.preferences.now.key * has_key,
        [{"type": "http.request", "body": b"", "more_body": False}],
    )
    scope = {
        "type": "http", "http_version": "1.1", "method": "GET", "path": f"/api/games/{id}",
        "query_string": f"after=0&key={key}".encode(), "headers": [(b"host", b"localhost")],
        "client": ("192.0.2.7", 1),
    }  # fmt: skip

    async def receive():
        if unread:
            return unread.pop()
        client.act(id, "skip")  # only a request that waits listens for more
        return await asyncio.Future()

    async def send(message):
        sent.append(message)

    async def ask():
        await LongPollMiddleware(client.application, dashboard)(scope, receive, send)
        dashboard.changes.listeners.clear()  # its loop is about to end

    with ThreadPoolExecutor() as elsewhere:  # Playwright may have left a loop running on this thread
        elsewhere.submit(asyncio.run, ask()).result()
    assert (sent[0]["status"], client.state(id)["version"]) == (status, version)
