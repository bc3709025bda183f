"""The one table of the sets of dice that can score as one, by the setting that gives each its points."""

from itertools import combinations, permutations

from scorer.dice import FACES, Dice

TRIPLES = dict(
    enumerate(("three_ones", "three_twos", "three_threes", "three_fours", "three_fives", "three_sixes"), 1)
)
OF_A_KIND = {4: "four_of_a_kind", 5: "five_of_a_kind", 6: "six_of_a_kind"}  # with of_a_kind = "fixed"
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
