"""A living room: light that will not keep still, smoke, and a phone that is propped up on something."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Picture
from vision.synthetic.rehearsal.setups import NightSetup

_WOBBLE_SECONDS, _HUNT_SECONDS = 1.2, 0.9
_LEGIBLE_SECONDS = 0.8  # into a hunt for focus, when pips can be read again
_LOSES_FOCUS = 0.35  # the share of thumps


class Room:
    def __init__(self, setup: NightSetup, rng: Generator) -> None:
        self._setup, self._rng = setup, np.random.default_rng(rng.integers(2**32))
        self._thumped = self._hunted = -math.inf
        self._tint, self._next_cut = np.ones(3), 0.0
        puffs = cv2.GaussianBlur(self._rng.normal(0, 1, (90, 480)).astype(np.float32), (0, 0), 9)
        self._puffs = np.clip(puffs / puffs.std() * 0.5 + 0.4, 0, 1)

    def thump(self, t: float) -> None:
        """Shakes the table, and now and then makes the lens lose its focus."""
        self._thumped = t
        if self._rng.random() < _LOSES_FOCUS:
            self._hunted = t

    def blurred_for(self, t: float) -> float:
        """Returns the seconds until the picture is sharp enough to read."""
        return max(0, self._hunted + _LEGIBLE_SECONDS - t) if self._setup.autofocus else 0

    def advance(self, t: float) -> None:
        """Changes the light for the frame at this time."""
        rng = self._rng
        if self._setup.room == "television" and t > self._next_cut:
            self._next_cut = t + rng.uniform(0.8, 5)
            self._tint = 0.85 + rng.uniform(0, 0.22) * np.array([0.7, 0.9, 1.3]) * rng.uniform(0.7, 1.3, 3)
        elif self._setup.room == "party":
            self._tint = 0.85 + 0.25 * np.cos(t / 4 + np.array([0, 2.1, 4.2]))

    def _lit(self, picture: Picture, t: float) -> Picture:
        if self._setup.room != "smoke":
            return cv2.transform(picture, np.diag(self._tint))
        thick, left = 0.3 * max(0, np.sin(t / 3.5)) ** 2, int(t * 9) % 320
        haze = cv2.resize(self._puffs[:, left : left + 160] * np.float32(thick), self._setup.size)
        return cv2.blendLinear(picture, np.full_like(picture, 190), 1 - haze, haze)

    def seen(self, picture: Picture, t: float) -> Picture:
        """Returns the picture in this room's light, and through its shaking and hunting lens."""
        picture, size = self._lit(picture, t), self._setup.size
        if self._setup.wobbly and (since := t - self._thumped) < _WOBBLE_SECONDS:
            swing = size[1] / 130 * np.exp(-3.5 * since) * np.sin(since * 29)
            shift = np.array([[1, 0, 0.4 * swing], [0, 1, swing]])
            picture = cv2.warpAffine(picture, shift, size, borderMode=cv2.BORDER_REPLICATE)
        if self._setup.autofocus and (since := t - self._hunted) < _HUNT_SECONDS:
            blur = 0.1 + size[1] / 230 * np.sin(np.pi * since / _HUNT_SECONDS)
            picture = cv2.GaussianBlur(picture, (0, 0), blur)
        return picture
