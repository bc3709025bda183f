"""The camera's latest picture, marked for the pages, and the advice on how the camera stands."""

import time
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Picture
from vision.drawing import marked
from vision.framing import Advice, Adviser, Area
from vision.images import as_jpeg
from vision.reader.reading import Reading

_FRESH_SECONDS = 0.15
_VEIL_CELLS = 6, 6  # of colour, in which nobody can be made out
_TURNED = "The picture has turned: turn the camera back, or choose the area again on the computer."


class View(NamedTuple):
    whole: Picture
    part: Picture  # the area that is watched
    area: Area
    reading: Reading
    turned: bool = False  # the chosen area no longer fits, so `part` is more than its owner chose to show


def _veiled(picture: Picture) -> Picture:
    colours = cv2.resize(picture, _VEIL_CELLS, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.resize(colours, picture.shape[1::-1]))


class Previews:
    def __init__(self) -> None:
        self.view: View | None = None
        self._adviser = Adviser()
        self._drawn_at, self._drawn = 0.0, b""

    def show(self, t: float, view: View) -> None:
        """Takes the frame at this time on the camera's clock."""
        self._adviser.see(t, view.part, view.reading)
        self.view = view

    @property
    def advice(self) -> Advice:
        advice, view = self._adviser.advice, self.view
        return Advice(_TURNED, advice.dice) if view and view.turned else advice

    def clear(self) -> None:
        self.view, self._adviser = None, Adviser()

    def watched_part(self) -> bytes | None:
        """Drawn once for however many screens ask."""
        if not (view := self.view):
            return None
        if time.monotonic() - self._drawn_at > _FRESH_SECONDS:
            part = _veiled(view.part) if view.turned else view.part
            self._drawn_at, self._drawn = time.monotonic(), as_jpeg(marked(part, view.reading.found, 800))
        return self._drawn

    def whole(self) -> bytes | None:
        if not (view := self.view):
            return None
        left, top, _, _ = view.area
        dx, dy = left * view.whole.shape[1], top * view.whole.shape[0]
        dice = [
            replace(die, x=die.x + dx, y=die.y + dy, pips=tuple((x + dx, y + dy) for x, y in die.pips))
            for die in view.reading.found
        ]
        return as_jpeg(marked(view.whole, dice, 960))
