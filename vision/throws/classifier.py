"""Tells throws from handling, by two logistic regressions on `features`.

Two questions are kept apart: was there a throw, and if so, was this die part of it? Each answer is in log
odds. `vision.training.ledger_fit` fits the weights, `weights/ledger.json`, on rehearsed games.
"""

from functools import cache
from typing import NamedTuple

import msgspec

from vision.runtime import WEIGHTS
from vision.throws.features import DieFeatures, ThrowFeatures, die_features, throw_features
from vision.throws.ledger import Ledger
from vision.throws.tracks import Track

_AS_LIKELY = 0.1  # log odds, within which a die is as likely to have been thrown as the likeliest


class Weights(msgspec.Struct, frozen=True):
    """The weights of each regression by the feature's name, with a "bias"."""

    die: dict[str, float]
    throw: dict[str, float]


class Classification(NamedTuple):
    """The classifier's answers about one group of arrivals, with the features that they came from."""

    log_odds: float  # that there was a throw
    die_log_odds: dict[Track, float]  # then, that each arrival was part of it
    thrown: list[Track]  # those that probably were, or else the likeliest
    features: ThrowFeatures
    die_features: dict[Track, DieFeatures]

    @property
    def arrivals(self) -> list[Track]:
        return list(self.die_log_odds)


@cache
def shipped_weights() -> Weights:
    return msgspec.json.decode((WEIGHTS / "ledger.json").read_bytes(), type=Weights)


def _log_odds(features: DieFeatures | ThrowFeatures, weights: dict[str, float]) -> float:
    named = zip(features._fields, features, strict=True)
    return weights["bias"] + sum(weights[name] * feature for name, feature in named)


def classify(arrivals: list[Track], ledger: Ledger, weights: Weights) -> Classification:
    """Picks the arrivals that would be part of a throw, and then asks whether those were thrown."""
    features = die_features(arrivals, ledger)
    log_odds = {track: _log_odds(each, weights.die) for track, each in features.items()}
    least = min(0, max(log_odds.values()) - _AS_LIKELY)
    members = {track: features[track] for track in arrivals if log_odds[track] > least}
    whole = throw_features(members, arrivals, ledger)
    return Classification(_log_odds(whole, weights.throw), log_odds, list(members), whole, features)
