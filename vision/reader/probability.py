"""Conversions between chances, which run from 0 to 1, and log odds, which networks call logits."""

import math

import numpy as np

from vision.arrays import Floats

LEAST_CHANCE = 3e-4  # training smooths its labels, so the networks' chances say nothing below this


def log_odds_of(chance: float) -> float:
    """Returns the log odds of a chance. They stay finite, since none is believed beyond `LEAST_CHANCE`."""
    return math.log((chance + LEAST_CHANCE) / (1 - chance + LEAST_CHANCE))


def chance_of(log_odds: float) -> float:
    """Returns the logistic function, in a form that cannot overflow."""
    return 0.5 + 0.5 * math.tanh(log_odds / 2)


def softmax(logits: Floats) -> Floats:
    """Returns each row of logits as chances that add up to 1."""
    chances = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))
