"""The last step of tuning: networks between the tuned ones and those that they began as.

Such a blend reads real pips better than either, but loses sight of marks, so they get a head of their own.
"""

from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn
from torch.nn.utils import fuse_conv_bn_eval

from vision.training.networks import FaceReader, Finder

_Network = TypeVar("_Network", bound=nn.Module)
_TUNED_SHARE = {"finder": 0.8, "faces": 0.6}
_ONLY_TUNED = "coarsest.0"  # the start has nothing in this layer but noise


class _TwoHeads(nn.Module):
    """The last fact, a face's being marked, comes from a copy of the tuned head."""

    def __init__(self, blended: nn.Module, tuned: nn.Module) -> None:
        super().__init__()
        self.blended, self.tuned = blended, tuned

    def forward(self, features: Tensor) -> Tensor:
        return torch.cat([self.blended(features)[:, :-1], self.tuned(features)[:, -1:]], 1)


def _folded(kind: type[_Network], file: Path) -> _Network:
    """With each batch norm folded into its convolution, since only then is a mean of weights meaningful."""
    network = kind().eval()
    network.load_state_dict(torch.load(file)["network"])
    for layers in [module for module in network.modules() if isinstance(module, nn.Sequential)]:
        for index, (layer, after) in enumerate(zip(list(layers), list(layers)[1:], strict=False)):
            if isinstance(layer, nn.Conv2d) and isinstance(after, nn.BatchNorm2d):
                layers[index], layers[index + 1] = fuse_conv_bn_eval(layer, after), nn.Identity()
    return network


def _blended(kind: type[_Network], name: str, start: Path, tuned: Path) -> _Network:
    network, first = _folded(kind, tuned / f"{name}.pt"), _folded(kind, start / f"{name}.pt").state_dict()
    for key, weights in network.requires_grad_(False).state_dict().items():
        if not key.startswith(_ONLY_TUNED):
            weights.lerp_(first[key], 1 - _TUNED_SHARE[name])
    return network


def blended_finder(start: Path, tuned: Path) -> Finder:
    return _blended(Finder, "finder", start, tuned)


def blended_face_reader(start: Path, tuned: Path) -> FaceReader:
    """Only its head for marks can be trained."""
    network, own_head = (
        _blended(FaceReader, "faces", start, tuned),
        _folded(FaceReader, tuned / "faces.pt").facts[2:],
    )
    network.facts = nn.Sequential(network.facts[0], nn.Flatten(), _TwoHeads(network.facts[2:], own_head))
    return network
