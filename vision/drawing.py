"""Marks a reading on its picture, and finds the part of it that has the dice."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Picture
from vision.images import shrunk
from vision.reader.reading import UNKNOWN, Die

_SURE, _UNSURE, _INK = (110, 235, 90), (40, 180, 255), (20, 20, 20)
_LEAST_ASPECT = 1.4  # width to height, which is what the pages have room for


def marked(picture: Picture, dice: Sequence[Die], longest: int = 10_000) -> Picture:
    """Returns a copy with a ring and a number on each die, a dot on each pip, and "?" where unsure."""
    scale = min(1, longest / max(picture.shape[:2]))
    canvas = shrunk(picture, scale).copy()
    for die in dice:
        x, y, size = round(die.x * scale), round(die.y * scale), die.size * scale
        colour, line = _UNSURE if die.doubt else _SURE, max(1, round(size / 22))
        cv2.circle(canvas, (x, y), round(0.8 * size), colour, line, cv2.LINE_AA)
        for pip_x, pip_y in die.pips:
            pip = round(pip_x * scale), round(pip_y * scale)
            cv2.circle(canvas, pip, max(1, round(size / 20)), colour, -1, cv2.LINE_AA)
        label = ("" if die.value == UNKNOWN else str(die.value)) + ("?" if die.doubt else "")
        radius = max(9, round(size * 0.28))
        badge = x + round(0.7 * size), y - round(0.7 * size)
        (wide, tall), _ = cv2.getTextSize(label, cv2.FONT_HERSHEY_DUPLEX, radius / 20, line)
        cv2.circle(canvas, badge, radius + 3 if die.doubt else radius, colour, -1, cv2.LINE_AA)
        corner = badge[0] - wide // 2, badge[1] + tall // 2
        cv2.putText(canvas, label, corner, cv2.FONT_HERSHEY_DUPLEX, radius / 20, _INK, line, cv2.LINE_AA)
    return canvas


class Box(NamedTuple):
    """A part of a picture, in pixels."""

    left: int
    top: int
    width: int
    height: int

    def of(self, picture: Picture) -> Picture:
        return picture[self.top : self.top + self.height, self.left : self.left + self.width]


def box_round(picture: Picture, dice: Sequence[Die], margin: float) -> Box:
    """Returns the part with the dice and a `margin` of so many die widths, made wider than it is tall."""
    reach, (height, width) = margin * max(die.size for die in dice), picture.shape[:2]
    left, right = min(die.x for die in dice) - reach, max(die.x for die in dice) + reach
    top, bottom = min(die.y for die in dice) - reach, max(die.y for die in dice) + reach
    wider = max(0, _LEAST_ASPECT * (bottom - top) - (right - left)) / 2
    x, y = int(np.clip(left - wider, 0, width - 1)), int(np.clip(top, 0, height - 1))
    return Box(x, y, int(np.clip(right + wider, x + 1, width)) - x, int(np.clip(bottom, y + 1, height)) - y)
