"""Scores a reader on rendered photos that no training has seen. Weights and settings are chosen by it."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vision.reader.reader import Reader
from vision.reader.reading import UNKNOWN, Die
from vision.reader.settings import Settings
from vision.synthetic.own_dice import OwnDice
from vision.synthetic.scenes import Scene, render_photo
from vision.synthetic.solids import EMBLEM
from vision.training.dataset import load_scenes, render_scenes

_SEED = 1_000_000  # no training run uses it
_KINDS = {  # the dice's style, whether the table is busy, and the number of photos
    "bare table": ("pips", False, 600),
    "busy table": ("pips", True, 400),
    "no dice": ("none", True, 200),
    "one emblem": ("one emblem", False, 200),
    "numerals": ("numerals", False, 100),
    "symbols": ("symbols", False, 100),
}
_SYMBOL_SETS = 100
_IN_VIEW = 0.8  # the share of each top face that a photo must show
_SILENT_MISTAKE = 10  # costs so many questions, since nobody may notice it

Photos = dict[str, list[Scene]]


class Score(NamedTuple):
    photos: int = 0
    exact: int = 0
    sure: int = 0
    sure_but_wrong: int = 0

    @property
    def merit(self) -> int:
        return self.exact + self.sure - (1 + _SILENT_MISTAKE) * self.sure_but_wrong

    def __str__(self) -> str:
        return (
            f"{self.exact} of {self.photos} exact, {self.sure} sure, "
            f"{self.sure_but_wrong} sure but wrong, merit {self.merit}"
        )


def rendered_photos(folder: Path, share: float) -> Photos:
    photos = {}
    for index, (name, (style, busy, count)) in enumerate(_KINDS.items()):
        count, own = math.ceil(share * count), folder / name.replace(" ", "-")
        render_scenes(partial(render_photo, style=style, busy=busy), own, count, _SEED + index)
        photos[name] = [scene for scene in load_scenes(own)[:count] if all(scene.dice["shown"] > _IN_VIEW)]
    return photos


def _score_of(reader: Reader, scene: Scene) -> Score:
    """An emblem is read right when it is unknown."""
    reading = reader.read(scene.picture())
    truth = np.where(scene.dice["shows"] == EMBLEM, UNKNOWN, scene.dice["value"])
    exact = sorted(die.value for die in reading.found) == sorted(truth)
    return Score(1, exact, reading.sure, reading.sure and not exact)


def total(scores: list[Score]) -> Score:
    return Score(*map(sum, zip(*scores, strict=True)))


def scores_of(reader: Reader, photos: Photos) -> dict[str, Score]:
    scores = {name: total([_score_of(reader, scene) for scene in scenes]) for name, scenes in photos.items()}
    return {**scores, "all": total(list(scores.values()))}


def sweep(weights: Path, photos: Photos) -> Iterator[str]:
    """What each setting would gain or lose at a third, and at three times, of its value."""
    settings = Settings()
    yield f"as set: {scores_of(Reader(weights), photos)['all']}"
    for (name, value), factor in product(settings._asdict().items(), (1 / 3, 3)):
        reader = Reader(weights, settings._replace(**{name: value * factor}))
        yield f"{name} {value * factor:.2g}: {scores_of(reader, photos)['all']}"


def _die_at(label: np.void, dice: list[Die]) -> Die | None:
    x, y, size = label["place"]
    return next((die for die in dice if np.hypot(die.x - x, die.y - y) < 0.35 * size), None)


def likenesses(reader: Reader, share: float) -> Iterator[str]:
    """What each threshold would cost, for the faces of a set of symbol dice in two photos."""
    same: list[float] = []
    other: list[float] = []
    for index in range(math.ceil(share * _SYMBOL_SETS)):
        own, photos = OwnDice(np.random.default_rng([_SEED + len(_KINDS), index]), "symbols"), []
        for scene in (own.photo(), own.photo()):
            found = [die for die in reader.read(scene.picture()).found if die.portrait]
            shown = scene.dice[scene.dice["shown"] > _IN_VIEW]
            pairs = ((label["value"], _die_at(label, found)) for label in shown)
            photos.append([(value, die.portrait) for value, die in pairs if die])
        for (value, face), (other_value, other_face) in product(*photos):
            (same if value == other_value else other).append(reader.marks.likeness(face, other_face))
    for least in (0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8):
        yield (
            f"likeness {least:4.2f}: {sum(each > least for each in same)} of {len(same)} pairs of one face, "
            f"{sum(each > least for each in other)} of {len(other)} pairs of two"
        )
