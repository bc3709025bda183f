"""Pairs each network with its loss, and with what its ONNX file needs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from numpy.random import Generator
from torch import Tensor, nn

from vision.reader.inputs import PATCH_PIXELS, RINGS, SPOKES
from vision.training.face_task import face_loss
from vision.training.finder_task import finder_loss
from vision.training.hand_task import hand_loss
from vision.training.mark_task import mark_loss
from vision.training.networks import FaceReader, Finder, HandFinder, MarkReader

_Data = TypeVar("_Data")  # what a task's batches are made from


@dataclass(frozen=True)
class Task(Generic[_Data]):
    """What there is to know about training one network."""

    name: str  # of its files
    network: Callable[[], nn.Module]
    loss: Callable[[nn.Module, Generator, _Data], Tensor]  # on one random batch
    outputs: tuple[str, ...]  # the ONNX tensors' names
    free_axes: dict[int, str]  # those that may have any length
    shape: tuple[int, int, int] = (3, PATCH_PIXELS, PATCH_PIXELS)  # of an input


FINDER = Task("finder", Finder, finder_loss, ("cells",), {2: "rows", 3: "columns"})
FACE_READER = Task("faces", FaceReader, face_loss, ("facts", "pips"), {0: "crops"})
HAND_FINDER = Task(
    "hands", HandFinder, hand_loss, ("masks",), {2: "rows", 3: "columns"}, (6, PATCH_PIXELS, PATCH_PIXELS)
)
MARK_READER = Task(
    "marks", MarkReader, mark_loss, ("numerals", "signatures"), {0: "faces"}, (1, SPOKES, RINGS)
)
