"""What any template may call."""

import secrets
import unicodedata
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from scorer.dice import spell
from scorer.game.deeds import Deed, last_done, last_undone
from scorer.game.evidence import Reply
from scorer.game.hits import counted
from scorer.play.actions import about, blank, noun_for
from scorer.referee.asking import first_question
from scorer.reports.camera_record import camera_read
from scorer.reports.narration import about_hold, result_of
from web.pages.shared.colours import colour, colours, own_colour
from web.pages.shared.dice_menus import question_menus, throw_menus
from web.pages.shared.forms import here
from web.pages.shared.night import day_in_words, several
from web.storage.evening import night_of

_LETTER_EMS = 0.6  # the width of an average bold letter, or a little more
_LENGTHS = {
    "longest": 24,
    "longer": 14,
    "long": 8,
}  # letters' widths beyond which a text is set smaller


def _width(text: str) -> float:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1.5 if c in "MW" else 1 for c in text)


def length(text: str) -> str:
    """The class by which a long name or number is set smaller, rather than cut."""
    return next((name for name, least in _LENGTHS.items() if _width(text) > least), "")


def size_to_fit(text: str, room: float, largest: float) -> float:
    """Returns a font size at which a text is no wider than its room."""
    return round(min(largest, room / (_LETTER_EMS * max(1, _width(text)))), 1)


def deed_name(deed: Deed, hit_unit: str) -> str:
    """In a word, for where the whole note has no room."""
    return f"the {noun_for(deed.move.kind) if deed.move else hit_unit}"


def signed(points: int) -> str:
    return f"{points:+,}".replace("-", "−")


def player_page(name: str) -> str:
    return f"/player?name={quote(name, safe='').replace('~', '%7E')}"  # in the letters of a form's way back


def new_idempotency_key() -> str:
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
    about, about_hold, blank, camera_read, colour, colours, counted, day_in_words, deed_name, first_question,
    here, last_done, last_undone, length, new_idempotency_key, night_of, own_colour, player_page,
    question_menus, reply_fields, result_of, several, signed, size_to_fit, throw_menus,
)  # fmt: skip
HELPERS = {helper.__name__: helper for helper in _HELPERS}
