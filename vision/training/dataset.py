"""Rendered scenes on disk, in seeded shards, so that an interrupted run goes on where it stopped."""

import multiprocessing
import pickle
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from vision.synthetic.files import write_whole
from vision.synthetic.staging import Scene

_SHARD = 200  # scenes in a file, which is as many as an interruption can cost each worker
_WORKERS = 2
Renderer = Callable[[np.random.Generator], Scene]


def _render_shard(job: tuple[Renderer, Path, int, int, int]) -> None:
    render, file, seed, shard, count = job
    cv2.setNumThreads(1)
    scenes = [render(np.random.default_rng([seed, shard, index])) for index in range(count)]
    write_whole(file, pickle.dumps(scenes))


def render_scenes(render: Renderer, folder: Path, count: int, seed: int) -> None:
    """Renders those shards of so many scenes that are not yet in `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    jobs = [
        (render, folder / f"{seed}-{shard:04}.pickle", seed, shard, min(_SHARD, count - done))
        for shard, done in enumerate(range(0, count, _SHARD))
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
