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


def cold(work, rules):
    for cached in (solver_for, hold_points, variant_of):
        cached.cache_clear()
    return timed(work, rules)


def list_holds(rules):
    variant = variant_of(rules)
    return [variant.zonk_chance(variant.hand_of(count + 1)) for count in range(rules.dice)]


def run():
    chance = random.Random(0)
    for rules in (*PRESETS.values(), replace(ZONK, dice=8), replace(FIVE_THOUSAND, dice=8)):
        listing = cold(list_holds, rules)
        solving = cold(lambda r: advise(r, [5] * r.dice, opened=False), rules)
        throws = [chance.choices(range(1, 7), k=rules.dice) for _ in range(500)]
        advice = mean(timed(advise, rules, throw) for throw in throws)
        print(
            f"  {rules.name}, {rules.dice} dice: solved in {solving:.0f} ms "
            f"(baseline {listing:.0f} ms), advice {advice:.2f} ms"
        )
