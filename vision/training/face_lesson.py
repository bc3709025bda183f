"""Batches and the loss that teach the face reader."""

from dataclasses import dataclass

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from vision.arrays import Floats, Picture
from vision.reader.inputs import CROP, CROP_SPAN, PIP_GRID, crop, crop_frame, face_input
from vision.reader.outputs import CLASSES, HIDDEN, MARKED, POSE, SIDE_OF_A_DIE
from vision.synthetic.scenes import SIDE, Scene
from vision.synthetic.solids import PIPS
from vision.training.finder_lesson import recoloured

_BATCH, _DICE_A_SCENE = 96, 4
_GRID = (torch.arange(PIP_GRID) + 0.5) * CROP_SPAN / PIP_GRID - CROP_SPAN / 2
_NOWHERE = 9.0


@dataclass(frozen=True)
class _Example:
    patch: Picture
    value: int
    facts: Floats  # offset x and y, log size, lean x and y, share shown
    pips: Floats


def _patch(rng: Generator, picture: Picture, frame: Floats) -> Picture:
    patch = recoloured(rng, crop(picture, frame))
    if rng.random() < 0.1:
        patch = cv2.addWeighted(patch, 2.0, cv2.GaussianBlur(patch, (0, 0), rng.uniform(0.7, 1.6)), -1.0, 0)
    elif rng.random() < 0.1:
        small = int(rng.integers(28, 44))
        patch = cv2.resize(cv2.resize(patch, (small, small), interpolation=cv2.INTER_AREA), (CROP, CROP))
    return patch


def _die(rng: Generator, picture: Picture, die: np.void) -> _Example:
    x, y, size = die["place"]
    dx, dy = np.clip(rng.normal(0, rng.choice([0.04, 0.1]), 2), -0.22, 0.22) * size
    zoom = np.clip(rng.normal(0, 0.13), -0.35, 0.35)
    spin = rng.uniform(0, 7) if np.hypot(*die["lean"]) < 0.6 else rng.normal(0, 0.15)
    frame = crop_frame(x + dx, y + dy, size * np.exp(zoom), spin, rng.random() < 0.5)
    if rng.random() < 0.12:
        frame[:, 0] *= (stretch := np.exp(rng.uniform(-0.22, 0.22)))
        frame[:, 1] /= stretch
    back = np.linalg.inv(frame[:, :2])
    pips = np.full((6, 2), _NOWHERE)
    count = die["value"] if die["shows"] == PIPS else 0
    pips[:count] = (die["pips"][:count] - frame[:, 2]) @ back.T
    lean = back @ die["lean"] * size * np.exp(zoom)
    facts = np.array([*(back @ (-dx, -dy)), -zoom, *lean, die["shown"]])
    return _Example(_patch(rng, picture, frame), int(count or MARKED), facts, pips)


def _no_die(rng: Generator, picture: Picture, scene: Scene) -> _Example | None:
    """An earlier mistake, a whole table, clutter, a side face, a lone pip, a gap, or bare cloth."""
    kind = rng.random()
    place = np.array([*rng.uniform(0, SIDE, 2), np.exp(rng.uniform(2.5, 4.2))])
    if scene.mistakes is not None and len(scene.mistakes) and rng.random() < 0.5:
        place = scene.mistakes[int(len(scene.mistakes) * rng.random() ** 2)].astype(float)
    elif kind > 0.94:
        place = np.array([*rng.uniform(0.3, 0.7, 2), rng.uniform(0.4, 1)]) * SIDE
    elif kind < 0.7 and len(scene.decoys):
        place = scene.decoys[rng.integers(len(scene.decoys))].astype(float)
    elif kind < 0.88 and len(scene.dice):
        die = scene.dice[rng.integers(len(scene.dice))]
        place = die["place"] + np.array([*rng.normal(0, 0.6, 2), 0]) * die["place"][2]
        if rng.random() < 0.4:
            place = np.array([*die["pips"][0], die["place"][2] * rng.uniform(0.25, 0.45)])
    place += rng.normal(0, (0.06, 0.06, 0.12)) * place[2]
    if not (place[:2].min() >= 0 and place[:2].max() < SIDE and place[2] > 6):
        return None
    if is_a_face(place, scene):
        return None
    frame = crop_frame(place[0], place[1], place[2], rng.normal(0, 0.15), rng.random() < 0.5)
    kind = SIDE_OF_A_DIE if is_a_face(place, scene, within=1.05) else 0
    return _Example(_patch(rng, picture, frame), kind, np.zeros(6), np.full((6, 2), _NOWHERE))


def is_a_face(place: Floats, scene: Scene, within: float = 0.4) -> bool:
    x, y, size = scene.dice["place"].T
    near = np.hypot(x - place[0], y - place[1]) < within * size
    return bool((near & (np.abs(np.log(place[2] / size)) < 0.65)).any())


def _examples(rng: Generator, scenes: list[Scene]) -> list[_Example]:
    examples: list[_Example] = []
    while len(examples) < _BATCH:
        scene = scenes[rng.integers(len(scenes))]
        picture = scene.picture()
        dice = scene.dice[scene.dice["shown"] > 0.55]
        examples += [_die(rng, picture, dice[i]) for i in rng.permutation(len(dice))[:_DICE_A_SCENE]]
        examples += filter(None, (_no_die(rng, picture, scene) for _ in range(1 if len(dice) else 5)))
    return examples[:_BATCH]


def face_loss(reader: nn.Module, rng: Generator, scenes: list[Scene]) -> Tensor:
    examples = _examples(rng, scenes)
    crops = torch.from_numpy(face_input([example.patch for example in examples]))
    values = torch.tensor([example.value for example in examples])
    wanted = torch.from_numpy(np.array([example.facts for example in examples], np.float32))
    pips = torch.from_numpy(np.array([example.pips for example in examples], np.float32))
    facts, pip_map = reader(crops.contiguous(memory_format=torch.channels_last))

    is_die, hidden = (values > 0) & (values != SIDE_OF_A_DIE), wanted[:, 5] < 0.87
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
