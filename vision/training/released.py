"""Turns the ONNX weights of a commit back into a network that can be trained further."""

import subprocess
from collections.abc import Callable

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

from vision.runtime import WEIGHTS

# Before a batch norm a filter's scale is free, and sets how far a step moves it. Training leaves it so.
_FILTER_SCALE = 0.1


def networks_at(commit: str) -> set[str]:
    """Returns the names of the networks that a commit has: none, if this clone has no such commit."""
    listed = subprocess.run(
        ["git", "ls-tree", "--name-only", commit], cwd=WEIGHTS, capture_output=True, text=True
    )
    return {name.removesuffix(".onnx") for name in listed.stdout.split() if name.endswith(".onnx")}


def _layers_at(commit: str, name: str) -> dict[str, tuple[Tensor, Tensor]]:
    """Returns a commit's weights and biases by their module's name, which ONNX nodes keep in theirs."""
    file = subprocess.check_output(["git", "show", f"{commit}:./{name}.onnx"], cwd=WEIGHTS)
    graph = onnx.load_from_string(file).graph
    values = {value.name: torch.tensor(to_array(value)) for value in graph.initializer}
    return {
        node.name.split("/")[-2]: (values[node.input[1]], values[node.input[2]])
        for node in graph.node
        if node.op_type in ("Conv", "Gemm")
    }


def _unfold(convolution: nn.Conv2d, norm: nn.BatchNorm2d, weight: Tensor, bias: Tensor) -> None:
    """Parts a convolution from the batch norm that export folded into it.

    The norm's share is only known from its statistics, so a hook sets it as the next batch goes through.
    """
    scale = weight.square().mean((1, 2, 3)).sqrt().clamp(min=1e-6) / _FILTER_SCALE
    convolution.weight.data.copy_(weight / scale[:, None, None, None])

    def measure(_: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
        norm.weight.data.copy_(scale * (variance + norm.eps).sqrt())
        norm.bias.data.copy_(bias + scale * mean)
        norm.get_buffer("running_mean").copy_(mean)
        norm.get_buffer("running_var").copy_(variance)
        hook.remove()

    hook = norm.register_forward_pre_hook(measure)


def load_released(network: nn.Module, name: str, commit: str, run_batch: Callable[[], object]) -> None:
    """Makes a network compute what the commit's did. Outputs that are newer start out unlikely."""
    modules = dict(network.named_modules())
    for path, (weight, bias) in _layers_at(commit, name).items():
        layer, (parent, _, place) = modules[path], path.rpartition(".")
        after = modules.get(f"{parent}.{int(place) + 1}") if place.isdigit() else None
        if isinstance(layer, nn.Conv2d) and isinstance(after, nn.BatchNorm2d):
            _unfold(layer, after, weight, bias)
        else:
            layer.get_parameter("weight").data.zero_()[: len(weight)] = weight
            layer.get_parameter("bias").data.fill_(-3)[: len(bias)] = bias
    with torch.no_grad():
        network.eval()
        run_batch()
    network.train()
