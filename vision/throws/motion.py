"""The last few seconds of footage, tiny: enough to tell what changed, and whether it was a hand."""

from collections import deque
from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.images import shrunk
from vision.reader.reading import Die

_SIDE = 160
_KEEP_SECONDS = 4.0
_SQUARE = np.ones((3, 3), np.uint8)
_MOST_SHAKE = 8  # tiny pixels
_CHANGE = 9  # grey levels: a hand can be nearly the colour of a wooden table


def _difference(a: Picture, b: Picture) -> Floats:
    blue, green, red = cv2.split(cv2.absdiff(a, b))
    return cv2.max(blue, cv2.max(green, red))


def _exposed_like(then: Picture, now: Picture) -> Picture:
    # A burnt-out colour does not follow the exposure, and says nothing about it.
    burnt = (now > 250) | (then > 250)
    ratios, usable = (now[::4, ::4] + 4.0) / (then[::4, ::4] + 4.0), ~burnt[::4, ::4]
    gain = [np.median(ratios[..., c][usable[..., c]]) if usable[..., c].any() else 1 for c in range(3)]
    exposed = cv2.transform(then, np.diag(np.clip(gain, 0.55, 1.8)))
    return np.where(burnt & (cv2.min(now, then) > 200), now, exposed)


def _changes_between(then: Picture, now: Picture) -> Floats:
    """A mask of what has changed, apart from the exposure and a shake of the camera."""
    then, limit = _exposed_like(then, now), min(_CHANGE, 5 + max(cv2.mean(now)) / 10)
    versions = [then]
    if min(now.shape[:2]) > 16:
        window = cv2.createHanningWindow(now.shape[1::-1], cv2.CV_32F)
        (dx, dy), _ = cv2.phaseCorrelate(
            then[..., 1].astype(np.float32), now[..., 1].astype(np.float32), window
        )
        if 0.2 < np.hypot(dx, dy) < _MOST_SHAKE:
            shift = np.array([[1, 0, dx], [0, 1, dy]])
            versions.append(cv2.warpAffine(then, shift, now.shape[1::-1], borderMode=cv2.BORDER_REPLICATE))
    # Where both frames have the same grain, what is left of a shake shows as change.
    grain = np.minimum(*(cv2.morphologyEx(p, cv2.MORPH_GRADIENT, _SQUARE).max(axis=2) for p in (then, now)))
    masks = [(_difference(version, now) > limit + 0.5 * grain).astype(np.uint8) for version in versions]
    return np.asarray(min(masks, key=cv2.countNonZero))


class RecentFrames:
    def __init__(self) -> None:
        self._frames: deque[tuple[float, Picture]] = deque()
        self._scale, self._sample, self._repeats = 1.0, b"", 0

    def is_stutter(self, picture: Picture) -> bool:
        """A frame sent again would make tumbling dice look still. More than two are a still picture."""
        sample = picture[::12].tobytes()
        self._repeats, self._sample = (self._repeats + 1) * (sample == self._sample), sample
        return 0 < self._repeats <= 2

    def add_if_changed(self, t: float, picture: Picture) -> bool:
        """Keep a frame that differs from the last one kept. This gate spares a still table all reading."""
        self._scale = min(1, _SIDE / max(picture.shape[:2]))
        sampled = (
            cv2.resize(picture, None, fx=2 * self._scale, fy=2 * self._scale)
            if self._scale < 0.4
            else picture
        )
        tiny = shrunk(sampled, self._scale * picture.shape[1] / sampled.shape[1])
        if self._frames:
            level = max(cv2.mean(tiny))
            if np.count_nonzero(_difference(tiny, self._frames[-1][1]) > min(12, 4 + level / 12)) < 2:
                return False
        self._frames.append((t, tiny))
        while len(self._frames) > 1 and self._frames[1][0] < t - _KEEP_SECONDS:
            self._frames.popleft()
        return True

    def _changes(self, start: float, stop: float) -> Iterator[Floats]:
        """Where the frames on show between two times differ from the newest."""
        times = [t for t, _ in self._frames]
        first = max(0, int(np.searchsorted(times, start, "right")) - 1)
        last = max(first + 1, int(np.searchsorted(times, stop, "right")))
        sampled = range(first, last, max(1, (last - first) // 6))
        return (_changes_between(self._frames[index][1], self._frames[-1][1]) for index in sampled)

    def _distances(self, die: Die) -> Floats:
        """From each tiny pixel to a die, in die widths."""
        rows, columns = np.indices(self._frames[-1][1].shape[:2]) + 0.5
        return np.asarray(np.hypot(columns / self._scale - die.x, rows / self._scale - die.y) / die.size)

    def changed_at(self, die: Die, start: float, stop: float) -> bool:
        spot = self._distances(die) < max(0.6, 1 / (die.size * self._scale))
        return any(mask[spot].sum() > 0.25 * spot.sum() for mask in self._changes(start, stop))

    def changed_around(self, die: Die, others: list[Die], start: float, stop: float) -> bool:
        ring = self._distances(die) < 2.6
        for other in (die, *others):
            ring &= self._distances(other) > 1.5
        return any(mask[ring].sum() > 0.04 * ring.sum() for mask in self._changes(start, stop))

    def hand_near(self, die: Die, start: float, stop: float) -> bool:
        """Was something much broader than a die beside it?"""
        side = max(3, round(1.9 * die.size * self._scale)) | 1
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))
        near = self._distances(die) < 2.5
        for mask in self._changes(start, stop):
            solid = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, _SQUARE)
            if mask[near].mean() > 0.35 or cv2.morphologyEx(solid, cv2.MORPH_OPEN, disc)[near].any():
                return True
        return False
