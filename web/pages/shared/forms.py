"""Reads an action from a form.

A form has the same fields as the API's JSON, but as people type them: dice as "1 1 5", points as "1,500", a
tick as "on". Each is parsed by the type that the action's class gives that field, so a new action needs
nothing here.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial

import msgspec
from flask import request

from scorer.dice import Dice
from scorer.errors import Malformed
from scorer.game.position import Position
from scorer.game.roll_off import is_rolling_off
from scorer.play.action import Action
from scorer.play.actions import ACTIONS, parse_action
from scorer.text import names_in, parse_number
from web.pages.shared.idempotency import idempotency_key_in

_FOR_THE_PAGE = ("back", "sure")  # where to go afterwards, and that a doubtful total has been asked about
_FIELD_TYPES = {
    kind: {field.name: field.type for field in msgspec.structs.fields(action)}
    for kind, action in ACTIONS.items()
}


def is_from_the_outbox() -> bool:
    """Says whether a page's script sent the request. It then shows a refusal or a question itself."""
    return "X-Outbox" in request.headers


def _check_one_name(typed: str, position: Position) -> None:
    """Refuses several names in one field, unless a player who comes back is really called that."""
    names = names_in(typed)
    if len(names) > 1 and all(player.name != typed for player in position.roster.players):
        raise Malformed(f"That looks like {len(names)} names. Let one player join at a time.")


def _parse_field(name: str, text: str, kind: object, read_dice: Callable[[str], Dice]) -> object:
    """Returns a field's value, parsed by its type. One that the action lacks stays text, to be refused."""
    if kind in (Dice, Dice | None):
        return read_dice(text)
    if kind in (int, int | None):
        return parse_number(text, name.capitalize())
    if kind == list[int]:
        return [parse_number(number, name.capitalize()) for number in text.split()]
    return text == "on" if kind is bool else text


def _with_sign(typed: dict[str, str]) -> dict[str, str]:
    """Returns the fields with `sign` folded into `points`.

    A phone's number pad has no minus, so a form may ask for the sign separately.
    """
    fields = {name: text for name, text in typed.items() if name != "sign"}
    if typed.get("sign") == "-" and "points" in typed:
        fields["points"] = str(-abs(parse_number(typed["points"], "Points")))
    return fields


def _nested(fields: dict[str, object]) -> dict[str, object]:
    """Returns the fields with "options.target" as `target` within `options`, as the API has it."""
    nested: dict[str, dict[str, object]] = {}
    for name, value in fields.items():
        if "." in name:
            outer, _, inner = name.partition(".")
            nested.setdefault(outer, {})[inner] = value
    return {name: value for name, value in fields.items() if "." not in name} | nested


def action_in(form: Mapping[str, str], position: Position) -> Action:
    """Returns the action that a form describes. In a roll-off, a throw of one die is a roll-off's die."""
    typed = {name: text for name, text in form.items() if name not in _FOR_THE_PAGE}
    typed["tap"] = idempotency_key_in(form)
    if typed.get("type") == "join":
        _check_one_name(typed.get("name", ""), position)
    is_throw = typed.get("type") == "roll"
    is_one_die = re.fullmatch(r"\s*\d\s*", typed.get("dice", ""))
    if is_throw and is_one_die and is_rolling_off(position):
        typed |= {"type": "roll_off", "die": typed.pop("dice")}
    sizes = position.next_sizes if is_throw else [position.rules.dice]
    read_dice = partial(position.variant.parse, sizes=sizes)
    kinds = _FIELD_TYPES.get(typed.get("type", ""), {})
    fields = {
        name: _parse_field(name, text, kinds.get(name), read_dice) for name, text in _with_sign(typed).items()
    }
    return parse_action(_nested(fields))


def doubt_about(action: Action, position: Position) -> str:
    """Returns why a typed total looks like a slip of the finger, or "". The table may insist on it."""
    if action.total is None or action.total <= 0 or position.variant.can_make(action.total):
        return ""
    return f"No dice add up to {action.total:,} by these rules."
