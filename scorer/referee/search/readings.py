"""The ways to read one sighting: which of its dice were thrown, which lay there, and what each shows.

The dice are taken to be independent. They are added one at a time, and unlikely readings are dropped on the
way.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from scorer.dice import Dice, chance_of
from scorer.game.evidence import SeenDie, Sighting, chance_from

_MOST_READINGS = 32  # of one sighting. Each is paired with every way on
_MOST_PARTIAL = 8 * _MOST_READINGS  # while dice are still being added, which may change their order
_SPARE = 5e-4  # the chance that a plain die is none of the game's
_LEAST_SHARE = 1e-4  # of the likeliest reading's chance. Later throws never make up for more


class Reading(NamedTuple):
    thrown: Dice = ()
    aside: Dice = ()
    unknown: int = 0  # further thrown dice, whose faces have no value yet

    @property
    def size(self) -> int:
        return len(self.thrown) + self.unknown


def _with_die(
    reading: Reading, die: SeenDie, thrown: float, unique_faces: frozenset[int]
) -> Iterator[tuple[Reading, float]]:
    """Yields each way to add a die to a reading, with its chance: as no die, as lying aside, or as thrown.

    `thrown` is its chance of having been thrown.
    """
    yield reading, max(1 - die.presence, _SPARE)
    lay = die.presence * (1 - thrown)
    if die.value is None:
        yield reading, lay
        yield reading._replace(unknown=reading.unknown + 1), die.presence * thrown
        return
    yield reading._replace(aside=tuple(sorted((*reading.aside, die.value)))), lay
    for value, chance in die.chances:
        if value not in unique_faces or value not in reading.thrown:
            dice = tuple(sorted((*reading.thrown, value)))
            yield reading._replace(thrown=dice), die.presence * thrown * chance


@lru_cache(maxsize=256)
def readings_of(seen: Sighting, unique_faces: frozenset[int]) -> dict[Reading, float]:
    """Returns the readings in which something was thrown, each with its weight, the likeliest first.

    A photo does not show which dice were thrown. There, the fewer values a reading needs to have come up by
    chance, the likelier it is: the held ones were known already.
    """
    chances = {Reading(): 1.0}
    for die in (die for die in seen.dice if not die.covered):
        thrown = 0.5 if seen.photo else chance_from(die.thrown_log_odds)
        grown: dict[Reading, float] = defaultdict(float)
        for reading, chance in chances.items():
            for longer, share in _with_die(reading, die, thrown, unique_faces):
                if seen.photo:  # thrown or aside costs nothing, and equal dice are not counted twice
                    grown[longer] = max(grown[longer], chance * share / thrown)
                else:
                    grown[longer] += chance * share
        least = _LEAST_SHARE * max(grown.values())
        likeliest = sorted(grown.items(), key=lambda item: (-item[1], len(item[0].aside)))
        chances = {reading: chance for reading, chance in likeliest[:_MOST_PARTIAL] if chance > least}
    throws = [(reading, chance) for reading, chance in chances.items() if reading.size]
    if seen.photo:
        return {
            reading: math.log(chance * chance_of(reading.thrown) / chance_of(reading.thrown + reading.aside))
            for reading, chance in throws
        }
    return {reading: math.log(chance) for reading, chance in throws[:_MOST_READINGS]}


def chance_of_no_throw(seen: Sighting) -> float:
    """Returns the chance that the dice were only moved, or that those which seemed thrown are no dice."""
    false = math.prod(1 - die.presence for die in seen.dice if die.was_thrown)
    thrown = chance_from(seen.throw_log_odds)
    return 1 - thrown + thrown * false
