"""The colour of a die's body, and which die of a set is of another colour than the rest."""

import math
from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Picture

Colour = tuple[int, int, int]

_SAMPLES = 7  # each way
_SAMPLED = 0.8  # of a top face's width. Even on a 6, the pips are less than half of that
_LIGHTNESS = 0.35  # its weight against hue, since shade and glare change it within one set
_OTHER_COLOUR = 22.0  # the least distance between two colours. Dice of one set lie within half of it
_CLEARER = 2.0  # how many times nearer a die must be to one colour than to the other


class Palette(NamedTuple):
    usual: Colour
    odd: Colour

    def is_odd(self, colour: Colour) -> bool | None:
        """None if it could be either."""
        to_usual, to_odd = (_distance(colour, each) for each in self)
        return to_odd < to_usual if max(to_usual, to_odd) > _CLEARER * min(to_usual, to_odd) else None


def _distance(one: Colour, other: Colour) -> float:
    return math.hypot(_LIGHTNESS * (one[0] - other[0]), one[1] - other[1], one[2] - other[2])


def body_colour(picture: Picture, x: float, y: float, size: float) -> Colour:
    side = max(1, round(_SAMPLED * size))
    face = cv2.resize(
        cv2.getRectSubPix(picture, (side, side), (x, y)),
        (_SAMPLES, _SAMPLES),
        interpolation=cv2.INTER_NEAREST,
    )
    middle = np.sort(face.reshape(-1, 1, 3), axis=0)[_SAMPLES**2 // 2]
    lightness, a, b = cv2.cvtColor(middle[None], cv2.COLOR_BGR2Lab)[0, 0].tolist()
    return lightness, a, b


def palette_of(colours: Sequence[Colour]) -> Palette | None:
    """If exactly one of three or more stands out."""
    if len(colours) < 3:
        return None
    lightness, a, b = map(median_low, zip(*colours, strict=True))
    usual = lightness, a, b
    *_, next_farthest, odd = sorted(colours, key=lambda colour: _distance(colour, usual))
    stands_out = _distance(odd, usual) > max(_OTHER_COLOUR, _CLEARER * _distance(next_farthest, usual))
    return Palette(usual, odd) if stands_out else None
