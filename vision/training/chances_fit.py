"""Fits the weights that turn the networks' outputs into chances, on rendered photos that they never saw.

Each photo is searched as a photo is, and then looked at once more as a frame of footage would be, so that
the chances hold for both.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import msgspec
import numpy as np
from numpy.random import Generator
from scipy.optimize import minimize
from scipy.special import logsumexp
from tqdm import tqdm

from vision.arrays import Floats
from vision.images import Pyramid, as_jpeg, shrunk
from vision.reader.chances import PresenceFeatures, ValueFeatures, Weights, presence_features, value_features
from vision.reader.context import Context, context_of
from vision.reader.faces import Face
from vision.reader.outputs import MARKED, TOPS
from vision.reader.reader import Reader
from vision.synthetic.files import write_whole
from vision.synthetic.solids import PIPS
from vision.synthetic.staging import LEGIBLE, Scene

_RIDGE = 0.5  # the cost of a weight's square
_SAME_PLACE, _SAME_SIZE = 0.35, 0.5  # within which a face is a labelled die: die widths, and a log ratio
_HUNTING, _MOST_BLUR = 0.2, 0.09  # the share of frames in which a lens has lost its focus, and die widths
_FROM_AFAR, _SMALL_DICE = 0.15, (11, 24)  # the share of photos that are shrunk, and to what pixels a die

Choice = tuple[Sequence[Sequence[float]], int]  # the features of each alternative, and which was true


def _label_of(face: Face, scene: Scene) -> np.void | None:
    """Returns the label of the die whose top this face is, or None if it is none."""
    for label in scene.dice:
        x, y, size = label["place"]
        near = abs(face.pose.place - complex(x, y)) < _SAME_PLACE * size
        if near and abs(np.log(face.pose.size / size)) < _SAME_SIZE:
            found: np.void = label
            return found
    return None


def _from_afar(scene: Scene, rng: Generator) -> Scene:
    """Returns the scene shrunk until its dice are smaller than any photo's are rendered."""
    dice = scene.dice.copy()
    scale = rng.uniform(*_SMALL_DICE) / dice["place"][0, 2]
    dice["place"] = (dice["place"] + (0.5, 0.5, 0)) * scale - (0.5, 0.5, 0)
    return replace(scene, jpeg=as_jpeg(shrunk(scene.picture(), scale), quality=92), dice=dice)


def _contexts(reader: Reader, scene: Scene, rng: Generator) -> Iterator[Context]:
    """Yields a scene's context as a search finds it, and then as one look in footage would."""
    pyramid = Pyramid(scene.picture())
    yield (searched := reader.searcher.search(pyramid))
    if searched.plain:
        if rng.random() < _HUNTING:
            blur = _MOST_BLUR * rng.uniform(0.3, 1) * searched.plain[0].pose.size
            pyramid = Pyramid(cv2.GaussianBlur(pyramid.picture, (0, 0), blur))
        proposals = [face.proposal for face in searched.candidates]
        yield context_of(
            reader.searcher.look(pyramid, proposals, searched.plane, augmentation=1), searched.plane
        )


def choices_in(reader: Reader, scenes: Sequence[Scene]) -> tuple[list[Choice], list[Choice]]:
    """Returns the examples: whether each candidate was a die, and what each that was one showed."""
    dice: list[Choice] = []
    values: list[Choice] = []
    rng = np.random.default_rng(0)
    for scene in tqdm(scenes, "chances", unit="photo", mininterval=2):
        if len(scene.dice) and rng.random() < _FROM_AFAR:
            scene = _from_afar(scene, rng)
        for context in _contexts(reader, scene, rng):
            for face in context.candidates:
                label = _label_of(face, scene)
                if label is None or label["shown"] > LEGIBLE:
                    dice.append(
                        (
                            [[0] * len(PresenceFeatures._fields), presence_features(face, context)],
                            label is not None,
                        )
                    )
                if label is not None:
                    shown = label["value"] if label["shows"] == PIPS else MARKED
                    values.append((value_features(face, context), TOPS.index(shown)))
    return dice, values


def conditional_logit(choices: list[Choice], names: Sequence[str]) -> dict[str, float]:
    """Returns the weights under which the true alternatives are likeliest.

    With two alternatives, that is a logistic regression.
    """
    if not choices:  # networks that have hardly been trained may find no face at all
        return dict.fromkeys(names, 0.0)
    features = np.array([alternatives for alternatives, _ in choices], float)
    true = features[np.arange(len(features)), [int(which) for _, which in choices]].sum(axis=0)

    def cost(weights: Floats) -> tuple[float, Floats]:
        logits = features @ weights
        totals = logsumexp(logits, axis=1, keepdims=True)
        expected = np.einsum("ca,cas->s", np.exp(logits - totals), features)
        return (
            totals.sum() - true @ weights + _RIDGE * weights @ weights,
            expected - true + 2 * _RIDGE * weights,
        )

    return dict(zip(names, minimize(cost, np.zeros(len(names)), jac=True).x.round(3).tolist(), strict=True))


def fit_chances(reader: Reader, scenes: Sequence[Scene], folder: Path) -> None:
    """Writes `chances.json` into `folder`, fitted to the reader's networks."""
    dice, values = choices_in(reader, scenes)
    weights = Weights(
        conditional_logit(dice, PresenceFeatures._fields), conditional_logit(values, ValueFeatures._fields)
    )
    write_whole(folder / "chances.json", msgspec.json.format(msgspec.json.encode(weights)) + b"\n")
