"""From a picture to a reading: find faces, read each, and keep those that belong on one table."""

import math
import statistics
from functools import cache
from pathlib import Path

from vision.arrays import Picture
from vision.doubts import cocked, doubt_about
from vision.faces import Face, read_faces
from vision.finder import LARGEST, SMALLEST, Find, finds_at
from vision.reading import Die, Reading
from vision.runtime import WEIGHTS, Network

_FIRST_PIXELS = 640 * 640  # the most that the finder is shown at first
_KNOWN_SIZE = 12.0  # what a die of known size is shrunk to


def _belief(face: Face) -> float:
    """How far both stages, and the pips, agree that this is a die."""
    return face.presence * min(1, 0.25 + 1.25 * face.score) * (1 if face.pips_agree else 0.75)


def _one_table(faces: list[Face]) -> list[Face]:
    """Dice on one table do not overlap, and are about one size."""
    ranked = sorted(faces, key=lambda face: -_belief(face) * (1 + face.confidence + face.score))
    best = [face.size for face in ranked if _belief(face) > 0.9 * _belief(ranked[0])]
    size = statistics.median_high(best) if best else 0
    kept: list[Face] = []
    for face in ranked:
        apart = all(math.hypot(face.x - o.x, face.y - o.y) > _least_gap(face, o) for o in kept)
        plain = face.confidence > 0.98 and face.score > 0.7 and face.pips_agree
        if apart and (0.4 < face.size / size < 2.5 if plain else 0.55 < face.size / size < 1.8):
            kept.append(face)
    return kept


def _least_gap(face: Face, other: Face) -> float:
    """The nearest that two top faces can be seen to lie. From a low view that is nearer."""
    upright = math.sqrt(max(0.2, 1 - float(other.lean @ other.lean)))
    return 0.62 * upright * max(face.size, other.size)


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
        faces = _one_table(read_faces(self._faces, picture, finds, careful))
        dice = [face for face in faces if _belief(face) > 0.5]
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
        stray = any(0.25 < _belief(face) <= 0.5 for face in faces)
        return Reading(tuple(sorted(found, key=lambda die: (die.value, die.x))), stray)


@cache
def shipped_reader() -> Reader:
    return Reader()


def read_dice(picture: Picture) -> Reading:
    """Find and read the dice in a BGR picture, such as `load_image` returns."""
    return shipped_reader().read(picture)
