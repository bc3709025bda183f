"""A script says what each frame shows, where `Tabletop` acts out whole gestures. Places are in die widths."""

from functools import cache

import numpy as np
import pytest

from tests.support.tabletop import CELLS, SIZE
from vision.throws.ledger import Ledger
from vision.throws.observation import Mask, Observation

STEP = 1 / 16
HAND, THING = 2, 0.6  # radii
CENTRES = (np.arange(32 * CELLS) + 0.5 + 1j * (np.arange(18 * CELLS)[:, None] + 0.5)) / CELLS


@cache
def masks(hand, things):
    hands = np.abs(CENTRES - (1e9 if hand is None else hand)) < HAND
    foreground = (np.abs(CENTRES[..., None] - things) < THING).any(axis=2)
    return Mask.of(hands), Mask.of(foreground & ~hands)


class Script:
    """Keeps its `observations`, and a `ledger` of them from when that is first asked for."""

    def __init__(self):
        self.observations, self.t, self._ledger = [], 0, None

    def show(self, seconds, *dice, hand=None, things=None, after_gap=False):
        """Adds at least one frame. The foreground is at the dice, unless `things` gives its places."""
        things = [die.pose.place / SIZE for die in dice] if things is None else things
        for number in range(max(1, round(seconds / STEP))):
            self.t += STEP
            seen = Observation(self.t, SIZE / CELLS, dice, *masks(hand, (*things,)), after_gap and not number)
            self.observations.append(seen)
        return self

    @property
    def ledger(self):
        self._ledger = self._ledger or Ledger(self.observations[0])
        for seen in self.observations:
            if seen.t > self._ledger.now.t:
                self._ledger.update(seen)
        return self._ledger

    def lay(self, *dice, things=None):
        """Shows dice until they are at rest, and enters them in the ledger."""
        self.show(0.4, *dice, things=things).ledger.enter(list(self.ledger.new))
        return self

    def take(self, die, *staying):
        """A hand covers a die, and leaves its place bare."""
        return self.show(0.25, *staying, hand=die.pose.place / SIZE).show(0.4, *staying)


@pytest.fixture
def script():
    """It begins with a bare table."""
    return Script().show(0)
