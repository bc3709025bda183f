"""A sighting of formats 1 and 2 says the same once it is upgraded."""

import msgspec

from scorer.game.format2 import OldSighting
from scorer.variants.sun import SUN


def upgraded(**stored):
    return msgspec.convert(stored, OldSighting).upgraded(0)


def test_each_die_is_still_thrown_aside_or_covered_whatever_its_odds():
    seen = upgraded(dice=[1, 5], aside=[2, 3], die_odds=[3.0, -1.0, 1.0, -3.0], covered=[6])
    assert (seen.thrown, seen.in_view) == ((1, 5), (1, 2, 3, 5))
    assert [die.value for die in seen.dice if die.covered] == [6]


def test_the_odds_of_the_throw_and_of_its_dice_are_kept():
    seen = upgraded(dice=[1], aside=[2], odds=1.5, die_odds=[3.0, -2.0])
    assert (seen.throw_log_odds, [die.thrown_log_odds for die in seen.dice]) == (1.5, [3.0, -2.0])


def test_only_a_thrown_die_can_be_the_cocked_one():
    assert [die.cocked for die in upgraded(dice=[1], aside=[2], cocked=True).dice] == [True, False]


def test_only_a_3_may_be_the_sun():
    seen = upgraded(dice=[2, 3], maybe_sun=True)
    assert [[value for value, _ in die.chances] for die in seen.dice] == [[2], [3, SUN]]


def test_a_reading_is_unsure_only_if_it_had_a_doubt():
    sure, unsure = (upgraded(dice=[1], runners_up=[5], doubt=doubt).dice[0] for doubt in ("", "It is dark."))
    assert unsure.sureness < 0.9 < sure.sureness


def test_an_unknown_face_that_lay_aside_is_not_asked_about():
    seen = upgraded(dice=[1], unknown=[{"portrait": b"a"}, {"portrait": b"b", "thrown": False}])
    assert [die.crop for die in seen.unknown] == [b"a"]
    assert [die.sureness for die in seen.unknown] == [0]
