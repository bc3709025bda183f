"""Reads a request's body on the event loop, so that a slow upload takes no thread."""

import asyncio
from typing import Any

_STALL_SECONDS = 15  # without a byte. A stalled upload holds a place in its pool until then


async def _read(receive: Any, most_bytes: int) -> tuple[bytearray, int]:
    """Returns the body, cut off at `most_bytes`, and its whole length.

    What is past the limit is read all the same, since a client that is still sending would miss the refusal.
    """
    body, length, more = bytearray(), 0, True
    while more:
        async with asyncio.timeout(_STALL_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionError
        body += message["body"][: most_bytes - len(body)]
        length, more = length + len(message["body"]), message["more_body"]
    return body, length


async def buffered(scope: Any, receive: Any, most_bytes: int) -> tuple[Any, Any]:
    """Reads the body, and returns an ASGI scope and a `receive` that gives it at once and keeps no copy.

    The scope has the true `Content-Length`, by which Flask refuses a body that was cut off. Raises
    `ConnectionError` if the client leaves, and `TimeoutError` if it stalls.
    """
    body, length = await _read(receive, most_bytes)
    unread = [body]

    async def receive_again() -> dict[str, object]:
        return {"type": "http.request", "body": unread.pop()}

    kept = [pair for pair in scope["headers"] if pair[0] not in (b"transfer-encoding", b"content-length")]
    return scope | {"headers": [*kept, (b"content-length", b"%d" % length)]}, receive_again
