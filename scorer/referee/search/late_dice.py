"""Joins two sightings into one throw, where a die came late, was fetched or was thrown again."""

import math

from msgspec.structs import replace

from scorer.dice import without
from scorer.game.evidence import SeenDie, Sighting, chance_from
from scorer.referee.search import priors

LATEST_SECONDS = 20.0  # in which a fallen die may still complete a throw
_ROLLING_SECONDS = 2.0  # in which a die may still have been on its way, and nobody holds and throws again
_MOST_KNOCKED = 1  # more dice that come up as they lay were picked up and thrown
_PART_OF_IT = 3.0  # the least log odds of a late die: the count, not its roll, says that it was thrown


def _less(dice: list[SeenDie], values: tuple[int, ...]) -> list[SeenDie]:
    """Returns the dice without one of each of these values. A cocked one goes first."""
    rest = sorted(dice, key=lambda die: not die.cocked)
    for value in values:
        rest.remove(next(die for die in rest if die.value == value))
    return rest


def joined(first: Sighting, late: Sighting) -> tuple[Sighting, float] | None:
    """Returns the throw that two sightings make together and its weight, or None if they cannot be one.

    The dice of the first must still lie there. One that has gone from its place and come up again with the
    same value was knocked, and one that has come up with another was knocked over or thrown again.
    """
    seconds = late.at - first.at
    if first.photo or late.photo or late.after_gap or late.after or not 0 <= seconds <= LATEST_SECONDS:
        return None
    arrived = [die for die in late.dice if die.was_thrown]
    stayed = tuple(die.value for die in late.dice if not die.was_thrown and die.value is not None)
    displaced = without(first.in_view, stayed)
    knocked = without(displaced, without(displaced, late.thrown))  # these have come up again as they were
    lost = without(without(displaced, knocked), without(first.in_view, first.thrown))  # and these have not
    added, cocked = _less(arrived, knocked), any(die.cocked for die in first.dice)
    is_levelled = cocked and len(knocked) == 1
    if len(lost) > min(1, len(added)) or len(knocked) > _MOST_KNOCKED or not (added or is_levelled):
        return None

    rolling, thrown = seconds < _ROLLING_SECONDS, chance_from(late.throw_log_odds)
    weight = math.log(thrown if rolling else thrown + (1 - thrown) * math.exp(priors.FETCHED))
    if not (cocked and len(arrived) == 1):
        weight += priors.KNOCKED * len(knocked)
        if lost:
            alike = (die for die in first.dice if die.value == lost[0] and die.was_thrown)
            never_thrown = max(1 - die.presence * chance_from(die.thrown_log_odds) for die in alike)
            turned = priors.KNOCKED if len(added) > 1 else priors.THROWN_AGAIN
            weight += math.log(never_thrown + math.exp(turned))
    if not rolling:
        weight += priors.FALLEN_DIE * (len(added) - len(lost))
        weight += priors.TAKEN_MEANWHILE * max(0, late.taken - len(knocked + lost))

    own = _less([die for die in first.dice if die.was_thrown], lost)
    dice = (
        *(replace(die, cocked=False) if cocked and len(added) == len(lost) else die for die in own),
        *(replace(die, thrown_log_odds=max(die.thrown_log_odds, _PART_OF_IT)) for die in added),
        *(die for die in first.dice if not die.was_thrown),
    )
    return replace(first, dice=dice, at=late.at, unread=late.unread), weight


def came_at_once(first: Sighting, late: Sighting) -> bool:
    """Did more dice come while those of the first lay untouched, and may still have been rolling?"""
    return late.at - first.at < _ROLLING_SECONDS and joined(first, late) is not None
