"""The networks. Channel counts are multiples of 8, which is what CPU kernels are fastest at."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.reader.outputs import CENTRE, EMBEDDING, FACE_FACTS, FINDER_PLANES, HAND_PLANES


def _layer(inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _stem(outputs: int, inputs: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, 4, 2, 1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _residual(channels: int) -> nn.Sequential:
    """Returns a branch that adds nothing until it is trained, so that weights without it can be tuned."""
    convolution = nn.Conv2d(channels, channels, 3, padding=1, bias=False)
    branch = nn.Sequential(_layer(channels, channels), convolution, nn.BatchNorm2d(channels))
    nn.init.zeros_(branch.get_parameter("2.weight"))
    return branch


class Finder(nn.Module):
    """Gives, for each 8-pixel cell, the logit of a top face's centre there, its offset and its log size."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(_stem(8), _layer(8, 24, 2), _layer(24, 40, 2), _layer(40, 40))
        self.far = nn.Sequential(_layer(40, 48, 2), _layer(48, 40))
        self.joined = _layer(40, 32)
        self.apart = _residual(32)  # tells the top faces of a heap from its sides
        self.head = nn.Conv2d(32, FINDER_PLANES, 1)
        assert self.head.bias is not None
        self.head.bias.data[CENTRE] = -4

    def forward(self, picture: Tensor) -> Tensor:
        near = self.near(picture)
        joined = self.joined(near + functional.interpolate(self.far(near), scale_factor=2))
        cells: Tensor = self.head(joined + self.apart(joined))
        return cells


class FaceReader(nn.Module):
    """Gives, for a patch, the facts that `vision.reader.outputs` lists and a map of the top face's pips."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_stem(24), _layer(24, 48, 2), _layer(48, 48))
        self.finer = _layer(48, 48)
        self.coarse = _layer(48, 80, 2)
        self.coarser = _layer(80, 80)
        self.coarsest = _residual(80)
        self.facts = nn.Sequential(
            _layer(80, 96, 2), nn.Flatten(), nn.Linear(96 * 9, 128), nn.ReLU(), nn.Linear(128, FACE_FACTS)
        )
        self.context = nn.Conv2d(80, 48, 1)
        self.pips = nn.Sequential(_layer(48, 16), nn.Conv2d(16, 4, 3, padding=1), nn.PixelShuffle(2))

    def forward(self, patches: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(patches)
        fine = fine + self.finer(fine)
        coarse = self.coarse(fine)
        coarse = coarse + self.coarser(coarse)
        coarse = coarse + self.coarsest(coarse)
        context = functional.interpolate(self.context(coarse), scale_factor=2)
        return self.facts(coarse), self.pips(fine + context)[:, 0] - 3


class _WrappedLayer(nn.Module):
    """A convolution over an unrolled face, whose last row joins its first."""

    def __init__(
        self,
        inputs: int,
        outputs: int,
        size: tuple[int, int],
        stride: tuple[int, int] = (1, 1),
        apart: int = 1,
    ) -> None:
        super().__init__()
        self._wrap = apart * (size[0] - 1)
        convolution = nn.Conv2d(
            inputs, outputs, size, stride, (0, size[1] % 2 * (size[1] // 2)), (apart, 1), bias=False
        )
        self.layer = nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))

    def forward(self, rows: Tensor) -> Tensor:
        before = self._wrap // 2
        joined: Tensor = self.layer(
            torch.cat([rows[:, :, -before:], rows, rows[:, :, : self._wrap - before]], 2)
        )
        return joined


class MarkReader(nn.Module):
    """Gives, for an unrolled face, the numeral on it and an embedding that turns as the face does."""

    def __init__(self) -> None:
        super().__init__()
        self.spokes = nn.Sequential(
            _WrappedLayer(1, 32, (6, 5), stride=(2, 2)),
            _WrappedLayer(32, 40, (3, 3), stride=(1, 2)),
            _WrappedLayer(40, 48, (3, 3)),
            _WrappedLayer(48, 72, (3, 4)),
        )
        self.nearby = _WrappedLayer(72, 72, (3, 1), apart=2)
        self.opposite = _WrappedLayer(72, 72, (4, 1), apart=6)
        self.signature = nn.Conv2d(72, EMBEDDING, 1)  # the embedding, by its name in the shipped weights
        self.numeral = nn.Sequential(_WrappedLayer(72, 64, (3, 1), apart=4), nn.Conv2d(64, 7, 1))

    def forward(self, unrolled: Tensor) -> tuple[Tensor, Tensor]:
        spokes = self.spokes(unrolled)
        spokes = spokes + self.nearby(spokes)
        spokes = spokes + self.opposite(spokes)
        embedding = self.signature(spokes)[..., 0].transpose(1, 2)
        embedding = embedding / embedding.square().sum((1, 2), keepdim=True).sqrt()
        return self.numeral(spokes)[..., 0].logsumexp(2), embedding


class HandFinder(nn.Module):
    """Gives, for a thumbnail and the background model, the masks of the hands and of the foreground."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_stem(16, inputs=6), _layer(16, 24, 2), _layer(24, 24))
        self.middle = nn.Sequential(_layer(24, 40, 2), _layer(40, 40))
        self.coarse = nn.Sequential(_layer(40, 48, 2), _layer(48, 48), _layer(48, 40, dilation=2))
        self.middle_again = _layer(40, 24)
        self.head = nn.Sequential(_layer(24, 24), nn.Conv2d(24, 4 * HAND_PLANES, 1), nn.PixelShuffle(2))

    def forward(self, pair: Tensor) -> Tensor:
        fine = self.fine(pair)
        middle = self.middle(fine)
        middle = self.middle_again(middle + functional.interpolate(self.coarse(middle), scale_factor=2))
        masks: Tensor = self.head(fine + functional.interpolate(middle, scale_factor=2))
        return masks - 2
