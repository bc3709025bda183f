"""The combinations of given rules: each set of dice that scores as one, with its points."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from scorer.dice import Dice
from scorer.rules.settings import Rules
from scorer.rules.shapes import SHAPES, TRIPLES


class Combination(NamedTuple):
    setting: str
    dice: Dice
    points: int


def _multiples_of_triples(rules: Rules) -> Iterator[Combination]:
    """Yields four and more of a kind, under rules that work their points out from the triple's."""
    if rules.of_a_kind not in ("doubling", "adding"):
        return
    for count in range(4, rules.dice + 1):
        times = 2 ** (count - 3) if rules.of_a_kind == "doubling" else count - 2
        for face, triple in TRIPLES.items():
            if points := getattr(rules, triple):
                yield Combination("of_a_kind", (face,) * count, times * points)


@lru_cache(maxsize=64)
def combinations_of(rules: Rules) -> tuple[Combination, ...]:
    stated = (
        Combination(setting, tuple(sorted(dice)), points)
        for setting, points in rules.shape_points.items()
        for dice in SHAPES[setting]
    )
    return (*stated, *_multiples_of_triples(rules))
