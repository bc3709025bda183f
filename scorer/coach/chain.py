"""A variant's turn as arrays: every hand that can come up, and what each of its throws offers."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from scorer.variants.variant import Hand, Variant

Values = NDArray[np.float64]
_Offer = tuple[
    tuple[int, int], ...
]  # for each hand that may follow, the most steps of points that lead to it


def _as_solved(hand: Hand) -> Hand:
    """Void throws are left out, and which dice are thrown again after one changes no chance."""
    return hand._replace(
        dice=hand.whole, kept=(), sun_held=False, must_throw="yes" if hand.must_throw else ""
    )


class Chain:
    """Throws that offer the same are one outcome. `then` and `steps` are indexed by option and outcome."""

    def __init__(self, variant: Variant) -> None:
        self._variant, self._step = variant, variant.rules.step
        self._numbers: dict[Hand, int] = {}
        self.hands: list[Hand] = []
        for count in range(1, variant.rules.dice + 1):
            self.number(variant.hand_of(count))
        outcomes: dict[_Offer, int] = {}
        links, starts = list[tuple[int, float]](), []
        for hand in self.hands:  # which grows as new ones are reached
            starts.append(len(links))
            links.append((0, 0.0))  # so that even a hand without an outcome has a sum
            links += [
                (outcomes.setdefault(offer, len(outcomes)), chance)
                for offer, chance in self._offers(hand).items()
            ]
        widest = max(map(len, outcomes))
        self.then, self.steps = np.ascontiguousarray(
            np.array([(offer * widest)[:widest] for offer in outcomes]).T
        )
        self._starts = np.array(starts)
        self._outcomes, self._chances = (np.array(column) for column in zip(*links, strict=True))
        self.may_bank = np.array([not hand.must_throw for hand in self.hands])
        self.wins = np.array([not hand.dice for hand in self.hands])

    def number(self, hand: Hand) -> int:
        hand = _as_solved(hand)
        if hand not in self._numbers:
            self._numbers[hand] = len(self.hands)
            self.hands.append(hand)
        return self._numbers[hand]

    def _offers(self, hand: Hand) -> dict[_Offer, float]:
        offers: dict[_Offer, float] = defaultdict(float)
        for dice, chance in self._variant.throws(hand) if hand.dice else ():
            options = reversed(self._variant.judge(hand, dice).options)
            if best := {self.number(option.then): option.points // self._step for option in options}:
                offers[tuple(sorted(best.items()))] += chance
        return offers

    def mean(self, values: Values) -> Values:
        """From a value for each outcome, on the last axis, to its mean for each hand. A zonk counts as 0."""
        return np.add.reduceat(values[..., self._outcomes] * self._chances, self._starts, axis=-1)
