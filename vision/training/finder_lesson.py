"""Batches and the loss that teach the finder."""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from vision.arrays import Floats, Picture
from vision.reader.inputs import FINDER_SIZE, FINDER_STRIDE, finder_input
from vision.reader.outputs import CENTRE, PLACE
from vision.synthetic.scenes import SIDE, Scene

_BATCH, _TILE = 24, 128
_CELLS = np.mgrid[: _TILE // FINDER_STRIDE, : _TILE // FINDER_STRIDE][::-1] * FINDER_STRIDE + 3.5


def recoloured(rng: Generator, picture: Picture) -> Picture:
    """Other hues, saturation and exposure, so that no render is seen twice alike."""
    colours = np.eye(3)[rng.permutation(3)] if rng.random() < 0.35 else np.eye(3)
    saturation = rng.uniform(0.6, 1.3) if rng.random() < 0.95 else 0
    colours = saturation * colours + (1 - saturation) / 3
    gain = np.exp(rng.normal(0, 0.18) + rng.normal(0, 0.05, (3, 1)))
    return cv2.transform(picture, np.column_stack([colours * gain, np.full(3, rng.normal(0, 5))]))


def _tile(rng: Generator, scene: Scene) -> tuple[Picture, Floats]:
    """A scene shrunk until its dice are 8 to 40 pixels wide, with rows of x, y, side and shown."""
    typical = np.median(scene.dice["place"][:, 2]) if len(scene.dice) else 30
    side = int(SIDE * np.clip(np.exp(rng.uniform(np.log(8.5), np.log(38))) / typical, 0.28, 1.2))
    side = side if rng.random() < 0.95 else int(rng.integers(18, 60))  # a whole table, as from afar
    method = cv2.INTER_AREA if rng.random() < 0.6 or side < SIDE / 2 else cv2.INTER_LINEAR
    picture = cv2.resize(scene.picture(), (side, side), interpolation=method)
    dice = np.column_stack([scene.dice["place"] * side / SIDE, scene.dice["shown"]])
    dice[:, :2] += (side / SIDE - 1) / 2
    if rng.random() < 0.5:
        picture, dice[:, 0] = cv2.flip(picture, 1), side - 1 - dice[:, 0]
    if side < _TILE / 2:
        picture = cv2.copyMakeBorder(picture, 0, _TILE - side, 0, _TILE - side, cv2.BORDER_REPLICATE)
    elif side < _TILE:
        picture = np.tile(picture, (2, 2, 1))
        dice = np.concatenate([dice + (x, y, 0, 0) for x in (0, side) for y in (0, side)])
    left, top = rng.integers(len(picture) - _TILE + 1, size=2)
    return recoloured(rng, picture[top : top + _TILE, left : left + _TILE]), dice - (left, top, 0, 0)


def _targets(dice: Floats) -> Floats:
    """Planes of: is a centre, counts toward the loss, offset x and y, log size, teaches those three."""
    planes = np.zeros((6, *_CELLS.shape[1:]), np.float32)
    planes[1] = 1
    nearest = np.full(_CELLS.shape[1:], np.inf)
    for x, y, size, shown in dice:
        dx, dy = x - _CELLS[0], y - _CELLS[1]
        off = np.hypot(dx, dy)
        close = (off < max(0.45 * size, 7.5)) & (off < nearest)
        nearest[close] = off[close]
        planes[1, close] = 0
        if shown > 0.55 and 6 < size < 52 and min(x, y) >= 0 and max(x, y) < _TILE:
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
