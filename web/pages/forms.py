"""What the pages' forms have in common."""

import re

from flask import redirect, request
from werkzeug import Response

from scorer.errors import Malformed
from scorer.game.position import Position
from scorer.play.actions import AnyAction, parse_action
from scorer.text import parse_number
from web import limits

_NUMBERS = ("version", "turn", "roll", "player", "points", "die")
_SWITCHES = ("shift", "end_turn", "bank")


def way_back() -> str:
    """The page that a form was on, if it is one of ours."""
    referrer, page = request.referrer or "", request.args.get("back", "")
    if not page and referrer.startswith(request.host_url):
        page = "/" + referrer.removeprefix(request.host_url)
    return page if re.fullmatch(r"/(\w[\w/?=&%.+-]*)?", page, re.ASCII) else "/"


def go_back() -> Response:
    return redirect(way_back(), 303)


def posted_action(position: Position) -> AnyAction:
    """A form has the same fields as the API's JSON, as people type them."""
    fields: dict[str, object] = {}
    sizes = position.next_sizes if request.form.get("type") == "roll" else [position.rules.dice]
    for name, text in request.form.items():
        if name in ("dice", "hold"):
            fields[name] = position.variant.parse(text, sizes)
        elif name == "seats":
            fields[name] = [parse_number(seat, "A seat") for seat in text.split()]
        elif name in _NUMBERS:
            fields[name] = parse_number(text, name.capitalize())
        else:
            fields[name] = text == "on" if name in _SWITCHES else text
    return parse_action(fields)


def uploaded(field: str) -> tuple[bytes, str]:
    request.max_content_length = limits.UPLOAD_BYTES
    file = request.files.get(field)
    if not file:
        raise Malformed("Choose a file first.")
    return file.read(), file.filename or ""


def page_of(count: int, size: int) -> tuple[range, int, int]:
    """The items on the page asked for, its number, and how many pages there are. Page 1 is the newest."""
    pages = max(1, -(-count // size))
    page = min(pages, max(1, request.args.get("page", 1, int)))
    return range(max(0, count - page * size), count - (page - 1) * size), page, pages
