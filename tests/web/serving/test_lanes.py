"""Slow and large requests queue by themselves, and a move waits for none of them."""

import asyncio
import http.client
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from tests.support.running import Running
from web import limits
from web.serving import lanes

# A coach that thinks until it is sent a line.
SLOW_COACH = """
import sys, web.cli, web.pages.table as table
table.advice_for = lambda position: sys.stdin.readline() and None
web.cli.zonkcam()
"""


def sent(server, method, path):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request(method, path)
    return closing(connection)


def test_a_move_is_answered_while_the_coach_keeps_everybody_waiting(tmp_path):
    command = [sys.executable, "-c", SLOW_COACH]
    serve = "serve", "--data", tmp_path, "--camera", "none"
    with Running(*serve, command=command, stdin=subprocess.PIPE) as server, ExitStack() as waiting:
        id = server.new_game()
        server.act(id, "11234")
        asked = [
            waiting.enter_context(sent(server, "POST", f"/games/{id}/advice")) for _ in range(limits.QUEUED)
        ]
        assert server.act(id, "bank")["version"] == 2
        status, answer = server.call(f"/games/{id}/advice", b"")
        assert (status, "Try again in a moment" in answer["error"]) == (503, True)
        print("\n" * limits.QUEUED, file=server.process.stdin, flush=True)
        assert {each.getresponse().status for each in asked} == {303}


def test_a_body_is_read_only_once_there_is_room_for_it(client):
    async def order_of_entry():
        lane, entered = lanes.Lane(client.application, body_bytes=10), []

        async def upload(name, length):
            async with lane.room_for(length):
                entered.append(name)
                await asyncio.sleep(0)
                entered.append(f"{name} done")

        await asyncio.gather(upload("a", 6), upload("unsized", None), upload("b", 4), upload("huge", 99))
        return entered

    assert asyncio.run(order_of_entry()) == [
        "a", "b", "a done", "b done", "unsized", "unsized done", "huge", "huge done",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("method", "paths", "body_bytes"),
    [
        ("POST", "/api/games/a/photo /games/a/photo /api/import /import /rules/upload", limits.UPLOAD_BYTES),
        ("POST", "/camera/frame", limits.FRAME_BYTES),
        ("GET", "/games/a/story /records", limits.BODY_BYTES),
        ("GET", "/api/games/a/export", limits.UPLOAD_BYTES),
    ],
)
def test_which_requests_share_a_lane(client, method, paths, body_bytes):
    every = lanes.Lanes(client.application)
    [lane] = {every.of(method, path) for path in paths.split()}
    assert (lane is every.usual, lane.body_bytes) == (False, body_bytes)
    assert every.of("POST", "/api/games/a/actions") is every.of("GET", "/nowhere") is every.usual
