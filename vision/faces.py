"""The reader's second stage: what a candidate shows."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.finder import Find
from vision.inputs import CROP_SPAN, PIP_GRID, SIDE_OF_A_DIE, crop, crop_frame, face_input
from vision.runtime import Network

# Further looks at a face: its zoom, its spin and whether it is mirrored.
_VIEWS = ((1.0, 0.0, False), (0.92, 0.15, True), (1.08, -0.15, True), (0.97, -0.25, False))
_PLAIN_ENOUGH = 0.98


@dataclass(frozen=True)
class Face:
    score: float  # the finder's
    x: float
    y: float
    size: float
    odds: Floats  # of no die, of each value, and of its being the side of a die
    lean: Floats  # the face's normal as seen: sin(tilt) long
    hidden: float
    pips: Floats

    @property
    def value(self) -> int:
        return int(self.odds[1:7].argmax()) + 1

    @property
    def presence(self) -> float:
        return 1 - float(self.odds[0])

    @property
    def sideways(self) -> float:
        return float(self.odds[SIDE_OF_A_DIE])

    @property
    def confidence(self) -> float:
        return float(self.odds[self.value])

    @property
    def pips_agree(self) -> bool:
        """Are there as many pips as the value says, each facing another across the face's centre?"""
        if len(self.pips) != self.value:
            return False
        spots = (self.pips - (self.x, self.y)) / self.size
        centre = spots.mean(axis=0)
        mirrored = np.linalg.norm(spots[:, None] + spots[None] - 2 * centre, axis=2)
        return bool(np.hypot(*centre) < 0.17 and mirrored.min(axis=1).max() < 0.13)


def _pips(logits: Floats) -> Floats:
    """Peaks of the pip map, in die widths from the crop's middle."""
    heat = np.zeros((PIP_GRID + 2, PIP_GRID + 2), np.float32)
    heat[1:-1, 1:-1] = 1 / (1 + np.exp(-logits.clip(-30)))
    rows, columns = np.nonzero((heat > 0.3) & (heat == cv2.dilate(heat, np.ones((3, 3), np.uint8))))
    left, right = heat[rows, columns - 1], heat[rows, columns + 1]
    above, below, peak = heat[rows - 1, columns], heat[rows + 1, columns], heat[rows, columns]
    x, y = columns + (right - left) / (left + peak + right), rows + (below - above) / (above + peak + below)
    return np.asarray((np.column_stack([x, y]) - 0.5) * (CROP_SPAN / PIP_GRID) - CROP_SPAN / 2)


def _look(network: Network, picture: Picture, frames: list[Floats], scores: list[float]) -> list[Face]:
    if not frames:
        return []
    facts, pip_maps = network(face_input([crop(picture, frame) for frame in frames]))
    odds = np.exp(facts[:, :8] - facts[:, :8].max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    faces = []
    for frame, score, fact, chances, pip_map in zip(frames, scores, facts, odds, pip_maps, strict=True):
        axes, origin, size = frame[:, :2], frame[:, 2], math.hypot(*frame[0, :2])
        x, y = (axes @ fact[8:10] + origin).tolist()
        pips = _pips(pip_map) @ axes.T + origin
        hidden = 0.5 + 0.5 * math.tanh(fact[13] / 2)
        faces.append(
            Face(score, x, y, size * math.exp(fact[10]), chances, axes @ fact[11:13] / size, hidden, pips)
        )
    return faces


def _pooled(looks: list[Face]) -> Face:
    odds = np.mean([look.odds for look in looks], axis=0)
    value = odds[1:7].argmax() + 1
    best = max(looks, key=lambda look: (look.value == value and look.pips_agree, look.odds[value]))
    lean, hidden = np.mean([look.lean for look in looks], axis=0), np.mean([look.hidden for look in looks])
    return Face(best.score, best.x, best.y, best.size, odds, lean, float(hidden), best.pips)


def read_faces(network: Network, picture: Picture, finds: list[Find], careful: bool) -> list[Face]:
    """One look at each find. With `careful`, several more at each that is not plain at once."""
    frames = [crop_frame(find.x, find.y, find.size) for find in finds]
    faces = _look(network, picture, frames, [find.score for find in finds])
    faces = [face for face in faces if face.presence > (0.01 if face.score > 0.6 else 0.1)]
    for index, face in enumerate(faces):
        if careful and not (face.confidence > _PLAIN_ENOUGH and face.pips_agree):
            frames = [crop_frame(face.x, face.y, face.size * zoom, spin, flip) for zoom, spin, flip in _VIEWS]
            faces[index] = _pooled(_look(network, picture, frames, [face.score] * len(frames)))
    return faces
