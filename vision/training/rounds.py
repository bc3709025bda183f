"""The whole training run: rounds of rendering and fitting, each learning from the last one's mistakes."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import torch

from vision.synthetic.pairs import make_stock
from vision.synthetic.scenes import Scene
from vision.training.dataset import load_scenes, render_scenes
from vision.training.fit import FACE_READER, FINDER, HAND_FINDER, MARK_READER, Course, fit, revive
from vision.training.mark_lesson import make_marks
from vision.training.mistakes import with_mistakes

# Each round: scenes to add, steps for the finder, and steps for the face reader.
ROUNDS = ((14_000, 8_000, 5_000), (18_000, 12_000, 10_000), (13_000, 6_000, 14_000))
TUNING_ROUNDS = ((9_000, 2_500, 3_500), (5_000, 3_000, 8_000))
MARK_SETS, MARK_STEPS = 5_000, 3_000
HAND_STOCK, HAND_STEPS = 4_000, 12_000


def _fit(
    course: Course[list[Scene]], scene_folder: Path, folder: Path, steps: int, seed: int, start: Path | None
) -> None:
    torch.set_flush_denormal(True)  # tiny weights would slow the arithmetic down many times
    scenes = load_scenes(scene_folder)
    fit(
        course,
        with_mistakes(scenes, start) if start and course == FACE_READER else scenes,
        folder,
        steps,
        seed,
        start,
    )


def train(folder: Path, seed: int, share: float, commit: str | None = None) -> Path:
    """From nothing, or from the weights shipped at `commit`. Returns the folder with the last round's."""
    start = None
    for number, amounts in enumerate(TUNING_ROUNDS if commit else ROUNDS, 1):
        scenes, *steps = (max(1, round(share * amount)) for amount in amounts)
        own, own_seed = folder / f"round-{number}", 10 * seed + number
        render_scenes(folder / "scenes", scenes, own_seed, workers=2)
        if commit and not start:
            start = folder / "round-0"
            for course in (FINDER, FACE_READER):
                if not (start / f"{course.name}.onnx").exists():
                    revive(course, load_scenes(folder / "scenes"), start, commit)
        with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
            jobs = [
                pool.submit(_fit, course, folder / "scenes", own, count, own_seed, start)
                for course, count in zip((FINDER, FACE_READER), steps, strict=True)
                if not (own / f"{course.name}.onnx").exists()
            ]
            for job in jobs:
                job.result()
        start = own
    return own


def train_hands(folder: Path, seed: int, share: float) -> None:
    torch.set_flush_denormal(True)
    stock = make_stock(np.random.default_rng(seed), max(1, round(share * HAND_STOCK)))
    fit(HAND_FINDER, stock, folder, max(1, round(share * HAND_STEPS)), seed)


def train_marks(folder: Path, seed: int, share: float) -> None:
    torch.set_flush_denormal(True)
    marks = make_marks(np.random.default_rng(seed), round(share * MARK_SETS))
    fit(MARK_READER, marks, folder, max(1, round(share * MARK_STEPS)), seed)
