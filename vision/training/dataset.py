"""Rendered scenes on disk, in seeded shards, so that an interrupted run goes on where it stopped."""

import multiprocessing
import pickle
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from vision.synthetic.scenes import Scene

SHARD = 200
Renderer = Callable[[np.random.Generator], Scene]


def _render_shard(job: tuple[Renderer, Path, int, int]) -> None:
    render, file, seed, shard = job
    cv2.setNumThreads(1)
    scenes = [render(np.random.default_rng([seed, shard, index])) for index in range(SHARD)]
    unfinished = file.with_suffix(".part")
    unfinished.write_bytes(pickle.dumps(scenes))
    unfinished.replace(file)


def render_scenes(render: Renderer, folder: Path, count: int, seed: int, workers: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    jobs = [
        (render, folder / f"{seed}-{shard:04}.pickle", seed, shard) for shard in range(-(-count // SHARD))
    ]
    missing = [job for job in jobs if not job[1].exists()]
    with multiprocessing.get_context("spawn").Pool(workers) as pool:
        done = pool.imap_unordered(_render_shard, missing)
        for _ in tqdm(done, "rendering", len(jobs), unit="shard", initial=len(jobs) - len(missing)):
            pass


def load_scenes(folder: Path) -> list[Scene]:
    return [scene for file in sorted(folder.glob("*.pickle")) for scene in pickle.loads(file.read_bytes())]
