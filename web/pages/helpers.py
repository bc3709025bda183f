"""What any template may call."""

import secrets
from collections.abc import Callable
from typing import Any

from scorer.dice import spell
from scorer.game.deeds import Deed, last_done, last_undone
from scorer.play.subjects import about
from scorer.referee.queue import question, question_id
from scorer.referee.replies import Reply
from scorer.reports.narration import result_of
from web.pages.dice_menus import question_menus, throw_menus
from web.pages.forms import here
from web.pages.table_view import counted

_COLOURS = 10
_LENGTHS = {"longest": 24, "longer": 14, "long": 8}  # characters beyond which a text is set smaller
_DEEDS = {
    "throw": ("roll", "photo", "roll_off"),
    "hold": ("hold", "hold_die"),
    "bank": ("bank",),
    "turn": ("score_turn", "skip"),
    "sighting": ("seen",),
    "answer": ("answer",),
    "ending": ("end_game",),
}


def colour(player: int) -> str:
    """The class that gives a player their colour."""
    return f"colour{player % _COLOURS}"


def length(text: str) -> str:
    """The class by which a long name or number is set smaller, rather than cut."""
    return next((name for name, least in _LENGTHS.items() if len(text) > least), "")


def deed_name(deed: Deed, hit_unit: str) -> str:
    """In a word, for where the whole note has no room."""
    if not deed.move:
        return f"the {hit_unit}"
    return "the " + next((name for name, kinds in _DEEDS.items() if deed.move.kind in kinds), "change")


def new_tap() -> str:
    return secrets.token_hex(8)


def reply_fields(reply: Reply) -> dict[str, object]:
    """As a form sends them."""
    fields = {
        "choice": reply.choice,
        "dice": spell(reply.dice),
        "hold": spell(reply.hold),
        "player": reply.player,
    }
    return {name: value for name, value in fields.items() if value not in ("", None)}


_HELPERS: tuple[Callable[..., Any], ...] = (
    about, colour, counted, deed_name, here, last_done, last_undone, length, new_tap,
    question, question_id, question_menus, reply_fields, result_of, throw_menus,
)  # fmt: skip
HELPERS = {helper.__name__: helper for helper in _HELPERS}
