import asyncio
import http.client
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from web import limits
from web.serving.bodies import buffered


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


def test_a_body_that_breaks_off_is_never_taken_for_whole():
    messages = [{"type": "http.request", "body": b"{}", "more_body": True}, {"type": "http.disconnect"}]

    async def receive():
        return messages.pop(0)

    # Playwright may have left a loop running on this thread.
    with ThreadPoolExecutor() as elsewhere, pytest.raises(ConnectionError):
        elsewhere.submit(asyncio.run, buffered({"headers": []}, receive, 100)).result()
