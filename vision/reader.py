"""From a picture to a reading: find faces, read each, and keep those that belong on one table."""

import math
import statistics
from functools import cache
from pathlib import Path

from vision.arrays import Picture
from vision.doubts import cocked, doubt_about
from vision.faces import read_faces
from vision.finder import LARGEST, SMALLEST, Find, finds_at
from vision.reading import Die, Reading
from vision.runtime import WEIGHTS, Network
from vision.selection import dice_among

_FIRST_PIXELS = 640 * 640  # the most that the finder is shown at first
_KNOWN_SIZE = 14.0  # what a die of known size is shrunk to


class Reader:
    """Safe to share between threads."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._finder, self._faces = Network(weights / "finder.onnx"), Network(weights / "faces.onnx")

    def _search(self, picture: Picture) -> list[Find]:
        height, width = picture.shape[:2]
        scales = [min(0.5, math.sqrt(_FIRST_PIXELS / (width * height)))]
        while LARGEST / scales[-1] < 0.6 * min(width, height):
            scales.append(scales[-1] / 3)
        finds = finds_at(self._finder, picture, scales)
        sizes = [find.size * scales[0] for find in finds if find.score > 0.5]
        if statistics.median(sizes) < SMALLEST if sizes else scales[0] < 0.4:
            finds = finds_at(self._finder, picture, [2 * scales[0], *scales])
        return finds

    def read(self, picture: Picture, die_size: float | None = None, careful: bool = True) -> Reading:
        """Knowing `die_size` spares the search over scales. Without `careful`, each face gets one look."""
        height, width = picture.shape[:2]
        if die_size:
            finds = finds_at(self._finder, picture, [min(1, _KNOWN_SIZE / die_size)])
        else:
            finds = self._search(picture)
        dice, stray = dice_among(read_faces(self._faces, picture, finds, careful))
        found = [
            Die(
                face.value,
                face.x,
                face.y,
                face.size,
                face.confidence,
                tuple(map(tuple, face.pips.tolist())),
                max((v for v in range(1, 7) if v != face.value), key=lambda v: face.odds[v]),
                doubt_about(face, width, height, is_cocked),
            )
            for face, is_cocked in zip(dice, cocked(dice, max(width, height)), strict=True)
        ]
        return Reading(tuple(sorted(found, key=lambda die: (die.value, die.x))), stray)


@cache
def shipped_reader() -> Reader:
    return Reader()


def read_dice(picture: Picture) -> Reading:
    """Find and read the dice in a BGR picture, such as `load_image` returns."""
    if picture.dtype != "uint8" or picture.shape[2:] != (3,) or not picture.size:
        raise ValueError("A picture is an 8-bit array of rows, columns and three colours (BGR).")
    return shipped_reader().read(picture)
