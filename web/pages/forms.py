"""What the pages' forms have in common."""

import re
from collections.abc import Mapping
from hashlib import blake2s

from flask import redirect, request
from werkzeug import Response

from scorer.errors import Malformed
from scorer.game.position import Position
from scorer.game.roll_off import is_rolling_off
from scorer.play.actions import AnyAction, parse_action
from scorer.text import names_in, parse_number
from web import limits

_NUMBERS = ("version", "turn", "roll", "player", "points", "die", "place")
_SWITCHES = ("shift", "end_turn", "bank", "held")


def here() -> str:
    """The page being drawn, for its forms to come back to."""
    if request.method == "POST":
        return "/"  # the home page, which shows a refused new game again
    return f"{request.path}?page={page}" if (page := request.args.get("page", type=int)) else request.path


def way_back() -> str:
    """The page that a form was on, if it is one of ours."""
    referrer, page = request.referrer or "", request.args.get("back", "")
    if not page and referrer.startswith(request.host_url):
        page = "/" + referrer.removeprefix(request.host_url)
    return page if re.fullmatch(r"/(\w[\w/?=&%.+-]*)?", page, re.ASCII) else "/"


def go_back() -> Response:
    return redirect(way_back(), 303)


def _identity(form: Mapping[str, str]) -> str:
    """For a tap made without JavaScript. The same form, drawn at the same version, is the same tap."""
    return blake2s(repr(sorted(form.items())).encode(errors="replace"), digest_size=8).hexdigest()


def _check_one_newcomer(typed: str, position: Position) -> None:
    names = names_in(typed)
    if len(names) > 1 and all(player.name != typed for player in position.roster.players):
        raise Malformed(f"That looks like {len(names)} names. Let one player join at a time.")


def action_in(form: Mapping[str, str], position: Position) -> AnyAction:
    """A form has the same fields as the API's JSON, as people type them."""
    fields: dict[str, object] = {"tap": _identity(form)} if "about" in form else {}
    if form.get("type") == "join":
        _check_one_newcomer(form.get("name", ""), position)
    throws = form.get("type") == "roll"
    if throws and is_rolling_off(position) and re.fullmatch(r"\s*\d\s*", form.get("dice", "")):
        form = {**form, "type": "roll_off", "die": form["dice"]}
    sizes = position.next_sizes if throws else [position.rules.dice]
    for name, text in form.items():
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
