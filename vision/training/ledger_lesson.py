"""Fits the weights of the ledger's clues on filmed games.

A film NAME.mp4 has its truth in NAME.json: {"throws": [{"rest_s": 2.3, "until_s": 4.1, "values": [1, 5]}]}.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
import numpy as np
from scipy.optimize import minimize
from tqdm import tqdm

from vision.arrays import Floats
from vision.reader.reader import shipped_reader
from vision.runtime import WEIGHTS
from vision.sources.video import video_frames
from vision.throws.clues import DieClues, ThrowClues
from vision.throws.detector import ThrowDetector
from vision.throws.evidence import Weighing, Weights, shipped_weights
from vision.throws.observation import Observation
from vision.throws.observer import Observer
from vision.throws.reports import Expected

_ROUNDS = 2  # the weights decide what the ledger believes, and so the next clues
_SHRINK = 0.03  # the cost of a weight's square, which keeps a clue that never failed from growing for ever
_EARLY_SECONDS, _LATE_SECONDS = (
    1.0,
    0.3,
)  # by which a thrown die's stop may miss the time that the truth gives
_FALLEN_SECONDS = 8.0  # that the others may lie there before a fallen die completes the throw
# No clue may speak against a throw. These are held further, to what renders cannot teach: real fingers
# often show a die that they keep hold of, real cloths have more false dice, and real dice are less plain.
_BOUNDS = {"let_go": (8, None), "rolled_in_the_open": (3, None), "arrived": (2, None), "sure": (0, 2.5)}

Example = tuple[Sequence[float], bool]


class _Throw(msgspec.Struct):
    rest_s: float
    until_s: float
    values: list[int]


class Truth(msgspec.Struct):
    throws: list[_Throw]


def _observations(film: Path, folder: Path) -> list[Observation]:
    """They are kept, for as long as the film and the networks stay the same."""
    seeing = [film, WEIGHTS / "chances.json", *sorted(WEIGHTS.glob("*.onnx"))]
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in seeing))
    kept = folder / f"{film.stem}-{digest.hexdigest()[:12]}.json"
    if not kept.exists():
        observed = filter(None, map(Observer(shipped_reader()).observe, video_frames(film)))
        kept.with_suffix(".part").write_bytes(msgspec.json.encode(list(observed)))
        kept.with_suffix(".part").replace(kept)
    return msgspec.json.decode(kept.read_bytes(), type=list[Observation])


class _Examples:
    """Listens to the detector, and labels what it weighs."""

    def __init__(self) -> None:
        self.dice: list[Example] = []
        self.throws: list[Example] = []
        self._unseen: list[_Throw] = []

    def watch(self, observations: list[Observation], throws: list[_Throw], weights: Weights) -> None:
        self._unseen, detector = list(throws), ThrowDetector(weights, self._label)
        expected = Expected(max(len(throw.values) for throw in throws), None)
        for seen in observations:
            detector.see(seen, expected)

    def _label(self, weighing: Weighing) -> None:
        shown = Counter(track.best.value for track in weighing.dice)
        for throw in self._unseen:
            thrown = Counter(throw.values)
            one_fell = (thrown - shown).total() == 1 and not shown - thrown
            start = throw.rest_s - (_FALLEN_SECONDS if one_fell else _EARLY_SECONDS)
            if any(start <= track.still_since <= throw.until_s + _LATE_SECONDS for track in weighing.dice):
                break
        else:
            self.throws.append((weighing.clues, False))
            return
        if thrown - shown:
            return  # misread, or only part of the throw: neither answer would be true
        self._unseen.remove(throw)
        self.throws.append((weighing.clues, True))
        # Of dice alike, the truth says only how many were thrown. The likeliest are taken for those.
        for track in sorted(weighing.dice, key=weighing.dice.__getitem__, reverse=True):
            self.dice.append((weighing.die_clues[track], thrown[track.best.value] > 0))
            thrown[track.best.value] -= 1


def _logistic(examples: list[Example], names: Sequence[str], bounded: bool) -> dict[str, float]:
    clues = np.array([[1, *clues] for clues, _ in examples], float)
    signs = np.array([1 if true else -1 for _, true in examples])

    def cost(weights: Floats) -> float:
        return float(np.logaddexp(0, -signs * (clues @ weights)).sum() + _SHRINK * (weights[1:] ** 2).sum())

    limits = [(None, None), *((_BOUNDS if bounded else {}).get(name, (0, None)) for name in names)]
    fitted = minimize(cost, np.zeros(len(limits)), bounds=limits).x
    return dict(zip(["bias", *names], fitted.round(2).tolist(), strict=True))


def fit_ledger(films: Sequence[Path], folder: Path) -> Iterator[str]:
    """Writes `ledger.json` into `folder`, starting from the shipped weights, and reports each round."""
    folder.mkdir(parents=True, exist_ok=True)
    games = [
        (_observations(film, folder), msgspec.json.decode(film.with_suffix(".json").read_bytes(), type=Truth))
        for film in tqdm(films, unit="film", disable=None)
    ]
    return fit_on(games, folder)


def fit_on(games: list[tuple[list[Observation], Truth]], folder: Path) -> Iterator[str]:
    weights = shipped_weights()
    for _ in range(_ROUNDS):
        examples = _Examples()
        for observations, truth in games:
            examples.watch(observations, truth.throws, weights)
        weights = Weights(
            _logistic(examples.dice, DieClues._fields, bounded=False),
            _logistic(examples.throws, ThrowClues._fields, bounded=True),
        )
        (folder / "ledger.json").write_bytes(msgspec.json.format(msgspec.json.encode(weights)) + b"\n")
        throws, dice = (sum(true for _, true in each) for each in (examples.throws, examples.dice))
        yield (
            f"{throws} throws among {len(examples.throws)} arrivals, "
            f"and {dice} thrown dice among {len(examples.dice)}"
        )
