"""The cheap first look at each frame: a thumbnail, rid of flicker, and where it has changed.

A lamp, a television or the camera's exposure changes every pixel at once, and an LED lamp draws bands that
crawl across the picture. Neither moves a die, so both are taken out before frames are compared.
"""

import math

import cv2
import numpy as np

from vision.arrays import Floats, Picture

_PIXELS = 192 * 108  # of a thumbnail, whatever the camera's size
_NOISE_BY_BRIGHTNESS = (0, 96), (4, 12)  # grey levels, both: noise is greater in a bright picture
_NOISY_CELLS = 1  # that may differ on a still table
_SAMPLED = 4  # one pixel in so many, along a line, says how the line is lit
_EVEN, _DEEPEST_BAND = 1.04, 1.25  # ratios: a line's quartiles if a lamp changed it, and the most undone
_MOST_TINT = 1.3  # between colours' gains. More at once may be a sleeve across the whole picture
_BLACK = 4  # grey levels added before any ratio, so that noise in the dark is no change of light


def thumbnail(picture: Picture) -> Picture:
    """Its sides are even, since masks are half its size."""
    height, width = picture.shape[:2]
    scale = math.sqrt(_PIXELS / (width * height))
    columns, rows = (max(1, round(side * scale / 2)) for side in (width, height))
    return cv2.resize(cv2.resize(picture, (4 * columns, 4 * rows)), (2 * columns, 2 * rows))


def gain_between(before: Floats, now: Floats) -> Floats:
    """How much brighter most of these pixels have become, in each colour. 1 if their hue has jumped."""
    ratios = ((now + np.float32(_BLACK)) / (before + np.float32(_BLACK))).reshape(-1, 3).T.copy()
    ratios.sort()
    gain = ratios[:, ratios.shape[1] // 2]
    return np.asarray(gain if gain.max() < _MOST_TINT * gain.min() else np.ones_like(gain))


def _bands(ratios: Floats) -> Floats:
    """For each row, the gain that most of it shares. A row that something has moved through has none."""
    ordered = np.sort(ratios[:, ::_SAMPLED])
    low, middle, high = (ordered[:, quarter * ordered.shape[1] // 4] for quarter in (1, 2, 3))
    return np.where(high < _EVEN * low, middle.clip(1 / _DEEPEST_BAND, _DEEPEST_BAND), np.float32(1))


def _differing(one: Picture, other: Picture) -> Floats:
    """The cells of a mask in which two thumbnails differ by more than noise. None, if only a speck does."""
    noise = (float(np.interp(max(cv2.mean(one)), *_NOISE_BY_BRIGHTNESS)),) * 3
    calm = cv2.inRange(cv2.absdiff(one, other), (0, 0, 0), noise)
    cells: Floats = cv2.resize(calm, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) < 255
    return cells if np.count_nonzero(cells) > _NOISY_CELLS else np.zeros_like(cells)


class Motion:
    def __init__(self, first: Picture) -> None:
        self.thumbnail = thumbnail(first)  # of the last frame that changed

    def changes_in(self, picture: Picture) -> Floats:
        """The cells of a mask in which this frame differs from the last that changed, light aside."""
        now = thumbnail(picture)
        if not (changed := _differing(now, self.thumbnail)).any():
            return changed
        gain = gain_between(self.thumbnail[::_SAMPLED, ::_SAMPLED], now[::_SAMPLED, ::_SAMPLED])
        before = cv2.transform(self.thumbnail, np.column_stack([np.diag(gain), (gain - 1) * _BLACK]))
        ratios = np.divide(*(each[..., 1] + np.float32(_BLACK) for each in (now, before)))
        bands = _bands(ratios)[:, None] * _bands(ratios.T)  # a phone on its side has them upright
        if np.ptp(bands) > _EVEN - 1:
            now = cv2.divide(now, cv2.merge([bands] * 3), dtype=cv2.CV_8U)
        if (changed := _differing(now, before)).any():
            self.thumbnail = now
        return changed
