"""Template filters that name and sort dice as the page's game does: a 1 is a 10 in Cosmic Wimpout."""

import re
from collections.abc import Iterable

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from scorer.rules.presets import ZONK
from scorer.variants.lookup import variant_of
from scorer.variants.sun import SUN
from scorer.variants.variant import Variant


def _variant(context: Context) -> Variant:
    """Returns the variant of the page's game, or else of the rules in the editor, or else Zonk."""
    game = context.get("game")
    return variant_of(game.position.rules if game else context.get("tried") or ZONK)


@pass_context
def spell(context: Context, dice: Iterable[int]) -> str:
    """Returns dice as "1-1-5"."""
    return _variant(context).spell(dice)


@pass_context
def in_order(context: Context, dice: Iterable[int]) -> list[int]:
    """Returns dice sorted as the variant ranks its faces."""
    return sorted(dice, key=_variant(context).faces.index)


def typed(dice: Iterable[int]) -> str:
    """Returns dice as they would be typed, such as "115" or "S23"."""
    return "".join("S" if die == SUN else str(die) for die in dice)


@pass_context
def face(context: Context, value: int) -> str:
    """Returns the name of one face."""
    return _variant(context).face(value)


def unbroken(text: str) -> Markup:
    """Returns a text as HTML in which no line can end in the middle of a throw."""
    return Markup(re.sub(r"\d+(-\w+)+", r'<span class="unbroken">\g<0></span>', str(escape(text))))


DICE_FILTERS = {each.__name__: each for each in (spell, in_order, typed, face, unbroken)}
