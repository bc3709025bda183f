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
    return seed, measure(seed, replace((ZONK, FIVE_THOUSAND)[(seed + seed // 10) % 2], target=TARGET))


def run():
    total = Counter()
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        for seed, tally in pool.imap_unordered(one_game, SEEDS):
            total += tally
            print(f"  seed {seed}: {tally['right']} of {tally['turns']} turns right")
    print(f"  {total['right']} of {total['turns']} turns right, {total['questions']} questions")
    print(f"  {total['exact']} of {len(SEEDS)} games exact")
