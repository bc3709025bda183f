"""The whole training run: rounds of rendering and fitting, each learning from the last one's mistakes."""

import math
import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.random import Generator

from vision.synthetic.pairs import make_stock
from vision.synthetic.scenes import (
    Scene,
    render_busy_scene,
    render_scene,
    render_tidy_scene,
    render_tray_scene,
)
from vision.training.dataset import load_scenes, render_scenes
from vision.training.fit import FACE_READER, FINDER, HAND_FINDER, MARK_READER, Course, fit, revive
from vision.training.mark_lesson import make_marks
from vision.training.mistakes import with_mistakes


class Round(NamedTuple):
    scenes: tuple[int, int, int, int]  # to add, from each of the renderers
    finder_steps: int
    face_steps: int
    peak_rate: float


RENDERERS = render_scene, render_tidy_scene, render_tray_scene, render_busy_scene
ROUNDS = (
    Round((12_000, 2_000, 1_000, 2_000), 8_000, 5_000, 4e-3),
    Round((16_000, 2_000, 1_000, 2_000), 12_000, 10_000, 2e-3),
    Round((11_000, 2_000, 1_000, 2_000), 6_000, 14_000, 2e-3),
)
TUNING_ROUNDS = (
    Round((9_000, 1_000, 1_400, 0), 3_000, 3_500, 1.5e-3),
    Round((3_000, 5_000, 1_600, 3_000), 9_000, 7_000, 6e-4),
)
# Each course, with what makes its material, how much of that, and its steps.
_SINGLE_RUNS: dict[str, tuple[Course[Any], Callable[[Generator, int], object], int, int]] = {
    "marks": (MARK_READER, make_marks, 5_000, 3_000),
    "hands": (HAND_FINDER, make_stock, 4_000, 12_000),
}


def _fit(
    course: Course[list[Scene]], folder: Path, steps: int, seed: int, starts: list[Path], rate: float
) -> None:
    torch.set_flush_denormal(True)  # tiny weights would slow the arithmetic down many times
    scenes = load_scenes(folder.parent / "scenes")
    if starts and course == FACE_READER:
        scenes = with_mistakes(scenes, starts[-1])
    fit(course, scenes, folder, steps, seed, starts, rate)


def _revived(folder: Path, commit: str) -> Path:
    for course in (FINDER, FACE_READER):
        if not (folder / "round-0" / f"{course.name}.onnx").exists():
            revive(course, load_scenes(folder / "scenes"), folder / "round-0", commit)
    return folder / "round-0"


def train(folder: Path, seed: int, share: float, commit: str | None = None) -> Path:
    """From nothing, or from the weights shipped at `commit`. Returns the folder with the last round's.

    A short round forgets some of what a long training learned, so tuning goes on from halfway back.
    """
    last: list[Path] = []
    for number, (counts, *steps, rate) in enumerate(TUNING_ROUNDS if commit else ROUNDS, 1):
        own, own_seed = folder / f"round-{number}", 10 * seed + number
        for kind, (render, count) in enumerate(zip(RENDERERS, counts, strict=True)):
            render_scenes(render, folder / "scenes", math.ceil(share * count), own_seed + 3 * kind)
        starts = [_revived(folder, commit), *last] if commit else last
        with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
            jobs = [
                pool.submit(_fit, course, own, math.ceil(share * count), own_seed, starts, rate)
                for course, count in zip((FINDER, FACE_READER), steps, strict=True)
                if not (own / f"{course.name}.onnx").exists()
            ]
            for job in jobs:
                job.result()
        last = [own]
    return own


def train_from_nothing(name: str, folder: Path, seed: int, share: float) -> None:
    torch.set_flush_denormal(True)
    course, make, amount, steps = _SINGLE_RUNS[name]
    material = make(np.random.default_rng(seed), math.ceil(share * amount))
    fit(course, material, folder, math.ceil(share * steps), seed)
