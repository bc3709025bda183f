"""The account of where each die is."""

import math

import pytest

from tests.support.tabletop import die_at
from vision.throws.ledger import Absence, origins_of
from vision.throws.tracks import Track

HERE, NEAR, FAR = 10 + 9j, 12 + 9j, 24 + 9j
FIVE, THREE, UNSURE = die_at(HERE, 5), die_at(FAR, 3), die_at(HERE, 5, chance=0.6)
BESIDE, IN_FINGERS = HERE - 2.7, HERE - 2.3  # places of a hand


def values(tracks):
    return sorted(each.die.value for each in tracks)


@pytest.mark.parametrize(
    ("absent", "origin"),
    [
        ([(NEAR, 5, 1), (NEAR, 5, 4)], 1),  # the last to leave
        ([(HERE, 5, 1), (NEAR, 5, 4)], 0),  # unless one lay just so
        ([(NEAR, 3, 4)], None),
        ([(NEAR, 5, 6)], None),  # it still lay there when this one stopped
    ],
)
def test_an_arrival_s_origin_is_the_absent_die_that_it_could_most_easily_be(absent, origin):
    absent = [Absence(die_at(place, value), since, math.inf) for place, value, since in absent]
    origins = origins_of([Track.of(FIVE, 5)], absent)
    assert list(origins.values()) == ([] if origin is None else [absent[origin]])


@pytest.mark.parametrize(
    ("then", "where"),
    [
        (lambda s: s.show(1, FIVE, hand=BESIDE), "in_view"),
        (lambda s: s.show(5, hand=HERE), "covered"),
        (lambda s: s.show(0.1).show(1, hand=HERE), "covered"),  # it went unread just before
        (lambda s: s.show(0.1).show(1, FIVE).show(0.25), "in_view"),  # two blinks do not add up
        (lambda s: s.take(FIVE), "gone"),
        (lambda s: s.show(0.5), "gone"),
        (lambda s: s.show(3, things=[HERE]), "in_view"),  # something still lies there
        (lambda s: s.show(3.5, things=[HERE]), "gone"),  # but it would have been read by now
        (lambda s: s.show(0.3, hand=HERE).show(0.1, die_at(HERE + 0.4, 2)), "gone"),  # another has its place
        (lambda s: s.show(0.1, die_at(HERE + 0.7, 2)).show(0.5, THREE, hand=HERE), "covered"),
    ],
)
def test_where_a_lying_die_is(script, then, where):
    ledger = then(script.lay(FIVE)).ledger
    assert [name for name in ("in_view", "covered", "gone") if getattr(ledger, name)] == [where]


@pytest.mark.parametrize(
    ("then", "gone"),
    [(lambda s: s.show(2), []), (lambda s: s.show(3.5), [5]), (lambda s: s.take(FIVE), [5])],
    ids=["unread", "unread for long", "taken"],
)
def test_a_die_that_was_never_foreground_is_slow_to_leave_untouched(script, then, gone):
    assert values(then(script.lay(FIVE, things=[])).ledger.gone) == gone


def test_a_die_that_lay_as_close_before_does_not_displace_a_covered_one(script):
    neighbour = die_at(HERE + 0.5, 2)
    assert values(script.lay(FIVE, neighbour).show(1, neighbour, hand=HERE - 1.8).ledger.lying) == [2, 5]


def test_a_die_that_has_gone_is_dated_from_when_it_last_lay_and_from_when_its_place_was_bare(script):
    lay_until = script.lay(FIVE).show(0.2, FIVE, hand=IN_FINGERS).t
    script.show(0.1, die_at(HERE, 2), hand=IN_FINGERS)  # fingers can pass for another value
    covered_until = script.show(0.2, die_at(HERE + 0.5, 5), hand=IN_FINGERS + 0.5).show(1, hand=HERE).t
    [absence] = script.show(1).ledger.gone
    assert (absence.since, absence.gone) == (lay_until, pytest.approx(covered_until, abs=0.1))


@pytest.mark.parametrize(
    ("then", "absent", "carried"),
    [
        (lambda s: s.show(0.5, FIVE), [], []),
        (lambda s: s.take(FIVE), [5], [5]),
        (lambda s: s.show(0.5), [5], []),  # no hand was in view
        (lambda s: s.take(FIVE).show(7), [5], [5]),  # whether one was is forgotten
        (lambda s: s.take(FIVE).show(0.1, FIVE), [], []),  # it is coming back as it lay
        (lambda s: s.take(FIVE).show(0.1, FIVE).show(0), [5], [5]),
        (lambda s: s.take(FIVE).show(0.4, FIVE), [5], [5]),  # now it is an arrival, and this is its origin
    ],
)
def test_which_dice_are_absent_and_which_may_have_been_carried(script, then, absent, carried):
    ledger = then(script.lay(FIVE)).ledger
    assert (values(ledger.absent), values(ledger.carried)) == (absent, carried)


def sliding(script, seconds, on_the_cloth=False):
    """A three slides to and fro, beside a five at rest."""
    for number in range(round(16 * seconds)):
        script.show(0, FIVE, die_at(FAR + number % 2 / 2, 3), things=[HERE] if on_the_cloth else None)
    return script


@pytest.mark.parametrize(
    ("then", "arrivals"),
    [
        (lambda s: s.show(0.4, FIVE, hand=IN_FINGERS), []),
        (lambda s: s.show(0.4, FIVE, THREE, hand=IN_FINGERS), [3, 5]),  # it came with one that lies free
        (lambda s: s.show(0.4, FIVE, THREE, things=[FAR]), [3, 5]),  # so did one that is no foreground
        (lambda s: s.show(0.4, UNSURE, THREE, things=[FAR]), [3]),  # which must be sure
        (lambda s: sliding(s, 0.4), []),  # it waits for the other
        (lambda s: sliding(s, 0.8), [5]),  # but not for long
        (lambda s: sliding(s, 0.4, on_the_cloth=True), [5]),
        (lambda s: sliding(s, 0.3).show(0, FIVE), [5]),
    ],
)
def test_which_dice_have_arrived(script, then, arrivals):
    assert values(then(script).ledger.arrivals) == arrivals


def test_what_was_rejected_never_arrives(script):
    script.show(0.4, FIVE).ledger.reject(*script.ledger.arrivals)
    assert script.show(1, FIVE).ledger.arrivals == []


@pytest.mark.parametrize(
    ("then", "kept"),
    [
        (lambda s: s.show(0.1, FIVE).show(1, hand=HERE), True),  # it was set down, and covered at once
        (lambda s: s.show(0.1, FIVE).show(7, hand=HERE), False),
        (lambda s: s.show(0, FIVE).show(1, hand=HERE), False),  # one frame proves nothing
        (lambda s: s.show(0.1, UNSURE).show(1, hand=HERE), False),
        (lambda s: s.show(0.1, FIVE, things=[]).show(1, hand=HERE), False),  # the cloth's pattern
        (lambda s: s.show(0.1, FIVE, hand=IN_FINGERS).show(1, hand=HERE), False),  # it was never let go
        (lambda s: s.show(0.1, FIVE).take(FIVE), False),
        (lambda s: s.show(0.4, FIVE).take(FIVE), True),  # it was at rest, so it still counts
        (lambda s: s.show(0.4, FIVE).show(1), False),  # but not if no hand took it
        (lambda s: s.show(0.4, UNSURE).show(1, things=[HERE]), True),
        (lambda s: s.show(0.1, FIVE).show(0.3, hand=HERE).show(0, die_at(HERE + 0.4, 2)), False),
    ],
)
def test_whether_a_new_die_that_is_out_of_sight_is_kept(script, then, kept):
    assert (5 in values(then(script).ledger.new)) == kept


def then_a_throw(script):
    script.show(0.4, THREE).ledger.enter_thrown(script.ledger.arrivals, None)
    return script


@pytest.mark.parametrize(
    ("then", "lying", "gone"),
    [
        (lambda s: s.show(1).show(0.4, FIVE), [5], []),
        (lambda s: s.show(1).show(0.1, FIVE), [], [5]),
        (lambda s: s.take(FIVE).show(0.4, FIVE), [], [5]),  # a hand took it, so it may have been thrown
        (lambda s: then_a_throw(s.take(FIVE)).show(0.4, THREE, FIVE), [3, 5], []),
        (lambda s: then_a_throw(s.take(FIVE)).show(0.4, THREE, FIVE, die_at(NEAR, 2)), [3], []),
        (lambda s: then_a_throw(s.take(FIVE)).show(6, THREE).show(0.4, THREE, FIVE), [3], []),
    ],
)
def test_a_die_that_lies_just_as_one_did_that_seemed_to_go_was_only_overlooked(script, then, lying, gone):
    ledger = then(script.lay(FIVE)).ledger
    assert (values(ledger.lying), values(ledger.gone)) == (lying, gone)


@pytest.mark.parametrize(
    ("dice_in_play", "lying", "missing"),
    [(1, [3], 0), (2, [3, 5], 0), (5, [3, 5], 3), (None, [3, 5], 0)],
    ids=["all are in view", "one is covered", "three are away", "no game"],
)
def test_a_throw_settles_the_count_of_dice(script, dice_in_play, lying, missing):
    ledger = script.lay(FIVE).show(0.4, THREE, hand=HERE).ledger
    ledger.enter_thrown(ledger.arrivals, dice_in_play)
    assert (values(ledger.lying), ledger.missing) == (lying, missing)


TWO = die_at(HERE + 6j, 2)


@pytest.mark.parametrize(
    ("then", "lying", "gone"),
    [
        (lambda s: s.take(FIVE, TWO).take(TWO).show(0.4, die_at(FAR, 5)), [5], [2]),  # carried
        (lambda s: s.take(FIVE, TWO).take(TWO).show(0.4, THREE), [3], [5]),  # the last tipped over
        (lambda s: s.show(0.4, TWO, die_at(FAR, 5), hand=HERE), [2, 5], []),  # pushed from under the hand
        (lambda s: s.take(FIVE, TWO).show(0.4, TWO, THREE, things=[HERE + 6j]), [2], [5]),  # a pattern
    ],
)
def test_a_die_that_was_moved_takes_the_place_of_an_absent_one(script, then, lying, gone):
    ledger = then(script.lay(FIVE, TWO)).ledger
    ledger.enter_moved(list(ledger.new))
    assert (values(ledger.lying), values(ledger.gone)) == (lying, gone)
    assert all(track.rejected for track in ledger.new)


@pytest.mark.parametrize(("place", "covered", "gone"), [(NEAR + 0.7, [], [5]), (FAR, [5], [])])
def test_a_moved_die_is_a_covered_one_that_was_jostled_only_if_it_is_near(script, place, covered, gone):
    script.lay(FIVE, other := die_at(HERE + 6j, 5)).take(other, FIVE)
    ledger = script.show(0.4, die_at(place, 5), hand=HERE).ledger
    ledger.enter_moved(ledger.arrivals)
    assert (values(ledger.covered), values(ledger.gone)) == (covered, gone)
