"""What the pages' forms have in common."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from hashlib import blake2s
from urllib.parse import urlencode

import msgspec
from flask import redirect, request
from werkzeug import Response

from scorer.dice import Dice
from scorer.errors import Malformed
from scorer.game.position import Position
from scorer.game.roll_off import is_rolling_off
from scorer.play.action import Action
from scorer.play.actions import ACTIONS, parse_action
from scorer.text import names_in, parse_number

_FOR_THE_PAGE = ("back", "sure")  # where to go afterwards, and that a doubtful total has been asked about
_LONGEST_QUERY = 4000  # characters. Enough for the longest reason in any script, and for any browser
_FIELD_TYPES = {
    kind: {field.name: field.type for field in msgspec.structs.fields(action)}
    for kind, action in ACTIONS.items()
}


def here() -> str:
    """The page being drawn, for its forms to come back to."""
    if request.method == "POST":
        return "/"  # the home page, which shows a refused new game again
    return f"{request.path}?page={page}" if (page := request.args.get("page", type=int)) else request.path


def _is_ours(page: str) -> bool:
    return bool(re.fullmatch(r"/(\w[\w/?=&%.+-]*)?", page, re.ASCII))


def way_back() -> str:
    """The page that a form was on, if it is one of ours."""
    referrer, page = request.referrer or "", request.args.get("back", "")
    if not page and referrer.startswith(request.host_url):
        page = "/" + referrer.removeprefix(request.host_url)
    return page if _is_ours(page) else "/"


def way_after_a_refusal() -> str:
    """A form that names a page to `retry` on gets back what was typed in it, as that page's query."""
    if not _is_ours(page := request.args.get("retry", "")):
        return way_back()
    typed = [(name, text) for name, text in request.form.items() if name not in ("about", "version", "tap")]
    return f"{page}?{urlencode([('back', way_back()), *typed])[:_LONGEST_QUERY]}"


def go_back() -> Response:
    return redirect(way_back(), 303)


def is_from_the_outbox() -> bool:
    """Was the request sent by a page's script, which shows a refusal or a question itself?"""
    return "X-Outbox" in request.headers


def idempotency_key_in(form: Mapping[str, str]) -> str:
    """A form's identity. Without JavaScript, the same form drawn at the same version is the same tap."""
    if "tap" in form or "about" not in form:
        return form.get("tap", "")
    return blake2s(repr(sorted(form.items())).encode(errors="replace"), digest_size=8).hexdigest()


def _check_one_newcomer(typed: str, position: Position) -> None:
    names = names_in(typed)
    if len(names) > 1 and all(player.name != typed for player in position.roster.players):
        raise Malformed(f"That looks like {len(names)} names. Let one player join at a time.")


def _as_typed(name: str, text: str, kind: object, read_dice: Callable[[str], Dice]) -> object:
    """A field's value, read by the type that its action gives it. The action refuses one that it lacks."""
    if kind in (Dice, Dice | None):
        return read_dice(text)
    if kind in (int, int | None):
        return parse_number(text, name.capitalize())
    if kind == list[int]:
        return [parse_number(number, name.capitalize()) for number in text.split()]
    return text == "on" if kind is bool else text


def _with_sign(typed: dict[str, str]) -> dict[str, str]:
    """A phone's number pad has no minus, so a form may ask for the `sign` of its points separately."""
    fields = {name: text for name, text in typed.items() if name != "sign"}
    if typed.get("sign") == "-" and "points" in typed:
        fields["points"] = str(-abs(parse_number(typed["points"], "Points")))
    return fields


def _nested(fields: dict[str, object]) -> dict[str, object]:
    """The form's field "options.target" is the API's `target` within `options`."""
    nested: dict[str, dict[str, object]] = {}
    for name, value in fields.items():
        if "." in name:
            outer, _, inner = name.partition(".")
            nested.setdefault(outer, {})[inner] = value
    return {name: value for name, value in fields.items() if "." not in name} | nested


def action_in(form: Mapping[str, str], position: Position) -> Action:
    """A form has the same fields as the API's JSON, as people type them."""
    typed = {name: text for name, text in form.items() if name not in _FOR_THE_PAGE} | {
        "tap": idempotency_key_in(form)
    }
    if typed.get("type") == "join":
        _check_one_newcomer(typed.get("name", ""), position)
    throws = typed.get("type") == "roll"
    if throws and is_rolling_off(position) and re.fullmatch(r"\s*\d\s*", typed.get("dice", "")):
        typed |= {"type": "roll_off", "die": typed.pop("dice")}
    sizes = position.next_sizes if throws else [position.rules.dice]
    read_dice = partial(position.variant.parse, sizes=sizes)
    kinds = _FIELD_TYPES.get(typed.get("type", ""), {})
    fields = {
        name: _as_typed(name, text, kinds.get(name), read_dice) for name, text in _with_sign(typed).items()
    }
    return parse_action(_nested(fields))


def doubt_about(action: Action, position: Position) -> str:
    """Why a typed total looks like a slip of the finger. It is the table's to insist on."""
    if action.total is None or action.total <= 0 or position.variant.can_make(action.total):
        return ""
    return f"No dice add up to {action.total:,} by these rules."


def uploaded(field: str) -> tuple[bytes, str]:
    file = request.files.get(field)
    if not file:
        raise Malformed("Choose a file first.")
    return file.read(), file.filename or ""


def page_of(count: int, size: int) -> tuple[range, int, int]:
    """The items on the page asked for, its number, and how many pages there are. Page 1 is the newest."""
    pages = max(1, -(-count // size))
    page = min(pages, max(1, request.args.get("page", 1, int)))
    return range(max(0, count - page * size), count - (page - 1) * size), page, pages
