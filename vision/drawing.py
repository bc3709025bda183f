"""Marks a reading on its picture."""

from collections.abc import Sequence

import cv2

from vision.arrays import Picture
from vision.images import shrunk
from vision.reader.reading import UNKNOWN, Die

_SURE, _UNSURE, _INK = (110, 235, 90), (40, 180, 255), (20, 20, 20)


def marked(picture: Picture, dice: Sequence[Die], longest: int = 10_000) -> Picture:
    """A ring and a number for each die, a dot on each pip, and "?" where the reader is unsure."""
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


def close_up(picture: Picture, dice: Sequence[Die], longest: int = 480) -> Picture:
    """The dice alone, without the room around them."""
    margin = 1.2 * max(die.size for die in dice)
    left, top = max(0, min(die.x for die in dice) - margin), max(0, min(die.y for die in dice) - margin)
    right, bottom = max(die.x for die in dice) + margin, max(die.y for die in dice) + margin
    part = picture[int(top) : int(bottom), int(left) : int(right)]
    return shrunk(part, min(1, longest / max(part.shape[:2])))
