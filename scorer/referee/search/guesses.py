"""Guesses at dice that a throw must have had, and that the camera did not see."""

import math
from collections import defaultdict
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from scorer.dice import FACES, Dice, throws_of
from scorer.variants.variant import Judgement, Option, TurnState, Variant

_MOST_GUESSES = 6  # for one reading. The rest are rare ways of scoring


class Whole(NamedTuple):
    """A throw with as many dice as were to be thrown."""

    dice: Dice
    weight: float = 0.0
    stands_in: bool = False  # for others that score the same, so later throws cannot show it to be right


@lru_cache(maxsize=4096)
def guesses_for(variant: Variant, state: TurnState, read: Dice) -> list[Whole]:
    """Returns whole throws with the `read` dice in them: one for each way of scoring, the likeliest first."""
    alike: dict[Judgement, list[tuple[Dice, float]]] = defaultdict(list)
    for more, chance in sorted(throws_of(state.dice - len(read)), key=lambda each: -each[1]):
        dice = tuple(sorted(read + more))
        alike[variant.judge(state, tuple(sorted(dice + state.kept)))].append((dice, chance))
    guesses = (
        Whole(throws[0][0], math.log(sum(chance for _, chance in throws)), len(throws) > 1)
        for throws in alike.values()
    )
    return sorted(guesses, key=lambda guess: -guess.weight)[:_MOST_GUESSES]


@lru_cache(maxsize=4096)
def throw_that_gives(variant: Variant, state: TurnState, hold: Dice) -> tuple[Dice, Option] | None:
    """Returns some throw whose best hold is this one, with that hold's option."""
    for rest in combinations_with_replacement(FACES, state.dice - len(hold)):
        dice = tuple(sorted(hold + rest))
        if (options := variant.judge(state, dice).options) and options[0].dice == hold:
            return dice, options[0]
    return None
