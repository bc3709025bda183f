"""The one table of the sets of dice that score as one, and what given rules make of it."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, permutations
from typing import TYPE_CHECKING, NamedTuple

from scorer.dice import FACES, Dice

if TYPE_CHECKING:
    from scorer.rules.settings import Rules

TRIPLES = dict(
    enumerate(("three_ones", "three_twos", "three_threes", "three_fours", "three_fives", "three_sixes"), 1)
)
OF_A_KIND = {4: "four_of_a_kind", 5: "five_of_a_kind", 6: "six_of_a_kind"}  # with of_a_kind = "fixed"
# The dice that each setting gives its points to.
SHAPES: dict[str, list[Dice]] = {
    "one": [(1,)],
    "five": [(5,)],
    **{setting: [(face,) * 3] for face, setting in TRIPLES.items()},
    "four_ones": [(1,) * 4],
    "five_ones": [(1,) * 5],
    **{setting: [(face,) * count for face in FACES] for count, setting in OF_A_KIND.items()},
    "low_straight": [(1, 2, 3, 4, 5)],
    "high_straight": [(2, 3, 4, 5, 6)],
    "six_straight": [tuple(FACES)],
    "full_house": [(three,) * 3 + (two,) * 2 for three, two in permutations(FACES, 2)],
    "three_pairs": [faces * 2 for faces in combinations(FACES, 3)],
    "four_and_pair": [(four,) * 4 + (two,) * 2 for four, two in permutations(FACES, 2)],
    "two_triplets": [faces * 3 for faces in combinations(FACES, 2)],
}


class Combination(NamedTuple):
    setting: str
    dice: Dice
    points: int


def _every_combination(rules: "Rules") -> Iterator[Combination]:
    for setting, shapes in SHAPES.items():
        if rules.of_a_kind == "fixed" or setting not in OF_A_KIND.values():
            yield from (Combination(setting, tuple(sorted(dice)), getattr(rules, setting)) for dice in shapes)
    if rules.of_a_kind in ("doubling", "adding"):
        for further in range(1, rules.dice - 2):
            times = 2**further if rules.of_a_kind == "doubling" else 1 + further
            for face, triple in TRIPLES.items():
                yield Combination("of_a_kind", (face,) * (3 + further), times * getattr(rules, triple))


@lru_cache(maxsize=64)
def combinations_of(rules: "Rules") -> tuple[Combination, ...]:
    return tuple(c for c in _every_combination(rules) if c.points and len(c.dice) <= rules.dice)
