"""The reader's first stage: where top faces may be."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.images import Pyramid
from vision.reader.inputs import FINDER_SIZE, FINDER_STRIDE, finder_input
from vision.reader.outputs import CENTRE, PLACE
from vision.runtime import Network

LARGEST = 40.0  # the largest face, in its own pixels, that the finder is good at
_LEAST_SCORE = 0.1
_FAIR_SCORE = 0.4
FEW_WEAK, MANY_WEAK = 3, 10  # finds below a fair score that are still worth a look
_MOST_FINDS = 80
_SAME_SIZE = 1.8  # two finds within this ratio may be one face
_SAME_PLACE = 0.42  # die widths: touching dice seen from 60 degrees are 0.5 apart


class Find(NamedTuple):
    score: float
    x: float
    y: float
    size: float


def finds_at(
    network: Network, pyramid: Pyramid, scales: list[float], most_weak: int = FEW_WEAK
) -> list[Find]:
    """Candidates, best first and none twice, from copies of the picture at these scales."""
    finds: list[Find] = []
    for scale in scales:
        small = pyramid.at(scale)
        height, width = small.shape[:2]
        padded = cv2.copyMakeBorder(small, 0, -height % 16, 0, -width % 16, cv2.BORDER_REPLICATE)
        cells = network(finder_input(padded)[None])[0][0]
        rows, columns = np.nonzero(cells[CENTRE] > math.log(_LEAST_SCORE / (1 - _LEAST_SCORE)))
        logit, (dx, dy, size) = cells[CENTRE, rows, columns], cells[PLACE, rows, columns]
        x = (columns + dx + 0.5) * FINDER_STRIDE * pyramid.width / width - 0.5
        y = (rows + dy + 0.5) * FINDER_STRIDE * pyramid.height / height - 0.5
        found = np.column_stack([1 / (1 + np.exp(-logit)), x, y, np.exp(size) * FINDER_SIZE / scale])
        finds += map(Find._make, found.tolist())
    kept: list[Find] = []
    for find in sorted(finds, reverse=True):
        if not any(_same(find, other) for other in kept):
            kept.append(find)
            if len(kept) == _MOST_FINDS or (len(kept) > most_weak and kept[-most_weak].score < _FAIR_SCORE):
                break
    return kept[: sum(find.score > _FAIR_SCORE for find in kept) + most_weak]


def new_among(finds: Sequence[Find], known: list[Find]) -> list[Find]:
    return [find for find in finds if not any(_same(find, other) for other in known)]


def _same(a: Find, b: Find) -> bool:
    small, large = sorted((a.size, b.size))
    return large < _SAME_SIZE * small and math.hypot(a.x - b.x, a.y - b.y) < _SAME_PLACE * large
