"""The exact value of one turn under any rules, by backward induction over the stake.

With T the worth of throwing on, B that of banking (0 where it is not allowed), s the stake and u the state:

    T[s, u] = the mean, over the throws in u, of the best of their options' max(T, B)[s + points, then]

Every option adds points, so a row of stakes needs only higher ones. From the `ceiling` on, play no longer
changes, and T is a straight line in s. Stakes are counted in the rules' steps, and states by their numbers.

A table has a bounded number of rows. Where the stakes outnumber them, each row stands for a `grain` of
several steps, and the values are close rather than exact.
"""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scorer.coach.chain import Chain, Values
from scorer.rules.settings import Rules
from scorer.variants.lookup import variant_of
from scorer.variants.variant import TurnState

MOST_STAKES = 40_000  # steps. Play is taken to change no more above them, and a larger need to have no chance
_MOST_WORK = 230_000_000  # options weighed for one table: under two seconds, and enough for eight usual dice
_ROW_WORK = 2000  # NumPy's own cost for each row, in options
_CHASE_WORK = 5  # how much dearer a row of chances is than a row of points
_MOST_VALUES = 500_000  # in one table: 4 MB
_FAR_STAKE = 1e11  # points: so many that nothing but the risk of a zonk decides the play
_MOST_SWEEPS = 2000  # of value iteration, for rules under which it hardly converges
_NEGLIGIBLE = 1e-15  # a chance from which a chase is not followed further
_EQUAL_CHANCE = 1 - 1e-12  # of the best chance: within rounding, so the points decide
_MOST_ROWS_AT_ONCE = 64  # which bounds the memory of one step
_FEWEST_ROWS = 16
_KEPT_TABLES = 16  # for all rules together


class Banking(NamedTuple):
    """The stakes, in points, at which banking pays."""

    least: int = 0
    most: int | None = None
    beyond: int = 0  # what it is worth above the `most`


class _Table(NamedTuple):
    values: Values
    row_points: int


class Solver:
    def __init__(self, rules: Rules) -> None:
        self.step, self._chain = rules.step, Chain(variant_of(rules))
        self._each = np.arange(self._chain.steps.shape[1])
        self._slope, self._gain = self._lines_at(_FAR_STAKE)
        self.ceiling = self._find_ceiling()
        affordable = _MOST_WORK // (self._chain.steps.size + _ROW_WORK)
        self._most_rows = min(affordable, _MOST_VALUES // len(self._chain.states))
        self._most_chased = min(affordable // _CHASE_WORK, self._most_rows)
        penalties = rules.three_zonks + rules.zonk_penalty
        highest_floor = -(-(rules.least_to_bank(opened=False) + penalties) // self.step)
        self.exact = self.ceiling < MOST_STAKES and max(self.ceiling, highest_floor) <= self._most_rows
        self._chases: dict[int, Values] = {}  # by grain

    def _lines_at(self, stake: float) -> tuple[Values, Values]:
        """Returns each state's slope and gain of throwing on, if play were always as at this stake."""
        chain = self._chain
        slope, gain = np.zeros((2, len(chain.states)))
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

    def _find_ceiling(self) -> int:
        """Returns the stake from which play no longer changes.

        Values are convex in the stake, so above it they are lines.
        """

        def is_settled(stake: int) -> bool:
            return np.allclose(self._lines_at(stake * self.step), (self._slope, self._gain), rtol=1e-9)

        stakes = [_FEWEST_ROWS]
        while (higher := stakes[-1] * 5 // 4) < MOST_STAKES:
            stakes.append(higher)
        if not is_settled(stakes[-1]):
            return MOST_STAKES
        return stakes[bisect_left(stakes, True, hi=len(stakes) - 1, key=is_settled)]

    def _rows_up(self, grain: int) -> NDArray[np.int64]:
        """Returns how many rows each option leads up the table."""
        return np.asarray(np.maximum(1, (self._chain.steps + grain // 2) // grain))

    @lru_cache(_KEPT_TABLES)  # noqa: B019  (it keeps a solver alive only as long as one of its tables)
    def _table(self, banking: Banking) -> _Table:
        """Returns T, for the stakes below those at which it is a line, or is flat."""
        chain, columns, floor = self._chain, len(self._chain.states), -(-banking.least // self.step)
        span = max(self.ceiling, floor) if banking.most is None else banking.most // self.step + 1
        grain = -(-span // self._most_rows)
        rows, row_points = -(-span // grain), grain * self.step
        stakes = np.arange(2 * rows)[:, None] * float(row_points)
        banked = np.where(stakes >= banking.least, stakes, 0)
        if banking.most is None:
            slope, throw_on = np.where(chain.may_bank, 1, self._slope), stakes * self._slope + self._gain
        else:
            slope, throw_on = np.zeros(columns), np.tile(banking.beyond * self._slope, (2 * rows, 1))
            banked[rows:] = banking.beyond
        banked, unsolved = banked * chain.may_bank, rows
        if floor and banking.most is None and grain == 1:  # from the floor up, play is as it is without one
            known = self._table(Banking()).values
            throw_on[: len(known)], unsolved = known, floor
        worth = np.maximum(throw_on, banked)
        # A hold that leaps past the table lands on the lines: clip it, and add what was clipped.
        steps = np.minimum(rounded := self._rows_up(grain), rows)
        leap = (rounded - steps) * row_points * slope[chain.then]
        # What was rounded away is added too, but only from the floor up. Below it, few points get banked.
        whole_leap = (chain.steps - steps * grain) * self.step * slope[chain.then]
        block = min(int(steps.min()), _MOST_ROWS_AT_ONCE)  # rows that need none of each other
        places = (np.arange(block)[:, None, None] + steps) * columns + chain.then
        for top in range(unsolved, 0, -block):
            low = max(0, top - block)
            options = worth.ravel()[low * columns :].take(places[: top - low])
            options += whole_leap if low * grain >= floor else leap
            throw_on[low:top] = chain.mean(options.max(axis=1))
            worth[low:top] = np.maximum(throw_on[low:top], banked[low:top])
        return _Table(throw_on[:rows].copy(), row_points)

    def throwing_on(self, stake: float, state: TurnState, banking: Banking) -> float:
        """Returns the turn's expected points if the dice are thrown now, and it is played for points."""
        table, row_points = self._table(banking)
        row, column = stake / row_points, self._chain.number(state)
        if row >= len(table):
            if banking.most is not None:
                return float(self._slope[column] * banking.beyond)
            return float(self._slope[column] * stake + self._gain[column])
        below = float(table[int(row), column])
        if row == int(row):
            return below
        above = self.throwing_on((int(row) + 1) * row_points, state, banking)
        return below + (above - below) * (row % 1)

    def _chase_to(self, rows: int, grain: int) -> Values:
        """Returns a table by the rows still needed: the chance of making them, and the points added so."""
        chain, steps = self._chain, self._rows_up(grain)
        chase = self._chases.get(grain, np.zeros((2, 0, len(chain.states))))
        done, reach = chase.shape[1], int(steps.max())
        if rows <= done or (done > reach and not chain.wins.any() and chase[0, -reach:].max() < _NEGLIGIBLE):
            return chase
        more = max(rows, min(2 * done, self._most_chased), _FEWEST_ROWS) - done
        chase = np.concatenate([chase, np.zeros((2, more, len(chain.states)))], axis=1)
        made = np.where(chain.may_bank, [[1.0], [0.0]], [self._slope, self._gain])[:, chain.then]
        for row in range(max(done, 1), chase.shape[1]):
            short = np.where(chain.wins[chain.then], 0, row - steps)
            chance, added = np.where(short > 0, chase[:, np.maximum(short, 0), chain.then], made)
            added = added + chance * chain.steps * self.step
            best = np.where(chance >= chance.max(axis=0) * _EQUAL_CHANCE, added, -1).argmax(axis=0)
            chase[:, row] = chain.mean(np.array([chance[best, self._each], added[best, self._each]]))
        chase[:, 0] = self._slope, self._gain
        self._chases[grain] = chase
        return chase

    def _steps_to_chase(self, short: int) -> int:
        steps = max(0, -(-short // self.step))
        if self._chain.wins.any():  # far enough behind, only the throw that wins outright counts
            return min(steps, 2 * self.ceiling + 4 * int(self._chain.steps.max()))
        return steps

    def chases_exactly(self, short: int) -> bool:
        return self._steps_to_chase(short) < self._most_chased

    def chasing(self, short: int, state: TurnState) -> tuple[float, float]:
        """Returns the chance of banking `short` more points by throwing on, and the points expected."""
        row, column = self._steps_to_chase(short), self._chain.number(state)
        if row >= MOST_STAKES:
            return 0.0, 0.0
        grain = 1 if self.chases_exactly(short) else -(-MOST_STAKES // self._most_chased)
        row = -(-row // grain)
        if row >= (chase := self._chase_to(row + 1, grain)).shape[1]:
            return 0.0, 0.0
        return float(chase[0, row, column]), float(chase[1, row, column])


@lru_cache(maxsize=8)
def solver_for(rules: Rules) -> Solver:
    return Solver(rules)
