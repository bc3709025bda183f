"""Template filters that name dice as the page's game does."""

import re
from collections.abc import Iterable

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from scorer.dice import SUN
from scorer.rules.presets import ZONK
from scorer.variants.lookup import variant_of
from scorer.variants.variant import Variant


def _variant(context: Context) -> Variant:
    game = context.get("game")
    return variant_of(game.position.rules if game else context.get("tried") or ZONK)


@pass_context
def spell(context: Context, dice: Iterable[int]) -> str:
    return _variant(context).spell(dice)


@pass_context
def in_order(context: Context, dice: Iterable[int]) -> list[int]:
    return sorted(dice, key=_variant(context).faces.index)


def typed(dice: Iterable[int]) -> str:
    """As they would be typed."""
    return "".join("S" if die == SUN else str(die) for die in dice)


@pass_context
def face(context: Context, value: int) -> str:
    return _variant(context).face(value)


def unbroken(text: str) -> Markup:
    """No line ends in the middle of a throw."""
    return Markup(re.sub(r"\d+(-\w+)+", r'<span class="unbroken">\g<0></span>', str(escape(text))))


DICE_FILTERS = {each.__name__: each for each in (spell, in_order, typed, face, unbroken)}
