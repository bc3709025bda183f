"""The face reader's batches and loss.

A batch has patches of dice, cut out as carelessly as the finder would place them, and patches of what is no
die. The loss adds up the class, the pose, whether the face is covered, and the map of its pips.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from vision.arrays import Floats, Picture
from vision.reader.inputs import (
    PATCH_PIXELS,
    PATCH_SPAN,
    PIP_GRID,
    face_input,
    patch_of,
    patch_transform,
    stretch_for,
    upright_spin,
)
from vision.reader.outputs import CLASSES, HIDDEN, MARKED, NO_DIE, POSE, SIDE_OF_A_DIE
from vision.synthetic.scenes import SIDE
from vision.synthetic.solids import PIPS
from vision.synthetic.staging import LEGIBLE, Scene
from vision.training.finder_task import quarter_turns, recoloured

_BATCH, _DICE_A_SCENE = 96, 4
_GRID = (torch.arange(PIP_GRID) + 0.5) * PATCH_SPAN / PIP_GRID - PATCH_SPAN / 2
_NOWHERE = 9.0  # the place of a pip that a face does not have, far outside its patch
_PARTLY_HIDDEN = 0.87  # the share of a face that shows, under which it is labelled as covered
_SLANTED, _LOW = 0.45, 0.66  # sines of tilt, 27 and 41 degrees. A low view is upright or on its side


@dataclass(frozen=True)
class _Example:
    patch: Picture
    value: int  # its index among the `CLASSES`
    facts: Floats  # offset x and y, log size, lean x and y, share shown
    pips: Floats


def _patch(rng: Generator, picture: Picture, transform: Floats) -> Picture:
    """Returns a patch, recoloured, and now and then sharpened, coarsened, out of focus or grainy."""
    patch, fault = recoloured(rng, patch_of(picture, transform)), rng.random()
    if fault < 0.1:
        patch = cv2.addWeighted(patch, 2.0, cv2.GaussianBlur(patch, (0, 0), rng.uniform(0.7, 1.6)), -1.0, 0)
    elif fault < 0.19:
        small = int(rng.integers(28, 44))
        patch = cv2.resize(
            cv2.resize(patch, (small, small), interpolation=cv2.INTER_AREA), (PATCH_PIXELS, PATCH_PIXELS)
        )
    elif fault < 0.25:
        blur = rng.uniform(0.6, 2) / np.hypot(*transform[:, :2]) * np.hypot(*transform[:, 0])  # stretched too
        patch = cv2.GaussianBlur(patch, (0, 0), blur[0], sigmaY=blur[1])
    elif fault < 0.28:
        patch = cv2.add(patch, rng.normal(0, rng.uniform(2, 8), patch.shape), dtype=cv2.CV_8U)
    elif fault < 0.295:  # a scratch, a hair, or a casino's serial number
        path = PATCH_PIXELS / 2 + rng.normal(0, 2.5, (int(rng.integers(2, 7)), 2)).cumsum(0)
        cv2.polylines(
            patch, [path.astype(np.int32)], False, rng.integers(256, size=3).tolist(), 1, cv2.LINE_AA
        )
    return patch


def _spin_and_stretch(rng: Generator, lean: Floats) -> tuple[float, float]:
    """Draws how the reader might cut out a die that leans so: set upright, or as it comes."""
    tilt, chance = math.hypot(*lean), rng.random()
    if tilt > _SLANTED and chance < (0.55 if tilt > _LOW else 0.3):
        stretch = stretch_for(tilt) * math.exp(rng.normal(0, 0.09))
        return upright_spin(complex(*lean)) + rng.normal(0, 0.1), stretch
    stretch = math.exp(rng.uniform(-0.44, 0.44)) if rng.random() < 0.1 else 1
    if tilt < _LOW:
        return rng.uniform(0, math.tau), stretch
    return quarter_turns(rng) * math.pi / 2 + rng.normal(0, 0.15), stretch


def _die(rng: Generator, picture: Picture, die: np.void) -> _Example:
    """Returns an example of a labelled die, a little off in place and size."""
    x, y, size = die["place"]
    offset = rng.normal(0, 0.04 if rng.random() < 0.5 else 0.1, 2).clip(-0.22, 0.22)
    zoom = min(max(rng.normal(0, 0.13), -0.35), 0.35)
    (spin, stretch), mirror = _spin_and_stretch(rng, die["lean"]), rng.random() < 0.5
    transform = patch_transform(x, y, size * math.exp(zoom), spin, mirror, stretch)
    transform[:, 2] -= transform[:, :2] @ offset
    pips = np.full((6, 2), _NOWHERE)
    count = die["value"] if die["shows"] == PIPS else 0
    pips[:count] = (die["pips"][:count] - transform[:, 2]) @ np.linalg.inv(transform[:, :2]).T
    lean = die["lean"] @ patch_transform(0, 0, 1, spin, mirror)[:, :2]
    facts = np.array([*offset, -zoom, *lean, die["shown"]])
    return _Example(_patch(rng, picture, transform), int(count or MARKED), facts, pips)


def _no_die(rng: Generator, picture: Picture, scene: Scene) -> _Example | None:
    """Returns an example of what is no top face, or None if the place that was drawn is one.

    It is a hard negative, a whole table, clutter, a die's side, a lone pip, a gap between dice, or bare
    cloth.
    """
    kind = rng.random()
    place = np.array([*rng.uniform(0, SIDE, 2), np.exp(rng.uniform(2.5, 4.2))])
    if scene.hard_negatives is not None and len(scene.hard_negatives) and rng.random() < 0.5:
        place = scene.hard_negatives[int(len(scene.hard_negatives) * rng.random() ** 2)].astype(float)
    elif kind > 0.94:
        place = np.array([*rng.uniform(0.3, 0.7, 2), rng.uniform(0.4, 1)]) * SIDE
    elif kind < 0.65 and len(scene.decoys):
        place = scene.decoys[rng.integers(len(scene.decoys))].astype(float)
    elif kind < 0.88 and len(scene.dice):
        die = scene.dice[rng.integers(len(scene.dice))]
        place = die["place"] + np.array([*rng.normal(0, 0.6, 2), 0]) * die["place"][2]
        if rng.random() < 0.3:
            place = np.array([*die["pips"][0], die["place"][2] * rng.uniform(0.25, 0.45)])
    place += rng.normal(0, (0.06, 0.06, 0.12)) * place[2]
    if not (place[:2].min() >= 0 and place[:2].max() < SIDE and place[2] > 6):
        return None
    if is_a_face(place, scene):
        return None
    spin, stretch = rng.normal(0, 0.15), 1.0
    if len(scene.dice):
        spin, stretch = _spin_and_stretch(rng, scene.dice["lean"][0])
    elif rng.random() < 0.15:
        stretch = rng.uniform(1, 1.6)
    transform = patch_transform(place[0], place[1], place[2], spin, rng.random() < 0.5, stretch)
    kind = SIDE_OF_A_DIE if is_a_face(place, scene, within=1.05) else NO_DIE
    return _Example(_patch(rng, picture, transform), kind, np.zeros(6), np.full((6, 2), _NOWHERE))


def is_a_face(place: Floats, scene: Scene, within: float = 0.38) -> bool:
    """Is a top face of about this size centred `within` so many die widths of this place?"""
    x, y, size = scene.dice["place"].T
    near = np.hypot(x - place[0], y - place[1]) < within * size
    return bool((near & (np.abs(np.log(place[2] / size)) < 0.65)).any())


def _examples(rng: Generator, scenes: list[Scene]) -> list[_Example]:
    examples: list[_Example] = []
    while len(examples) < _BATCH:
        scene = scenes[rng.integers(len(scenes))]
        picture = scene.picture()
        dice = scene.dice[scene.dice["shown"] > LEGIBLE]
        examples += [_die(rng, picture, dice[i]) for i in rng.permutation(len(dice))[:_DICE_A_SCENE]]
        tries = 5 if not len(dice) else 2 if rng.random() < 0.6 else 1
        examples += filter(None, (_no_die(rng, picture, scene) for _ in range(tries)))
    return examples[:_BATCH]


def face_loss(reader: nn.Module, rng: Generator, scenes: list[Scene]) -> Tensor:
    examples = _examples(rng, scenes)
    patches = torch.from_numpy(face_input([example.patch for example in examples]))
    values = torch.tensor([example.value for example in examples])
    wanted = torch.from_numpy(np.array([example.facts for example in examples], np.float32))
    pips = torch.from_numpy(np.array([example.pips for example in examples], np.float32))
    facts, pip_map = reader(patches.contiguous(memory_format=torch.channels_last))

    is_die, hidden = (values > 0) & (values != SIDE_OF_A_DIE), wanted[:, 5] < _PARTLY_HIDDEN
    plain = ~(is_die & hidden)
    logits = facts[:, CLASSES]
    value = functional.cross_entropy(logits, values, reduction="none", label_smoothing=0.002)
    # A hidden face's value is anyone's guess, but it is still a die.
    any_die = logits.logsumexp(1) - logits[:, [*range(1, 7), MARKED]].logsumexp(1)
    value = torch.where(plain, value, 0.25 * value + 0.4 * any_die).mean()
    pose = functional.smooth_l1_loss(facts[is_die, POSE], wanted[is_die, :5], beta=0.03)
    covered = functional.binary_cross_entropy_with_logits(facts[is_die, HIDDEN], hidden[is_die].float())
    across, down = (_GRID - pips[..., :1]) ** 2, (_GRID - pips[..., 1:]) ** 2
    spots = torch.exp(-(down[..., :, None] + across[..., None, :]).amin(1) / (2 * 0.06**2))
    mapped = plain & (values != SIDE_OF_A_DIE)
    located = functional.binary_cross_entropy_with_logits(pip_map[mapped], spots[mapped])
    return 1.5 * value + 4 * pose + 0.5 * covered + 60 * located
