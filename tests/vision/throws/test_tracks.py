"""Following single dice, on plain observations."""

import pytest
from msgspec.structs import replace

from tests.support.tabletop import HEAP, Tabletop, die_at
from vision.throws.ledger import Ledger, origins_of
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
    faded = replace(seen, foreground=Mask.of(0 * seen.foreground.cells))
    for frame in range(1, 300):
        ledger.update(replace(faded, t=seen.t + frame / 15))
    assert [track.arrived for track in ledger.lying] == [True] * 3


def followed(*looks):
    """One die's looks, a frame apart, on a table where no hand is."""
    [bare] = Tabletop().wait(0.01).observations
    ledger = Ledger(bare)
    for frame, look in enumerate(looks, 1):
        ledger.update(replace(bare, t=bare.t + frame / 15, dice=(look,) if look else ()))
    return ledger.new


@pytest.mark.parametrize(
    ("last", "still_resting"),
    [
        (die_at(HEAP[0] + 0.4, 2, chance=0.6), True),
        (die_at(HEAP[0] + 0.4, 1), True),
        (die_at(HEAP[0] + 0.4, 2), False),
        (die_at(HEAP[0] + 0.8, 2, chance=0.6), False),
    ],
    ids=["an unsure look", "a misread one", "a plain one that has slid", "an unsure one that is far off"],
)
def test_a_poor_look_does_not_set_a_resting_die_moving(last, still_resting):
    [track] = followed(*[die_at(HEAP[0], 2)] * 12, last)
    assert (track.resting, track.best.value) == (still_resting, 2)


def test_a_look_that_stood_for_a_second_outweighs_two_that_dispute_it_for_a_frame_each():
    [track] = followed(*[die_at(HEAP[0], 2)] * 15, die_at(HEAP[0] + 0.01, 1), die_at(HEAP[0] + 0.02, 1))
    assert (track.best.value, bool(track.best.doubt)) == (2, True)


def test_a_die_that_is_read_in_every_other_frame_is_half_as_steady():
    die = die_at(HEAP[0], 3)
    [steady], [flickering] = followed(*[die] * 20), followed(*[die, None] * 10)
    assert (steady.steadiness, flickering.steadiness) == (1, pytest.approx(0.5, abs=0.05))


def test_a_die_that_is_coming_back_into_view_is_no_source_for_another_of_its_value():
    table = Tabletop().wait(0.5).toss("5").wait(1)
    ledger, [place] = Ledger(table.observations[0]), table.dice
    for seen in table.observations[1:]:
        ledger.update(seen)
    ledger.enter(ledger.arrivals)
    table.observations.clear()
    table.pick_up().toss("5").wait(0.4)
    for seen in table.observations:
        ledger.update(seen)
    assert len(origins_of(ledger.arrivals, ledger.absent)) == 1
    ledger.update(replace(seen, t=seen.t + 0.1, dice=(*seen.dice, die_at(place, 5))))
    assert (len(ledger.arrivals), origins_of(ledger.arrivals, ledger.absent)) == (1, {})


@pytest.mark.parametrize(("later", "together"), [(0.2, [2]), (0.5, [1, 2])], ids=["at once", "one by one"])
def test_dice_that_came_at_once_arrive_together(later, together):
    table = Tabletop().wait(0.5)
    for place, seconds in zip(HEAP, (later, 1), strict=False):
        table.dice[place] = 4
        table.wait(seconds)
    ledger, counts = Ledger(table.observations[0]), set()
    for seen in table.observations[1:]:
        ledger.update(seen)
        counts.add(len(ledger.arrivals))
    assert sorted(counts - {0}) == together
