"""Cosmic Wimpout's Sun: a wild face that one of the dice has in place of its 3."""

from scorer.dice import Dice

SUN, UNDER_THE_SUN = 0, 3


def as_pips(dice: Dice) -> Dice:
    """Returns dice as ordinary ones show them, sorted."""
    return tuple(sorted(UNDER_THE_SUN if die == SUN else die for die in dice))
