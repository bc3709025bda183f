"""What the reader reports."""

from dataclasses import dataclass
from enum import StrEnum


class Doubt(StrEnum):
    """Why a reading is unsure, in words that a player can act on."""

    NO_DICE = "No dice are in view."
    CUT_OFF = "A die is cut by the edge of the picture: throw nearer the middle."
    TOO_SMALL = "The dice are too small: move the camera closer."
    TOO_LOW = "The camera is too low: raise it to look down on the dice."
    HIDDEN = "A die is partly hidden: move what covers it."
    COCKED = "A die is cocked: throw it again."
    UNCLEAR = "A die's pips do not add up: check it, and avoid glare."
    FAINT = "A die is not plain to see: add light, or move the camera closer."
    STRAY = "Something else may be a die: check the count, or clear the table."


@dataclass(frozen=True)
class Die:
    """A top face. Positions are pixels of the upright picture."""

    value: int
    x: float
    y: float
    size: float
    confidence: float
    pips: tuple[tuple[float, float], ...] = ()
    runner_up: int = 0  # the likeliest other value
    doubt: Doubt | None = None
    colour: tuple[int, int, int] | None = None  # of its body, in OpenCV's 8-bit Lab


@dataclass(frozen=True)
class Reading:
    dice: tuple[Die, ...]
    stray: bool = False  # something was nearly taken for a die

    @property
    def values(self) -> list[int]:
        return sorted(die.value for die in self.dice)

    @property
    def doubt(self) -> Doubt | None:
        if not self.dice:
            return Doubt.NO_DICE
        doubts = {die.doubt for die in self.dice} | ({Doubt.STRAY} if self.stray else set())
        return next((doubt for doubt in Doubt if doubt in doubts), None)

    @property
    def sure(self) -> bool:
        """May this be scored without asking?"""
        return self.doubt is None
