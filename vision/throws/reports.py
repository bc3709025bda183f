"""What the detector tells, and what it may be told."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from vision.reader.reading import Die, Reading


@dataclass(frozen=True)
class SeenThrow:
    t: float
    thrown: Reading
    aside: tuple[Die, ...] = ()
    odds: float = math.inf  # log odds that anything was thrown
    die_odds: tuple[float, ...] = ()  # then, of having been part of it: for `thrown.found`, and for `aside`
    covered: tuple[int, ...] = ()  # the values last seen where a hand is now
    unread: int = 0  # things of a die's size that came too, and could not be read
    taken: int = 0  # dice that have left the table since the last throw
    arm: float | None = None  # see `arm_bearing`
    after_gap: bool = False  # nobody saw these dice come: they changed while the camera could not see

    @property
    def likely(self) -> bool:
        return not self.after_gap and self.odds > 0


@dataclass(frozen=True)
class Taking:
    """The last of the dice has left the table."""

    arm: float


class Expected(NamedTuple):
    """What a game knows of the count. It says when a throw is whole, and the referee alone weighs it."""

    hand: int  # dice in all
    due: int | None  # dice to be thrown, if the hold is known
