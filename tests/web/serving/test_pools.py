"""Slow and large requests queue by themselves, and a move waits for none of them."""

import asyncio
import http.client
import io
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from tests.support.running import serving, zonkcam_after
from web import limits
from web.formats.exports import MOST_EXPORT_BYTES
from web.serving import pools

# A coach that thinks until it is sent a line.
SLOW_COACH = """
import sys, web.pages.table.routes as table
table.advice_for = lambda position: sys.stdin.readline() and None
"""


def sent(server, method, path):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request(method, path)
    return closing(connection)


def test_a_move_is_answered_while_the_coach_keeps_everybody_waiting(tmp_path):
    command = zonkcam_after(SLOW_COACH)
    with serving(tmp_path, command=command, stdin=subprocess.PIPE) as server, ExitStack() as waiting:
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


def test_only_two_of_the_largest_bodies_are_read_at_once(client):
    async def order_of_entry():
        (pool, _), entered = pools.Pools(client.application).of("POST", "/import"), []

        async def upload(name):
            async with pool.entered():
                entered.append(name)
                await asyncio.sleep(0)
                entered.append(f"{name} done")

        await asyncio.gather(*map(upload, "abc"))
        return entered

    with ThreadPoolExecutor() as elsewhere:  # Playwright may have left a loop running on this thread
        order = elsewhere.submit(asyncio.run, order_of_entry()).result()
    assert order == ["a", "b", "a done", "b done", "c", "c done"]


FILES = {
    "POST /api/games/a/photo": limits.UPLOAD_BYTES,
    "POST /games/a/photo": limits.UPLOAD_BYTES,
    "POST /rules/upload": limits.UPLOAD_BYTES,
    "POST /api/import": MOST_EXPORT_BYTES,
    "POST /import": MOST_EXPORT_BYTES,
    "GET /api/games/a/export": limits.BODY_BYTES,
}


@pytest.mark.parametrize(
    "largest",
    [
        FILES,
        {"POST /camera/frame": limits.FRAME_BYTES},
        dict.fromkeys(["GET /games/a/story", "GET /records"], limits.BODY_BYTES),
        dict.fromkeys(["GET /games/a/film.mkv", "GET /backup.zip"], limits.BODY_BYTES),
    ],
)
def test_which_requests_share_a_pool(client, largest):
    every = pools.Pools(client.application)
    usual, found = every.of("GET", "/nowhere"), [every.of(*request.split()) for request in largest]
    [pool] = {pool for pool, _ in found}
    assert (pool is usual[0], [most for _, most in found]) == (False, list(largest.values()))
    assert every.of("POST", "/api/games/a/actions") == usual == (usual[0], limits.BODY_BYTES)
    assert {every.of(*request.split(), is_let_in=False) for request in largest} == {usual}


@pytest.mark.parametrize(("path", "limit"), [("/import", "150 MB"), ("/games", "64 kB")])
def test_a_form_has_the_limit_that_its_view_declares(client, path, limit):
    client.post(path, data={"file": (io.BytesIO(), "a")}, environ_overrides={"CONTENT_LENGTH": str(10**9)})
    assert f"The limit here is {limit}." in client.get("/").text
