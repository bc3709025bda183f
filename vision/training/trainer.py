"""Trains one network on one core, and exports it as ONNX.

Each step's batch is seeded by the step's number, so a run that is resumed from its checkpoint ends with the
same weights as one that was never stopped.
"""

import math
import warnings
from pathlib import Path
from typing import Any, TypeVar

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor, nn
from tqdm import tqdm

from vision.training.released import load_released
from vision.training.tasks import Task

_SAVE_EVERY = 250  # steps between checkpoints
_WARM_UP_STEPS = 150  # over which the rate rises to its peak
_MOST_GRADIENT = 5  # its norm is clipped to this, so that one odd batch cannot undo much
_RECENT_STEPS = 200  # that the progress bar's loss is a mean of
_Data = TypeVar("_Data")


class _HalfPrecision(nn.Module):
    """Runs a network in bfloat16 where the processor has it, which trains nearly twice as fast."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, batch: Tensor) -> Tensor | tuple[Tensor, ...]:
        with torch.autocast("cpu", enabled=bool(torch.cpu.get_capabilities().get("avx512_bf16"))):
            outputs: Tensor | tuple[Tensor, ...] = self.network(batch)
        return tuple(each.float() for each in outputs) if isinstance(outputs, tuple) else outputs.float()


def _share_of_peak_rate(step: int, steps: int) -> float:
    """Returns the schedule: a short warm-up, a plateau for about a quarter of the run, and a cosine decay."""
    decay = min(1, math.sin(math.pi / 2 * (1 - step / steps)) * 1.1) ** 2
    return min(1, (step + 1) / _WARM_UP_STEPS) * decay


def train_network(
    task: Task[_Data],
    data: _Data,
    folder: Path,
    steps: int,
    seed: int,
    start: Path | None = None,
    peak_rate: float = 4e-3,
) -> None:
    """Trains into `folder`, going on from its checkpoint, or else from the one in the folder `start`."""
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
        optimiser.param_groups[0]["lr"] = peak_rate * _share_of_peak_rate(step, steps)
        loss = task.loss(_HalfPrecision(network), np.random.default_rng([seed, step]), data)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), _MOST_GRADIENT)
        optimiser.step()
        recent += (loss.item() - recent) / min(_RECENT_STEPS, step - done + 1)
        progress.set_postfix(loss=f"{recent:.3f}", refresh=False)
        if (step + 1) % _SAVE_EVERY == 0 or step + 1 == steps:
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "done": step + 1}
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
    export(task, network, folder)


def restore_released(task: Task[_Data], data: _Data, folder: Path, commit: str) -> None:
    """Fills `folder` as if training there had ended with the weights that were shipped at `commit`."""
    torch.manual_seed(0)
    network = task.network()
    load_released(network, task.name, commit, lambda: task.loss(network, np.random.default_rng(0), data))
    folder.mkdir(parents=True, exist_ok=True)
    torch.save({"network": network.state_dict()}, folder / f"{task.name}.pt")
    export(task, network, folder)


def blend(task: Task[Any], start: Path, tuned: Path, share: float, folder: Path) -> None:
    """Exports the network that lies this `share` of the way from the checkpoint in `start` to `tuned`."""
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
    """Copies a network with its weights stored in 16 bits. They are widened again when it is loaded."""
    model = onnx.load(source)
    for weights in (each for each in model.graph.initializer if each.data_type == onnx.TensorProto.FLOAT):
        name, stored = weights.name, f"{weights.name}.half"
        halved = onnx.numpy_helper.to_array(weights).astype(np.float16)
        weights.CopyFrom(onnx.numpy_helper.from_array(halved, stored))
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
