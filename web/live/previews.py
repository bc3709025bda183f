"""The camera's latest picture, marked for the pages, and the advice on how the camera stands."""

import time
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Picture
from vision.drawing import marked
from vision.framing import Advice, Adviser, Area
from vision.images import as_jpeg
from vision.reader.reading import Reading
from web.live.coordinates import moved

_FRESH_SECONDS = 0.15  # for which one drawing serves every screen
_PART_PIXELS, _WHOLE_PIXELS = 800, 960  # a preview's longer side. The area is chosen in the whole picture
_BLUR_CELLS = 6, 6  # of colour, in which nobody can be made out
_LOST = "The picture has turned, or changed camera: put it back, or choose the area again on the computer."


class View(NamedTuple):
    """One frame, and what was read in it."""

    whole: Picture
    part: Picture  # the area that is watched
    area: Area
    reading: Reading
    area_lost: bool = False  # the chosen area no longer fits, so `part` is more than its owner chose to show


def _blurred(picture: Picture) -> Picture:
    colours = cv2.resize(picture, _BLUR_CELLS, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.resize(colours, picture.shape[1::-1]))


class Previews:
    def __init__(self) -> None:
        self.view: View | None = None
        self._adviser = Adviser()
        self._drawn_at, self._drawn = 0.0, b""

    def show(self, t: float, view: View) -> None:
        """Makes this the latest view. `t` is its time on the camera's clock."""
        self._adviser.see(t, view.part, view.reading)
        self.view = view

    @property
    def advice(self) -> Advice:
        advice, view = self._adviser.advice, self.view
        return Advice(_LOST, advice.dice) if view and view.area_lost else advice

    def clear(self) -> None:
        self.view, self._adviser = None, Adviser()

    def watched_part(self) -> bytes | None:
        """Returns the watched area as a JPEG with the dice marked. If the area is lost, it is blurred."""
        if not (view := self.view):
            return None
        if time.monotonic() - self._drawn_at > _FRESH_SECONDS:
            part = _blurred(view.part) if view.area_lost else view.part
            jpeg = as_jpeg(marked(part, view.reading.found, _PART_PIXELS))
            self._drawn_at, self._drawn = time.monotonic(), jpeg
        return self._drawn

    def whole(self) -> bytes | None:
        """Returns the camera's whole picture as a JPEG with the dice marked, for choosing the area in."""
        if not (view := self.view):
            return None
        left, top, _, _ = view.area
        height, width = view.whole.shape[:2]
        dice = [moved(die, dx=left * width, dy=top * height) for die in view.reading.found]
        return as_jpeg(marked(view.whole, dice, _WHOLE_PIXELS))
