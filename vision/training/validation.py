"""Scores a reader on rendered photos that no training has seen. Weights are chosen by it."""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vision.reader.reader import Reader
from vision.reader.reading import UNKNOWN, Die, Reading
from vision.synthetic.own_dice import OwnDice
from vision.synthetic.scenes import render_photo
from vision.synthetic.solids import EMBLEM
from vision.synthetic.staging import Scene
from vision.training.dataset import load_scenes, render_scenes

SEED = 1_000_000  # no training run uses it
_HIGH, _LOW = (0, 45), (45, 68)  # degrees from straight down
_KINDS = {  # the dice's style, whether the table is busy, the view, and the number of photos
    "bare table": ("pips", False, _HIGH, 600),
    "busy table": ("pips", True, _HIGH, 400),
    "no dice": ("none", True, _HIGH, 200),
    "one emblem": ("one emblem", False, _HIGH, 200),
    "numerals": ("numerals", False, _HIGH, 100),
    "symbols": ("symbols", False, _HIGH, 100),
    "low camera": ("pips", False, _LOW, 400),
}
_SYMBOL_SETS = 100
_IN_VIEW = 0.8  # the share of each top face that a photo must show
_SILENT_MISTAKE = 10  # costs so many questions, since nobody may notice it
_BANDS = (0.5, 0.9), (0.9, 0.99), (0.99, 1.0)  # of confidence

Photos = dict[str, list[Scene]]


class Score(NamedTuple):
    photos: int = 0
    exact: int = 0
    sure: int = 0
    sure_but_wrong: int = 0

    @property
    def merit(self) -> int:
        """A point for each exact photo and each sure one, less the cost of the silent mistakes."""
        return self.exact + self.sure - (1 + _SILENT_MISTAKE) * self.sure_but_wrong

    def __str__(self) -> str:
        return (
            f"{self.exact} of {self.photos} exact, {self.sure} sure, "
            f"{self.sure_but_wrong} sure but wrong, merit {self.merit}"
        )


def rendered_photos(folder: Path, share: float, seed: int = SEED) -> Photos:
    """Returns the photos of each kind, and renders those that are not yet in `folder`."""
    photos = {}
    for index, (name, (style, busy, tilts, count)) in enumerate(_KINDS.items()):
        count, own = math.ceil(share * count), folder / name.replace(" ", "-")
        render_scenes(partial(render_photo, style=style, busy=busy, tilts=tilts), own, count, seed + index)
        photos[name] = load_scenes(own)[:count]
    return photos


def _values_in(scene: Scene) -> list[int]:
    """Returns what each die should be read as. An emblem is read right when it is unknown."""
    return list(np.where(scene.dice["shows"] == EMBLEM, UNKNOWN, scene.dice["value"]))


def _score_of(reading: Reading, scene: Scene) -> Score:
    exact = sorted(die.value for die in reading.found) == sorted(_values_in(scene))
    return Score(1, exact, reading.sure, reading.sure and not exact)


def total(scores: Iterable[Score]) -> Score:
    return Score(*map(sum, zip(*scores, strict=True)))


def _die_at(label: np.void, dice: Iterable[Die]) -> Die | None:
    x, y, size = label["place"]
    return next((die for die in dice if np.hypot(die.x - x, die.y - y) < 0.35 * size), None)


def _outcomes(reading: Reading, scene: Scene) -> list[tuple[float, bool]]:
    """Returns each die's confidence, and whether a die of that value lies there."""
    labelled = zip(scene.dice, _values_in(scene), strict=True)
    right = [die for label, value in labelled if (die := _die_at(label, reading.dice)) and die.value == value]
    return [(die.confidence, die in right) for die in reading.dice]


def calibration(outcomes: list[tuple[float, bool]]) -> Iterator[str]:
    """Yields how often dice of each band of confidence are right, beside how often they claim to be."""
    for low, high in _BANDS:
        band = np.array([outcome for outcome in outcomes if low < outcome[0] <= high]).reshape(-1, 2)
        claimed, right = band.sum(axis=0)
        yield f"dice given {low:.0%} to {high:.0%}: {right:.0f} of {len(band)} right, {claimed:.1f} expected"


def validated(reader: Reader, photos: Photos) -> tuple[dict[str, Score], list[tuple[float, bool]]]:
    """Returns the score of each kind of photo and of "all", and each die's confidence and correctness."""
    read = {
        name: [
            (reader.read(scene.picture()), scene) for scene in scenes if all(scene.dice["shown"] > _IN_VIEW)
        ]
        for name, scenes in photos.items()
    }
    scores = {name: total(_score_of(*pair) for pair in pairs) for name, pairs in read.items()}
    outcomes = [outcome for pairs in read.values() for pair in pairs for outcome in _outcomes(*pair)]
    return {**scores, "all": total(scores.values())}, outcomes


def similarities(reader: Reader, share: float) -> Iterator[str]:
    """Yields what each threshold of similarity would cost, for sets of symbol dice in two photos each."""
    same: list[float] = []
    other: list[float] = []
    for index in range(math.ceil(share * _SYMBOL_SETS)):
        own, photos = OwnDice(np.random.default_rng([SEED + len(_KINDS), index]), "symbols"), []
        for scene in (own.photo(), own.photo()):
            found = [die for die in reader.read(scene.picture()).found if die.crop]
            shown = scene.dice[scene.dice["shown"] > _IN_VIEW]
            pairs = ((label["value"], _die_at(label, found)) for label in shown)
            photos.append([(value, die.crop) for value, die in pairs if die])
        for (value, face), (other_value, other_face) in product(*photos):
            (same if value == other_value else other).append(reader.marks.similarity(face, other_face))
    for least in (0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8):
        yield (
            f"similarity {least:4.2f}: {sum(each > least for each in same)} of {len(same)} pairs of one face,"
            f" {sum(each > least for each in other)} of {len(other)} pairs of two"
        )
