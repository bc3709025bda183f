"""The functions that any template may call."""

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
from web.pages.shared.idempotency import new_idempotency_key
from web.pages.shared.navigation import current_url
from web.pages.shared.text_fitting import length_class, size_to_fit
from web.pages.shared.wording import day_in_words, plural, signed
from web.storage.evening import night_of


def deed_name(deed: Deed, hit_unit: str) -> str:
    """Returns what Undo or Redo would change in two words, such as "the bank", for a narrow button."""
    return f"the {noun_for(deed.move.kind) if deed.move else hit_unit}"


def player_page(name: str) -> str:
    """Returns the path of a player's page, in only those characters that `back_url` lets through."""
    return f"/player?name={quote(name, safe='').replace('~', '%7E')}"


def reply_fields(reply: Reply) -> dict[str, object]:
    """Returns an answer to a question as a form's hidden fields."""
    fields = {
        "choice": reply.choice,
        "dice": spell(reply.dice),
        "hold": spell(reply.hold),
        "player": reply.player,
    }
    return {name: value for name, value in fields.items() if value not in ("", None)}


_FUNCTIONS: tuple[Callable[..., Any], ...] = (
    about, about_hold, blank, camera_read, colour, colours, counted, current_url, day_in_words, deed_name,
    first_question, last_done, last_undone, length_class, new_idempotency_key, night_of, own_colour,
    player_page, plural, question_menus, reply_fields, result_of, signed, size_to_fit, throw_menus,
)  # fmt: skip
TEMPLATE_GLOBALS = {function.__name__: function for function in _FUNCTIONS}
