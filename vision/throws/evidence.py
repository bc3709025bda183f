"""Weighs the clues. Two questions are kept apart: was there a throw, and if so, was this die part of it?

Each answer is log odds, a weighted sum. `vision.training.ledger_lesson` fits the weights on rehearsed games.
"""

from functools import cache
from typing import NamedTuple

import msgspec

from vision.runtime import WEIGHTS
from vision.throws.clues import DieClues, ThrowClues, die_clues, throw_clues
from vision.throws.ledger import Ledger
from vision.throws.tracks import Track

_AS_LIKELY = 0.1  # log odds


class Weights(msgspec.Struct, frozen=True):
    """By the name of the clue, with a "bias"."""

    die: dict[str, float]
    throw: dict[str, float]


class Weighing(NamedTuple):
    odds: float  # that there was a throw
    dice: dict[Track, float]  # then, that each was part of it
    thrown: list[Track]  # those that probably were, or else the likeliest
    clues: ThrowClues
    die_clues: dict[Track, DieClues]


@cache
def shipped_weights() -> Weights:
    return msgspec.json.decode((WEIGHTS / "ledger.json").read_bytes(), type=Weights)


def _odds(clues: DieClues | ThrowClues, weights: dict[str, float]) -> float:
    return weights["bias"] + sum(
        weights[name] * clue for name, clue in zip(clues._fields, clues, strict=True)
    )


def weigh(arrivals: list[Track], ledger: Ledger, weights: Weights) -> Weighing:
    clues = die_clues(arrivals, ledger)
    odds = {track: _odds(each, weights.die) for track, each in clues.items()}
    least = min(0, max(odds.values()) - _AS_LIKELY)
    members = {track: clues[track] for track in arrivals if odds[track] > least}
    whole = throw_clues(members, arrivals, ledger)
    return Weighing(_odds(whole, weights.throw), odds, list(members), whole, clues)
