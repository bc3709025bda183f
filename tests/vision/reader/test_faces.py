"""How a face is cut out and looked at, with a stand-in for the face reader's network."""

import numpy as np
import pytest

from vision.images import Pyramid
from vision.reader.faces import look_at
from vision.reader.finder import Proposal
from vision.reader.inputs import PIP_GRID
from vision.reader.outputs import FACE_FACTS, NO_DIE
from vision.reader.plane import Plane, Pose

PICTURE = Pyramid(np.zeros((100, 100, 3), np.uint8))
PROPOSAL = Proposal(0.9, 50 + 50j, 24)


def network_seeing(shown):
    """It finds one pip, straight above the middle of its patch."""
    facts, pip_map = np.zeros((1, FACE_FACTS)), np.full((1, PIP_GRID, PIP_GRID), -20.0)
    facts[0, shown], pip_map[0, 8, 11:13] = 20, (20, 0)
    return lambda batch: (facts, pip_map)


def test_what_is_plainly_no_die_is_left_out():
    assert look_at(network_seeing(NO_DIE), PICTURE, [PROPOSAL], None) == []


@pytest.mark.parametrize(
    ("lean", "look", "up"),
    [(None, 3, -1j), (0, 0, -1j), (0, 3, -1), (0.8, 0, 1), (0.8, 3, 1)],
    ids=["no plane", "from above", "each look turns", "a phone on its side", "no look turns"],
)
def test_which_way_is_up_in_a_patch(lean, look, up):
    plane = None if lean is None else Plane(Pose(0, 24, lean))
    [face] = look_at(network_seeing(1), PICTURE, [PROPOSAL], plane, look)
    [way] = face.pips @ (1, 1j) - PROPOSAL.place
    assert way / abs(way) == pytest.approx(up, abs=0.2)
