"""Which proposals are worth a look, with a stand-in for the finder's network."""

import numpy as np
import pytest

from vision.images import Pyramid
from vision.reader.finder import Proposal, best_of, proposals_in


def test_of_proposals_for_one_face_the_best_is_kept():
    best, beside, far_larger = Proposal(0.9, 0, 30), Proposal(0.7, 30, 30), Proposal(0.6, 0, 90)
    assert best_of([far_larger, Proposal(0.8, 3, 33), beside, best]) == [best, beside, far_larger]


def test_a_busy_picture_gets_a_bounded_number_of_looks():
    fair = [Proposal(0.9, 50 * n, 30) for n in range(99)]
    weak = [Proposal(0.2, 50 * n + 50j, 30) for n in range(9)]
    assert best_of(weak + fair[:5], most_weak=2) == fair[:5] + weak[:2]
    assert 50 < len(best_of(fair)) < len(fair)


def finder_pointing(cells_off):
    """It scores in its first cell, and places an 18-pixel face so far from the middle of that."""
    cells = np.zeros((1, 4, 8, 8))
    cells[0, 0] = -9
    cells[0, :3, 0, 0] = 9, cells_off.real, cells_off.imag
    return lambda batch: [cells]


PICTURE = Pyramid(np.zeros((64, 64, 3), np.uint8))


@pytest.mark.parametrize(("cells_off", "count"), [(-0.7 - 0.7j, 1), (-2, 0), (-2j, 0), (9, 0), (9j, 0)])
def test_a_face_whose_centre_is_well_outside_the_picture_is_not_proposed(cells_off, count):
    assert len(proposals_in(finder_pointing(cells_off), PICTURE, 1)) == count


def test_a_proposal_in_a_window_is_placed_in_the_whole_picture():
    [whole], [part] = (proposals_in(finder_pointing(0), PICTURE, 1, 0, at) for at in (None, (20, 30, 52, 62)))
    assert part.place - whole.place == pytest.approx(20 + 30j)
