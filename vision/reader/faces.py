"""The reader's second stage: the face reader, a network that looks closely at one proposal.

It is shown a patch, two dice wide, and says what the face shows, exactly where and how it lies, and where its
pips are. That is one look, and its result is a `Face`. Further looks use another augmentation: a slightly
other zoom and spin, or a mirror image, so that their errors differ.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.images import Pyramid
from vision.reader.colours import Colour, body_colour
from vision.reader.finder import Proposal
from vision.reader.inputs import (
    PATCH_PIXELS,
    PATCH_SPAN,
    PIP_GRID,
    face_input,
    patch_of,
    patch_transform,
    set_upright,
)
from vision.reader.outputs import CLASSES, HIDDEN, LEAN, LOG_SIZE, MARKED, OFFSET, TOPS
from vision.reader.plane import Plane, Pose
from vision.reader.probability import chance_of, softmax
from vision.runtime import Network

# Ways to cut out one face, so that its looks differ: the zoom, the spin, and whether it is mirrored.
_AUGMENTATIONS = ((1.0, 0.0, False), (0.85, 0.12, True), (1.12, -0.12, True), (0.95, 0.05, False))
_PLAIN = 0.9  # the network's chance above which a face needs no second look
_PLAINLY_NOTHING = 0.01  # the network's chance of a top face
_FROM_ABOVE = 0.45  # the sine of a tilt, 27 degrees, under which a face looks right at any turn
_OFF_CENTRE, _OFF_OPPOSITE = 0.17, 0.13  # die widths by which a legal pattern of pips may be out
_LEAST_PEAK, _LEAST_OF_HIGHEST = 0.3, 0.55  # for a pip: its chance, and that as a share of the face's best
_OVERSAMPLING = 1.15  # a patch is cut from a level that is a little finer than itself, to stay sharp
# Not a square: the pips of a tight six can be little more than a diagonal step apart.
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


@dataclass(frozen=True, eq=False)
class Face:
    """What the networks made of one place. `vision.reader.chances` says what that is worth."""

    score: float  # the finder's
    pose: Pose
    class_chances: list[float]  # of no die, of each value, of a die's side, and of some other mark
    hidden_chance: float  # that something lies over part of it
    pips: Floats  # their places, in pixels
    pyramid: Pyramid  # of the whole picture

    @cached_property
    def colour(self) -> Colour:
        place, size, _ = self.pose
        return body_colour(self.pyramid.picture, place.real, place.imag, size, self.pips, self.marked)

    @cached_property
    def shows(self) -> int:
        """The likeliest thing on it, if it is a top face: 1 to 6, or `MARKED`."""
        return max(TOPS, key=self.class_chances.__getitem__)

    @property
    def marked(self) -> bool:
        return self.shows == MARKED

    @cached_property
    def top_chance(self) -> float:
        """The network's chance that it is a top face of any kind."""
        return sum(self.class_chances[each] for each in TOPS)

    @property
    def proposal(self) -> Proposal:
        return Proposal(self.score, self.pose.place, self.pose.size)

    @property
    def margin(self) -> float:
        """The die widths from its centre to the edge of the picture."""
        x, y = self.pose.place.real, self.pose.place.imag
        return min(x, y, self.pyramid.width - 1 - x, self.pyramid.height - 1 - y) / self.pose.size

    @cached_property
    def pips_show(self) -> int:
        """The number of pips, if each faces another across the face's centre as on any die. Otherwise 0."""
        if not 1 <= len(self.pips) <= 6:
            return 0
        spots = [(complex(*pip) - self.pose.place) / self.pose.size for pip in self.pips.tolist()]
        centre = sum(spots) / len(spots)
        paired = all(any(abs(a + b - 2 * centre) < _OFF_OPPOSITE for b in spots) for a in spots)
        return len(spots) if paired and abs(centre) < _OFF_CENTRE else 0

    @property
    def pips_agree(self) -> bool:
        return self.marked or self.pips_show == self.shows

    @cached_property
    def plain(self) -> bool:
        """Is the network confident of what it shows, and do its pips bear that out?"""
        return self.class_chances[self.shows] > _PLAIN and self.pips_agree


def _pips(logits: Floats) -> list[Floats]:
    """Returns the peaks of each pip map, in die widths from the middle of its patch."""
    side = PIP_GRID + 2
    maps = np.zeros((len(logits), side, side), np.float32)
    maps[:, 1:-1, 1:-1] = 1 / (1 + np.exp(-logits.clip(-30)))
    least = np.maximum(_LEAST_PEAK, _LEAST_OF_HIGHEST * maps.max(axis=(1, 2))).repeat(side)
    heat = maps.reshape(-1, side)  # the maps one under another, so that they are searched at once
    rows, columns = np.nonzero((heat > least[:, None]) & (heat == cv2.dilate(heat, _CROSS)))
    # A peak's neighbours place it to a fraction of a cell.
    left, right = heat[rows, columns - 1], heat[rows, columns + 1]
    above, below, peak = heat[rows - 1, columns], heat[rows + 1, columns], heat[rows, columns]
    x = columns + (right - left) / (left + peak + right)
    y = rows % side + (below - above) / (above + peak + below)
    places = (np.column_stack([x, y]) - 0.5) * (PATCH_SPAN / PIP_GRID) - PATCH_SPAN / 2
    return [places[rows // side == index] for index in range(len(logits))]


def cut_out(pyramid: Pyramid, transform: Floats) -> Picture:
    """Returns the patch that `transform` maps into the picture, sampled from the level that suits it."""
    scale = _OVERSAMPLING * PATCH_PIXELS / PATCH_SPAN / np.hypot(*transform[:, :2]).min()
    return patch_of(*pyramid.level_for(transform, scale))


def _transform_for(proposal: Proposal, plane: Plane | None, augmentation: int) -> Floats:
    """Returns a patch's map: upright where the table slants, and turned for each look where it does not."""
    _, place, size = proposal
    lean = plane.pose_at(place).lean if plane else 0
    spin, stretch = set_upright(lean)
    zoom, twist, mirror = _AUGMENTATIONS[augmentation % len(_AUGMENTATIONS)]
    if plane and abs(lean) < _FROM_ABOVE:
        spin += augmentation * math.pi / 2
    return patch_transform(place.real, place.imag, size * zoom, spin + twist, mirror, stretch)


def _pose_in_picture(facts: list[float], transform: Floats) -> Pose:
    """Returns the pose that the face reader gave within a patch, in the picture's own pixels."""
    across, down, origin = (complex(*column) for column in transform.T.tolist())
    (right, below), (lean_right, lean_down) = facts[OFFSET], facts[LEAN]
    return Pose(
        origin + right * across + below * down,
        abs(across) * math.exp(facts[LOG_SIZE]),
        cmath.rect(lean_right, cmath.phase(across)) + cmath.rect(lean_down, cmath.phase(down)),
    )


def _read(
    network: Network, pyramid: Pyramid, proposals: Sequence[Proposal], transforms: list[Floats]
) -> list[Face]:
    """Runs the face reader on a patch for each proposal, as one batch."""
    if not transforms:
        return []
    outputs, pip_maps = network(face_input([cut_out(pyramid, transform) for transform in transforms]))
    class_chances, peaks, faces = softmax(outputs[:, CLASSES]).tolist(), _pips(pip_maps), []
    for index, (proposal, transform) in enumerate(zip(proposals, transforms, strict=True)):
        facts = outputs[index].tolist()
        pose, pips = _pose_in_picture(facts, transform), peaks[index] @ transform[:, :2].T + transform[:, 2]
        faces.append(
            Face(proposal.score, pose, class_chances[index], chance_of(facts[HIDDEN]), pips, pyramid)
        )
    return faces


def look_at(
    network: Network,
    pyramid: Pyramid,
    proposals: Sequence[Proposal],
    plane: Plane | None,
    augmentation: int = 0,
) -> list[Face]:
    """Returns one look at each proposal. What is plainly no die is left out."""
    transforms = [_transform_for(proposal, plane, augmentation) for proposal in proposals]
    faces = _read(network, pyramid, proposals, transforms)
    return [face for face in faces if face.top_chance > _PLAINLY_NOTHING]


def look_again(network: Network, face: Face, plane: Plane | None) -> Face:
    """Returns the mean of several looks at a face, from patches round where the first look placed it."""
    transforms = [_transform_for(face.proposal, plane, each) for each in range(1, len(_AUGMENTATIONS))]
    looks = [face, *_read(network, face.pyramid, [face.proposal] * len(transforms), transforms)]
    class_chances = np.mean([look.class_chances for look in looks], axis=0).tolist()
    best = max(
        looks, key=lambda look: (class_chances[look.shows], look.pips_agree, look.class_chances[look.shows])
    )
    return replace(
        best,
        pose=best.pose._replace(lean=sum(look.pose.lean for look in looks) / len(looks)),
        class_chances=class_chances,
        hidden_chance=sum(look.hidden_chance for look in looks) / len(looks),
    )
