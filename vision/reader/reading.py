"""What the reader reports."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from vision.reader.plane import Pose

UNKNOWN = -1  # in place of a value, for a face that is not pips or a numeral, and has not been taught
VALUES = (0, 1, 2, 3, 4, 5, 6, UNKNOWN)  # 0 can only be taught
SURE = 0.9  # a silent mistake costs about nine questions, so from this chance on none is asked

Chances = tuple[float, ...]  # for each of `VALUES`, which is to say that a value is its own index


class Doubt(StrEnum):
    """Why a reading is unsure, in words that a player can act on. Saved minutes store these very words."""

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


def chances_for(value: int, chance: float) -> Chances:
    """Returns chances with so much for one value, and the rest shared among the other numbers of pips."""
    others = {1, 2, 3, 4, 5, 6} - {value}
    return tuple(
        chance if each == value else (each in others) * (1 - chance) / len(others) for each in VALUES
    )


@dataclass(frozen=True)
class Die:
    """A top face. Positions are pixels of the upright picture."""

    value: int
    x: float
    y: float
    size: float
    confidence: float  # the chance that it is a die, and shows that value
    pips: tuple[tuple[float, float], ...] = ()
    runner_up: int = 0  # the likeliest other value
    doubt: Doubt | None = None  # why its confidence is under `SURE`, or that it is cocked or unknown
    colour: tuple[int, int, int] | None = None  # of its body, in OpenCV's 8-bit Lab
    crop: bytes = b""  # of a face that may not be pips: a small PNG of it, as if from straight above
    presence: float = 1.0  # the chance that it is a die at all
    chances: Chances = ()  # then, of each value
    lean: tuple[float, float] = 0, 0  # the table's normal as seen here: the sine of its tilt long

    @cached_property
    def pose(self) -> Pose:
        return Pose(complex(self.x, self.y), self.size, complex(*self.lean))

    @property
    def plain(self) -> bool:
        """Is it beyond doubt a die, whatever it shows?"""
        return self.presence >= SURE

    def given(self, presence: float, chances: Chances, cause: Doubt) -> "Die":
        """Returns the same die with these chances and all that follows. Sureness is decided here alone.

        The `cause` is its doubt if it is unsure. A cocked die stays in doubt however well it is read.
        """
        value = max(VALUES, key=chances.__getitem__)
        confidence = presence * chances[value]
        doubt = cause if confidence < SURE or cause == Doubt.COCKED else None
        return replace(
            self,
            value=value,
            confidence=confidence,
            runner_up=max({1, 2, 3, 4, 5, 6} - {value}, key=chances.__getitem__),
            doubt=Doubt.UNKNOWN if value == UNKNOWN else doubt,
            presence=presence,
            chances=chances,
        )


@dataclass(frozen=True)
class Reading:
    """The dice in one picture, or in one throw."""

    dice: tuple[Die, ...]
    stray: bool = False  # something was nearly taken for a die
    unknown: tuple[Die, ...] = ()  # dice whose face is not known. They have no `value` to count

    @classmethod
    def of(cls, dice: Iterable[Die], stray: bool = False) -> "Reading":
        """Returns the reading of these dice, with those whose face is unknown kept apart."""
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
        """The first reason, in the order of `Doubt`, why it is unsure. None if it is sure."""
        if not self.found:
            return Doubt.NO_DICE
        doubts = {die.doubt for die in self.found} | ({Doubt.STRAY} if self.stray else set())
        return next((doubt for doubt in Doubt if doubt in doubts), None)

    @property
    def sure(self) -> bool:
        """May this be scored without asking?"""
        return self.doubt is None
