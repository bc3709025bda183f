"""A variant's turn as a Markov decision process, in arrays.

It has every `TurnState` that can come up, by a number. Throws that offer the same options are one outcome, so
the solver works on a few hundred outcomes and not on every throw.
"""

from collections import defaultdict
from functools import cache

import numpy as np
from numpy.typing import NDArray

from scorer.variants.variant import TurnState, Variant

Values = NDArray[np.float64]
# For each state that may follow a throw, by its number, the most steps of points that lead to it.
_Outcome = tuple[tuple[int, int], ...]


@cache
def _as_solved(state: TurnState) -> TurnState:
    """Returns a state without what changes no chance: which dice are kept after a void throw, and words."""
    return state._replace(
        dice=state.whole, kept=(), sun_held=False, must_throw="yes" if state.must_throw else ""
    )


class Chain:
    """`then` and `steps` are indexed by option and outcome: the next state, and the points in steps."""

    def __init__(self, variant: Variant) -> None:
        self._variant, self._step = variant, variant.rules.step
        self._numbers: dict[TurnState, int] = {}
        self.states: list[TurnState] = []
        for count in range(1, variant.rules.dice + 1):
            self.number(variant.state_with(count))
        outcomes: dict[_Outcome, int] = {}
        links, starts = list[tuple[int, float]](), []
        for state in self.states:  # which grows as new ones are reached
            starts.append(len(links))
            links.append((0, 0.0))  # so that even a state without an outcome has a sum
            links += [
                (outcomes.setdefault(outcome, len(outcomes)), chance)
                for outcome, chance in self._outcomes_of(state).items()
            ]
        widest = max(map(len, outcomes))
        self.then, self.steps = np.ascontiguousarray(
            np.array([(outcome * widest)[:widest] for outcome in outcomes]).T
        )
        self._starts = np.array(starts)
        self._outcomes, self._chances = (np.array(column) for column in zip(*links, strict=True))
        self.may_bank = np.array([not state.must_throw for state in self.states])
        self.wins = np.array([not state.dice for state in self.states])

    def number(self, state: TurnState) -> int:
        state = _as_solved(state)
        if state not in self._numbers:
            self._numbers[state] = len(self.states)
            self.states.append(state)
        return self._numbers[state]

    def _outcomes_of(self, state: TurnState) -> dict[_Outcome, float]:
        found: dict[_Outcome, float] = defaultdict(float)
        for dice, chance in self._variant.throws(state) if state.dice else ():
            options = reversed(self._variant.judge(state, dice).options)
            if best := {self.number(option.then): option.points // self._step for option in options}:
                found[tuple(sorted(best.items()))] += chance
        return found

    def mean(self, values: Values) -> Values:
        """Takes a value for each outcome, on the last axis, to its mean for each state. A zonk is 0."""
        return np.add.reduceat(values[..., self._outcomes] * self._chances, self._starts, axis=-1)
