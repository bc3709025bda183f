"""The whole training run, in order. Each stage is skipped once its file is there, so the run resumes.

The finder and the face reader learn in rounds. Each round renders more scenes, and the face reader also
learns from the hard negatives of the round before. The hand finder and the mark reader need one round. Then
the chances are fitted to those networks, on photos that none of them saw, and the ledger's weights to what
they make of rehearsed games.
"""

import math
import multiprocessing
import shutil
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.random import Generator

from vision.reader.reader import load_reader
from vision.synthetic import scenes
from vision.synthetic.pairs import make_assets
from vision.training.chances_fit import fit_chances
from vision.training.dataset import load_scenes, render_scenes
from vision.training.hard_negatives import with_hard_negatives
from vision.training.ledger_fit import fit_ledger, rehearsed
from vision.training.mark_task import make_marks
from vision.training.released import networks_at
from vision.training.tasks import FACE_READER, FINDER, HAND_FINDER, MARK_READER, Task
from vision.training.trainer import blend, copy_as_float16, restore_released, train_network
from vision.training.validation import rendered_photos


class Job(NamedTuple):
    """One network's part in a round."""

    task: Task[Any]
    steps: int
    peak_rate: float


class Round(NamedTuple):
    scenes: tuple[int, ...]  # how many to add, from each of `RENDERERS`
    jobs: list[Job]  # the longest first, since two run at a time


RENDERERS = (
    scenes.render_scene,
    scenes.render_tidy_scene,
    scenes.render_tray_scene,
    scenes.render_busy_scene,
    scenes.render_low_scene,
    scenes.render_harsh_scene,
)
FROM_NOTHING = (
    Round(
        scenes=(20_000, 4_000, 2_000, 4_000, 8_000, 1_000),
        jobs=[
            Job(FACE_READER, 15_000, 4e-3),
            Job(FINDER, 20_000, 4e-3),
            Job(HAND_FINDER, 15_000, 4e-3),
            Job(MARK_READER, 3_000, 4e-3),
        ],
    ),
    Round(
        scenes=(20_000, 6_000, 2_000, 4_000, 8_000, 2_000),
        jobs=[Job(FACE_READER, 40_000, 2e-3), Job(FINDER, 30_000, 2e-3)],
    ),
)
TUNING = (
    Round(
        scenes=(4_000, 2_000, 400, 1_400, 4_400, 1_000),
        jobs=[Job(FACE_READER, 6_000, 1.6e-3), Job(FINDER, 7_000, 2.5e-3), Job(HAND_FINDER, 3_500, 1.5e-3)],
    ),
    Round(scenes=(4_000, 1_200, 0, 1_800, 1_000, 400), jobs=[Job(FACE_READER, 16_000, 1.2e-3)]),
)
# What the networks that need no scenes learn from, and how much of it.
_GENERATED: dict[str, tuple[Callable[[Generator, int], object], int]] = {
    "hands": (make_assets, 2_500),
    "marks": (make_marks, 5_000),
}
# Tuning forgets some of what longer training learned about real dice. A third of the way back restores that,
# and costs a low camera a quarter of its turns, so only the networks for views from above are taken back.
_TUNED_SHARE = 0.65
_CHANCES_SEED = 2_000_000  # of the photos that the chances are fitted on, so that they are not validation's
_CHANCES_SHARE = 0.6  # of as many as validation has


def _run(job: Job, folder: Path, number: int, share: float, commit: str | None) -> None:
    """Trains one network in round `number`. It goes on from the round before, or from `commit`."""
    torch.set_flush_denormal(True)  # tiny weights would slow the arithmetic down many times
    task, own, before = job.task, folder / f"round-{number}", folder / f"round-{number - 1}"
    data: Any
    if task.name in _GENERATED:
        make, amount = _GENERATED[task.name]
        data = make(np.random.default_rng(0), math.ceil(share * amount))
    else:
        data = load_scenes(folder / "scenes")
    if number == 1 and commit:
        restore_released(task, data, before, commit)
    if number > 1 and task == FACE_READER:
        data = with_hard_negatives(data, before)
    start = before if number > 1 or commit else None
    train_network(task, data, own, math.ceil(share * job.steps), number, start, job.peak_rate)


def train(folder: Path, share: float, commit: str | None = None) -> Path:
    """Trains from nothing, or from the networks shipped at `commit`. Returns the new weights' folder.

    A network that the commit lacks is left as it is shipped today.
    """
    weights = folder / "weights"
    weights.mkdir(parents=True, exist_ok=True)
    released = networks_at(commit) if commit else set()
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        for number, (counts, jobs) in enumerate(TUNING if commit else FROM_NOTHING, 1):
            for kind, (render, count) in enumerate(zip(RENDERERS, counts, strict=True)):
                render_scenes(render, folder / "scenes", math.ceil(share * count), 10 * number + kind)
            own = folder / f"round-{number}"
            jobs = [job for job in jobs if not commit or job.task.name in released]
            jobs = [job for job in jobs if not (own / f"{job.task.name}.onnx").exists()]
            list(pool.map(partial(_run, folder=folder, number=number, share=share, commit=commit), jobs))
            for file in own.glob("*.onnx"):
                shutil.copy(file, weights)
    for task in (FINDER, FACE_READER):
        copy_as_float16(weights / f"{task.name}.onnx", weights / f"{task.name}_low.onnx")
        if commit:
            tuned = max(folder.glob(f"round-*/{task.name}.pt")).parent
            blend(task, folder / "round-0", tuned, _TUNED_SHARE, weights)
    if not (weights / "chances.json").exists():
        photos = rendered_photos(folder / "photos", _CHANCES_SHARE * share, _CHANCES_SEED).values()
        fit_chances(load_reader(weights), [scene for kind in photos for scene in kind], weights)
    if not (weights / "ledger.json").exists():
        fit_ledger(rehearsed(folder, share, weights), weights)
    return weights
