"""The background model: a thumbnail of the table without hands or dice, against which both are found.

The hand finder compares each thumbnail with the model, and gives two masks: hands, and foreground, which is
anything else of about a die's size. The model is a running average of the cells that are in neither. It
follows changes of light at once, and a camera that drifts by optical flow. What stays long enough without
being read as a die, such as a glass or a coin, is taken in.
"""

import math

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.reader.inputs import hands_input
from vision.reader.outputs import FOREGROUND, HAND_PLANES, HANDS
from vision.runtime import Network
from vision.throws.motion import gain_between
from vision.throws.observation import Mask

_SUSPECT = -1.7  # the logit above which a cell is kept out of the model: a chance of 15%
_MARGIN = np.ones((3, 3), np.uint8)
_FADE_SECONDS = 0.2  # for the model to follow light, shadows and a drifting camera
_UNREAD_SECONDS = 4.0  # something small that has not been read as a die for so long belongs to the table
_FURNITURE_SECONDS = 25.0  # and so does something large that has not moved
_SHADOW_SECONDS = 1.0  # before a stark change that is neither hand nor die is taken in
_NOISE, _STARK = 4, 0.1  # a stark change is above these grey levels plus this share of the brightness
_LEAST_HAND = 3.0  # in top faces. Anything smaller is a shadow or a die
_GRID, _LEAST_POINTS = 24, 8  # pixels between the points that are followed, and how many must have a pattern
_LEAST_DRIFT = 0.6  # pixels. The hand finder has learned to overlook less
_LEAST_AGREEING = 0.5  # the share of those points that must have moved alike
_BLOCK = 16  # pixels. The sides of the hand finder's input are multiples of this
_SHAKEN = 0.06  # the share of the bare table that must change, for a drift to be looked for
_LEAST_BARE = 0.1  # the share of the table that must show, to measure the exposure by


def _without_specks(cells: Floats, least: float) -> Floats:
    """Returns a mask less its pieces of under so many cells."""
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(cells.astype(np.uint8))
    return np.asarray(cells & (boxes[:, cv2.CC_STAT_AREA] >= least)[labels.astype(int)])


def _drift(table: Picture, now: Picture) -> Floats | None:
    """Returns the camera's movement as a 2x3 transform, if most of the table's pattern agrees on one."""
    height, width = now.shape[:2]
    grid = np.mgrid[_GRID // 2 : width : _GRID, _GRID // 2 : height : _GRID]
    starts = grid.reshape(2, -1).T.astype(np.float32)
    before, after = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (table, now))
    ends, found, _ = cv2.calcOpticalFlowPyrLK(
        before, after, starts, starts.copy(), winSize=(13, 13), maxLevel=1
    )
    starts, ends = starts[found[:, 0] > 0], ends[found[:, 0] > 0]
    if len(starts) < _LEAST_POINTS or np.median(np.hypot(*(ends - starts).T)) < _LEAST_DRIFT:
        return None
    motion, agreeing = cv2.estimateAffinePartial2D(
        starts, ends, ransacReprojThreshold=_LEAST_DRIFT, maxIters=50
    )
    return motion if motion is not None and agreeing.mean() > _LEAST_AGREEING else None


class BackgroundModel:
    def __init__(self, network: Network, t: float, first: Picture) -> None:
        self._network, self._t = network, t
        self._model: Floats = first.astype(np.float32)
        self._handless = np.ones(first[::4, ::4].shape[:2], bool)  # the pixels that tell the exposure
        self._cells = first.shape[1] // 2, first.shape[0] // 2
        # Seconds for which each cell has been a hand or foreground, and has differed without being either.
        self._held_for = np.zeros((HAND_PLANES, *self._cells[::-1]), np.float32)
        self._unexplained_for = np.zeros(self._cells[::-1], np.float32)
        self.differs: Floats = np.zeros(self._cells[::-1], bool)  # where the last picture starkly differed

    def masks(
        self, t: float, now: Picture, die_cells: float, dice: Floats, changed: Floats
    ) -> tuple[Mask, Mask]:
        """Returns the masks of the hands and of the foreground in a thumbnail, and updates the model.

        `die_cells` is a die's width in cells. Cells that have `dice` never become part of the table.
        `changed` are the cells that differ from the frame before.
        """
        self._held_for[FOREGROUND, dice] = self._unexplained_for[dice] = 0
        self._follow_the_light(now)
        self._follow_the_camera(now, changed)
        logits = self._segment(now)
        self._update(t, now, logits > _SUSPECT)
        hands = _without_specks(logits[HANDS] > 0, _LEAST_HAND * die_cells**2)
        return Mask.of(hands), Mask.of(logits[FOREGROUND] > 0)

    def _segment(self, now: Picture) -> Floats:
        """Returns the hand finder's planes of logits."""
        height, width = now.shape[:2]
        padded = (
            cv2.copyMakeBorder(picture, 0, -height % _BLOCK, 0, -width % _BLOCK, cv2.BORDER_REPLICATE)
            for picture in (now, cv2.convertScaleAbs(self._model))
        )
        return self._network(hands_input(*padded)[None])[0][0, :, : height // 2, : width // 2]

    def _follow_the_camera(self, now: Picture, changed: Floats) -> None:
        """Shifts the model as the camera has moved, if much of the bare table has changed."""
        shaken = changed[::2, ::2][self._handless].sum() > _SHAKEN * self._handless.size
        if shaken and (drift := _drift(cv2.convertScaleAbs(self._model), now)) is not None:
            size, beyond_the_edge = now.shape[1::-1], now.astype(np.float32)
            self._model = cv2.warpAffine(
                self._model, drift, size, beyond_the_edge, borderMode=cv2.BORDER_TRANSPARENT
            )

    def _follow_the_light(self, now: Picture) -> None:
        """Scales all of the model to the new exposure at once, also what lies under a hand."""
        if self._handless.mean() > _LEAST_BARE:
            gain = gain_between(self._model[::4, ::4][self._handless], now[::4, ::4][self._handless])
            self._model = np.minimum(cv2.transform(self._model, np.diag(gain)), 255)

    def _update(self, t: float, now: Picture, suspect: Floats) -> None:
        """Blends a thumbnail into the model, but for the cells that are `suspect` of being no table."""
        passed, self._t = t - self._t, t
        self._held_for = (self._held_for + passed) * suspect
        kept_out = suspect[HANDS] & (self._held_for[HANDS] < _FURNITURE_SECONDS)
        kept_out |= suspect[FOREGROUND] & (self._held_for[FOREGROUND] < _UNREAD_SECONDS)
        # The hand finder can miss something for a frame or two, and would then never see it again.
        difference = cv2.resize(cv2.absdiff(now, cv2.convertScaleAbs(self._model)), self._cells).max(axis=2)
        self.differs = difference > _NOISE + _STARK * max(cv2.mean(now))
        unexplained = self.differs & ~kept_out
        self._unexplained_for = (self._unexplained_for + passed) * unexplained
        kept_out |= unexplained & (self._unexplained_for < _SHADOW_SECONDS)
        bare = 1 - cv2.dilate(kept_out.astype(np.uint8), _MARGIN)
        bare = cv2.resize(bare, now.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        self._handless = ~suspect[HANDS, ::2, ::2]
        cv2.accumulateWeighted(now, self._model, 1 - math.exp(-passed / _FADE_SECONDS), bare)
