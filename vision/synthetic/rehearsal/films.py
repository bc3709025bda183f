"""Films rehearsed games into a folder, and skips those that are there already."""

import multiprocessing
import os
import shutil
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from ctypes.util import find_library
from functools import partial
from pathlib import Path
from typing import Literal

import cv2
import msgspec
import numpy as np
from tqdm import tqdm

from vision.synthetic.files import write_whole
from vision.synthetic.rehearsal.setups import CannotFilm, Settings, Setup, film_setup, night_setup

_WORKERS = 2
# Linux draws in software, which needs no display. Each worker keeps to one core.
_GRAPHICS = {"MUJOCO_GL": "osmesa", "LP_NUM_THREADS": "0"} if sys.platform == "linux" else {}


class Script(msgspec.Struct, frozen=True):
    """All that decides a game."""

    kind: Literal["night", "film"]
    seed: int
    settings: Settings = {}

    @property
    def name(self) -> str:
        settings = (f"{name}={value}" for name, value in sorted(self.settings.items()))
        return "-".join([self.kind, str(self.seed), *settings])

    @property
    def setup(self) -> Setup:
        """The table that it will be played at. Settings that make no sense raise a `ValidationError`."""
        choose = night_setup if self.kind == "night" else film_setup
        return choose(self.seed, np.random.default_rng(self.seed), self.settings)


def _missing(scripts: Sequence[Script], folder: Path) -> list[Script]:
    return [script for script in scripts if not (folder / f"{script.name}.json").exists()]


def check_filming(scripts: Sequence[Script], folder: Path) -> None:
    """Raises `CannotFilm` if `filmed` would, so that a long run can find out at its start."""
    if not _missing(scripts, folder):
        return
    if not shutil.which("ffmpeg"):
        raise CannotFilm("Filming needs ffmpeg, which is not installed.")
    if (_GRAPHICS | os.environ).get("MUJOCO_GL") == "osmesa" and not find_library("OSMesa"):
        raise CannotFilm("Filming needs OSMesa (libosmesa6 on Debian), which is not installed.")


def _film(script: Script, folder: Path) -> None:
    """Films one game. Its truth is written last, and so marks a whole film."""
    os.environ.update(_GRAPHICS | os.environ)  # MuJoCo reads it when it is first imported
    from vision.synthetic.rehearsal.games import Film, Night
    from vision.synthetic.rehearsal.webcam import filming

    cv2.setNumThreads(1)
    game = (Night if script.kind == "night" else Film)(script.seed, script.settings)
    film = folder / f"{script.name}.mp4"
    with filming(game.stage, film):
        truth = game.play()
    write_whole(film.with_suffix(".json"), msgspec.json.encode(truth) + b"\n")


def filmed(scripts: Sequence[Script], folder: Path) -> list[Path]:
    """Returns the film of each, with its truth beside it. A new game takes about a minute of one core."""
    check_filming(scripts, folder)
    if missing := _missing(scripts, folder):
        folder.mkdir(parents=True, exist_ok=True)
        with ProcessPoolExecutor(_WORKERS, multiprocessing.get_context("spawn")) as pool:
            done = pool.map(partial(_film, folder=folder), missing)
            list(tqdm(done, "filming", len(missing), unit="game", disable=None))
    return [folder / f"{script.name}.mp4" for script in scripts]
