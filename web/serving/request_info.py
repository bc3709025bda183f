"""What the long-poll middleware needs to know of a request, before Flask has seen it."""

import re
from collections.abc import Hashable
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from werkzeug.http import parse_cookie

from web.serving.access import is_loopback, offered_keys

_CHECKED_HEADERS = "host", "origin", "sec-fetch-site", "sec-fetch-dest"  # those that `access.guard` goes by


class RequestInfo(NamedTuple):
    on_host: bool
    keys: tuple[str, ...]  # that it offers
    after_count: str | None  # the change counter, as the page last saw it
    after_version: tuple[str, str] | None  # a game's id, and the version of it that the script has
    after_cursor: str | None  # in the table's feed
    is_cacheable: bool  # many screens ask it at once, and its answer has nothing in it for one of them alone
    cache_key: Hashable  # the same for requests that Flask would answer alike

    @classmethod
    def of(cls, scope: Any) -> "RequestInfo":
        """Reads an ASGI scope."""
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        path, query = scope["path"], dict(parse_qsl(scope["query_string"].decode("latin-1")))
        on_host = is_loopback((scope["client"] or [""])[0])
        keys = offered_keys(parse_cookie(headers.get("cookie", "")), headers.get("authorization", ""), query)
        game = re.fullmatch(r"/api/games/([^/]+)", path)
        checked = tuple(headers.get(name) for name in _CHECKED_HEADERS)
        return cls(
            on_host,
            keys,
            after_count=headers.get("x-after"),
            after_version=(game[1], query["after"]) if game and "after" in query else None,
            after_cursor=query.get("after") if path == "/api/table" else None,
            is_cacheable="x-after" in headers or path == "/camera/preview.jpg",
            cache_key=(path, scope["query_string"], checked, on_host, keys),
        )
