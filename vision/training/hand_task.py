"""The hand finder's batches and loss: rendered pairs of thumbnails, and a cross-entropy for each cell."""

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from vision.arrays import Floats
from vision.reader.inputs import hands_input
from vision.reader.outputs import HAND_PLANES
from vision.synthetic.pairs import Assets, render_pair
from vision.training.finder_task import recoloured

_PAIRS = 12  # each is shown twice, since making one costs as much as learning from it
_WEIGHTS = torch.tensor([1.0, 6.0])[:, None, None]  # of hands and of new dice, which cover far less
_MISSES = torch.tensor([1.2, 2.0])[:, None, None]  # against false alarms: the reader can check those


def _turned(rng: Generator, layers: Floats) -> Floats:
    return np.rot90(layers[:, ::-1] if rng.random() < 0.5 else layers, int(rng.integers(4)), (1, 2))


def hand_loss(finder: nn.Module, rng: Generator, assets: Assets) -> Tensor:
    examples = []
    for _ in range(_PAIRS):
        pair = render_pair(rng, assets)
        both = np.hstack([pair.now, pair.before])
        for pictures in (both, recoloured(rng, both)):
            planes = hands_input(*np.hsplit(pictures, 2))
            examples.append(
                _turned(rng, np.concatenate([planes, [pair.hands, pair.foreground, pair.counted]]))
            )
    batch = torch.from_numpy(np.array(examples, np.float32))
    pictures_in, answers = batch[:, :6], functional.avg_pool2d(batch[:, 6:], 2)
    wanted, counted = answers[:, :HAND_PLANES].clamp(0, 1), answers[:, HAND_PLANES:]
    masks = finder(pictures_in.contiguous(memory_format=torch.channels_last))
    miss = functional.binary_cross_entropy_with_logits(masks, wanted, reduction="none", pos_weight=_MISSES)
    return (miss * counted * _WEIGHTS).mean() * 10
