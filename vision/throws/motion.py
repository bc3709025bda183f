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
_EVEN = 1.04  # the ratio within which a line's quartiles have changed alike, if only a lamp changed it
_DEEPEST_BAND = 1.25  # the greatest ratio that is put down to a lamp's bands
_MOST_TINT = 1.3  # between colours' gains. More at once may be a sleeve across the whole picture
_BLACK = 4  # grey levels added before any ratio, so that noise in the dark is no change of light


def thumbnail(picture: Picture) -> Picture:
    """Returns the picture shrunk to a fixed area. Its sides are even, since masks are half its size."""
    height, width = picture.shape[:2]
    scale = math.sqrt(_PIXELS / (width * height))
    columns, rows = (max(1, round(side * scale / 2)) for side in (width, height))
    return cv2.resize(cv2.resize(picture, (4 * columns, 4 * rows)), (2 * columns, 2 * rows))


def gain_between(before: Floats, now: Floats) -> Floats:
    """Returns how much brighter most of these pixels are now, by colour, or 1 if their hue has jumped."""
    ratios = ((now + np.float32(_BLACK)) / (before + np.float32(_BLACK))).reshape(-1, 3).T.copy()
    ratios.sort()
    gain = ratios[:, ratios.shape[1] // 2]
    return np.asarray(gain if gain.max() < _MOST_TINT * gain.min() else np.ones_like(gain))


def _bands(ratios: Floats) -> Floats:
    """Returns the gain that most of each row shares, or 1 for a row that something has moved through."""
    ordered = np.sort(ratios[:, ::_SAMPLED])
    low, middle, high = (ordered[:, quarter * ordered.shape[1] // 4] for quarter in (1, 2, 3))
    return np.where(high < _EVEN * low, middle.clip(1 / _DEEPEST_BAND, _DEEPEST_BAND), np.float32(1))


def _differing(one: Picture, other: Picture) -> Floats:
    """Returns the cells of a mask in which two thumbnails differ by more than noise and a speck."""
    noise = (float(np.interp(max(cv2.mean(one)), *_NOISE_BY_BRIGHTNESS)),) * 3
    calm = cv2.inRange(cv2.absdiff(one, other), (0, 0, 0), noise)
    cells: Floats = cv2.resize(calm, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) < 255
    return cells if np.count_nonzero(cells) > _NOISY_CELLS else np.zeros_like(cells)


def _lit_like(before: Picture, now: Picture) -> Picture:
    """Returns the thumbnail `before`, brightened or dimmed to the light of `now`."""
    gain = gain_between(before[::_SAMPLED, ::_SAMPLED], now[::_SAMPLED, ::_SAMPLED])
    return cv2.transform(before, np.column_stack([np.diag(gain), (gain - 1) * _BLACK]))


def _without_bands(now: Picture, before: Picture) -> Picture:
    """Returns the thumbnail `now`, less the bands of light in which it differs from `before`."""
    green_now, green_before = (each[..., 1] + np.float32(_BLACK) for each in (now, before))
    ratios = green_now / green_before
    bands = _bands(ratios)[:, None] * _bands(ratios.T)  # a phone on its side has them upright
    if np.ptp(bands) <= _EVEN - 1:
        return now
    return cv2.divide(now, cv2.merge([bands] * 3), dtype=cv2.CV_8U)


class Motion:
    def __init__(self, first: Picture) -> None:
        self.thumbnail = thumbnail(first)  # of the last frame that changed

    def changes_in(self, picture: Picture) -> Floats:
        """Returns the cells of a mask in which this frame differs from the last that changed, light aside."""
        now = thumbnail(picture)
        if not (changed := _differing(now, self.thumbnail)).any():
            return changed
        before = _lit_like(self.thumbnail, now)
        now = _without_bands(now, before)
        if (changed := _differing(now, before)).any():
            self.thumbnail = now
        return changed
