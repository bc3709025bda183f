"""What the reader reports."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

UNKNOWN = -1  # in place of a value, for a face that is not pips or a numeral, and has not been taught
_PLAINLY_A_DIE = 0.9


class Doubt(StrEnum):
    """Why a reading is unsure, in words that a player can act on."""

    NO_DICE = "No dice are in view."
    UNKNOWN = "A die shows a face that is not known yet: teach it."
    CUT_OFF = "A die is cut by the edge of the picture: throw nearer the middle."
    TOO_SMALL = "The dice are too small: move the camera closer."
    TOO_LOW = "The camera is too low: raise it to look down on the dice."
    HIDDEN = "A die is partly hidden: move what covers it."
    COCKED = "A die is cocked: throw it again."
    CLUTTER = "One of these may not be a die: check the count, or throw clear of other things."
    GLARE = "Glare hides part of a die: move the lamp or the camera."
    FAINT = "A die is too dark to read: add light."
    UNCLEAR = "A die's pips do not add up: check it."
    UNFAMILIAR = "A die's numeral or emblem is hard to make out: check it."
    UNSURE = "A die is hard to read: check it, or move the camera closer."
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
    portrait: bytes = b""  # of a face that may not be pips: a small PNG, as if from straight above
    legible: bool = False  # its only doubt is whether it is a die at all

    @property
    def plain(self) -> bool:
        """Is it beyond doubt a die, whether or not its face is known?"""
        return not self.doubt or (self.value == UNKNOWN and self.confidence > _PLAINLY_A_DIE)


@dataclass(frozen=True)
class Reading:
    dice: tuple[Die, ...]
    stray: bool = False  # something was nearly taken for a die
    unknown: tuple[Die, ...] = ()  # dice whose face is not known. They have no `value` to count

    @classmethod
    def of(cls, dice: Iterable[Die], stray: bool = False) -> "Reading":
        found = tuple(dice)
        known = tuple(die for die in found if die.value != UNKNOWN)
        return cls(known, stray, tuple(die for die in found if die.value == UNKNOWN))

    @property
    def found(self) -> tuple[Die, ...]:
        """Every die, known or not."""
        return self.unknown + self.dice

    @property
    def values(self) -> list[int]:
        return sorted(die.value for die in self.dice)

    @property
    def doubt(self) -> Doubt | None:
        if not self.found:
            return Doubt.NO_DICE
        doubts = {die.doubt for die in self.found} | ({Doubt.STRAY} if self.stray else set())
        return next((doubt for doubt in Doubt if doubt in doubts), None)

    @property
    def sure(self) -> bool:
        """May this be scored without asking?"""
        return self.doubt is None
