"""Tells which side of the table the arm that handles the dice comes from.

An arm is a piece of the hand mask that touches the picture's edge. It points from its centre out through that
edge, and its shoulder is taken to lie further on that way. Each frame votes for the shoulders' directions by
how much the arms moved. Directions are complex numbers, so that votes add up as vectors.
"""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from vision.throws.observation import Mask, Observation

_LEAST_ARM = 0.01  # of the picture. Less is a fingertip, whose direction says little
_TO_SHOULDER = 0.5  # from where an arm enters the picture, in the picture's diagonals
_LEAST_AGREEMENT = 0.75  # the length of the frames' mean direction: less means that several arms moved


def _movement(hands: Mask, before: Observation) -> complex:
    """Returns the sum of each arm's direction times how much it moved. A resting hand adds nothing."""
    count, labels, boxes, centres = cv2.connectedComponentsWithStats(hands.cells)
    middle = complex(hands.columns - 1, hands.rows - 1) / 2
    border = np.ones_like(hands.cells, bool)
    border[1:-1, 1:-1] = False
    total = 0j
    for label in range(1, count):
        own = labels == label
        rows, columns = np.nonzero(own & border)
        if boxes[label, cv2.CC_STAT_AREA] < _LEAST_ARM * own.size or not len(rows):
            continue
        entry = complex(columns.mean(), rows.mean())
        outward = entry - complex(*centres[label])
        shoulder = entry - middle + cmath.rect(2 * abs(middle) * _TO_SHOULDER, cmath.phase(outward))
        # Resting fingertips flicker between the two masks.
        moved = np.count_nonzero(own & ((before.hands.cells | before.foreground.cells) == 0))
        total += cmath.rect(math.sqrt(moved) * abs(outward), cmath.phase(shoulder))
    return total


def arm_bearing(observations: Sequence[Observation]) -> float | None:
    """Returns the direction of the arm that moved in these frames, or None if no one arm stands out.

    It is measured from the middle of the picture, in radians clockwise from its right.
    """
    movements = [
        _movement(now.hands, before) for before, now in pairwise(observations) if now.hands != before.hands
    ]
    total = sum(movements)
    return cmath.phase(total) if abs(total) > _LEAST_AGREEMENT * sum(map(abs, movements)) else None
