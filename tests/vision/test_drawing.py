"""What is drawn over the camera's picture."""

import numpy as np
import pytest

from vision.drawing import marked
from vision.reader.reading import UNKNOWN, Die, Doubt

GREY = np.full((200, 200, 3), 128, np.uint8)


def drawn(value, doubt=None):
    return marked(GREY, [Die(value, 100, 100, 80, 1, pips=((80, 120),), doubt=doubt)])


def hue(pixel):
    blue, green, red = pixel
    return "green" if green > max(red, blue) else "amber" if red > green > blue else "grey"


@pytest.mark.parametrize(("doubt", "colour"), [(None, "green"), (Doubt.GLARE, "amber")])
def test_a_die_gets_a_ring_dots_and_a_badge_in_the_colour_of_its_sureness(doubt, colour):
    picture = drawn(1, doubt)
    ring, pip, badge, middle = picture[164, 100], picture[120, 80], picture[26, 156], picture[100, 100]
    assert [hue(pixel) for pixel in (ring, pip, badge, middle)] == [colour, colour, colour, "grey"]
    assert (GREY == 128).all()


def test_a_badge_has_the_value_if_it_is_known_and_a_question_mark_if_it_is_unsure():
    def width_of_the_ink(*die):
        return (drawn(*die).max(axis=2) < 60).any(axis=0).sum()

    value, mark = width_of_the_ink(3), width_of_the_ink(UNKNOWN, Doubt.UNKNOWN)
    assert min(value, mark) > 0
    assert width_of_the_ink(3, Doubt.GLARE) == pytest.approx(value + mark, abs=2)
