"""Where a form leads afterwards, and which page of a long list is shown.

A form names the page that it is on in its `back` parameter, and its view redirects there. Only paths of this
dashboard are followed, so that no link can make it send somebody to another site.
"""

import re
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, TypeVar
from urllib.parse import urlencode

from flask import redirect, request
from werkzeug import Response

_Item = TypeVar("_Item")
_LONGEST_QUERY = 4000  # characters. Enough for the longest reason in any script, and for any browser
_NOT_TYPED = ("about", "version", "tap")  # a form that is drawn again gets new ones


def current_url() -> str:
    """Returns the path of the page being drawn, for its forms to come back to."""
    if request.method == "POST":
        return "/"  # the home page, which shows a refused new game again
    return f"{request.path}?page={page}" if (page := request.args.get("page", type=int)) else request.path


def _is_local(url: str) -> bool:
    return bool(re.fullmatch(r"/(\w[\w/?=&%.+-]*)?", url, re.ASCII))


def back_url() -> str:
    """Returns the page that a form was on, or the home page if that is not one of ours."""
    referrer, url = request.referrer or "", request.args.get("back", "")
    if not url and referrer.startswith(request.host_url):
        url = "/" + referrer.removeprefix(request.host_url)
    return url if _is_local(url) else "/"


def url_after_refusal() -> str:
    """Returns where a refused form leads: back, unless it names a page to `retry` on.

    That page gets what was typed as its query, so that nobody has to type it again.
    """
    if not _is_local(url := request.args.get("retry", "")):
        return back_url()
    typed = [(name, text) for name, text in request.form.items() if name not in _NOT_TYPED]
    return f"{url}?{urlencode([('back', back_url()), *typed])[:_LONGEST_QUERY]}"


def redirect_back() -> Response:
    return redirect(back_url(), 303)


class Page(NamedTuple):
    """One page of a list whose items are numbered from the oldest. Page 1 has the newest."""

    items: range
    number: int
    total: int  # how many pages there are

    def newest_first(self, oldest_first: Sequence[_Item]) -> list[_Item]:
        """Returns this page's items out of the whole list."""
        return [oldest_first[index] for index in reversed(self.items)]


def requested_page(item_count: int, page_size: int) -> Page:
    """Returns the page that the query asks for, or the nearest one that exists."""
    total = max(1, ceil(item_count / page_size))
    number = min(total, max(1, request.args.get("page", 1, int)))
    stop = item_count - (number - 1) * page_size
    return Page(range(max(0, stop - page_size), stop), number, total)
