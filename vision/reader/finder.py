"""The reader's first stage: the finder, a network that proposes where top faces may be.

It gives a score, an offset and a size for each cell of a grid, so several cells propose each face. It knows
faces of a limited size, so it is shown a copy of the picture at a chosen scale.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.images import Pyramid
from vision.reader.inputs import FINDER_SIZE, FINDER_STRIDE, finder_input, patch_transform, set_upright
from vision.reader.outputs import CENTRE, PLACE
from vision.runtime import Network

LARGEST = 40.0  # the largest face, in its own pixels, that the finder is good at
_LEAST_SCORE = 0.1  # the finder's chance, under which a cell is no proposal
FAIR_SCORE = 0.4  # and from which it is always looked at
FEW_WEAK, MANY_WEAK = 3, 10  # proposals below a fair score that are still worth a look
_MOST_PROPOSALS = 80  # that are looked at in one go, which bounds the time that a busy picture takes
_SAME_SIZE = 1.8  # two proposals within this ratio may be one face
_SAME_PLACE = 0.36  # die widths: touching dice seen from 65 degrees are 0.42 apart
_SPIN_STEP = math.pi / 4  # the finder bears half of this, and a picture that is not spun needs no corners
_BLOCK = 16  # pixels. The sides of the finder's input are multiples of this

Window = tuple[float, float, float, float]  # left, top, right and bottom, in pixels


class Proposal(NamedTuple):
    """A place where a top face may be."""

    score: float  # the finder's chance
    place: complex  # of the face's centre, in pixels
    size: float  # of its side

    def is_same_as(self, other: "Proposal") -> bool:
        """Are the two so near, and so alike in size, that they may be one face?"""
        small, large = min(self.size, other.size), max(self.size, other.size)
        return abs(self.place - other.place) < _SAME_PLACE * large and large < _SAME_SIZE * small


def proposals_in(
    network: Network, pyramid: Pyramid, scale: float, lean: complex = 0, window: Window | None = None
) -> list[Proposal]:
    """Returns a proposal for each cell that scores, in the picture or a `window` on it at this scale.

    If dice `lean` there, the finder's copy is set upright and stretched, which draws dice behind dice apart.
    """
    left, top, right, bottom = window or (0, 0, pyramid.width, pyramid.height)
    # The copy's `axes` and `origin`, in the picture's pixels.
    spin, stretch = set_upright(lean)
    axes = patch_transform(0, 0, 1 / scale, round(spin / _SPIN_STEP) * _SPIN_STEP, stretch=stretch)[:, :2]
    corners = np.linalg.solve(axes, [(left, right, left, right), (top, top, bottom, bottom)])
    origin = axes @ (corners.min(axis=1) + 0.5) - 0.5
    width, height = (_BLOCK * max(1, math.ceil(side / _BLOCK - 0.1)) for side in np.ptp(corners, axis=1))
    level, transform = pyramid.level_for(np.column_stack([axes, origin]), scale)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    small = cv2.warpAffine(level, transform, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    # Each cell that scores gives a face's offset and size, which are mapped back into the picture.
    cells = network(finder_input(small)[None])[0][0]
    rows, columns = np.nonzero(cells[CENTRE] > math.log(_LEAST_SCORE / (1 - _LEAST_SCORE)))
    logit, (dx, dy, size) = cells[CENTRE, rows, columns], cells[PLACE, rows, columns]
    x, y = axes @ (np.array([columns + dx + 0.5, rows + dy + 0.5]) * FINDER_STRIDE - 0.5) + origin[:, None]
    found = np.column_stack([1 / (1 + np.exp(-logit)), x, y, np.exp(size) * FINDER_SIZE / scale])
    # A centre may lie up to a quarter of a face outside the picture.
    return [
        Proposal(score, complex(x, y), size)
        for score, x, y, size in found.tolist()
        if -size < 4 * x < 4 * pyramid.width + size and -size < 4 * y < 4 * pyramid.height + size
    ]


def best_of(proposals: Sequence[Proposal], most_weak: int = FEW_WEAK) -> list[Proposal]:
    """Returns the proposals worth a look, best first and none twice. This is non-maximum suppression."""
    kept: list[Proposal] = []
    for proposal in sorted(proposals, key=lambda proposal: -proposal.score):
        if new_among([proposal], kept):
            kept.append(proposal)
            enough_weak = len(kept) >= most_weak and kept[-most_weak].score < FAIR_SCORE
            if enough_weak or len(kept) == _MOST_PROPOSALS:
                break
    return kept


def new_among(proposals: Sequence[Proposal], known: Sequence[Proposal]) -> list[Proposal]:
    """Returns the proposals that are not of the same face as any `known` one."""
    return [proposal for proposal in proposals if not any(proposal.is_same_as(other) for other in known)]
