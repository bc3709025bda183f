"""Solving from cold, and advice after that. The baseline is only listing every throw's holds."""

import random
from dataclasses import replace
from statistics import mean

from scorer import FIVE_THOUSAND, ZONK, advise
from scorer.coach.solver import solver_for
from scorer.rules.holds import hold_points
from scorer.rules.presets import PRESETS
from scorer.variants.lookup import variant_of
from tests.benchmarks.timing import timed

# Values with no common divisor, eight dice, and the highest opening and penalty.
FINEST = replace(
    ZONK, name="The finest rules", dice=8, one=101, five=1, three_ones=1_000_000, three_twos=999_983,
    three_threes=33_331, three_fours=4447, three_fives=557, three_sixes=67, four_ones=70_001,
    five_ones=800_011, low_straight=1511, high_straight=2503, six_straight=30_011, three_pairs=751,
    full_house=12_007, of_a_kind="doubling", opening=100_000, minimum_bank=99_999, three_zonks=100_000,
    target=10**9, ending="last_turn",
)  # fmt: skip
HARDEST = replace(FINEST, name="The finest rules, with triples extended", extend_triples=True)


def cold(work, rules):
    for cached in (solver_for, hold_points, variant_of):
        cached.cache_clear()
    return timed(work, rules)


def list_holds(rules):
    variant = variant_of(rules)
    return [variant.zonk_chance(variant.state_with(count + 1)) for count in range(rules.dice)]


def run():
    chance = random.Random(0)
    for rules in (*PRESETS.values(), replace(ZONK, dice=8), replace(FIVE_THOUSAND, dice=8), FINEST, HARDEST):
        listing = cold(list_holds, rules)
        solving = cold(lambda r: advise(r, [5] * r.dice, opened=False), rules)
        throws = [chance.choices(range(1, 7), k=rules.dice) for _ in range(500)]
        advice = mean(timed(advise, rules, throw) for throw in throws)
        print(
            f"  {rules.name}, {rules.dice} dice: solved in {solving:.0f} ms "
            f"(baseline {listing:.0f} ms), advice {advice:.2f} ms"
        )
    chasing = cold(lambda r: advise(r, [1, 1, 2, 3, 4, 5, 6, 6], stake=70_000, need=100_000), HARDEST)
    print(f"  {HARDEST.name}, for the chance of 30,000 more: {chasing:.0f} ms")
