"""A die's chances mean what they say."""

import json
from collections import Counter

import cv2
import numpy as np
import pytest

from tests.support.samples import SAMPLES, VALUES
from vision import load_image, read_dice
from vision.reader.reading import SURE, UNKNOWN, Die, Doubt, chances_for
from vision.training.validation import calibration


def test_everything_about_a_die_follows_from_its_chances():
    dice = [die for name in VALUES for die in read_dice(cv2.blur(load_image(SAMPLES / name), (11, 11))).dice]
    assert {bool(die.doubt) for die in dice} == {True, False}
    for die in dice:
        assert sum(die.chances) == pytest.approx(1)
        assert die.confidence == pytest.approx(die.presence * max(die.chances))
        assert die.chances[die.value] >= die.chances[die.runner_up]
        assert (die.confidence < SURE) == bool(die.doubt) or die.doubt == Doubt.COCKED


@pytest.mark.parametrize(
    ("presence", "value", "chance", "cause", "doubt"),
    [
        (0.99, 4, 0.99, Doubt.TOO_LOW, None),  # a cause is no veto
        (0.94, 4, 0.94, Doubt.TOO_LOW, Doubt.TOO_LOW),  # two small doubts make one
        (1, 4, 1, Doubt.COCKED, Doubt.COCKED),  # read right, and still to be thrown again
        (1, UNKNOWN, 1, Doubt.UNSURE, Doubt.UNKNOWN),
    ],
)
def test_when_a_die_is_sure(presence, value, chance, cause, doubt):
    die = Die(0, 0, 0, 30, 0).given(presence, chances_for(value, chance), cause)
    assert (die.value, die.doubt) == (value, doubt)


def test_real_dice_are_right_as_often_as_they_claim(real):
    """Labels give no places, so of several dice of one value the least confident are the wrong ones."""
    outcomes = []
    for kind in ("photos", "hard_photos", "more_photos", "no_dice"):
        for row in map(json.loads, (real / f"{kind}.jsonl").read_text().splitlines()):
            left = Counter(row["values"])
            for die in sorted(
                read_dice(load_image(real / row["file"])).dice, key=lambda die: -die.confidence
            ):
                outcomes.append((die.confidence, left[die.value] > 0))
                left[die.value] -= 1
    print(*calibration(outcomes), sep="\n")
    confidence, right = np.array(outcomes).T
    for low, high in ((0.9, 0.99), (0.99, 1)):
        band = (low < confidence) & (confidence <= high)
        assert band.sum() > 20
        assert right[band].mean() >= low
