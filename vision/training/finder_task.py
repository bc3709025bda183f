"""The finder's batches and loss.

A batch has square tiles of scenes, at many scales. The loss is a focal one on which cells are a face's
centre, plus the error of the offset and size in the cells near one.
"""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from vision.arrays import Floats, Picture
from vision.reader.inputs import FINDER_SIZE, FINDER_STRIDE, finder_input, stretch_for
from vision.reader.outputs import CENTRE, PLACE
from vision.synthetic.scenes import SIDE
from vision.synthetic.staging import LEGIBLE, Scene

_BATCH, _TILE = 24, 128
_LOW = 0.7  # the sine of a tilt from which dice stand behind each other, and are never looked for tiny
_CELLS = np.mgrid[: _TILE // FINDER_STRIDE, : _TILE // FINDER_STRIDE][::-1] * FINDER_STRIDE + 3.5


def recoloured(rng: Generator, picture: Picture) -> Picture:
    """Returns the picture with other hues, saturation and exposure, so that none is seen twice alike."""
    colours = np.eye(3)[rng.permutation(3)] if rng.random() < 0.35 else np.eye(3)
    saturation = rng.uniform(0.6, 1.3) if rng.random() < 0.95 else 0
    colours = saturation * colours + (1 - saturation) / 3
    gain = np.exp(rng.normal(0, 0.18) + rng.normal(0, 0.05, (3, 1)))
    return cv2.transform(picture, np.column_stack([colours * gain, np.full(3, rng.normal(0, 5))]))


def quarter_turns(rng: Generator) -> int:
    """Draws how a camera on the table is turned: mostly upright, or on its side, seldom upside down."""
    return int(np.searchsorted((0.85, 0.915, 0.935), rng.random()))


def _tile(rng: Generator, scene: Scene) -> tuple[Picture, Floats]:
    """Returns part of a scene, shrunk until its dice are 8 to 40 pixels wide, and its dice's labels.

    Those are rows of x, y, side and the share shown. A low view is either stretched, as the reader does once
    it knows the table, or turned as it may come.
    """
    typical = np.median(scene.dice["place"][:, 2]) if len(scene.dice) else 30
    upward = -scene.dice["lean"][:, 1].mean() if len(scene.dice) else 0
    least, most = (11.5, 30) if upward > _LOW else (8.5, 38)
    width = int(SIDE * np.clip(np.exp(rng.uniform(np.log(least), np.log(most))) / typical, 0.28, 1.2))
    width = width if rng.random() < 0.95 else int(rng.integers(18, 60))  # a whole table, as from afar
    stretched = upward > 0 and rng.random() < 0.55
    height = round(width * stretch_for(upward) * np.exp(rng.normal(0, 0.08))) if stretched else width
    method = cv2.INTER_AREA if rng.random() < 0.6 or width < SIDE / 2 else cv2.INTER_LINEAR
    picture = cv2.resize(scene.picture(), (width, height), interpolation=method)
    places = (scene.dice["place"] + (0.5, 0.5, 0)) * (width, height, width) / SIDE - (0.5, 0.5, 0)
    dice = np.column_stack([places, scene.dice["shown"]])
    if rng.random() < 0.5:
        picture, dice[:, 0] = cv2.flip(picture, 1), width - 1 - dice[:, 0]
    for _ in range(0 if stretched else quarter_turns(rng)):
        picture = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)
        dice[:, 0], dice[:, 1] = width - 1 - dice[:, 1], dice[:, 0].copy()
    if min(width, height) < _TILE / 2:
        picture = cv2.copyMakeBorder(picture, 0, _TILE, 0, _TILE - width, cv2.BORDER_REPLICATE)[:_TILE]
    elif min(width, height) < _TILE:
        picture = np.tile(picture, (2, 2, 1))
        dice = np.concatenate([dice + (x, y, 0, 0) for x in (0, width) for y in (0, height)])
    top, left = (rng.integers(length - _TILE + 1) for length in picture.shape[:2])
    dice = dice - (left, top, 0, 0)
    in_reach = (np.abs(dice[:, :2] - _TILE / 2) < _TILE / 2 + dice[:, 2:3]).all(axis=1)
    return recoloured(rng, picture[top : top + _TILE, left : left + _TILE]), dice[in_reach]


def _targets(dice: Floats) -> Floats:
    """Returns a tile's targets, as six planes of cells.

    They are: whether it is a centre, whether that counts toward the loss, the offset across and down, the log
    of the size, and whether those three count.
    """
    planes = np.zeros((6, *_CELLS.shape[1:]), np.float32)
    planes[1] = 1
    nearest = np.full(_CELLS.shape[1:], np.inf)
    for x, y, size, shown in dice:
        dx, dy = x - _CELLS[0], y - _CELLS[1]
        off = np.hypot(dx, dy)
        close = (off < max(0.4 * size, 7.0)) & (off < nearest)
        nearest[close] = off[close]
        planes[1, close] = 0
        if shown > LEGIBLE and 6 < size < 52 and min(x, y) >= 0 and max(x, y) < _TILE:
            centre = close & (off <= max(0.22 * size, off.min()))
            planes[0, centre] = planes[1, centre] = planes[5, close] = 1
            planes[2, close], planes[3, close] = dx[close] / FINDER_STRIDE, dy[close] / FINDER_STRIDE
            planes[4, close] = np.log(size / FINDER_SIZE)
    return planes


def finder_loss(finder: nn.Module, rng: Generator, scenes: list[Scene]) -> Tensor:
    tiles = [_tile(rng, scenes[index]) for index in rng.integers(len(scenes), size=_BATCH)]
    pictures = torch.from_numpy(np.stack([finder_input(picture) for picture, _ in tiles]))
    wanted = torch.from_numpy(np.stack([_targets(dice) for _, dice in tiles]))
    cells = finder(pictures.contiguous(memory_format=torch.channels_last))
    centre, counted, near = wanted[:, 0], wanted[:, 1], wanted[:, 5]
    miss = functional.binary_cross_entropy_with_logits(cells[:, CENTRE], centre, reduction="none")
    focal = (miss * (cells[:, CENTRE].sigmoid() - centre).abs() * counted).sum() / centre.sum().clamp(min=1)
    error = functional.smooth_l1_loss(cells[:, PLACE], wanted[:, 2:5], reduction="none", beta=0.05)
    error = error[:, 0] + error[:, 1] + 3 * error[:, 2]
    loss: Tensor = focal + 0.6 * (error * near).sum() / near.sum().clamp(min=1)
    return loss
