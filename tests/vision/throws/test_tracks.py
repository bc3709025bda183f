"""Following single dice, on plain observations."""

import dataclasses

import pytest
from msgspec.structs import replace

from tests.support.tabletop import HEAP, Tabletop, die_at
from vision.reader.reading import UNKNOWN, Doubt
from vision.throws.ledger import Ledger, origins_of
from vision.throws.observation import Mask
from vision.throws.tracks import Approach, Track, follow, lies_alike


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


HERE = 10 + 9j
FIVE, STAYING = die_at(HERE, 5), die_at(24 + 9j, 6)  # beside a die that stays, the camera has not moved
BESIDE, IN_FINGERS = HERE - 2.7, HERE - 2.3  # places of a hand


def marked(value, place=HERE, chance=0.99):
    return dataclasses.replace(die_at(place, value, chance), crop=b"a crop")


def the_track(script):
    [track] = (each for each in script.ledger.lying + script.ledger.new if each.die != STAYING)
    return track


def test_two_looks_lie_alike_if_they_show_one_value_in_one_spot():
    looks = die_at(HERE + 0.2j, 5), die_at(HERE + 0.5j, 5), die_at(HERE, 3)
    assert [lies_alike(FIVE, look) for look in looks] == [True, False, False]


@pytest.mark.parametrize(
    ("die", "look", "later", "same"),
    [
        (FIVE, die_at(HERE + 0.8, 5), 0.1, True),  # it slides
        (FIVE, die_at(HERE + 0.8, 5), 1, False),  # but not unseen
        (FIVE, die_at(HERE + 0.1, 5), 1, True),
        (FIVE, die_at(HERE, 3), 1, False),
        (FIVE, die_at(HERE, 3, chance=0.6), 1, True),
        (FIVE, marked(3), 1, False),
        (marked(UNKNOWN), marked(3), 1, True),  # it has been taught
        (marked(UNKNOWN), die_at(HERE, 3), 1, False),
    ],
)
def test_whether_a_later_look_may_be_of_the_same_die(die, look, later, same):
    assert Track.of(die, 0).may_be(look, later) == same


def test_of_two_looks_a_track_takes_the_one_of_its_value_though_it_is_farther():
    [new] = follow([Track.of(FIVE, 0)], (die_at(HERE + 0.1, 3), die_at(HERE - 0.35, 5)), 0.1, 0)
    assert new.die.value == 3


def test_a_slow_camera_needs_three_frames_of_a_die_at_rest():
    track, resting = Track.of(FIVE, 0), []
    for t in (0.3, 0.6):
        follow([track], (FIVE,), t, t - 0.3)
        resting.append(track.resting)
    assert resting == [False, True]


def creeping(script):
    for number in range(32):
        script.show(0, STAYING, die_at(HERE + number / 50, 5))
    return script


@pytest.mark.parametrize(
    ("then", "stays"),
    [
        (lambda s: s.show(0.2, STAYING, die_at(HERE + 0.2, 5)), False),
        (lambda s: s.show(0.3, STAYING, FIVE).show(0, STAYING, die_at(HERE + 0.2, 5)), True),  # once at rest
        (lambda s: s.show(0.2, STAYING, die_at(HERE, 3)), False),  # its last topple
        (lambda s: s.show(0.2, STAYING, die_at(HERE, 3, chance=0.6)), True),
        (lambda s: s.lay(STAYING, FIVE).show(0, STAYING, die_at(HERE, 3)), True),
        (
            lambda s: s.show(0.3, FIVE, hand=BESIDE).show(0, die_at(HERE + 0.4, 5, chance=0.6)),
            False,
        ),  # pushed
        (
            lambda s: s.show(0, die_at(HERE + 0.5, 5), die_at(24.5 + 9j, 6)),
            True,
        ),  # a knock against the camera
        (lambda s: s.show(0, die_at(HERE + 0.8, 5), die_at(24.8 + 9j, 6)), False),  # too far for that
        (lambda s: s.show(0, FIVE).show(0, die_at(HERE + 0.2, 5)), True),  # one die can show a slight shake
        (creeping, True),  # a hand-held camera
        (lambda s: s.show(0, die_at(HERE + 0.25j, 5), die_at(24 + 9.25j, 6)), True),  # a shaken one
        (
            lambda s: s.show(0, FIVE).show(0, die_at(HERE + 0.5, 5)),
            False,
        ),  # one die cannot prove such a shake
    ],
)
def test_what_starts_a_die_s_rest_again(script, then, stays):
    stop = script.show(0, STAYING, FIVE).t
    ledger = then(script).ledger
    [track] = (each for each in ledger.lying + ledger.new if each.die.value != 6)
    assert (track.still_since == stop) == stays


def shimmering(script, seconds, value, **frame):
    """Each look is a new one."""
    for number in range(round(16 * seconds)):
        script.show(0, die_at(HERE + (number + 1) / 1000, value), **frame)
    return script


@pytest.mark.parametrize(
    ("die", "then", "value"),
    [
        (FIVE, lambda s: shimmering(s, 1, 3), 3),  # it was misread
        (FIVE, lambda s: shimmering(s, 1, 3, hand=BESIDE), 5),  # a finger is on it
        (FIVE, lambda s: shimmering(s, 0.5, 3), 5),  # the looks still dispute it
        (marked(5), lambda s: s.show(0, marked(3, HERE + 0.01)), 5),
        (marked(UNKNOWN), lambda s: s.show(0, marked(3, HERE + 0.01)), 3),  # it has been taught
        (marked(UNKNOWN), lambda s: s.show(0, marked(3, HERE + 0.01, chance=0.6)), UNKNOWN),
        (marked(UNKNOWN), lambda s: s.show(0, die_at(HERE + 0.01, 3)), UNKNOWN),
    ],
)
def test_what_changes_the_value_of_a_die_in_the_ledger(script, die, then, value):
    assert the_track(then(script.lay(die))).known_as == value


def test_a_die_that_is_not_in_the_ledger_yet_is_known_by_its_latest_look(script):
    assert the_track(script.show(0, FIVE).show(0, die_at(HERE, 3))).known_as == 3


@pytest.mark.parametrize(("cocked", "doubt"), [(2, None), (3, Doubt.COCKED)])
def test_a_die_is_cocked_if_most_looks_say_so(script, cocked, doubt):
    for number in range(4):
        look = die_at(HERE + number / 100, 5)
        script.show(0, dataclasses.replace(look, doubt=Doubt.COCKED) if number < cocked else look)
    assert the_track(script).best.doubt == doubt


def test_a_look_that_is_only_judged_again_adds_nothing(script):
    for chance in (0.85, 0.86, 0.87):
        script.show(0, die_at(HERE, 5, chance))
    assert the_track(script).best.confidence == pytest.approx(0.87, abs=0.01)


FAINT = die_at(HERE, 5, presence=0.6)


def not_plain_yet(script):
    assert not the_track(script).best.plain
    return script


@pytest.mark.parametrize(
    ("then", "plain"),
    [
        (lambda s: s.show(0.5, FAINT), True),
        (lambda s: s.show(0.5, FAINT, things=[]), False),  # the cloth's pattern
        (lambda s: s.show(0.5, FAINT, things=[]).show(0.2, FAINT), False),  # with something passing over it
        (lambda s: not_plain_yet(s.show(0.5, FAINT, hand=BESIDE)).show(0, FAINT), True),
        (
            lambda s: s.show(0.5, FAINT, things=[], hand=HERE).show(0, FAINT),
            True,
        ),  # it was in the hand's mask
        (lambda s: s.show(0.5, FAINT).show(0), False),  # it comes and goes
        (lambda s: s.show(0.5, FAINT).show(0, hand=HERE).show(0, FAINT), True),
        (
            lambda s: s.show(0.1, FAINT).show(0).show(0.5, die_at(HERE + 0.5, 5, presence=0.6)),
            True,
        ),  # it rolled
    ],
)
def test_a_faint_die_is_plain_if_it_came_and_stayed_clear_of_any_hand(script, then, plain):
    assert the_track(then(script)).best.plain == plain


def test_a_die_that_was_entered_as_part_of_the_table_may_yet_prove_to_have_arrived(script):
    assert the_track(script.lay(FIVE, things=[]).show(1, FIVE)).arrived


def test_a_die_is_no_less_steady_for_what_a_hand_does(script):
    script.show(0.7, FIVE).show(0.2, die_at(HERE + 0.01, 3, chance=0.6), hand=BESIDE)
    script.show(0, FIVE, hand=BESIDE).show(0.1, things=[HERE]).show(0, FIVE)
    assert (the_track(script).resting, the_track(script).steadiness) == (True, 1)


def test_how_a_die_came_to_its_stop_is_measured_once_for_each_stop():
    track, stops = Track.of(FIVE, 0), []
    for t, place in [(1, HERE), (2, HERE), (3, HERE + 0.5)]:
        track.update(die_at(place, 5), t)
        track.approach(lambda: stops.append(track.still_since) or Approach(track.still_since, 0, 0, 0))
    assert stops == [0, 3]
