import numpy as np
import pytest

from vision.throws.motion import Motion

TABLE = np.full((108, 192, 3), 120, np.uint8)


def painted(part, colour, on=TABLE):
    picture = on.copy()
    picture[part] = colour
    return picture


DIE = painted(np.s_[52:58, 94:100], 250)


@pytest.mark.parametrize(
    ("before", "now", "cells"),
    [
        (TABLE, DIE, 9),
        (TABLE, painted(np.s_[52, 94], 250), 0),  # a speck of noise
        (DIE, DIE // 2, 0),  # a light is switched off
        (TABLE // 2, DIE // 4, 9),  # and a die comes with that
        (TABLE, painted(np.s_[:], (40, 60, 160)), 54 * 96),  # a sleeve fills the picture
    ],
)
def test_how_much_has_changed_light_aside(before, now, cells):
    assert Motion(before).changes_in(now).sum() in range(cells, 3 * cells + 1)  # the outline is blurred


def test_the_thumbnail_is_that_of_the_last_frame_that_changed():
    motion = Motion(TABLE)
    for picture in (DIE, DIE // 2):
        motion.changes_in(picture)
    assert np.array_equal(motion.thumbnail, Motion(DIE).thumbnail)
