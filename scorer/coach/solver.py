"""The exact value of one turn under any rules, by backward induction over the stake.

With T the worth of throwing on, B that of banking (0 where it is not allowed), s the stake and h the hand:

    T[s, h] = the mean, over the throws of h, of the best of their options' max(T, B)[s + points, then]

Every option adds points, so a row of stakes needs only higher ones. From the `ceiling` on, play no longer
changes, and T is a straight line in s. Stakes are counted in the rules' steps, and hands by their numbers.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from scorer.coach.chain import Chain, Values
from scorer.rules.settings import Rules
from scorer.variants.lookup import variant_of
from scorer.variants.variant import Hand

MOST_STAKES = 40_000  # rows in a table; rules that need more are solved as closely as these allow
_FAR_STAKE = 1e11
_MOST_SWEEPS = 2000
_NEGLIGIBLE = 1e-15
_EQUAL_CHANCE = 1 - 1e-12
_MOST_ROWS_AT_ONCE = 64
_FEWEST_ROWS = 16
_KEPT_TABLES = 32


class Banking(NamedTuple):
    """The stakes, in points, at which banking pays."""

    least: int = 0
    most: int | None = None
    beyond: int = 0  # what it is worth above the `most`


class Solver:
    def __init__(self, rules: Rules) -> None:
        self.step, self._chain = rules.step, Chain(variant_of(rules))
        self._each = np.arange(self._chain.steps.shape[1])
        self._slope, self._gain = self._lines_at(_FAR_STAKE)
        self.ceiling, self.exact = self._find_ceiling()
        self._table = lru_cache(_KEPT_TABLES)(self._solved)
        self._chase = np.zeros((2, 0, len(self._chain.hands)))

    def _lines_at(self, stake: float) -> tuple[Values, Values]:
        """Throwing on is worth slope x stake + gain, if play is at every stake as it is at this one."""
        chain = self._chain
        slope, gain = np.zeros((2, len(chain.hands)))
        points = chain.steps * float(self.step)
        for _ in range(_MOST_SWEEPS):
            banks = chain.may_bank & ((1 - slope) * stake >= gain)
            slopes = np.where(banks, 1, slope)[chain.then]
            gains = np.where(banks, 0, gain)[chain.then] + slopes * points
            best, before = (slopes * stake + gains).argmax(axis=0), gain
            slope, gain = chain.mean(slopes[best, self._each]), chain.mean(gains[best, self._each])
            if np.allclose(before, gain, rtol=1e-13, atol=0):
                break
        return slope, gain

    def _find_ceiling(self) -> tuple[int, bool]:
        """The stake from which play no longer changes. Values are convex, so above it they are lines."""
        ceiling = _FEWEST_ROWS
        while ceiling < MOST_STAKES:
            if np.allclose(self._lines_at(ceiling * self.step), (self._slope, self._gain), rtol=1e-9):
                return ceiling, True
            ceiling = ceiling * 5 // 4
        return MOST_STAKES, False

    def _solved(self, banking: Banking) -> Values:
        """T, for the stakes below those at which it is a line, or is flat."""
        chain, columns, floor = self._chain, len(self._chain.hands), -(-banking.least // self.step)
        rows = max(self.ceiling, floor) if banking.most is None else banking.most // self.step + 1
        stakes = np.arange(2 * rows)[:, None] * float(self.step)
        banked = np.where(stakes >= banking.least, stakes, 0)
        if banking.most is None:
            slope, throw_on = np.where(chain.may_bank, 1, self._slope), stakes * self._slope + self._gain
        else:
            slope, throw_on = np.zeros(columns), np.tile(banking.beyond * self._slope, (2 * rows, 1))
            banked[rows:] = banking.beyond
        banked, unsolved = banked * chain.may_bank, rows
        if floor and banking.most is None:  # from the floor up, play is as it is without one
            known = self._table(Banking())
            throw_on[: len(known)], unsolved = known, floor
        worth = np.maximum(throw_on, banked)
        # A hold that leaps past the table lands on the lines: clip it, and add what was clipped.
        steps = np.minimum(chain.steps, rows)
        leap = (chain.steps - steps) * self.step * slope[chain.then]
        block = min(int(steps.min()), _MOST_ROWS_AT_ONCE)  # rows that need none of each other
        places = (np.arange(block)[:, None, None] + steps) * columns + chain.then
        for top in range(unsolved, 0, -block):
            low = max(0, top - block)
            options = worth.ravel()[low * columns :].take(places[: top - low]) + leap
            throw_on[low:top] = chain.mean(options.max(axis=1))
            worth[low:top] = np.maximum(throw_on[low:top], banked[low:top])
        return throw_on[:rows].copy()

    def throwing_on(self, stake: float, hand: Hand, banking: Banking) -> float:
        """The turn's expected points if the hand is thrown now, and it is played for the most points."""
        table, row, column = self._table(banking), stake / self.step, self._chain.number(hand)
        if row >= len(table):
            if banking.most is not None:
                return float(self._slope[column] * banking.beyond)
            return float(self._slope[column] * stake + self._gain[column])
        below = float(table[int(row), column])
        if row == int(row):
            return below
        above = self.throwing_on((int(row) + 1) * self.step, hand, banking)
        return below + (above - below) * (row % 1)

    def _chase_to(self, rows: int) -> Values:
        """By the steps still needed: the chance of making them, and then the points added in doing so."""
        chase, chain = self._chase, self._chain
        done, reach = chase.shape[1], int(chain.steps.max())
        if rows <= done or (done > reach and not chain.wins.any() and chase[0, -reach:].max() < _NEGLIGIBLE):
            return chase
        more = max(rows, 2 * done, _FEWEST_ROWS) - done
        chase = np.concatenate([chase, np.zeros((2, more, len(chain.hands)))], axis=1)
        made = np.where(chain.may_bank, [[1.0], [0.0]], [self._slope, self._gain])[:, chain.then]
        for row in range(max(done, 1), chase.shape[1]):
            short = np.where(chain.wins[chain.then], 0, row - chain.steps)
            chance, added = np.where(short > 0, chase[:, np.maximum(short, 0), chain.then], made)
            added = added + chance * chain.steps * self.step
            best = np.where(chance >= chance.max(axis=0) * _EQUAL_CHANCE, added, -1).argmax(axis=0)
            chase[:, row] = chain.mean(np.array([chance[best, self._each], added[best, self._each]]))
        chase[:, 0] = self._slope, self._gain
        self._chase = chase
        return chase

    def chasing(self, short: int, hand: Hand) -> tuple[float, float]:
        """Throwing the hand for `short` more points: the chance of banking them, and the points expected."""
        row, column = max(0, -(-short // self.step)), self._chain.number(hand)
        if self._chain.wins.any():  # far enough behind, only the throw that wins outright counts
            row = min(row, 2 * self.ceiling + 4 * int(self._chain.steps.max()))
        if row >= MOST_STAKES or row >= (chase := self._chase_to(row + 1)).shape[1]:
            return 0.0, 0.0
        return float(chase[0, row, column]), float(chase[1, row, column])


@lru_cache(maxsize=8)
def solver_for(rules: Rules) -> Solver:
    return Solver(rules)
