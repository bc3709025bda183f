"""Solving from cold, and advice after that. The baseline is only listing every throw's holds."""

import random
from dataclasses import replace
from statistics import mean

from scorer import FIVE_THOUSAND, ZONK, advise
from scorer.coach.solver import solver_for
from scorer.rules.holds import hold_points, holds_of, zonk_chance
from tests.benchmarks.timing import timed


def cold(work, rules):
    for cached in (solver_for, hold_points, holds_of, zonk_chance):
        cached.cache_clear()
    return timed(work, rules)


def run():
    chance = random.Random(0)
    for rules in (ZONK, FIVE_THOUSAND, replace(ZONK, dice=8), replace(FIVE_THOUSAND, dice=8)):
        listing = cold(lambda r: [zonk_chance(r, count + 1) for count in range(r.dice)], rules)
        solving = cold(lambda r: advise(r, [1] * r.dice, opened=False), rules)
        throws = [chance.choices(range(1, 7), k=rules.dice) for _ in range(500)]
        advice = mean(timed(advise, rules, throw) for throw in throws)
        print(
            f"  {rules.name}, {rules.dice} dice: solved in {solving:.0f} ms "
            f"(baseline {listing:.0f} ms), advice {advice:.2f} ms"
        )
