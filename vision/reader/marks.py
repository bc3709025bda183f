"""The reader's third stage, for faces without pips: a numeral, a taught face, or an unknown one."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.images import Pyramid
from vision.reader.faces import Face, cut_out
from vision.reader.inputs import CROP, CROP_SPAN, PORTRAIT_SPAN, marks_input
from vision.reader.outputs import NO_NUMERAL, TURNS, chances_in
from vision.reader.reading import UNKNOWN
from vision.runtime import Network

# Likenesses, from -1 to 1. `python -m vision.training validate` shows what they cost on renders.
SAME_FACE, SURELY_SAME = 0.62, 0.72
_CLEAR_LEAD = 0.05  # over the likest face of another value
A_NUMERAL, SURE_NUMERAL = 0.6, 0.95  # chances
_VIEWS = ((0, 1.0), (45, 0.93), (97, 1.07), (202, 1.0))  # degrees of spin, and zoom
_MOST_REMEMBERED = 1024


class TaughtFace(NamedTuple):
    """Its picture is kept, and not its signature, so that it outlives the weights."""

    value: int
    portrait: bytes


class Mark(NamedTuple):
    value: int
    runner_up: int
    confidence: float
    sure: bool
    numeral: bool = False


class _Seen(NamedTuple):
    numerals: Floats  # chances, of none and of each
    signatures: Floats  # one for each view


def portrait_of(pyramid: Pyramid, face: Face) -> bytes:
    """Stretched along its lean, to undo the slant of the view."""
    shortened = 1 / (1 + math.sqrt(max(0.2, 1 - face.tilt**2)))
    axes = (np.eye(2) - shortened * np.outer(face.lean, face.lean)) * face.size * PORTRAIT_SPAN / CROP_SPAN
    return cv2.imencode(".png", cut_out(pyramid, np.column_stack([axes, (face.x, face.y)])))[1].tobytes()


def picture_of(portrait: bytes) -> Picture | None:
    square = CROP.to_bytes(4) * 2  # a PNG gives its size at a fixed place, so a huge one is never unpacked
    return (
        cv2.imdecode(np.frombuffer(portrait, np.uint8), cv2.IMREAD_COLOR)
        if portrait[16:24] == square
        else None
    )


def is_portrait(portrait: bytes) -> bool:
    """For one that comes from a file."""
    return picture_of(portrait) is not None


class MarkReader:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._seen = lru_cache(_MOST_REMEMBERED)(self._look)

    def _look(self, portrait: bytes) -> _Seen:
        picture, middle = picture_of(portrait), ((CROP - 1) / 2,) * 2
        assert picture is not None
        warps = (cv2.getRotationMatrix2D(middle, spin, zoom) for spin, zoom in _VIEWS)
        views = [cv2.warpAffine(picture, warp, (CROP, CROP), flags=cv2.INTER_CUBIC) for warp in warps]
        logits, signatures = self._network(marks_input(views))
        return _Seen(chances_in(logits).mean(axis=0), signatures)

    def likeness(self, one: bytes, other: bytes) -> float:
        """At the turn that suits best. Each view of the one is paired with its best of the other."""
        own, others = self._seen(one).signatures, self._seen(other).signatures
        turned = own[:, (np.arange(TURNS)[:, None] + np.arange(TURNS)) % TURNS].reshape(len(own), TURNS, -1)
        return float((turned @ others.reshape(len(others), -1).T).max(axis=(1, 2)).mean())

    def read(self, portrait: bytes, taught: Sequence[TaughtFace]) -> Mark:
        """What a table has taught comes before what looks like a numeral."""
        likest: dict[int, float] = {}
        for face in taught:
            likest[face.value] = max(likest.get(face.value, -1), self.likeness(portrait, face.portrait))
        ranked = sorted(likest.items(), key=lambda pair: -pair[1]) + [(0, -1.0)] * 2
        (value, likeness), (runner_up, next_likeness) = ranked[:2]
        chances = self._seen(portrait).numerals
        numeral, next_numeral = (1 + np.argsort(-chances[NO_NUMERAL + 1 :])[:2]).tolist()
        chance = float(chances[numeral])
        if likeness > (SURELY_SAME if chance > SURE_NUMERAL else SAME_FACE):
            sure = likeness > SURELY_SAME and likeness - next_likeness > _CLEAR_LEAD
            return Mark(value, runner_up, likeness, sure)
        if chance > A_NUMERAL:
            return Mark(numeral, next_numeral, chance, chance > SURE_NUMERAL, numeral=True)
        return Mark(UNKNOWN, 0, 1.0, False)
