"""Sightings as formats 1 and 2 stored them, inside each throw, and how they are read today."""

from itertools import zip_longest

from scorer.dice import Dice
from scorer.game.evidence import CERTAIN, SeenDie, Sighting
from scorer.game.stored import Record
from scorer.variants.sun import SUN, UNDER_THE_SUN

# Those formats kept no chances, only whether the whole reading was sure.
_SURE, _UNSURE, _THE_SUN = 0.999, 0.85, 0.3


class _UnknownFace(Record, frozen=True):
    portrait: bytes
    thrown: bool = True
    odds: float = 0.0


class OldSighting(Record, frozen=True):
    dice: Dice
    aside: Dice = ()
    runners_up: Dice = ()  # for each of `dice`
    doubt: str = ""
    cocked: bool = False
    at: float = 0.0
    picture: str = ""
    photo: bool = False
    typed: bool = False  # typed while a question was open, and waiting its turn
    odds: float | None = None
    die_odds: tuple[float, ...] = ()  # for `dice`, and then for `aside`
    covered: Dice = ()
    unread: int = 0
    taken: int = 0
    arm: float | None = None
    view: float = 0.0
    after_gap: bool = False
    colours: tuple[int, ...] = ()
    maybe_sun: bool = False
    asked: bool = False
    unknown: tuple[_UnknownFace, ...] = ()

    def _chances(self, value: int, runner_up: int) -> tuple[tuple[int, float], ...]:
        if self.maybe_sun and value == UNDER_THE_SUN:
            return (value, 1 - _THE_SUN), (SUN, _THE_SUN)
        chance = _UNSURE if self.doubt else _SURE
        return ((value, chance), (runner_up, 1 - chance)) if runner_up else ((value, 1.0),)

    def upgraded(self, id: int) -> Sighting:
        """Returns it as a sighting of today, with chances that agree with how sure it was."""
        count = len(self.dice)
        odds = self.die_odds or (CERTAIN,) * count + (-CERTAIN,) * len(self.aside)
        read = zip_longest(self.dice + self.aside, self.runners_up[:count], fillvalue=0)
        dice = [
            SeenDie(
                self._chances(value, runner_up),
                max(log_odds, 0) if place < count else min(log_odds, -0.1),
                cocked=self.cocked and place < count,
            )
            for place, ((value, runner_up), log_odds) in enumerate(zip(read, odds, strict=True))
        ]
        dice += [SeenDie(((value, 1.0),), -CERTAIN, covered=True) for value in self.covered]
        dice += [
            SeenDie((), CERTAIN if face.thrown else -CERTAIN, crop=face.portrait) for face in self.unknown
        ]
        return Sighting(
            tuple(dice),
            id,
            self.at,
            CERTAIN if self.odds is None else self.odds,
            self.doubt,
            self.picture,
            self.photo,
            self.unread,
            self.taken,
            self.arm,
            self.view,
            self.after_gap,
            self.colours,
        )
