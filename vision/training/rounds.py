"""The whole training run: rounds of rendering and fitting, each learning from the last one's mistakes."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import torch

from vision.synthetic.pairs import make_stock
from vision.synthetic.scenes import Scene
from vision.training.dataset import load_scenes, render_scenes
from vision.training.fit import FACE_READER, FINDER, HAND_FINDER, Course, fit
from vision.training.mistakes import with_mistakes

# Each round: scenes to add, steps for the finder, and steps for the face reader.
ROUNDS = ((14_000, 8_000, 5_000), (18_000, 12_000, 10_000), (13_000, 6_000, 14_000))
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


def train(folder: Path, seed: int, share: float) -> Path:
    """Returns the folder with the last round's weights."""
    start = None
    for number, amounts in enumerate(ROUNDS, 1):
        scenes, *steps = (max(1, round(share * amount)) for amount in amounts)
        own, own_seed = folder / f"round-{number}", 10 * seed + number
        render_scenes(folder / "scenes", scenes, own_seed, workers=2)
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
