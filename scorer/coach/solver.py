"""The exact value of one turn under any rules, by backward induction over the stake."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from scorer.dice import throws_of
from scorer.rules.holds import dice_left, holds_of
from scorer.rules.settings import Rules

Values = NDArray[np.float64]

MOST_STAKES = 40_000  # rows in a table; rules that need more are solved as closely as these allow
_FAR_STAKE = 1e11
_NEGLIGIBLE = 1e-15


class Solver:
    """Tables are indexed by the stake in steps, then by the dice to throw."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.step = rules.step
        self._group_throws()
        self._slope, self._gain = self._lines_at(_FAR_STAKE)
        self.ceiling, self.exact = self._find_ceiling()
        self._tables: dict[int, Values] = {}
        self._chase = np.zeros((2, 0, rules.dice + 1))

    def _group_throws(self) -> None:
        """Throws that offer the same best points for each number of dice left are one outcome."""
        rules, columns = self.rules, self.rules.dice + 1
        outcomes: dict[tuple[tuple[int, int], ...], Values] = {}
        for count in range(1, columns):
            for throw, chance in throws_of(count):
                holds = reversed(holds_of(rules, throw))
                best = {dice_left(rules, throw, hold.dice): hold.points // self.step for hold in holds}
                if best:
                    outcomes.setdefault(tuple(sorted(best.items())), np.zeros(columns))[count] += chance
        widest = max(map(len, outcomes))
        options = np.array([(outcome * widest)[:widest] for outcome in outcomes]).T
        self._left, self._steps = np.ascontiguousarray(options)  # option x outcome
        self._odds = np.array(list(outcomes.values()))  # outcome x dice thrown
        self._reach, self._least = int(self._steps.max()), int(self._steps.min())
        self._may_bank = np.arange(columns) < (rules.dice if rules.throw_after_clear else columns)

    def _lines_at(self, stake: float) -> tuple[Values, Values]:
        """Throwing on is worth slope x stake + gain, if play is at every stake as it is at this one."""
        slope, gain = np.zeros((2, self.rules.dice + 1))
        points, each = self._steps * float(self.step), np.arange(len(self._odds))
        for _ in range(2000):
            banks = self._may_bank & ((1 - slope) * stake >= gain)
            slopes = np.where(banks, 1, slope)[self._left]
            gains = np.where(banks, 0, gain)[self._left] + slopes * points
            best = (slopes * stake + gains).argmax(axis=0)
            before = gain
            slope, gain = slopes[best, each] @ self._odds, gains[best, each] @ self._odds
            if np.allclose(before, gain, rtol=1e-13, atol=0):
                break
        return slope, gain

    def _find_ceiling(self) -> tuple[int, bool]:
        """The stake from which play no longer changes. Values are convex, so above it they are lines."""
        ceiling = 16
        while ceiling < MOST_STAKES:
            if np.allclose(self._lines_at(ceiling * self.step), (self._slope, self._gain), rtol=1e-9):
                return ceiling, True
            ceiling = ceiling * 5 // 4
        return MOST_STAKES, False

    def _table(self, floor: int) -> Values:
        """The worth of throwing on, when banking needs `floor` steps."""
        if floor in self._tables:
            return self._tables[floor]
        rows, columns = max(self.ceiling, floor), self.rules.dice + 1
        start = floor or rows
        known = self._table(0)[:rows] if floor else np.zeros((0, columns))
        throw_on = np.arange(rows)[:, None] * self.step * self._slope + self._gain
        throw_on[: len(known)] = known
        # A hold that leaps past the table lands on the lines: clip it, and add what was clipped.
        steps = np.minimum(self._steps, rows)
        banked = np.arange(2 * rows)[:, None] * float(self.step) * self._may_bank
        banked[:floor] = 0
        worth = np.arange(2 * rows)[:, None] * self.step * self._slope + self._gain
        worth[:rows] = throw_on
        worth = np.maximum(worth, banked)
        leap = (self._steps - steps) * self.step * np.where(self._may_bank, 1, self._slope)[self._left]
        block = min(self._least, 64)
        places = np.arange(block)[:, None, None] * columns + steps * columns + self._left
        for top in range(start, 0, -block):
            low = max(0, top - block)
            options = worth.ravel()[low * columns :].take(places[: top - low]) + leap
            throw_on[low:top] = options.max(axis=1) @ self._odds
            worth[low:top] = np.maximum(throw_on[low:top], banked[low:top])
        self._tables[floor] = throw_on
        return throw_on

    def throwing_on(self, stake: float, dice: int, floor: int = 0) -> float:
        """The turn's expected points if `dice` are thrown now, and it is played for the most points."""
        table, row = self._table(-(-floor // self.step)), stake / self.step
        if row >= len(table):
            return float(self._slope[dice] * stake + self._gain[dice])
        below = float(table[int(row), dice])
        if row == int(row):
            return below
        above = self.throwing_on((int(row) + 1) * self.step, dice, floor)
        return below + (above - below) * (row % 1)

    def _chase_to(self, rows: int) -> Values:
        """By the steps still needed: the chance of making them by throwing on, and the points then added."""
        chase, columns = self._chase, self.rules.dice + 1
        done = chase.shape[1]
        if rows <= done or (done > self._reach and chase[0, -self._reach :].max() < _NEGLIGIBLE):
            return chase
        chase = np.concatenate([chase, np.zeros((2, max(rows, 2 * done, 128) - done, columns))], axis=1)
        made = np.where(self._may_bank, [[1.0], [0.0]], [self._slope, self._gain])[:, self._left]
        each = np.arange(len(self._odds))
        for row in range(max(done, 1), chase.shape[1]):
            short = row - self._steps
            chance, added = np.where(short > 0, chase[:, np.maximum(short, 0), self._left], made)
            added = added + chance * self._steps * self.step
            best = np.where(chance >= chance.max(axis=0) * (1 - 1e-12), added, -1).argmax(axis=0)
            chase[:, row] = np.array([chance[best, each], added[best, each]]) @ self._odds
        chase[:, 0] = self._slope, self._gain
        self._chase = chase
        return chase

    def chasing(self, short: int, dice: int) -> tuple[float, float]:
        """Throwing `dice` for `short` more points: the chance of banking them, and the points expected."""
        row = max(0, -(-short // self.step))
        if row >= MOST_STAKES:
            return 0.0, 0.0
        chase = self._chase_to(row + 1)
        if row >= chase.shape[1]:
            return 0.0, 0.0
        return float(chase[0, row, dice]), float(chase[1, row, dice])


@lru_cache(maxsize=8)
def solver_for(rules: Rules) -> Solver:
    return Solver(rules)
