"""The sets of dice that score as one, under given rules."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, permutations, product
from typing import NamedTuple

from scorer.dice import FACES, Dice
from scorer.rules.settings import LABELS, Rules

_TRIPLES = ("three_ones", "three_twos", "three_threes", "three_fours", "three_fives", "three_sixes")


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
            yield Combination(f"{count} of a kind", (face,) * count, getattr(rules, key) * 2 ** (count - 3))


@lru_cache(maxsize=64)
def combinations_of(rules: Rules) -> tuple[Combination, ...]:
    return tuple(c for c in _every_combination(rules) if c.points and len(c.dice) <= rules.dice)
