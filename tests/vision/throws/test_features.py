"""The signs of a throw mean what the classifier's weights were fitted to."""

import pytest

from tests.support.tabletop import die_at
from vision.throws.features import die_features, throw_features, was_overlooked

HERE, NEAR, THERE, FAR = 10 + 9j, 13 + 9j, 10 + 15j, 24 + 9j
FIVE, TWO, THREE = die_at(HERE, 5), die_at(THERE, 2), die_at(FAR, 3)
BESIDE = HERE - 2.7  # a hand


def signs(script):
    """Those of the five once it has come to rest, and of a throw of all the arrivals."""
    ledger = script.ledger
    each = die_features(ledger.arrivals, ledger)
    [five] = (features for track, features in each.items() if track.best.pose.place == FIVE.pose.place)
    return five, throw_features(each, ledger.arrivals, ledger)


@pytest.mark.parametrize(
    ("before", "rolled"),
    [
        (lambda s: s.show(0.5), False),
        (lambda s: s.show(0.5, things=[NEAR]), True),
        (lambda s: s.show(0.5, things=[HERE]), True),  # it spun on the spot
        (lambda s: s.show(0.5, things=[FAR]), False),
        (lambda s: s.show(0.5, things=[NEAR]).show(0.6), False),
        (lambda s: s.show(0.5, things=[HERE], hand=BESIDE), False),  # fingers
        (lambda s: s.show(0.6, die_at(HERE, 1, chance=0.5)).show(0.25), False),  # it was read there
    ],
)
def test_a_die_rolled_if_something_unread_was_near_its_place_just_before(script, before, rolled):
    five, _ = signs(before(script).show(0.4, FIVE, things=[HERE, NEAR]))
    assert five.rolled == rolled


@pytest.mark.parametrize(("hand", "in_the_open"), [(None, 1), (HERE, 0)])
def test_a_die_stopped_in_the_open_whatever_comes_to_it_afterwards(script, hand, in_the_open):
    five, _ = signs(script.show(0.2, hand=hand).show(0.4, FIVE).show(0.2, FIVE, hand=BESIDE))
    assert five.in_the_open == in_the_open


@pytest.mark.parametrize(("bare", "covered", "away"), [(2.5, 0.2, 1), (0.2, 2.5, 0.1)])
def test_how_long_a_die_was_away_before_anything_covered_its_new_place(script, bare, covered, away):
    script.lay(die_at(FAR, 5)).show(bare).show(covered, hand=HERE).show(0.4, FIVE)
    assert signs(script)[0].away_before_cover == pytest.approx(away, abs=0.05)


@pytest.mark.parametrize(
    ("before", "came_now"),
    [
        (lambda s: s.show(1.2), 1),
        (lambda s: s.show(1.2, things=[HERE]), 0),
        (lambda s: s.show(1.2, things=[HERE]).show(0.3, hand=HERE), 0),  # a hand does not show it bare
        (lambda s: s.show(1.2, things=[HERE]).show(0.1), 1),
    ],
)
def test_a_die_came_now_unless_something_lay_there_unread(script, before, came_now):
    assert signs(before(script).show(1.2, FIVE))[0].came_now == came_now


@pytest.mark.parametrize(
    ("origin", "new_value", "knocked"),
    [(die_at(NEAR, 5), False, True), (die_at(FAR, 5), False, False), (die_at(NEAR, 2), True, False)],
    ids=["knocked", "too far for that", "another value"],
)
def test_a_die_that_comes_just_as_another_is_covered(script, origin, new_value, knocked):
    five, _ = signs(script.lay(origin).show(0.4, FIVE, hand=origin.pose.place / 30 + 1))
    assert (five.new_value, five.not_knocked < 1, five.left_at_all) == (new_value, knocked, 0)


def test_a_die_of_a_new_value_is_taken_for_the_last_that_left_and_no_die_counts_twice(script):
    script.lay(TWO, THREE, one := die_at(NEAR, 1)).take(THREE, TWO, one).show(3, TWO, one)
    ledger = script.take(TWO, one).take(one).show(0.4, FIVE, die_at(20 + 4j, 1), die_at(20 + 14j, 6)).ledger
    one, five, six = sorted(die_features(ledger.arrivals, ledger).items(), key=lambda each: each[0].die.value)
    assert one[1].away < five[1].away < six[1].away == 1
    assert one[1].left_with_the_rest < five[1].left_with_the_rest == 1


def test_a_die_of_a_new_value_is_none_that_still_lay_there_when_it_stopped(script):
    five, _ = signs(script.lay(TWO).show(0.3, FIVE, TWO).take(TWO, FIVE))
    assert (five.left_at_all, five.unattended) == (1, 1)


def test_a_die_is_as_near_the_rest_as_the_nearest_other(script):
    assert signs(script.show(0.4, FIVE, THREE))[0].near_the_rest == 0


@pytest.mark.parametrize(("others", "new_place"), [([THREE], 0), ([], 1)])
def test_a_die_that_comes_back_to_its_very_place_stands_out_only_among_others(script, others, new_place):
    script.lay(FIVE, TWO).show(1, hand=HERE).show(0.4)
    five, throw = signs(script.show(0.4, FIVE, *others))
    assert five.new_place == new_place
    assert throw.new_places == (five.away_before_cover + len(others)) / (1 + len(others)) < 1


@pytest.mark.parametrize(
    ("before", "accounted_for", "was_missing"),
    [
        (lambda s: s, True, True),  # onto a bare table, any number may come
        (lambda s: s.lay(TWO, THREE).take(THREE, TWO), True, True),
        (lambda s: s.lay(TWO), False, False),
    ],
)
def test_whether_no_more_dice_have_come_than_were_absent(script, before, accounted_for, was_missing):
    lying = [track.die for track in before(script).ledger.lying]
    _, throw = signs(script.show(0.4, FIVE, *lying))
    assert (throw.accounted_for, throw.was_missing) == (accounted_for, was_missing)


@pytest.mark.parametrize(("others", "long_ago"), [([], False), ([TWO], True)])
def test_dice_left_the_table_long_ago_if_more_come_than_have_just_left(script, others, long_ago):
    _, throw = signs(script.lay(THREE).take(THREE).show(0.4, FIVE, *others))
    assert (throw.table_left == 1) == long_ago


def test_a_die_that_is_only_covered_was_not_the_last_to_be_taken(script):
    script.lay(TWO, THREE).take(THREE, TWO).show(2, TWO).show(0.3, hand=THERE)
    assert signs(script.show(0.4, FIVE, hand=THERE))[1].last_taken == 1


@pytest.mark.parametrize(("held", "let_go"), [(0.2, 1), (1.5, 0)])
def test_a_die_that_fingers_stay_on_was_not_let_go(script, held, let_go):
    assert signs(script.show(held, FIVE, hand=HERE - 2.3).show(0.4, FIVE))[1].let_go == let_go


@pytest.mark.parametrize(
    ("before", "overlooked"),
    [
        (lambda s: s.show(1.5, things=[HERE]), True),
        (lambda s: s.show(1.5, hand=HERE).show(1.5, things=[HERE]), True),
        (lambda s: s.show(1.5, things=[HERE]).show(0.1, things=[HERE], hand=BESIDE), False),
        (lambda s: s.show(1).show(0.5, things=[HERE]), False),
        (lambda s: s.show(0, FIVE).show(1.5), True),  # it was glimpsed
    ],
)
def test_a_die_was_overlooked_if_it_lay_there_and_no_hand_has_come_since(script, before, overlooked):
    ledger = before(script).show(0.4, FIVE).ledger
    assert was_overlooked(*ledger.arrivals, ledger.past) == overlooked


def test_nothing_was_overlooked_before_the_footage_began(script):
    script.observations.clear()
    ledger = script.show(0.3, things=[HERE]).show(0.4, FIVE).ledger
    assert not was_overlooked(*ledger.arrivals, ledger.past)
