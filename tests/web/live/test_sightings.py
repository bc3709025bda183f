"""What the referee is told of the dice that vision saw, and what the detector is told of the game."""

from dataclasses import replace

import numpy as np
import pytest

from scorer import WIMPOUT, ZONK
from scorer.game.game import new_game
from tests.support.playing import after, start
from vision.reader.reading import UNKNOWN, VALUES, Die, Doubt, Reading
from vision.throws.reports import SeenThrow
from web.live.sightings import close_up_of, expected_in, sighting_of


def die(chances):
    """A die in the middle of a picture of 600 by 600."""
    unread = Die(0, 300, 300, 30, 0, pips=((300, 300),), crop=b"its face")
    return unread.given(1, tuple(chances.get(value, 0) for value in VALUES), Doubt.GLARE)


def told(*dice, rules=ZONK, stray=False, photo=False):
    return sighting_of(
        SeenThrow(0, Reading.of(dice, stray)), start(rules).position, 0, None, None, photo=photo
    )


@pytest.mark.parametrize(
    ("rules", "read", "chances"),
    [
        (ZONK, die({1: 0.3, 5: 0.7}), ((5, 0.7), (1, 0.3))),
        (ZONK, die({5: 0.8, UNKNOWN: 0.2}), ((5, 0.8),)),
        (ZONK, die({5: 0.99999, 1: 0.00001}), ((5, 1),)),  # a chance of 0 could not be imported again
        (ZONK, die({0: 0.7, 3: 0.2, 2: 0.1}), ((3, 0.9), (2, 0.1))),  # the Sun counts as a 3
        (WIMPOUT, die({0: 0.7, 3: 0.2, 2: 0.1}), ((0, 0.7), (3, 0.2), (2, 0.1))),
        (ZONK, replace(die({4: 0.6, 5: 0.4}), value=5), ((5, 1),)),  # it is known by its earlier looks
        (ZONK, die({UNKNOWN: 0.8, 5: 0.2}), ()),
    ],
)
def test_a_dies_chances_are_of_the_games_own_faces(rules, read, chances):
    assert told(read, rules=rules).dice[0].chances == chances


def test_only_a_face_that_is_to_be_asked_about_is_stored():
    assert [each.crop for each in told(die({UNKNOWN: 1}), die({5: 1})).dice] == [b"its face", b""]


def test_an_unsure_reading_carries_its_reason():
    assert [told(die({5: chance})).doubt for chance in (0.6, 1)] == [Doubt.GLARE, ""]


@pytest.mark.parametrize(("photo", "stray", "unread"), [(True, True, 1), (True, False, 0), (False, True, 0)])
def test_something_nearly_taken_for_a_die_counts_as_unread_only_in_a_photo(photo, stray, unread):
    assert told(die({5: 1}), stray=stray, photo=photo).unread == unread


def test_a_close_up_rings_its_die_and_is_wider_only_if_one_may_be_missing():
    seen, picture = SeenThrow(0, Reading.of([die({5: 1})])), np.zeros((600, 600, 3), np.uint8)
    close, wide = (close_up_of(replace(seen, unread=unread), picture) for unread in (0, 1))
    assert close.box.width < wide.box.width
    [stored] = sighting_of(seen, start().position, 0, None, close).dice
    assert stored.ring[:2] == pytest.approx((0.5, 0.5), abs=0.01)
    assert close_up_of(seen, None) is None
    assert close_up_of(SeenThrow(0, Reading(())), picture) is None


@pytest.mark.parametrize(
    ("game", "due"),
    [
        (start(), 5),
        (after(start(), "11234"), None),  # one or two may be held
        (after(start(), "11234", "hold 11"), 3),
        (new_game(ZONK, ["Ann", "Bo"], roll_off=True), 1),
    ],
)
def test_the_detector_is_told_how_many_dice_are_due(game, due):
    assert expected_in(game.position) == (5, due)
