"""Following single dice, on plain observations."""

import pytest
from msgspec.structs import replace

from tests.support.tabletop import HEAP, Tabletop, die_at
from vision.throws.ledger import Ledger
from vision.throws.observation import Mask
from vision.throws.tracks import Track, follow


@pytest.mark.parametrize(("touched", "resting"), [(False, True), (True, False)], ids=["a shake", "a push"])
def test_dice_that_move_together_are_a_shaken_camera_only_if_no_hand_is_at_them(touched, resting):
    tracks = [Track.of(die_at(place, value), 0) for value, place in enumerate(HEAP[:3], 1)]
    for frame in range(1, 8):
        for track in tracks:
            track.reached_for = touched
        dice = tuple(die_at(place + 0.25 * frame, value) for value, place in enumerate(HEAP[:3], 1))
        assert not follow(tracks, dice, frame / 15, (frame - 1) / 15)
    assert [track.resting for track in tracks] == [resting] * 3


def test_a_thrown_die_has_still_arrived_when_the_memory_of_the_table_has_taken_it_in():
    first, *others = Tabletop().wait(0.5).toss("145").wait(1).observations
    ledger = Ledger(first)
    for seen in others:
        ledger.update(seen)
    ledger.enter(ledger.arrivals)
    faded = replace(seen, fresh=Mask.of(0 * seen.fresh.cells))
    for frame in range(1, 300):
        ledger.update(replace(faded, t=seen.t + frame / 15))
    assert [track.arrived for track in ledger.lying] == [True] * 3
