"""Plays a game's observations to the detector, and labels all that it classifies by the game's truth."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from vision.synthetic.rehearsal.truth import Throw, Truth
from vision.throws.classifier import Classification, Weights
from vision.throws.detector import ThrowDetector
from vision.throws.features import DieFeatures, ThrowFeatures
from vision.throws.observation import Observation
from vision.throws.reports import Expected
from vision.throws.tracks import Track

_SAME_PLACE = 0.5  # die widths: two dice cannot lie so close
_LATE_SECONDS = 0.3  # after the players stop looking, by which a thrown die is first seen still


class Game(NamedTuple):
    observations: Sequence[Observation]
    truth: Truth


class DieExample(NamedTuple):
    features: DieFeatures
    log_odds: float  # that the classifier gave it
    thrown: bool


@dataclass(frozen=True)
class Example:
    """A group of dice that came to rest together, and the throw that they were, if any."""

    features: ThrowFeatures
    log_odds: float  # that the classifier gave them
    throw: Throw | None  # which some of them belong to
    dice: list[DieExample]


def examples_in(game: Game, weights: Weights) -> list[Example]:
    """Returns an example for each group of arrivals that the detector settles, with these weights.

    A die counts as thrown when it is first classified where a throw left it, whatever it is read as. So a die
    that completes a throw, because it was fetched or read late, is thrown too.
    """
    throws = game.truth.throws + game.truth.toyed
    unseen = [(throw, place) for throw in throws for place in throw.places]
    examples = []

    def throw_of(track: Track) -> Throw | None:
        die = track.best
        for throw, place in unseen:
            in_time = throw.began_s <= track.still_since <= throw.until_s + _LATE_SECONDS
            if in_time and math.dist(place, (die.x, die.y)) < _SAME_PLACE * die.size:
                unseen.remove((throw, place))
                return throw
        return None

    def label(classification: Classification) -> None:
        found = {track: throw_of(track) for track in classification.arrivals}
        dice = [
            DieExample(classification.die_features[track], log_odds, bool(found[track]))
            for track, log_odds in classification.die_log_odds.items()
        ]
        examples.append(
            Example(
                classification.features,
                classification.log_odds,
                next(filter(None, found.values()), None),
                dice,
            )
        )

    detector = ThrowDetector(weights, label)
    expected = Expected(max(len(throw.values) for throw in throws), None)
    for seen in game.observations:
        detector.see(seen, expected)
    detector.finish()
    return examples
