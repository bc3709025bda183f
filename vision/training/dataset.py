"""Rendered scenes on disk, in seeded shards, so that an interrupted run goes on where it stopped."""

import multiprocessing
import pickle
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from vision.synthetic.staging import Scene

SHARD, _WORKERS = 200, 2
Renderer = Callable[[np.random.Generator], Scene]


def _render_shard(job: tuple[Renderer, Path, int, int, int]) -> None:
    render, file, seed, shard, count = job
    cv2.setNumThreads(1)
    scenes = [render(np.random.default_rng([seed, shard, index])) for index in range(count)]
    unfinished = file.with_suffix(".part")
    unfinished.write_bytes(pickle.dumps(scenes))
    unfinished.replace(file)


def render_scenes(render: Renderer, folder: Path, count: int, seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    jobs = [
        (render, folder / f"{seed}-{shard:04}.pickle", seed, shard, min(SHARD, count - done))
        for shard, done in enumerate(range(0, count, SHARD))
    ]
    missing = [job for job in jobs if not job[1].exists()]
    if len(missing) < _WORKERS:  # starting a process takes longer than a small shard
        for job in missing:
            _render_shard(job)
        return
    with multiprocessing.get_context("spawn").Pool(_WORKERS) as pool:
        done = pool.imap_unordered(_render_shard, missing)
        for _ in tqdm(done, "rendering", len(jobs), unit="shard", initial=len(jobs) - len(missing)):
            pass


def load_scenes(folder: Path) -> list[Scene]:
    return [scene for file in sorted(folder.glob("*.pickle")) for scene in pickle.loads(file.read_bytes())]
