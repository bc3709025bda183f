import cv2
import numpy as np
import pytest

from vision.reader.colours import Palette, body_colour, palette_of

WHITE, RED = (240, 128, 128), (130, 200, 180)


@pytest.mark.parametrize(
    ("colour", "is_odd"),
    [((200, 130, 128), False), ((110, 190, 175), True), ((185, 160, 150), None)],
    ids=["white in the shade", "red in the shade", "between the two"],
)
def test_a_die_is_the_odd_one_or_not_only_if_its_colour_is_clear(colour, is_odd):
    assert Palette(WHITE, RED).is_odd(colour) is is_odd


def test_it_takes_three_dice_to_tell_which_colour_is_the_odd_one():
    assert (palette_of([WHITE, RED]), palette_of([WHITE, RED, WHITE])) == (None, Palette(WHITE, RED))


@pytest.mark.parametrize(
    ("spots", "radius", "marked"),
    [([(50, 50)], 31, True), ([(x, y) for x in (26, 74) for y in (26, 50, 74)], 17, False)],
    ids=["a large emblem", "large pips"],
)
def test_a_die_s_colour_is_that_of_its_body_and_not_of_its_ink(spots, radius, marked):
    picture = np.full((100, 100, 3), 255, np.uint8)
    for spot in spots:
        cv2.circle(picture, spot, radius, (0, 0, 0), -1)
    pips = np.empty((0, 2)) if marked else np.array(spots, float)
    assert body_colour(picture, 50, 50, 80, pips, marked) == (255, 128, 128)
