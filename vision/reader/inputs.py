"""How pictures are prepared for the networks. Training and reading share this.

A patch is what the face reader sees: a square, two dice wide, that is cut out for one look and never kept. A
face crop is what the mark reader sees: one face alone, as if from straight above, which is stored when it is
taught. A transform is a 2x3 affine map from a patch into the picture.

The numbers that scale an input were trained with, so none can change without new weights.
"""

import cmath
import math

import cv2
import numpy as np

from vision.arrays import Floats, Picture

FINDER_STRIDE = 8  # pixels across a cell of the finder's output
FINDER_SIZE = 18.0  # the finder gives a face's side as log(side / FINDER_SIZE)
PATCH_PIXELS = 48  # across a patch, and across a face crop
PATCH_SPAN = 2.0  # die widths across a patch
PIP_GRID = 24  # cells across the face reader's map of the pips
FACE_CROP_SPAN = 1.2  # die widths across a face crop
SPOKES, RINGS = 48, 16  # the rows and columns of an unrolled face
SLANTED = 0.62  # the sine of a tilt, 38 degrees, from which pictures are set upright and stretched
_UNDONE = 0.6  # the power of the foreshortening that is undone: a stretch of 1.3 at 50 degrees, 1.5 at 60
_MOST_STRETCH = 1.6
_REACH = 0.48  # die widths from a face's centre to its outermost ring

# On a log scale dim light is an offset, which the first convolution cancels.
_LOG_LEVELS = ((np.log(np.arange(256) + 12.0) - 4.4) * 1.5).astype(np.float32)
_RADII = (np.arange(RINGS) + 0.5) / RINGS * _REACH * PATCH_PIXELS / FACE_CROP_SPAN
_ANGLES = np.arange(SPOKES) * 2 * np.pi / SPOKES
_POLAR_X = ((PATCH_PIXELS - 1) / 2 + np.outer(np.cos(_ANGLES), _RADII)).astype(np.float32)
_POLAR_Y = ((PATCH_PIXELS - 1) / 2 + np.outer(np.sin(_ANGLES), _RADII)).astype(np.float32)


def finder_input(picture: Picture) -> Floats:
    """Returns a picture as three planes of log levels."""
    planes = np.empty((3, *picture.shape[:2]), np.float32)
    for plane, channel in zip(planes, cv2.split(picture), strict=True):
        cv2.LUT(channel, _LOG_LEVELS, plane)
    return planes


def stretch_for(tilt: float) -> float:
    """Returns how much a picture is drawn out along its dice's lean, for the sine of their tilt.

    It undoes only part of the foreshortening, so that a patch still shows the sides, which are evidence too.
    """
    return float(min(_MOST_STRETCH, max(1e-3, 1 - tilt**2) ** (-_UNDONE / 2)))


def upright_spin(lean: complex) -> float:
    """Returns the spin of a patch in which this lean points up."""
    return cmath.phase(lean * 1j)


def set_upright(lean: complex) -> tuple[float, float]:
    """Returns the spin and stretch for dice that lean so. Seen from above, they are left as they come."""
    return (upright_spin(lean), stretch_for(abs(lean))) if abs(lean) > SLANTED else (0, 1)


def patch_transform(
    x: float, y: float, size: float, spin: float = 0.0, mirror: bool = False, stretch: float = 1.0
) -> Floats:
    """Returns the map from die widths off a patch's middle to the picture's pixels."""
    cos, sin, flip = size * math.cos(spin), size * math.sin(spin), -1 if mirror else 1
    return np.array([[cos * flip, -sin / stretch, x], [sin * flip, cos / stretch, y]])


def patch_of(picture: Picture, transform: Floats) -> Picture:
    """Returns the patch that `transform` maps into the picture."""
    step = transform[:, :2] * PATCH_SPAN / PATCH_PIXELS
    # Sampling a large die directly would alias, so sample finely and average.
    fine = min(4, max(1, math.ceil(math.hypot(*step[:, 0]) - 0.3)))
    side, step = PATCH_PIXELS * fine, step / fine
    warp = np.column_stack([step, transform[:, 2] - step.sum(axis=1) * (side - 1) / 2])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = cv2.warpAffine(picture, warp, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(patch, (PATCH_PIXELS, PATCH_PIXELS), interpolation=cv2.INTER_AREA)


def face_input(patches: list[Picture]) -> Floats:
    """Returns patches as a batch, each scaled by the contrast of its middle, where the face is."""
    batch = np.empty((len(patches), 3, PATCH_PIXELS, PATCH_PIXELS), np.float32)
    middle = slice(PATCH_PIXELS // 5, -PATCH_PIXELS // 5)
    for planes, patch in zip(batch, patches, strict=True):
        mean, spread = cv2.meanStdDev(patch[middle, middle])
        planes[:] = patch.transpose(2, 0, 1)
        planes -= (0.7 * mean + 0.3 * mean.mean())[..., None].astype(np.float32)
        planes /= float(spread.mean()) + 3
    return np.clip(batch, -5, 5, out=batch)


def marks_input(face_crops: list[Picture]) -> Floats:
    """Returns face crops unrolled round their centres, so that turning a die only shifts its rows.

    Each keeps only the mix of colours that it varies most in, so a mark is the same mark in any ink.
    """
    unrolled = [cv2.remap(face, _POLAR_X, _POLAR_Y, cv2.INTER_LINEAR) for face in face_crops]
    colours = np.array(unrolled, np.float32).reshape(-1, SPOKES * RINGS, 3)
    colours -= np.full((1, SPOKES * RINGS), 1 / (SPOKES * RINGS), np.float32) @ colours
    mixes = np.linalg.eigh(colours.transpose(0, 2, 1) @ colours).eigenvectors[..., -1:]
    levels = colours @ (mixes * np.copysign(1, mixes.sum(axis=1, keepdims=True)))
    return np.asarray(levels / (levels.std(axis=1, keepdims=True) + 3)).reshape(-1, 1, SPOKES, RINGS)


def hands_input(now: Picture, before: Picture) -> Floats:
    """Returns the planes of a thumbnail, and of how it differs from the background model, `before`."""
    planes = finder_input(now)
    return np.concatenate([planes, 2 * (planes - finder_input(before))])
