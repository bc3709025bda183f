"""The training loop: seeded, resumable, one core a network."""

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import cv2
import numpy as np
import onnx
import torch
from numpy.random import Generator
from torch import Tensor, nn
from tqdm import tqdm

from vision.reader.inputs import PATCH_PIXELS, RINGS, SPOKES
from vision.training.face_task import face_loss
from vision.training.finder_task import finder_loss
from vision.training.hand_task import hand_loss
from vision.training.mark_task import mark_loss
from vision.training.networks import FaceReader, Finder, HandFinder, MarkReader
from vision.training.released import load_released

_SAVE_EVERY = 250
_Data = TypeVar("_Data")  # what a task's batches are made from


@dataclass(frozen=True)
class Task(Generic[_Data]):
    name: str
    network: Callable[[], nn.Module]
    loss: Callable[[nn.Module, Generator, _Data], Tensor]
    outputs: tuple[str, ...]
    free_axes: dict[int, str]
    shape: tuple[int, int, int] = (3, PATCH_PIXELS, PATCH_PIXELS)  # of an input


FINDER = Task("finder", Finder, finder_loss, ("cells",), {2: "rows", 3: "columns"})
FACE_READER = Task("faces", FaceReader, face_loss, ("facts", "pips"), {0: "crops"})
HAND_FINDER = Task(
    "hands", HandFinder, hand_loss, ("masks",), {2: "rows", 3: "columns"}, (6, PATCH_PIXELS, PATCH_PIXELS)
)
MARK_READER = Task(
    "marks", MarkReader, mark_loss, ("numerals", "signatures"), {0: "faces"}, (1, SPOKES, RINGS)
)


class _HalfPrecision(nn.Module):
    """Runs a network in bfloat16 where the processor has it, which trains nearly twice as fast."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, batch: Tensor) -> Tensor | tuple[Tensor, ...]:
        with torch.autocast("cpu", enabled=bool(torch.cpu.get_capabilities().get("avx512_bf16"))):
            outputs: Tensor | tuple[Tensor, ...] = self.network(batch)
        return tuple(each.float() for each in outputs) if isinstance(outputs, tuple) else outputs.float()


def train_network(
    task: Task[_Data],
    data: _Data,
    folder: Path,
    steps: int,
    seed: int,
    start: Path | None = None,
    peak_rate: float = 4e-3,
) -> None:
    """Train into `folder`, going on from its checkpoint, or else from the one in the folder `start`."""
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(seed)
    network = task.network()
    network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.04, betas=(0.9, 0.98), fused=True)
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint, done = folder / f"{task.name}.pt", 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]
    elif start:
        network.load_state_dict(torch.load(start / checkpoint.name)["network"])

    progress = tqdm(range(done, steps), task.name, steps, initial=done, mininterval=2)
    recent = 0.0
    for step in progress:
        rate = min(1, (step + 1) / 150) * min(1, math.sin(math.pi / 2 * (1 - step / steps)) * 1.1) ** 2
        optimiser.param_groups[0]["lr"] = peak_rate * rate
        loss = task.loss(_HalfPrecision(network), np.random.default_rng([seed, step]), data)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        recent += (loss.item() - recent) / min(200, step - done + 1)
        progress.set_postfix(loss=f"{recent:.3f}", refresh=False)
        if (step + 1) % _SAVE_EVERY == 0 or step + 1 == steps:
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "done": step + 1}
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
    export(task, network, folder)


def restore_released(task: Task[_Data], data: _Data, folder: Path, commit: str) -> None:
    """Fill `folder` as if training there had ended with the weights that were shipped at `commit`."""
    torch.manual_seed(0)
    network = task.network()
    load_released(network, task.name, commit, lambda: task.loss(network, np.random.default_rng(0), data))
    folder.mkdir(parents=True, exist_ok=True)
    torch.save({"network": network.state_dict()}, folder / f"{task.name}.pt")
    export(task, network, folder)


def blend(task: Task[Any], start: Path, tuned: Path, share: float, folder: Path) -> None:
    """Export the network that lies this `share` of the way from the checkpoint in `start` to the `tuned`."""
    old, new = (torch.load(each / f"{task.name}.pt")["network"] for each in (start, tuned))
    for switch in [key for key in old if key.endswith(".2.weight") and not old[key].any()]:
        # A residual branch that was off at the start is as it was tuned, and only turned up by that share.
        branch = switch.removesuffix("2.weight")
        old |= {
            key: new[key] for key in new if key.startswith(branch) and key not in (switch, f"{branch}2.bias")
        }
    network = task.network()
    network.load_state_dict({key: (1 - share) * old[key] + share * new[key] for key in new})
    export(task, network, folder)


def copy_as_float16(source: Path, file: Path) -> None:
    """Copy a network with its weights stored in 16 bits. They are widened again when it is loaded."""
    model = onnx.load(source)
    for weights in (each for each in model.graph.initializer if each.data_type == onnx.TensorProto.FLOAT):
        name, stored = weights.name, f"{weights.name}.half"
        weights.CopyFrom(
            onnx.numpy_helper.from_array(onnx.numpy_helper.to_array(weights).astype("f2"), stored)
        )
        model.graph.node.insert(0, onnx.helper.make_node("Cast", [stored], [name], to=onnx.TensorProto.FLOAT))
    onnx.save(model, file)


def export(task: Task[Any], network: nn.Module, folder: Path) -> None:
    with warnings.catch_warnings():
        # The newer exporter writes source paths into the file, and needs another package.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            network.to(memory_format=torch.contiguous_format).eval(),  # type: ignore[call-overload]
            (torch.zeros(1, *task.shape),),
            folder / f"{task.name}.onnx",
            input_names=["input"],
            output_names=list(task.outputs),
            dynamic_axes=dict.fromkeys(("input", *task.outputs), task.free_axes),
            opset_version=17,
            dynamo=False,
        )
