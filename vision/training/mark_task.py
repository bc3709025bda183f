"""The mark reader's batches and loss. Its faces are painted flat, to spare the tracing.

The loss has two parts. Numerals are classified. Each emblem is shown twice, and its embedding must be more
similar to its own second showing than to any other face, which is a contrastive loss.
"""

from typing import NamedTuple

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from vision.arrays import Floats, Picture
from vision.reader.inputs import FACE_CROP_SPAN, PATCH_PIXELS, marks_input
from vision.reader.outputs import NO_NUMERAL, TURNS
from vision.synthetic.dice import painted, shaped_die
from vision.synthetic.marks import MARK_PIXELS, emblems, numerals, shaped_pips
from vision.synthetic.table_tops import clouds

_SETS, _FACES_A_SET, _NUMERALS, _PIPS = 11, 4, 36, 4  # in a batch, where each emblem is seen twice
_TEMPERATURE = 0.07  # of the contrastive loss
_NO_MATCH = 0.6  # the similarity of "none of these", which lets a fixed threshold judge similarities
_NOISE_PIXELS = 256


class Marks(NamedTuple):
    """What face crops are painted from: masks of sets of emblems, of numerals and of shaped pips."""

    sets: list[list[Picture]]
    numerals: list[list[Picture]]
    pips: list[Picture]
    colours: Floats  # rows of body, vein and ink
    noises: Floats  # from smooth to fine


def make_marks(rng: Generator, sets: int) -> Marks:
    dice = [painted(rng, shaped_die(rng)) for _ in range(max(6, sets // 2))]
    colours = [(die["body"], die["vein"] if die["marbling"] else die["body"], die["ink"][2]) for die in dice]
    return Marks(
        [emblems(rng, _FACES_A_SET) for _ in range(max(sets, _SETS))],
        [numerals(rng) for _ in range(1 + sets // 4)],
        [shaped_pips(rng, die["pips"][n % 6 + 1, : n % 6 + 1], 0.09) for n, die in enumerate(dice[:300])],
        (np.array(colours) ** 0.45 * 255).astype(np.float32),
        np.array([clouds(rng, _NOISE_PIXELS, bumps) for bumps in (6, 16, 40, 90, 255)]),
    )


def _noise(rng: Generator, marks: Marks, grade: int) -> Floats:
    left, top = rng.integers(_NOISE_PIXELS - PATCH_PIXELS, size=2)
    return marks.noises[grade, top : top + PATCH_PIXELS, left : left + PATCH_PIXELS, None]


def _face_crop(rng: Generator, marks: Marks, mark: Picture) -> Picture:
    """Paints a mark as the reader would crop it: on any die, a little off centre, not quite unskewed."""
    scale = PATCH_PIXELS / FACE_CROP_SPAN / MARK_PIXELS * np.exp(rng.normal(0, 0.085))
    warp = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), scale)
    warp[:, :2] = (np.eye(2) + rng.normal(0, 0.05, (2, 2))) @ warp[:, :2]
    warp[:, 2] = (
        (PATCH_PIXELS - 1) / 2 + rng.normal(0, 1.1, 2) - warp[:, :2].sum(axis=1) * (MARK_PIXELS - 1) / 2
    )
    face = np.zeros_like(mark)
    cv2.circle(face, (32, 32), int(rng.integers(28, 46)), (255,), -1)
    inked, on_face = (
        cv2.warpAffine(mask, warp, (PATCH_PIXELS, PATCH_PIXELS))[..., None] / np.float32(255)
        for mask in (mark, face)
    )

    (body, vein, ink), (around, *_) = marks.colours[rng.integers(len(marks.colours), size=2)]
    picture = body + (vein - body) * np.clip(0.3 + 0.4 * _noise(rng, marks, int(rng.integers(1, 4))), 0, 1)
    if rng.random() < 0.2:
        inked *= 1 - rng.uniform(0.2, 0.7) * np.clip(_noise(rng, marks, int(rng.integers(2, 4))), 0, 1)
    picture += (ink - picture) * inked
    if rng.random() < 0.4:  # an engraving's lit and shaded walls
        picture += (np.roll(inked, rng.integers(-1, 2, 2), (0, 1)) - inked) * rng.uniform(10, 60)
    picture += ((around if rng.random() < 0.5 else body * rng.uniform(0.3, 1.2)) - picture) * (1 - on_face)
    if rng.random() < 0.35:
        glare = np.clip(_noise(rng, marks, int(rng.integers(4))) - rng.uniform(0.5, 1.5), 0, 1)
        picture += (255 - picture) * glare * rng.uniform(0.3, 1)
    picture *= np.exp(rng.normal(-0.15, 0.3) + rng.uniform(0, 0.2) * _noise(rng, marks, 0))
    picture = cv2.GaussianBlur(picture.clip(0, 255), (0, 0), 0.4 + 1.4 * rng.random() ** 2)
    picture += 8 * rng.random() ** 2 * _noise(rng, marks, int(rng.integers(3, 5)))
    return np.asarray(picture.clip(0, 255), np.uint8)


def mark_loss(reader: nn.Module, rng: Generator, marks: Marks) -> Tensor:
    pairs = [
        mark for index in rng.choice(len(marks.sets), _SETS, replace=False) for mark in marks.sets[index]
    ]
    values = rng.integers(1, 7, _NUMERALS).tolist()
    digits = [marks.numerals[rng.integers(len(marks.numerals))][value - 1] for value in values]
    pips = [marks.pips[index] for index in rng.integers(len(marks.pips), size=_PIPS)]
    faces = marks_input([_face_crop(rng, marks, mark) for mark in pairs + pairs + pips + digits])
    logits, embeddings = reader(torch.from_numpy(faces).contiguous(memory_format=torch.channels_last))

    wanted = torch.tensor([NO_NUMERAL] * (len(faces) - _NUMERALS) + values)
    read = functional.cross_entropy(logits, wanted, label_smoothing=0.002)
    count = len(pairs)
    turned = torch.stack([embeddings[:count].roll(turn, 1) for turn in range(TURNS)], 1).flatten(2)
    similarity = (turned @ embeddings[count:].flatten(1).T).amax(1)
    own = torch.arange(count)
    others = functional.pad(similarity, (0, 1), value=_NO_MATCH)
    return 1.5 * read + functional.cross_entropy(others / _TEMPERATURE, own)
