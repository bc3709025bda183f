"""The part of the picture that is watched, and advice on how the camera stands.

A camera whose dice are read for sure is well placed, however low, far or dim it is. Only for an unsure
reading does `remedy_for` look for the cause. Readings waver from frame to frame, so `Adviser` lets the
last few seconds vote on what is said.
"""

import math
from collections import Counter
from collections.abc import Hashable
from typing import Generic, NamedTuple, TypeVar

import cv2
import numpy as np

from vision.arrays import Picture
from vision.reader.inputs import patch_of, patch_transform
from vision.reader.reading import Die, Doubt, Reading

Area = tuple[float, float, float, float]  # left, top, right and bottom, as shares of the picture
WHOLE: Area = (0.0, 0.0, 1.0, 1.0)
_Choice = TypeVar("_Choice", bound=Hashable)

_COMFORTABLE_SIZE = 24  # pixels across a die. Below it, size is the likeliest cause of a doubt
_DARK = 40  # the mean of the brightest channel
_BLURRED = 0.2  # of `_sharpness`
_FACE = slice(10, -10)  # the rows and columns of a patch that its face takes up
_VOTE_SECONDS = 0.2  # between votes, which spares the camera's thread most frames
_DICE_SECONDS = 1.5  # of votes on which dice lie there. With more, they would show long after they landed
_REMEDY_SECONDS = 3.0  # of votes on what to change: longer than a throw, or a hand that reaches across
_QUORUM_SECONDS = 1.0  # that votes on a remedy must span, so that dice that still tumble decide nothing
_IN_HAND_SECONDS = 5.0  # for which dice that have gone are taken to be in a hand, and not to be missed
_MAJORITY = 2  # times the votes of what is being said, to replace it

_WELL_PLACED = "The camera is well placed."
_NO_DICE = "No dice found: lay some in view. If they are there, move the camera closer or higher."
_TOO_DARK = "It is too dark: add a lamp."
_OUT_OF_FOCUS = "The picture is blurred: wipe the lens, or move the camera back until it can focus."
# At set-up it is the camera that should move. Other doubts speak for themselves.
_REMEDIES = {
    Doubt.TOO_LOW: "The camera is too low: stand it on two books, and tip it down at the dice.",
    Doubt.TOO_SMALL: "The dice are too small: move the camera a hand's length closer.",
    Doubt.CUT_OFF: "A die is at the edge of the picture: turn the camera towards it, or move it back.",
    Doubt.HIDDEN: "A die is partly hidden: move what covers it, or stand the camera on two books.",
}
# Doubts that say what went wrong and not why. Darkness, distance or blur may lie behind them.
_VAGUE = (Doubt.CLUTTER, Doubt.FAINT, Doubt.UNCLEAR, Doubt.UNFAMILIAR, Doubt.UNSURE, Doubt.STRAY)


def watched(picture: Picture, area: Area) -> Picture:
    """Returns the part of a picture that lies in the area."""
    height, width = picture.shape[:2]
    left, top, right, bottom = area
    return picture[
        int(top * height) : int(np.ceil(bottom * height)), int(left * width) : int(np.ceil(right * width))
    ]


def _sharpness(picture: Picture, die: Die) -> float:
    """Returns the steepest step between neighbouring pixels of a face, as a share of its contrast."""
    face = patch_of(picture, patch_transform(die.x, die.y, die.size))[_FACE, _FACE].astype(np.float32)
    steps = np.abs(np.diff(face, axis=1)).max(axis=2)
    return float(np.percentile(steps, 98) / (np.ptp(face, axis=(0, 1)).max() + 1))


def _is_dark(picture: Picture) -> bool:
    return max(cv2.mean(picture[::8, ::8])) < _DARK


def remedy_for(picture: Picture, reading: Reading) -> str:
    """Returns the one thing to change so that this picture is read for sure, or nothing if it is."""
    dice, doubt = reading.found, reading.doubt
    if not doubt:
        return ""
    if not dice:
        return _TOO_DARK if _is_dark(picture) else _NO_DICE
    if any(die.doubt == Doubt.TOO_LOW for die in dice):
        return _REMEDIES[Doubt.TOO_LOW]
    if doubt in _VAGUE:
        if _is_dark(picture):
            return _TOO_DARK
        if np.median([die.size for die in dice]) < _COMFORTABLE_SIZE:
            return _REMEDIES[Doubt.TOO_SMALL]
        if np.median([_sharpness(picture, die) for die in dice]) < _BLURRED:
            return _OUT_OF_FOCUS
    return _REMEDIES.get(doubt, doubt)


class _Poll(Generic[_Choice]):
    """A running vote, whose `winner` stays until another has a clear majority over it."""

    def __init__(self, seconds: float, quorum_seconds: float = 0.0) -> None:
        self.winner: _Choice | None = None
        self._seconds, self._quorum_seconds = seconds, quorum_seconds
        self._votes: list[tuple[float, _Choice]] = []

    def vote(self, t: float, choice: _Choice) -> None:
        self._votes = [*(vote for vote in self._votes if 0 < t - vote[0] <= self._seconds), (t, choice)]
        counts: Counter[_Choice | None] = Counter(choice for _, choice in self._votes)
        [(leader, lead)] = counts.most_common(1)
        if t - self._votes[0][0] >= self._quorum_seconds and lead > _MAJORITY * counts[self.winner]:
            self.winner = leader


class Advice(NamedTuple):
    """What the Camera page says of how the camera stands."""

    words: str = ""
    dice: tuple[int, ...] = ()  # the values that are read
    well_placed: bool = False


class Adviser:
    """Turns a camera's readings into `advice` that holds still. It goes by the frames' own times."""

    def __init__(self) -> None:
        self.advice = Advice()
        self._voted = self._had_dice = -math.inf
        self._count, self._values = _Poll[int](_DICE_SECONDS), _Poll[tuple[int, ...]](_DICE_SECONDS)
        self._sure = _Poll[bool](_REMEDY_SECONDS, _QUORUM_SECONDS)
        self._remedy, self._why_none = _Poll[str](_REMEDY_SECONDS), _Poll[str](_REMEDY_SECONDS)

    def see(self, t: float, picture: Picture, reading: Reading) -> None:
        if 0 <= t - self._voted < _VOTE_SECONDS:
            return
        self._voted = t
        self._count.vote(t, len(reading.found))
        self._values.vote(t, tuple(reading.values))
        if reading.found:
            self._sure.vote(t, reading.sure)
        if remedy := remedy_for(picture, reading):
            (self._remedy if reading.found else self._why_none).vote(t, remedy)
        if self._count.winner:
            self._had_dice = t
        self.advice = self._elected(t)

    def _elected(self, t: float) -> Advice:
        """Returns the advice that the polls' winners make up."""
        sure = self._sure.winner
        verdict = "" if sure is None else _WELL_PLACED if sure else self._remedy.winner
        if count := self._count.winner:
            return Advice(f"Dice found: {count}. {verdict}".rstrip(), self._values.winner or (), bool(sure))
        if verdict and 0 <= t - self._had_dice < _IN_HAND_SECONDS:
            return Advice(verdict, (), bool(sure))
        return Advice(self._why_none.winner or "")
