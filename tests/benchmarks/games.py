"""Twenty whole filmed games, scored hands-free."""

import multiprocessing
from collections import Counter
from dataclasses import replace

import cv2

from scorer import FIVE_THOUSAND, ZONK
from tests.support.filmed_games import measure

SEEDS = range(1000, 1020)  # develop on others
TARGET = 3000


def one_game(seed):
    cv2.setNumThreads(1)
    return seed, *measure(seed, replace((ZONK, FIVE_THOUSAND)[(seed + seed // 10) % 2], target=TARGET))


def run():
    total = Counter()
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        for seed, tally, faults in pool.imap_unordered(one_game, SEEDS):
            total += tally
            print(f"  seed {seed}: {tally['wrong_turns']} of {tally['turns']} turns needed a tap")
            for fault in faults:
                print(f"    {fault}")
    right = 1 - total["wrong_turns"] / total["turns"]
    print(f"  {total['turns']} turns, {right:.2%} right with no tap", end=", ")
    print(f"{total['invented']} throws invented, {total['questions']} questions")
    for incident in ("bank after a clear", "lost die", "fiddling"):
        outcomes = ("handled", "asked", "silently wrong", "not repaired by one tap")
        print(f"  {incident}: " + ", ".join(f"{total[incident, outcome]} {outcome}" for outcome in outcomes))
