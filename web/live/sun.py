"""Cosmic Wimpout with ordinary dice: the 3 of the odd-coloured die is the Sun."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from scorer.game.evidence import SeenDie, Sighting, likeliest_first
from scorer.game.position import Position
from scorer.variants.sun import SUN, UNDER_THE_SUN
from vision.reader.colours import Palette, palette_of
from vision.reader.reading import Die

_REMEMBERED_SIGHTINGS = 12
_BY_CHANCE = 0.25  # that a 3 is the Sun, where its colour does not tell


def _last_palette(position: Position) -> Palette | None:
    """Returns the dice's two colours, from the latest sighting that showed them all."""
    for seen in islice(reversed(position.sightings.values()), _REMEMBERED_SIGHTINGS):
        match seen.colours:
            case (l1, a1, b1, l2, a2, b2):
                return Palette((l1, a1, b1), (l2, a2, b2))
    return None


def _as_sun(die: SeenDie, share: float) -> SeenDie:
    """Returns a die with this share of its chance of being a 3 given to the Sun."""
    chances = dict(die.chances)
    chances |= {SUN: chances[UNDER_THE_SUN] * share, UNDER_THE_SUN: chances[UNDER_THE_SUN] * (1 - share)}
    return replace(
        die, chances=tuple((value, chance) for value, chance in likeliest_first(chances) if chance)
    )


def with_sun(sighting: Sighting, dice: Sequence[Die], position: Position) -> Sighting:
    """Returns a sighting in which the odd-coloured die's 3 is the Sun.

    `dice` are the sighting's own, in its order. A view of them all shows the two colours, and other views go
    by the last that did.
    """
    whole = len(dice) == position.rules.dice
    own = palette_of([die.colour for die in dice if die.colour]) if whole else None
    palette = own if whole else _last_palette(position)
    threes = [i for i, die in enumerate(dice) if die.value == UNDER_THE_SUN and (die.pips or not die.crop)]
    if any(die.value == SUN for die in dice):  # the game's own cubes show it
        threes = []
    odd = {i: palette.is_odd(colour) if palette and (colour := dice[i].colour) else None for i in threes}
    suns = [i for i in threes if odd[i]]
    shares = {suns[0]: 1.0} if len(suns) == 1 else {i: _BY_CHANCE for i in threes if odd[i] is not False}
    records = (_as_sun(die, shares[i]) if i in shares else die for i, die in enumerate(sighting.dice))
    return replace(sighting, dice=tuple(records), colours=own.usual + own.odd if own else ())
