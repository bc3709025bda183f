"""Cosmic Wimpout with ordinary dice: the 3 of the odd-coloured die is the Sun."""

from msgspec.structs import replace

from scorer.dice import SUN, UNDER_THE_SUN
from scorer.game.position import Position
from scorer.game.records import Sighting
from vision.reader.colours import Palette, palette_of
from vision.throws.reports import SeenThrow

_REMEMBERED_TURNS = 3


def _last_palette(position: Position) -> Palette | None:
    thrown = (throw.sighting for turn in position.turns[-_REMEMBERED_TURNS:] for throw in turn.throws)
    for seen in reversed([*filter(None, thrown), *position.waiting]):
        match seen.colours:
            case (l1, a1, b1, l2, a2, b2):
                return Palette((l1, a1, b1), (l2, a2, b2))
    return None


def with_sun(sighting: Sighting, seen: SeenThrow, position: Position) -> Sighting:
    """A view of all the dice shows the two colours. Other views go by the last that did."""
    dice, count = seen.thrown.dice + seen.aside, len(sighting.dice)
    whole = len(dice) == position.rules.dice
    own = palette_of([die.colour for die in dice if die.colour]) if whole else None
    palette = own if whole else _last_palette(position)
    threes = [
        index
        for index, die in enumerate(dice)
        if die.value == UNDER_THE_SUN and (die.pips or not die.portrait)
    ]
    if any(die.value == SUN for die in dice):  # the game's own cubes show it
        threes = []
    odd = {i: palette.is_odd(colour) if palette and (colour := dice[i].colour) else None for i in threes}
    suns = [index for index in threes if odd[index]]
    sighting = replace(sighting, colours=own.usual + own.odd if own else ())
    if len(suns) != 1:
        return replace(sighting, maybe_sun=any(odd[index] is not False for index in threes))
    # The Sun is the lowest value, so it moves to the front of its part, with all that is said about it.
    front = 0 if suns[0] < count else count
    order = [index for index in range(len(dice)) if index != suns[0]]
    order.insert(front, suns[0])
    values = tuple(SUN if index == suns[0] else dice[index].value for index in order)
    return replace(
        sighting,
        dice=values[:count],
        aside=values[count:],
        runners_up=tuple(dice[index].runner_up for index in order[:count]),
        die_odds=tuple(sighting.die_odds[index] for index in order) if sighting.die_odds else (),
    )
