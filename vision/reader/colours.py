"""The colour of a die's body, and which die of a set is of another colour than the rest.

Colours are in OpenCV's 8-bit Lab, where distances are roughly as the eye sees them.
"""

import math
from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Floats, Picture

Colour = tuple[int, int, int]

_ACROSS = np.linspace(-0.42, 0.42, 9)  # die widths from a top face's centre
_SAMPLES = np.array([(x, y) for x in _ACROSS for y in _ACROSS if math.hypot(x, y) < 0.45])
_CLEAR_OF_PIPS = 15  # so many samples are used. Large pips cover more than half of a 6
_LIGHTNESS = 0.35  # its weight against hue, since shade and glare change it within one set
_OTHER_COLOUR = 22.0  # the least distance between two colours. Dice of one set lie within half of it
_CLEARER = 2.0  # how many times nearer a die must be to one colour than to the other


class Palette(NamedTuple):
    """The colour of most dice of a set, and that of the one which differs."""

    usual: Colour
    odd: Colour

    def is_odd(self, colour: Colour) -> bool | None:
        """Is this the odd die's colour? Returns None if it could be either."""
        to_usual, to_odd = (_distance(colour, each) for each in self)
        return to_odd < to_usual if max(to_usual, to_odd) > _CLEARER * min(to_usual, to_odd) else None


def _distance(one: Colour, other: Colour) -> float:
    return math.hypot(_LIGHTNESS * (one[0] - other[0]), one[1] - other[1], one[2] - other[2])


def colours_apart(one: Colour, other: Colour) -> float:
    """Returns the distance between two colours, scaled so that from 1 on they are not the same."""
    return _distance(one, other) / _OTHER_COLOUR


def body_colour(
    picture: Picture, x: float, y: float, size: float, pips: Floats, marked: bool = False
) -> Colour:
    """Returns a face's median colour, sampled far from its pips or from the middle of a `marked` one."""
    places, ink = (x, y) + size * _SAMPLES, np.array([(x, y)]) if marked else pips
    to_ink = np.abs(places.view(complex) - (ink @ (1, 1j))).min(axis=1, initial=size)
    columns, rows = np.rint(places[np.argsort(-to_ink)[:_CLEAR_OF_PIPS]]).astype(int).T
    height, width = picture.shape[:2]
    samples = picture[rows.clip(0, height - 1), columns.clip(0, width - 1)]
    middle = np.sort(samples[:, None], axis=0)[_CLEAR_OF_PIPS // 2]
    lightness, a, b = cv2.cvtColor(middle[None], cv2.COLOR_BGR2Lab)[0, 0].tolist()
    return lightness, a, b


def blobs_of(colours: Sequence[Colour], picture: Picture) -> list[tuple[complex, int]]:
    """Returns the middle and the area of each connected blob that has one of these colours."""
    seen = cv2.cvtColor(picture, cv2.COLOR_BGR2Lab)
    reach = _OTHER_COLOUR / 2 / np.array((_LIGHTNESS, 1, 1))
    alike = np.max([cv2.inRange(seen, colour - reach, colour + reach) for colour in colours], axis=0)
    _, _, sizes, middles = cv2.connectedComponentsWithStats(alike)
    return [
        (complex(*middle), size[cv2.CC_STAT_AREA])
        for middle, size in zip(middles.tolist()[1:], sizes.tolist()[1:], strict=True)
    ]


def palette_of(colours: Sequence[Colour]) -> Palette | None:
    """Returns a set's palette if exactly one of three or more colours stands out, and otherwise None."""
    if len(colours) < 3:
        return None
    lightness, a, b = map(median_low, zip(*colours, strict=True))
    usual = lightness, a, b
    *_, next_farthest, odd = sorted(colours, key=lambda colour: _distance(colour, usual))
    stands_out = _distance(odd, usual) > max(_OTHER_COLOUR, _CLEARER * _distance(next_farthest, usual))
    return Palette(usual, odd) if stands_out else None
