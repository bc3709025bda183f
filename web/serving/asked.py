"""What `FrontDoor` needs to know of a request."""

import re
from collections.abc import Hashable
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from werkzeug.http import parse_cookie

from web.serving.access import KEY_COOKIE, is_loopback


class Asked(NamedTuple):
    on_host: bool
    keys: tuple[str | None, ...]  # those that it shows
    after_count: str | None
    after_version: tuple[str, str] | None  # a game's id, and the version of it that the asker has
    after_cursor: str | None  # in the table's feed
    is_common: bool  # many screens ask it at once, and its answer has nothing in it for one of them alone
    likeness: Hashable  # the same for requests that Flask would answer alike

    @classmethod
    def of(cls, scope: Any) -> "Asked":
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        path, query = scope["path"], dict(parse_qsl(scope["query_string"].decode("latin-1")))
        on_host = is_loopback((scope["client"] or [""])[0])
        cookie = parse_cookie(headers.get("cookie", "")).get(KEY_COOKIE)
        keys = cookie, headers.get("authorization", "").removeprefix("Bearer "), query.get("key")
        game = re.fullmatch(r"/api/games/([^/]+)", path)
        after_version = (game[1], query["after"]) if game and "after" in query else None
        after_cursor = query.get("after") if path == "/api/table" else None
        is_common = "x-after" in headers or path == "/camera/preview.jpg"
        guarded = tuple(map(headers.get, ("host", "origin", "sec-fetch-site", "sec-fetch-dest")))
        likeness = path, scope["query_string"], guarded, on_host, keys
        return cls(on_host, keys, headers.get("x-after"), after_version, after_cursor, is_common, likeness)
