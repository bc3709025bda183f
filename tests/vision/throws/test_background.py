"""What the model of the empty table takes in, with a stand-in for the hand finder."""

import cv2
import numpy as np
import pytest

from vision.reader.outputs import FOREGROUND, HANDS
from vision.throws.background import BackgroundModel

TABLE = np.full((16, 32, 3), 100, np.uint8)
THING = np.s_[4:12, 8:16]


class Watched:
    def __init__(self, first):
        self.t, self.logits = 0, np.full((2, len(first) // 2, len(first[0]) // 2), -9.0)
        self.model = BackgroundModel(lambda batch: [self.logits[None]], 0, first)

    def differs_after(self, seconds, picture, dice=False):
        everywhere = np.ones(self.logits.shape[1:], bool)
        for _ in range(round(2 * seconds)):
            self.t += 0.5
            self.model.masks(self.t, picture, 1, everywhere & dice, everywhere)
        return self.model.differs


@pytest.mark.parametrize(
    ("taken_for", "is_read", "kept_out", "taken_in"),
    [(HANDS, False, 20, 30), (FOREGROUND, False, 3.5, 7), (None, False, 1, 2), (FOREGROUND, True, 9, None)],
    ids=["a glass", "a coin", "a shadow", "a die"],
)
def test_what_lies_long_enough_becomes_part_of_the_table_unless_it_is_a_die(
    taken_for, is_read, kept_out, taken_in
):
    watched, picture = Watched(TABLE), TABLE.copy()
    picture[THING] = 220
    if taken_for is not None:
        watched.logits[taken_for, 2:6, 4:8] = 9
    assert watched.differs_after(kept_out, picture, is_read).sum() == 16
    assert not taken_in or not watched.differs_after(taken_in - kept_out, picture).any()


def test_a_change_of_light_is_followed_at_once_and_is_not_measured_on_an_arm():
    watched, arm = Watched(TABLE), TABLE.copy()
    watched.logits[HANDS, :, :12] = 9
    watched.differs_after(0.5, TABLE)
    arm[:, :24] = 240
    differs = watched.differs_after(0.5, arm // 2)
    assert (differs[:, :12].all(), differs[:, 12:].any()) == (True, False)


def cloth(seed=0):
    noise = np.random.default_rng(seed).integers(256, size=(24, 40, 1), dtype=np.uint8).repeat(3, axis=2)
    return cv2.resize(noise, (160, 96), interpolation=cv2.INTER_CUBIC)


def test_a_camera_that_is_nudged_is_followed_at_once():
    assert Watched(cloth()).differs_after(0.5, np.roll(cloth(), 2, axis=1)).mean() < 0.02


def test_something_that_slides_over_the_table_is_no_nudge():
    picture = cloth(1)
    picture[:, :48] = np.roll(cloth(), 2, axis=1)[:, :48]
    assert Watched(cloth()).differs_after(0.5, picture)[:, :20].mean() > 0.3
