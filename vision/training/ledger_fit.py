"""Fits the throw classifier's weights on rehearsed games, as they were filmed and with `augmentation`.

What the detector classifies depends on what it has decided before, and so on the weights themselves. The fit
therefore goes in rounds: it starts from equal weights, and each round watches the games with the last one's.
"""

import hashlib
import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import msgspec
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from tqdm import tqdm

from vision.arrays import Floats
from vision.reader.reader import load_reader
from vision.runtime import WEIGHTS
from vision.sources.video import video_frames
from vision.synthetic.files import write_whole
from vision.synthetic.rehearsal.films import Script, filmed
from vision.synthetic.rehearsal.truth import truth_of
from vision.throws.classifier import Weights
from vision.throws.features import DieFeatures, ThrowFeatures
from vision.throws.observation import Observation
from vision.throws.observer import Observer
from vision.training.augmentation import augmented
from vision.training.ledger_examples import Example, Game, examples_in

_SEEDS = range(20)  # of each kind of game, which gives every pairing of its first two settings
_SLAM_SEEDS = range(20, 25)  # a night for each tilt. A slammed cup is the hardest throw to tell from a sweep
_HELD_OUT = "pour"  # a way of throwing that no fit sees, to judge the weights on
_ROUNDS = (7, 1), (7, 1), (1, 2)  # each watches one game in so many, and so many augmented copies of it
_RIDGE = 0.15  # the cost of a weight's square, which keeps a feature that never failed from growing for ever
_ENOUGH_FEATURES = 0.6  # the mean of the features, from which the first, equal weights say thrown

GameLoader = Callable[[], Game]  # all the games at once would take gigabytes


class NothingToFit(Exception):
    """The games have no throw in them that the detector saw, or no handling."""


def scripts(share: float = 1) -> list[Script]:
    """Returns the games that the shipped weights are fitted on, or a `share` of them."""
    every = [script for seed in _SEEDS for script in (Script("night", seed), Script("film", seed))]
    fair = [script for script in every if _HELD_OUT not in msgspec.structs.astuple(script.setup)]
    fair += [Script("night", seed, {"cup": "slam"}) for seed in _SLAM_SEEDS]
    return fair[: math.ceil(share * len(fair))]


def _observed(film: Path, weights: Path, folder: Path) -> Game:
    """Returns a film's game. Its observations are cached in `folder`, by the film and the networks."""
    truth = truth_of(film)
    seeing = [film, *sorted(file for file in weights.iterdir() if file.name != "ledger.json")]
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in seeing))
    kept = folder / f"{film.stem}-{digest.hexdigest()[:12]}.json"
    if not kept.exists():
        observed = filter(None, map(Observer(load_reader(weights)).observe, video_frames(film)))
        write_whole(kept, msgspec.json.encode(list(observed)))
    return Game(msgspec.json.decode(kept.read_bytes(), type=list[Observation]), truth)


def observed(films: Sequence[Path], folder: Path, weights: Path = WEIGHTS) -> list[GameLoader]:
    """Returns a loader for each film's game, as the networks in `weights` see it."""
    return [partial(_observed, film, weights, folder / "observations") for film in films]


def rehearsed(folder: Path, share: float = 1, weights: Path = WEIGHTS) -> list[GameLoader]:
    """Returns a loader for each game of `scripts`. Those that are not yet in `folder` are filmed first."""
    return observed(filmed(scripts(share), folder / "films"), folder, weights)


def _equal(names: Sequence[str]) -> dict[str, float]:
    return {"bias": -_ENOUGH_FEATURES * len(names)} | dict.fromkeys(names, 1.0)


def _logistic(examples: Sequence[tuple[Sequence[float], bool]], names: Sequence[str]) -> dict[str, float]:
    """Returns the weights of a logistic regression in which no feature can speak against a throw."""
    features = np.array([[1, *features] for features, _ in examples], float)
    signs = np.array([1 if true else -1 for _, true in examples])
    ridge = np.array([0] + [_RIDGE] * len(names))

    def cost(weights: Floats) -> tuple[float, Floats]:
        errors = -signs * (features @ weights)
        return (
            np.logaddexp(0, errors).sum() + ridge @ weights**2,
            2 * ridge * weights - (signs * expit(errors)) @ features,
        )

    limits = [(None, None)] + [(0, None)] * len(names)
    fitted = minimize(cost, np.zeros(len(limits)), jac=True, bounds=limits).x
    return dict(zip(["bias", *names], fitted.round(2).tolist(), strict=True))


def _fitted(examples: list[Example]) -> Weights:
    if len({bool(each.throw) for each in examples}) < 2:
        raise NothingToFit(
            "The ledger cannot be fitted: the networks saw no throws in these games, or only those."
        )
    dice = [(die.features, die.thrown) for each in examples if each.throw for die in each.dice]
    throws = [(each.features, bool(each.throw)) for each in examples]
    return Weights(_logistic(dice, DieFeatures._fields), _logistic(throws, ThrowFeatures._fields))


def fit_ledger(games: Sequence[GameLoader], folder: Path) -> None:
    """Writes `ledger.json` into `folder`. The same games always give the same weights."""
    weights = Weights(_equal(DieFeatures._fields), _equal(ThrowFeatures._fields))
    for number, (step, copies) in enumerate(_ROUNDS):
        examples = []
        for index, load in enumerate(tqdm(games[::step], "ledger", unit="game", disable=None)):
            game, rng = load(), np.random.default_rng([number, index])
            examples += copies * examples_in(game, weights)  # it counts for as much as they all do
            for _ in range(copies):
                examples += examples_in(augmented(game, rng), weights)
        weights = _fitted(examples)
    write_whole(folder / "ledger.json", msgspec.json.format(msgspec.json.encode(weights)) + b"\n")
