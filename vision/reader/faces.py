"""The reader's second stage: what a candidate shows."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.images import Pyramid
from vision.reader.colours import Colour, body_colour
from vision.reader.finder import Find
from vision.reader.inputs import CROP, CROP_SPAN, PIP_GRID, crop, crop_frame, face_input
from vision.reader.outputs import (
    CLASSES,
    HIDDEN,
    LEAN,
    LOG_SIZE,
    MARKED,
    NO_DIE,
    OFFSET,
    SIDE_OF_A_DIE,
    chances_in,
)
from vision.runtime import Network

# Further looks at a face: its zoom, its spin and whether it is mirrored.
_VIEWS = ((1.0, 0.0, False), (0.85, 0.15, True), (1.12, -0.15, True))
GRAZING = 0.8  # a tilt of 53 degrees
_PLAIN = 0.9  # the confidence above which a face needs no second look
_PLAINLY_NOTHING = 0.99
_TOP_FACES = (1, 2, 3, 4, 5, 6, MARKED)
_PIPS_VOTE = 5  # how much likelier a value is when the located pips show it
_MARK_WITH_PIPS = 0.12  # a third of rendered faces have marks, and far fewer real ones
_OFF_CENTRE, _OFF_OPPOSITE = 0.17, 0.13  # die widths by which a legal pattern of pips may be out
_SLIVER_SHIFT = 0.6  # die widths from a sliver of a side to the top face beside it
# Not a square: the pips of a tight six can be little more than a diagonal step apart.
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


@dataclass(frozen=True)
class Face:
    score: float  # the finder's
    x: float
    y: float
    size: float
    odds: list[float]  # of no die, of each value, of the side of a die, and of a face with some other mark
    lean: Floats  # the face's normal as seen: sin(tilt) long
    hidden: float
    pips: Floats
    picture: Picture  # all of it

    @cached_property
    def colour(self) -> Colour:
        return body_colour(self.picture, self.x, self.y, self.size, self.pips, self.marked)

    @cached_property
    def value(self) -> int:
        """1 to 6, or `MARKED`. The pips settle a close call, but add nothing to `confidence`."""
        by_odds = max(_TOP_FACES, key=self.odds.__getitem__)
        if self._pips_value and _PIPS_VOTE * self.odds[self._pips_value] > self.odds[by_odds]:
            return self._pips_value
        return by_odds

    @property
    def marked(self) -> bool:
        return self.value == MARKED

    @property
    def runner_up(self) -> int:
        return max({1, 2, 3, 4, 5, 6} - {self.value}, key=self.odds.__getitem__)

    @property
    def presence(self) -> float:
        return 1 - self.odds[NO_DIE]

    @property
    def sideways(self) -> float:
        return self.odds[SIDE_OF_A_DIE]

    @property
    def confidence(self) -> float:
        return self.odds[self.value]

    @cached_property
    def tilt(self) -> float:
        """The sine of the angle between its normal and the line of sight."""
        return math.hypot(*self.lean)

    @property
    def place(self) -> Find:
        return Find(self.score, self.x, self.y, self.size)

    @cached_property
    def _pips_value(self) -> int:
        """The number of pips, if each faces another across the face's centre as on any die. Otherwise 0."""
        if not 1 <= len(self.pips) <= 6:
            return 0
        spots = [complex(x - self.x, y - self.y) / self.size for x, y in self.pips.tolist()]
        centre = sum(spots) / len(spots)
        paired = all(any(abs(a + b - 2 * centre) < _OFF_OPPOSITE for b in spots) for a in spots)
        return len(spots) if paired and abs(centre) < _OFF_CENTRE else 0

    def on_a_real_table(self) -> "Face":
        """With its odds of being marked cut, if a legal pattern of pips was found on it."""
        if not self._pips_value:
            return self
        odds = [*self.odds[:MARKED], _MARK_WITH_PIPS * self.odds[MARKED]]
        return replace(self, odds=[chance / sum(odds) for chance in odds])

    @property
    def pips_agree(self) -> bool:
        return self.marked or self._pips_value == self.value

    @cached_property
    def plain(self) -> bool:
        return self.confidence > _PLAIN and self.pips_agree


def _pips(logits: Floats) -> list[Floats]:
    """Peaks of each pip map, in die widths from its crop's middle. The maps are searched as one picture."""
    side = PIP_GRID + 2
    maps = np.zeros((len(logits), side, side), np.float32)
    maps[:, 1:-1, 1:-1] = 1 / (1 + np.exp(-logits.clip(-30)))
    least, heat = np.maximum(0.3, 0.55 * maps.max(axis=(1, 2))).repeat(side), maps.reshape(-1, side)
    rows, columns = np.nonzero((heat > least[:, None]) & (heat == cv2.dilate(heat, _CROSS)))
    left, right = heat[rows, columns - 1], heat[rows, columns + 1]
    above, below, peak = heat[rows - 1, columns], heat[rows + 1, columns], heat[rows, columns]
    x = columns + (right - left) / (left + peak + right)
    y = rows % side + (below - above) / (above + peak + below)
    places = (np.column_stack([x, y]) - 0.5) * (CROP_SPAN / PIP_GRID) - CROP_SPAN / 2
    return [places[rows // side == index] for index in range(len(logits))]


def cut_out(pyramid: Pyramid, frame: Floats) -> Picture:
    level = pyramid.at_least(1.15 * CROP / CROP_SPAN / math.hypot(*frame[0, :2]))
    scale = np.array([[level.shape[1] / pyramid.width], [level.shape[0] / pyramid.height]])
    return crop(level, frame * scale + (scale - 1) * (0, 0, 0.5))


def _look(network: Network, pyramid: Pyramid, frames: list[Floats], scores: list[float]) -> list[Face]:
    """What is plainly no die is left out."""
    if not frames:
        return []
    facts, pip_maps = network(face_input([cut_out(pyramid, frame) for frame in frames]))
    odds = chances_in(facts[:, CLASSES])
    faces = []
    for frame, score, fact, chances, peaks in zip(
        frames, scores, facts, odds.tolist(), _pips(pip_maps), strict=True
    ):
        if chances[NO_DIE] < _PLAINLY_NOTHING:
            axes, origin, size = frame[:, :2], frame[:, 2], math.hypot(*frame[0, :2])
            x, y = (axes @ fact[OFFSET] + origin).tolist()
            lean, hidden = axes @ fact[LEAN] / size, 0.5 + 0.5 * math.tanh(fact[HIDDEN] / 2)
            pips = peaks @ axes.T + origin
            faces.append(
                Face(
                    score,
                    x,
                    y,
                    size * math.exp(fact[LOG_SIZE]),
                    chances,
                    lean,
                    hidden,
                    pips,
                    pyramid.at_least(1),
                )
            )
    return [face.on_a_real_table() for face in faces]


def first_looks(network: Network, pyramid: Pyramid, finds: list[Find]) -> list[Face]:
    return _look(network, pyramid, [crop_frame(f.x, f.y, f.size) for f in finds], [f.score for f in finds])


def looked_again(network: Network, pyramid: Pyramid, face: Face, from_above: bool) -> Face:
    """A face that is not plain, from several more crops around where the first look placed it.

    Alone, a crop with a sliver of a face at its top looks like a die seen from too low. Where the other
    dice show that the view is `from_above`, the sliver is a side, and turned crops remove the illusion.
    """
    sliver = from_above and face.tilt > GRAZING
    if face.plain and not sliver:
        return face
    x, y = face.x, face.y
    if sliver:
        x, y = (x, y) - _SLIVER_SHIFT * face.size * face.lean
    turns = (1, 2, 3) if from_above else (0, 0, 0)
    frames = [
        crop_frame(x, y, face.size * zoom, spin + quarter * math.pi / 2, flip)
        for (zoom, spin, flip), quarter in zip(_VIEWS, turns, strict=True)
    ]
    again = _look(network, pyramid, frames, [face.score] * len(frames))
    looks = again if sliver and again else [face, *again]
    odds = np.sum([look.odds for look in looks], axis=0)
    odds[NO_DIE] += len(frames) - len(again)

    def support(look: Face) -> float:
        """That of all the looks for this one's value. Its own confidence only breaks a tie."""
        return float(
            odds[look.value] * (_PIPS_VOTE if look.pips_agree and not look.marked else 1)
            + look.confidence / 9
        )

    best = max(looks, key=support)
    lean, hidden = np.mean([look.lean for look in looks], axis=0), np.mean([look.hidden for look in looks])
    return replace(best, odds=(odds / odds.sum()).tolist(), lean=lean, hidden=float(hidden))
