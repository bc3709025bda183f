"""A variant's turn as arrays: every hand that can come up, and what each of its throws offers."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from scorer.variants.variant import TurnState, Variant

Values = NDArray[np.float64]
_Offer = tuple[
    tuple[int, int], ...
]  # for each hand that may follow, the most steps of points that lead to it


def _as_solved(state: TurnState) -> TurnState:
    """Void throws are left out, and which dice are thrown again after one changes no chance."""
    return state._replace(
        dice=state.whole, kept=(), sun_held=False, must_throw="yes" if state.must_throw else ""
    )


class Chain:
    """Throws that offer the same are one outcome. `then` and `steps` are indexed by option and outcome."""

    def __init__(self, variant: Variant) -> None:
        self._variant, self._step = variant, variant.rules.step
        self._numbers: dict[TurnState, int] = {}
        self.states: list[TurnState] = []
        for count in range(1, variant.rules.dice + 1):
            self.number(variant.state_with(count))
        outcomes: dict[_Offer, int] = {}
        links, starts = list[tuple[int, float]](), []
        for state in self.states:  # which grows as new ones are reached
            starts.append(len(links))
            links.append((0, 0.0))  # so that even a hand without an outcome has a sum
            links += [
                (outcomes.setdefault(offer, len(outcomes)), chance)
                for offer, chance in self._offers(state).items()
            ]
        widest = max(map(len, outcomes))
        self.then, self.steps = np.ascontiguousarray(
            np.array([(offer * widest)[:widest] for offer in outcomes]).T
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

    def _offers(self, state: TurnState) -> dict[_Offer, float]:
        offers: dict[_Offer, float] = defaultdict(float)
        for dice, chance in self._variant.throws(state) if state.dice else ():
            options = reversed(self._variant.judge(state, dice).options)
            if best := {self.number(option.then): option.points // self._step for option in options}:
                offers[tuple(sorted(best.items()))] += chance
        return offers

    def mean(self, values: Values) -> Values:
        """From a value for each outcome, on the last axis, to its mean for each hand. A zonk counts as 0."""
        return np.add.reduceat(values[..., self._outcomes] * self._chances, self._starts, axis=-1)
