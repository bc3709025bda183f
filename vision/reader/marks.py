"""The reader's third stage, for faces without pips: a numeral, a taught face, or an unknown one."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.reader.faces import Face, cut_out
from vision.reader.inputs import FACE_CROP_SPAN, PATCH_PIXELS, PATCH_SPAN, marks_input
from vision.reader.outputs import NO_NUMERAL, TURNS
from vision.reader.probability import softmax
from vision.reader.reading import SURE, UNKNOWN, VALUES, Chances
from vision.runtime import Network

# Likenesses, from -1 to 1. `python -m vision.training validate` shows what they cost on renders.
SAME_FACE, _SAME_AS_A_NUMERAL = 0.62, 0.7  # as likely to be the taught face as not
_SIMILARITY_A_NAT = 0.035  # so much more of it makes a taught face e times as likely
_AUGMENTATIONS = ((0, 1.0), (45, 0.93), (97, 1.07), (202, 1.0))  # degrees of spin, and zoom
_MOST_REMEMBERED = 1024


class TaughtFace(NamedTuple):
    """Its picture is kept, and not its signature, so that it outlives the weights."""

    value: int
    crop: bytes


class Mark(NamedTuple):
    chances: Chances
    numeral: bool  # it was read, and not taught

    @property
    def value(self) -> int:
        return max(VALUES, key=self.chances.__getitem__)

    @property
    def sure(self) -> bool:
        return self.value != UNKNOWN and self.chances[self.value] >= SURE


class _Seen(NamedTuple):
    numerals: Floats  # chances, of none and of each
    embeddings: Floats  # one for each view


def face_crop_of(face: Face) -> bytes:
    """A picture of the face alone, stretched along its lean to undo the slant of the view."""
    place, size, lean = face.pose
    shortened, way = 1 / (1 + math.sqrt(max(0.2, 1 - abs(lean) ** 2))), (lean.real, lean.imag)
    axes = (np.eye(2) - shortened * np.outer(way, way)) * size * FACE_CROP_SPAN / PATCH_SPAN
    picture = cut_out(face.pyramid, np.column_stack([axes, (place.real, place.imag)]))
    return cv2.imencode(".png", picture)[1].tobytes()


def picture_of(crop: bytes) -> Picture | None:
    square = (
        PATCH_PIXELS.to_bytes(4) * 2
    )  # a PNG gives its size at a fixed place, so a huge one is never unpacked
    return cv2.imdecode(np.frombuffer(crop, np.uint8), cv2.IMREAD_COLOR) if crop[16:24] == square else None


def is_face_crop(crop: bytes) -> bool:
    """For one that comes from a file."""
    return picture_of(crop) is not None


class MarkReader:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._seen = lru_cache(_MOST_REMEMBERED)(self._look)

    def _look(self, crop: bytes) -> _Seen:
        picture, middle = picture_of(crop), ((PATCH_PIXELS - 1) / 2,) * 2
        assert picture is not None
        warps = (cv2.getRotationMatrix2D(middle, spin, zoom) for spin, zoom in _AUGMENTATIONS)
        augmented = [
            cv2.warpAffine(picture, warp, (PATCH_PIXELS, PATCH_PIXELS), flags=cv2.INTER_CUBIC)
            for warp in warps
        ]
        logits, embeddings = self._network(marks_input(augmented))
        return _Seen(softmax(logits).mean(axis=0), embeddings)

    def similarity(self, one: bytes, other: bytes) -> float:
        """At the turn that suits best. Each view of the one is paired with its best of the other."""
        own, others = self._seen(one).embeddings, self._seen(other).embeddings
        turned = own[:, (np.arange(TURNS)[:, None] + np.arange(TURNS)) % TURNS].reshape(len(own), TURNS, -1)
        return float((turned @ others.reshape(len(others), -1).T).max(axis=(1, 2)).mean())

    def read(self, crop: bytes, taught: Sequence[TaughtFace]) -> Mark:
        """What a table has taught comes before what looks like a numeral."""
        similarities = np.full(len(VALUES), -1.0)
        for face in taught:
            similarities[face.value] = max(similarities[face.value], self.similarity(crop, face.crop))
        numerals = self._seen(crop).numerals
        plain_numeral = numerals[NO_NUMERAL + 1 :].max() > SURE
        similarities[UNKNOWN] = _SAME_AS_A_NUMERAL if plain_numeral else SAME_FACE
        chances = softmax(similarities[None] / _SIMILARITY_A_NAT)[0]
        untaught = chances[UNKNOWN]
        chances[1:UNKNOWN] += untaught * numerals[NO_NUMERAL + 1 :]
        chances[UNKNOWN] *= numerals[NO_NUMERAL]
        return Mark(tuple(chances.tolist()), numeral=bool(untaught > 0.5))
