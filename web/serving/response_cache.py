"""A very short cache of responses, which coalesces requests that are alike.

After a move every screen asks for the same page, and all the while for the same picture. One of those
requests goes to Flask, and the others get a copy of its answer.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Any

Send = Callable[[Any], Awaitable[None]]
_FRESH_SECONDS = 0.2  # long enough for every screen to ask, and less than a screen waits between previews


class ResponseCache:
    def __init__(self) -> None:
        self._answers: dict[Hashable, asyncio.Task[list[Any]]] = {}

    async def _record(self, key: Hashable, answer: Callable[[Send], Awaitable[None]]) -> list[Any]:
        """Has Flask answer, and returns the response as two ASGI messages: its head and its whole body."""
        messages: list[Any] = []

        async def keep(message: Any) -> None:
            messages.append(message)

        try:
            await answer(keep)
        finally:
            asyncio.get_running_loop().call_later(_FRESH_SECONDS, self._answers.pop, key)
        body = b"".join(message.get("body", b"") for message in messages[1:])
        return [messages[0], {"type": "http.response.body", "body": body}]

    async def send(self, key: Hashable, answer: Callable[[Send], Awaitable[None]], send: Send) -> None:
        """Sends the cached response, and calls `answer` for it only if there is none, even in the making.

        `key` must hold all that the response depends on, including who may have it.
        """
        if key not in self._answers:
            self._answers[key] = asyncio.create_task(self._record(key, answer))
        for message in await asyncio.shield(self._answers[key]):
            await send(message)
