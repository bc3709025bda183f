"""The ways to read one sighting: which of its dice were thrown, which lay there, and what each shows."""

import math
from functools import lru_cache
from typing import NamedTuple

from scorer.dice import SUN, Dice, chance_of
from scorer.game.evidence import SeenDie, Sighting

_MOST_READINGS = 32
_SPARE = 5e-4  # the chance that a plain die is none of the game's
_LEAST_SHARE = 1e-4  # of the likeliest reading's chance. Later throws never make up for more


class Reading(NamedTuple):
    thrown: Dice = ()
    aside: Dice = ()
    unknown: int = 0  # further thrown dice, whose faces have no value yet

    @property
    def size(self) -> int:
        return len(self.thrown) + self.unknown


def chance_from(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def _with_die(reading: Reading, die: SeenDie, thrown: float) -> list[tuple[Reading, float]]:
    """Each way to add a die to a reading, with its chance. `thrown` is its chance of having been thrown."""
    ways, lay = [(reading, max(1 - die.presence, _SPARE))], die.presence * (1 - thrown)
    if die.value is None:
        return [*ways, (reading, lay), (reading._replace(unknown=reading.unknown + 1), die.presence * thrown)]
    ways.append((reading._replace(aside=tuple(sorted((*reading.aside, die.value)))), lay))
    for value, chance in die.chances:
        if value != SUN or SUN not in reading.thrown:
            dice = tuple(sorted((*reading.thrown, value)))
            ways.append((reading._replace(thrown=dice), die.presence * thrown * chance))
    return ways


@lru_cache(maxsize=256)
def readings_of(seen: Sighting) -> dict[Reading, float]:
    """The readings in which something was thrown, each with the log of its chance, the likeliest first.

    A photo does not show which dice were thrown. There, the fewer values a reading needs to have come up by
    chance, the likelier it is: the held ones were known already.
    """
    chances = {Reading(): 1.0}
    for die in (die for die in seen.dice if not die.covered):
        thrown, grown = 0.5 if seen.photo else chance_from(die.thrown_log_odds), dict[Reading, float]()
        for reading, chance in chances.items():
            for longer, share in _with_die(reading, die, thrown):
                earlier, gain = grown.get(longer, 0), chance * share * (2 if seen.photo else 1)
                grown[longer] = max(earlier, gain) if seen.photo else earlier + gain
        least = _LEAST_SHARE * max(grown.values())
        likeliest = sorted(grown.items(), key=lambda item: (-item[1], len(item[0].aside)))
        chances = {reading: chance for reading, chance in likeliest[: 8 * _MOST_READINGS] if chance > least}
    if seen.photo:
        return {
            reading: math.log(chance * chance_of(reading.thrown) / chance_of(reading.thrown + reading.aside))
            for reading, chance in chances.items()
            if reading.size
        }
    kept = [(reading, chance) for reading, chance in chances.items() if reading.size][:_MOST_READINGS]
    return {reading: math.log(chance) for reading, chance in kept}


def chance_of_no_throw(seen: Sighting) -> float:
    """The dice were only moved, or those that seemed thrown are no dice."""
    false = math.prod(1 - die.presence for die in seen.dice if die.thrown_log_odds >= 0)
    thrown = chance_from(seen.throw_log_odds)
    return 1 - thrown + thrown * false
