"""What dice are worth, and which of a throw's dice may be held."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from scorer.dice import Dice, checked_dice, count_dice, spell, throws_of, without
from scorer.errors import Illegal
from scorer.rules.combinations import combinations_of
from scorer.rules.settings import Rules


class Hold(NamedTuple):
    dice: Dice
    points: int


@lru_cache(maxsize=64)
def hold_points(rules: Rules) -> dict[Dice, int]:
    """Every set of dice that splits wholly into combinations, with the points of its best split."""
    by_size: list[dict[Dice, int]] = [{(): 0}, *({} for _ in range(rules.dice))]
    for size, splits in enumerate(by_size):
        for (dice, points), combination in product(splits.items(), combinations_of(rules)):
            if size + len(combination.dice) <= rules.dice:
                grown = tuple(sorted(dice + combination.dice))
                larger = by_size[len(grown)]
                larger[grown] = max(larger.get(grown, 0), points + combination.points)
    return {dice: points for splits in by_size[1:] for dice, points in splits.items()}


@lru_cache(maxsize=8192)
def holds_of(rules: Rules, throw: Dice) -> tuple[Hold, ...]:
    worth = hold_points(rules)
    parts: list[Dice] = [()]
    for face, count in Counter(throw).items():
        parts = [part + (face,) * taken for part in parts for taken in range(count + 1)]
    holds = (Hold(part, worth[part]) for part in parts if part in worth)
    return tuple(sorted(holds, key=lambda hold: (-hold.points, len(hold.dice), hold.dice)))


def legal_holds(rules: Rules, dice: Iterable[int]) -> tuple[Hold, ...]:
    """The holds of a throw, best first. None means a zonk."""
    throw = checked_dice(dice)
    if len(throw) > rules.dice:
        raise Illegal(f"That is {len(throw)} dice, and {rules.name} is played with {rules.dice}.")
    return holds_of(rules, throw)


@lru_cache(maxsize=256)
def zonk_chance(rules: Rules, count: int) -> float:
    return sum(chance for throw, chance in throws_of(count) if not holds_of(rules, throw))


def dice_left(rules: Rules, throw: Dice, hold: Dice) -> int:
    return len(throw) - len(hold) or rules.dice


def best_hold_leaving(rules: Rules, throw: Dice, left: int) -> Hold | None:
    return next((h for h in holds_of(rules, throw) if dice_left(rules, throw, h.dice) == left), None)


def is_legal(rules: Rules, throw: Dice, hold: Dice) -> bool:
    return hold in hold_points(rules) and not without(hold, throw)


def check_hold(rules: Rules, throw: Dice, hold: Dice) -> None:
    if without(hold, throw):
        raise Illegal(f"The throw {spell(throw)} does not have {spell(hold)} in it.")
    if hold in hold_points(rules):
        return
    scoring = max((part.dice for part in holds_of(rules, hold)), key=len, default=())
    idle = without(hold, scoring)
    if len(idle) > 1:
        raise Illegal(f"{count_dice(len(idle))} of that hold do not score: {spell(idle)}.")
    place = {3: "fourth ", 6: "seventh "}.get(scoring.count(idle[0]), "")
    raise Illegal(f"The {place}{idle[0]} does not score, so it cannot be held.")
