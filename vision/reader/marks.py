"""The reader's third stage, for faces without pips: a numeral, a taught face, or an unknown one.

The mark reader is a network that gives, for a face crop, the chance of each numeral and an embedding. The
embedding has a row for each turn of the face, so two faces are compared at every angle by shifting rows.
Their similarity is the cosine at the best one. A face is taught by keeping its crop, and takes the value of
the taught face that it is most similar to.
"""

import math
from collections.abc import Callable, Sequence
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

# Similarities, from -1 to 1. `python -m vision.training validate` shows what they cost on renders.
SAME_FACE = 0.62  # at which a face is as likely to be the taught one as not
_SAME_AS_A_NUMERAL = 0.7  # the same, for a face that is plainly a numeral too
_SIMILARITY_A_NAT = 0.035  # so much more of it makes a taught face e times as likely
_AUGMENTATIONS = ((0, 1.0), (45, 0.93), (97, 1.07), (202, 1.0))  # degrees of spin, and zoom
_MOST_REMEMBERED = 1024  # crops whose embeddings are cached, since taught ones are compared at every look
_LEAST_SQUARED_COSINE = 0.2  # of a tilt, 63 degrees. No more slant is undone
_PNG_SIZE = slice(16, 24)  # where a PNG gives its width and height


class TaughtFace(NamedTuple):
    """A face that a person has given a value.

    Its crop is kept, since an embedding would not outlive the weights.
    """

    value: int
    crop: bytes


class Mark(NamedTuple):
    """What a face without pips may be worth."""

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
    embeddings: Floats  # one for each augmentation


def face_crop_of(face: Face) -> bytes:
    """Returns a PNG of the face alone, stretched along its lean to undo the slant of the view."""
    place, size, lean = face.pose
    shortened = 1 / (1 + math.sqrt(max(_LEAST_SQUARED_COSINE, 1 - abs(lean) ** 2)))
    way = lean.real, lean.imag
    axes = (np.eye(2) - shortened * np.outer(way, way)) * size * FACE_CROP_SPAN / PATCH_SPAN
    picture = cut_out(face.pyramid, np.column_stack([axes, (place.real, place.imag)]))
    return cv2.imencode(".png", picture)[1].tobytes()


def _decoded(crop: bytes) -> Picture | None:
    """Returns a crop's picture, or None if it is damaged. Its size is checked first, lest it be huge."""
    if crop[_PNG_SIZE] != PATCH_PIXELS.to_bytes(4) * 2:
        return None
    return cv2.imdecode(np.frombuffer(crop, np.uint8), cv2.IMREAD_COLOR)


def is_face_crop(crop: bytes) -> bool:
    """Can these bytes be used as a face crop? Ask it of any that come from a file."""
    return _decoded(crop) is not None


class MarkReader:
    def __init__(self, networks: Callable[[str], Network]) -> None:
        self._networks = networks
        self._seen = lru_cache(_MOST_REMEMBERED)(self._look)

    def _look(self, crop: bytes) -> _Seen:
        picture, middle = _decoded(crop), ((PATCH_PIXELS - 1) / 2,) * 2
        assert picture is not None
        warps = (cv2.getRotationMatrix2D(middle, spin, zoom) for spin, zoom in _AUGMENTATIONS)
        augmented = [
            cv2.warpAffine(picture, warp, (PATCH_PIXELS, PATCH_PIXELS), flags=cv2.INTER_CUBIC)
            for warp in warps
        ]
        logits, embeddings = self._networks("marks")(marks_input(augmented))
        return _Seen(softmax(logits).mean(axis=0), embeddings)

    def similarity(self, one: bytes, other: bytes) -> float:
        """Returns how alike two face crops are, from -1 to 1, at the turn that suits best.

        Each augmentation of the one is paired with its best of the other, and those are averaged.
        """
        own, others = self._seen(one).embeddings, self._seen(other).embeddings
        shifted_rows = (np.arange(TURNS)[:, None] + np.arange(TURNS)) % TURNS
        turned = own[:, shifted_rows].reshape(len(own), TURNS, -1)
        return float((turned @ others.reshape(len(others), -1).T).max(axis=(1, 2)).mean())

    def read(self, crop: bytes, taught: Sequence[TaughtFace]) -> Mark:
        """Returns the chance of each value for a face crop. A taught face comes before a numeral."""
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
