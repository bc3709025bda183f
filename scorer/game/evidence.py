"""What the camera saw, and what the referee made of it. Both are kept apart from the score sheet.

A `Sighting` is evidence: it is stored once, and a throw on the sheet only names it. Its `Ruling` may change
as later throws come in, until a person has acted on that part of the sheet. A ruling that is in doubt carries
a `Question`, which stops nothing.
"""

import math
from collections.abc import Mapping
from typing import Literal

from scorer.dice import Dice
from scorer.game.stored import Record

CERTAIN = 20.0  # log odds that leave no room for doubt
IDS_A_SIGHTING = 4  # its own, which a turn that it begins takes too, its throw's, and two for an unseen throw

UNSEEN_IDS = 2  # from a sighting's id to the first of those two


def chance_from(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def likeliest_first(chances: Mapping[int, float]) -> list[tuple[int, float]]:
    """Returns values with their chances, in the order in which a `SeenDie` keeps them."""
    return sorted(chances.items(), key=lambda item: -item[1])


class SeenDie(Record, frozen=True):
    """One die of a sighting, with the camera's chances."""

    chances: tuple[tuple[int, float], ...]  # of each value, the likeliest first. Empty for an unknown face
    thrown_log_odds: float = CERTAIN  # that it was part of the throw, if there was one, and not lying there
    presence: float = 1.0  # the chance that it is a die at all
    covered: bool = False  # it was last seen lying where a hand is now
    cocked: bool = False
    ring: tuple[float, float, float] | None = None  # its centre and radius, as shares of the picture's size
    crop: bytes = b""  # of an unknown face. Only vision looks into it
    taught: str = ""  # the name of the taught face that it was read by

    @property
    def value(self) -> int | None:
        return self.chances[0][0] if self.chances else None

    @property
    def was_thrown(self) -> bool:
        """Does the camera take it for part of the throw, rather than for lying there?"""
        return self.thrown_log_odds >= 0

    @property
    def sureness(self) -> float:
        """The chance that its likeliest reading is right, in value and in whether it was thrown."""
        chance = self.chances[0][1] if self.chances else 0.0
        return self.presence * chance * chance_from(abs(self.thrown_log_odds))


class Sighting(Record, frozen=True):
    """The dice that a camera saw come to rest, with those that lay there already. Or those in a photo."""

    dice: tuple[SeenDie, ...]
    id: int = 0
    at: float = 0.0
    throw_log_odds: float = CERTAIN  # that anything was thrown, rather than moved
    doubt: str = ""  # why the reading is unsure, in words that a player can act on
    picture: str = ""
    photo: bool = False
    unread: int = 0  # things of a die's size that arrived, and could not be read
    taken: int = 0  # dice that had left the table since the throw before
    arm: float | None = None  # the thrower's bearing from the middle of the picture, in radians
    view: float = 0.0  # when the camera last lost sight. Arms are compared within one view only
    after_gap: bool = False  # the dice changed while the camera could not see
    colours: tuple[int, ...] = ()  # of the usual dice and then of the odd one, where this view showed both
    # How the last turn had ended by then: by a person's tap, or by the next player's taking the dice.
    after: Literal["", "tap", "hand_over"] = ""

    def _values(self, thrown: bool) -> Dice:
        dice = (die for die in self.dice if not die.covered and die.was_thrown == thrown)
        return tuple(sorted(die.value for die in dice if die.value is not None))

    @property
    def thrown(self) -> Dice:
        """The values that were thrown, as the camera alone would have it."""
        return self._values(thrown=True)

    @property
    def in_view(self) -> Dice:
        return tuple(sorted(self.thrown + self._values(thrown=False)))

    @property
    def unknown(self) -> tuple[SeenDie, ...]:
        """The thrown dice whose face nobody has given a value yet."""
        return tuple(die for die in self.dice if not die.chances and die.was_thrown)


Choice = Literal["throw", "ignore", "bank", "pass", "rethrow", "amend"]


class Reply(Record, frozen=True):
    """One thing that can be said of a sighting, by the referee or by a person."""

    choice: Choice
    dice: Dice = ()  # those thrown
    hold: Dice = ()  # what was held before they were
    player: int | None = None  # who threw, if not the player whose turn it was


IGNORE = Reply("ignore")  # it was no throw
RETHROW = Reply("rethrow")  # its dice belong to the throw before

# What is amiss with the likeliest explanation of a sighting. "rival" is only that another comes close.
Snag = Literal[
    "rival", "missing", "new_face", "cocked", "gap", "count", "seat", "no_bank", "unseen", "no_fit"
]


class Question(Record, frozen=True):
    """A doubt about a sighting, with the answers that it offers."""

    snag: Snag
    answers: tuple[Reply, ...]  # the likeliest first, which is what the sheet shows
    dice: Dice  # as they were read, without any that are guessed
    missing: int = 0  # how many are guessed
    turns: tuple[int, ...] = ()  # the ids of those that an answer could change
    decisive: bool = False  # the game is over, and an answer could change who has won


class Ruling(Record, frozen=True):
    """What the referee has made of one sighting."""

    sighting: int
    dice: Dice = ()  # of the throw that the referee wrote down for it, whatever has become of that since
    joins: bool = False  # its dice came late, and belong to the throw of the sighting before
    fixed: bool = False  # a person has acted on it, or since, so hindsight may no longer change it
    answered: bool = False  # a person has said what it was or, while it has a question, begun to
    question: Question | None = None
