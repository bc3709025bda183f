"""A hand with its arm, as jointed capsules."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from vision.arrays import Floats

Colour = tuple[float, float, float]  # red, green and blue, from 0 to 1
UP = np.array([0, 0, 1.0])
SKINS = [(0.87, 0.66, 0.55), (0.72, 0.50, 0.36), (0.42, 0.28, 0.20), (0.90, 0.72, 0.62)]
SLEEVES = [(0.15, 0.2, 0.35), (0.6, 0.6, 0.62), (0.5, 0.1, 0.12), (0.1, 0.1, 0.1)]
_FINGERS = 7.6, 8.3, 7.7, 6.2  # their lengths, from the index finger on
_BONES = (0.46, 0.9), (0.3, 1.3), (0.24, 0.9)  # each one's share of a finger, and its bend in a fist


class Rod(NamedTuple):
    """A limb, a cup or a can."""

    start: Floats
    end: Floats
    radius: float
    colour: Colour


class Hand:
    """A hand at a seat. Its pose is the palm's x, y and z, the index finger's curl, and the others'."""

    def __init__(self, seat: Floats, skin: Colour, sleeve: Colour) -> None:
        self.seat, self.skin, self.sleeve = seat, skin, sleeve
        self.pose = self.rest

    @property
    def rest(self) -> Floats:
        """The pose in which it is out of the picture."""
        return np.array([*self.seat * 0.85, 9, 0.5, 0.5])

    @property
    def resting(self) -> bool:
        return np.array_equal(self.pose, self.rest)

    def ahead(self, place: Floats) -> Floats:
        """Returns the level direction in which the arm points when it reaches for a place."""
        way = place[:2] - self.seat * 1.3
        return np.append(way / np.linalg.norm(way), 0)

    def left(self, place: Floats) -> Floats:
        """Returns the level direction to the left of `ahead`."""
        return np.cross(UP, self.ahead(place))

    def limbs(self) -> Iterator[Rod]:
        palm, ahead, side = self.pose[:3], self.ahead(self.pose), self.left(self.pose)
        wrist = palm - 5.5 * ahead + 0.8 * UP
        cuff = wrist - 13 * ahead + 4 * UP
        yield Rod(wrist, cuff, 2.5, self.skin)
        yield Rod(cuff, cuff - 35 * ahead + 12 * UP, 3.8, self.sleeve)
        for number, length in enumerate(_FINGERS):
            curl, offset = self.pose[3 if number == 0 else 4], 2.85 - 1.9 * number
            joint, angle = palm + 3.8 * ahead + offset * side, 0
            yield Rod(wrist + 0.4 * offset * side, joint - 0.4 * ahead, 1.35, self.skin)
            for share, bend in _BONES:
                angle += bend * curl
                way = np.cos(angle) * (ahead + 0.04 * offset * side) - np.sin(angle) * UP
                tip = joint + length * share * way
                tip[2] = max(tip[2], 0.7)  # the table is in the way
                yield Rod(joint, tip, 0.88, self.skin)
                joint = tip
        knuckle = palm + 0.5 * ahead + 5.2 * side - 1.5 * UP
        yield Rod(wrist + side, knuckle, 1.35, self.skin)
        yield Rod(knuckle, knuckle + 5 * ahead + (1.5 - 6 * self.pose[3]) * side - 1.5 * UP, 1.0, self.skin)
