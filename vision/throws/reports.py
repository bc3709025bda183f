"""What the detector reports, and what a game may tell it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from vision.reader.reading import Die, Reading


class DieReport(NamedTuple):
    """One die that was in view when a throw was reported."""

    die: Die
    thrown: bool  # the detector counts it into the throw. Otherwise it lies aside
    log_odds: float  # of its having been part of the throw, if there was one


@dataclass(frozen=True)
class SeenThrow:
    """Dice that came to rest together, and may have been thrown. For a photo, only `thrown` is given."""

    t: float
    thrown: Reading
    classified: tuple[DieReport, ...] = ()  # read it through `dice`
    log_odds: float = math.inf  # that anything was thrown
    covered: tuple[int, ...] = ()  # the values last seen where a hand is now
    unread: int = 0  # things of a die's size that came too, and could not be read
    taken: int = 0  # dice that have left the table since the last throw
    arm: float | None = None  # see `arm_bearing`
    after_gap: bool = False  # nobody saw these dice come: they changed while the camera could not see

    @classmethod
    def of(cls, t: float, dice: Sequence[DieReport], log_odds: float, stray: bool = False) -> "SeenThrow":
        """Returns the report whose reading is of those `dice` that count as thrown."""
        return cls(t, Reading.of((each.die for each in dice if each.thrown), stray), tuple(dice), log_odds)

    @property
    def dice(self) -> tuple[DieReport, ...]:
        """Every die in view, the thrown ones first. In a photo, all were thrown for certain."""
        return self.classified or tuple(DieReport(die, True, math.inf) for die in self.thrown.found)

    @property
    def aside(self) -> tuple[Die, ...]:
        return tuple(each.die for each in self.dice if not each.thrown)

    @property
    def likely(self) -> bool:
        """Was it seen to happen, and is it likelier a throw than not?"""
        return not self.after_gap and self.log_odds > 0


@dataclass(frozen=True)
class Taking:
    """A report that the last of the dice has left the table."""

    arm: float


class Expected(NamedTuple):
    """What a game knows of the count. The detector only tells by it when a throw is whole."""

    dice_in_play: int
    due: int | None  # dice to be thrown, if the hold is known
