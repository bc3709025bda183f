"""What dice are worth, and which of a throw's dice may be held."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, permutations, product
from typing import NamedTuple

from scorer.errors import Illegal
from scorer.rules.settings import LABELS, Rules
from scorer.text import Dice, checked_dice, count_dice, spell

FACES = range(1, 7)
_TRIPLES = ("three_ones", "three_twos", "three_threes", "three_fours", "three_fives", "three_sixes")


class Hold(NamedTuple):
    dice: Dice
    points: int


class Combination(NamedTuple):
    name: str
    dice: Dice
    points: int


def _every_combination(rules: Rules) -> Iterator[Combination]:
    shapes: list[tuple[str, Dice]] = [("one", (1,)), ("five", (5,))]
    shapes += [(key, (face,) * 3) for face, key in enumerate(_TRIPLES, 1)]
    shapes += [("four_ones", (1,) * 4), ("five_ones", (1,) * 5), ("six_straight", tuple(FACES))]
    shapes += [("low_straight", (1, 2, 3, 4, 5)), ("high_straight", (2, 3, 4, 5, 6))]
    shapes += [("three_pairs", faces * 2) for faces in combinations(FACES, 3)]
    shapes += [("full_house", (three,) * 3 + (two,) * 2) for three, two in permutations(FACES, 2)]
    if rules.of_a_kind == "fixed":
        kinds = enumerate(("four_of_a_kind", "five_of_a_kind", "six_of_a_kind"), 4)
        shapes += [(key, (face,) * count) for count, key in kinds for face in FACES]
    for key, dice in shapes:
        yield Combination(LABELS[key], tuple(sorted(dice)), getattr(rules, key))
    if rules.of_a_kind == "doubling":
        for (face, key), count in product(enumerate(_TRIPLES, 1), range(4, rules.dice + 1)):
            yield Combination(f"{count} of a kind", (face,) * count, getattr(rules, key) << count - 3)


@lru_cache(maxsize=64)
def combinations_of(rules: Rules) -> tuple[Combination, ...]:
    return tuple(c for c in _every_combination(rules) if c.points and len(c.dice) <= rules.dice)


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


def throws_of(count: int) -> Iterator[tuple[Dice, float]]:
    """Every different throw of so many dice, with its chance."""
    for throw in combinations_with_replacement(FACES, count):
        orders = math.factorial(count) // math.prod(math.factorial(throw.count(face)) for face in FACES)
        yield throw, orders / 6**count


@lru_cache(maxsize=256)
def zonk_chance(rules: Rules, count: int) -> float:
    return sum(chance for throw, chance in throws_of(count) if not holds_of(rules, throw))


def dice_left(rules: Rules, throw: Dice, hold: Dice) -> int:
    return len(throw) - len(hold) or rules.dice


def best_hold_leaving(rules: Rules, throw: Dice, left: int) -> Hold | None:
    return next((h for h in holds_of(rules, throw) if dice_left(rules, throw, h.dice) == left), None)


def without(dice: Dice, part: Dice) -> Dice:
    return tuple(sorted((Counter(dice) - Counter(part)).elements()))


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
