"""What dice are worth when they split wholly into combinations."""

from functools import lru_cache
from itertools import product

from scorer.dice import Dice
from scorer.rules.combinations import Combination, combinations_of
from scorer.rules.settings import Rules
from scorer.rules.shapes import TRIPLES


@lru_cache(maxsize=256)
def hold_points(rules: Rules, triples: Dice = ()) -> dict[Dice, int]:
    """Returns every set of dice that splits wholly into combinations, with the points of its best split.

    A die of a face in `triples` scores as its triple.
    """
    further = (Combination("extend_triples", (face,), getattr(rules, TRIPLES[face])) for face in triples)
    combinations = (*combinations_of(rules), *further)
    by_size: list[dict[Dice, int]] = [{(): 0}, *({} for _ in range(rules.dice))]
    for size, splits in enumerate(by_size):
        for (dice, points), combination in product(splits.items(), combinations):
            if size + len(combination.dice) <= rules.dice:
                grown = tuple(sorted(dice + combination.dice))
                larger = by_size[len(grown)]
                larger[grown] = max(larger.get(grown, 0), points + combination.points)
    return {dice: points for splits in by_size[1:] for dice, points in splits.items()}
