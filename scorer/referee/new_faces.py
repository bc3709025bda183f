"""Gives values to the dice that were seen with an unknown face."""

from collections.abc import Mapping
from itertools import zip_longest

from msgspec.structs import replace

from scorer.game.records import Sighting

Worth = Mapping[bytes, int | None]  # by a face's portrait. None for something that is no die


def with_values(seen: Sighting, worth: Worth) -> Sighting:
    """It is then as if they had been read, so it is judged afresh."""
    if not any(face.portrait in worth for face in seen.unknown):
        return seen
    count = len(seen.dice)
    thrown = list(zip_longest(seen.dice, seen.die_odds[:count], seen.runners_up, fillvalue=0))
    aside = list(zip_longest(seen.aside, seen.die_odds[count:], (), fillvalue=0))
    for face in seen.unknown:
        if (value := worth.get(face.portrait)) is not None:
            (thrown if face.thrown else aside).append((value, face.odds, 0))
    thrown, aside = sorted(thrown), sorted(aside)
    return replace(
        seen,
        dice=tuple(value for value, _, _ in thrown),
        aside=tuple(value for value, _, _ in aside),
        runners_up=tuple(runner_up for _, _, runner_up in thrown),
        die_odds=() if seen.odds is None else tuple(odds for _, odds, _ in thrown + aside),
        unknown=tuple(face for face in seen.unknown if face.portrait not in worth),
        asked=False,
    )
