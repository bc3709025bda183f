"""From which side an arm comes, on masks of 40 by 60 cells."""

import math

import numpy as np
import pytest

from vision.throws.arms import arm_bearing
from vision.throws.observation import Mask, Observation

EAST, SOUTH, WEST = np.s_[16:24, 40:], np.s_[25:, 26:34], np.s_[16:24, :20]
CUP, FINGERTIP = np.s_[5:15, 10:20], np.s_[:3, 28:31]


def frame(*pieces):
    hands = np.zeros((40, 60), bool)
    for piece in pieces:
        hands[piece] = True
    return Observation(0, 1, (), Mask.of(hands), Mask.of(hands & False))


@pytest.mark.parametrize(
    ("frames", "degrees"),
    [
        ([[], [EAST]], 0),
        ([[], [SOUTH]], 90),
        ([[WEST], [WEST, SOUTH]], 90),  # the other arm only rests there
        ([[], [EAST], [SOUTH], [WEST]], None),
        ([[], [CUP]], None),  # it does not reach the edge
        ([[], [FINGERTIP]], None),
    ],
)
def test_the_bearing_of_the_one_arm_that_moved(frames, degrees):
    bearing = arm_bearing([frame(*pieces) for pieces in frames])
    assert bearing == (None if degrees is None else pytest.approx(math.radians(degrees), abs=0.01))
