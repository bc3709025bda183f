"""From rules to their variant, and to the holds of one throw."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from scorer.dice import Dice
from scorer.rules.settings import Rules
from scorer.variants.variant import Variant
from scorer.variants.wimpout import Wimpout
from scorer.variants.zonk import ZonkFamily


class Hold(NamedTuple):
    dice: Dice
    points: int


@lru_cache(maxsize=16)
def variant_of(rules: Rules) -> Variant:
    return Wimpout(rules) if rules.variant == "wimpout" else ZonkFamily(rules)


def legal_holds(rules: Rules, dice: Iterable[int]) -> tuple[Hold, ...]:
    """Returns the holds of a throw, the best first. A zonk has none."""
    variant = variant_of(rules)
    throw = variant.checked(dice)
    return tuple(
        Hold(each.dice, each.points) for each in variant.judge(variant.state_for(throw), throw).options
    )
