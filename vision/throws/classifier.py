"""Weighs the clues. Two questions are kept apart: was there a throw, and if so, was this die part of it?

Each answer is log odds, a weighted sum. `vision.training.ledger_fit` fits the weights on rehearsed games.
"""

from functools import cache
from typing import NamedTuple

import msgspec

from vision.runtime import WEIGHTS
from vision.throws.features import DieFeatures, ThrowFeatures, die_features, throw_features
from vision.throws.ledger import Ledger
from vision.throws.tracks import Track

_AS_LIKELY = 0.1  # log odds


class Weights(msgspec.Struct, frozen=True):
    """By the name of the clue, with a "bias"."""

    die: dict[str, float]
    throw: dict[str, float]


class Classification(NamedTuple):
    odds: float  # that there was a throw
    dice: dict[Track, float]  # then, that each was part of it
    thrown: list[Track]  # those that probably were, or else the likeliest
    features: ThrowFeatures
    die_features: dict[Track, DieFeatures]


@cache
def shipped_weights() -> Weights:
    return msgspec.json.decode((WEIGHTS / "ledger.json").read_bytes(), type=Weights)


def _odds(features: DieFeatures | ThrowFeatures, weights: dict[str, float]) -> float:
    return weights["bias"] + sum(
        weights[name] * feature for name, feature in zip(features._fields, features, strict=True)
    )


def classify(arrivals: list[Track], ledger: Ledger, weights: Weights) -> Classification:
    features = die_features(arrivals, ledger)
    odds = {track: _odds(each, weights.die) for track, each in features.items()}
    least = min(0, max(odds.values()) - _AS_LIKELY)
    members = {track: features[track] for track in arrivals if odds[track] > least}
    whole = throw_features(members, arrivals, ledger)
    return Classification(_odds(whole, weights.throw), odds, list(members), whole, features)
